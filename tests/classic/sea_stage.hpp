#pragma once

// A camera over water, on a black frame.

#include <retroraster/classic/canvas.hpp>

namespace rr::test {

struct SeaStage {
    explicit SeaStage(Size size = {160, 120}, gx::EfbFormat format = gx::EfbFormat::rgb8)
        : renderer({.size = size, .execution = {.threads = 1}}, {.format = format}) {}

    /// Without perspective, with x to the right and z down, and `height` metres from top to bottom.
    void look_down(glm::vec2 middle, float height) {
        camera = {.position = {middle.x, 20, middle.y},
                  .target = {middle.x, 0, middle.y},
                  .up = {0, 0, -1},
                  .orthographic_height = height,
                  .far_depth = 100};
    }

    [[nodiscard]] View view() const { return {camera, Rect::at({}, renderer.size())}; }
    fx::Canvas canvas() { return {renderer, view()}; }

    Image<Rgba8> shot(const auto& effect, Rgb8 background = {}) {
        renderer.begin_frame(background);
        effect.draw(canvas());
        return Image<Rgba8>(renderer.end_frame());
    }

    [[nodiscard]] Rgb8 color_at(const Image<Rgba8>& picture, glm::vec2 place) const {
        const glm::vec2 pixel = view().project({place.x, 0, place.y}).value();
        return picture(static_cast<int>(pixel.x), static_cast<int>(pixel.y)).rgb();
    }

    GxRenderer renderer;
    Camera camera{.position = {0, 8, 0}, .target = {0, 0, -30}};
};

}  // namespace rr::test
