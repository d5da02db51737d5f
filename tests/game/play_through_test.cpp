#include <algorithm>
#include <array>
#include <string>

#include <fmt/format.h>

#include <retroraster/assets/png.hpp>
#include <retroraster/testing/doctest.hpp>

#include "draw/stage.hpp"
#include "rules/autopilot.hpp"
#include "support/allocations.hpp"
#include "support/program_run.hpp"
#include "support/scratch_folder.hpp"

namespace game {
namespace {

constexpr std::array both_consoles{rr::Console::psx, rr::Console::gx};

std::unique_ptr<rr::Renderer> small_renderer(rr::Console console) {
    return rr::make_renderer(console, {.size = rr::Size{160, 120}, .keep_depth = true});
}

struct PlayThrough {
    Level level = lantern_cove();
    Game game{level};
    Stage stage{level};
    Autopilot autopilot;
    int splashes = 0;

    void step() {
        game.step(read_controls(autopilot.play(game)));
        stage.step(game);
        splashes += int(game.events.splashed);
    }

    void play_until(const auto& done) {
        for (int steps = 0; steps < 2000 && !done(); ++steps) {
            step();
        }
        REQUIRE(done());
    }

    void check_goldens(const char* moment) {
        for (const rr::Console console : both_consoles) {
            const auto renderer = small_renderer(console);
            CHECK_GOLDEN(stage.draw(game, *renderer, console),
                         fmt::format("golden/{}-{}.png", moment, console_name(console)));
        }
    }
};

}  // namespace

TEST_SUITE("game") {
    TEST_CASE("the scripted play-through wins with dry feet, and looks as it did on both consoles" *
              doctest::test_suite("goldens")) {
        PlayThrough run;
        run.play_until([&] { return run.game.steps_in_phase == 30; });
        run.check_goldens("title");
        run.play_until([&] { return run.game.stars_found() == 5 && run.game.events.landed; });
        run.check_goldens("stones");
        run.play_until([&] { return run.game.phase == Phase::won && run.game.steps_in_phase == 170; });
        run.check_goldens("won");
        CHECK(run.game.stars_found() == 10);
        CHECK(run.splashes == 0);
    }

    TEST_CASE("a frame of play like the last allocates nothing, in any weather") {
        PlayThrough run;
        run.play_until([&] { return run.game.stars_found() == 2; });
        for (const std::string_view kind : Skies::kinds) {
            run.stage.skies.hold(kind);
            CHECK(rr::test::allocations_in([&] { run.step(); }) == 0);
            for (const rr::Console console : both_consoles) {
                const auto renderer = small_renderer(console);
                const auto draw = [&] { run.stage.draw(run.game, *renderer, console); };
                draw();
                draw();
                CHECK(rr::test::allocations_in(draw) == 0);
            }
        }
    }

    TEST_CASE(
        "the forecast brings rain and lightning within two minutes, and a key brings the next weather") {
        Skies skies({});
        const auto wait = [&](int seconds) {
            for (int step = 0; step < seconds * 60; ++step) {
                skies.step();
            }
            return skies.weather().parameters;
        };
        CHECK(wait(30).rain == 0);
        CHECK(wait(15).rain > 0.3F);
        CHECK(skies.kind() == "rain");
        CHECK(wait(65).lightning > 0);
        CHECK(skies.weather().strikes > 3);

        skies.change();
        CHECK(skies.kind() == "fair");
        CHECK(wait(3).rain == 0);
        skies.change();
        skies.change();
        CHECK(skies.kind() == "storm");
        CHECK(wait(3).lightning > 0);
        CHECK(wait(60).rain == 0);  // The forecast has it again.
    }

    TEST_CASE("rain falls over the world on both consoles, and never over the HUD") {
        Skies skies({});
        skies.hold("storm");
        rr::Scene world;
        world.background = {16, 24, 48};
        rr::Scene hud;
        hud.add(rr::Sprite{.size = glm::vec2(160, 60), .color = {96, 0, 0}});
        const rr::Rect covered{0, 0, 160, 60};
        const rr::Rect open{0, 60, 160, 120};
        for (const rr::Console console : both_consoles) {
            const auto renderer = small_renderer(console);
            const auto plain = small_renderer(console);
            plain->begin_frame(world.background);
            plain->draw(hud);
            const rr::ImageView<const rr::Rgba8> dry = plain->end_frame();
            const rr::ImageView<const rr::Rgba8> wet = skies.draw(*renderer, console, world, hud);
            CHECK_SAME_PIXELS(wet.crop(covered), dry.crop(covered));
            CHECK(rr::compare_pixels(wet.crop(open), dry.crop(open), {.levels = 10}).count > 50);
        }
    }

    TEST_CASE("the program draws the play-through with no window" * doctest::test_suite("goldens")) {
        const rr::test::ScratchFolder folder;
        const std::string out = (folder / "title.png").string();
        const rr::test::ProgramRun run = rr::test::run_program(
            "retroraster-game",
            {"--console", "gx", "--size", "160x120", "--threads", "1", "--frames", "30", "--out", out});
        REQUIRE(run.exit_code == 0);
        CHECK(run.last_line().ends_with(" ms/frame"));
        CHECK_GOLDEN(rr::load_png(out), "golden/title-gx.png");
    }

    TEST_CASE("the program refuses wrong options, and says when there is no display") {
        const auto run = [](std::vector<std::string> arguments) {
            return rr::test::run_program("retroraster-game", std::move(arguments));
        };
        rr::test::check_failure(run({"--console", "n64"}), 2, {"--console", "n64"});
        rr::test::check_failure(run({"--weather", "snow"}), 2, {"--weather", "snow", "storm"});
        rr::test::check_failure(run({"--size", "0x10"}), 2, {"--size"});
        rr::test::check_failure(run({"--out", "shot.bmp"}), 2, {"shot.bmp", ".png"});
        rr::test::check_failure(run({}), 1, {"display"});
    }
}

}  // namespace game
