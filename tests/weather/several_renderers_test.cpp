#include <future>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>
#include <retroraster/weather/manager.hpp>
#include <retroraster/weather/weather_layer.hpp>
#include <retroraster/weather/weather_renderer.hpp>

namespace rr::test::several_renderers {
namespace {

/// The scene by the weather renderer, and by each console under a layer.
std::vector<Image<Rgba8>> draw_every_way(const Scene& scene, const Execution& execution) {
    const RendererDescription frame{.size = Size{160, 120}, .keep_depth = true, .execution = execution};
    const fx::AtmosphereDescription air{.quality = fx::Quality::low, .execution = execution};
    const fx::Weather weather = fx::settled_weather("thunderstorm", 18);
    std::vector<Image<Rgba8>> pictures;
    fx::WeatherRenderer outdoors(frame, air);
    outdoors.update(weather);
    pictures.emplace_back(outdoors.render(scene));
    fx::WeatherLayer layer(air);
    layer.update(weather);
    for (const Console console : {Console::psx, Console::gx}) {
        pictures.emplace_back(layer.render(*make_renderer(console, frame), scene));
    }
    return pictures;
}

TEST_CASE("renderers on several threads draw one scene at once, on one pool or on their own" *
          doctest::test_suite("threads")) {
    Scene scene;
    scene.camera = {.position = {0, 2, 5}, .target = {0, 1, 0}};
    scene.lights.push_back({.kind = Light::Kind::point, .position = {1, 2, 1}, .shadowed = true});
    const Texture gravel(Image<Rgba8>({8, 8}, {90, 120, 70, 255}));
    scene.add(Mesh(shapes::plane({20, 20}, {40, 40})), {.map = {gravel}});
    scene.add(Mesh(shapes::icosphere(1, 3)), {}, {.position = {0, 1, 0}}, {.shadow = PlanarShadow{}});

    const Execution shared{.executor = make_thread_pool(2)};
    std::vector<std::future<std::vector<Image<Rgba8>>>> others;
    for (const Execution& execution : {shared, shared, Execution{.threads = 2}}) {
        others.push_back(std::async(std::launch::async, draw_every_way, std::cref(scene), execution));
    }
    const std::vector<Image<Rgba8>> alone = draw_every_way(scene, {.threads = 1});
    for (auto& other : others) {
        const std::vector<Image<Rgba8>> pictures = other.get();
        for (std::size_t way = 0; way < alone.size(); ++way) {
            CHECK_SAME_PIXELS(pictures[way], alone[way]);
        }
    }
}

}  // namespace
}  // namespace rr::test::several_renderers
