#include "classic/light/glow.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

#include "common/cycles.hpp"

namespace rr::fx {

void check_light_volumes(std::span<const LightVolume> lights) {
    require_within("the number of lights", static_cast<double>(lights.size()), 0, max_light_volumes);
    for (const LightVolume& light : lights) {
        require_finite("LightVolume::position", light.position);
        require_not_negative("LightVolume::radius", light.radius);
        require_within("LightVolume::strength", light.strength, 0, 16);
    }
}

float flame_waver(double time, std::uint32_t seed, std::size_t index) {
    constexpr int wavers_in_a_loop = 256;
    constexpr double wavers_a_second = 5;
    const Noise noise{.seed = seed, .period = {wavers_in_a_loop, 0}};
    return noise.smooth(phase_of(time, wavers_in_a_loop / wavers_a_second) * wavers_in_a_loop,
                        2 * static_cast<float>(index) + 0.5F);
}

Rect area_of_ball(const Canvas& canvas, glm::vec3 center, float radius) {
    const View& view = canvas.view;
    if (!(radius > 0) || !view.sees(center, radius)) {
        return {};
    }
    const glm::vec3 offset = center - view.eye();
    const glm::vec2 across{glm::dot(view.right(), offset), -glm::dot(view.up(), offset)};
    const auto scale_at = [&](float depth) {
        return view.focal_length() / (view.orthographic() ? 1 : std::max(depth, view.near_depth()));
    };
    const glm::vec2 largest = scale_at(view.depth_of(center) - radius);
    const glm::vec2 smallest = scale_at(view.depth_of(center) + radius);
    const auto pixel = [&](glm::vec2 position) {
        const glm::vec2 held = glm::clamp(view.center() + position, 0.0F, static_cast<float>(max_frame_side));
        return Point{static_cast<int>(held.x), static_cast<int>(held.y)};
    };
    const Point low = pixel(glm::min((across - radius) * largest, (across - radius) * smallest) - 1.0F);
    const Point high = pixel(glm::max((across + radius) * largest, (across + radius) * smallest) + 2.0F);
    return intersection({low.x, low.y, high.x, high.y},
                        intersection(view.viewport(), Rect::at({}, canvas.renderer.size())));
}

float share_through_fog(const Canvas& canvas, glm::vec3 point) {
    if (!canvas.fog) {
        return 1;
    }
    const float left =
        (canvas.fog->end - canvas.view.depth_of(point)) / (canvas.fog->end - canvas.fog->start);
    return math::saturate(left);
}

glm::vec3 direction_or(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 0 ? vector / length : fallback;
}

}  // namespace rr::fx
