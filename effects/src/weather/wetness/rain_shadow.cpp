#include "weather/wetness/rain_shadow.hpp"

#include <glm/matrix.hpp>

#include "kit/vectors.hpp"
#include "weather/manager/parameters.hpp"

namespace rr::fx::weather {
namespace {

/// Metres from the middle of each map to its edges.
constexpr std::array<float, 3> rain_map_radii{16, 56, 200};
/// Frames after which each is drawn anyway, to catch changes that leave bounds as they were.
constexpr std::array<int, 3> rain_map_lives{47, 89, 181};
constexpr int rain_map_side = 512;

/// It lies a whole number of texels from `anchor`, so that drawing it again moves no edge.
atmos::Viewpoint along_rain(glm::vec3 eye, glm::vec3 fall, float radius, glm::dvec3 anchor) {
    constexpr float middle = rain_map_side / 2.0F;
    const glm::mat3 axes = atmos::map_axes(fall);
    const glm::dmat3 turning(axes);
    const double texel = radius / middle;
    const glm::dvec3 steps = glm::floor(glm::inverse(turning) * (glm::dvec3(eye) - anchor) / texel + 0.5);
    return {anchor + turning * (steps * texel),
            axes,
            {.size = {rain_map_side, rain_map_side},
             .center = {middle, middle},
             .focal = {middle / radius, middle / radius},
             .orthographic = true,
             .near_depth = -1000,
             .far_depth = radius,
             // Any more lets rain through thin walls. Surfaces are read from a little in front instead.
             .slope_bias = 0.6F}};
}

}  // namespace

glm::vec3 rain_slant(const WeatherParameters& parameters, glm::vec3 wind) {
    constexpr float in_a_gale = 0.45F;
    constexpr float in_a_gust = 0.8F;
    // Drops fall at 9 m/s, and among buildings meet about a third of the wind.
    const glm::vec3 slant = glm::vec3(wind.x, 0, wind.z) / std::max(27.0F, parameters.wind_speed / in_a_gale);
    return slant * (in_a_gust / std::max(glm::length(slant), in_a_gust));
}

glm::vec3 rain_direction(const WeatherParameters& parameters) {
    const glm::vec3 steady = downwind(parameters.wind_from) * parameters.wind_speed;
    return glm::normalize(rain_slant(parameters, steady) - glm::vec3(0, 1, 0));
}

RainShadow::RainShadow(const atmos::Workers& workers, const Execution& execution)
    : kernels_(atmos::shadow_kernels_for(workers.isa)), mapper_(workers, execution) {}

std::uint64_t RainShadow::fingerprint_of(std::size_t level) const {
    constexpr float texels_moved = 3;
    const float radius = rain_map_radii[level];
    return shelters_.fingerprint(levels_[level].from.origin, radius,
                                 texels_moved * 2 * radius / rain_map_side);
}

bool RainShadow::is_stale(std::size_t level, glm::vec3 eye, glm::vec3 fall) const {
    const atmos::Viewpoint& from = levels_[level].from;
    const float radius = rain_map_radii[level];
    // The turn is that which moves the shadow of an eave by a texel.
    return ages_[level] >= rain_map_lives[level] ||
           glm::distance(glm::dvec3(eye), from.origin) > radius / 8 ||
           glm::distance(fall, from.axes[2]) > radius / 1000 || fingerprint_of(level) != fingerprints_[level];
}

void RainShadow::update(const atmos::Moment& moment, const Scene& casters, glm::vec3 fall,
                        std::span<const std::uint32_t> left_out) {
    const glm::vec3 eye = moment.view.eye();
    const bool afresh = !moment.previous || !drawn_;
    shelters_.find(casters, left_out);
    std::optional<std::size_t> oldest;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        ++ages_[level];
        if (is_stale(level, eye, fall) && (!oldest || ages_[level] > ages_[*oldest])) {
            oldest = level;
        }
    }
    drawn_ = false;
    for (std::size_t level = 0; level < levels_.size(); ++level) {
        atmos::Cascade& map = levels_[level];
        if (afresh || level == oldest) {
            map.from = along_rain(eye, fall, rain_map_radii[level], afresh ? glm::dvec3(0) : map.from.origin);
            map.sharp.resize(map.from.projection.size, false);
            map.empty = !mapper_.draw(shelters_.excerpt_of(casters), map.from, map.sharp.depths());
            fingerprints_[level] = fingerprint_of(level);
            ages_[level] = 0;
        }
        map.eye = glm::vec3(glm::dvec3(eye) - map.from.origin) * map.from.axes;
    }
    drawn_ = true;
}

bool RainShadow::casts() const {
    return drawn_ && !std::ranges::all_of(levels_, &atmos::Cascade::empty);
}

void RainShadow::shade(const atmos::Points& points, atmos::Values& visibility) const {
    if (drawn_) {
        kernels_.shade_cascades(levels_, false, points, visibility);
    }
}

}  // namespace rr::fx::weather
