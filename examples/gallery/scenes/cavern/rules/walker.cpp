#include "scenes/cavern/rules/walker.hpp"

namespace gallery::cavern {
namespace {

// In metres and seconds.
constexpr float walking_speed = 3;
constexpr float climbing_speed = 1.3F;
constexpr float jumping_speed = 6.2F;
constexpr float vaulting_speed = 3.4F;
constexpr float gravity = 16;
constexpr float ground_grip = 22;
constexpr float air_grip = 12;
constexpr float body_radius = 0.3F;
constexpr float foot_radius = 0.2F;
constexpr float highest_step = 0.3F;
constexpr float ladder_reach = 0.42F;
constexpr float stride_length = 1.15F;
constexpr int grace_ticks = 7;

bool reaches_for(const Ladder& ladder, vec3 feet, vec2 move) {
    const vec2 offset = on_map(feet - ladder.foot);
    const float out = glm::dot(offset, ladder.outwards);
    return out > 0 && out < ladder_reach &&
           glm::length(offset - ladder.outwards * out) < Ladder::half_width &&
           feet.y > ladder.foot.y - highest_step && feet.y < ladder.top - 2 * highest_step &&
           glm::dot(move, ladder.outwards) < -0.5F * glm::length(move);
}

float turned_towards(float from, float to, float amount) {
    return from + std::remainder(to - from, full_turn) * amount;
}

}  // namespace

Stance blend(const Stance& from, const Stance& to, float amount) {
    const auto part = [&](float Stance::* member) { return math::lerp(from.*member, to.*member, amount); };
    return {.feet = glm::mix(from.feet, to.feet, amount),
            .yaw = turned_towards(from.yaw, to.yaw, amount),
            .stride = from.stride + std::remainder(to.stride - from.stride, 1.0F) * amount,
            .pace = part(&Stance::pace),
            .airborne = part(&Stance::airborne),
            .climbing = part(&Stance::climbing),
            .crouch = part(&Stance::crouch)};
}

void Walker::tick(const Level& level, const Intent& intent) {
    const Ladder& ladder = level.ladder;
    const bool leaving = glm::dot(on_map(velocity_), ladder.outwards) > 1;
    if (!leaving && reaches_for(ladder, stance_.feet, intent.move)) {
        footing_ = Footing::ladder;
    }
    if (footing_ == Footing::ladder) {
        climb(ladder, intent);
        animate(-ladder.outwards);
    } else {
        accelerate(intent);
        slide(level);
        drop(level);
        animate(intent.move);
    }
}

void Walker::climb(const Ladder& ladder, const Intent& intent) {
    velocity_ = upwards * (-glm::dot(intent.move, ladder.outwards) * climbing_speed);
    const vec2 hold = on_map(ladder.foot) + ladder.outwards * ladder_reach;
    stance_.feet = at_height(glm::mix(on_map(stance_.feet), hold, 0.2F),
                             std::max(stance_.feet.y + velocity_.y * tick_seconds, ladder.foot.y));
    ticks_to_jump_in_ = 0;
    if (intent.jump) {
        velocity_ = at_height(ladder.outwards * walking_speed, vaulting_speed);
        footing_ = Footing::air;
    } else if (stance_.feet.y > ladder.top - highest_step / 2) {
        velocity_ = at_height(-ladder.outwards * climbing_speed, vaulting_speed);
        footing_ = Footing::air;
    } else if (stance_.feet.y == ladder.foot.y && velocity_.y < 0) {
        footing_ = Footing::ground;
    }
}

void Walker::accelerate(const Intent& intent) {
    ticks_to_jump_in_ = footing_ == Footing::ground ? grace_ticks : std::max(ticks_to_jump_in_ - 1, 0);
    ticks_to_remember_jump_ = intent.jump ? grace_ticks : std::max(ticks_to_remember_jump_ - 1, 0);
    if (ticks_to_jump_in_ > 0 && ticks_to_remember_jump_ > 0) {
        velocity_.y = jumping_speed;
        footing_ = Footing::air;
        ticks_to_jump_in_ = ticks_to_remember_jump_ = 0;
    }
    const vec2 wanted = intent.move * walking_speed - on_map(velocity_);
    const float grip = (footing_ == Footing::ground ? ground_grip : air_grip) * tick_seconds;
    velocity_ += at_height(wanted * (grip / std::max(glm::length(wanted), grip)), -gravity * tick_seconds);
}

/// Moves across the map, and along whatever is too high to step on to.
void Walker::slide(const Level& level) {
    vec2 place = on_map(stance_.feet + velocity_ * tick_seconds);
    for (const Slab& slab : level.slabs) {
        if (slab.height_at(place) > stance_.feet.y + highest_step) {
            const Slab::Clearance clearance = slab.clearance(place);
            place += clearance.outwards * std::max(body_radius - clearance.distance, 0.0F);
        }
    }
    place *= roaming_radius / std::max(glm::length(place), roaming_radius);
    stance_.feet = at_height(place, stance_.feet.y);
}

void Walker::drop(const Level& level) {
    vec3& feet = stance_.feet;
    const Slab* const slab = level.under(feet + upwards * highest_step, foot_radius);
    // Standing feet reach down a little, so that they follow a slope.
    const float reach = footing_ == Footing::ground ? 0.1F : 0;
    feet.y += velocity_.y * tick_seconds;
    footing_ = Footing::air;
    if (slab != nullptr && velocity_.y <= 0 && feet.y - reach <= slab->height_at(on_map(feet))) {
        stance_.crouch = std::max(stance_.crouch, math::smoothstep(1, 8, -velocity_.y));
        feet.y = slab->height_at(on_map(feet));
        velocity_.y = 0;
        footing_ = Footing::ground;
        if (slab->clearance(on_map(feet)).distance < -2 * body_radius) {
            firm_ground_ = feet;
        }
    } else if (feet.y < -1) {
        feet = firm_ground_;
        velocity_ = {};
        ++falls_;
    }
}

void Walker::animate(vec2 facing) {
    if (facing != vec2(0)) {
        stance_.yaw = turned_towards(stance_.yaw, math::atan2(facing.x, facing.y), 0.16F);
    }
    const bool on_ladder = footing_ == Footing::ladder;
    const float speed = on_ladder ? 1.5F * velocity_.y : glm::length(on_map(velocity_));
    stance_.stride = math::fract(stance_.stride + speed * tick_seconds / stride_length);
    const auto ease = [](float& value, float goal) { value = math::lerp(value, goal, 0.2F); };
    ease(stance_.pace, std::min(std::abs(speed) / 1.5F, 1.0F));
    ease(stance_.airborne, footing_ == Footing::air ? 1 : 0);
    ease(stance_.climbing, on_ladder ? 1 : 0);
    stance_.crouch = std::max(stance_.crouch - 5 * tick_seconds, 0.0F);
}

}  // namespace gallery::cavern
