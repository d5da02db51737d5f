#include "rules/autopilot.hpp"

#include <algorithm>
#include <array>

#include <glm/geometric.hpp>

namespace game {
namespace {

constexpr int steps_on_title = 60;

/// Where the feet go, in order.
constexpr auto route = std::to_array<glm::vec3>({
    {0.7F, 1, 2.6F},        {3.6F, 0.3F, 7.6F},    {2, 1, 3},
    {5.4F, 2.1F, -2.4F},    {9, 2.3F, -6},         {11.6F, 2.7F, -8.6F},
    {14.2F, 3.1F, -12.2F},  {11.6F, 2.7F, -8.6F},  {9, 2.3F, -6},
    {5.4F, 2.1F, -2.4F},    {-4.4F, 1, -2.4F},     {-7.3F, 1, -3.6F},
    {-9.6F, 1.4F, -6.2F},   {-9.4F, 1.9F, -9.6F},  {-10.4F, 2.4F, -13.6F},
    {-10.6F, 3.6F, -14.6F}, {-8.2F, 2.4F, -18.6F}, {-1.4F, 3.2F, -24.3F},
    {0.4F, 3.2F, -25.6F},   {2.8F, 7, -24.6F},     {5.8F, 6.4F, -26},
    {11.6F, 6.4F, -24.8F},  {13.6F, 5.3F, -21.6F}, {11.6F, 6.4F, -24.8F},
    {9.6F, 6.4F, -27},
});

/// Whether the way to `stop` calls for a jump now: over water, up a ledge, or for something overhead.
bool needs_jump(const Game& game, glm::vec3 stop) {
    const glm::vec3 feet = game.hero.position;
    const glm::vec2 way = on_map(stop - feet);
    const glm::vec2 ahead = on_map(feet) + way * (0.6F / std::max(length(way), 0.6F));
    const float rise = game.level->ground_below({ahead.x, feet.y + 2, ahead.y}).height - feet.y;
    return rise > 0.3F || feet.y + rise < stop.y - (length(way) < 1 ? 0.3F : 1.3F) || feet.y + rise < 0.1F;
}

}  // namespace

const rr::Input& Autopilot::play(const Game& game) {
    rr::Gamepad& pad = input_.gamepad;
    pad.buttons.begin_frame();
    pad.buttons.set(rr::PadButton::start,
                    game.phase == Phase::title && game.steps_in_phase >= steps_on_title);
    if (game.phase != Phase::playing) {
        next_stop_ = 0;
        return input_;
    }
    const Hero& hero = game.hero;
    if (distance(hero.position, route[next_stop_]) < 0.5F && next_stop_ + 1 < route.size()) {
        ++next_stop_;
    }
    // Aiming off by its speed makes the hero arrive, and not circle.
    const glm::vec2 way = 2.0F * on_map(route[next_stop_] - hero.position - hero.velocity * 0.1F);
    const glm::vec2 stick = way / std::max(length(way), 1.0F);
    pad.left_stick = {dot(stick, game.camera.right()), -dot(stick, game.camera.forward())};
    const float look = dot(stick, game.camera.right());
    pad.right_stick.x = 0.45F * look;
    pad.buttons.set(rr::PadButton::south,
                    hero.footing != nullptr ? needs_jump(game, route[next_stop_]) : hero.velocity.y > 0);
    return input_;
}

}  // namespace game
