#include "rules/game.hpp"

#include <glm/geometric.hpp>

namespace game {
namespace {

constexpr float star_reach = 0.9F;
constexpr float goal_reach = 1.2F;
constexpr float drowning_depth = -4;  // Deep enough to give the splash its moment.

void enter(Game& game, Phase phase) {
    game.phase = phase;
    game.steps_in_phase = 0;
}

void play(Game& game, const Controls& controls) {
    Hero& hero = game.hero;
    ++game.steps_played;
    const bool was_dry = hero.position.y > 0;
    const glm::vec2 run = game.camera.right() * controls.move.x + game.camera.forward() * controls.move.y;
    game.events = hero.step(*game.level, run, controls);
    game.events.splashed = was_dry && hero.position.y <= 0;

    // Some beaches have no way up, so only the inner part of a meadow is a safe place to come back to.
    if (hero.footing != nullptr && hero.footing->kind == Piece::Kind::meadow &&
        hero.footing->distance(on_map(hero.position)) < -1.2F) {
        game.checkpoint = hero.position;
    }
    if (hero.position.y < drowning_depth) {
        hero = {.position = game.checkpoint + glm::vec3(0, 1, 0), .heading = hero.heading};
        game.camera.cut_to(game.checkpoint);
    }
    if (hero.position.y > 0) {
        game.camera.step(*game.level, hero, controls.look);
    }

    const glm::vec3 chest = hero.position + glm::vec3(0, 0.6F, 0);
    const auto touched = [&](glm::vec3 star) { return distance(star, chest) < star_reach; };
    game.events.collected = std::erase_if(game.stars, touched) > 0;
    if (game.stars.empty() && hero.footing != nullptr &&
        distance(hero.position, game.level->goal) < goal_reach) {
        enter(game, Phase::won);
    }
}

}  // namespace

Game::Game(const Level& played)
    : level(&played),
      hero{.position = played.start, .footing = played.ground_below(played.start).piece},
      camera(played.start),
      checkpoint(played.start),
      stars(played.stars) {}

void Game::step(const Controls& controls) {
    ++steps_in_phase;
    events = {};
    if (phase == Phase::playing) {
        play(*this, controls);
    } else if (controls.start || (phase == Phase::title && controls.jump)) {
        *this = Game(*level);
        enter(*this, Phase::playing);
    } else if (phase == Phase::won) {
        hero.turn_to({0, 1});
    }
}

}  // namespace game
