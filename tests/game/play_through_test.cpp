#include <algorithm>
#include <array>
#include <string>

#include <fmt/core.h>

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
constexpr rr::Size golden_size{160, 120};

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
            const auto renderer = rr::make_renderer(console, {.size = golden_size});
            CHECK_GOLDEN(stage.draw(game, *renderer, console),
                         fmt::format("golden/{}-{}.png", moment, console_name(console)));
        }
    }
};

}  // namespace

TEST_SUITE("game") {
    TEST_CASE("the scripted play-through wins with dry feet, and looks as it did on both consoles") {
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

    TEST_CASE("a frame of play like the last allocates nothing") {
        PlayThrough run;
        run.play_until([&] { return run.game.stars_found() == 2; });
        CHECK(rr::test::allocations_in([&] { run.step(); }) == 0);
        for (const rr::Console console : both_consoles) {
            const auto renderer = rr::make_renderer(console, {.size = golden_size});
            const auto draw = [&] { run.stage.draw(run.game, *renderer, console); };
            draw();
            draw();
            CHECK(rr::test::allocations_in(draw) == 0);
        }
    }

    TEST_CASE("the program draws the play-through with no window") {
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
        rr::test::check_failure(run({"--size", "0x10"}), 2, {"--size"});
        rr::test::check_failure(run({"--out", "shot.bmp"}), 2, {"shot.bmp", ".png"});
        rr::test::check_failure(run({}), 1, {"display"});
    }
}

}  // namespace game
