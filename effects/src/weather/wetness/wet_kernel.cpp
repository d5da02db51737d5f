// Wets a tile, one surface or one step at a time.

#include "weather/wetness/wet_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/wetness/wet_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "weather/wetness/beads-inl.hpp"
#include "weather/wetness/exposure-inl.hpp"
#include "weather/wetness/puddles-inl.hpp"
#include "weather/wetness/terrain-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using CoatList = std::array<Coat, atmos::batch_capacity>;

/// Those of the lit surfaces.
HWY_NOINLINE std::span<const Coat> list_coats(const WetTile& wet, CoatList& coats) {
    using simd::HWY_NAMESPACE::bits_of;
    std::size_t count = 0;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Ints numbers = hn::LoadU(ints, &wet.tile.surface[at]);
        for (std::uint64_t left = bits_of(ints, numbers > splat_int(atmos::no_surface)); left != 0;) {
            const std::int32_t number = wet.tile.surface[at + std::countr_zero(left)];
            left &= ~bits_of(ints, numbers == splat_int(number));
            std::size_t index = 0;
            while (index < count && coats[index].number != number) {
                ++index;
            }
            if (index == count) {
                const atmos::Paint& paint = wet.tile.set->paints()[number];
                if (!paint.lit) {
                    continue;
                }
                const SoakedBody* const body = wet.job.bodies.find(paint.surface.id);
                coats[count++] = {&paint.surface, body, 0, number,
                                  substance_of(*paint.surface.material, body != nullptr)};
            }
            coats[index].vectors |= std::uint64_t{1} << (at / float_lanes);
        }
    }
    return std::span(coats).first(count);
}

bool carries_own_water(const WetJob& job, const Coat& coat) {
    return coat.body != nullptr && job.techniques.body_wetness && job.techniques.wetness;
}

float pooling_of(const Coat& coat) {
    if (coat.body != nullptr || uptake_of(coat.substance).beads > 0) {
        return 0;
    }
    return coat.substance == Substance::terrain ? 0.3F : 0.1F;
}

/// Fills the planes that follow from the material. The exposure is 1 where the rain shadow is to be read.
HWY_NOINLINE void prime_coat(WetTile& wet, const Coat& coat) {
    Uptake uptake = uptake_of(coat.substance);
    if (coat.substance == Substance::terrain) {
        uptake.smooth_porosity = uptake.rough_porosity = wet.job.ground_porosity;
    }
    const bool plant = coat.substance == Substance::plant;
    const Floats shadowed = splat(plant || carries_own_water(wet.job, coat) ? 0.0F : 1.0F);
    const Floats pooling = splat(pooling_of(coat));
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Floats pores = lerp(splat(uptake.smooth_porosity), splat(uptake.rough_porosity),
                                  ramp_between(0.3F, 0.9F, load(wet.tile.roughness, at)));
        put_own(own, hn::NegMulAdd(pores, load(wet.tile.metallic, at), pores), wet.planes.porosity, at);
        put_own(own, splat(plant ? 1.0F : 0.0F), wet.planes.foliage, at);
        put_own(own, shadowed, wet.planes.exposure, at);
        put_own(own, splat(uptake.least_roughness), wet.least_roughness, at);
        put_own(own, pooling, wet.pooling, at);
    });
}

/// To within 0.09, and finite whatever it is given.
HWY_INLINE Floats rough_log2(Floats value) {
    return fused(hn::ConvertTo(floats, bits_in(value)), splat(0x1p-23F), splat(-127.0F));
}

HWY_NOINLINE void measure_pixels(WetTile& wet) {
    const atmos::SurfaceTile& tile = wet.tile;
    const atmos::SurfaceSet::Settings& settings = tile.set->settings();
    const bool orthographic = settings.from.projection.orthographic;
    const Vectors origin = splat(glm::vec3(settings.from.origin) - settings.eye);
    const Floats magnification = log2(splat(settings.from.projection.focal[1]));
    const float* const noise = wet.job.noise.at(0, 0);
    const Ints stride = splat_int(static_cast<int>(wet.job.noise.at(0, 1) - noise));
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        constexpr int width = atmos::LightTile::width;
        Floats dither;
        if (tile.whole) {
            dither = load(wet.job.noise.at(tile.corner.x + tile.place[at] % width,
                                           tile.corner.y + tile.place[at] / width));
        } else {
            const Ints place = hn::LoadU(ints, &tile.place[at]);
            const Ints last = splat_int(atmos::BlueNoise::side - 1);
            dither =
                hn::GatherIndex(floats, noise,
                                ((hn::ShiftRight<5>(place) + splat_int(tile.corner.y)) & last) * stride +
                                    (((place & splat_int(width - 1)) + splat_int(tile.corner.x)) & last));
        }
        store(fraction_of(dither + splat(wet.job.dither_shift)), wet.dither, at);
        // The mean of a slanting pixel's length and width, in proportion, is its distance over the root of
        // the cosine.
        const Vectors ray = orthographic ? splat(settings.from.axes[2]) : load(tile.position, at) - origin;
        const Floats facing = dot(ray, load(tile.geometric_normal, at));
        const Floats range = rough_log2(dot(ray, ray));
        const Floats slant = hn::Min(range - rough_log2(facing * facing), splat(10.0F));
        store(fused(range, splat(0.5F), slant * splat(0.25F)) - magnification, wet.coarseness, at);
    }
}

/// Sets the wetness of what does not take it from the rain shadow, and keeps cabins dry.
HWY_NOINLINE void wet_coat(WetTile& wet, const Coat& coat) {
    if (carries_own_water(wet.job, coat)) {
        wet_from_body(wet, coat);
    } else if (coat.substance == Substance::plant) {
        coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
            put_own(own, splat(1.0F), wet.planes.exposure, at);
            put_own(own, splat(wet.job.wetness), wet.planes.wetness, at);
        });
    }
    if ((coat.body != nullptr || coat.substance == Substance::vehicle) &&
        coat.surface->material->blending == Blending::opaque) {
        coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
            const Floats outdoors = ramp_between(0.002F, 0.998F, load(wet.tile.vertex_alpha, at));
            put_own(own, load(wet.planes.exposure, at) * outdoors, wet.planes.exposure, at);
            put_own(own, load(wet.planes.wetness, at) * outdoors, wet.planes.wetness, at);
        });
    }
    if (coat.substance == Substance::terrain && wet.job.techniques.splash_spots && wet.job.wetness > 0) {
        splash_ground(wet, coat);
    }
}

/// Water in pores traps light, which darkens a colour and deepens it. What the pores cannot hold lies on top
/// as a film, thinner on steep faces.
HWY_NOINLINE void soak_pixels(WetTile& wet) {
    atmos::SurfaceTile& tile = wet.tile;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Floats wetness = load(wet.planes.wetness, at);
        if (!any(wetness > splat(0.0F))) {
            continue;
        }
        const Floats porosity = load(wet.planes.porosity, at);
        const Floats soaked = wetness * porosity * fused(porosity, splat(-0.3F), splat(1.3F));
        const auto darker = [&](Floats albedo) HWY_ATTR {
            return albedo * hn::NegMulAdd(soaked, fused(albedo, splat(-0.3F), splat(0.88F)), splat(1.0F));
        };
        const Vectors albedo = load(tile.albedo, at);
        store({darker(albedo.x), darker(albedo.y), darker(albedo.z)}, tile.albedo, at);

        const Floats film = wetness * lerp(splat(1.0F), wetness, porosity);
        const Floats steepness = splat(1.0F) - saturate(load(tile.normal.y, at));
        const Floats filmed =
            fused(porosity, fused(steepness, splat(0.2F), porosity * splat(0.25F)), splat(0.08F));
        const Floats dry = load(tile.roughness, at);
        store(lerp(dry, hn::Min(dry, hn::Max(filmed, load(wet.least_roughness, at))), film), tile.roughness,
              at);
    }
}

HWY_NOINLINE void add_water(WetTile& wet, std::span<const Coat> coats) {
    const WetTechniques& on = wet.job.techniques;
    Pools pools;
    pools.vectors = 0;
    if (wet.job.any_puddles) {
        find_pools(wet, pools);
    }
    soak_pixels(wet);
    if (pools.vectors != 0) {
        flood_pools(wet, pools);
    }
    for (const Coat& coat : coats) {
        if (uptake_of(coat.substance).beads > 0 &&
            (coat.substance == Substance::vehicle ? on.streaks : on.droplets)) {
            bead_coat(wet, coat);
        }
    }
}

void wet_surfaces(const WetJob& job, atmos::SurfaceTile& tile, WetPlanes& planes) {
    WetTile wet(job, tile, planes);
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        for (atmos::Values* plane :
             {&planes.exposure, &planes.porosity, &planes.foliage, &wet.least_roughness, &wet.pooling}) {
            store(splat(0.0F), *plane, at);
        }
    }
    CoatList list;
    const std::span<const Coat> coats = list_coats(wet, list);
    const bool decals = job.techniques.ground_decals && !job.tiles.empty() &&
                        std::ranges::find(coats, Substance::terrain, &Coat::substance) != coats.end();
    if (decals || job.any_water || job.shadow != nullptr) {
        measure_pixels(wet);
    }
    for (const Coat& coat : coats) {
        prime_coat(wet, coat);
        if (decals && coat.substance == Substance::terrain) {
            lay_ground_tiles(wet, coat);
        }
    }
    if (job.shadow != nullptr) {
        read_rain_shadow(wet);
    }
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        store(load(planes.exposure, at) * splat(job.wetness), planes.wetness, at);
    }
    for (const Coat& coat : coats) {
        wet_coat(wet, coat);
    }
    if (job.any_water) {
        add_water(wet, coats);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

WetKernel wet_kernel_for(Isa isa) {
    return RR_KERNEL_FOR(isa, wet_surfaces);
}

}  // namespace rr::fx::weather
#endif
