// The sky's and the weather's effects together.

#include <algorithm>
#include <cmath>
#include <limits>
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
#include "support/allocations.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

/// Everything at once, in a shower with the sun out.
struct AllWeather {
    void update(double time, const View& view, glm::vec3 wind) {
        sky.update(time, view, wind, day);
        clouds.update(time, view, wind, day);
        splashes.update(time, view);
        lines.update(time, view, wind);
        rain.update(time, view, wind);
        flare.update(time, day);
    }

    static constexpr int effects = 6;
    /// All but the effect `left_out`.
    void draw(const fx::Canvas& canvas, int left_out = effects) const {
        int index = 0;
        const auto draw_one = [&](const auto& effect) {
            if (index++ != left_out) {
                effect.draw(canvas);
            }
        };
        draw_one(sky);
        draw_one(clouds);
        draw_one(splashes);
        draw_one(lines);
        draw_one(rain);
        draw_one(flare);
    }

    void frame(Lookout& lookout, double time, int left_out = effects) {
        update(time, lookout.view(), fresh_breeze);
        lookout.renderer.begin_frame();
        lookout.draw_ground();
        flare.peek(lookout.canvas());
        draw(lookout.canvas(), left_out);
    }

    fx::Daylight day = fx::daylight_at(12, 0, {.noon_bearing = 15, .noon_height = 12});
    fx::SkyBox sky;
    fx::Clouds clouds{{.cover = 1}};
    fx::Splashes splashes;
    fx::WindLines lines;
    fx::Rain rain;
    fx::LensFlare flare;
};

}  // namespace

TEST_CASE("a change of wind or weather moves no cloud, streak or line") {
    const View view = Lookout().view();
    AllWeather weather;
    weather.update(9000, view, fresh_breeze);
    const std::vector clouds(weather.clouds.clouds().begin(), weather.clouds.clouds().end());
    const std::vector streaks(weather.rain.streaks().begin(), weather.rain.streaks().end());
    const glm::vec3 head = weather.lines.line(0).back();

    weather.clouds.set({.cover = 0.998F});
    weather.rain.set({.amount = 0.998F});
    weather.update(9000.001, view, -fresh_breeze);
    CHECK(std::ranges::equal(clouds, weather.clouds.clouds(), [](fx::Cloud a, fx::Cloud b) {
        return glm::distance(a.direction, b.direction) < 0.001F && std::abs(a.opacity - b.opacity) < 0.3F;
    }));
    CHECK(std::ranges::equal(streaks, weather.rain.streaks(), [](fx::RainStreak a, fx::RainStreak b) {
        return std::abs(a.opacity - b.opacity) < 0.15F &&
               glm::distance(a.position, b.position) * a.opacity < 0.03F;
    }));
    CHECK(glm::distance(head, weather.lines.line(0).back()) < 0.03F);
}

TEST_CASE("the weather replays alike after going back in time") {
    Lookout lookout;
    AllWeather weather;
    const auto shot_at = [&](double time) {
        weather.frame(lookout, time);
        return Image<Rgba8>(lookout.renderer.end_frame());
    };
    const Image<Rgba8> first = shot_at(5);
    lookout.gaze.x = 0.2F;
    weather.update(5.1, lookout.view(), -fresh_breeze);
    shot_at(5.2);
    lookout.gaze.x = 0;
    CHECK(shot_at(5) == first);
}

TEST_CASE("the sky's effects leave state, alpha and depth alone, and allocate nothing once steady") {
    Lookout lookout;
    AllWeather weather;
    const auto play = [&] {
        for (int step = 0; step < 6; ++step) {
            weather.rain.set({.amount = 1});
            weather.sky.set({});
            weather.frame(lookout, step * 0.4);
            lookout.renderer.end_frame();
        }
    };
    play();
    play();
    CHECK(allocations_in(play) == 0);

    lookout.renderer.begin_frame();
    lookout.draw_ground();
    gx::Context& context = lookout.renderer.context();
    context.set(gx::Cull::all);
    const gx::State state = context.state();
    const Image<std::uint32_t> depths = context.read_depths();
    weather.draw(lookout.canvas());
    CHECK(context.state() == state);
    CHECK(context.read_depths() == depths);
    const Image<Rgba8> colors = context.read_colors();
    CHECK(std::ranges::all_of(colors.pixels(), [](Rgba8 color) { return color.a == 0; }));
}

TEST_CASE("the sky's effects refuse nonsense, and draw a sky at any time and in any wind") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    Lookout lookout;
    const View view = lookout.view();
    AllWeather weather;
    for (const float bad : {nan, -1.0F, 1e30F}) {
        CHECK_REFUSED(weather.sky.set({.radius = bad}), "SkyBoxDescription::radius");
        CHECK_REFUSED(weather.clouds.set({.cover = bad}), "CloudsDescription::cover");
        CHECK_REFUSED(weather.lines.set({.lifetime = bad}), "WindLinesDescription::lifetime");
        CHECK_REFUSED(weather.rain.set({.reach = bad}), "RainDescription::reach");
        CHECK_REFUSED(weather.splashes.set({.lifetime = bad}), "SplashesDescription::lifetime");
        CHECK_REFUSED(weather.flare.set({.fade_time = bad}), "LensFlareDescription::fade_time");
        CHECK_REFUSED(fx::daylight_at(12, bad), "rain");
    }
    CHECK_REFUSED(fx::daylight_at(nan), "hour");
    CHECK_REFUSED(weather.sky.update(nan, view, still_air, weather.day), "time");
    CHECK_REFUSED(weather.clouds.update(0, view, {nan, 0, 0}, weather.day), "wind");
    CHECK_REFUSED(weather.lines.update(nan, view, still_air), "time");
    CHECK_REFUSED(weather.rain.update(nan, view, still_air), "time");
    CHECK_REFUSED(weather.splashes.update(nan, view), "time");
    CHECK_REFUSED(weather.flare.update(nan, weather.day), "time");

    for (const double time : {0.0, -1e9, 1e9}) {
        for (const float wind : {0.0F, -1e6F}) {
            weather.update(time, view, glm::vec3(wind));
            CHECK(lit_pixels(lookout.shot(weather)) == std::size_t{160} * 120);
        }
    }
    weather.sky.set({.haze_height = 0, .cloud_strips = 0, .sun_size = 0, .stars = 0});
    weather.clouds.set({.count = 0});
    weather.lines.set({.count = 0});
    weather.rain.set({.speed = 0, .length = 0, .width = 0});
    weather.splashes.set({.radius = 0});
    weather.update(1, view, still_air);
    CHECK(lookout.shot(weather) == lookout.shot(weather.sky));
}

TEST_CASE("Dolphin draws each of the sky's effects as we do" * needs_dolphin()) {
    Lookout lookout({320, 240});
    lookout.gaze = {0, 0.05F, -1};
    AllWeather weather;
    weather.frame(lookout, 7);
    lookout.renderer.end_frame();

    std::vector<Image<Rgba8>> ours;
    lookout.renderer.context().start_recording();
    const auto record = [&](int left_out) {
        weather.frame(lookout, 7, left_out);
        ours.emplace_back(lookout.renderer.end_frame());
    };
    for (int left_out = 0; left_out <= AllWeather::effects; ++left_out) {
        record(left_out);
    }
    weather.day = fx::daylight_at(0, 0, {.noon_height = 18});
    record(AllWeather::effects);
    const std::vector<GxPicture> theirs = play_in_dolphin(lookout.renderer.context().stop_recording());

    constexpr std::size_t all = AllWeather::effects;
    CHECK(share_off(ours[all], theirs[all].colors, 8) < 0.02);
    CHECK(share_off(ours[all + 1], theirs[all + 1].colors, 8) < 0.02);
    for (std::size_t effect = 0; effect < all; ++effect) {
        int changed = 0;
        int agreed = 0;
        for (std::size_t pixel = 0; pixel < ours[all].pixels().size(); ++pixel) {
            const int our_change = ours[all].pixels()[pixel].r - ours[effect].pixels()[pixel].r;
            const int their_change =
                theirs[all].colors.pixels()[pixel].r - theirs[effect].colors.pixels()[pixel].r;
            changed += our_change != 0 ? 1 : 0;
            agreed += our_change != 0 && std::abs(our_change - their_change) <= 8 ? 1 : 0;
        }
        CAPTURE(effect);
        CHECK(changed > 50);
        CHECK(agreed >= changed * 9 / 10);
    }
}

}  // namespace rr::test
