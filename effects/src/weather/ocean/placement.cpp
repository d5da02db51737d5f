#include "weather/ocean/placement.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/kit/math.hpp>

#include "common/cycles.hpp"
#include "weather/ocean/waters.hpp"

namespace rr::fx::weather::ocean {
namespace {

PlacedLake place_lake(const Lake& lake, glm::dvec3 origin, const OceanDescription& ocean) {
    const glm::vec3 center(glm::dvec3(lake.center) - origin);
    const glm::vec2 axis(math::cos(lake.turn), -math::sin(lake.turn));
    const glm::vec2 radii = lake.extent / 2.0F;
    return {FlatTransform::to_circle(center, axis, radii),
            center,
            axis,
            radii,
            std::max(std::min(radii.x, radii.y) / lake.blend, 1.0F),
            ocean.sea && std::abs(lake.center.y - ocean.level) <= 1};
}

}  // namespace

FlatTransform FlatTransform::repeating(glm::dvec3 origin, float span, int side, float turn, glm::vec2 drift) {
    const auto texels = static_cast<float>(side);
    const glm::vec2 across = glm::vec2(math::cos(turn), math::sin(turn)) * (texels / span);
    const glm::vec2 down(-across.y, across.x);
    const auto start = [&](glm::vec2 axis) {
        return phase_of(origin.x * double{axis.x} + origin.z * double{axis.y}, side);
    };
    return {across, down, (glm::vec2(start(across), start(down)) + drift) * texels};
}

FlatTransform FlatTransform::to_circle(glm::vec3 center, glm::vec2 axis, glm::vec2 radii) {
    const glm::vec2 across = axis / radii.x;
    const glm::vec2 down = glm::vec2(-axis.y, axis.x) / radii.y;
    return {
        across, down, {-across.x * center.x - across.y * center.z, -down.x * center.x - down.y * center.z}};
}

Placement::Placement(const Waters& source, glm::dvec3 origin)
    : waters(source), level(static_cast<float>(double{source.description.level} - origin.y)) {
    const OceanDescription& ocean = waters.description;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        const WaveLayer& layer = *waters.layers[i];
        if (waters.shows(i) && layer.deviation > 0) {
            layers[i] = {&layer,
                         FlatTransform::repeating(origin, layer.plan.span, layer_side, layer.plan.turn),
                         math::log2(layer.plan.span / layer_side)};
            farthest += 5 * layer.deviation;
        }
    }
    const int noise_side = waters.patterns.noise.side();
    to_noise = FlatTransform::repeating(origin, noise_span, noise_side, 0.83F);
    to_surf_noise = FlatTransform::repeating(origin, surf_noise_span, noise_side, 0.35F,
                                             {phase_of(waters.seconds, 190), phase_of(waters.seconds, 310)});
    const ShoreMap& shore = waters.shore;
    const glm::dvec2 from_corner = glm::dvec2(origin.x, origin.z) - glm::dvec2(shore.corner);
    to_shore = {{1 / shore.pitch.x, 0}, {0, 1 / shore.pitch.y}, glm::vec2(from_corner) / shore.pitch};

    if (ocean.sea && waters.techniques.shore_waves && !shore.cells.empty()) {
        // Together they must not carry the water past itself.
        float steepness = 0;
        for (const ShoreWaves& waves : ocean.shore_waves) {
            steepness += waves.steepness;
        }
        for (ShoreWaves waves : ocean.shore_waves) {
            waves.steepness /= std::max(steepness, 1.0F);
            waves.amplitude = waters.amplitude_of(waves);
            const float own_swash = 0.75F * waves.amplitude * waves.strength;
            const double period{waves.wavelength / waves.speed};
            all_surf[surf_count++] = {waves, phase_of(waters.seconds, period),
                                      phase_of(waters.seconds, period * double{PlacedSurf::crests_to_a_set}),
                                      own_swash};
            swash += own_swash;
            farthest += 3 * waves.amplitude + waves.wavelength / 8;
            wash_reach = std::max(wash_reach, waves.wavelength);
        }
    }
    wash_reach += 2 * std::max(shore.pitch.x, shore.pitch.y) + 2;
    if (waters.techniques.fresh_water) {
        for (const Lake& lake : ocean.lakes) {
            all_lakes[lake_count++] = place_lake(lake, origin, ocean);
        }
    }
}

}  // namespace rr::fx::weather::ocean
