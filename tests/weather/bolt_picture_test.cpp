#include <retroraster/weather/weather_layer.hpp>

#include <algorithm>
#include <cmath>
#include <vector>

#include <doctest/doctest.h>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::fx {
namespace {

constexpr Size shore_size{100, 60};
constexpr Rect shore_sky{0, 0, 100, 26};
constexpr Rect shore_ground{0, 40, 100, 60};
constexpr glm::vec3 offing{0, 0, -2000};
constexpr LightningTechniques bolts_alone{.flash = false, .cloud_light = false};
constexpr LightningTechniques flash_alone{.bolts = false, .cloud_light = false};

Weather stormy_night(double seconds = 36000) {
    return {.parameters = {.cloud_cover = 1, .cloud_kind = 1, .cloud_bottom = 650, .cloud_gloom = 1},
            .seconds = seconds,
            .hour = 23,
            .wetness = 1};
}

/// The horizon is across the middle.
Scene open_shore(float roughness = 1, glm::vec3 place = {0, 0, 0}) {
    Scene scene;
    scene.camera = {.position = place + glm::vec3(0, 2, 0), .target = place + glm::vec3(0, 2, -10)};
    scene.background = {74, 168, 232};
    scene.add(Mesh(shapes::plane({400, 400})),
              {.color = {150, 150, 150, 255}, .physical = {.roughness = roughness}}, {.position = place});
    return scene;
}

Image<Rgba8> kept_picture(ImageView<const Rgba8> picture) {
    Image<Rgba8> copy(picture.size());
    for (int y = 0; y < picture.height(); ++y) {
        std::ranges::copy(picture.row(y), copy.view().row(y).begin());
    }
    return copy;
}

float mean_blue_in(ImageView<const Rgba8> picture, const Rect& area) {
    float sum = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            sum += static_cast<float>(picture(x, y).b);
        }
    }
    return sum / static_cast<float>(area.size().area());
}

int widest_blue_gap(const Image<Rgba8>& a, const Image<Rgba8>& b) {
    int widest = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        widest = std::max(widest, std::abs(a.pixels()[i].b - b.pixels()[i].b));
    }
    return widest;
}

WeatherRenderer& shore_renderer() {
    static WeatherRenderer renderer({.size = shore_size, .execution = {.threads = 3}});
    return renderer;
}

WeatherLayer& shore_layer(const LayerLook& look = {}, int threads = 3) {
    static WeatherLayer several({.execution = {.threads = 3}});
    static WeatherLayer one({.execution = {.threads = 1}});
    WeatherLayer& layer = threads == 1 ? one : several;
    layer.set_look(look);
    layer.atmosphere().set_film({});
    return layer;
}

/// Starts afresh, at the height of a first stroke.
void strike_now(auto& drawer, const LightningDescription& description, StrikeCall call) {
    const Weather weather = stormy_night();
    drawer.lightning().reset();
    drawer.lightning().set(description);
    call.time = weather.seconds - 0.08;
    call.seed = 1;
    drawer.lightning().call(call);
    // The wind's drift is the same after any seek.
    drawer.update(stormy_night(0));
    drawer.update(weather);
}

Image<Rgba8> struck(const Scene& scene, LightningTechniques techniques, const StrikeCall& call = {offing}) {
    strike_now(shore_renderer(), {.techniques = techniques}, call);
    return kept_picture(shore_renderer().render(scene));
}

Image<Rgba8> unstruck(const Scene& scene) {
    return struck(scene, {false, false, false});
}

TEST_CASE("a bolt shows in every row from cloud to ground, far from the origin too, unless it is hidden") {
    for (const glm::vec3 place : {glm::vec3(0), glm::vec3(10000, 0, 10000)}) {
        const Image<Rgba8> picture = struck(open_shore(1, place), bolts_alone, {place + offing});
        for (int y = 12; y < 30; ++y) {
            CHECK(std::ranges::max(picture.view().row(y), {}, &Rgba8::b).b > 200);
        }
    }
    CHECK(widest_blue_gap(struck(open_shore(), bolts_alone, {offing, 1, true}), unstruck(open_shore())) == 0);
    Scene walled = open_shore();
    walled.add(Mesh(shapes::box({30, 30, 1})), {}, {.position = {0, 0, -20}});
    CHECK(std::ranges::max(struck(walled, bolts_alone).pixels(), {}, &Rgba8::b).b < 100);
}

TEST_CASE("lightning lights nearer cloud more") {
    const Scene scene = open_shore();
    const Image<Rgba8> dark = unstruck(scene);
    for (const float side : {-1.0F, 1.0F}) {
        const Image<Rgba8> lit = struck(scene, {.bolts = false, .flash = false}, {{side * 1300, 0, -2200}});
        const auto gain = [&](const Rect& area) {
            return mean_blue_in(lit, area) - mean_blue_in(dark, area);
        };
        const float left = gain({0, 0, 30, 20});
        const float right = gain({70, 0, 100, 20});
        CHECK((side < 0 ? left : right) > 2 * (side < 0 ? right : left) + 10);
        CHECK(gain(shore_ground) == 0);
    }
}

Scene shore_with_ball() {
    Scene scene = open_shore();
    scene.add(Mesh(shapes::sphere(1)), {}, {.position = {0, 2, -4}});
    return scene;
}

/// How much more a flash gives the right of that ball than its left.
float ball_lean(const Image<Rgba8>& lit, const Image<Rgba8>& dark) {
    const auto gain = [&](const Rect& area) { return mean_blue_in(lit, area) - mean_blue_in(dark, area); };
    return gain({58, 26, 63, 32}) - gain({37, 26, 42, 32});
}

TEST_CASE("a flash lights surfaces from the bolt's side, and less under a roof") {
    const Scene ball = shore_with_ball();
    const Image<Rgba8> dark = unstruck(ball);
    CHECK(ball_lean(struck(ball, flash_alone, {{1200, 0, 0}}), dark) > 30);
    CHECK(ball_lean(struck(ball, flash_alone, {{-1200, 0, 0}}), dark) < -30);

    const auto ground_gain = [](const Scene& scene) {
        return mean_blue_in(struck(scene, flash_alone), shore_ground) -
               mean_blue_in(unstruck(scene), shore_ground);
    };
    Scene roofed = open_shore();
    roofed.add(Mesh(shapes::box({60, 0.2F, 60})), {}, {.position = {0, 5, 0}});
    const float open = ground_gain(open_shore());
    CHECK(open > 20);
    CHECK(ground_gain(roofed) < 0.6F * open);
}

TEST_CASE("smooth ground mirrors the bolt") {
    const Image<Rgba8> with = struck(open_shore(0.05F), {});
    const Image<Rgba8> without = struck(open_shore(0.05F), {.bolts = false});
    const auto gain = [&](const Rect& area) {
        return mean_blue_in(with, area) - mean_blue_in(without, area);
    };
    CHECK(gain({48, 33, 52, 37}) > gain({10, 33, 30, 37}) + 10);
}

TEST_CASE("lightning leaves no ghost a frame later, and allocates nothing") {
    WeatherRenderer& renderer = shore_renderer();
    Scene scene = open_shore(0.05F);
    scene.add(Mesh(shapes::sphere(1)), {}, {.position = {2, 2, -6}});
    const auto frame_after = [&](const LightningDescription& description) {
        strike_now(renderer, description, {{0, 0, -1200}});
        for (int frame = 0; frame < 3; ++frame) {
            renderer.render(scene);
        }
        CHECK(test::allocations_in([&] { renderer.render(scene); }) == 0);
        renderer.lightning().reset();
        return kept_picture(renderer.render(scene));
    };
    renderer.atmosphere().set_techniques({.antialiasing = false});
    CHECK(widest_blue_gap(frame_after({}), frame_after({.brightness = 0})) == 0);
    // Antialiasing starts again after a flash, so edges differ, but they keep none of its light.
    renderer.atmosphere().set_techniques({});
    const Rect all = Rect::at({}, shore_size);
    CHECK(mean_blue_in(frame_after({}), all) < mean_blue_in(frame_after({.brightness = 0}), all) + 0.1F);
}

Image<Rgba8> layered(WeatherLayer& layer, const Scene& scene, Console console = Console::gx) {
    const auto renderer =
        make_renderer(console, {.size = shore_size, .keep_depth = true, .execution = {.threads = 1}});
    Image<Rgba8> picture(shore_size);
    layer.render(*renderer, scene, PixelBuffer::of(picture));
    return picture;
}

Image<Rgba8> layered_under(const Weather& weather, const LayerLook& look) {
    WeatherLayer& layer = shore_layer(look);
    layer.lightning().reset();
    layer.update(weather);
    return layered(layer, open_shore());
}

TEST_CASE("a weather layer darkens a console's frame under storm and night, unless it is told not to") {
    const Image<Rgba8> plain =
        kept_picture(make_renderer(Console::gx, {.size = shore_size})->render(open_shore()));
    const Weather fair{.parameters = {.cloud_cover = 0}};
    Weather stormy_day = stormy_night(0);
    stormy_day.hour = 12;
    for (const bool own_sky : {false, true}) {
        const auto ground = [&](const Weather& weather, float dimming) {
            return mean_blue_in(layered_under(weather, {own_sky, dimming}), shore_ground) /
                   mean_blue_in(plain, shore_ground);
        };
        CHECK(ground(fair, 1) == doctest::Approx(1).epsilon(0.01));
        CHECK(ground(stormy_day, 1) < 0.6F);
        CHECK(ground(stormy_night(), 1) < ground(stormy_day, 1));
        CHECK(ground(stormy_night(), 1) > 0.15F);
        CHECK(ground(stormy_night(), 0) > 0.95F);
    }
    CHECK(widest_blue_gap(layered_under(stormy_night(), {.own_sky = true, .dimming = 0}), plain) == 0);
    CHECK(shore_layer({.own_sky = true}).atmosphere().stats().rays == 0);
    CHECK(mean_blue_in(layered_under(stormy_night(), {.own_sky = true}), shore_sky) < 70);
    CHECK_REFUSED(shore_layer({.dimming = 2}), "LayerLook::dimming");
}

TEST_CASE("lightning strikes over both consoles, the same on any number of threads") {
    const Scene ball = shore_with_ball();
    for (const Console console : {Console::psx, Console::gx}) {
        const auto picture = [&](float brightness, glm::vec3 place, int threads = 3) {
            WeatherLayer& layer = shore_layer({.own_sky = console == Console::psx}, threads);
            strike_now(layer, {.brightness = brightness}, {place});
            return layered(layer, ball, console);
        };
        const Image<Rgba8> dark = picture(0, offing);
        CHECK(ball_lean(picture(1, {1200, 0, 0}), dark) > 20);
        CHECK(ball_lean(picture(1, {-1200, 0, 0}), dark) < -20);
        const Image<Rgba8> lit = picture(1, {900, 0, -2000});
        CHECK(std::ranges::max(lit.view().row(24), {}, &Rgba8::b).b > 200);
        CHECK(std::ranges::equal(lit.pixels(), picture(1, {900, 0, -2000}, 1).pixels()));
    }
}

TEST_CASE("a HUD goes over the weather with the console's own pixels") {
    Scene hud;
    hud.add_text("99", {4, 4});
    for (const Console console : {Console::psx, Console::gx}) {
        const auto renderer = make_renderer(console, {.size = shore_size, .keep_depth = true});
        WeatherLayer& layer = shore_layer();
        layer.atmosphere().set_film(
            {.colors = console == Console::psx ? OutputColors::psx : OutputColors::gx});
        strike_now(layer, {}, {offing});
        const Image<Rgba8> bare = layered(layer, open_shore(), console);
        strike_now(layer, {}, {offing});
        Image<Rgba8> picture(shore_size);
        layer.render(*renderer, open_shore(), hud, PixelBuffer::of(picture));

        hud.background = {0, 0, 255};
        const Image<Rgba8> alone = kept_picture(renderer->render(hud));
        int lettered = 0;
        int wrong = 0;
        for (std::size_t i = 0; i < picture.pixels().size(); ++i) {
            const bool letter = alone.pixels()[i] != alone.pixels().back();
            lettered += letter ? 1 : 0;
            wrong += picture.pixels()[i] != (letter ? alone : bare).pixels()[i] ? 1 : 0;
        }
        CHECK(lettered > 10);
        CHECK(wrong == 0);
    }
}

}  // namespace
}  // namespace rr::fx
