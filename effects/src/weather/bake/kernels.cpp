#include "weather/bake/kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/bake/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/lamp_light-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/hits-inl.hpp"
#include "weather/bake/look_up-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using namespace atmos::HWY_NAMESPACE;
using atmos::Colors;
using atmos::Points;
using atmos::Triples;
using atmos::Values;

constexpr std::size_t frame_floats = 4 * (first_sun_frame + most_suns);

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
    return {RR_KERNEL_FOR(isa, look_up_probes),  RR_KERNEL_FOR(isa, look_up_scouted),
            RR_KERNEL_FOR(isa, blend_frames),    RR_KERNEL_FOR(isa, gather_light),
            RR_KERNEL_FOR(isa, arrive_on_patch), RR_KERNEL_FOR(isa, shine_on_patches),
            RR_KERNEL_FOR(isa, light_of_unlit)};
}

}  // namespace rr::fx::weather
#endif
