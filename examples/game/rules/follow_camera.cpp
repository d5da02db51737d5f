#include "rules/follow_camera.hpp"

#include <algorithm>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace game {
namespace {

/// Whether `eye` is in or near something that would fill the picture. Trunks and posts do not count.
bool crowded(const Level& level, glm::vec3 eye) {
    const auto in_leaves = [&](const Piece& piece) {
        return piece.is_tree() && distance(eye, piece.top) < 2;
    };
    return level.blocked(eye, 0.5F, 1.2F) || std::ranges::any_of(level.pieces, in_leaves);
}

}  // namespace

void FollowCamera::step(const Level& level, const Hero& hero, float look) {
    yaw_ += (2.4F * look + 0.13F * dot(on_map(hero.velocity), right())) * step_seconds;
    // At full length it hardly rises with a jump, so that the place to land on holds still.
    const bool leaping = hero.footing == nullptr && hero.position.y > focus_.y;
    focus_ +=
        (hero.position - focus_) * glm::vec3(0.16F, leaping ? 0.045F + 0.3F * (1 - leash_) : 0.1F, 0.16F);

    float clear = 0.1F;
    while (clear < 1 && !crowded(level, eye_at(clear))) {
        clear += 0.02F;
    }
    leash_ = rr::math::lerp(leash_, clear, clear < leash_ ? 0.2F : 0.04F);
    // Easing can lag behind a cliff that swings into the way.
    while (leash_ > 0.1F && level.blocked(eye_at(leash_), 0.2F, 1.2F)) {
        leash_ -= 0.02F;
    }
}

rr::Camera FollowCamera::camera() const {
    return {.position = eye_at(leash_),
            .target = focus_ + glm::vec3(0, 0.8F + 0.55F * leash_, 0),
            .field_of_view = 58};
}

glm::vec2 FollowCamera::forward() const {
    return {rr::math::sin(yaw_), -rr::math::cos(yaw_)};
}

/// With its back to a wall, it climbs and looks down on the hero.
glm::vec3 FollowCamera::eye_at(float leash) const {
    const glm::vec2 back = forward() * -6.2F * leash * leash;
    return focus_ + glm::vec3(back.x, 3 - 3 * leash * (1 - leash), back.y);
}

}  // namespace game
