#include <algorithm>
#include <cmath>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>

#include "rules/autopilot.hpp"

namespace game {
namespace {

using Solid = Piece::Kind;

constexpr Controls go_forward{.move = {0, 1}};
constexpr Controls press_jump{.jump_held = true, .jump = true};
constexpr Controls hold_jump{.jump_held = true};

/// A meadow that ends 5 units ahead of the start, with one star out of the way.
Level practice_ground() {
    return {.pieces = {{Solid::meadow, {0, 1, 0}, 5}},
            .stars = {{3, 1.6F, 0}},
            .start = {0, 1, 0},
            .goal = {0, 1, 3}};
}

Game started_on(const Level& level) {
    Game game(level);
    game.step({.start = true});
    return game;
}

/// Returns the greatest height that the hero reaches.
float keep_up(Game& game, const Controls& controls, int steps) {
    float highest = game.hero.position.y;
    for (int step = 0; step < steps; ++step) {
        game.step(controls);
        highest = std::max(highest, game.hero.position.y);
    }
    return highest;
}

void keep_up_until(Game& game, const Controls& controls, const auto& done) {
    for (int step = 0; step < 600 && !done(); ++step) {
        game.step(controls);
    }
    REQUIRE(done());
}

}  // namespace

TEST_SUITE("game rules") {
    TEST_CASE("the keyboard and the gamepad ask for the same things") {
        rr::Input keyboard;
        for (const rr::Key key : {rr::Key::w, rr::Key::right, rr::Key::e, rr::Key::space, rr::Key::enter,
                                  rr::Key::tab, rr::Key::r}) {
            keyboard.keys.set(key, true);
        }
        rr::Input gamepad{.gamepad = {.left_stick = {1, -1}, .right_stick = {1, 0}}};
        for (const auto button :
             {rr::PadButton::south, rr::PadButton::start, rr::PadButton::select, rr::PadButton::north}) {
            gamepad.gamepad.buttons.set(button, true);
        }
        for (const rr::Input& input : {keyboard, gamepad}) {
            const Controls controls = read_controls(input);
            CHECK(controls.move.x == doctest::Approx(std::sqrt(0.5F)));
            CHECK(controls.move.y == doctest::Approx(std::sqrt(0.5F)));
            CHECK(controls.look == 1);
            CHECK((controls.jump && controls.jump_held && controls.start && controls.swap_console));
            CHECK(controls.change_weather);
        }
    }

    TEST_CASE("nothing moves behind the title") {
        const Level level = practice_ground();
        Game game(level);
        keep_up(game, go_forward, 30);
        CHECK(game.phase == Phase::title);
        CHECK(game.hero.position == level.start);
        CHECK(game.steps_played == 0);
    }

    TEST_CASE("the hero gathers speed, and stops within a stride") {
        const Level level = practice_ground();
        Game game = started_on(level);
        game.step(go_forward);
        const float first = length(game.hero.velocity);
        keep_up(game, go_forward, 15);
        CHECK(first > 0);
        CHECK(length(game.hero.velocity) > 4 * first);
        const glm::vec3 released = game.hero.position;
        keep_up(game, {}, 15);
        CHECK(length(game.hero.velocity) == 0);
        CHECK(distance(game.hero.position, released) < 0.5F);
    }

    TEST_CASE("a held jump goes over twice as high as a tap, and there is no second one in the air") {
        const Level level = practice_ground();
        const auto height = [&](const Controls& afterwards) {
            Game game = started_on(level);
            game.step(press_jump);
            return keep_up(game, afterwards, 30) - level.start.y;
        };
        CHECK(height({}) > 0.5F);
        CHECK(height(hold_jump) > 2 * height({}));
        CHECK(height(press_jump) == height(hold_jump));
    }

    TEST_CASE("a jump works just after leaving an edge, but not later") {
        const Level level = practice_ground();
        for (const int late : {4, 9}) {
            Game game = started_on(level);
            keep_up_until(game, go_forward, [&] { return game.hero.footing == nullptr; });
            keep_up(game, go_forward, late);
            game.step(press_jump);
            CHECK(game.events.jumped == (late == 4));
        }
    }

    TEST_CASE("a jump pressed just before landing is kept, but not one pressed long before") {
        const Level level = practice_ground();
        for (const float height : {0.1F, 3.0F}) {
            Game game = started_on(level);
            game.hero = {.position = level.start + glm::vec3(0, height, 0)};
            game.step(press_jump);
            keep_up_until(game, hold_jump, [&] { return game.events.landed; });
            game.step(hold_jump);
            CHECK(game.events.jumped == (height < 1));
        }
    }

    TEST_CASE("a wall stops the hero, and a low step does not") {
        for (const float rise : {0.25F, 1.0F}) {
            Level level = practice_ground();
            level.pieces.push_back({Solid::rock, {0, 1 + rise, -3}, 1.5F});
            Game game = started_on(level);
            keep_up(game, go_forward, 30);
            CHECK((game.hero.footing == &level.pieces.back()) == (rise < 1));
            CHECK((game.hero.position.z < -1.5F) == (rise < 1));
        }
    }

    TEST_CASE("after a swim the hero is back on the meadow, with the stars found so far") {
        const Level level = practice_ground();
        Game game = started_on(level);
        keep_up_until(game, {.move = {1, 0}}, [&] { return game.events.collected; });
        keep_up_until(game, go_forward, [&] { return game.events.splashed; });
        keep_up_until(game, {}, [&] { return game.events.landed; });
        CHECK(level.pieces[0].distance(on_map(game.hero.position)) < -1);
        CHECK(game.stars_found() == 1);
    }

    TEST_CASE("the goal wins only with every star; then the clock stops, until a new game") {
        const Level level = practice_ground();
        Game game = started_on(level);
        const auto visit = [&](glm::vec3 place) {
            game.hero.position = {place.x, 1, place.z};
            game.step({});
            return game.phase;
        };
        CHECK(visit(level.goal) == Phase::playing);
        CHECK(visit(level.stars[0]) == Phase::playing);
        CHECK(visit(level.goal) == Phase::won);
        keep_up(game, press_jump, 10);
        CHECK(game.steps_played == 3);
        game.step({.start = true});
        CHECK(game.phase == Phase::playing);
        CHECK(game.stars == level.stars);
        CHECK(game.hero.position == level.start);
        CHECK(game.steps_played == 0);
    }

    TEST_CASE("random play from any island leaves neither hero nor camera inside the land") {
        const Level level = lantern_cove();
        rr::Random random(1);
        int hero_inside = 0;
        int camera_inside = 0;
        for (const Piece& island : level.pieces) {
            Game game = started_on(level);
            game.hero = {.position = island.top + glm::vec3(0, 12, 0)};
            game.camera.cut_to(game.hero.position);
            Controls controls;
            for (int step = 0; step < 1500; ++step) {
                if (step % 25 == 0) {
                    controls = {.move = {random.between(-0.7F, 0.7F), random.between(-0.7F, 0.7F)},
                                .look = random.between(-1, 1),
                                .jump_held = random.below(3) > 0};
                }
                controls.jump = random.below(30) == 0;
                game.step(controls);
                hero_inside += int(game.hero.position.y > 0 &&
                                   level.blocked(game.hero.position + glm::vec3(0, 0.4F, 0), 0, 1));
                camera_inside += int(level.blocked(game.camera.camera().position, 0, 1.2F));
            }
        }
        CHECK(hero_inside == 0);
        CHECK(camera_inside == 0);
    }
}

}  // namespace game
