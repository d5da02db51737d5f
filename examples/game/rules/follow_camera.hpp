#pragma once

#include <retroraster/kit/camera.hpp>

#include "rules/hero.hpp"

namespace game {

/// A camera on a leash: it swings round as the hero runs past, and comes closer when a cliff is in the way.
class FollowCamera {
public:
    explicit FollowCamera(glm::vec3 hero) : focus_(hero) {}

    /// `look` swings it, from -1 to 1.
    void step(const Level& level, const Hero& hero, float look);
    /// Goes there at once, and not through what lies between.
    void cut_to(glm::vec3 hero) { focus_ = hero; }

    [[nodiscard]] rr::Camera camera() const;
    /// The ways on the map that lead into the picture and to its right.
    [[nodiscard]] glm::vec2 forward() const;
    [[nodiscard]] glm::vec2 right() const { return {-forward().y, forward().x}; }

private:
    [[nodiscard]] glm::vec3 eye_at(float leash) const;

    glm::vec3 focus_;
    float yaw_ = 0;    ///< Radians clockwise on the map, from looking along -z.
    float leash_ = 1;  ///< From nearly 0 over the hero's head to 1 at its full length.
};

}  // namespace game
