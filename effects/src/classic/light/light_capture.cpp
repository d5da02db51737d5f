#include <retroraster/classic/light_capture.hpp>

#include <algorithm>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/light/glow.hpp"

namespace rr::fx {

LightCapture::LightCapture(const LightCaptureDescription& description) {
    set(description);
    update(0, {0, 0, 0}, {});
    time_.reset();
}

void LightCapture::set(const LightCaptureDescription& description) {
    require_finite("LightCaptureDescription::sun.direction", description.sun.direction);
    require_not_negative("LightCaptureDescription::sun.intensity", description.sun.intensity);
    require_positive("LightCaptureDescription::sun_distance", description.sun_distance);
    require_not_negative("LightCaptureDescription::half_life", description.half_life);
    description_ = description;
}

std::optional<std::size_t> LightCapture::choose(glm::vec3 actor, std::span<const CapturingLight> lights) {
    const bool keeps = description_.form == LightCaptureDescription::Form::article;
    std::optional<std::size_t> chosen = keeps && captor_ < lights.size() ? captor_ : std::nullopt;
    float nearest = Bounds::infinity;
    was_in_range_.resize(lights.size());
    for (std::size_t index = 0; index < lights.size(); ++index) {
        const float distance = glm::distance(actor, lights[index].position);
        const bool in_range = distance < lights[index].range;
        if (in_range && !(keeps && was_in_range_[index]) && distance < nearest) {
            nearest = distance;
            chosen = index;
        }
        was_in_range_[index] = in_range;
    }
    return chosen;
}

void LightCapture::update(double time, glm::vec3 actor, std::span<const CapturingLight> lights) {
    require_finite("the time", time);
    require_finite("the actor's position", actor);
    for (const CapturingLight& light : lights) {
        require_finite("CapturingLight::position", light.position);
        require_not_negative("CapturingLight::range", light.range);
        require_not_negative("CapturingLight::intensity", light.intensity);
    }
    const bool eases = time_ && time >= *time_;
    if (!eases) {
        captor_.reset();
        was_in_range_.clear();
    }

    const glm::vec3 down{0, -1, 0};
    const std::optional<std::size_t> chosen = choose(actor, lights);
    const Light& sun = description_.sun;
    const CapturingLight captor = chosen
                                      ? lights[*chosen]
                                      : CapturingLight{.position = actor - direction_or(sun.direction, down) *
                                                                               description_.sun_distance,
                                                       .color = sun.color,
                                                       .intensity = sun.intensity};
    const Source target{captor.position, {to_vector(captor.color), captor.intensity}};

    // Only the gap is eased, so a light that moves is followed without lag.
    if (chosen != captor_) {
        gap_ = {eased_.position - target.position, eased_.color_and_intensity - target.color_and_intensity};
    }
    const float left = eases && description_.half_life > 0
                           ? math::exp2(static_cast<float>(*time_ - time) / description_.half_life)
                           : 0;
    gap_ = {gap_.position * left, gap_.color_and_intensity * left};
    eased_ = {target.position + gap_.position, target.color_and_intensity + gap_.color_and_intensity};
    captor_ = chosen;
    time_ = time;
    light_ = {.color = to_rgb8(glm::vec3(eased_.color_and_intensity)),
              .intensity = std::max(eased_.color_and_intensity.w, 0.0F),
              .position = eased_.position,
              .direction = direction_or(actor - eased_.position, down)};
}

}  // namespace rr::fx
