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

/// What the indirect texel `stu` adds to `position` along one axis, before the matrix's exponent.
HWY_INLINE Ints displacement(IndirectMatrixKind kind, const std::array<IndirectMatrix::Element, 3>& row,
                             const std::array<Ints, 3>& stu, Ints position) {
    if (kind == IndirectMatrixKind::constant) {
        // From ten fraction bits to a position's seven.
        return hn::ShiftRight<3>(ints(row[0].raw()) * stu[0] + ints(row[1].raw()) * stu[1] +
                                 ints(row[2].raw()) * stu[2]);
    }
    if (kind == IndirectMatrixKind::off) {
        return ints(0);
    }
    return hn::ShiftRight<8>(position * stu[kind == IndirectMatrixKind::scale_s ? 0 : 1]);
}

HWY_FLATTEN inline void offset_position(PixelQueue& queue, const Step& step, const Uniforms& uniforms) {
    const IndirectLookup lookup = step.lookup;
    const IndirectMatrix matrix = uniforms.indirect_matrices[lookup.matrix];
    const int spare = spare_bits(lookup.format);
    const int bias = lookup.format == IndirectFormat::bits8 ? -128 : 1;
    const std::array kept{kept_bits(lookup.wrap_s), kept_bits(lookup.wrap_t)};
    const PixelQueue::Position& own = queue.positions[step.coordinate];
    const PixelQueue::Position& previous = queue.positions[step.other_coordinate];
    std::array texel{Reader(queue, step.in[0]), Reader(queue, step.in[1]), Reader(queue, step.in[2])};

    for (int first = 0, end = queue.count; first < end; first += short_lanes) {
        std::array<std::array<Ints, 3>, 2> stu;
        for (std::size_t i = 0; i < 3; ++i) {
            const Ints pairs = hn::BitCast(
                di, hn::ShiftRightSame(texel[i].next(), spare) + shorts(lookup.bias[i] ? bias : 0));
            stu[0][i] = hn::ShiftRight<16>(hn::ShiftLeft<16>(pairs));
            stu[1][i] = hn::ShiftRight<16>(pairs);
        }
        for (int half = 0; half < 2; ++half) {
            const int at = first + half * lanes;
            for (std::size_t axis = 0; axis < 2; ++axis) {
                const Ints position = hn::Load(di, &own[axis][at]);
                const Ints raw = displacement(lookup.kind, matrix.rows[axis], stu[half], position);
                const Ints moved = hn::ShiftLeftSame(hn::ShiftRightSame(raw, std::max(-matrix.exponent, 0)),
                                                     std::max(matrix.exponent, 0));
                const Ints sum = (position & ints(kept[axis])) + moved + hn::Load(di, &previous[axis][at]);
                // Positions have 24 bits.
                hn::Store(hn::ShiftRight<8>(hn::ShiftLeft<8>(sum)), di,
                          &queue.positions[offset_coordinate][axis][at]);
            }
        }
    }
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
