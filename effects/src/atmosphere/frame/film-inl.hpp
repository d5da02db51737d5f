// The film's curve and its inverse, and the channels of packed pixels.

#if defined(RETRORASTER_ATMOSPHERE_FILM_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_FILM_INL
#undef RETRORASTER_ATMOSPHERE_FILM_INL
#else
#define RETRORASTER_ATMOSPHERE_FILM_INL
#endif

#include "atmosphere/common/lanes-inl.hpp"
#include "atmosphere/frame/film.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

/// From 0 to 255. Each channel rolls off by itself, so bright light pales towards white.
HWY_INLINE Floats developed(Floats exposed) {
    using namespace film_curve;
    const Floats x = hn::Min(hn::IfThenElseZero(exposed > splat(0.0F), exposed), splat(white));
    constexpr float scale = gain * 255 * 255;
    return hn::Sqrt(x * fused(x, splat(scale), splat(toe * scale)) /
                    fused(x, x + splat(shoulder), splat(knee)));
}

HWY_INLINE Floats undeveloped(Floats value) {
    using namespace film_curve;
    const Floats level = value * value * splat(1 / (gain * 255 * 255));
    const Floats linear = fused(level, splat(-shoulder), splat(toe));
    const Floats constant = level * splat(2 * knee);
    const Floats root = hn::Sqrt(fused(linear, linear, fused(level, splat(-2.0F), splat(2.0F)) * constant));
    return constant / (linear + root);
}

/// Red, green and blue of Rgba8 pixels.
HWY_INLINE Vectors channels_of(Ints pixels) {
    const auto low_byte = [](Ints words) HWY_ATTR { return hn::ConvertTo(floats, words & splat_int(0xFF)); };
    return {low_byte(pixels), low_byte(hn::ShiftRight<8>(pixels)), low_byte(hn::ShiftRight<16>(pixels))};
}

/// `noise` is from 0 to 1. It moves a channel by under half a step, so whole values stay as they are.
HWY_INLINE Ints pixels_of(const Vectors& channels, Floats noise) {
    const Floats offset = fused(noise, splat(0.9F), splat(-0.45F));
    return simd::HWY_NAMESPACE::join_clamped_bytes<Ints>(
        {round_to_int(channels.x + offset), round_to_int(channels.y + offset),
         round_to_int(channels.z + offset), splat_int(0xFF)});
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
