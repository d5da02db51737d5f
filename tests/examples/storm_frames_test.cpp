// The storm as it is drawn. The scene is slow to make, so these share one, and its frames are small.

#include <cmath>
#include <set>

#include "examples/playing.hpp"

#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"
#include "support/allocations.hpp"

namespace gallery {
namespace {

constexpr rr::Size small_storm_size{160, 90};

constexpr double storm_flash_time = storm::strike_cues[0].time + 0.1;

Scene& small_storm() {
    static const std::unique_ptr<Scene> scene = find_scene("storm").create(small_storm_size, {.threads = 2});
    return *scene;
}

Settings usual_storm() {
    Settings settings(storm::switches, storm::parameters);
    settings.set("quality", 0);
    return settings;
}

Settings turned_off(Settings settings, std::initializer_list<std::string_view> names) {
    for (const std::string_view name : names) {
        settings.turn(name, false);
    }
    return settings;
}

/// Without the parts of the atmosphere that are slow to draw afresh.
Settings airless_storm() {
    return turned_off(usual_storm(), {"clouds", "cloud-shadows", "froxel-fog", "far-fog", "antialiasing"});
}

Frame next_storm_frame(double time, const Settings& settings) {
    small_storm().draw(time, small_storm().tour(time), settings);
    return Frame(small_storm().picture(0).pixels);
}

/// The last of `frames` that lead up to `time`, with no earlier history of the atmosphere.
Frame storm_at(double time, const Settings& settings, int frames = 1) {
    static_cast<rr::fx::OutdoorRenderer&>(small_storm().renderer()).atmosphere().cut();
    for (int before = frames - 1; before > 0; --before) {
        next_storm_frame(time - before * step_seconds, settings);
    }
    return next_storm_frame(time, settings);
}

/// The mean change of green, in patches that are too large for drops and leaves to count.
double coarse_change(const Frame& before, const Frame& after) {
    constexpr rr::Size patch{20, 18};
    int total = 0;
    for (int top = 0; top < small_storm_size.height; top += patch.height) {
        for (int left = 0; left < small_storm_size.width; left += patch.width) {
            int change = 0;
            for (int pixel = 0; pixel < patch.width * patch.height; ++pixel) {
                const int x = left + pixel % patch.width;
                const int y = top + pixel / patch.width;
                change += after(x, y).g - before(x, y).g;
            }
            total += std::abs(change);
        }
    }
    return total / static_cast<double>(small_storm_size.area());
}

double time_of_cue(std::string_view preset) {
    return std::ranges::find(storm::cues, preset, &storm::Cue::preset)->time;
}

TEST_CASE("the storm looks as it did" * doctest::test_suite("goldens")) {
    constexpr rr::PixelTolerance between_instruction_sets{.levels = 2,
                                                          .pixels = small_storm_size.area() / 1000};
    CHECK_GOLDEN(play(small_storm(), usual_storm(), storm_flash_time - 5 * step_seconds),
                 "golden/storm-night.png", between_instruction_sets);
    CHECK_GOLDEN(play(small_storm(), usual_storm(), 84), "golden/storm-rain.png", between_instruction_sets);
    CHECK_GOLDEN(play(small_storm(), usual_storm(), 1), "golden/storm-noon.png", between_instruction_sets);
}

TEST_CASE("each of the storm's switches visibly changes some frame of the tour") {
    constexpr int noticeable = 8;  // The same share of the frame as in the other scenes.
    std::set<std::string_view> seen;
    const auto check_at = [&](double time, const Settings& settings, int frames,
                              std::initializer_list<std::string_view> names) {
        CAPTURE(time);
        const Frame usual = storm_at(time, settings, frames);
        CHECK(visible_changes(storm_at(time, settings, frames), usual) < noticeable);
        for (const std::string_view name : names) {
            const Frame without = storm_at(time, turned_off(settings, {name}), frames);
            CHECK_MESSAGE(visible_changes(without, usual) >= noticeable, name);
            seen.insert(name);
        }
    };
    check_at(1, airless_storm(), 1,
             {"puddles", "ground-decals", "probes", "cascaded-shadows", "translucent-foliage",
              "surface-scattering", "cirrus", "aerial-perspective", "cube-maps"});
    check_at(34, airless_storm(), 1,
             {"near-waves", "shore-waves", "tessellation", "sea-reflections", "wave-noise"});
    check_at(23, airless_storm(), 1, {"fresh-water"});
    check_at(74, airless_storm(), 1, {"fft-waves", "wave-cascades", "whitecaps"});
    check_at(109, airless_storm(), 1,
             {"rain", "near-drops", "rain-turbulence", "splashes", "drips", "tree-bending", "rain-shadow"});
    check_at(121, airless_storm(), 1, {"wetness", "body-wetness", "streaks", "wipers"});
    check_at(storm_flash_time, airless_storm(), 1,
             {"bolts", "flash", "area-lights", "rain-lighting", "ripples", "screen-reflections",
              "ray-reflections"});
    check_at(storm_flash_time, usual_storm(), 1, {"cloud-lightning", "clouds", "multiple-scattering"});
    check_at(66, usual_storm(), 1, {"rain-curtains", "far-fog", "overcast-contrast", "cloud-shadows"});
    check_at(190.5, usual_storm(), 1, {"celestial-bodies"});
    check_at(202, usual_storm(), 1, {"froxel-fog", "light-shafts", "antialiasing"});
    check_at(202, usual_storm(), 6, {"soft-shafts"});
    check_at(209.5, usual_storm(), 10, {"shadow-history"});
    check_at(226, airless_storm(), 1, {"splash-spots"});

    // Beads are too fine for this frame, so it is taken from four times as near: a crop of the usual one.
    const auto her_neck = [](const Settings& settings) {
        constexpr double portrait = 89;
        Pose pose = storm::tour_pose(portrait);
        pose.eye += pose.forward() * 0.78F;
        storm_at(portrait, settings);
        small_storm().draw(portrait, pose, settings);
        return Frame(small_storm().picture(0).pixels);
    };
    const Frame beaded = her_neck(airless_storm());
    CHECK(visible_changes(her_neck(airless_storm()), beaded) < noticeable);
    CHECK(visible_changes(her_neck(turned_off(airless_storm(), {"droplets"})), beaded) >= noticeable);
    seen.insert("droplets");

    for (const Switch& which : storm::switches) {
        CHECK_MESSAGE(seen.contains(which.name), which.name, " is not tried above");
    }
}

TEST_CASE("the storm's picture changes no faster where the tour loops, the weather turns or the sun sets") {
    const Settings settings = turned_off(usual_storm(), {"bolts", "flash", "cloud-lightning"});
    constexpr double sunset = 131.5;
    for (const double moment : {storm::tour_seconds, time_of_cue("light-rain"), time_of_cue("fog"), sunset}) {
        Frame last = play(small_storm(), settings, moment - 8.5 * step_seconds);
        std::vector<double> changes;
        for (const double step : {-2.5, -1.5, -0.5, 0.5, 1.5, 2.5}) {
            Frame frame = next_storm_frame(moment + step * step_seconds, settings);
            changes.push_back(coarse_change(last, frame));
            last = std::move(frame);
        }
        std::ranges::sort(changes);
        CHECK_MESSAGE(changes.back() < changes[changes.size() / 2] + 1, "at ", moment);
    }
}

TEST_CASE("at noon no preset is murky or burnt out") {
    for (const std::string_view preset : {"fog", "light-rain", "heavy-rain", "thunderstorm"}) {
        Settings settings = usual_storm();
        settings.set("weather", static_cast<float>(std::ranges::find(storm::weathers, preset) -
                                                   storm::weathers.begin()));
        const double brightness =
            coarse_change(Frame(small_storm_size, {0, 0, 0, 255}), storm_at(11, settings));
        CHECK_MESSAGE((brightness > 85 && brightness < 170), preset, " is at ", brightness);
    }
}

TEST_CASE("each view of the storm's surfaces has a picture of its own") {
    const Settings settings = turned_off(airless_storm(), {"rain"});
    std::vector<Frame> seen{storm_at(100, settings)};
    for (std::size_t view = outdoor_views.size(); view < storm::views.size(); ++view) {
        small_storm().inspect({.view = static_cast<int>(view)});
        Frame frame = storm_at(100, settings);
        for (const Frame& other : seen) {
            CHECK_MESSAGE(visible_changes(frame, other) > 0, storm::views[view].name);
        }
        seen.push_back(std::move(frame));
    }
    small_storm().inspect({});
}

TEST_CASE("a steady frame of the storm allocates nothing") {
    const Settings settings = usual_storm();
    const double cue = time_of_cue("thunderstorm");
    play(small_storm(), settings, cue - 0.15);
    const auto through_the_cue = [&] {
        for (const double time : {cue - 0.05, cue, cue + 0.05}) {
            small_storm().draw(time, small_storm().tour(time), settings);
        }
    };
    CHECK(rr::test::allocations_in(through_the_cue) == 0);
}

}  // namespace
}  // namespace gallery
