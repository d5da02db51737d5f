#include "weather/ocean/shade_job.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

#include "atmosphere/geometry/surface_set.hpp"
#include "common/cycles.hpp"
#include "weather/ocean/water_mesh.hpp"
#include "weather/ocean/waters.hpp"

namespace rr::fx::weather::ocean {
namespace {

/// The share of a look's colours that is the water's albedo. The sky's reflection makes up the rest.
constexpr float body_share = 0.44F;

Optics optics_of(const WaterLook& look) {
    const glm::vec3 shallows = atmos::linear_of(look.shallows);
    // The colours that the water gives back least are those that it takes from the bed's light soonest.
    const glm::vec3 lack = 1.0F - shallows / std::max({shallows.x, shallows.y, shallows.z, 1e-4F});
    // The silt that clouds water takes all colours alike.
    const float tint = 5 * std::clamp(look.clarity, 0.2F, 1.0F);
    return {shallows * body_share, atmos::linear_of(look.deeps) * body_share,
            (1.0F + tint * lack * lack) / look.clarity, 0.4F / look.clarity};
}

/// In linear light the brighter colour would hold on too long.
Optics blend(const Optics& from, const Optics& to, float amount) {
    const float early = amount * (2 - amount);
    return {glm::mix(from.shallows, to.shallows, early), glm::mix(from.deeps, to.deeps, early),
            glm::mix(from.extinction, to.extinction, amount),
            math::lerp(from.deepening, to.deepening, amount)};
}

void lay_patterns(ShadeJob& job, glm::dvec3 origin) {
    const Waters& waters = job.place.waters;
    const int side = waters.patterns.lace.side();
    const auto cycle = [&](double period) { return phase_of(waters.seconds, period); };
    const std::array<glm::vec2, 3> foam_drifts{
        {{cycle(210), cycle(330)}, {-cycle(70), cycle(110)}, {cycle(19), -cycle(29)}}};
    const auto turn_of = [](std::size_t i) { return 0.4F + 2.1F * static_cast<float>(i); };
    for (std::size_t i = 0; i < job.to_foam.size(); ++i) {
        job.to_foam[i] =
            FlatTransform::repeating(origin, ShadeJob::foam_spans[i], side, turn_of(i), foam_drifts[i]);
        job.foam_log_texels[i] = math::log2(ShadeJob::foam_spans[i] / static_cast<float>(side)) + 0.5F;
    }
    const std::array<glm::vec2, 2> caustic_drifts{{{cycle(23), cycle(71)}, {cycle(37), -cycle(53)}}};
    for (std::size_t i = 0; i < 2; ++i) {
        const float turn = turn_of(i);
        constexpr int ring_side = 1 << ShadeJob::ring_bits;
        job.to_caustics[i] =
            FlatTransform::repeating(origin, ShadeJob::caustic_spans[i], side, turn, caustic_drifts[i]);
        job.to_rings[i] =
            FlatTransform::repeating(origin, ShadeJob::ring_cells[i] * ring_side, ring_side, turn);
    }
    job.caustic_log_texel = math::log2(ShadeJob::caustic_spans[0] / static_cast<float>(side));
    job.ring_phase = cycle(36);
}

Collar collar_of(const LaunchedHull& hull, glm::dvec3 origin) {
    const float narrow = std::max(std::min(hull.radii.x, hull.radii.y), 0.01F);
    const float width = 0.7F * std::sqrt(narrow);
    const glm::vec2 radii = hull.radii + 0.8F * width;
    const glm::vec3 center = glm::vec3(glm::dvec3(hull.position) - origin) + hull.center;
    return {FlatTransform::to_circle(center, hull.abeam, radii), center,
            std::max(radii.x, radii.y) + 2 * narrow, std::min(radii.x, radii.y) / width, narrow};
}

/// Finds whether the eye is under water, and what it then sees.
void submerge(ShadeJob& job, glm::vec3 eye) {
    const Placement& place = job.place;
    const PlacedLake* lake = nullptr;
    for (const PlacedLake& other : place.lakes()) {
        // Under a lake on a hill there may be a cave, or the open air.
        if (glm::length(other.to_circle.offset) < 1 &&
            other.center.y < std::min(other.radii.x, other.radii.y) &&
            (lake == nullptr || other.center.y > lake->center.y)) {
            lake = &other;
        }
    }
    const bool in_sea = place.waters.description.sea && place.level > -place.farthest;
    if (!in_sea && (lake == nullptr || lake->center.y < -place.farthest)) {
        return;
    }
    const glm::vec2 spot(eye.x, eye.z);
    WaterPoint surface;
    place.waters.find_points({&spot, 1}, {&surface, 1});
    const float depth = surface.height - eye.y;
    job.aloft = depth < -0.5F;
    job.submerged = depth > 0 && (lake != nullptr || depth < place.level + place.farthest);
    const Optics& optics = lake != nullptr ? job.fresh : job.sea;
    const atmos::OutdoorLight& light = job.surroundings.light;
    const glm::vec3 arriving =
        light.at_ground.above +
        light.at_ground.direct * (std::max(light.to_key.y, 0.0F) * light.key_through_clouds);
    job.murk = arriving * glm::mix(optics.deeps, optics.shallows,
                                   0.6F * math::exp2(-std::max(depth, 0.0F) * optics.deepening));
    job.murk_density = optics.extinction * 0.3F;
}

}  // namespace

ShadeJob shade_job_for(const WetFrame& frame, const Waters& waters, ImageView<const float> gaps) {
    const atmos::Viewpoint& from = frame.scene.solids.settings().from;
    const OceanDescription& ocean = waters.description;
    const atmos::OutdoorLight& light = frame.scene.surroundings.light;
    const float storminess =
        std::max({math::smoothstep(4, 7, waters.sea.beaufort), 0.85F * frame.weather.parameters.rain,
                  0.65F * math::smoothstep(0.75F, 0.98F, light.overcast)});
    ShadeJob job{Placement(waters, from.origin), frame.scene.surroundings, gaps, lens_of(from)};
    job.pixel_size = 1 / from.projection.focal[1];
    job.sea = blend(optics_of(ocean.fair), optics_of(ocean.stormy), storminess);
    job.fresh = optics_of(ocean.fresh);
    job.bed_shade = 1 - 0.55F * frame.weather.wetness;
    job.bed = atmos::linear_of(ocean.bed) * (0.7F * job.bed_shade);
    job.see_through =
        std::max(5 / std::min(job.sea.extinction.y, job.fresh.extinction.y), film_depth / least_dive);
    lay_patterns(job, from.origin);

    const float direct = light.at_ground.direct.y * std::max(light.to_key.y, 0.0F);
    const float closed = math::smoothstep(0.8F, 1, light.overcast);
    job.focus = 1.6F * direct / (direct + light.at_ground.above.y + 1e-12F) * (1 - closed) *
                std::min(waters.sea.beaufort, 1.0F);
    job.key_variance = 0.0002F + 0.06F * closed;
    job.crest_color = job.sea.shallows * math::lerp(0.5F, 1.1F, storminess);
    job.per_crest_height =
        0.6F / (waters.layers[0]->deviation + waters.layers[1]->deviation + job.place.swash + 0.1F);
    job.screen_share = math::smoothstep(6.8F, 5.5F, waters.sea.beaufort);
    job.rain = frame.weather.parameters.rain;
    std::ranges::transform(waters.hulls, job.all_collars.begin(),
                           [&](const LaunchedHull& hull) { return collar_of(hull, from.origin); });
    submerge(job, from.origin);
    return job;
}

}  // namespace rr::fx::weather::ocean
