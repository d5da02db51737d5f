#include "rules/hero.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace game {
namespace {

// In units and seconds.
constexpr float run_speed = 6;
constexpr float ground_grip = 42;
constexpr float air_grip = 22;
constexpr float jump_speed = 10.2F;
constexpr float bounce_speed = 15.5F;
constexpr float rising_gravity = 28;
constexpr float falling_gravity = 38;
constexpr float cut_gravity = 80;
constexpr float fastest_fall = 18;
constexpr float body_radius = 0.3F;
constexpr float highest_step = 0.35F;
constexpr int coyote_steps = 7;
constexpr int buffer_steps = 8;

void accelerate(Hero& hero, glm::vec2 run, bool jump_held) {
    const glm::vec2 wanted = run * run_speed - on_map(hero.velocity);
    const float grip = (hero.footing != nullptr ? ground_grip : air_grip) * step_seconds;
    const glm::vec2 change = wanted * (grip / std::max(length(wanted), grip));
    float gravity = falling_gravity;
    if (hero.velocity.y > 0) {
        gravity = hero.rising_by_jump && !jump_held ? cut_gravity : rising_gravity;
    }
    hero.velocity += glm::vec3(change.x, -gravity * step_seconds, change.y);
    hero.velocity.y = std::max(hero.velocity.y, -fastest_fall);
}

/// Moves across the map, and slides along whatever is too high to step on to.
void slide(Hero& hero, const Level& level) {
    glm::vec2 place = on_map(hero.position + hero.velocity * step_seconds);
    for (const Piece& piece : level.pieces) {
        const float overlap = body_radius - piece.distance(place);
        const glm::vec2 outwards = place - on_map(piece.nearest(place));
        if (overlap > 0 && piece.fills(place, hero.position.y + highest_step) && length(outwards) > 0) {
            place += normalize(outwards) * overlap;
        }
    }
    hero.position = {place.x, hero.position.y, place.y};
}

}  // namespace

Events Hero::step(const Level& level, glm::vec2 run, const Controls& controls) {
    Events events;
    steps_to_jump_in = footing != nullptr ? coyote_steps : std::max(steps_to_jump_in - 1, 0);
    steps_to_remember_jump = controls.jump ? buffer_steps : std::max(steps_to_remember_jump - 1, 0);
    if (steps_to_jump_in > 0 && steps_to_remember_jump > 0) {
        velocity.y = jump_speed;
        footing = nullptr;
        steps_to_jump_in = steps_to_remember_jump = 0;
        rising_by_jump = events.jumped = true;
    }
    accelerate(*this, run, controls.jump_held);
    turn_to(run);
    slide(*this, level);

    const Ground ground = level.ground_below(position + glm::vec3(0, highest_step, 0), body_radius * 0.9F);
    const bool was_standing = footing != nullptr;
    position.y += velocity.y * step_seconds;
    footing = nullptr;
    // Standing feet reach down a little, so that they follow a slope.
    if (ground.piece != nullptr && velocity.y <= 0 &&
        position.y <= ground.height + (was_standing ? 0.1F : 0)) {
        position.y = ground.height;
        rising_by_jump = false;
        events.bounced = ground.piece->kind == Piece::Kind::toadstool;
        events.landed = !was_standing && !events.bounced;
        velocity.y = events.bounced ? bounce_speed : 0;
        footing = events.bounced ? nullptr : ground.piece;
    }
    return events;
}

void Hero::turn_to(glm::vec2 direction) {
    if (direction != glm::vec2(0)) {
        const float turn = rr::math::atan2(direction.x, direction.y) - heading;
        heading += 0.25F * std::remainder(turn, 2 * std::numbers::pi_v<float>);
    }
}

}  // namespace game
