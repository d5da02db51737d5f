#pragma once

// Where the tests of the sky and the weather look from.

#include <retroraster/classic/canvas.hpp>

#include "support/kit_stage.hpp"

namespace rr::test {

inline constexpr glm::vec3 fresh_breeze{8, 0, -6};
inline constexpr glm::vec3 still_air{0, 0, 0};

/// A camera on a black frame.
struct Lookout {
    explicit Lookout(Size size = {160, 120})
        : renderer({.size = size, .execution = {.threads = 1}}, {.format = gx::EfbFormat::rgba6}) {}

    [[nodiscard]] View view() const {
        return {{.position = eye, .target = eye + gaze, .up = up, .field_of_view = field_of_view},
                Rect::at({}, renderer.size())};
    }
    fx::Canvas canvas() { return {renderer, view()}; }

    /// A dark, solid square about `middle`.
    void draw_slab(glm::vec3 middle, glm::vec3 first_half, glm::vec3 second_half) {
        renderer.use_plain_state();
        renderer.use_view(view());
        gx::Context& context = renderer.context();
        context.begin(gx::Primitive::quads);
        for (const glm::vec3 offset : {first_half + second_half, first_half - second_half,
                                       -first_half - second_half, second_half - first_half}) {
            const glm::vec3 corner = middle + offset;
            context.position({corner.x, corner.y, corner.z}).color(paint::black);
        }
        context.end();
    }
    void draw_ground() { draw_slab({0, 0, 0}, {500, 0, 0}, {0, 0, 500}); }

    Image<Rgba8> shot(const auto& effect, bool ground = false) {
        renderer.begin_frame();
        if (ground) {
            draw_ground();
        }
        effect.draw(canvas());
        return Image<Rgba8>(renderer.end_frame());
    }

    GxRenderer renderer;
    glm::vec3 eye{0, 4, 0};
    glm::vec3 gaze{0, 0, -1};
    glm::vec3 up{0, 1, 0};
    float field_of_view = 50;
};

inline std::size_t lit_pixels(const Image<Rgba8>& picture, const Rect& area = {0, 0, 160, 120}) {
    return area.size().area() - count_of(picture.view().crop(area), paint::black);
}

}  // namespace rr::test
