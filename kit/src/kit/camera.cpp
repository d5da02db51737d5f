#include <retroraster/kit/camera.hpp>

#include <algorithm>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr {
namespace {

float half_angle(const Camera& camera) {
    return camera.field_of_view * radians_per_degree / 2;
}

void check_camera(const Camera& camera) {
    if (!is_finite(camera.position) || !is_finite(camera.target) || !is_finite(camera.up)) {
        fail("Camera::position, target and up must be finite numbers");
    }
    if (!(glm::length(camera.target - camera.position) > 0)) {
        fail("Camera::target is at the camera's own position; move it to where the camera should look");
    }
    if (camera.orthographic_height) {
        if (!(*camera.orthographic_height > 0) || !std::isfinite(*camera.orthographic_height)) {
            fail("Camera::orthographic_height is {}, but must be above 0", *camera.orthographic_height);
        }
    } else if (!(camera.field_of_view >= 0.01F && camera.field_of_view <= 179)) {
        fail("Camera::field_of_view is {}, but must be from 0.01 to 179 degrees", camera.field_of_view);
    }
}

}  // namespace

Camera Camera::framing(const Bounds& bounds, glm::vec3 from) {
    Camera camera{.target = bounds.center()};
    const float radius = bounds.radius() > 0 ? bounds.radius() : 1;
    const float distance = radius / math::sin(half_angle(camera));
    camera.position = camera.target + unit_or(from, {0, 0, 1}) * distance;
    camera.near_depth = distance / 50;
    return camera;
}

View::View(const Camera& camera, const Rect& viewport, float pixel_aspect)
    : viewport_(viewport), eye_(camera.position), orthographic_(camera.orthographic_height.has_value()) {
    check_camera(camera);
    if (viewport.empty()) {
        fail("the viewport is {}x{}, and holds no pixel", viewport.width(), viewport.height());
    }
    const float distance = glm::length(camera.target - eye_);
    const glm::mat3 axes = axes_along((eye_ - camera.target) / distance, camera.up);
    right_ = axes[0];
    up_ = axes[1];
    forward_ = -axes[2];

    near_ = camera.near_depth.value_or(std::min(distance / 50, 0.1F));
    far_ = camera.far_depth.value_or(orthographic_ ? 100 * std::max(distance, *camera.orthographic_height)
                                                   : near_ * 1e6F);
    if (!(near_ > 0 && near_ < far_) || !std::isfinite(far_)) {
        fail("Camera::near_depth is {} and far_depth is {}, but they must be finite, with 0 < near < far",
             near_, far_);
    }

    const glm::vec2 half = glm::vec2(viewport.width(), viewport.height()) / 2.0F;
    focal_.y = half.y / (orthographic_ ? *camera.orthographic_height / 2 : math::tan(half_angle(camera)));
    focal_.x = focal_.y / pixel_aspect;

    // A pixel of margin keeps what snapping would move into the picture.
    const glm::vec2 reach = (half + 1.0F) / focal_;
    const auto side = [&](glm::vec3 inwards, float extent) {
        return orthographic_ ? glm::vec4(inwards, extent)
                             : glm::vec4(glm::normalize(inwards + forward_ * extent), 0);
    };
    sides_ = {side(right_, reach.x), side(-right_, reach.x),      side(up_, reach.y),
              side(-up_, reach.y),   glm::vec4(forward_, -near_), glm::vec4(-forward_, far_)};
}

glm::vec2 View::center() const {
    return glm::vec2(viewport_.left + viewport_.right, viewport_.top + viewport_.bottom) / 2.0F;
}

glm::mat4 View::to_eye(const glm::mat4& to_world) const {
    const auto turned = [this](glm::vec3 vector, float w) {
        return glm::vec4(glm::dot(right_, vector), glm::dot(up_, vector), -glm::dot(forward_, vector), w);
    };
    return {turned(to_world[0], 0), turned(to_world[1], 0), turned(to_world[2], 0),
            turned(glm::vec3(to_world[3]) - eye_, 1)};
}

float View::depth_of(glm::vec3 point) const {
    return glm::dot(forward_, point - eye_);
}

float View::pixel_size(float depth) const {
    return (orthographic_ ? 1 : depth) / focal_.y;
}

std::optional<glm::vec2> View::project(glm::vec3 point) const {
    const float depth = depth_of(point);
    if (!(depth >= near_)) {
        return std::nullopt;
    }
    const glm::vec2 across{glm::dot(right_, point - eye_), -glm::dot(up_, point - eye_)};
    return center() + across * focal_ / (orthographic_ ? 1 : depth);
}

Ray View::ray_through(glm::vec2 position) const {
    const glm::vec2 across = (position - center()) / focal_;
    const glm::vec3 offset = right_ * across.x - up_ * across.y;
    return orthographic_ ? Ray{eye_ + offset, forward_} : Ray{eye_, glm::normalize(forward_ + offset)};
}

bool View::sees(const Bounds& bounds, const glm::mat4& to_world) const {
    if (bounds.empty()) {
        return false;
    }
    const glm::mat3 axes(to_world);
    const glm::vec3 half = bounds.high * 0.5F - bounds.low * 0.5F;
    const glm::vec3 middle = axes * bounds.center() + (glm::vec3(to_world[3]) - eye_);
    return std::ranges::all_of(sides_, [&](glm::vec4 side) {
        const glm::vec3 normal(side);
        return glm::dot(normal, middle) + side.w + glm::dot(glm::abs(normal * axes), half) >= 0;
    });
}

bool View::sees(glm::vec3 center, float radius) const {
    const glm::vec4 from_eye(center - eye_, 1);
    return std::ranges::all_of(sides_,
                               [&](glm::vec4 side) { return glm::dot(side, from_eye) + radius >= 0; });
}

}  // namespace rr
