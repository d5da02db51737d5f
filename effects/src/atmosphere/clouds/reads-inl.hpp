// Reads tables for a whole batch, in three short loops: one finds the cells, one loads them, and one
// interpolates. The noises outgrow the caches, and this way the processor waits for many loads at once.

#if defined(RETRORASTER_CLOUDS_READS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_READS_INL
#undef RETRORASTER_CLOUDS_READS_INL
#else
#define RETRORASTER_CLOUDS_READS_INL
#endif

#include <cstring>

#include <retroraster/simd/halves-inl.hpp>

#include "atmosphere/clouds/field.hpp"
#include "atmosphere/common/grids-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

HWY_INLINE Floats at_least_zero(Floats value) {
    return hn::Max(value, splat(0.0F));
}

HWY_INLINE FloatMask positive(Floats value) {
    return value > splat(0.0F);
}

/// Pairs of 32-bit words that a batch is about to interpolate.
class CellReads {
public:
    HWY_INLINE void plan(std::size_t at, Ints first_word, std::initializer_list<FinePlace> places) {
        hn::Store(first_word, ints, &indices_[at]);
        for (Words* axis = steps_.data(); const FinePlace& place : places) {
            hn::Store(place.steps, ints, &(*axis++)[at]);
        }
    }

    /// Plain loads overlap their misses better than gather instructions do.
    HWY_INLINE void fetch(const void* table, std::size_t count) {
        for (std::size_t at = 0; at < count; at += float_lanes) {
            HWY_UNROLL(16)
            for (std::size_t i = at; i < at + float_lanes; ++i) {
                std::memcpy(&words_[2 * i], static_cast<const std::int32_t*>(table) + indices_[i],
                            2 * sizeof(std::int32_t));
                HWY_FENCE;  // Or the compiler makes gathers of them.
            }
        }
    }

    [[nodiscard]] HWY_INLINE FinePlace place(int axis, std::size_t at) const {
        return FinePlace(hn::Load(ints, &steps_[axis][at]));
    }

    [[nodiscard]] HWY_INLINE std::array<Ints, 2> pairs(std::size_t at) const {
        const Ints low = hn::Load(ints, &words_[2 * at]);
        const Ints high = hn::Load(ints, &words_[2 * at + float_lanes]);
        return {hn::ConcatEven(ints, high, low), hn::ConcatOdd(ints, high, low)};
    }

private:
    static constexpr std::size_t capacity = batch_capacity + widest_vector;
    using Words = std::array<std::int32_t, capacity>;

    alignas(64) Words indices_;
    alignas(64) std::array<Words, 3> steps_;
    alignas(64) std::array<std::int32_t, 2 * capacity> words_;
};

/// Of two neighbouring words of a PairMap, in blended units.
HWY_INLINE std::array<Floats, 2> blend_channels(const std::array<Ints, 2>& sides, FinePlace across,
                                                FinePlace down) {
    using namespace simd::HWY_NAMESPACE;
    const auto weights = hn::BitCast(int_halves, down.byte_weights());
    const Ints left = hn::BitCast(ints, multiply_add_bytes(hn::BitCast(int_halves, sides[0]), weights));
    const Ints right = hn::BitCast(ints, multiply_add_bytes(hn::BitCast(int_halves, sides[1]), weights));
    return {blend_halves(hn::BitCast(ints, low_halves(int_halves, left, right)), across.short_weights()),
            blend_halves(hn::BitCast(ints, high_halves(int_halves, left, right)), across.short_weights())};
}

/// Those vectors of a batch that have a lane above 0.
class BusyVectors {
public:
    HWY_INLINE BusyVectors(const Values& values, std::size_t count) {
        std::size_t busy = 0;
        for (std::size_t at = 0; at < count; at += float_lanes) {
            starts_[busy] = static_cast<std::uint32_t>(at);
            busy += any(positive(load(values, at))) ? 1 : 0;
        }
        lanes_ = busy * float_lanes;
    }

    [[nodiscard]] std::size_t lanes() const { return lanes_; }
    /// Where the vector starts that would be at `packed` with the others left out.
    [[nodiscard]] std::size_t start_of(std::size_t packed) const { return starts_[packed / float_lanes]; }

private:
    std::array<std::uint32_t, batch_capacity / float_lanes + 1> starts_;
    std::size_t lanes_ = 0;
};

/// Calls `take(at, noise)` with the noise, from 0 to 1, at the cells `cell_of(at)`. It means nothing in lanes
/// where `wanted` is not above 0, and vectors of only those are skipped.
template <typename CellOf, typename Take>
HWY_INLINE void read_noise(const ByteVolume& noise, const Values& wanted, std::size_t count,
                           const CellOf& cell_of, const Take& take) {
    constexpr int bits = cloud_noise_bits;
    const BusyVectors busy(wanted, count);
    CellReads reads;
    for (std::size_t at = 0; at < busy.lanes(); at += float_lanes) {
        const Vectors cell = cell_of(busy.start_of(at));
        const FinePlace across(cell.x);
        const FinePlace up(cell.y);
        const FinePlace deep(cell.z);
        const Ints row = hn::ShiftLeft<bits>(deep.cell(bits)) | up.cell(bits);
        const auto needed = hn::RebindMask(ints, positive(load(wanted, busy.start_of(at))));
        reads.plan(at, hn::IfThenElseZero(needed, hn::ShiftLeft<bits>(row) + row + across.cell(bits)),
                   {across, up, deep});
    }
    reads.fetch(noise.cells.data(), busy.lanes());
    for (std::size_t at = 0; at < busy.lanes(); at += float_lanes) {
        const Floats value =
            blend_cube(reads.pairs(at), reads.place(0, at), reads.place(1, at), reads.place(2, at));
        take(busy.start_of(at), value * splat(1 / (255 * blended_unit)));
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
