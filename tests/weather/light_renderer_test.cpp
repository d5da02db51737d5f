#include <retroraster/weather/weather_renderer.hpp>

#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include <glm/geometric.hpp>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/shared_data.hpp"

namespace rr::fx {
namespace {

constexpr Size yard_size{70, 44};
constexpr Point yard_middle{35, 22};
constexpr Weather yard_downpour{.parameters = {.rain = 0.8F}, .hour = 23, .wetness = 1, .puddles = 1};
const AtmosphereDescription yard_atmosphere{
    .quality = Quality::low, .techniques = {.cirrus = false, .clouds = false, .antialiasing = false}};

/// One for most of the tests, since its tables take a while.
WeatherRenderer& fresh_weather_renderer(const Weather& weather = {}) {
    static WeatherRenderer renderer({.size = yard_size, .execution = {.threads = 3}}, yard_atmosphere);
    renderer.resize(yard_size);
    renderer.set_techniques({});
    renderer.set_surface_view(SurfaceView::lit);
    renderer.set_area_lights({});
    renderer.set_rainfall({});
    renderer.atmosphere().set_lamps({});
    renderer.update(weather);
    renderer.atmosphere().cut();
    return renderer;
}

/// The middle of the picture is the origin, on the ground.
Scene bare_yard(const Material& ground = {.color = {120, 120, 120, 255}}) {
    Scene scene;
    scene.camera = {.position = {0, 1.5F, 5}};
    scene.add(Mesh(shapes::plane({60, 60})), ground);
    return scene;
}

/// With something of every kind that is lit in its own way.
Scene furnished_yard() {
    Scene scene = bare_yard();
    const Mesh ball(shapes::sphere(0.6F));
    scene.add(ball, {.physical = {.metallic = 1, .roughness = 0.3F}}, {.position = {-2, 0.6F, -1}});
    scene.add(ball, {.color = {60, 160, 40, 255}, .physical = {.substance = Substance::plant}},
              {.position = {2, 0.6F, -1}});
    scene.add(ball,
              {.color = {200, 220, 255, 60},
               .blending = Blending::alpha,
               .physical = {.roughness = 0.1F, .substance = Substance::vehicle}},
              {.position = {1, 0.6F, 1}});
    scene.add(ball, {.color = {255, 200, 80, 255}, .lit = false}, {.position = {0, 1, -4}});
    return scene;
}

constexpr std::array yard_window{AreaLight{.center = {0, 1, -2}, .radiance = {0.2F, 0.2F, 0.2F}}};
constexpr std::array yard_lamp{Lamp{.position = {-1, 3, 0}, .color = {0.3F, 0.2F, 0.1F}, .shadowed = true}};

void light_the_yard(WeatherRenderer& renderer) {
    renderer.set_area_lights(yard_window);
    renderer.atmosphere().set_lamps(yard_lamp);
}

int middle_green(ImageView<const Rgba8> picture) {
    return picture(yard_middle.x, yard_middle.y).g;
}

int pixels_apart(ImageView<const Rgba8> a, ImageView<const Rgba8> b, int levels) {
    int count = 0;
    for (int y = 0; y < a.height(); ++y) {
        for (int x = 0; x < a.width(); ++x) {
            count += std::abs(a(x, y).g - b(x, y).g) > levels ? 1 : 0;
        }
    }
    return count;
}

TEST_CASE("a weather renderer starts dry and fair, and gives the same bytes on any number of threads") {
    WeatherRenderer alone({.size = yard_size, .execution = {.threads = 1}}, yard_atmosphere);
    const Scene scene = furnished_yard();
    CHECK(middle_green(alone.render(scene)) > 100);
    alone.set_surface_view(SurfaceView::wetness);
    CHECK(middle_green(alone.render(scene)) == 0);
    alone.set_surface_view(SurfaceView::lit);

    WeatherRenderer& shared = fresh_weather_renderer();
    Weather weather = yard_downpour;
    light_the_yard(alone);
    light_the_yard(shared);
    for (int frame = 0; frame < 4; ++frame) {
        weather.seconds = 100 + frame / 60.0;
        alone.update(weather);
        shared.update(weather);
        CHECK_SAME_PIXELS(shared.render(scene), alone.render(scene));
    }
}

TEST_CASE("a weather renderer's steady frame allocates nothing, and reports its passes") {
    WeatherRenderer& renderer = fresh_weather_renderer(yard_downpour);
    const Scene scene = furnished_yard();
    Weather weather = yard_downpour;
    const auto draw_frames = [&] {
        for (int frame = 0; frame < 8; ++frame) {
            weather.seconds += 1.0 / 60;
            renderer.update(weather);
            light_the_yard(renderer);
            renderer.render(scene);
        }
    };
    draw_frames();
    CHECK(test::allocations_in(draw_frames) == 0);
    REQUIRE(renderer.pass_times().size() == 8);
    CHECK(renderer.pass_times().back().name == "lighting model");
    CHECK(renderer.pass_times().back().milliseconds > 0);
}

TEST_CASE("after a cut, a weather renderer's picture owes nothing to other sizes, scenes or textures") {
    const Scene scene = furnished_yard();
    const auto draw_afresh = [&] {
        WeatherRenderer& renderer = fresh_weather_renderer(yard_downpour);
        light_the_yard(renderer);
        return Image<Rgba8>(renderer.render(scene));
    };
    const Image<Rgba8> first = draw_afresh();
    WeatherRenderer& renderer = fresh_weather_renderer({.hour = 9});
    for (const Size size : {Size{1, 1}, Size{33, 9}, Size{130, 50}}) {
        renderer.resize(size);
        CHECK(renderer.render(scene).size() == size);
        const Rgba8 sky = renderer.render(Scene{})(0, 0);
        CHECK(sky.g > 20);
    }

    light_the_yard(fresh_weather_renderer(yard_downpour));
    Texture texture{Image<Rgba8>(yard_size)};
    renderer.render(scene, texture);
    Scene poster;
    poster.add(Sprite{.texture = texture});
    CHECK(pixels_apart(renderer.render(poster), first, 1) == 0);
    CHECK_SAME_PIXELS(draw_afresh(), first);
}

TEST_CASE("the sun, lamps and area lights shine on a weather renderer's ground, and roofs shade it") {
    Scene roofed = bare_yard();
    roofed.add(Mesh(shapes::plane({3, 3})), {}, {.position = {-0.5F, 2, 0.5F}});
    const Scene open = bare_yard();
    CHECK(middle_green(fresh_weather_renderer().render(open)) >
          middle_green(fresh_weather_renderer().render(roofed)) + 50);

    const Weather night{.hour = 23};
    const int dark = middle_green(fresh_weather_renderer(night).render(open));
    WeatherRenderer& renderer = fresh_weather_renderer(night);
    renderer.atmosphere().set_lamps(yard_lamp);
    CHECK(middle_green(renderer.render(open)) > dark + 30);
    renderer.atmosphere().cut();
    CHECK(middle_green(renderer.render(roofed)) <= dark + 2);

    fresh_weather_renderer(night).set_area_lights(yard_window);
    CHECK(middle_green(renderer.render(open)) > dark + 10);
    renderer.set_techniques({.area_lights = false});
    renderer.atmosphere().cut();
    CHECK(middle_green(renderer.render(open)) == dark);
}

TEST_CASE("lamps and area lights shine the same 10 km from the origin") {
    const auto drawn_at = [](glm::vec3 place) {
        Scene scene;
        scene.camera = {.position = place + glm::vec3(0, 1.5F, 5), .target = place};
        scene.add(Mesh(shapes::plane({60, 60})), {.physical = {.roughness = 0.2F}}, {.position = place});
        std::array lamps = yard_lamp;
        std::array windows = yard_window;
        lamps[0].position += place;
        windows[0].center += place;
        WeatherRenderer& renderer = fresh_weather_renderer({.hour = 23});
        renderer.atmosphere().set_lamps(lamps);
        renderer.set_area_lights(windows);
        return Image<Rgba8>(renderer.render(scene).crop({0, 14, 70, 44}));
    };
    CHECK(pixels_apart(drawn_at({0, 0, 0}), drawn_at({7000, 0, -7200}), 3) == 0);
}

TEST_CASE("in a weather renderer's split screen, one camera's reflections owe nothing to the other's") {
    constexpr Rect left{0, 0, 35, 44};
    Scene first = furnished_yard();
    first.add(Mesh(shapes::plane({9, 9})), {.physical = {.metallic = 1, .roughness = 0}},
              {.position = {0, 0.01F, 0}});
    first.viewport = left;
    Scene second = furnished_yard();
    second.camera.position = {4, 3, -4};
    second.viewport = left.moved({35, 0});
    AtmosphereDescription description = yard_atmosphere;
    description.execution.threads = 2;
    Atmosphere other(description);
    const auto drawn = [&](bool split) {
        WeatherRenderer& renderer = fresh_weather_renderer();
        ImageView<const Rgba8> picture;
        for (int frame = 0; frame < 3; ++frame) {
            renderer.begin_frame();
            renderer.draw(first);
            if (split) {
                renderer.draw(second, other);
            }
            picture = renderer.end_frame();
        }
        CHECK((picture(50, 30).g > 0) == split);
        return Image<Rgba8>(picture.crop(left));
    };
    CHECK_SAME_PIXELS(drawn(true), drawn(false));
}

TEST_CASE("without perspective, a weather renderer mirrors the sun all over a smooth floor or nowhere") {
    Scene scene = bare_yard({.color = {10, 10, 10, 255}, .physical = {.roughness = 0.2F}});
    scene.camera.orthographic_height = 2;
    for (const float side : {-1.0F, 1.0F}) {
        WeatherRenderer& renderer = fresh_weather_renderer();
        renderer.atmosphere().update(0, {.heavens = {.sun = {0, 1.5F, 5 * side}}});
        const ImageView<const Rgba8> picture = renderer.render(scene);
        for (const Point pixel : {Point{2, 2}, yard_middle, Point{67, 41}}) {
            CHECK((picture(pixel.x, pixel.y).g > 250) == (side < 0));
        }
    }
}

TEST_CASE("unlit surfaces have no highlight, but black ones do, and so does clear glass") {
    const auto level = [](const Material& material) {
        WeatherRenderer& renderer = fresh_weather_renderer();
        renderer.atmosphere().update(0, {.heavens = {.sun = {0, 1.5F, -5}}});
        Scene scene = bare_yard({.color = {0, 0, 0, 255}, .lit = false});
        scene.add(Mesh(shapes::plane({4, 4})), material, {.position = {0, 0.01F, 0}});
        return middle_green(renderer.render(scene));
    };
    Material black{.color = {0, 0, 0, 255}, .lit = false, .physical = {.roughness = 0.5F}};
    CHECK(level(black) < 8);
    CHECK(std::abs(level({.color = {0, 90, 0, 255}, .lit = false}) - 90) < 3);
    black.lit = true;
    const int solid = level(black);
    CHECK(solid > 150);
    black.blending = Blending::alpha;
    black.color.a = 5;
    CHECK(level(black) < solid - 60);
    black.physical.substance = Substance::vehicle;
    CHECK(std::abs(level(black) - solid) < 5);
}

TEST_CASE("each surface view shows its own quantity, with no fog, under the usual sky") {
    Weather misty = yard_downpour;
    misty.hour = 12;
    misty.parameters.fog_density = 0.05F;
    const auto view_of = [](const Weather& weather, SurfaceView view) {
        WeatherRenderer& renderer = fresh_weather_renderer(weather);
        renderer.set_surface_view(view);
        renderer.set_rainfall({.drops = 0});  // The views have none.
        Scene scene = furnished_yard();
        scene.add(Mesh(shapes::plane({1, 1})), {.physical = {.roughness = 0.4F}},
                  {.position = {0, 0.01F, 0}});
        renderer.render(scene);
        return Image<Rgba8>(renderer.render(scene));
    };
    CHECK(std::abs(middle_green(view_of({.parameters = {.fog_density = 0.05F}}, SurfaceView::roughness)) -
                   102) <= 1);
    CHECK(middle_green(view_of(misty, SurfaceView::wetness)) > 240);
    CHECK(middle_green(view_of({}, SurfaceView::rain_shadow)) > 240);
    std::vector<Image<Rgba8>> pictures;
    for (const SurfaceView view :
         {SurfaceView::lit, SurfaceView::wetness, SurfaceView::porosity, SurfaceView::roughness,
          SurfaceView::bounced_light, SurfaceView::screen_reflections, SurfaceView::cube_reflections}) {
        INFO("view ", static_cast<int>(view));
        pictures.push_back(view_of(misty, view));
        CHECK(pictures.back().view()(0, 0) == pictures.front().view()(0, 0));
        for (std::size_t other = 0; other + 1 < pictures.size(); ++other) {
            CHECK(pixels_apart(pictures.back(), pictures[other], 4) > 100);
        }
    }
    CHECK(middle_green(view_of(misty, SurfaceView::ray_reflections)) == 0);
}

TEST_CASE("a weather renderer refuses bad values by name, and changes nothing") {
    constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();
    const Scene scene = furnished_yard();
    WeatherRenderer& renderer = fresh_weather_renderer(yard_downpour);
    light_the_yard(renderer);
    const Image<Rgba8> before(renderer.render(scene));

    CHECK_REFUSED(renderer.update({.parameters = {.rain = 2}}), "parameters.rain");
    CHECK_REFUSED(renderer.update({.seconds = not_a_number}), "seconds");
    CHECK_REFUSED(renderer.update({.hour = not_a_number}), "hour");
    CHECK_REFUSED(renderer.update({.wind = {0, not_a_number, 0}}), "wind");
    CHECK_REFUSED(renderer.update({.wetness = -0.1F}), "wetness");
    CHECK_REFUSED(renderer.update({.puddles = 1.5F}), "puddles");
    CHECK_REFUSED(renderer.update({}, {.latitude = 100}), "latitude");
    CHECK_REFUSED(renderer.set_surface_view(static_cast<SurfaceView>(99)), "SurfaceView");
    const auto set_second = [&](const AreaLight& light) {
        renderer.set_area_lights(std::array{AreaLight{}, light});
    };
    CHECK_REFUSED(set_second({.center = {not_a_number, 0, 0}}), "area_lights[1].center");
    CHECK_REFUSED(set_second({.right = {0, 0, 0}}), "area_lights[1].right");
    CHECK_REFUSED(set_second({.up = {2, 0, 0}}), "area_lights[1].up");
    CHECK_REFUSED(set_second({.radiance = {1, -1, 1}}), "area_lights[1].radiance");
    CHECK_REFUSED(set_second({.range = 0}), "area_lights[1].range");
    CHECK_REFUSED(renderer.set_area_lights(std::vector<AreaLight>(max_area_lights + 1)), "at most 256");

    renderer.atmosphere().cut();
    CHECK_SAME_PIXELS(renderer.render(scene), before);
}

TEST_CASE("a console's scene with a glTF model draws unchanged in a weather renderer, and gets wet" *
          test::needs_shared("assets/gltf/greenman")) {
    const Model model = load_model(test::shared_path("assets/gltf/greenman/greenman.glb"));
    Scene scene;
    scene.camera = {.position = {1, 1.5F, 3}, .target = {0, 0.8F, 0}};
    scene.add(model);
    const auto draw_with = [&](Renderer& renderer) {
        Image<Rgba8> colors(renderer.render(scene));
        return std::pair(std::move(colors), renderer.read_depth());
    };
    const auto [console, console_depths] = draw_with(*make_renderer(Console::gx, {.size = yard_size}));
    const auto [dry, depths] = draw_with(fresh_weather_renderer());
    int covered = 0;
    int misplaced = 0;
    glm::vec3 on_console{0};
    glm::vec3 outdoors{0};
    for (std::size_t i = 0; i < depths.pixels().size(); ++i) {
        const float depth = depths.pixels()[i];
        const float expected = console_depths.pixels()[i];
        misplaced += depth != expected && !(std::abs(depth - expected) < 0.1F) ? 1 : 0;
        if (std::isfinite(depth) && std::isfinite(expected)) {
            ++covered;
            on_console += glm::vec3(console.pixels()[i].r, console.pixels()[i].g, console.pixels()[i].b);
            outdoors += glm::vec3(dry.pixels()[i].r, dry.pixels()[i].g, dry.pixels()[i].b);
        }
    }
    CHECK(covered > 200);
    CHECK(misplaced < covered / 10);
    CHECK(glm::dot(glm::normalize(on_console), glm::normalize(outdoors)) > 0.98F);
    CHECK(pixels_apart(fresh_weather_renderer({.wetness = 1}).render(scene), dry, 4) > covered / 4);
}

}  // namespace
}  // namespace rr::fx
