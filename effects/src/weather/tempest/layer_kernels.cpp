#include "weather/tempest/layer_kernels.hpp"

#include <glm/geometric.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/tempest/layer_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/lens-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE::layer {
namespace {

using namespace atmos::HWY_NAMESPACE;
using atmos::batch_capacity;
using atmos::endless;
using atmos::LightTile;

/// Of the two sides' differences, the smaller lies on the pixel's own surface.
HWY_INLINE Floats gentler_slope(const float* middle, std::ptrdiff_t offset) {
    const Floats before = load(middle) - load(middle - offset);
    const Floats after = load(middle + offset) - load(middle);
    return hn::IfThenElse(hn::Abs(before) < hn::Abs(after), before, after);
}

void guess_surfaces(const SurfaceGuess& guess, const LightTile& tile, GuessedSurfaces& surfaces) {
    // 1 over the depth is linear across a plane. The border is too steep ever to be chosen.
    constexpr std::ptrdiff_t stride = LightTile::width + 1;
    std::array<float, stride*(LightTile::height + 2)> nearness;
    nearness.fill(-endless);
    const auto nearness_at = [&](std::size_t at) { return &nearness[stride + at + at / LightTile::width]; };
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Floats limit = load(tile.rays.limit, at);
        const Vectors point =
            load(tile.rays, at) * hn::IfThenElse(limit < splat(endless), limit, splat(1e6F));
        store(point, surfaces.position, at);
        store(splat(1.0F) / (dot(point, splat(guess.forward)) + splat(1e-4F)), nearness_at(at));
    }
    surfaces.position.count = batch_capacity;

    const atmos::Lens& lens = guess.lens;
    const Vectors across = splat(lens.across / glm::dot(lens.across, lens.across));
    const Vectors down = splat(lens.down / glm::dot(lens.down, lens.down));
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const float* const middle = nearness_at(at);
        const Vectors tilt = fused(across, gentler_slope(middle, 1), down * gentler_slope(middle, stride));
        const Floats ahead = load(middle) * (splat(1.0F) - dot(tilt, load(surfaces.position, at)));
        const Vectors normal =
            unit_or(fused(splat(guess.forward), ahead, tilt), splat(guess.forward)) * splat(-1.0F);
        store(normal, surfaces.normal, at);
        // Clear of its own rain shadow, which is coarser far away.
        const Floats lift =
            hn::Min(fused(load(tile.rays.limit, at), splat(0.02F), splat(0.15F)), splat(2.0F));
        store(fused(normal, lift, load(surfaces.position, at)), surfaces.position, at);

        const Vectors light = product(load(tile.light, at), splat(guess.per_light));
        const Floats peak = hn::Max(light.x, hn::Max(light.y, light.z));
        store(fused(light, splat(1.0F) / (peak + splat(1.0F)), splat(glm::vec3(0.01F))), surfaces.diffuse,
              at);
        const Floats grazing = splat(1.0F) - hn::Abs(dot(normal, load(tile.rays, at)));
        const Floats squared = grazing * grazing;
        const Floats shine = fused(squared * squared, splat(0.3F), splat(0.02F)) * splat(guess.wetness);
        store({shine, shine, shine}, surfaces.glossy, at);
        store(splat(0.35F), surfaces.roughness, at);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE::layer
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

LayerKernels layer_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, layer::guess_surfaces)};
}

}  // namespace rr::fx::weather
#endif
