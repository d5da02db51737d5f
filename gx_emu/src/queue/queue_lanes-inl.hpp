// Reading and writing a PixelQueue's planes, and the stages that do so in other files.

#if defined(RETRORASTER_GX_QUEUE_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_QUEUE_LANES_INL
#undef RETRORASTER_GX_QUEUE_LANES_INL
#else
#define RETRORASTER_GX_QUEUE_LANES_INL
#endif

#include <retroraster/simd/halves-inl.hpp>

#include "batch/batch.hpp"
#include "queue/pixel_queue.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

using ShortTag = hn::Repartition<std::int16_t, IntTag>;
using Shorts = hn::Vec<ShortTag>;
inline constexpr ShortTag ds;
inline constexpr hn::RebindToUnsigned<ShortTag> du;
inline constexpr int short_lanes = 2 * lanes;

HWY_INLINE Shorts shorts(int value) {
    return hn::Set(ds, static_cast<std::int16_t>(value));
}

/// A shift that brings in zeros.
template <int Bits>
HWY_INLINE Shorts shift_down(Shorts value) {
    return hn::BitCast(ds, hn::ShiftRight<Bits>(hn::BitCast(du, value)));
}

/// The pixels of one vector of a plane, with 32 bits each.
using Wide = std::array<Ints, 2>;

HWY_INLINE Wide load_wide(const PixelQueue::Words& words, int first) {
    return {hn::Load(di, &words[first]), hn::Load(di, &words[first + lanes])};
}

HWY_INLINE void store_wide(const Wide& wide, PixelQueue::Words& words, int first) {
    hn::Store(wide[0], di, &words[first]);
    hn::Store(wide[1], di, &words[first + lanes]);
}

HWY_INLINE Shorts low_halves(const Wide& wide) {
    return ops::low_halves(ds, wide[0], wide[1]);
}

HWY_INLINE Shorts high_halves(const Wide& wide) {
    return ops::high_halves(ds, wide[0], wide[1]);
}

/// The inverse of those two.
HWY_INLINE Wide join_halves(Shorts low, Shorts high) {
    const Wide pairs{hn::BitCast(di, low), hn::BitCast(di, high)};
    return {hn::BitCast(di, low_halves(pairs)), hn::BitCast(di, high_halves(pairs))};
}

/// A plane's values with 32 bits each.
HWY_INLINE Wide to_wide(Shorts values) {
    return {ops::multiply_add_halves(values, 1, 0), hn::ShiftRight<16>(hn::BitCast(di, values))};
}

/// Walks along an operand: through a plane, or on the spot for a uniform.
class Reader {
public:
    HWY_INLINE Reader(PixelQueue& queue, Operand operand)
        : next_(operand < Operand::first_plane ? queue.uniforms[static_cast<std::size_t>(operand)].data()
                                               : queue.plane(operand)),
          step_(operand < Operand::first_plane ? 0 : short_lanes) {}

    HWY_INLINE Shorts next() {
        const Shorts value = hn::Load(ds, next_);
        next_ += step_;
        return value;
    }

private:
    const std::int16_t* next_;
    std::ptrdiff_t step_;
};

/// sampler.cpp: runs a `sample` step.
void sample_texture(PixelQueue& queue, const Step& step, const BoundTexture& texture);

/// shader.cpp: runs `program` on what the rasterizer left in the queue, and then the Z texture. With `color`,
/// it adds fog and leaves the queue's colours; with `tests`, it marks the pixels that fail the alpha test.
void shade(PixelQueue& queue, const DrawState& state, const Program& program, bool color, bool tests);

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
