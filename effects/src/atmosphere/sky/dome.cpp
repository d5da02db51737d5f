#include "atmosphere/sky/dome.hpp"

#include <algorithm>
#include <cmath>

#include <glm/geometric.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/sky/dome.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/sky/air-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// From 0 to 1, at coordinates that go from 0 to 1 across the map.
HWY_INLINE Floats read_dome_map(const ByteMap& map, Floats x, Floats y) {
    return sample(map, x * splat(static_cast<float>(1 << map.width_bits)),
                  y * splat(static_cast<float>(1 << map.height_bits))) *
           splat(1.0F / 255);
}

/// Turns about y, from -1/2 to 1/2, to within a thousandth.
HWY_INLINE Floats turns_about_pole(const Vectors& ray) {
    const Floats slant = ray.x / (hn::Abs(ray.x) + hn::Abs(ray.z) + splat(1e-20F));
    const Floats eighths = fused(hn::Abs(slant), splat(2.0F), splat(-1.0F));
    const Floats quarter =
        fused(fused(eighths * eighths, splat(-0.0306F), splat(0.1556F)), eighths, splat(0.125F));
    return hn::CopySign(splat(0.25F) - hn::CopySign(quarter, slant), ray.z);
}

/// Optical depths of ice, along rays that are `rise` over the horizon.
HWY_INLINE Floats streak_depth(const DomeMaps& maps, const CirrusPlan& plan, const Vectors& ray,
                               Floats rise) {
    // A dome that is nearly a ceiling, so that streaks converge with distance.
    const Floats reach = splat(0.2F) / (rise + splat(0.2F));
    const Floats x = fused(ray.x, reach, splat(plan.streak_shift.x));
    const Floats y = fused(ray.z, reach, splat(plan.streak_shift.y));
    const Floats ice = lerp(read_dome_map(maps.far_streaks, x, y), read_dome_map(maps.streaks, x, y),
                            ease(fused(rise, splat(3.5F), splat(-0.4F))));
    const float amount = plan.amounts.overhead;
    const Floats thickness = hn::Max(ice - splat(0.15F * (1 - amount) * (1 - amount)), splat(0.0F));
    return thickness * (thickness + splat(0.12F)) * splat(1.6F * std::sqrt(amount)) *
           ease(fused(rise, splat(6.0F), splat(-0.25F)));
}

HWY_INLINE Floats bank_depth(const DomeMaps& maps, const CirrusPlan& plan, const Vectors& ray, Floats rise) {
    const Floats up = rise * splat(4.5F);
    if (!any(up < splat(1.0F))) {
        return splat(0.0F);
    }
    const Floats ice =
        read_dome_map(maps.banks, turns_about_pole(ray) + splat(plan.bank_shift), hn::Min(up, splat(0.99F)));
    const float amount = plan.amounts.horizon;
    const Floats thickness = hn::Max(ice - splat(0.4F * (1 - amount)), splat(0.0F));
    return thickness * thickness * splat(6 * std::sqrt(amount));
}

/// The radiance of opaque cirrus.
HWY_INLINE Vectors cirrus_radiance(const CirrusPlan& plan, const Vectors& ray, Floats rise) {
    Vectors radiance = splat(plan.ambient);
    const Floats farness = splat(0.12F) / (rise + splat(0.12F));
    for (const CirrusLight& light : plan.lights) {
        if (light.direct[2].x <= 0) {
            continue;
        }
        const Floats toward =
            fused(ray.x, splat(light.to_light.x), ray.z * splat(light.to_light.z)) * farness;
        const Vectors direct =
            fused(splat(light.direct[2] - light.direct[1]), saturate(toward),
                  lerp(splat(light.direct[1]), splat(light.direct[0]), saturate(hn::Neg(toward))));
        const Floats phase =
            fused(phase_lobe(dot(ray, splat(light.to_light)), 0.6F), splat(0.14F), splat(0.6F));
        radiance = fused(direct, phase, radiance);
    }
    return radiance;
}

void add_cirrus(const DomeMaps& maps, const CirrusPlan& plan, const Rays& rays, const Values& through_fog,
                Veils& veils) {
    for (std::size_t at = 0; at < rays.count; at += float_lanes) {
        const Vectors ray = load(rays, at);
        const Floats over = ray.y - splat(plan.horizon);
        const Floats covered = load(veils.opacity, at);
        const FloatMask shows = hn::And(hn::And(load(rays.limit, at) >= splat(endless), over > splat(0.0F)),
                                        covered < splat(1.0F));
        if (!any(shows)) {
            continue;
        }
        const Floats rise = hn::Max(over, splat(0.0F));
        const Floats ice = streak_depth(maps, plan, ray, rise) + bank_depth(maps, plan, ray, rise);
        const Floats opacity = hn::IfThenElseZero(shows, (splat(1.0F) - transmitted(ice * splat(plan.fade))) *
                                                             (splat(1.0F) - covered) * load(through_fog, at));
        // Most of the sky's colour is in front of the cirrus, so it hides only as much as shows of it.
        const Vectors seen =
            color_transmitted(splat(plan.depth_overhead) * (splat(1.0F) / (rise + splat(0.08F))));
        store(fused(product(cirrus_radiance(plan, ray, rise), seen), opacity, load(veils.light, at)),
              veils.light, at);
        store(fused(opacity, seen.y, covered), veils.opacity, at);
    }
}

HWY_NOINLINE void draw_milky_way(const DomeMaps& maps, const HeavensPlan& plan, const Rays& rays,
                                 Colors& light) {
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Vectors ray = load(rays, at);
        const Vectors turned =
            fused(splat(plan.to_galaxy[0]), ray.x,
                  fused(splat(plan.to_galaxy[1]), ray.y, splat(plan.to_galaxy[2]) * ray.z));
        const FloatMask in_band = hn::Abs(turned.y) < splat(0.49F);
        if (any(in_band)) {
            const Floats rise = hn::Max(ray.y - splat(plan.horizon), splat(0.0F));
            const Floats glow =
                read_dome_map(maps.milky_way, turns_about_pole(turned), turned.y + splat(0.5F)) *
                transmitted(splat(plan.depth_overhead) / (rise + splat(0.03F)));
            store(splat(plan.milky_way) * hn::IfThenElseZero(in_band, glow), light, at);
        }
    }
}

HWY_NOINLINE void draw_stars(std::span<const StarSpot> stars, const LightTile& tile, Colors& light) {
    constexpr int lanes = static_cast<int>(float_lanes);
    for (const StarSpot& star : stars) {
        const glm::vec2 center = star.center - glm::vec2(tile.left, tile.top);
        const auto first = [](float middle) {
            return std::max(static_cast<int>(middle - star_reach + 1), 0);
        };
        const int right = std::min(static_cast<int>(center.x + star_reach), LightTile::width - 1);
        const int bottom = std::min(static_cast<int>(center.y + star_reach), LightTile::height - 1);
        for (int x = first(center.x) / lanes * lanes; x <= right; x += lanes) {
            const Floats across = hn::Iota(floats, static_cast<float>(x)) - splat(center.x);
            for (int y = first(center.y); y <= bottom; ++y) {
                const float down = static_cast<float>(y) - center.y;
                const Floats bell = transmitted(fused(across, across, splat(down * down)) *
                                                splat(0.5F / (star_deviation * star_deviation)));
                const std::size_t at = y * LightTile::width + x;
                store(fused(splat(star.color), bell, load(light, at)), light, at);
            }
        }
    }
}

/// Where rays meet a disc, in its radii: to the right, up, and towards the eye.
struct DiscPlace {
    Vectors normal;
    Floats cover;
    Vectors radiance;
    Vectors glare;

    static HWY_INLINE DiscPlace of(const HeavenlyDisc& disc, const glm::mat3& axes, float pixel,
                                   const Vectors& ray) {
        const Vectors offset = ray - splat(disc.direction);
        const Floats distance = hn::Sqrt(dot(offset, offset));
        const Floats scale = splat(1.0F) / hn::Max(distance, splat(disc.radius));
        const Floats x = dot(offset, splat(axes[0])) * scale;
        const Floats y = dot(offset, splat(axes[1])) * scale;
        const Floats outside = distance - splat(disc.radius);
        const Vectors radiance =
            lerp(splat(disc.radiance[0]), splat(disc.radiance[1]), fused(y, splat(0.5F), splat(0.5F)));
        const Floats beyond = hn::Max(outside, splat(0.0F));
        const Floats falling = saturate(fused(beyond, splat(-1 / glare_reach), splat(1.0F))) /
                               fused(beyond, splat(70.0F), splat(1.0F));
        return {{x, y, hn::Sqrt(saturate(splat(1.0F) - fused(x, x, y * y)))},
                ease(fused(outside, splat(-0.6F / pixel), splat(0.5F))),
                radiance,
                splat(disc.glare) * (falling * falling)};
    }
};

glm::mat3 disc_axes(glm::vec3 direction) {
    const glm::vec3 level(-direction.z, 0, direction.x);
    const glm::vec3 right = glm::dot(level, level) > 1e-12F ? glm::normalize(level) : glm::vec3(1, 0, 0);
    return {right, glm::cross(right, direction), -direction};
}

HWY_NOINLINE void draw_sun(const HeavensPlan& plan, const Rays& rays, Colors& light) {
    const glm::mat3 axes = disc_axes(plan.sun.direction);
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const DiscPlace place = DiscPlace::of(plan.sun, axes, plan.pixel, load(rays, at));
        // Towards the limb one sees less deep, to where the sun is cooler.
        const Vectors limb = lerp(splat(glm::vec3(0.48F, 0.38F, 0.26F)), splat(glm::vec3(1)), place.normal.z);
        store(lerp(load(light, at), product(place.radiance, limb), place.cover) + place.glare, light, at);
    }
}

HWY_NOINLINE void draw_moon(const DomeMaps& maps, const HeavensPlan& plan, const Rays& rays, Colors& light) {
    constexpr float earthshine = 0.012F;
    const glm::mat3 axes = disc_axes(plan.moon.direction);
    const glm::vec3 to_sun = plan.sun.direction * axes;
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const DiscPlace place = DiscPlace::of(plan.moon, axes, plan.pixel, load(rays, at));
        const Floats facing = saturate(dot(place.normal, splat(to_sun)));
        // Lommel and Seeliger's law: dust is as bright at the limb as in the middle.
        const Floats lit = (facing + facing) / (facing + place.normal.z + splat(0.1F)) + splat(earthshine);
        const Floats albedo = read_dome_map(maps.moon, fused(place.normal.x, splat(0.48F), splat(0.49F)),
                                            fused(place.normal.y, splat(0.48F), splat(0.49F)));
        store(lerp(load(light, at), place.radiance * (lit * albedo), place.cover) + place.glare, light, at);
    }
}

void draw_heavens(const DomeMaps& maps, const HeavensPlan& plan, const HeavensInTile& shown,
                  LightTile& tile) {
    Colors light{};
    if (plan.milky_way.z > 0) {
        draw_milky_way(maps, plan, tile.rays, light);
    }
    draw_stars(shown.stars, tile, light);
    if (shown.sun) {
        draw_sun(plan, tile.rays, light);
    }
    if (shown.moon) {
        draw_moon(maps, plan, tile.rays, light);
    }
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Floats over = load(tile.rays.y, at) - splat(plan.horizon);
        Vectors color = load(light, at) * saturate(over * splat(1 / plan.pixel));
        if (shown.sky != nullptr) {
            const SkyLight& sky = *shown.sky;
            const Vectors opacity = color_opacity(load(sky.depth, at));
            const Vectors ground = load(sky.ground, at);
            const Vectors air = load(sky.ambient, at) + load(sky.direct, at);
            color = fused(ground + product(air - ground, opacity), splat(plan.sharp_sky), color);
        }
        store(select(load(tile.rays.limit, at) >= splat(endless), color, load(tile.light, at)), tile.light,
              at);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

DomeKernels DomeKernels::of(Isa isa) {
    return {RR_KERNEL_FOR(isa, add_cirrus), RR_KERNEL_FOR(isa, draw_heavens)};
}

}  // namespace rr::fx::atmos
#endif
