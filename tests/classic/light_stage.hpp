#pragma once

// A grey floor to light and shade.

#include <algorithm>

#include <retroraster/classic/canvas.hpp>
#include <retroraster/kit/shapes.hpp>

namespace rr::test {

struct LightStage {
    /// Six bits hold it exactly.
    static constexpr int grey = 130;
    static inline const Material flat{.color = {grey, grey, grey, 255}, .lit = false};

    explicit LightStage(Size size = {160, 120}, gx::EfbFormat format = gx::EfbFormat::rgba6)
        : renderer({.size = size, .look = {.dither = false}, .execution = {.threads = 1}},
                   {.format = format}) {
        scene.camera = {.position = {0, 5, 6}, .far_depth = 100};
    }

    void add_floor() { scene.add(Mesh(shapes::plane({12, 12}, {4, 4})), flat); }
    void look_down() { scene.camera = {.position = {0, 8, 0}, .up = {0, 0, -1}, .far_depth = 100}; }

    [[nodiscard]] fx::Canvas canvas() { return {renderer, renderer.view(scene), scene.fog}; }
    void begin() {
        renderer.begin_frame();
        renderer.draw(scene);
    }
    /// Draws the scene and the effect, and keeps the picture with its destination alpha.
    void draw(auto& effect) {
        begin();
        effect.draw(canvas());
        picture = renderer.context().read_colors();
    }

    /// How far red is above the floor's where `point` shows.
    [[nodiscard]] int gain_at(glm::vec3 point) const {
        const glm::vec2 pixel = renderer.view(scene).project(point).value();
        return picture(static_cast<int>(pixel.x), static_cast<int>(pixel.y)).r - grey;
    }
    [[nodiscard]] bool alpha_is_clean() const {
        return std::ranges::all_of(picture.pixels(), [](Rgba8 pixel) { return pixel.a == 0; });
    }

    GxRenderer renderer;
    Scene scene;
    Image<Rgba8> picture;
};

}  // namespace rr::test
