#pragma once

// A small frame with a patterned wall, for the tests of the hazes, depth of field, trails, lava and mist.

#include <algorithm>
#include <cstdlib>

#include <retroraster/classic/canvas.hpp>

namespace rr::test {

class HeatStage {
public:
    explicit HeatStage(Size size = {160, 120}, gx::EfbFormat format = gx::EfbFormat::rgba6)
        : renderer({.size = size}, {.format = format}), viewport(Rect::at({}, size)) {}

    [[nodiscard]] View view() const { return {camera, viewport}; }
    [[nodiscard]] fx::Canvas canvas() { return {renderer, view()}; }

    /// Clears the frame, and gives the colours and alpha that `draw` leaves.
    Image<Rgba8> frame(const auto& draw) {
        renderer.begin_frame();
        draw();
        Image<Rgba8> colors = renderer.context().read_colors();
        renderer.end_frame();
        return colors;
    }

    /// Gives the pixels of `area` the colours `paint(x, y)`, at that distance along the view.
    void wall(const Rect& area, float depth, const auto& paint) {
        Image<Rgba8> picture(area.size());
        for (int y = 0; y < area.height(); ++y) {
            for (int x = 0; x < area.width(); ++x) {
                picture(x, y) = paint(area.left + x, area.top + y);
            }
        }
        gx::Context& context = renderer.context();
        const gx::ScopedState restore(context);
        const View seen = view();
        renderer.use_plain_state();
        renderer.use_view(seen);
        context.load_position_matrix(gx::identity);
        context.set_texture(0, gx::Texture(picture),
                            {.magnify = gx::Filter::nearest, .minify = gx::Filter::nearest});
        context.set_texgens({gx::TexGen{}});
        context.set_tev({gx::TevStage::replace()});
        context.begin(gx::Primitive::quads);
        for (const glm::vec2 uv : {glm::vec2(0, 0), {1, 0}, {1, 1}, {0, 1}}) {
            const glm::vec2 pixel =
                glm::vec2(area.left, area.top) + uv * glm::vec2(area.width(), area.height());
            const glm::vec2 place = (pixel - seen.center()) * seen.pixel_size(depth);
            context.position({place.x, -place.y, -depth}).texcoord({uv.x, uv.y});
        }
        context.end();
    }

    /// Black and white squares of `side` pixels, over the viewport.
    void checker(float depth, int side) {
        wall(viewport, depth,
             [side](int x, int y) { return (x / side + y / side) % 2 == 0 ? white : Rgba8{}; });
    }

    GxRenderer renderer;
    Rect viewport;
    Camera camera{.position = {0, 0, 5}, .near_depth = 0.1F, .far_depth = 2000};
};

inline int levels_apart(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// The pixels that differ by more than `levels`.
struct HeatChange {
    int count = 0;
    Rect bounds{};

    HeatChange(const Image<Rgba8>& before, const Image<Rgba8>& after, int levels = 0) {
        for (int y = 0; y < before.height(); ++y) {
            for (int x = 0; x < before.width(); ++x) {
                if (levels_apart(before(x, y), after(x, y)) > levels) {
                    ++count;
                    bounds = bounding(bounds, Rect::at({x, y}, {1, 1}));
                }
            }
        }
    }
};

}  // namespace rr::test
