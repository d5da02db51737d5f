#include "atmosphere/frame/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/renderer.hpp>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/sky/clear_sky.hpp"

namespace rr::fx::atmos {
namespace {

/// In double, since a float's square may overflow or vanish.
glm::vec3 unit_direction(glm::vec3 direction) {
    return glm::normalize(glm::dvec3(direction));
}

bool view_jumped(const View& before, const View& now, float seconds) {
    constexpr float cosine_of_widest_turn = 0.94F;  // 20 degrees.
    const float longest_move = 30 + 600 * seconds + 0.01F * std::abs(now.eye().y);
    const glm::vec2 zoom = now.focal_length() / before.focal_length();
    return before.viewport() != now.viewport() || glm::distance(before.eye(), now.eye()) > longest_move ||
           glm::dot(before.forward(), now.forward()) < cosine_of_widest_turn ||
           glm::dot(before.up(), now.up()) < cosine_of_widest_turn || std::min(zoom.x, zoom.y) < 0.8F ||
           std::max(zoom.x, zoom.y) > 1.25F;
}

/// Whether they differ by more than a blend of a second or so would change them in a frame.
bool conditions_jumped(const Conditions& a, const Conditions& b) {
    constexpr float widest_arc = 0.035F;  // 2 degrees.
    const auto differ = [](float x, float y, float unit) {
        return std::abs(x - y) > 0.15F * std::max({unit, std::abs(x), std::abs(y)});
    };
    const std::array changes{
        glm::distance(a.heavens.sun, b.heavens.sun) > widest_arc,
        glm::distance(a.heavens.moon, b.heavens.moon) > widest_arc,
        differ(a.air.turbidity, b.air.turbidity, 1),
        differ(a.air.humidity, b.air.humidity, 1),
        differ(a.air.haze, b.air.haze, 4),
        differ(a.cirrus.overhead, b.cirrus.overhead, 1),
        differ(a.cirrus.horizon, b.cirrus.horizon, 1),
        differ(a.clouds.cover, b.clouds.cover, 0.7F),
        differ(a.clouds.bottom, b.clouds.bottom, 1000),
        differ(a.clouds.thickness, b.clouds.thickness, 1000),
        differ(a.clouds.kind, b.clouds.kind, 1),
        differ(a.clouds.density, b.clouds.density, 2),
        differ(a.clouds.billows, b.clouds.billows, 1),
        differ(a.clouds.detail, b.clouds.detail, 1),
        differ(a.clouds.curl, b.clouds.curl, 1),
        differ(a.clouds.gloom, b.clouds.gloom, 1),
        differ(a.fog.density, b.fog.density, 0.02F),
        differ(a.fog.top, b.fog.top, 200),
        differ(a.fog.falloff, b.fog.falloff, 200),
    };
    return std::ranges::find(changes, true) != changes.end();
}

}  // namespace

void check(const Conditions& conditions) {
    check(conditions.heavens);
    check(conditions.air);
    check(conditions.cirrus);
    check(conditions.clouds);
    check(conditions.fog);
    for (int axis = 0; axis < 3; ++axis) {
        require_within("Conditions::wind", conditions.wind[axis], -1000, 1000);
    }
    require_within("Conditions::cloud_wind", conditions.cloud_wind, 0, 100);
}

View view_at_origin(const View& view, glm::vec3 eye) {
    if (view.orthographic()) {
        fail(
            "Camera::orthographic_height is set, but the atmosphere needs a camera with perspective; reset "
            "it");
    }
    const Size size = view.viewport().size();
    if (size.width > max_frame_side || size.height > max_frame_side) {
        fail("the viewport is {}x{}, but the atmosphere draws at most {} pixels a side", size.width,
             size.height, max_frame_side);
    }
    require_finite("Camera::position", eye);
    if (view.viewport().origin() == Point{} && view.eye() == eye) {
        return view;
    }
    const glm::vec2 focal = view.focal_length();
    const float degrees =
        math::atan(static_cast<float>(size.height) / (2 * focal.y)) * 360 / std::numbers::pi_v<float>;
    // A far target keeps the direction exact wherever the eye is.
    const Camera camera{.position = eye,
                        .target = eye + view.forward() * (16 * glm::length(eye) + 1),
                        .up = view.up(),
                        .field_of_view = std::clamp(degrees, 0.01F, 179.0F),
                        .near_depth = view.near_depth(),
                        .far_depth = view.far_depth()};
    return {camera, Rect::at({}, size), focal.y / focal.x};
}

void Timeline::update(double time, const Conditions& conditions) {
    require_within("the atmosphere's time", time, -1e10, 1e10);
    check(conditions);
    const glm::dvec3 wind(conditions.wind);
    const glm::dvec3 cloud_wind = wind * double{conditions.cloud_wind};
    if (time_ && time >= *time_ && time - *time_ <= longest_step) {
        fog_drift_ += wind * (time - *time_);
        cloud_drift_ += cloud_wind * (time - *time_);
    } else {
        fog_drift_ = wind * time;
        cloud_drift_ = cloud_wind * time;
        cut();
    }
    time_ = time;
    conditions_ = conditions;
}

void Timeline::set_quality(Quality quality) {
    if (quality > Quality::high) {
        fail("the quality is {}, which is not a Quality", static_cast<int>(quality));
    }
    quality_ = quality;
}

void Timeline::set_techniques(const Techniques& techniques) {
    if (techniques.reconstruction > Reconstruction::depth_aware) {
        fail("Techniques::reconstruction is {}, which is not a Reconstruction",
             static_cast<int>(techniques.reconstruction));
    }
    if (techniques.fog_filter > FogFilter::bilateral) {
        fail("Techniques::fog_filter is {}, which is not a FogFilter",
             static_cast<int>(techniques.fog_filter));
    }
    techniques_ = techniques;
}

void Timeline::set_step_scale(float scale) {
    require_within("the step scale", scale, 0.05, 4);
    step_scale_ = scale;
}

const Moment& Timeline::begin_frame(const View& view) {
    Moment now{.view = view_at_origin(view, view.eye()),
               .conditions = conditions_,
               .techniques = techniques_,
               .quality = quality_,
               .time = time_.value_or(0),
               .fog_drift = fog_drift_,
               .cloud_drift = cloud_drift_,
               .step_scale = step_scale_};
    if (bare_) {
        Techniques& used = now.techniques;
        used.celestial_bodies = used.cascaded_shadows = used.terrain_shadows = used.cloud_shadows = false;
    }
    Heavens& heavens = now.conditions.heavens;
    heavens.sun = unit_direction(heavens.sun);
    heavens.moon = unit_direction(heavens.moon);
    cloud_travel_ = {0, 0, 0};
    if (last_ && last_->quality == quality_ && last_->techniques == now.techniques &&
        last_->step_scale == step_scale_) {
        const auto step = static_cast<float>(now.time - last_->time);
        if (step <= longest_step && !view_jumped(last_->view, now.view, step) &&
            !conditions_jumped(last_->conditions, now.conditions)) {
            now.previous = last_->view;
            now.step = step;
            now.index = last_->index + 1;
            cloud_travel_ = cloud_drift_ - last_->cloud_drift;
        }
    }
    cut();
    return moment_.emplace(now);
}

}  // namespace rr::fx::atmos
