#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr Size feedback_size{128, 128};

/// Two frame buffers, each of which is a texture while the other is drawn.
class Feedback {
public:
    /// Clears the other buffer, and blends the last frame into it through `quad`.
    void next_frame(Quad quad) {
        quad.texture = TexturePage{.origin = buffer().origin()};
        quad.shading = Shading::raw_texture;
        quad.blend = Blend::average;
        ++frame_;
        // Only texels with the mask bit blend, so everything drawn gets it.
        gpu_.draw(DrawEnvironment{.area = buffer(), .mask = {.set = true}});
        gpu_.draw(Fill{.area = buffer()});
        gpu_.draw(quad);
    }

    void draw_white(const Rect& area) {
        gpu_.draw(Sprite{.position = area.origin(), .size = area.size(), .color = grey(255)});
    }

    /// Whether the frame is black but for `area`, which has `level`.
    bool shows(const Rect& area, int level) {
        const Image<Pixel> frame = snapshot(gpu_, buffer());
        return make_image(feedback_size, [&](int x, int y) { return frame(x, y) & ~mask_bit; }) ==
               make_image(feedback_size,
                          [&](int x, int y) { return area.contains(Point{x, y}) ? grey_level(level) : 0; });
    }

private:
    [[nodiscard]] Rect buffer() const { return Rect::at({0, frame_ % 2 * page_grid.height}, feedback_size); }

    Gpu gpu_ = make_canvas();
    int frame_ = 0;
};

constexpr Quad in_place =
    quad_over(Rect::at({}, feedback_size), neutral, {feedback_size.width, feedback_size.height});
constexpr Rect sprite{20, 10, 50, 18};

TEST_CASE("feedback: a vanished sprite halves each frame") {
    Feedback feedback;
    feedback.next_frame(in_place);
    feedback.draw_white(sprite);
    for (const int level : {31, 15, 7, 3, 1, 0}) {
        CAPTURE(level);
        CHECK(feedback.shows(sprite, level));
        feedback.next_frame(in_place);
    }
}

TEST_CASE("feedback: through a turned quad, the trail swirls as it fades") {
    // A quarter turn clockwise: pixel (x, y) shows the last frame's (y, 128 - x).
    Quad turned = in_place;
    for (Vertex& vertex : turned.vertices) {
        vertex.position = {feedback_size.height - vertex.position.y, vertex.position.x};
    }
    Feedback feedback;
    feedback.next_frame(in_place);
    feedback.draw_white(sprite);
    Rect trail = sprite;
    for (const int level : {15, 7, 3, 1}) {
        CAPTURE(level);
        feedback.next_frame(turned);
        trail = {feedback_size.height + 1 - trail.bottom, trail.left, feedback_size.height + 1 - trail.top,
                 trail.right};
        CHECK(feedback.shows(trail, level));
    }
}

}  // namespace
}  // namespace rr::psx
