#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>
#include <vector>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/classic/clouds.hpp>
#include <retroraster/classic/lens_flare.hpp>
#include <retroraster/classic/rain.hpp>
#include <retroraster/classic/sky_box.hpp>
#include <retroraster/classic/splashes.hpp>
#include <retroraster/classic/wind_lines.hpp>

#include "classic/lookout.hpp"
#include "support/gx_canvas.hpp"

namespace rr::test {
namespace {

/// The first row of the false sea, in the middle of the picture.
int horizon_row(const Image<Rgba8>& picture, Rgb8 false_sea) {
    int row = picture.height();
    while (row > 0 && distance_between(picture(80, row - 1), Rgba8::from_rgb(false_sea)) <= 4) {
        --row;
    }
    return row;
}

}  // namespace

TEST_CASE("the sky box shows no parallax, and its horizon drops as the eye climbs") {
    Lookout lookout;
    const fx::Daylight noon = fx::daylight_at(12);
    fx::SkyBox sky;
    const auto shot_from = [&](glm::vec3 eye) {
        lookout.eye = eye;
        sky.update(5, lookout.view(), still_air, noon);
        return lookout.shot(sky);
    };
    const Image<Rgba8> here = shot_from({0, 0, 0});
    CHECK(lit_pixels(here) == here.pixels().size());
    CHECK(here == shot_from({4096, 0, -900}));
    CHECK(horizon_row(here, noon.colors.false_sea) == 60);

    const float drop = 0.09F * 400 / sky.description().radius * lookout.view().focal_length().y;
    const int row = horizon_row(shot_from({0, 400, 0}), noon.colors.false_sea);
    CHECK(std::abs(static_cast<float>(row - 60) - drop) <= 1);
}

TEST_CASE("the sky box stays behind what is solid, and its strips move with the crosswind alone") {
    Lookout lookout;
    fx::SkyBox sky;
    const auto moves_in = [&](glm::vec3 wind) {
        sky.update(0, lookout.view(), wind, fx::daylight_at(12));
        const Image<Rgba8> start = lookout.shot(sky);
        sky.update(10, lookout.view(), wind, fx::daylight_at(12));
        return lookout.shot(sky) != start;
    };
    CHECK(moves_in({9, 0, 0}));
    CHECK_FALSE(moves_in({0, 0, -9}));
    CHECK(lit_pixels(lookout.shot(sky, true), {0, 63, 160, 120}) == 0);
}

TEST_CASE("stars and the moon show only on a clear night") {
    Lookout lookout;
    fx::SkyBox sky({.cloud_strips = 0});
    const auto changes_at = [&](double hour, float rain, const fx::SkyBoxDescription& without) {
        const fx::Daylight day = fx::daylight_at(hour, rain);
        lookout.gaze = fx::daylight_at(0).to_moon;
        sky.update(0, lookout.view(), still_air, day);
        sky.set({.cloud_strips = 0});
        const Image<Rgba8> with = lookout.shot(sky);
        sky.set(without);
        return with != lookout.shot(sky);
    };
    for (const fx::SkyBoxDescription& without :
         {fx::SkyBoxDescription{.cloud_strips = 0, .stars = 0}, {.cloud_strips = 0, .moon_size = 0}}) {
        CHECK(changes_at(0, 0, without));
        CHECK_FALSE(changes_at(0, 1, without));
        CHECK_FALSE(changes_at(12, 0, without));
    }
}

TEST_CASE("daylight passes through its palettes and never jumps") {
    CHECK(fx::daylight_at(12).colors == fx::clear_palettes()[2]);
    CHECK(fx::daylight_at(-24).colors == fx::clear_palettes()[5]);
    CHECK(fx::daylight_at(36, 1).colors == fx::rainy_palettes()[2]);
    CHECK(fx::daylight_at(12, 1).fog.end < fx::daylight_at(12).fog.end);

    int color_step = 0;
    float turn = 0;
    float flattest = -1;
    fx::Daylight last = fx::daylight_at(0);
    for (int step = 1; step <= 5000; ++step) {  // Two days, with rain that comes and goes.
        const fx::Daylight next =
            fx::daylight_at(step / 100.0, std::abs(static_cast<float>((step + 700) % 1400 - 700)) / 700);
        for (const auto color : {&fx::SkyPalette::zenith, &fx::SkyPalette::haze, &fx::SkyPalette::cloud,
                                 &fx::SkyPalette::lit, &fx::SkyPalette::sea}) {
            color_step = std::max(color_step, distance_between(Rgba8::from_rgb(last.colors.*color),
                                                               Rgba8::from_rgb(next.colors.*color)));
        }
        turn = std::max({turn, glm::distance(last.light.direction, next.light.direction),
                         glm::distance(last.to_sun, next.to_sun), glm::distance(last.to_moon, next.to_moon)});
        flattest = std::max(flattest, next.light.direction.y);
        last = next;
    }
    CHECK(color_step <= 4);
    CHECK(turn < 0.08F);
    CHECK(flattest < -0.4F);
}

TEST_CASE("clouds turn with the camera's yaw as it looks up, and leave the zenith clear") {
    Lookout lookout({120, 120});
    lookout.gaze = {0, 1, 0};
    lookout.up = {0, 0, 1};
    lookout.field_of_view = 120;
    fx::Clouds clouds({.cover = 1});
    for (const double time : {0.0, 40.0, 90.0, 1e6}) {
        clouds.update(time, lookout.view(), fresh_breeze, fx::daylight_at(12, 1));
        CHECK(lit_pixels(lookout.shot(clouds), {52, 52, 68, 68}) == 0);
    }
    const Image<Rgba8> before = lookout.shot(clouds);
    lookout.up = {1, 0, 0};
    clouds.update(1e6, lookout.view(), fresh_breeze, fx::daylight_at(12, 1));
    const Image<Rgba8> after = lookout.shot(clouds);
    Image<Rgba8> turned(before.size());
    for (int y = 0; y < 120; ++y) {
        for (int x = 0; x < 120; ++x) {
            turned(y, 119 - x) = before(x, y);
        }
    }
    // The sample point is not a pixel's centre, so edges differ a little.
    CHECK(share_off(after, before, 40) > 0.1);
    CHECK(share_off(after, turned, 40) < share_off(after, before, 40) / 5);
}

TEST_CASE("a wind line travels with the wind and pitches through a full circle, but not in a calm") {
    const View view = Lookout().view();
    fx::WindLines lines;
    std::vector<glm::vec3> heads;
    for (int step = 1; step < 285; ++step) {  // Until its head reaches the end of the path.
        lines.update(step / 100.0, view, fresh_breeze);
        heads.push_back(lines.line(0).back());
    }
    const glm::vec3 along = glm::normalize(fresh_breeze);
    CHECK(glm::dot(glm::normalize(heads.back() - heads.front()), along) > 0.99F);
    double turned = 0;
    double pitch = 0;
    for (std::size_t index = 1; index < heads.size(); ++index) {
        const glm::vec3 move = heads[index] - heads[index - 1];
        const double next = std::atan2(move.y, glm::dot(move, along));
        turned += std::remainder(next - std::exchange(pitch, next), 2 * std::numbers::pi);
    }
    CHECK(turned == doctest::Approx(2 * std::numbers::pi).epsilon(0.03));

    Lookout lookout;
    CHECK(lit_pixels(lookout.shot(lines)) > 30);
    lines.update(100, view, along * 2.9F);
    CHECK(lit_pixels(lookout.shot(lines)) == 0);
    CHECK(lines.line(0).empty());
}

TEST_CASE("rain falls in rigid clusters, slants with the wind and keeps out of shelters") {
    Lookout lookout;
    fx::Rain rain;
    rain.update(3, lookout.view(), fresh_breeze);
    const std::vector before(rain.streaks().begin(), rain.streaks().end());
    rain.update(3.05, lookout.view(), fresh_breeze);
    const glm::vec3 fall = (fresh_breeze - glm::vec3(0, rain.description().speed, 0)) * 0.05F;
    std::size_t fallen = 0;
    float strain = 0;
    float widest = 0;
    for (std::size_t index = 0; index < before.size(); ++index) {
        const auto move = [&](std::size_t streak) {
            return rain.streaks()[streak].position - before[streak].position;
        };
        strain = std::max(strain, glm::distance(move(index), move(index - index % 4)));
        widest = std::max(widest, glm::distance(before[index].position, before[index - index % 4].position));
        fallen += glm::distance(move(index), fall) < 0.001F ? 1 : 0;
    }
    CHECK(strain < 0.001F);
    // Streaks that fell singly at one speed would keep their offsets too, but not stay close or wrap
    // together.
    CHECK(widest <= 2 * std::numbers::sqrt3_v<float> * rain.description().cluster_radius);
    CHECK(fallen < before.size());
    CHECK(fallen > before.size() * 8 / 10);  // The rest have wrapped round the box.
    CHECK(lit_pixels(lookout.shot(rain), {0, 0, 70, 120}) > 200);

    rain.set({.shelters = {{{-50, -50, -50}, {0, 50, 50}}}});
    rain.update(3, lookout.view(), still_air);
    CHECK(lit_pixels(lookout.shot(rain), {0, 0, 78, 120}) == 0);
    CHECK(lit_pixels(lookout.shot(rain)) > 200);
}

TEST_CASE("splashes show on the ground, and never against the sky") {
    Lookout lookout;
    fx::Splashes splashes({.count = 1000});
    splashes.update(1, lookout.view());
    const Image<Rgba8> picture = lookout.shot(splashes, true);
    CHECK(lit_pixels(picture, {0, 60, 160, 120}) > 100);
    CHECK(lit_pixels(picture, {0, 0, 160, 60}) == 0);
    CHECK(lit_pixels(lookout.shot(splashes, false)) == 0);

    splashes.update(1.04, lookout.view());
    CHECK(lookout.shot(splashes, true) != picture);
    splashes.set({.count = 1000, .shelters = {{{-1, 0, -1}, {1, 5, 1}}}});
    splashes.update(1, lookout.view());
    CHECK(lit_pixels(lookout.shot(splashes, true)) == 0);
}

TEST_CASE("an occluder fades the lens flare, starting a frame later") {
    Lookout lookout;
    const fx::Daylight noon = fx::daylight_at(12);
    lookout.gaze = noon.to_sun;
    fx::LensFlare flare;
    double time = 0;
    const auto frame = [&](bool hidden, double step = 1.0 / 30) {
        flare.update(time += step, noon);
        lookout.renderer.begin_frame({0, 200, 0});
        if (hidden) {
            lookout.draw_slab(lookout.eye + noon.to_sun * 20.0F, lookout.view().right(), lookout.view().up());
        }
        flare.peek(lookout.canvas());
        flare.draw(lookout.canvas());
        return Image<Rgba8>(lookout.renderer.end_frame());
    };
    const Image<Rgba8> plain = frame(false);
    const Image<Rgba8> dazzled = frame(false, 0);
    CHECK(dazzled(80, 60).r > 200);
    CHECK(dazzled(0, 60).g < plain(0, 60).g - 20);

    frame(true);
    CHECK(flare.visibility() == 1);
    frame(true);
    CHECK(flare.visibility() < 0.9F);
    CHECK(flare.visibility() > 0.5F);
    const float paused = flare.visibility();
    frame(true, 0);
    CHECK(flare.visibility() == paused);
    for (int step = 0; step < 30; ++step) {
        frame(true);
    }
    CHECK(frame(false) == plain);
}

}  // namespace rr::test
