// The scene is slow to make, so these share one. Its frames are small.

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>

#include "examples/playing.hpp"
#include "frame/session.hpp"
#include "scenes/peaks/tour.hpp"
#include "scenes/peaks/world/ground.hpp"
#include "scenes/peaks/world/landscape.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace gallery {
namespace {

constexpr rr::Size small_peaks_size{160, 90};
constexpr double peaks_valley_time = 84;

Scene& small_peaks() {
    static const std::unique_ptr<Scene> scene = find_scene("peaks").create(small_peaks_size, {.threads = 2});
    return *scene;
}

Settings usual_peaks_settings() {
    return {find_scene("peaks").switches, find_scene("peaks").parameters};
}

Frame peaks_at(double time, const Settings& settings = usual_peaks_settings()) {
    return play(small_peaks(), settings, time);
}

TEST_CASE("the peaks look as they did, whatever was drawn before" * doctest::test_suite("goldens")) {
    constexpr rr::PixelTolerance between_instruction_sets{.levels = 2,
                                                          .pixels = small_peaks_size.area() / 1000};
    CHECK_GOLDEN(peaks_at(peaks_valley_time), "golden/peaks-valley.png", between_instruction_sets);
    const Frame dawn = peaks_at(1);
    CHECK_GOLDEN(dawn, "golden/peaks-dawn.png", between_instruction_sets);
    peaks_at(50);
    CHECK_SAME_PIXELS(peaks_at(1), dawn);
}

TEST_CASE("the peaks are the same on any number of threads") {
    const auto alone = find_scene("peaks").create(small_peaks_size, {.threads = 1});
    CHECK_SAME_PIXELS(play(*alone, usual_peaks_settings(), peaks_valley_time), peaks_at(peaks_valley_time));
}

TEST_CASE("every switch and parameter of the peaks visibly changes some frame of the tour") {
    constexpr int noticeable = 8;  // The same share of the frame as in the other scenes.
    const SceneInfo& info = find_scene("peaks");
    std::vector<std::pair<double, Frame>> usual;
    for (const double time : {peaks_valley_time, 1.0, 66.0, 72.0, 103.0}) {
        usual.emplace_back(time, peaks_at(time));
    }
    const auto shows = [&](const Settings& settings) {
        return std::ranges::any_of(usual, [&](const auto& frame) {
            return visible_changes(peaks_at(frame.first, settings), frame.second) >= noticeable;
        });
    };
    for (const Switch& which : info.switches) {
        Settings settings = usual_peaks_settings();
        settings.turn(which.name, !which.initial);
        CHECK_MESSAGE(shows(settings), which.name);
    }
    for (const Parameter& parameter : info.parameters) {
        Settings settings = usual_peaks_settings();
        settings.set(parameter.name, parameter.initial == parameter.least ? parameter.most : parameter.least);
        if (parameter.name == "lamp-search") {
            CHECK_SAME_PIXELS(peaks_at(peaks_valley_time, settings), usual.front().second, {.levels = 1});
        } else {
            CHECK_MESSAGE(shows(settings), parameter.name);
        }
    }
}

TEST_CASE("each buffer of the peaks has a picture of its own") {
    const SceneInfo& info = find_scene("peaks");
    std::vector<Frame> seen{peaks_at(102)};
    for (int view = 1; view < std::ssize(info.views); ++view) {
        Frame frame(small_peaks().picture(view).pixels);
        REQUIRE_FALSE(frame.size().empty());
        CHECK_MESSAGE(frame != Frame(frame.size(), frame(0, 0)), info.views[view].name);
        CHECK_MESSAGE(std::ranges::count(seen, frame) == 0, info.views[view].name);
        CHECK((!info.views[view].of_frame || frame.size() == small_peaks_size));
        seen.push_back(std::move(frame));
    }
}

TEST_CASE("a still of the peaks does not depend on the frames before it") {
    Scene& scene = small_peaks();
    const Frame moving = peaks_at(1);
    scene.converge();
    const Frame still(scene.picture(0).pixels);
    CHECK(still != moving);
    peaks_at(peaks_valley_time);
    const double last = 1 + 5 * step_seconds;
    scene.draw(last, scene.tour(last), usual_peaks_settings());
    scene.converge();
    CHECK_SAME_PIXELS(scene.picture(0).pixels, still);
}

TEST_CASE("the peaks allocate nothing when they draw their tour again") {
    Scene& scene = small_peaks();
    const Settings settings = usual_peaks_settings();
    const auto lap = [&] {
        for (int step = 0; step < 16; ++step) {
            const double time = (step - step % 2) * 7.5 + step * step_seconds;
            scene.draw(time, scene.tour(time), settings);
        }
    };
    lap();
    CHECK(rr::test::allocations_in(lap) == 0);
}

TEST_CASE("the peaks draw from anywhere, with any switches and the parameters at their limits") {
    const SceneInfo& info = find_scene("peaks");
    rr::Random random(9);
    for (int flight = 0; flight < 12; ++flight) {
        const Pose pose{{random.between(-2000, 2000), random.between(45, 1500), random.between(-500, 1500)},
                        random.between(-4, 4),
                        random.between(-1.55F, 1.55F)};
        const Settings settings = extreme_settings(info, random);
        REQUIRE_NOTHROW(small_peaks().draw(random.between(0, 1e6F), pose, settings));
    }
}

TEST_CASE("the peaks cannot be recorded") {
    CHECK_THROWS_WITH_AS(small_peaks().start_recording(), doctest::Contains("no console"), rr::Error);
}

TEST_CASE("the tour of the peaks is smooth, and keeps clear of the rock and the ground") {
    constexpr float clearance = 1.5F;
    const peaks::Landscape landscape({});
    const auto pose_at = [](int step) {
        return flying(peaks::flight, peaks::tour_seconds, step * step_seconds);
    };
    float sharpest_push = 0;
    float fastest_turn = 0;
    for (int step = 0; step * step_seconds < peaks::tour_seconds; step += 4) {
        const Pose pose = pose_at(step);
        const Pose next = pose_at(step + 4);
        sharpest_push = std::max(sharpest_push,
                                 glm::length(pose_at(step - 4).eye - 2.0F * pose.eye + next.eye) * 15 * 15);
        fastest_turn = std::max(fastest_turn, glm::distance(pose.forward(), next.forward()) * 15);
        CAPTURE(step * step_seconds);
        REQUIRE(pose.eye.y > peaks::ground_height({pose.eye.x, pose.eye.z}) + clearance);
        // To get into a pillar, the eye would have to come within a triangle's length of a vertex.
        for (std::size_t index = 0; index < landscape.rock().size(); ++index) {
            const rr::Mesh& rock = landscape.rock()[index].levels.front();
            const float reach = landscape.pillars()[index].plan().radius * 0.7F;
            const auto touches = [&](glm::vec3 point) { return glm::distance(point, pose.eye) < reach; };
            if (touches(glm::clamp(pose.eye, rock.bounds().low, rock.bounds().high))) {
                REQUIRE_FALSE(landscape.pillars()[index].holds(pose.eye));
                REQUIRE(std::ranges::none_of(rock.data().positions, touches));
            }
        }
    }
    CHECK(sharpest_push < 25);   // Metres a second, each second.
    CHECK(fastest_turn < 0.3F);  // Radians a second.
}

TEST_CASE("a paused scene goes on drawing until its atmosphere has settled") {
    const SceneInfo& info = find_scene("ps1-courtyard");
    Show show{&info, {info.switches, info.parameters}, {64, 48}};
    show.settings.turn("atmosphere", true);
    Session session(show);
    session.paused = true;
    for (int update = 0; update < 2 * atmosphere_settling_frames; ++update) {
        session.update({}, 0.1F);
    }
    CHECK(session.frames_drawn() == 1 + atmosphere_settling_frames);
    CHECK(session.at_rest());

    // It ends in the console's colours.
    const auto five_bits = [](std::uint8_t level) { return (level & 7) == level >> 5; };
    CHECK(std::ranges::all_of(Frame(session.picture().pixels).pixels(), [&](rr::Rgba8 pixel) {
        return five_bits(pixel.r) && five_bits(pixel.g) && five_bits(pixel.b);
    }));
}

}  // namespace
}  // namespace gallery
