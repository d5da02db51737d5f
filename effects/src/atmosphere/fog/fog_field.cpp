#include "atmosphere/fog/fog_field.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/fog/fog_field.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/fog/turbulence-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The terms of the height profile at a batch of places. Each table is read in a loop of its own, so that the
/// processor overlaps the gathers.
struct FogProfiles {
    Values top;
    Values falloff;
    Values density;

    Values wisps;
};

HWY_INLINE void apply_fog_map(const FogShape& shape, const Vectors& at, std::size_t i,
                              FogProfiles& profiles) {
    const Size size = shape.map.size();
    const CellPlace across =
        CellPlace::clamped(fused(at.x, splat(shape.map_scale.x), splat(shape.map_origin.x)), size.width);
    const CellPlace down =
        CellPlace::clamped(fused(at.z, splat(shape.map_scale.y), splat(shape.map_origin.y)), size.height);
    const Ints offsets = hn::ShiftLeft<2>(down.cell * splat_int(size.width) + across.cell);
    const std::array<Ints, 2> north = gather_pairs(&shape.map(0, 0), offsets);
    const std::array<Ints, 2> south = gather_pairs(&shape.map(0, 1), offsets);
    const auto channel = [&](int shift) HWY_ATTR {
        const auto level = [&](Ints pixel)
                               HWY_ATTR { return hn::ConvertTo(floats, pixel & splat_int(0xFF << shift)); };
        return lerp(lerp(level(north[0]), level(north[1]), across.fraction),
                    lerp(level(south[0]), level(south[1]), across.fraction), down.fraction) *
               splat(1 / static_cast<float>(0xFF << shift));
    };
    store(fused(channel(0), splat(shape.lift), splat(shape.top)), profiles.top, i);
    store(hn::Max(splat(shape.falloff) * channel(8), splat(0.01F)), profiles.falloff, i);
    store(splat(shape.density) * channel(16), profiles.density, i);
}

/// Banks, hundreds of metres across, swell the top.
HWY_NOINLINE void add_fog_banks(const FogShape& shape, const Points& points, FogProfiles& profiles) {
    const Floats scale = splat(FogShape::bank_scale);
    for (std::size_t i = 0; i < points.count; i += float_lanes) {
        const Floats level = sample(shape.banks, fused(load(points.x, i), scale, splat(shape.bank_origin.x)),
                                    fused(load(points.z, i), scale, splat(shape.bank_origin.y)));
        const Floats bank = fused(level, splat(shape.patchiness / 127.5F), splat(-shape.patchiness));
        store(fused(bank * splat(FogShape::bank_swell), load(profiles.falloff, i), load(profiles.top, i)),
              profiles.top, i);
        store(load(profiles.density, i) * fused(bank, splat(0.5F), splat(1.0F)), profiles.density, i);
    }
}

/// Wisps, tens of metres across, vary the density. They fade out where they are smaller than the gaps between
/// samples.
HWY_NOINLINE void add_fog_wisps(const FogShape& shape, const Points& points, const Values* lengths,
                                FogProfiles& profiles) {
    for (std::size_t i = 0; i < points.count; i += float_lanes) {
        const Vectors at = load(points, i);
        const Floats nearness = saturate(fused(dot(at, at), splat(-1.0F / (800 * 800)), splat(1.0F)));
        Floats strength = nearness * nearness;
        if (lengths != nullptr) {
            strength = strength * saturate(fused(load(*lengths, i), splat(-1.0F / 30), splat(1.3F)));
        }
        if (any(strength > splat(0.0F))) {
            const Vectors cell = product(at, splat(FogShape::wisp_scale)) + splat(shape.wisp_origin);
            const Floats wisp = eddy_speed(shape.wisps, 1, cell) * splat(shape.patchiness);
            store(fused(clamp(wisp, splat(-1.0F), splat(1.0F)), strength, splat(1.0F)), profiles.wisps, i);
        }
    }
}

void fog_extinction(const FogShape& shape, const Points& points, const Values& rises, Values& result,
                    Values* burial, const Values* lengths) {
    FogProfiles profiles;
    for (std::size_t i = 0; i < points.count; i += float_lanes) {
        store(splat(1.0F), profiles.wisps, i);
        if (shape.mapped) {
            apply_fog_map(shape, load(points, i), i, profiles);
        } else {
            store(splat(shape.top), profiles.top, i);
            store(splat(shape.falloff), profiles.falloff, i);
            store(splat(shape.density), profiles.density, i);
        }
    }
    if (shape.patchiness > 0) {
        add_fog_banks(shape, points, profiles);
        add_fog_wisps(shape, points, lengths, profiles);
    }
    const Floats zero = splat(0.0F);
    for (std::size_t i = 0; i < points.count; i += float_lanes) {
        const Floats falloff = load(profiles.falloff, i);
        const Floats density = load(profiles.density, i);
        // Heights count falloffs above the top.
        const Floats per_metre = splat(1.0F) / falloff;
        const Floats span = hn::Max(hn::Abs(load(rises, i)) * per_metre, splat(0.01F));
        const Floats low =
            hn::NegMulAdd(span, splat(0.5F), (load(points.y, i) - load(profiles.top, i)) * per_metre);
        const Floats even = clamp(hn::Neg(low), zero, span);
        const Floats at_low = transmitted(hn::Max(low, zero));
        const Floats thinning = at_low * (splat(1.0F) - transmitted(span - even));
        store(density * load(profiles.wisps, i) * (even + thinning) / span, result, i);
        if (burial != nullptr) {
            const Floats overhead = at_low - hn::Min(low, zero) - (even + thinning) * splat(0.5F);
            store(density * falloff * overhead, *burial, i);
        }
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {
namespace {

constexpr int fog_bank_bits = 7;
constexpr int largest_fog_map = 4096;
/// Extinction a metre, through which one could see for hundreds of kilometres.
constexpr float faintest_fog = 1e-5F;

FogLight light_on_fog(const Moment& moment, const OutdoorLight& outdoors, float density) {
    const FogLayer& layer = moment.conditions.fog;
    const Illumination& ground = outdoors.at_ground;
    const float height = std::max(outdoors.to_key.y, 0.0F);
    const float multiple = moment.techniques.multiple_scattering ? 1.0F : 0.0F;
    // A thick layer hides the dark ground from itself, and is as white as a cloud from above.
    const float depth = density * (layer.falloff + 50);
    const float thickness = multiple * depth / (depth + 2);
    const glm::vec3 around = (ground.above + ground.below) / 6.0F + (ground.sunward + ground.leeward) / 3.0F;
    const float bounce = thickness * (0.8F * height + 0.1F);
    // Some of that light has wandered into the shadows.
    const glm::vec3 strayed = ground.direct * (0.15F * bounce * outdoors.key_through_clouds);
    return {.to_key = outdoors.to_key,
            .albedo = layer.albedo,
            .direct = ground.direct,
            .ambient = glm::mix(around, glm::max(around, ground.above), thickness) + strayed,
            .slant = 1 / std::max(height, 0.2F),
            .multiple = multiple,
            .bounce = 0.85F * bounce};
}

}  // namespace

void check(const FogLayer& layer) {
    require_within("fog.density", layer.density, 0, 1);
    require_within("fog.top", layer.top, -1e5, 1e5);
    require_within("fog.falloff", layer.falloff, 0.01, 1e5);
    require_within("fog.patchiness", layer.patchiness, 0, 1);
    for (int channel = 0; channel < 3; ++channel) {
        require_within("fog.albedo", layer.albedo[channel], 0, 1);
    }
}

FogShape::FogShape(std::uint32_t seed) : wisps(seed) {
    constexpr int side = 1 << fog_bank_bits;
    constexpr int period = 8;
    constexpr float cell = static_cast<float>(period) / side;
    const Noise noise{.seed = seed + 0xF06, .period = {period, period}};
    std::vector<std::uint8_t> bytes;
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const float swell = noise.fractal(static_cast<float>(x) * cell, static_cast<float>(y) * cell, 3);
            bytes.push_back(static_cast<std::uint8_t>(std::clamp(128 + 240 * swell, 0.0F, 255.0F)));
        }
    }
    banks.assign(fog_bank_bits, fog_bank_bits, bytes);
}

FogField::FogField(const Workers& workers, std::uint32_t seed)
    : shape_(seed), extinction_(RR_KERNEL_FOR(workers.isa, fog_extinction)) {}

void FogField::set_map(const FogMap& map) {
    const Size size = map.image.size();
    require_within("the fog map's width", size.width, 0, largest_fog_map);
    require_within("the fog map's height", size.height, 0, largest_fog_map);
    require_finite("the fog map's center", map.center);
    require_positive("the fog map's extent", map.extent.x);
    require_positive("the fog map's extent", map.extent.y);
    require_within("the fog map's lift", map.lift, 0, 1e5);
    if (size.area() == 0) {
        shape_.map = {};
        shape_.mapped = false;
        return;
    }
    if (map.image.data() == nullptr) {
        fail("the fog map's image is {}x{}, but has no pixels", size.width, size.height);
    }
    // The map may be painted anew every frame, so its memory is kept.
    if (const Size padded{size.width + 1, size.height + 1}; shape_.map.size() != padded) {
        shape_.map = Image<Rgba8>(padded);
    }
    std::uint8_t reddest = 0;
    for (int y = 0; y <= size.height; ++y) {
        for (int x = 0; x <= size.width; ++x) {
            shape_.map(x, y) = map.image(std::min(x, size.width - 1), std::min(y, size.height - 1));
            reddest = std::max(reddest, shape_.map(x, y).r);
        }
    }
    shape_.lift = map.lift;
    shape_.map_scale = glm::vec2(size.width, size.height) / map.extent;
    map_center_ = map.center;
    highest_lift_ = map.lift * static_cast<float>(reddest) / 255;
}

void FogField::update(const Moment& moment, const OutdoorLight& light) {
    const FogLayer& layer = moment.conditions.fog;
    const glm::vec3 eye = moment.view.eye();
    // At full strength, fog would wash a storm's sky out to one grey.
    const float cover = moment.techniques.overcast_contrast ? moment.conditions.clouds.cover : 0;
    shape_.density = layer.density * (1 - 0.5F * math::smoothstep(0.65F, 1, cover));
    shape_.top = layer.top - eye.y;
    shape_.falloff = layer.falloff;
    shape_.patchiness = layer.patchiness;
    shape_.mapped = moment.techniques.fog_map && shape_.map.width() > 0;
    shape_.map_origin = (glm::vec2(eye.x, eye.z) - map_center_) * shape_.map_scale +
                        glm::vec2(shape_.map.width() - 2, shape_.map.height() - 2) / 2.0F;

    // The banks lag behind the wind and the wisps rise, so the fog changes as it goes, and even in a calm.
    const glm::dvec3 banks = (glm::dvec3(eye) - moment.fog_drift * 0.6) * double{FogShape::bank_scale};
    shape_.bank_origin = glm::mod(glm::dvec2(banks.x, banks.z), double{1 << fog_bank_bits});
    const glm::dvec3 wisps = glm::dvec3(eye) - moment.fog_drift - glm::dvec3(0, 0.2 * moment.time, 0);
    shape_.wisp_origin = glm::mod(wisps * glm::dvec3(FogShape::wisp_scale), double{Turbulence::side});

    const float falloffs =
        math::log(std::max(shape_.density / faintest_fog, 20.0F)) + FogShape::bank_swell * layer.patchiness;
    ceiling_ = layer.top + (shape_.mapped ? highest_lift_ : 0) + layer.falloff * falloffs;
    light_ = light_on_fog(moment, light, shape_.density);
}

}  // namespace rr::fx::atmos
#endif
