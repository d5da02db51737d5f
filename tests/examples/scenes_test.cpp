// What must hold for every scene of the gallery.

#include "frame/scene.hpp"

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "support/allocations.hpp"

namespace gallery {
namespace {

using Frame = rr::Image<rr::Rgba8>;

/// The last of a few frames, for the techniques that build up over time.
Frame play(Scene& scene, const Settings& settings, double start = 1) {
    for (int step = 0; step < 6; ++step) {
        const double time = start + step * step_seconds;
        scene.draw(time, scene.tour(time), settings);
    }
    return Frame(scene.picture(0).pixels);
}

/// How many pixels differ by at least one step of 5-bit colour.
int visible_changes(const Frame& a, const Frame& b) {
    int count = 0;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        const rr::Rgba8 p = a.pixels()[i];
        const rr::Rgba8 q = b.pixels()[i];
        count += std::max({std::abs(p.r - q.r), std::abs(p.g - q.g), std::abs(p.b - q.b)}) >= 8 ? 1 : 0;
    }
    return count;
}

TEST_CASE("a scene is the same on every instruction set and thread count") {
    for (const SceneInfo& info : all_scenes()) {
        const Settings settings(info.switches, info.parameters);
        const Frame expected = play(*info.create(info.size, {.threads = 1}), settings);
        int threads = 2;
        for (const rr::Isa isa : rr::available_isas()) {
            CAPTURE(rr::isa_name(isa));
            CHECK(play(*info.create(info.size, {.threads = threads, .isa = isa}), settings) == expected);
            threads = threads == 2 ? 7 : 2;
        }
    }
}

TEST_CASE("every switch and parameter of a scene visibly changes it") {
    constexpr int noticeable = 150;
    for (const SceneInfo& info : all_scenes()) {
        const Settings initial(info.switches, info.parameters);
        const auto frame_with = [&](const Settings& settings) {
            return play(*info.create(info.size, {.threads = 1}), settings);
        };
        const Frame usual = frame_with(initial);
        for (const Switch& which : info.switches) {
            Settings settings = initial;
            settings.turn(which.name, false);
            CHECK_MESSAGE(visible_changes(frame_with(settings), usual) > noticeable, which.name);
        }
        for (const Parameter& parameter : info.parameters) {
            Settings settings = initial;
            settings.set(parameter.name, parameter.least);
            CHECK_MESSAGE(visible_changes(frame_with(settings), usual) > noticeable, parameter.name);
        }
    }
}

TEST_CASE("every view of a scene shows something else") {
    for (const SceneInfo& info : all_scenes()) {
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        Frame before = play(*scene, {info.switches, info.parameters});
        for (int view = 1; view < std::ssize(info.views); ++view) {
            const Frame frame(scene->picture(view).pixels);
            CHECK_MESSAGE(frame != before, info.views[view]);
            CHECK(frame != Frame(frame.size(), frame(0, 0)));
            before = frame;
        }
    }
}

TEST_CASE("a scene allocates nothing when it draws its tour again") {
    for (const SceneInfo& info : all_scenes()) {
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        const Settings settings(info.switches, info.parameters);
        double start = 0;
        const auto lap = [&] {
            for (int step = 0; step < 60; ++step) {
                const double time = start + step * 1.5;
                scene->draw(time, scene->tour(time), settings);
            }
        };
        lap();
        start = 0.7;  // No frame is one that it has drawn.
        CHECK_MESSAGE(rr::test::allocations_in(lap) == 0, info.name);
    }
}

TEST_CASE("a scene draws from anywhere, at any time, with its parameters at their limits") {
    rr::Random random(6);
    for (const SceneInfo& info : all_scenes()) {
        for (const rr::Size size : {rr::Size{64, 480}, rr::Size{640, 48}}) {
            const std::unique_ptr<Scene> scene = info.create(size, {.threads = 1});
            Settings settings(info.switches, info.parameters);
            for (int flight = 0; flight < 50; ++flight) {
                for (const Parameter& parameter : info.parameters) {
                    settings.set(parameter.name, random.below(2) == 0 ? parameter.least : parameter.most);
                }
                const float reach = info.airspace.radius * 0.7F;
                const Pose pose{{random.between(-reach, reach), random.between(info.airspace.floor, 6),
                                 random.between(-reach, reach)},
                                random.between(-4, 4),
                                random.between(-1.55F, 1.55F)};
                REQUIRE_NOTHROW(scene->draw(random.between(0, 1e6F), pose, settings));
            }
            CHECK(scene->picture(0).pixels.size() == size);
        }
    }
}

}  // namespace
}  // namespace gallery
