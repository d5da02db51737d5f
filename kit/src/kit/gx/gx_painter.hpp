#pragma once

#include <retroraster/kit/gx_renderer.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/gx/gx_textures.hpp"

namespace rr {

/// Draws the surfaces of one pass on a context that starts in the default state.
class GxPainter {
public:
    GxPainter(gx::Context& context, GxTextures& textures, const Pass& pass, FrameStats& stats);

    void draw(const Surface& surface) { paint(surface, nullptr); }
    /// Nothing that `shading` changes reaches the next surface.
    void draw_shaded(const Surface& surface, GxShading& shading);

private:
    void paint(const Surface& surface, GxShading* shading);
    /// Whether the two need the same state, but for their matrices.
    static bool look_alike(const Surface& a, const Surface& b);

    [[nodiscard]] glm::mat4 to_eye(const glm::mat4& to_world, bool decal) const;
    [[nodiscard]] gx::Light light_of(const Light& light, glm::vec3 factor) const;
    void set_lighting(const Surface& surface, float headroom);
    void set_shading(const Surface& surface, bool doubled);
    void set_pixel_engine(const Surface& surface);
    void set_fog(const Surface& surface);
    bool lay_down_plane(const Plane& plane);

    gx::Context& context_;
    GxTextures& textures_;
    const Pass& pass_;
    FrameStats& stats_;
    gx::Fog fog_;
    const Surface* last_ = nullptr;
    bool untinted_ = false;  ///< Whether the last surface had no lights, and no vertex colour but white.
    const Plane* frozen_ = nullptr;  ///< The plane whose depth the context holds, if it is known.
};

}  // namespace rr
