#pragma once

#include <vector>

#include <retroraster/gx/context.hpp>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// How a draw's vertices reach the context.
using Submit = void (*)(gx::Context&, const Scene&, const SceneDraw&);

/// As one indexed draw from the scene's arrays.
void submit_arrays(gx::Context& context, const Scene& scene, const SceneDraw& draw);
/// What that draws from.
gx::Vertices arrays_of(const Scene& scene, const SceneDraw& draw);

/// With a call for each attribute of each corner.
void submit_immediate(gx::Context& context, const Scene& scene, const SceneDraw& draw);

/// As RGBA8, which loses nothing.
gx::EncodedTexture encode_levels(const MipChain& levels);

/// Draws a scene through the typed API, as a game would.
class Painter {
public:
    /// Makes the textures. `scene` must outlive it.
    explicit Painter(const Scene& scene, Submit submit = submit_arrays);

    /// Sets all the state that it needs, clears and draws. It does not wait for the result.
    void paint(gx::Context& context);

    /// Gives the first texture the console's bytes of one of a reel's images.
    void show_image(int index) { textures_.front().update(reel_[index].data()); }

private:
    void start_frame(gx::Context& context) const;
    void set_shading(gx::Context& context, Shading shading);

    const Scene* scene_;
    Submit submit_;
    gx::Projection projection_;
    gx::Fog fog_;
    std::vector<gx::Texture> textures_;
    std::vector<gx::EncodedTexture> reel_;
    gx::Texture grabbed_;
};

}  // namespace rr::bench
