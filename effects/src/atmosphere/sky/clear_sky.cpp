#include "atmosphere/sky/clear_sky.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/gtc/quaternion.hpp>

#include <retroraster/kit/math.hpp>

#include "atmosphere/sky/disc_size.hpp"
#include "atmosphere/sky/evening.hpp"
#include "atmosphere/sky/star_bins.hpp"
#include "common/cycles.hpp"

namespace rr::fx::atmos {
namespace {

/// Of the air from an altitude upwards.
glm::vec3 optical_depth_above(const AirMix& mix, float altitude) {
    const auto column = [&](float height) { return height * math::exp(-altitude / height); };
    return mix.gas * column(gas_height) + mix.dust * column(gas_height / 4) +
           mix.vapour * column(gas_height / 8);
}

CirrusPlan plan_cirrus(const Moment& moment, const AirTables& air, const Evening& evening) {
    constexpr double streak_map_side = 45e3;
    constexpr double bank_map_side = 600e3;
    const Skies& skies = air.skies();
    const glm::dvec3 travel = glm::dvec3(moment.view.eye()) - moment.cloud_drift;
    CirrusPlan plan{
        .amounts = moment.conditions.cirrus,
        .fade = moment.techniques.cirrus
                    ? math::smoothstep(cirrus_height, 0.7F * cirrus_height, skies.altitude)
                    : 0,
        .streak_shift = {phase_of(travel.x, streak_map_side), phase_of(travel.z, streak_map_side)},
        .bank_shift = phase_of(moment.cloud_drift.x + moment.cloud_drift.z, bank_map_side),
        .horizon = skies.horizon,
        .depth_overhead = glm::max(
            optical_depth_above(skies.mix, skies.altitude) - optical_depth_above(skies.mix, cirrus_height),
            0.0F),
        .ambient = night_airglow * 0.25F};
    for (std::size_t index = 0; index < plan.lights.size(); ++index) {
        const Luminary& light = evening.lights[index];
        plan.lights[index].to_light = light.direction;
        for (int place = 0; place < 3; ++place) {
            // The light stands this much higher over the cirrus on the horizon.
            const float rise = light.direction.y + 0.03F * static_cast<float>(place - 1);
            const AirTables::Shine shine = air.shine(cirrus_height, rise);
            plan.lights[index].direct[place] = shine.direct * light.color * skies.grade.gains[index].y;
            plan.ambient += shine.scattered * light.color * (0.4F * skies.grade.gains[index].y);
        }
    }
    return plan;
}

/// The share of light from space that reaches the eye, if the planet is not in the way.
glm::vec3 share_from_space(const AirTables& air, float rise) {
    const Skies& skies = air.skies();
    const float lowest_height = (planet_radius + skies.altitude) * std::sqrt(std::max(1 - rise * rise, 0.0F));
    if (skies.altitude <= air_top) {
        return air.shine(skies.altitude, std::max(rise, skies.horizon + 0.007F)).direct;
    }
    if (rise >= skies.highest) {
        return glm::vec3(1);
    }
    const float entry = lowest_height / (planet_radius + air_top);
    const float entry_rise = -std::sqrt(std::max(1 - entry * entry, 0.0F));
    return air.shine(air_top, std::max(entry_rise, horizon_from(air_top) + 0.007F)).direct;
}

HeavenlyDisc plan_disc(const AirTables& air, glm::vec3 direction, float radius, glm::vec3 radiance,
                       float glare) {
    const float over = direction.y - air.skies().horizon;
    const std::array<glm::vec3, 2> seen{share_from_space(air, direction.y - radius) * radiance,
                                        share_from_space(air, direction.y + radius) * radiance};
    return {direction, radius, seen,
            (seen[0] + seen[1]) * (glare / 2 * math::smoothstep(-radius, radius + 1e-4F, over))};
}

HeavensPlan plan_heavens(const Moment& moment, const AirTables& air, const Evening& evening,
                         const Illumination& at_eye) {
    const Heavens& heavens = moment.conditions.heavens;
    const Skies& skies = air.skies();
    HeavensPlan plan{.sun = {},
                     .moon = {},
                     .pixel = 1 / moment.view.focal_length().y,
                     .horizon = skies.horizon,
                     .depth_overhead = optical_depth_above(skies.mix, skies.altitude).y,
                     .sharp_sky = skies.loftiness};
    if (moment.techniques.celestial_bodies) {
        // Neither disc has its true radiance, which would leave no colour in the sun and no maria in the
        // moon.
        const float radius = true_disc_radius * heavens.disc_scale;
        const float lit = (1 - glm::dot(heavens.sun, heavens.moon)) / 2;
        const float moon = 0.016F + 2 * at_eye.above.y + 0.15F * at_eye.direct.y;
        plan.sun = plan_disc(air, heavens.sun, radius, glm::vec3(60), 0.03F);
        plan.moon = plan_disc(air, heavens.moon, radius, glm::vec3(0.95F, 1, 1.1F) * moon,
                              0.07F * lit * lit * evening.night);
        plan.to_galaxy =
            glm::mat3_cast(turn(1.1F, {0.8F, 0, 0.6F}) * glm::conjugate(glm::normalize(heavens.star_turn)));
        plan.milky_way = glm::vec3(2.8e-4F, 3.5e-4F, 4.8e-4F) * (heavens.star_brightness * evening.night);
    }
    return plan;
}

bool disc_shows_in(const HeavenlyDisc& disc, const Rays& rays, float pixel) {
    constexpr std::size_t middle = (LightTile::height + 1) * LightTile::width / 2;
    const glm::vec3 ray(rays.x[middle], rays.y[middle], rays.z[middle]);
    return disc.radius > 0 &&
           glm::distance(ray, disc.direction) < disc.radius + glare_reach + LightTile::width * pixel;
}

}  // namespace

struct ClearSky::Parts {
    AirTables air;
    DomeMaps maps;
    DomeKernels kernels;
    CirrusPlan cirrus{.fade = 0};
    HeavensPlan heavens{};
    StarBins stars{};
};

ClearSky::ClearSky(const Workers& workers, std::uint32_t seed)
    : parts_(new Parts{AirTables(workers), DomeMaps(workers, seed), DomeKernels::of(workers.isa)}) {}

ClearSky::~ClearSky() = default;

OutdoorLight ClearSky::update(const Moment& moment) {
    // From lower down, the sea would end at the eye's feet.
    constexpr float lowest_eye = 30;
    constexpr float highest_eye = 1e8F;
    const Conditions& conditions = moment.conditions;
    const CloudLayer& clouds = conditions.clouds;
    const float altitude = std::clamp(moment.view.eye().y, lowest_eye, highest_eye);
    const Evening evening = evening_of(conditions.heavens, altitude);

    // Haze over a storm would flatten it, so the sky behind is kept clear.
    const bool contrast = moment.techniques.overcast_contrast && moment.techniques.clouds;
    const float murk = contrast ? 1 - 0.7F * math::smoothstep(0.6F, 1, clouds.cover) : 1;
    AirTables& air = parts_->air;
    // A change too small to see can wait a few frames.
    const bool exact = !moment.previous || moment.index % 16 == 0;
    air.set_air(conditions.air.turbidity * murk, conditions.air.humidity * murk, exact);
    air.set_eye(altitude, evening.lights, exact);

    const Luminary& key = evening.lights[evening.moon_is_key ? 1 : 0];
    OutdoorLight light{.to_key = key.direction,
                       .at_eye = illumination_at(air, evening, altitude),
                       .at_ground = illumination_at(air, evening, lowest_eye),
                       .at_cloud_bottom = illumination_at(air, evening, clouds.bottom),
                       .at_cloud_top = illumination_at(air, evening, clouds.bottom + clouds.thickness)};
    if (altitude > air_top) {
        const float risen = math::smoothstep(-0.005F, 0.005F, key.direction.y - air.skies().horizon);
        light.at_eye.direct = share_from_space(air, key.direction.y) * key.color * (key.key * risen);
    }

    air.set_grade(grade_for(air.skies(), light));
    parts_->cirrus = plan_cirrus(moment, air, evening);
    parts_->heavens = plan_heavens(moment, air, evening, light.at_eye);
    const float starlight = 0.02F * conditions.heavens.star_brightness * evening.night;
    parts_->stars.place(moment.view, parts_->maps.stars, parts_->heavens,
                        moment.techniques.celestial_bodies ? starlight : 0);
    return light;
}

void ClearSky::add_cirrus(const Rays& rays, const Values& through_fog, Veils& veils) const {
    const CirrusPlan& plan = parts_->cirrus;
    if (plan.fade > 0 && plan.amounts.overhead + plan.amounts.horizon > 0) {
        parts_->kernels.add_cirrus(parts_->maps, plan, rays, through_fog, veils);
    }
}

void ClearSky::draw_heavens(LightTile& tile) const {
    const HeavensPlan& plan = parts_->heavens;
    SkyLight sky;
    if (plan.sharp_sky > 0) {
        parts_->air.look(tile.rays, sky);
    }
    const HeavensInTile shown{.sun = disc_shows_in(plan.sun, tile.rays, plan.pixel),
                              .moon = disc_shows_in(plan.moon, tile.rays, plan.pixel),
                              .stars = parts_->stars.in(tile),
                              .sky = plan.sharp_sky > 0 ? &sky : nullptr};
    parts_->kernels.draw_heavens(parts_->maps, plan, shown, tile);
}

const AirTables& ClearSky::air() const {
    return parts_->air;
}

// The whole sky, with north in the middle, exposed for its mean.
Image<Rgba8> ClearSky::picture_of_table() const {
    constexpr float pi = std::numbers::pi_v<float>;
    Image<glm::vec3> colors({batch_capacity, batch_capacity / 2});
    float total = 1e-9F;
    for (int y = 0; y < colors.height(); ++y) {
        const float polar = (static_cast<float>(y) + 0.5F) / static_cast<float>(colors.height()) * pi;
        Rays rays;
        for (; rays.count < batch_capacity; ++rays.count) {
            const float bearing = static_cast<float>(rays.count) / batch_capacity * 2 * pi;
            rays.x[rays.count] = -math::sin(polar) * math::sin(bearing);
            rays.y[rays.count] = math::cos(polar);
            rays.z[rays.count] = math::sin(polar) * math::cos(bearing);
        }
        SkyLight sky;
        parts_->air.look(rays, sky);
        for (int x = 0; x < colors.width(); ++x) {
            colors(x, y) = radiance_of(sky, x);
            total += colors(x, y).y;
        }
    }
    Image<Rgba8> picture(colors.size());
    const float grey = 2 * total / static_cast<float>(colors.size().area());
    std::ranges::transform(colors.pixels(), picture.pixels().begin(), [&](glm::vec3 color) {
        const glm::vec3 shown = glm::sqrt(color / (color + grey)) * 255.0F;
        return Rgba8{static_cast<std::uint8_t>(shown.x), static_cast<std::uint8_t>(shown.y),
                     static_cast<std::uint8_t>(shown.z)};
    });
    return picture;
}

}  // namespace rr::fx::atmos
