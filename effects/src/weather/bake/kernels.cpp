#include "weather/bake/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/bake/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/hits-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using namespace atmos::HWY_NAMESPACE;
using atmos::Colors;
using atmos::Points;
using atmos::Triples;
using atmos::Values;
using simd::HWY_NAMESPACE::bits_of;

constexpr std::size_t frame_floats = 4 * (first_sun_frame + most_suns);

/// `at` is from the voxel's corner. It is never quite 0.
HWY_INLINE Floats weight_of(const Lattice::Share& share, const Wall* walls, const Vectors& at) {
    const auto along = [&](std::size_t first) HWY_ATTR {
        return fused(splat(share.terms[first + 1]), at.x, splat(share.terms[first]));
    };
    const Floats nearness = fused(fused(along(6), at.y, along(4)), at.z, fused(along(2), at.y, along(0)));
    Floats seen = splat(1.0F);
    for (std::uint32_t i = share.first_wall; i < share.end_wall; ++i) {
        const Wall& wall = walls[i];
        const Floats before =
            fused(splat(wall.slope.x), at.x,
                  fused(splat(wall.slope.y), at.y, fused(splat(wall.slope.z), at.z, splat(wall.offset))));
        seen = hn::Min(seen, hn::Max(before, splat(wall.least)));
    }
    return hn::Max(nearness, splat(1e-3F)) * seen;
}

/// A batch's points in the lattice.
struct Located {
    Triples place;    ///< In steps, held within the grid.
    Values presence;  ///< 1 within the bounds, easing to 0 beyond.
    alignas(64) std::array<std::int32_t, sizeof(Values) / sizeof(float)> cells;
};

/// Returns whether the probes count at any point.
HWY_NOINLINE bool locate(const ProbeView& view, const Points& points, const Triples* normals,
                         Located& located) {
    // Lifted off its surface, a point is clearly on one side of a thin wall.
    constexpr float lift = 0.02F;
    const ProbeGrid& grid = view.lattice->grid;
    const glm::ivec3 size = grid.blocks * block_steps;
    const Floats per_step = splat(1 / grid.step);
    const Floats zero = splat(0.0F);
    bool present = false;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        Vectors place = fused(load(points, at), per_step, splat(view.eye));
        if (normals != nullptr) {
            place = fused(load(*normals, at), splat(lift), place);
        }
        const Vectors under = splat(view.bounds.low) - place;
        const Vectors over = place - splat(view.bounds.high);
        const Floats outside =
            hn::Max(hn::Max(hn::Max(under.x, over.x), hn::Max(under.y, over.y)), hn::Max(under.z, over.z));
        const FloatMask counts =
            hn::And(hn::And(outside < splat(float{block_steps}), lanes_before(points.count, at)),
                    dot(place, place) < splat(1e12F));
        store(hn::IfThenElseZero(counts, splat(1.0F) - ease(outside * splat(1.0F / block_steps))),
              located.presence, at);
        if (!any(counts)) {
            continue;
        }
        present = true;
        place = {clamp(place.x, zero, splat(static_cast<float>(size.x))),
                 clamp(place.y, zero, splat(static_cast<float>(size.y))),
                 clamp(place.z, zero, splat(static_cast<float>(size.z)))};
        store(place, located.place, at);
        const Ints x = index_within(place.x, 0, size.x - 1);
        const Ints y = index_within(place.y, 0, size.y - 1);
        const Ints z = index_within(place.z, 0, size.z - 1);
        const Ints block = (hn::ShiftRight<2>(z) * splat_int(grid.blocks.y) + hn::ShiftRight<2>(y)) *
                               splat_int(grid.blocks.x) +
                           hn::ShiftRight<2>(x);
        const auto spread = [](Ints bits) HWY_ATTR {
            return (bits & splat_int(1)) | hn::ShiftLeft<2>(bits & splat_int(2));
        };
        hn::StoreU(
            hn::ShiftLeft<6>(block) | spread(x) | hn::ShiftLeft<1>(spread(y)) | hn::ShiftLeft<2>(spread(z)),
            ints, &located.cells[at]);
    }
    return present;
}

/// The probes' light, times their weights.
struct ProbeSum {
    Vectors bounced;
    Floats sky;
    Floats mean_sky;  ///< Over all normals.
    Floats weight;

    HWY_INLINE void add(const BlendedLight& light, Floats share) {
        bounced = fused(splat(glm::vec3(light[0], light[1], light[2])), share, bounced);
        mean_sky = fused(splat(light[3]), share, mean_sky);
        weight += share;
    }

    /// What one axis of the normal adds.
    HWY_INLINE void lean(const float* factors, Floats share) {
        bounced = fused(splat(glm::vec3(factors[0], factors[1], factors[2])), share, bounced);
        sky = fused(splat(factors[3]), share, sky);
    }
};

/// Neighbouring pixels seldom span more than two voxels, so it takes a voxel at a time, and needs no gathers.
HWY_INLINE ProbeSum sum_probes(const ProbeView& view, const Located& located, const Triples* normals,
                               std::size_t at, std::uint64_t lanes) {
    const Lattice& lattice = *view.lattice;
    const Ints cells = hn::LoadU(ints, &located.cells[at]);
    const Floats zero = splat(0.0F);
    ProbeSum sum{{zero, zero, zero}, zero, zero, zero};
    while (lanes != 0) {
        const std::int32_t cell = located.cells[at + std::countr_zero(lanes)];
        const Lattice::Voxel& voxel = lattice.voxel_of(cell);
        const FloatMask own =
            hn::RebindMask(floats, (cells ^ splat_int(cell)) < splat_int(1 << (3 * voxel.level)));
        const Vectors within = load(located.place, at) - splat(glm::vec3(voxel.corner));
        for (const Lattice::Share& share : lattice.shares_of(voxel)) {
            const Floats weight = hn::IfThenElseZero(own, weight_of(share, lattice.walls.data(), within));
            const BlendedLight& light = view.lights[share.probe];
            sum.add(light, weight);
            if (normals != nullptr) {
                sum.lean(&light[4], weight * load(normals->x, at));
                sum.lean(&light[8], weight * load(normals->y, at));
                sum.lean(&light[12], weight * load(normals->z, at));
            }
        }
        lanes &= ~bits_of(floats, own);
    }
    sum.sky += sum.mean_sky;
    return sum;
}

HWY_INLINE Vectors not_negative(const Vectors& color) {
    const Floats zero = splat(0.0F);
    return {hn::Max(color.x, zero), hn::Max(color.y, zero), hn::Max(color.z, zero)};
}

void look_up_probes(const ProbeView& view, const Points& points, const Triples* normals, Colors& ambient,
                    Values& openness) {
    Located located;
    openness.fill(1);
    if (!locate(view, points, normals, located)) {
        return;
    }
    const Floats one = splat(1.0F);
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Floats presence = load(located.presence, at);
        const FloatMask present = presence > splat(0.0F);
        if (!any(present)) {
            continue;
        }
        const ProbeSum sum = sum_probes(view, located, normals, at, bits_of(floats, present));
        const FloatMask counts = hn::And(present, sum.weight > splat(0.0F));
        const Floats skyward =
            fused(normals != nullptr ? load(normals->y, at) : splat(0.0F), splat(0.5F), splat(0.5F));
        // What faces down sees no sky even in the open, so there the place's mean decides.
        const Floats whole_sky = skyward + splat(0.1F);
        const Floats per_both = one / (sum.weight * whole_sky);
        const Floats share = saturate(fused(sum.mean_sky, splat(0.2F), sum.sky) * per_both);
        const Vectors open = load(ambient, at);
        const Vectors own = fused(not_negative(fused(splat(view.below), skyward - one, open)), share,
                                  not_negative(sum.bounced) * (per_both * whole_sky));
        store(select(counts, lerp(open, own, presence), open), ambient, at);
        store(hn::IfThenElse(counts, lerp(one, share, presence), one), openness, at);
    }
}

void blend_frames(const LightBake::Body& bake, const FrameMix& mix, std::size_t first,
                  std::span<BlendedLight> lights) {
    constexpr hn::Rebind<std::uint16_t, decltype(floats)> halves;
    for (std::size_t probe = 0; probe < lights.size(); ++probe) {
        for (std::size_t at = 0; at < lights[probe].size(); at += float_lanes) {
            Floats sum = splat(0.0F);
            for (const FrameFactor& part : mix) {
                const Ints tops =
                    hn::PromoteTo(ints, hn::LoadU(halves, &bake.frames[part.frame][first + probe][at]));
                sum = fused(hn::BitCast(floats, hn::ShiftLeft<16>(tops)),
                            hn::LoadDup128(floats, &part.factor.x), sum);
            }
            store(sum, &lights[probe][at]);
        }
    }
}

HWY_INLINE Floats load_colors(const FrameColors& colors, std::size_t at) {
    return load(reinterpret_cast<const float*>(colors.data()) + at);
}

HWY_INLINE void store_colors(Floats lanes, FrameColors& colors, std::size_t at) {
    store(lanes, reinterpret_cast<float*>(colors.data()) + at);
}

/// First harmonics of light from one side go black, or below, on the other. This factor of them leaves that
/// side its true light. The sky that shows is left alone, since for it black is right.
HWY_INLINE Floats taming_of(std::span<const glm::vec3> directions, std::span<const std::uint32_t> patches,
                            const FrameColors* radiances, std::size_t at, Floats mean,
                            const Vectors& leaning) {
    alignas(16) static constexpr std::array<float, 4> least{0, 0, 0, 1};
    const Floats zero = splat(0.0F);
    const Vectors away =
        unit_or(leaning, {zero, zero, zero}) * splat(-4 / static_cast<float>(patches.size()));
    Floats behind = zero;
    for (std::size_t ray = 0; ray < patches.size(); ++ray) {
        behind = fused(hn::Max(dot(away, splat(directions[ray])), zero),
                       load_colors(radiances[patches[ray]], at), behind);
    }
    const Floats strength = hn::Sqrt(dot(leaning, leaning)) + splat(1e-20F);
    return clamp((mean - behind) / strength, hn::LoadDup128(floats, least.data()), splat(1.0F));
}

void gather_light(std::span<const glm::vec3> directions, std::span<const std::uint32_t> patches,
                  const FrameColors* radiances, bool tame, FrameLights& lights) {
    const Floats per_ray = splat(1 / static_cast<float>(patches.size()));
    for (std::size_t at = 0; at < frame_floats; at += float_lanes) {
        Floats sum = splat(0.0F);
        Vectors leaning{sum, sum, sum};
        for (std::size_t ray = 0; ray < patches.size(); ++ray) {
            const Floats radiance = load_colors(radiances[patches[ray]], at);
            sum += radiance;
            leaning = fused(splat(directions[ray]), radiance, leaning);
        }
        // The cosine lobe's first harmonic is two thirds of its constant, and a direction's square a third.
        leaning = leaning * (per_ray + per_ray);
        sum *= per_ray;
        if (tame) {
            leaning = leaning * taming_of(directions, patches, radiances, at, sum, leaning);
        }
        store_colors(sum, lights[0], at);
        store_colors(leaning.x, lights[1], at);
        store_colors(leaning.y, lights[2], at);
        store_colors(leaning.z, lights[3], at);
    }
}

void arrive_on_patch(const Lattice& lattice, const FrameLights* lights, glm::vec3 place, glm::vec3 normal,
                     FrameColors& arriving) {
    const Lattice::Voxel& voxel = lattice.voxel_at(glm::ivec3(place));
    arriving.fill(glm::vec4(0));
    Floats total = splat(1e-30F);
    for (const Lattice::Share& share : lattice.shares_of(voxel)) {
        const Floats weight = weight_of(share, lattice.walls.data(), splat(place - glm::vec3(voxel.corner)));
        const FrameLights& light = lights[share.probe];
        total += weight;
        const Floats part = weight / total;
        for (std::size_t at = 0; at < frame_floats; at += float_lanes) {
            const Vectors leaning{load_colors(light[1], at), load_colors(light[2], at),
                                  load_colors(light[3], at)};
            const Floats own = hn::Max(load_colors(light[0], at) + dot(leaning, splat(normal)), splat(0.0F));
            store_colors(lerp(load_colors(arriving, at), own, part), arriving, at);
        }
    }
}

void shine_on_patches(const atmos::PlacedLamp& lamp, const Points& points, const Triples& normals,
                      Values& strengths) {
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const LampLight reaching = lamp_light(lamp, load(points, at));
        store(reaching.strength * dot(reaching.to_lamp, load(normals, at)), strengths, at);
    }
}

glm::vec3 light_of_unlit(glm::vec3 color) {
    std::array<float, float_lanes> lanes{color.x, color.y, color.z};
    store(undeveloped(level_of(load(lanes.data()))), lanes.data());
    return {lanes[0], lanes[1], lanes[2]};
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

BakeKernels bake_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, look_up_probes),   RR_KERNEL_FOR(isa, blend_frames),
            RR_KERNEL_FOR(isa, gather_light),     RR_KERNEL_FOR(isa, arrive_on_patch),
            RR_KERNEL_FOR(isa, shine_on_patches), RR_KERNEL_FOR(isa, light_of_unlit)};
}

}  // namespace rr::fx::weather
#endif
