// The GTE's arithmetic, after the GTE chapter of psx-spx. It is written over a lane type, so that commands
// (one vertex: single_lane.hpp) and array calls (a vector of them: vector_lanes-inl.hpp) run the same code.

// Highway includes this file once for each instruction set.
#if defined(RETRORASTER_GTE_PIPELINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GTE_PIPELINE_INL
#undef RETRORASTER_GTE_PIPELINE_INL
#else
#define RETRORASTER_GTE_PIPELINE_INL
#endif

#include <array>
#include <cstdint>
#include <limits>

#include <hwy/highway.h>

#include "gte/packing.hpp"
#include "gte/single_lane.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::gte::HWY_NAMESPACE {

/// Completes bits 12 to 30 of FLAG with bit 31.
template <typename Int>
Int with_error_bit(Int flags) {
    return flags | only_if((flags & error_flags) > 0, Int{static_cast<std::int32_t>(GteFlag::error)});
}

/// Entry `index` of the divider's table: about 2^17 / (256 + index). The chip stores each less 0x101 in a
/// byte, which is why none is below that.
template <typename Int>
constexpr Int table_entry(Int index) {
    return clamp((small_quotient(0x40000, index + 256) + 1) >> 1, 0x101, 0x200);
}

/// A vector works its entries out faster than it gathers them.
template <typename Int>
Int first_guess(Int index) {
    return table_entry(index);
}

inline SingleLane first_guess(SingleLane index) {
    static constexpr auto table = [] {
        std::array<std::uint16_t, 257> entries{};
        for (SingleLane i = 0; i < std::ssize(entries); ++i) {
            entries[i] = static_cast<std::uint16_t>(table_entry(i));
        }
        return entries;
    }();
    return table[index];
}

/// The steps that commands are made of. They read settings from the registers, return their results instead
/// of storing them, and gather FLAG on the way. All are inlined, so that values stay in the processor's
/// registers and flags that nobody reads cost nothing.
template <typename Int>
class Pipeline {
public:
    using Vector = Triple<Int>;
    using Offset = Triple<std::int32_t>;

    /// MAC1 to MAC3, and IR1 to IR3, which are those saturated to 16 bits.
    struct Result {
        Vector mac;
        Vector ir;
    };

    struct Projection {
        Result view;
        Int x;
        Int y;
        Int depth;
        Int scale;  ///< H / depth in 1.16.
    };

    Pipeline(const Registers& registers, GteMode mode) : registers_(registers), mode_(mode) {}

    /// FLAG, for the steps so far.
    [[nodiscard]] Int flags() const { return with_error_bit(flags_); }

    // Geometry.

    /// RTPS, but for the depth cue.
    HWY_INLINE Projection project(const Vector& vertex) {
        const Rows rotation = matrix_at(registers_, reg::rt);
        const Offset translation = triple_at(registers_, reg::tr);
        const Sum x = row_sum<0>(rotation, vertex, translation);
        const Sum y = row_sum<1>(rotation, vertex, translation);
        const Sum z = row_sum<2>(rotation, vertex, translation);
        const Result view{.mac = {mac(x), mac(y), mac(z)},
                          .ir = {saturate_rarely(mac(x), ir_min(), int16_max, GteFlag::ir1_saturated),
                                 saturate_rarely(mac(y), ir_min(), int16_max, GteFlag::ir2_saturated),
                                 clamp(mac(z), ir_min(), int16_max)}};
        // Documented quirk: IR3's flag looks at the shifted z and the signed range, whatever the mode.
        saturate_rarely(z.whole, int16_min, int16_max, GteFlag::ir3_saturated);

        const Int depth = saturate_depth(z.whole);
        const Int scale = divide(field<0, 16, std::int32_t>(registers_[reg::h]), depth);
        return {.view = view,
                .x = to_screen(scale, view.ir[0], signed_at(registers_, reg::ofx), GteFlag::sx_saturated),
                .y = to_screen(scale, view.ir[1], signed_at(registers_, reg::ofy), GteFlag::sy_saturated),
                .depth = depth,
                .scale = scale};
    }

    /// IR0, from a projection's scale.
    HWY_INLINE Int depth_cue_factor(Int scale) {
        const Int factor = check_mac0(shifted_multiply_add(scale, Int{signed_at(registers_, reg::dqa)},
                                                           signed_at(registers_, reg::dqb)));
        return saturate(factor, 0, 0x1000, GteFlag::ir0_saturated);
    }

    /// Flags a sum that does not fit MAC0, given that sum shifted right by 12, and hands it back. Later steps
    /// see the whole sum, not what MAC0 keeps of it.
    HWY_INLINE Int check_mac0(Int shifted) {
        constexpr std::int32_t limit = 1 << 19;
        if (!known_within(shifted, -limit, limit - 1)) [[unlikely]] {
            raise(shifted < -limit, GteFlag::mac0_negative_overflow);
            raise(shifted > limit - 1, GteFlag::mac0_positive_overflow);
        }
        return shifted;
    }

    HWY_INLINE Int saturate_depth(Int depth) {
        return saturate_rarely(depth, 0, 0xFFFF, GteFlag::sz_saturated);
    }

    // Vectors.

    /// offset + matrix * vector.
    HWY_INLINE Result multiply(const Rows& matrix, const Vector& vector, const Offset& offset = {}) {
        return finish(row_sum<0>(matrix, vector, offset), row_sum<1>(matrix, vector, offset),
                      row_sum<2>(matrix, vector, offset));
    }

    /// Documented bug: with FC as its offset, MVMVA takes FC and the first column only as far as the flags.
    HWY_INLINE Result multiply_with_far_color(const Rows& matrix, const Vector& vector) {
        const Int zero{0};
        Pipeline lost(registers_, {.shift = mode_.shift, .clamp_at_zero = false});
        lost.multiply(matrix, {vector[0], zero, zero}, triple_at(registers_, reg::fc));
        flags_ = flags_ | lost.flags_;
        return multiply(matrix, {zero, vector[1], vector[2]});
    }

    /// Each axis on its own: `offset << 12` plus the terms.
    template <typename... Vectors>
    HWY_INLINE Result add(const Offset& offset, const Vectors&... terms) {
        return finish(sum<0>(offset[0], terms[0]...), sum<1>(offset[1], terms[1]...),
                      sum<2>(offset[2], terms[2]...));
    }

    static HWY_INLINE Vector times(const Vector& a, const Vector& b) {
        return {a[0] * b[0], a[1] * b[1], a[2] * b[2]};
    }
    static HWY_INLINE Vector times(const Vector& a, Int b) { return times(a, {b, b, b}); }

    // Colour.

    /// The light of each channel, from the strength of each of the three lights.
    HWY_INLINE Result mix_lights(const Vector& strengths) {
        return multiply(matrix_at(registers_, reg::lcm), strengths, triple_at(registers_, reg::bk));
    }

    /// NCS, up to the colour FIFO.
    HWY_INLINE Result light(const Vector& normal) {
        return mix_lights(multiply(matrix_at(registers_, reg::llm), normal).ir);
    }

    /// A surface of 8-bit `color` under 4.12 `light`.
    HWY_INLINE Result tint(const Vector& light, const Vector& color) {
        return add({}, lit_color(light, color));
    }

    /// The same, moved towards FC.
    HWY_INLINE Result tint(const Vector& light, const Vector& color, Int cue) {
        return interpolate(lit_color(light, color), cue);
    }

    /// An 8-bit colour moved towards FC.
    HWY_INLINE Result depth_cue(const Vector& color, Int cue) {
        return interpolate(times(color, Int{1 << 16}), cue);
    }

    /// from + (FC - from) * factor, where `from` has 12 more fraction bits than FC.
    HWY_INLINE Result interpolate(const Vector& from, Int factor) {
        const Offset to = triple_at(registers_, reg::fc);
        const Vector distance{mac(sum<0>(to[0], -from[0])), mac(sum<1>(to[1], -from[1])),
                              mac(sum<2>(to[2], -from[2]))};
        // Documented quirk: the distance keeps its sign whatever the mode.
        return add({}, from, times(saturate_ir(distance, int16_min), factor));
    }

    /// What enters the colour FIFO.
    HWY_INLINE Vector to_color(const Result& result) {
        return {saturate(result.mac[0] >> 4, 0, 255, GteFlag::red_saturated),
                saturate(result.mac[1] >> 4, 0, 255, GteFlag::green_saturated),
                saturate(result.mac[2] >> 4, 0, 255, GteFlag::blue_saturated)};
    }

private:
    static constexpr std::int32_t int16_min = std::numeric_limits<std::int16_t>::min();
    static constexpr std::int32_t int16_max = std::numeric_limits<std::int16_t>::max();

    /// The two 32-bit views of a 44-bit accumulator.
    struct Sum {
        Int whole;  ///< Bits 12 to 43.
        Int low;    ///< Bits 0 to 31.
    };

    [[nodiscard]] std::int32_t ir_min() const { return mode_.clamp_at_zero ? 0 : int16_min; }
    [[nodiscard]] Int mac(const Sum& sum) const { return mode_.shift ? sum.whole : sum.low; }

    template <typename Condition>
    HWY_INLINE void raise(Condition condition, GteFlag flag) {
        flags_ = flags_ | only_if(condition, Int{static_cast<std::int32_t>(flag)});
    }

    HWY_INLINE Int saturate(Int value, std::int32_t low, std::int32_t high, GteFlag flag) {
        const Int clamped = clamp(value, low, high);
        raise(clamped != value, flag);
        return clamped;
    }

    /// The same, faster where a branch predicts well.
    HWY_INLINE Int saturate_rarely(Int value, std::int32_t low, std::int32_t high, GteFlag flag) {
        if (known_within(value, low, high)) [[likely]] {
            return value;
        }
        return saturate(value, low, high, flag);
    }

    HWY_INLINE Vector saturate_ir(const Vector& value, std::int32_t low) {
        if (known_within(value[0], low, int16_max) && known_within(value[1], low, int16_max) &&
            known_within(value[2], low, int16_max)) {
            return value;
        }
        return {saturate(value[0], low, int16_max, GteFlag::ir1_saturated),
                saturate(value[1], low, int16_max, GteFlag::ir2_saturated),
                saturate(value[2], low, int16_max, GteFlag::ir3_saturated)};
    }

    HWY_INLINE Result finish(const Sum& x, const Sum& y, const Sum& z) {
        const Vector macs{mac(x), mac(y), mac(z)};
        return {macs, saturate_ir(macs, ir_min())};
    }

    /// `offset << 12` plus up to three 32-bit terms, in the accumulator of `Axis`, which wraps at 44 bits.
    template <int Axis, typename... Terms>
    HWY_INLINE Sum sum(std::int32_t offset, Terms... terms) {
        // The terms move the sum by less than this, so it can wrap only from an offset near the limits.
        constexpr std::int32_t reach = 1 << 21;
        constexpr std::int32_t safe = std::numeric_limits<std::int32_t>::max() - reach;
        if (offset < -safe || offset > safe) [[unlikely]] {
            flag_wraps<Axis>(offset, terms...);
        }
        return {.whole = wrap32(Int{offset} + shifted_sum(terms...)),
                .low = wrap32(Int{offset << 12} + (terms + ...))};
    }

    /// The hardware checks after every term. So near the limits, any change of sign is a wrap.
    template <int Axis>
    HWY_INLINE void flag_wraps(std::int32_t offset, Int a, Int b = Int{0}, Int c = Int{0}) {
        constexpr auto positive = static_cast<std::uint32_t>(GteFlag::mac1_positive_overflow) >> Axis;
        constexpr auto negative = static_cast<std::uint32_t>(GteFlag::mac1_negative_overflow) >> Axis;
        Int before{offset};
        for (const Int& partial : Vector{shifted_sum(a), shifted_sum(a, b), shifted_sum(a, b, c)}) {
            const Int after = wrap32(Int{offset} + partial);
            raise((~before & after) < 0, GteFlag{positive});
            raise((before & ~after) < 0, GteFlag{negative});
            before = after;
        }
    }

    template <int Axis>
    HWY_INLINE Sum row_sum(const Rows& matrix, const Vector& vector, const Offset& offset) {
        const auto& row = matrix[Axis];
        return sum<Axis>(offset[Axis], vector[0] * row[0], vector[1] * row[1], vector[2] * row[2]);
    }

    static HWY_INLINE Vector lit_color(const Vector& light, const Vector& color) {
        return times(light, {color[0] << 4, color[1] << 4, color[2] << 4});
    }

    /// `dividend / divisor` in 1.16, or the largest such value if that is 2 or more.
    HWY_INLINE Int divide(std::int32_t dividend, Int divisor) {
        constexpr std::int32_t largest = 0x1FFFF;
        const std::int32_t least_divisor = dividend / 2 + 1;
        Int overflow{0};
        if (!known_within(divisor, least_divisor, 0xFFFF)) [[unlikely]] {
            raise(divisor < least_divisor, GteFlag::divide_overflow);
            overflow = only_if(divisor < least_divisor, Int{largest});
            divisor = clamp(divisor, least_divisor, 0xFFFF);
        }
        // The estimate can also round up to 2, which saturates without a flag.
        return clamp(estimate_quotient(dividend, divisor), 0, largest) | overflow;
    }

    /// The chip's way: a guess at the reciprocal from a table, then one Newton-Raphson step.
    static HWY_INLINE Int estimate_quotient(std::int32_t dividend, Int divisor) {
        const Int shift = leading_zeros16(divisor);
        const Int normalized = divisor << shift;                            // 0.16, from a half up
        const Int guess = first_guess((normalized - 0x7FC0) >> 7);          // 2.8
        const Int correction = (Int{0x2000080} - normalized * guess) >> 8;  // 1.16
        const Int reciprocal = (correction * guess + 0x80) >> 8;            // 2.16
        return shifted_multiply_add(Int{dividend} << shift, reciprocal, 0x8000) >> 4;
    }

    HWY_INLINE Int to_screen(Int scale, Int position, std::int32_t offset, GteFlag flag) {
        const Int sixteenths = shifted_multiply_add(scale, position, offset);
        if (known_within(sixteenths, -1024 * 16, 1024 * 16 - 1)) [[likely]] {
            return sixteenths >> 4;
        }
        return saturate(check_mac0(sixteenths) >> 4, -1024, 1023, flag);
    }

    const Registers& registers_;
    GteMode mode_;
    Int flags_{0};
};

}  // namespace rr::psx::gte::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
