// The arithmetic that the atmosphere's kernels share. It fuses multiplies and adds, so its last bits differ
// between instruction sets, but never between threads.

#if defined(RETRORASTER_ATMOSPHERE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_LANES_INL
#undef RETRORASTER_ATMOSPHERE_LANES_INL
#else
#define RETRORASTER_ATMOSPHERE_LANES_INL
#endif

#include <cstdint>
#include <numbers>

#include <hwy/highway.h>

#include <retroraster/simd/missing_ops-inl.hpp>
#include <retroraster/simd/vectors-inl.hpp>

#include "atmosphere/common/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using namespace rr::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::round_to_int;
using simd::HWY_NAMESPACE::truncate_to_int;

static_assert(float_lanes <= widest_vector);

inline constexpr hn::Rebind<std::int32_t, decltype(floats)> ints;
using Ints = hn::Vec<decltype(ints)>;

HWY_INLINE Ints splat_int(std::int32_t value) {
    return hn::Set(ints, value);
}

HWY_INLINE Floats load(const float* values) {
    return hn::LoadU(floats, values);
}

HWY_INLINE Floats load(const Values& values, std::size_t at) {
    return load(values.data() + at);
}

HWY_INLINE Vectors load(const Triples& triples, std::size_t at) {
    return {load(triples.x, at), load(triples.y, at), load(triples.z, at)};
}

HWY_INLINE void store(Floats lanes, float* values) {
    hn::StoreU(lanes, floats, values);
}

HWY_INLINE void store(Floats lanes, Values& values, std::size_t at) {
    store(lanes, values.data() + at);
}

HWY_INLINE void store(const Vectors& lanes, Triples& triples, std::size_t at) {
    store(lanes.x, triples.x, at);
    store(lanes.y, triples.y, at);
    store(lanes.z, triples.z, at);
}

HWY_INLINE bool any(FloatMask mask) {
    return !hn::AllFalse(floats, mask);
}

HWY_INLINE bool all_alike(Ints values) {
    return hn::AllTrue(ints, values == splat_int(hn::GetLane(values)));
}

/// a * b + c.
HWY_INLINE Floats fused(Floats a, Floats b, Floats c) {
    return hn::MulAdd(a, b, c);
}

HWY_INLINE Vectors fused(const Vectors& a, Floats b, const Vectors& c) {
    return {fused(a.x, b, c.x), fused(a.y, b, c.y), fused(a.z, b, c.z)};
}

/// Component by component, as of colours.
HWY_INLINE Vectors product(const Vectors& a, const Vectors& b) {
    return {a.x * b.x, a.y * b.y, a.z * b.z};
}

HWY_INLINE Floats lerp(Floats from, Floats to, Floats amount) {
    return fused(to - from, amount, from);
}

HWY_INLINE Vectors lerp(const Vectors& from, const Vectors& to, Floats amount) {
    return fused(to - from, amount, from);
}

/// NaN gives `low` on x86, but stays NaN on Arm. So what is to become an index is clamped as an integer.
HWY_INLINE Floats clamp(Floats value, Floats low, Floats high) {
    return hn::Min(hn::Max(value, low), high);
}

HWY_INLINE Floats saturate(Floats value) {
    return clamp(value, splat(0.0F), splat(1.0F));
}

/// From 1 up to `full`, to 0 at `none`, which may be the lesser.
HWY_INLINE Floats falling(Floats value, float full, float none) {
    return saturate(fused(value, splat(1 / (full - none)), splat(none / (none - full))));
}

/// 1 at 0, and straight down to 0 from 1 either way.
HWY_INLINE Floats tent(Floats place) {
    return hn::Max(splat(1.0F) - hn::Abs(place), splat(0.0F));
}

/// Eases from 0 at 0 to 1 at 1.
HWY_INLINE Floats ease(Floats value) {
    const Floats held = saturate(value);
    return held * held * hn::NegMulAdd(splat(2.0F), held, splat(3.0F));
}

/// 2 to a power, which is held to within 60 of 0. It is exactly 1 at 0, and within 0.01% elsewhere.
HWY_INLINE Floats exp2(Floats power) {
    const Floats held = clamp(power, splat(-60.0F), splat(60.0F));
    const Ints whole = round_to_int(held);
    const Floats rest = held - hn::ConvertTo(floats, whole);
    const Floats near_one =
        // NOLINTNEXTLINE(modernize-use-std-numbers): a fitted slope, and not ln 2.
        fused(fused(fused(splat(0.05500893F), rest, splat(0.24221096F)), rest, splat(0.69328293F)), rest,
              splat(1.0F));
    return hn::BitCast(floats, hn::BitCast(ints, near_one) + hn::ShiftLeft<23>(whole));
}

/// What gets through an optical depth.
HWY_INLINE Floats transmitted(Floats optical_depth) {
    return exp2(optical_depth * splat(-std::numbers::log2e_v<float>));
}

/// Of a positive number, to within 0.0003. It is exact at powers of two.
HWY_INLINE Floats log2(Floats value) {
    const Ints bits = hn::BitCast(ints, value);
    const Floats whole = hn::ConvertTo(floats, hn::ShiftRight<23>(bits) - splat_int(127));
    const Floats rest =
        hn::BitCast(floats, (bits & splat_int(0x007FFFFF)) | splat_int(0x3F800000)) - splat(1.0F);
    const Floats slope =
        fused(fused(fused(splat(-0.0807430F), rest, splat(0.3171500F)), rest, splat(-0.6751326F)), rest,
              splat(1.4387256F));
    return fused(slope, rest, whole);
}

/// Henyey and Greenstein's phase function, times 4 pi, so that its mean is 1. `cosine` is between the ray
/// from the eye and the way to the light.
HWY_INLINE Floats phase_lobe(Floats cosine, float forwardness) {
    const Floats base = fused(cosine, splat(-2 * forwardness), splat(1 + forwardness * forwardness));
    return splat(1 - forwardness * forwardness) / (base * hn::Sqrt(base));
}

/// That of water droplets, in cloud and fog alike. Light of the strength `direct` is scattered with the
/// radiance `direct * droplet_phase / 4`.
HWY_INLINE Floats droplet_phase(Floats cosine) {
    return fused(phase_lobe(cosine, 0.7F), splat(0.7F), phase_lobe(cosine, -0.25F) * splat(0.3F));
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
