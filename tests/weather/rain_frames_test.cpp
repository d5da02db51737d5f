#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>
#include <retroraster/weather/weather_renderer.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::fx {
namespace {

constexpr Size rainy_size{96, 56};
constexpr Rainfall only_streaks{
    .drops = 3000, .width = 4, .techniques = {.splashes = false, .drips = false, .curtains = false}};

/// One for all the tests, since its tables take a while. Only the rain changes its picture.
WeatherRenderer& rainy_renderer(const Rainfall& rainfall) {
    static WeatherRenderer renderer(
        {.size = rainy_size, .execution = {.threads = 2}},
        {.quality = Quality::low, .techniques = {.cirrus = false, .clouds = false}});
    renderer.resize(rainy_size);
    renderer.set_techniques({.wetness = false, .screen_reflections = false});
    renderer.set_rainfall(rainfall);
    renderer.atmosphere().cut();
    return renderer;
}

Weather rain_at_frame(int frame, float rain = 1, glm::vec3 wind = {0, 0, 0}) {
    return {.parameters = {.cloud_cover = 0, .rain = rain}, .seconds = frame / 60.0, .wind = wind};
}

/// A black wall fills the picture.
Scene wall_behind_rain(float distance = 45) {
    Scene scene;
    scene.camera = {.position = {0, 50, 0}, .target = {0, 50, -1}};
    scene.add(Mesh(shapes::box({900, 900, 1})), {.color = {0, 0, 0, 255}, .lit = false},
              {.position = {0, 0, -distance}});
    return scene;
}

Image<Rgba8> after_frames_of_rain(WeatherRenderer& renderer, const Scene& scene, int first, int count,
                                  float rain = 1, glm::vec3 wind = {0, 0, 0}) {
    ImageView<const Rgba8> picture;
    for (int frame = first; frame < first + count; ++frame) {
        renderer.update(rain_at_frame(frame, rain, wind));
        picture = renderer.render(scene);
    }
    return Image<Rgba8>(picture);
}

/// The mean difference between each pixel and the one that far from it.
double grain_of_rain(ImageView<const Rgba8> picture, Point apart = {2, 0}) {
    double sum = 0;
    for (int y = 4; y < picture.height() - 4; ++y) {
        for (int x = 4; x < picture.width() - 4; ++x) {
            sum += std::abs(picture(x, y).g - picture(x + apart.x, y + apart.y).g);
        }
    }
    return sum / static_cast<double>(picture.size().area());
}

TEST_CASE("rain is as crisp in moving frames as in a still, and leaves no trail") {
    const Scene scene = wall_behind_rain();
    WeatherRenderer& renderer = rainy_renderer(only_streaks);
    const double moving = grain_of_rain(after_frames_of_rain(renderer, scene, 0, 6));
    CHECK(moving > 5);

    renderer.set_rainfall({.drops = 0});
    const Image<Rgba8> just_after = after_frames_of_rain(renderer, scene, 6, 1);
    CHECK_SAME_PIXELS(just_after, after_frames_of_rain(rainy_renderer({.drops = 0}), scene, 0, 7));

    CHECK(grain_of_rain(rainy_renderer(only_streaks).render_still(scene)) ==
          doctest::Approx(moving).epsilon(0.15));
}

TEST_CASE("rain slants with the wind, and does not pop when the weather changes at once") {
    const Scene scene = wall_behind_rain();
    Rainfall long_streaks = only_streaks;
    long_streaks.shutter = 0.1F;  // At this size the usual ones are too short to have a direction.
    for (const int way : {-1, 1}) {
        const Image<Rgba8> picture = after_frames_of_rain(rainy_renderer(long_streaks), scene, 0, 1, 1,
                                                          {13.5F * static_cast<float>(way), 0, 0});
        CHECK(grain_of_rain(picture, {way, 2}) < 0.6 * grain_of_rain(picture, {-way, 2}));
    }
    WeatherRenderer& renderer = rainy_renderer(only_streaks);
    const double in_full = grain_of_rain(after_frames_of_rain(renderer, scene, 0, 2));
    CHECK(grain_of_rain(after_frames_of_rain(renderer, scene, 2, 1, 0)) > 0.75 * in_full);
    renderer.atmosphere().cut();
    CHECK(grain_of_rain(after_frames_of_rain(renderer, scene, 3, 1, 0)) < 0.1 * in_full);
}

TEST_CASE("the scene's own roof keeps the rain from a room") {
    Scene scene = wall_behind_rain(6);
    const double open = grain_of_rain(after_frames_of_rain(rainy_renderer(only_streaks), scene, 0, 1));
    CHECK(open > 3);
    scene.add(Mesh(shapes::box({30, 0.1F, 30})), {}, {.position = {0, 54, 0}});
    const auto room = [&](const Rainfall& rainfall) {
        WeatherRenderer& renderer = rainy_renderer(rainfall);
        renderer.set_techniques({.screen_reflections = false});
        return after_frames_of_rain(renderer, scene, 0, 3);
    };
    CHECK_SAME_PIXELS(room({.width = 4}), room({.drops = 0}));
}

TEST_CASE("curtains of rain veil what is far, in folds that hang and drift") {
    const Rainfall only_curtains{.techniques = {.streaks = false, .splashes = false, .drips = false}};
    const auto veiling = [&](float distance, int frame) {
        const Scene scene = wall_behind_rain(distance);
        const Image<Rgba8> clear = after_frames_of_rain(rainy_renderer({.drops = 0}), scene, frame, 1);
        Image<Rgba8> veiled = after_frames_of_rain(rainy_renderer(only_curtains), scene, frame, 1);
        std::ranges::transform(
            veiled.pixels(), clear.pixels(), veiled.pixels().begin(), [](Rgba8 with, Rgba8 without) {
                return Rgba8{0, static_cast<std::uint8_t>(std::abs(with.g - without.g)), 0, 255};
            });
        return veiled;
    };
    CHECK(std::ranges::max(veiling(8, 0).pixels(), {}, &Rgba8::g).g == 0);
    const Image<Rgba8> far = veiling(70, 0);
    CHECK(std::ranges::max(far.pixels(), {}, &Rgba8::g).g > 20);
    CHECK(grain_of_rain(far, {4, 0}) > 2 * grain_of_rain(far, {0, 4}));
    CHECK_FALSE(std::ranges::equal(far.pixels(), veiling(70, 60).pixels()));
}

TEST_CASE("curtains of rain thin, but never open") {
    const Scene scene = wall_behind_rain(70);
    for (const int frame : {0, 300, 600}) {
        const Image<Rgba8> clear = after_frames_of_rain(rainy_renderer({.drops = 0}), scene, frame, 1);
        const Image<Rgba8> veiled = after_frames_of_rain(
            rainy_renderer({.techniques = {.streaks = false, .splashes = false, .drips = false}}), scene,
            frame, 1);
        CHECK(std::ranges::equal(veiled.pixels(), clear.pixels(), std::greater{}, &Rgba8::g, &Rgba8::g));
    }
}

TEST_CASE("the first frame of rain allocates nothing") {
    Scene scene = wall_behind_rain();
    scene.add(Mesh(shapes::box({4, 1, 4})), {}, {.position = {0, 53, -4}});
    WeatherRenderer renderer({.size = rainy_size},
                             {.quality = Quality::low, .techniques = {.cirrus = false, .clouds = false}});
    after_frames_of_rain(renderer, scene, 0, 8, 0);
    renderer.update(rain_at_frame(8));
    CHECK(test::allocations_in([&] { renderer.render(scene); }) == 0);
}

TEST_CASE("rain stands still on a paused clock, allocates nothing, and fits frames of any shape") {
    const Scene scene = wall_behind_rain();
    WeatherRenderer& renderer = rainy_renderer({.drops = 3000, .width = 4});
    const Image<Rgba8> last = after_frames_of_rain(renderer, scene, 0, 4);
    CHECK_SAME_PIXELS(renderer.render(scene), last, PixelTolerance{.levels = 4});
    const auto go_on = [&] {
        for (int frame = 4; frame < 10; ++frame) {
            renderer.update(rain_at_frame(frame));
            renderer.render(scene);
        }
    };
    CHECK(test::allocations_in(go_on) == 0);
    for (const Size size : {Size{1, 1}, Size{3, 70}, Size{129, 2}}) {
        renderer.resize(size);
        CHECK(after_frames_of_rain(renderer, scene, 0, 2).size() == size);
    }
}

TEST_CASE("each view of a split screen keeps its own rain") {
    const Scene scene = wall_behind_rain();
    Scene elsewhere = wall_behind_rain();
    elsewhere.camera = {.position = {200, 50, 0}, .target = {200, 50, -1}};
    const Image<Rgba8> alone = after_frames_of_rain(rainy_renderer(only_streaks), scene, 0, 3);
    WeatherRenderer& renderer = rainy_renderer(only_streaks);
    Atmosphere second({.quality = Quality::low, .techniques = {.cirrus = false, .clouds = false}});
    for (int frame = 0; frame < 2; ++frame) {
        after_frames_of_rain(renderer, scene, frame, 1);
        second.update(frame / 60.0, conditions_of(rain_at_frame(frame)));
        renderer.begin_frame();
        renderer.draw(elsewhere, second);
        renderer.end_frame();
    }
    CHECK_SAME_PIXELS(after_frames_of_rain(renderer, scene, 2, 1), alone);
}

TEST_CASE("a bad Rainfall is refused by name, and changes nothing") {
    const Scene scene = wall_behind_rain();
    const Image<Rgba8> before = after_frames_of_rain(rainy_renderer(only_streaks), scene, 0, 1);
    WeatherRenderer& renderer = rainy_renderer(only_streaks);
    CHECK_REFUSED(renderer.set_rainfall({.drops = max_rain_drops + 1}), "Rainfall::drops");
    CHECK_REFUSED(renderer.set_rainfall({.opacity = -1}), "Rainfall::opacity");
    CHECK_REFUSED(renderer.set_rainfall({.width = std::numeric_limits<float>::quiet_NaN()}),
                  "Rainfall::width");
    CHECK_REFUSED(renderer.set_rainfall({.curtains = 9}), "Rainfall::curtains");
    CHECK_REFUSED(renderer.set_rainfall({.shutter = 0.2F}), "Rainfall::shutter");
    CHECK_SAME_PIXELS(after_frames_of_rain(renderer, scene, 0, 1), before);
}

}  // namespace
}  // namespace rr::fx
