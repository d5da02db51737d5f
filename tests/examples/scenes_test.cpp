// What must hold for every scene that a console draws.

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <retroraster/kit/random.hpp>

#include "examples/playing.hpp"
#include "support/allocations.hpp"

namespace gallery {
namespace {

TEST_CASE("each scene looks as it did" * doctest::test_suite("goldens")) {
    for (const SceneInfo& info : console_scenes()) {
        const std::unique_ptr<Scene> scene = info.create({160, 120}, {});
        for (const int time : {1, 37}) {
            CHECK_GOLDEN(play(*scene, {info.switches, info.parameters}, time),
                         fmt::format("golden/{}-{}s.png", info.name, time));
        }
    }
}

TEST_CASE("a scene draws a paused frame again as it was, and keeps nothing across a jump in time") {
    for (const SceneInfo& info : console_scenes()) {
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        const Settings settings(info.switches, info.parameters);
        const Frame first = play(*scene, settings);
        const double last = 1 + 5 * step_seconds;
        scene->draw(last, scene->tour(last), settings);
        CHECK_SAME_PIXELS(scene->picture(0).pixels, first);
        play(*scene, settings, 30);
        CHECK_SAME_PIXELS(play(*scene, settings), first);
    }
}

TEST_CASE("a pixel's history in a scene is unbroken, names its draws and ends in the pixel") {
    rr::Random random(8);
    for (const SceneInfo& info : console_scenes()) {
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        const Settings settings(info.switches, info.parameters);
        scene->draw(1, scene->tour(1), settings);
        const Frame unwatched(scene->picture(0).pixels);
        for (int trial = 0; trial < 20; ++trial) {
            const rr::Point pixel{random.below(info.size.width), random.below(info.size.height)};
            scene->renderer().watch_pixel(pixel);
            scene->draw(1, scene->tour(1), settings);
            REQUIRE_SAME_PIXELS(scene->picture(0).pixels, unwatched);
            const std::vector history = scene->renderer().pixel_history();
            REQUIRE_FALSE(history.empty());
            rr::Rgba8 color = history.front().before;
            for (const rr::PixelEvent& event : history) {
                CAPTURE(event_text(event, scene->report()));
                CHECK_FALSE(scene->report().name_of(event.draw_id).starts_with("draw "));
                CHECK(std::exchange(color, event.after) == event.before);
            }
            CHECK(color.rgb() == unwatched(pixel.x, pixel.y).rgb());
        }
    }
}

TEST_CASE("no two switches of a scene share a key, and none takes one of the gallery's") {
    for (const SceneInfo& info : all_scenes()) {
        std::string taken = "WASDQETNVPHBF";
        for (std::size_t index = 0; index < info.switches.size(); ++index) {
            if (const char key = key_of_switch(info.switches, index); key != 0) {
                CHECK_MESSAGE(taken.find(key) == std::string::npos, info.switches[index].name);
                taken += key;
            }
        }
    }
}

TEST_CASE("a scene is the same on every instruction set and thread count") {
    for (const SceneInfo& info : console_scenes()) {
        const Settings settings(info.switches, info.parameters);
        const Frame expected = play(*info.create(info.size, {.threads = 1}), settings);
        int threads = 2;
        for (const rr::Isa isa : rr::available_isas()) {
            CAPTURE(rr::isa_name(isa));
            CHECK_SAME_PIXELS(play(*info.create(info.size, {.threads = threads, .isa = isa}), settings),
                              expected);
            threads = threads == 2 ? 7 : 2;
        }
    }
}

TEST_CASE("every switch and parameter of a scene visibly changes some frame of its tour") {
    constexpr int noticeable = 150;
    for (const SceneInfo& info : console_scenes()) {
        const Settings initial(info.switches, info.parameters);
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        const auto shows = [&](const Settings& usual, const Settings& changed) {
            return std::ranges::any_of(tour_moments(info), [&](double time) {
                return visible_changes(play(*scene, changed, time), play(*scene, usual, time)) > noticeable;
            });
        };
        for (const Switch& which : info.switches) {
            Settings settings = initial;
            settings.turn(which.name, !which.initial);
            CHECK_MESSAGE(shows(initial, settings), which.name);
        }
        for (const Parameter& parameter : info.parameters) {
            Settings usual = initial;
            if (!parameter.technique.empty()) {
                usual.turn(parameter.technique, true);
            }
            Settings settings = usual;
            settings.set(parameter.name,
                         parameter.initial == parameter.least ? parameter.most : parameter.least);
            CHECK_MESSAGE(shows(usual, settings), parameter.name);
        }
    }
}

TEST_CASE("every view of a scene shows something else") {
    for (const SceneInfo& info : console_scenes()) {
        const std::unique_ptr<Scene> scene = info.create(info.size, {.threads = 1});
        const Settings settings(info.switches, info.parameters);
        Frame before = play(*scene, settings);
        for (int view = 1; view < std::ssize(info.views); ++view) {
            scene->inspect({.view = view});
            play(*scene, settings);
            const Frame frame(scene->picture(view).pixels);
            CHECK_MESSAGE(frame != before, info.views[view].name);
            // Classic effects use alpha as a stencil, and must leave it clean.
            const bool blank = info.inspectable && info.views[view].name == "alpha";
            CHECK_MESSAGE((frame == Frame(frame.size(), frame(0, 0))) == blank, info.views[view].name);
            before = frame;
        }
    }
}

TEST_CASE("a scene allocates nothing when it draws its tour again") {
    for (const SceneInfo& info : console_scenes()) {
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

TEST_CASE("a scene draws from anywhere, at any time, with any switches and its parameters at their limits") {
    rr::Random random(6);
    for (const SceneInfo& info : console_scenes()) {
        for (const rr::Size size : {rr::Size{64, 480}, rr::Size{640, 48}, rr::Size{1101, 49}}) {
            const std::unique_ptr<Scene> scene = info.create(size, {.threads = 1});
            for (int flight = 0; flight < 30; ++flight) {
                Settings settings = extreme_settings(info, random);
                // The atmosphere is slow to start and to jump, so it has only a few of the flights.
                if (std::ranges::count(info.switches, "atmosphere", &Switch::name) != 0) {
                    settings.turn("atmosphere", size.width == 64 && flight < 5);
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
