#pragma once

#include <retroraster/classic/canvas.hpp>

namespace rr::fx {

/// Lends an effect the context for one draw, and then puts its state back.
///
/// It starts in the default state, which draws vertex colours with a depth test, but in the world's space as
/// the canvas sees it, and without writing alpha.
class Brush {
public:
    explicit Brush(const Canvas& canvas);

    gx::Context* operator->() const { return &canvas_.renderer.context(); }
    [[nodiscard]] gx::Context& context() const { return canvas_.renderer.context(); }

    /// Positions and normals are in the space of `to_world` from now on.
    void use_world(const glm::mat4& to_world = glm::mat4(1)) const;
    /// From now on x and y run from (0, 0) at the viewport's top left to (1, 1), and z from 0 at the near
    /// depth to -1 at the far one.
    void use_screen() const;
    /// The canvas's fog, if it has any, fading to `color` or else to its own. Call it in the world's space.
    void use_fog(std::optional<Rgb8> color = {}) const;

    /// With every attribute that it has. Its fronts run anticlockwise, so Cull::front leaves out its backs.
    void draw(const Geometry& geometry) const;
    /// Calls use_screen(), and covers the viewport. Texture coordinate 0 is the position.
    void fill_screen(Rgba8 color = white) const;

private:
    const Canvas& canvas_;
    gx::ScopedState saved_;
};

}  // namespace rr::fx
