#include "draw/effects.hpp"

#include <glm/geometric.hpp>

#include "art/sculpt.hpp"

namespace game {
namespace {

using Shape = rr::Emitter::Shape;

constexpr float every_way = tau / 2;
constexpr auto hex = [](std::uint32_t color) { return rr::Rgba8::from_hex(color); };

/// Particles that swell and then shrink away: the PlayStation cannot fade a solid one.
rr::ParticleSystem particles(const rr::Texture& texture, rr::Blending blending, const rr::Emitter& emitter,
                             const rr::ParticleForces& forces) {
    rr::ParticleSystem system({.capacity = 400, .emitter = emitter, .forces = forces});
    system.set_material({.map = {texture}, .blending = blending, .lit = false});
    system.look = {.colors = {}, .sizes = {{0, 0.3F}, {0.2F, 1}, {1, 0}}};
    return system;
}

void burst(rr::ParticleSystem& system, glm::vec3 place, std::size_t count) {
    system.jump_to(place);
    system.burst(count);
}

}  // namespace

Effects::Effects(const Textures& textures, const Scenery& scenery)
    : twinkles_(particles(textures.sparkle, rr::Blending::add,
                          {.shape = Shape::sphere,
                           .size = glm::vec3(1.2F),
                           .hollow = true,
                           .rate = 0,
                           .speed = 0.3F,
                           .lifetime = 0.7F,
                           .width = {0.3F, 0.55F},
                           .color = hex(0xfff0b0)},
                          {})),
      sparks_(particles(textures.sparkle, rr::Blending::add,
                        {.rate = 0,
                         .spread = every_way,
                         .speed = {5, 9},
                         .lifetime = {0.5F, 0.9F},
                         .width = {0.3F, 0.6F},
                         .spin = {-4, 4},
                         .color = hex(0xffa020),
                         .other_color = hex(0xfff080)},
                        {.gravity = -2.0F * up, .drag = 4})),
      fireworks_(particles(
          textures.sparkle, rr::Blending::add,
          {.rate = 0, .spread = every_way, .speed = {8, 10}, .lifetime = {1.1F, 1.6F}, .width = 1.2F},
          {.gravity = -1.5F * up, .drag = 2.4F})),
      dust_(particles(textures.puff, rr::Blending::cutout,
                      {.shape = Shape::disc,
                       .size = glm::vec3(0.4F),
                       .rate = 0,
                       .speed = {0.4F, 1},
                       .outward_speed = 1.3F,
                       .lifetime = {0.3F, 0.45F},
                       .width = {0.16F, 0.28F},
                       .color = hex(0xfff0d0)},
                      {.drag = 3})),
      spray_(particles(textures.puff, rr::Blending::cutout,
                       {.rate = 0,
                        .spread = 0.5F,
                        .speed = {3, 7},
                        .lifetime = 0.7F,
                        .width = {0.15F, 0.4F},
                        .color = hex(0xa0f0ff),
                        .other_color = rr::white},
                       {.gravity = -16.0F * up})),
      mist_(particles(textures.puff, rr::Blending::cutout,
                      {.shape = Shape::box,
                       .size = {2.2F, 0, 0.6F},
                       .position = scenery.waterfall_foot,
                       .rate = 30,
                       .spread = 0.9F,
                       .speed = {0.5F, 1.4F},
                       .lifetime = 1,
                       .width = {0.5F, 1.1F}},
                      {})),
      petals_(particles(textures.puff, rr::Blending::cutout,
                        {.shape = Shape::box,
                         .size = {20, 6, 20},
                         .rate = 14,
                         .spread = every_way,
                         .speed = 0.3F,
                         .lifetime = 5,
                         .width = 0.1F,
                         .spin = {-4, 4},
                         .color = hex(0xffa8d0),
                         .other_color = rr::white},
                        {.wind = {0.7F, -0.45F, 0.2F}})),
      beacon_(scenery.beacon) {
    petals_.look.aspect = 0.55F;
}

void Effects::step(const Game& game) {
    const Hero& hero = game.hero;
    const bool running = game.phase == Phase::playing && hero.footing != nullptr && length(hero.velocity) > 4;
    ++steps_;
    if (const std::size_t star = steps_ % 14; star < game.stars.size()) {
        burst(twinkles_, game.stars[star], 1);
    }
    if (game.events.collected || game.events.bounced) {
        burst(sparks_, hero.position + up * 0.7F, game.events.collected ? 20 : 10);
    }
    if (game.events.landed || (running && steps_ % 6 == 0)) {
        burst(dust_, hero.position + up * 0.08F, game.events.landed ? 9 : 1);
    }
    if (game.events.splashed) {
        burst(spray_, hero.position, 40);
    }
    if (game.phase == Phase::won && game.steps_in_phase % 28 == 0) {
        const float turns = 0.38F * float(game.steps_in_phase / 28 % 50);
        fireworks_.emitter.color =
            rr::to_rgba8(glm::vec4(wave(turns), wave(turns + 0.33F), wave(turns + 0.67F), 1) * 0.4F + 0.6F);
        burst(fireworks_, beacon_ + glm::vec3(3 + 7 * wave(turns), 2 + 3 * wave(turns * 1.7F), -7), 100);
    }
    petals_.jump_to(hero.position + up * 3.0F);
    for (rr::ParticleSystem* system :
         {&twinkles_, &sparks_, &fireworks_, &dust_, &spray_, &mist_, &petals_}) {
        system->update(step_seconds);
    }
}

void Effects::add_to(rr::Scene& scene) const {
    for (const rr::ParticleSystem* system :
         {&twinkles_, &sparks_, &fireworks_, &dust_, &spray_, &mist_, &petals_}) {
        scene.add(*system);
    }
}

}  // namespace game
