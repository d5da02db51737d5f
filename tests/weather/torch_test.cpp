#include <doctest/doctest.h>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>
#include <retroraster/weather/manager.hpp>
#include <retroraster/weather/weather_layer.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "support/allocations.hpp"

namespace rr::test::torch {
namespace {

constexpr Size size{96, 72};
const fx::AtmosphereDescription quick{.quality = fx::Quality::low,
                                      .techniques = {.cirrus = false, .clouds = false}};
constexpr glm::vec3 pool{0, 0, 0};
constexpr glm::vec3 flame{0, 3, 0};
constexpr glm::vec3 sign{-2, 0.5F, 0};

/// Grey ground, and an unlit card on it. A torch adds a light, and a flame against the sky.
Scene yard(bool with_torch) {
    Scene scene;
    scene.camera = {.position = {0, 1.5F, 6}, .target = {0, 1.5F, 0}};
    scene.add(Mesh(shapes::plane({16, 16}, {16, 16})), {.color = {128, 128, 128}});
    scene.add(Billboard{.position = sign}, {.lit = false});
    if (with_torch) {
        scene.lights.push_back({.kind = Light::Kind::point, .position = {0, 2, 0}});
        scene.add(Billboard{.position = flame},
                  {.color = {240, 0, 0}, .blending = Blending::add, .lit = false});
    }
    return scene;
}

Rgba8 pixel_at(const Renderer& renderer, ImageView<const Rgba8> picture, glm::vec3 place) {
    const glm::ivec2 pixel(renderer.view(yard(false)).project(place).value());
    return picture(pixel.x, pixel.y);
}

TEST_CASE("outdoors, a scene's light shows by night and does not blind") {
    fx::WeatherRenderer renderer({.size = size}, quick);
    const auto ground = [&](double hour, bool with_torch) {
        renderer.update(fx::settled_weather("few-clouds", hour));
        return int{pixel_at(renderer, renderer.render_still(yard(with_torch)), pool).r};
    };
    const int by_torch = ground(23, true);
    CHECK(by_torch > ground(23, false) + 60);
    CHECK(by_torch < ground(12, true));
}

TEST_CASE("outdoors, a scene's light casts shadows if it asks to") {
    fx::WeatherRenderer renderer({.size = size}, quick);
    renderer.update(fx::settled_weather("few-clouds", 23));
    Scene scene = yard(true);
    scene.add(Mesh(shapes::plane({1, 1})), {}, {.position = {0, 1, 0}});
    const int unshadowed = pixel_at(renderer, renderer.render_still(scene), pool).r;
    scene.lights.back().shadowed = true;
    CHECK(pixel_at(renderer, renderer.render_still(scene), pool).r < unshadowed - 60);
}

TEST_CASE("a layer's night takes the day from a console's frame, and leaves its torch") {
    for (const bool own_sky : {false, true}) {
        fx::WeatherLayer layer({.quality = fx::Quality::low});
        layer.set_look({.own_sky = own_sky});
        layer.set_rainfall({.drops = 0});
        layer.update(fx::settled_weather("heavy-rain", 23));
        for (const Console console : {Console::psx, Console::gx}) {
            const auto renderer = make_renderer(console, {.size = size, .keep_depth = true});
            const Image<Rgba8> dark(layer.render(*renderer, yard(false)));
            const Scene scene = yard(true);
            const Image<Rgba8> lit(layer.render(*renderer, scene));
            CHECK(pixel_at(*renderer, dark, pool).r < 50);
            CHECK(pixel_at(*renderer, lit, pool).r > 75);
            CHECK(pixel_at(*renderer, lit, flame).r > 200);
            CHECK(pixel_at(*renderer, lit, sign).r < 130);

            layer.render(*renderer, scene);
            CHECK(allocations_in([&] { layer.render(*renderer, scene); }) == 0);
        }
    }
}

}  // namespace
}  // namespace rr::test::torch
