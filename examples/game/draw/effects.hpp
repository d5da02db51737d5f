#pragma once

#include <retroraster/kit/particles.hpp>
#include <retroraster/kit/scene.hpp>

#include "art/scenery.hpp"
#include "rules/game.hpp"

namespace game {

/// The particles that answer what happens in the game.
class Effects {
public:
    Effects(const Textures& textures, const Scenery& scenery);

    void step(const Game& game);
    void add_to(rr::Scene& scene) const;

private:
    rr::ParticleSystem twinkles_, sparks_, fireworks_, dust_, spray_, mist_, petals_;
    glm::vec3 beacon_;
    int steps_ = 0;
};

}  // namespace game
