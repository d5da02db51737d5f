// Wets a tile, one surface or one step at a time.

#include "weather/wetness/wet_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/wetness/wet_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "weather/wetness/beads-inl.hpp"
#include "weather/wetness/bodies-inl.hpp"
#include "weather/wetness/exposure-inl.hpp"
#include "weather/wetness/puddles-inl.hpp"
#include "weather/wetness/scouts-inl.hpp"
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
                const SoakedBody* const body =
                    paint.surface.named ? wet.job.bodies.find(paint.surface.id) : nullptr;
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

PixelKind kind_of(const WetJob& job, const Coat& coat) {
    if (coat.substance == Substance::plant) {
        return PixelKind::plant;
    }
    if (carries_own_water(job, coat)) {
        return PixelKind::body;
    }
    return coat.substance == Substance::terrain && job.techniques.splash_spots ? PixelKind::ground
                                                                               : PixelKind::fixed;
}

/// Fills the planes that follow from the material.
HWY_NOINLINE void prime_coat(WetTile& wet, const Coat& coat) {
    Uptake uptake = uptake_of(coat.substance);
    if (coat.substance == Substance::terrain) {
        uptake.smooth_porosity = uptake.rough_porosity = wet.job.ground_porosity;
    }
    const PixelKind kind = kind_of(wet.job, coat);
    const Floats pooling = splat(pooling_of(coat));
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Floats pores = lerp(splat(uptake.smooth_porosity), splat(uptake.rough_porosity),
                                  ramp_between(0.3F, 0.9F, load(wet.tile.roughness, at)));
        put_own(own, hn::NegMulAdd(pores, load(wet.tile.metallic, at), pores), wet.planes.porosity, at);
        put_own(own, splat(static_cast<float>(kind)), wet.kind, at);
        put_own(own, splat(uptake.least_roughness), wet.least_roughness, at);
        put_own(own, pooling, wet.pooling, at);
    });
}

/// The exposure is 1 where the rain shadow is to be read.
HWY_NOINLINE void spread_kinds(WetTile& wet) {
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const auto mark = [&](PixelKind kind) HWY_ATTR {
            return hn::IfThenElseZero(load(wet.kind, at) == splat(static_cast<float>(kind)), splat(1.0F));
        };
        store(mark(PixelKind::plant), wet.planes.foliage, at);
        store(mark(PixelKind::fixed) + mark(PixelKind::ground), wet.planes.exposure, at);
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
/// as a film, thinner on steep faces. Far off, a porous thing is a hillside with more hollows than film, so
/// it keeps its colour and stays matte.
HWY_NOINLINE void soak_pixels(WetTile& wet) {
    atmos::SurfaceTile& tile = wet.tile;
    for (std::size_t at = 0; at < wet.count; at += float_lanes) {
        const Floats wetness = load(wet.planes.wetness, at);
        if (!any(wetness > splat(0.0F))) {
            continue;
        }
        const Floats porosity = load(wet.planes.porosity, at);
        const Floats remote = ramp_between(50, 200, box_range(load(tile.position, at))) * porosity;
        const Floats soaked = wetness * porosity * fused(porosity, splat(-0.3F), splat(1.3F)) *
                              hn::NegMulAdd(remote, splat(0.65F), splat(1.0F));
        const auto darker = [&](Floats albedo) HWY_ATTR {
            return albedo * hn::NegMulAdd(soaked, fused(albedo, splat(-0.3F), splat(0.88F)), splat(1.0F));
        };
        const Vectors albedo = load(tile.albedo, at);
        store({darker(albedo.x), darker(albedo.y), darker(albedo.z)}, tile.albedo, at);

        const Floats film = wetness * lerp(splat(1.0F), wetness, porosity) *
                            saturate(hn::NegMulAdd(remote, splat(1.4F), splat(1.0F)));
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
    // Scouts are chosen from whole blocks.
    for (std::size_t at = 0; at < hwy::RoundUpTo(wet.count, OpenBlock::area); at += float_lanes) {
        for (atmos::Values* plane : {&planes.porosity, &wet.kind, &wet.least_roughness, &wet.pooling}) {
            store(splat(0.0F), *plane, at);
        }
    }
    CoatList list;
    const std::span<const Coat> coats = list_coats(wet, list);
    const bool decals = job.techniques.ground_decals && !job.tiles.empty() &&
                        std::ranges::find(coats, Substance::terrain, &Coat::substance) != coats.end();
    for (const Coat& coat : coats) {
        prime_coat(wet, coat);
        const bool terrain = coat.substance == Substance::terrain;
        if ((terrain && (decals || job.any_water)) || coat.body != nullptr) {
            measure_pixels(wet, coat.vectors);
        }
        if (terrain && decals) {
            lay_ground_tiles(wet, coat);
        }
    }
    spread_kinds(wet);
    if (job.shadow != nullptr || job.any_probes) {
        choose_scouts(wet, planes.scouts);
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
