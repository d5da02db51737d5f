// Indirect texturing, in Dolphin's arithmetic; no result from a console is known.

#if defined(RETRORASTER_GX_INDIRECT_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_INDIRECT_INL
#undef RETRORASTER_GX_INDIRECT_INL
#else
#define RETRORASTER_GX_INDIRECT_INL
#endif

#include "tev/combiner-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// How many of a texel's low bits are not part of its offset.
constexpr int spare_bits(IndirectFormat format) {
    return format == IndirectFormat::bits8 ? 0 : static_cast<int>(format) + 2;
}

/// The bits of a position, in 128ths of a texel, that a wrap keeps.
constexpr int kept_bits(IndirectWrap wrap) {
    if (wrap == IndirectWrap::off || wrap == IndirectWrap::zero) {
        return wrap == IndirectWrap::off ? -1 : 0;
    }
    return (512 * 128 >> static_cast<int>(wrap)) - 1;
}

HWY_FLATTEN inline void bump_alpha(PixelQueue& queue, const Step& step) {
    const int spare = spare_bits(step.lookup.format);
    const int up = spare == 0 ? 0 : 8 - spare;
    const Shorts low_bits = shorts(step.source == 1 ? 7 : 0);
    for_each_vector(queue, step, [&](Shorts texel, Shorts, Shorts, Shorts) HWY_ATTR {
        const Shorts alpha = hn::ShiftLeftSame(texel, up) & shorts(0xF8);
        return alpha | (hn::ShiftRight<5>(alpha) & low_bits);
    });
}

/// What the indirect texel's s, t and u are multiplied by, for one axis.
constexpr std::array<int, 3> indirect_factors(IndirectMatrixKind kind,
                                              const std::array<IndirectMatrix::Element, 3>& row) {
    if (kind == IndirectMatrixKind::constant) {
        return {row[0].raw(), row[1].raw(), row[2].raw()};
    }
    return {kind == IndirectMatrixKind::scale_s ? 1 : 0, kind == IndirectMatrixKind::scale_t ? 1 : 0, 0};
}

/// `General` allows for u, and for the matrices that are made of the position.
template <bool General>
HWY_FLATTEN void offset_position_as(PixelQueue& queue, const Step& step, int exponent,
                                    std::array<std::array<int, 3>, 2> factors) {
    const IndirectLookup lookup = step.lookup;
    const bool scales = General && lookup.kind != IndirectMatrixKind::constant;
    // An element has ten fraction bits, and a position seven.
    const int down = (scales ? 8 : 3) + std::max(-exponent, 0);
    const int up = std::max(exponent, 0);
    const int spare = spare_bits(lookup.format);
    const int bias = lookup.format == IndirectFormat::bits8 ? -128 : 1;
    const std::array biases{shorts(lookup.bias[0] ? bias : 0), shorts(lookup.bias[1] ? bias : 0),
                            shorts(lookup.bias[2] ? bias : 0)};
    const std::array kept{ints(kept_bits(lookup.wrap_s)), ints(kept_bits(lookup.wrap_t))};
    const PixelQueue::Position& own = queue.positions[step.coordinate];
    const PixelQueue::Position& previous = queue.positions[step.other_coordinate];
    std::array texel{Reader(queue, step.in[0]), Reader(queue, step.in[1]), Reader(queue, step.in[2])};
    const auto next = [&](std::size_t i)
                          HWY_ATTR { return hn::ShiftRightSame(texel[i].next(), spare) + biases[i]; };

    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        const Wide st = join_halves(next(0), next(1));
        const Wide u = join_halves(next(2), shorts(0));
        for (int half = 0; half < 2; ++half) {
            const int at = first + half * lanes;
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const Ints position = hn::Load(di, &own[axis][at]);
                Ints raw =
                    ops::multiply_add_halves(hn::BitCast(ds, st[half]), factors[axis][0], factors[axis][1]);
                if constexpr (General) {
                    raw = scales
                              ? raw * position
                              : raw + ops::multiply_add_halves(hn::BitCast(ds, u[half]), factors[axis][2], 0);
                }
                const Ints moved = hn::ShiftLeftSame(hn::ShiftRightSame(raw, down), up);
                const Ints sum = (position & kept[axis]) + moved + hn::Load(di, &previous[axis][at]);
                // Positions have 24 bits.
                hn::Store(hn::ShiftRight<8>(hn::ShiftLeft<8>(sum)), di,
                          &queue.positions[offset_coordinate][axis][at]);
            }
        }
    }
}

HWY_INLINE void offset_position(PixelQueue& queue, const Step& step, const Uniforms& uniforms) {
    const IndirectMatrixKind kind = step.lookup.kind;
    const IndirectMatrix& matrix = uniforms.indirect_matrices[step.lookup.matrix];
    const std::array factors{indirect_factors(kind, matrix.rows[0]), indirect_factors(kind, matrix.rows[1])};
    const bool simple = kind == IndirectMatrixKind::constant && factors[0][2] == 0 && factors[1][2] == 0;
    (simple ? offset_position_as<false> : offset_position_as<true>)(queue, step, matrix.exponent, factors);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
