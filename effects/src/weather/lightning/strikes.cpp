#include "weather/lightning/strikes.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "weather/manager/parameters.hpp"

namespace rr::fx::weather {
namespace {

Random dice_of_strike(std::int64_t number, std::uint32_t seed, int purpose) {
    return {seed, static_cast<int>(number & 0x7FFFFFFF), purpose};
}

glm::vec3 place_in_area(const StrikeArea& area, glm::vec2 shares) {
    const float squared = math::lerp(area.nearest * area.nearest, area.farthest * area.farthest, shares.x);
    return glm::vec3(area.center.x, 0, area.center.y) -
           downwind(area.bearing + (shares.y - 0.5F) * area.spread) * std::sqrt(squared);
}

/// The place repeats on a grid, so listeners who stand together pick the same copy.
glm::vec3 place_near_listener(glm::vec3 listener, glm::vec2 shares) {
    constexpr float period = 6000;
    const auto nearest = [](float to, float share) {
        return (share + std::round(to / period - share)) * period;
    };
    return {nearest(listener.x, shares.x), 0, nearest(listener.z, shares.y)};
}

}  // namespace

double strike_threshold(std::int64_t number, std::uint32_t seed) {
    return static_cast<double>(number) + dice_of_strike(number, seed, 0).between(0, 0.6F);
}

std::int64_t last_strike_by(double strikes, std::uint32_t seed) {
    const auto whole = static_cast<std::int64_t>(strikes);
    return whole > 0 && strike_threshold(whole, seed) > strikes ? whole - 1 : whole;
}

Strike numbered_strike(std::int64_t number, const LightningDescription& description, glm::vec3 listener) {
    Random dice = dice_of_strike(number, description.seed, 1);
    const glm::vec2 shares{dice.unit(), dice.unit()};
    const glm::vec3 place =
        description.area ? place_in_area(*description.area, shares) : place_near_listener(listener, shares);
    return {.place = {place.x, description.ground, place.z},
            .strength = dice.between(0.5F, 1.5F),
            .sheet = dice.unit() < description.sheet_share,
            .seed = dice.next()};
}

ReturnStrokes strokes_of(const Strike& strike) {
    Random dice(strike.seed, 0);
    ReturnStrokes strokes{{{Lightning::leader_seconds, 1}}};
    for (std::size_t i = 1; i < strokes.size() && dice.unit() < 0.7F; ++i) {
        strokes[i] = {strokes[i - 1].start + dice.between(0.13F, 0.24F), dice.between(0.45F, 0.85F)};
    }
    return strokes;
}

float stroke_light(const ReturnStroke& stroke, float strike_age) {
    // It holds for a frame at 30 a second, so that no game misses the peak.
    constexpr float hold = 0.035F;
    constexpr float afterglow = 0.5F;
    if (strike_age < stroke.start) {
        return 0;
    }
    const float age = std::max(strike_age - stroke.start - hold, 0.0F);
    const float left = std::max(1 - age / afterglow, 0.0F);
    return stroke.peak * left * (0.88F * math::exp(-age / 0.04F) + 0.12F * left * left);
}

}  // namespace rr::fx::weather
