#include "frame/camera.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <retroraster/kit/math.hpp>

#include "frame/vectors.hpp"

namespace gallery {
namespace {

using rr::Key;

constexpr float metres_per_second = 3.5F;
constexpr float hurry_factor = 3;
constexpr float metres_per_notch = 0.5F;
constexpr float radians_per_second = 1.8F;
constexpr float radians_per_point = 0.004F;
constexpr float rejoin_seconds = 1.5F;
/// How much a tour slows at its waypoints, which are the views worth a look: 1 would stop it.
constexpr float lingering = 0.6F;

/// What the user asks for in one frame.
struct Steering {
    glm::vec3 move{};  ///< Metres to the right, upwards and forwards.
    glm::vec2 turn{};  ///< Radians to the right and upwards.

    bool operator==(const Steering&) const = default;
};

Steering read_steering(const rr::Input& input, float seconds) {
    const rr::Gamepad& pad = input.gamepad;
    const auto keys = [&](Key less, Key more) {
        return static_cast<float>(input.keys.held(more)) - static_cast<float>(input.keys.held(less));
    };
    const bool hurry = input.keys.held(Key::left_shift) || input.keys.held(Key::right_shift) ||
                       pad.buttons.held(rr::PadButton::south);

    Steering steering{.move = {keys(Key::a, Key::d) + pad.left_stick.x,
                               keys(Key::q, Key::e) + pad.right_trigger - pad.left_trigger,
                               keys(Key::s, Key::w) - pad.left_stick.y},
                      .turn = {keys(Key::left, Key::right) + pad.right_stick.x,
                               keys(Key::down, Key::up) - pad.right_stick.y}};
    steering.move *= seconds * metres_per_second * (hurry ? hurry_factor : 1);
    steering.turn *= seconds * radians_per_second;

    steering.move.z += input.mouse.wheel * metres_per_notch;
    if (input.mouse.buttons.held(rr::MouseButton::left) || input.mouse.buttons.held(rr::MouseButton::right)) {
        steering.turn += glm::vec2(input.mouse.motion.x, -input.mouse.motion.y) * radians_per_point;
    }
    return steering;
}

Pose steer(Pose pose, const Steering& steering, const Airspace& airspace) {
    pose.yaw = std::remainder(pose.yaw + steering.turn.x, full_turn);
    pose.pitch = std::clamp(pose.pitch + steering.turn.y, -steepest_pitch, steepest_pitch);
    if (airspace.easel) {
        pose.eye = airspace.easel->confine(pose.eye + steering.move * glm::vec3(1, 1, -1));
        return pose;
    }
    const glm::vec3 move = steering.move * airspace.pace;
    pose.eye += pose.right() * move.x + pose.forward() * move.z;
    const float height = std::clamp(pose.eye.y + move.y, airspace.floor, airspace.ceiling);
    pose.eye *= airspace.radius / std::max(glm::length(glm::vec2(pose.eye.x, pose.eye.z)), airspace.radius);
    pose.eye.y = height;
    return pose;
}

Pose blend(const Pose& from, const Pose& to, float amount) {
    return {glm::mix(from.eye, to.eye, amount),
            from.yaw + std::remainder(to.yaw - from.yaw, full_turn) * amount,
            math::lerp(from.pitch, to.pitch, amount)};
}

}  // namespace

Pose Pose::looking(glm::vec3 eye, glm::vec3 target) {
    const glm::vec3 ray = target - eye;
    return {eye, math::atan2(ray.x, -ray.z), math::atan2(ray.y, glm::length(glm::vec2(ray.x, ray.z)))};
}

glm::vec3 Pose::forward() const {
    return {math::sin(yaw) * math::cos(pitch), math::sin(pitch), -math::cos(yaw) * math::cos(pitch)};
}

glm::vec3 Pose::right() const {
    return {math::cos(yaw), 0, math::sin(yaw)};
}

rr::Camera Pose::camera(float field_of_view) const {
    // A far target loses less of the direction to rounding.
    constexpr float reach = 16;
    return {.position = eye, .target = eye + forward() * reach, .field_of_view = field_of_view};
}

rr::Camera Lens::camera_at(const Pose& pose) const {
    rr::Camera camera = pose.camera(field_of_view);
    // Kilometres from the origin, a near target would make the view tremble.
    camera.target += pose.forward() * std::max(glm::length(pose.eye) - 200, 0.0F);
    camera.near_depth = near_depth;
    camera.far_depth = far_depth;
    return camera;
}

glm::vec3 Easel::confine(glm::vec3 eye) const {
    const float distance = std::clamp(eye.z, nearest, farthest);
    const glm::vec2 reach = half_size * (1 - distance / farthest);
    return {glm::clamp(glm::vec2(eye), -reach, reach), distance};
}

// A Catmull-Rom spline.
Pose along(std::span<const Waypoint> waypoints, double progress) {
    const auto count = static_cast<double>(waypoints.size());
    const double wrapped = progress - std::floor(progress / count) * count;
    const auto leg = static_cast<std::size_t>(wrapped);
    const auto share = static_cast<float>(wrapped - std::floor(wrapped));
    const float t = math::lerp(share, math::smoothstep(0, 1, share), lingering);
    const glm::vec4 weights = 0.5F * glm::vec4(((2 - t) * t - 1) * t, (3 * t - 5) * t * t + 2,
                                               ((4 - 3 * t) * t + 1) * t, (t - 1) * t * t);
    Waypoint sum{};
    for (int i = 0; i < 4; ++i) {
        const Waypoint& point = waypoints[(leg + waypoints.size() + i - 1) % waypoints.size()];
        sum.eye += point.eye * weights[i];
        sum.target += point.target * weights[i];
    }
    return Pose::looking(sum.eye, sum.target);
}

// A cubic Hermite spline in time.
Pose flying(std::span<const TimedWaypoint> waypoints, double lap_seconds, double time) {
    const auto now = static_cast<float>(time - std::floor(time / lap_seconds) * lap_seconds);
    const std::size_t count = waypoints.size();
    const std::size_t leg =
        std::ranges::upper_bound(waypoints, now, {}, &TimedWaypoint::time) - waypoints.begin() - 1;
    std::array<TimedWaypoint, 4> near{};
    for (std::size_t i = 0; i < near.size(); ++i) {
        const std::size_t index = leg + count + i - 1;
        const std::size_t lap = index / count;
        near[i] = waypoints[index % count];
        near[i].time += (static_cast<float>(lap) - 1) * static_cast<float>(lap_seconds);
        if (i > 0) {
            near[i].yaw = near[i - 1].yaw + std::remainder(near[i].yaw - near[i - 1].yaw, 360.0F);
        }
    }
    const float seconds = near[2].time - near[1].time;
    const float t = (now - near[1].time) / seconds;
    const auto spline = [&](auto member) {
        const auto slope = [&](std::size_t i) {
            return (near[i + 1].*member - near[i - 1].*member) *
                   (seconds / (near[i + 1].time - near[i - 1].time));
        };
        return near[1].*member + (near[2].*member - near[1].*member) * (t * t * (3 - 2 * t)) +
               slope(1) * (t * (1 - t) * (1 - t)) - slope(2) * (t * t * (1 - t));
    };
    constexpr float degree = full_turn / 360;
    return {spline(&TimedWaypoint::eye), std::remainder(spline(&TimedWaypoint::yaw) * degree, full_turn),
            spline(&TimedWaypoint::pitch) * degree};
}

bool steers(const rr::Input& input) {
    return read_steering(input, 1) != Steering{};
}

void Pilot::update(const rr::Input& input, const Pose& tour, float seconds) {
    if (touring_) {
        rejoined_ = std::min(rejoined_ + seconds / rejoin_seconds, 1.0F);
        pose_ = rejoined_ < 1 ? blend(left_at_, tour, math::smoothstep(0, 1, rejoined_)) : tour;
    }
    const Steering steering = read_steering(input, seconds);
    steered_ = steering != Steering{};
    if (steered_) {
        touring_ = false;
        pose_ = steer(pose_, steering, airspace_);
    }
}

void Pilot::hold(const Pose& pose) {
    pose_ = pose;
    touring_ = false;
    steered_ = false;
}

void Pilot::resume_tour() {
    if (!touring_) {
        touring_ = true;
        left_at_ = pose_;
        rejoined_ = 0;
    }
}

}  // namespace gallery
