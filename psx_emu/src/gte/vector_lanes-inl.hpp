// A vector of vertices at a time: the lane type that array calls give to Pipeline. single_lane.hpp says what
// each operation does. Lanes have 32 bits and wrap, so wider sums are taken in two parts.

// Highway includes this file once for each instruction set.
#if defined(RETRORASTER_GTE_VECTOR_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GTE_VECTOR_LANES_INL
#undef RETRORASTER_GTE_VECTOR_LANES_INL
#else
#define RETRORASTER_GTE_VECTOR_LANES_INL
#endif

#include <concepts>
#include <cstdint>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace rr::psx::gte::HWY_NAMESPACE::lanes {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::ScalableTag<std::int32_t>;
using FloatTag = hn::Rebind<float, Tag>;
using Half = hn::Vec<Tag>;

/// Two vectors side by side: the pipeline is one long chain of dependent steps, and a second chain fills its
/// waits. A number converts implicitly, so that formulas read as they do for one lane.
struct VectorLanes {
    HWY_INLINE VectorLanes(Half first, Half second) : low(first), high(second) {}
    HWY_INLINE VectorLanes(std::int32_t value) : low(hn::Set(Tag{}, value)), high(low) {}

    Half low;
    Half high;
};

struct Condition {
    hn::Mask<Tag> low;
    hn::Mask<Tag> high;
};

HWY_INLINE VectorLanes operator+(VectorLanes a, VectorLanes b) {
    return {hn::Add(a.low, b.low), hn::Add(a.high, b.high)};
}
HWY_INLINE VectorLanes operator-(VectorLanes a, VectorLanes b) {
    return {hn::Sub(a.low, b.low), hn::Sub(a.high, b.high)};
}
HWY_INLINE VectorLanes operator*(VectorLanes a, VectorLanes b) {
    return {hn::Mul(a.low, b.low), hn::Mul(a.high, b.high)};
}
HWY_INLINE VectorLanes operator&(VectorLanes a, VectorLanes b) {
    return {hn::And(a.low, b.low), hn::And(a.high, b.high)};
}
HWY_INLINE VectorLanes operator|(VectorLanes a, VectorLanes b) {
    return {hn::Or(a.low, b.low), hn::Or(a.high, b.high)};
}
HWY_INLINE VectorLanes operator<<(VectorLanes a, VectorLanes b) {
    return {hn::Shl(a.low, b.low), hn::Shl(a.high, b.high)};
}
HWY_INLINE VectorLanes operator<<(VectorLanes a, int bits) {
    return {hn::ShiftLeftSame(a.low, bits), hn::ShiftLeftSame(a.high, bits)};
}
HWY_INLINE VectorLanes operator>>(VectorLanes a, int bits) {
    return {hn::ShiftRightSame(a.low, bits), hn::ShiftRightSame(a.high, bits)};
}
HWY_INLINE VectorLanes operator-(VectorLanes a) {
    return {hn::Neg(a.low), hn::Neg(a.high)};
}
HWY_INLINE VectorLanes operator~(VectorLanes a) {
    return {hn::Not(a.low), hn::Not(a.high)};
}
HWY_INLINE Condition operator<(VectorLanes a, VectorLanes b) {
    return {hn::Lt(a.low, b.low), hn::Lt(a.high, b.high)};
}
HWY_INLINE Condition operator>(VectorLanes a, VectorLanes b) {
    return {hn::Gt(a.low, b.low), hn::Gt(a.high, b.high)};
}
HWY_INLINE Condition operator!=(VectorLanes a, VectorLanes b) {
    return {hn::Ne(a.low, b.low), hn::Ne(a.high, b.high)};
}

HWY_INLINE VectorLanes wrap32(VectorLanes value) {
    return value;
}

HWY_INLINE VectorLanes shifted_sum(VectorLanes term) {
    return term >> 12;
}

template <std::same_as<VectorLanes>... Terms>
HWY_INLINE VectorLanes shifted_sum(Terms... terms) {
    const VectorLanes whole = ((terms >> 12) + ...);
    // What the shifts dropped is small, so the wrapped sum gives it exactly.
    const VectorLanes fractions = (terms + ...) - (whole << 12);
    return whole + (fractions >> 12);
}

HWY_INLINE VectorLanes shifted_multiply_add(VectorLanes a, VectorLanes b, std::int32_t c) {
    return (a >> 12) * b + (c >> 12) + (((a & 0xFFF) * b + (c & 0xFFF)) >> 12);
}

HWY_INLINE VectorLanes clamp(VectorLanes value, VectorLanes low, VectorLanes high) {
    return {hn::Min(hn::Max(value.low, low.low), high.low),
            hn::Min(hn::Max(value.high, low.high), high.high)};
}

HWY_INLINE VectorLanes only_if(Condition condition, VectorLanes value) {
    return {hn::IfThenElseZero(condition.low, value.low), hn::IfThenElseZero(condition.high, value.high)};
}

/// Testing every lane costs about as much as the work that it would save.
HWY_INLINE bool known_within(VectorLanes /*value*/, std::int32_t /*low*/, std::int32_t /*high*/) {
    return false;
}

/// From the exponent of the value as a float, which holds 16 bits exactly.
HWY_INLINE VectorLanes leading_zeros16(VectorLanes value) {
    constexpr std::int32_t exponent_bias = 127;
    constexpr int mantissa_bits = 23;
    const VectorLanes bits{hn::BitCast(Tag{}, hn::ConvertTo(FloatTag{}, value.low)),
                           hn::BitCast(Tag{}, hn::ConvertTo(FloatTag{}, value.high))};
    return VectorLanes{exponent_bias + 15} - (bits >> mantissa_bits);
}

/// IEEE division of numbers this small never rounds up to the next whole one.
HWY_INLINE VectorLanes small_quotient(std::int32_t dividend, VectorLanes divisor) {
    const auto top = hn::Set(FloatTag{}, static_cast<float>(dividend));
    return {hn::ConvertTo(Tag{}, hn::Div(top, hn::ConvertTo(FloatTag{}, divisor.low))),
            hn::ConvertTo(Tag{}, hn::Div(top, hn::ConvertTo(FloatTag{}, divisor.high)))};
}

}  // namespace rr::psx::gte::HWY_NAMESPACE::lanes
HWY_AFTER_NAMESPACE();

#endif
