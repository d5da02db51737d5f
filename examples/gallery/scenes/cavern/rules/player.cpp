#include "scenes/cavern/rules/player.hpp"

#include <utility>

#include <retroraster/kit/math.hpp>

namespace gallery::cavern {
namespace {

constexpr float longest_update = 0.25F;
constexpr float full_leash = 5.5F;
constexpr float shortest_leash = 0.9F;
constexpr vec3 feet_to_focus{0, 1.2F, 0};
constexpr float resting_pitch = -0.36F;
constexpr float orbit_per_second = 2.2F;
constexpr float orbit_per_point = 0.005F;

float key_axis(const rr::Input& input, rr::Key less, rr::Key more) {
    return static_cast<float>(input.keys.held(more)) - static_cast<float>(input.keys.held(less));
}

/// To the camera's right and away from it.
vec2 read_walking(const rr::Input& input) {
    const vec2 move{key_axis(input, rr::Key::a, rr::Key::d) + input.gamepad.left_stick.x,
                    key_axis(input, rr::Key::s, rr::Key::w) - input.gamepad.left_stick.y};
    return move / std::max(glm::length(move), 1.0F);
}

/// Radians to the right and upwards.
vec2 read_orbit(const rr::Input& input, float seconds) {
    using rr::Key;
    const vec2 held{key_axis(input, Key::left, Key::right) + key_axis(input, Key::q, Key::e) +
                        input.gamepad.right_stick.x,
                    key_axis(input, Key::down, Key::up) - input.gamepad.right_stick.y};
    const rr::Mouse& mouse = input.mouse;
    const bool dragging =
        mouse.buttons.held(rr::MouseButton::left) || mouse.buttons.held(rr::MouseButton::right);
    return held * (orbit_per_second * seconds) +
           vec2(mouse.motion.x, -mouse.motion.y) * (dragging ? orbit_per_point : 0);
}

}  // namespace

Player::Player(const Level& level, const Stance& stance, const Pose& camera)
    : level_(&level),
      walker_(stance),
      aim_(camera),
      leash_{camera.eye + camera.forward() * full_leash, full_leash},
      last_stance_(stance),
      last_leash_(leash_) {}

void Player::update(const rr::Input& input, float seconds) {
    seconds = rr::math::saturate(seconds, longest_update);
    const vec2 walking = read_walking(input);
    const vec2 orbit = read_orbit(input, seconds);
    // The camera swings round behind a robot that walks across the picture.
    const bool climbing = walker_.footing() == Walker::Footing::ladder;
    aim_.yaw = std::remainder(aim_.yaw + orbit.x + (climbing ? 0 : 0.35F * walking.x * seconds), full_turn);
    // It starts as the tour left it, and settles.
    seconds_played_ = std::min(seconds_played_ + seconds, 1.0F);
    aim_.pitch = math::lerp(aim_.pitch, resting_pitch, seconds_played_ < 1 ? 3 * seconds : 0);
    aim_.pitch = std::clamp(aim_.pitch + orbit.y, -1.3F, 0.3F);

    const vec2 right = on_map(aim_.right());
    const vec2 move = right * walking.x + vec2(right.y, -right.x) * walking.y;
    jump_waiting_ = jump_waiting_ || (seconds > 0 && (input.keys.pressed(rr::Key::space) ||
                                                      input.gamepad.buttons.pressed(rr::PadButton::south)));
    for (spare_seconds_ += seconds; spare_seconds_ >= tick_seconds; spare_seconds_ -= tick_seconds) {
        last_stance_ = walker_.stance();
        last_leash_ = leash_;
        walker_.tick(*level_, {move, std::exchange(jump_waiting_, false)});
        follow();
    }
}

void Player::follow() {
    vec3 goal = walker_.stance().feet + feet_to_focus;
    goal.y = std::max(goal.y, 2.0F);
    // It hardly rises with a jump, so that the place to land on holds still.
    leash_.focus += (goal - leash_.focus) * vec3(0.1F, 0.05F, 0.1F);
    const vec3 back = -aim_.forward();
    float clear = shortest_leash;
    for (; clear < full_leash; clear += 0.05F) {
        const vec3 eye = leash_.focus + back * clear;
        if (eye.y < 1.2F || level_->blocked(eye, 0.35F)) {
            break;
        }
    }
    leash_.length = math::lerp(leash_.length, clear, clear < leash_.length ? 0.5F : 0.04F);
}

Stance Player::stance() const {
    return blend(last_stance_, walker_.stance(), spare_seconds_ / tick_seconds);
}

Pose Player::camera() const {
    const float amount = spare_seconds_ / tick_seconds;
    vec3 eye = glm::mix(last_leash_.focus, leash_.focus, amount) -
               aim_.forward() * math::lerp(last_leash_.length, leash_.length, amount);
    // Easing can lag behind rock that swings into the way. Over the robot's head there is always room.
    const vec3 refuge = stance().feet + 2.0F * feet_to_focus;
    for (int step = 0; step < 200 && level_->blocked(eye, 0.2F); ++step) {
        eye = glm::mix(eye, refuge, 0.04F);
    }
    return {eye, aim_.yaw, aim_.pitch};
}

}  // namespace gallery::cavern
