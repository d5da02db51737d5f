#include "weather/manager/locale.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::weather {
namespace {

float distance_to(const Region& region, glm::vec3 position) {
    return glm::distance(region.center, glm::vec2(position.x, position.z));
}

float value_at(const LimitCurve& curve, float place) {
    const auto next =
        std::ranges::upper_bound(curve.points, place, {}, [](glm::vec2 point) { return point.x; });
    if (next == curve.points.begin() || next == curve.points.end()) {
        return next == curve.points.begin() ? next->y : curve.points.back().y;
    }
    const glm::vec2 last = *(next - 1);
    return math::lerp(last.y, next->y, (place - last.x) / (next->x - last.x));
}

}  // namespace

const Region& nearest_region(const Climate::Body& climate, glm::vec3 position) {
    return *std::ranges::min_element(climate.regions, {},
                                     [&](const Region& region) { return distance_to(region, position); });
}

std::uint32_t preset_at(const Region& region, double hour) {
    const auto count = static_cast<std::int64_t>(region.hours.size());
    return region.hours[(static_cast<std::int64_t>(std::floor(hour)) % count + count) % count];
}

void Locale::move_to(const Climate::Body& climate, glm::vec3 position) {
    if (climate_ != &climate) {
        std::size_t most_bounds = climate.curves.size();
        for (const Zone& zone : climate.zones) {
            most_bounds += zone.bounds.size();
        }
        regions_.reserve(climate.regions.size());
        bounds_.reserve(most_bounds);
    }
    climate_ = &climate;
    regions_.clear();
    bounds_.clear();

    const float nearest = distance_to(nearest_region(climate, position), position);
    for (const Region& region : climate.regions) {
        // A step past a border is both away from one center and towards the other.
        const float past_border = (distance_to(region, position) - nearest) / 2;
        if (const float weight = math::smoothstep(region.fade, 0, past_border); weight > 0) {
            regions_.push_back({&region, weight});
        }
    }
    for (const LimitCurve& curve : climate.curves) {
        bounds_.push_back(
            {{curve.bound.member, curve.bound.is_most, value_at(curve, position[curve.axis])}, 1});
    }
    for (const Zone& zone : climate.zones) {
        const float outside = glm::distance(position, glm::clamp(position, zone.box.low, zone.box.high));
        if (const float weight = math::smoothstep(zone.fade, 0, outside); weight > 0) {
            for (const Bound& bound : zone.bounds) {
                bounds_.push_back({bound, weight});
            }
        }
    }
}

WeatherParameters Locale::forecast(double hour, float change_hours) const {
    const float change = math::smoothstep(1 - change_hours, 1, static_cast<float>(hour - std::floor(hour)));
    WeatherParameters result;
    float total = 0;
    for (const auto& [region, weight] : regions_) {
        const WeatherParameters own = blend(climate_->presets[preset_at(*region, hour)],
                                            climate_->presets[preset_at(*region, hour + 1)], change);
        total += weight;
        result = blend(result, own, weight / total);
    }
    for (const auto& [bound, weight] : bounds_) {
        float& value = result.*bound.member;
        const float held = bound.is_most ? std::min(value, bound.value) : std::max(value, bound.value);
        value = std::clamp(math::lerp(held, value, 1 - weight), std::min(held, value), std::max(held, value));
    }
    return result;
}

}  // namespace rr::fx::weather
