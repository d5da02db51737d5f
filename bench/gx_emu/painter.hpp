#pragma once

#include <vector>

#include <retroraster/gx/context.hpp>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// How a draw's vertices reach the context.
using Submit = void (*)(gx::Context&, const Scene&, const SceneDraw&);

/// As one indexed draw from the scene's arrays. The triangles' corners can be taken as lines or points too.
void submit_arrays(gx::Context& context, const Scene& scene, const SceneDraw& draw, gx::Primitive primitive);
template <gx::Primitive Kind>
void submit_indexed(gx::Context& context, const Scene& scene, const SceneDraw& draw) {
    submit_arrays(context, scene, draw, Kind);
}
inline constexpr Submit submit_triangles = submit_indexed<gx::Primitive::triangles>;

/// With a call for each attribute of each corner.
void submit_immediate(gx::Context& context, const Scene& scene, const SceneDraw& draw);

/// As RGBA8, which loses nothing.
gx::EncodedTexture encode_levels(const MipChain& levels);

/// Draws a scene through the typed API, as a game would.
class Painter {
public:
    /// Makes the textures. `scene` must outlive it.
    explicit Painter(const Scene& scene, Submit submit = submit_triangles);

    /// Sets all the state that it needs, clears and draws. It does not wait for the result.
    void paint(gx::Context& context);

    [[nodiscard]] std::span<gx::Texture> textures() { return textures_; }

private:
    void start_frame(gx::Context& context) const;
    void set_shading(gx::Context& context, Shading shading);

    const Scene* scene_;
    Submit submit_;
    gx::Projection projection_;
    gx::Fog fog_;
    std::vector<gx::Texture> textures_;
    gx::Texture grabbed_;
};

}  // namespace rr::bench
