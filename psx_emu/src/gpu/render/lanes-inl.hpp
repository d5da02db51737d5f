// How pixels sit in vectors. Drawing goes by blocks of 8x2 pixels: one vector of 16-bit lanes, or two where
// vectors have 128 bits.

#if defined(RETRORASTER_PSX_LANES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_LANES_INL
#undef RETRORASTER_PSX_LANES_INL
#else
#define RETRORASTER_PSX_LANES_INL
#endif

#include <array>
#include <cstdint>
#include <cstring>

#include <hwy/highway.h>

#include <retroraster/simd/halves-inl.hpp>

#include "gpu/render/tile_renderer.hpp"
#include "gpu/video_memory.hpp"

// Whole vectors are loaded and stored, so a fetch can overlap another thread's store to a nearby tile. No
// result depends on their order: the words that a batch changes reach only lanes that are discarded, and its
// texels are at most written back as they were. So the thread sanitizer is told to pass over the fetch.
#if HWY_COMPILER_MSVC
#define RR_MAY_OVERLAP_STORES
#else
#define RR_MAY_OVERLAP_STORES __attribute__((no_sanitize("thread")))
#endif

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Wider vectors would mostly hold pixels outside the primitive.
using PixelTag = hn::CappedTag<std::uint16_t, block_size.area()>;
using Pixels = hn::Vec<PixelTag>;
using PixelMask = hn::Mask<PixelTag>;
inline constexpr PixelTag d16;
inline constexpr int rows_per_vector = hn::MaxLanes(d16) / block_size.width;
inline constexpr int vectors_per_block = block_size.height / rows_per_vector;
inline constexpr hn::RebindToSigned<PixelTag> signed16;
inline constexpr hn::Repartition<std::uint8_t, PixelTag> d8;

using WideTag = hn::Repartition<std::int32_t, PixelTag>;
using Wide = hn::Vec<WideTag>;
inline constexpr WideTag d32;

/// 32 bits for each lane of Pixels.
struct WidePixels {
    Wide even;
    Wide odd;
};

HWY_INLINE Pixels splat(std::uint16_t value) {
    return hn::Set(d16, value);
}

HWY_INLINE PixelMask has_top_bit(Pixels values) {
    return hn::MaskFromVec(hn::BitCast(d16, hn::BroadcastSignBit(hn::BitCast(signed16, values))));
}

HWY_INLINE Pixels low_halves(const WidePixels& wide) {
    return simd::HWY_NAMESPACE::low_halves(d16, wide.even, wide.odd);
}

HWY_INLINE Pixels high_halves(const WidePixels& wide) {
    return simd::HWY_NAMESPACE::high_halves(d16, wide.even, wide.odd);
}

/// Sixteen bytes from `first`, then from the same place in each further row that a vector holds. Rows are
/// `stride` pixels apart.
template <class D = PixelTag>
HWY_INLINE hn::Vec<D> load_rows(const void* first, std::ptrdiff_t stride) {
    const auto* bytes = static_cast<const std::uint8_t*>(first);
    if constexpr (hn::MaxLanes(D{}) == block_size.width) {
        return hn::BitCast(D{}, hn::LoadU(hn::Repartition<std::uint8_t, D>(), bytes));
    } else {
        return hn::Combine(D{}, load_rows<hn::Half<D>>(bytes + sizeof(Pixel) * stride, stride),
                           load_rows<hn::Half<D>>(bytes, stride));
    }
}

template <class D = PixelTag>
HWY_INLINE void store_rows(hn::Vec<D> pixels, Pixel* first, std::ptrdiff_t stride) {
    if constexpr (hn::MaxLanes(D{}) == block_size.width) {
        hn::Store(pixels, D{}, first);
    } else {
        const hn::Half<D> half;
        hn::Store(hn::LowerHalf(half, pixels), half, first);
        hn::Store(hn::UpperHalf(half, pixels), half, first + stride);
    }
}

/// The 32 bits at `address_of(First)`, `address_of(First + 2)` and so on, in each run of `Count` lanes.
template <int First, int Count, typename AddressOf>
HWY_INLINE RR_MAY_OVERLAP_STORES Wide load_every_other(const AddressOf& address_of) {
    if constexpr (Count == 1) {
        std::int32_t word = 0;
        std::memcpy(&word, address_of(First), sizeof(word));
        return hn::Set(d32, word);
    } else {
        const Wide low = load_every_other<First, Count / 2>(address_of);
        const Wide high = load_every_other<First + Count, Count / 2>(address_of);
        const hn::Repartition<std::uint64_t, WideTag> pairs;
        if constexpr (Count == 2) {
            return hn::OddEven(high, low);
        } else if constexpr (Count == 4) {
            return hn::BitCast(d32, hn::OddEven(hn::BitCast(pairs, high), hn::BitCast(pairs, low)));
        } else {
            return hn::OddEvenBlocks(high, low);
        }
    }
}

/// The word at `address_of(lane)` in each lane. The word after each is read too. Loading into all lanes and
/// blending is quicker on AMD's processors than inserting, and much quicker than their gathers.
template <typename AddressOf>
HWY_INLINE Pixels assemble(const AddressOf& address_of) {
    constexpr int count = hn::MaxLanes(d32);
    return low_halves({load_every_other<0, count>(address_of), load_every_other<1, count>(address_of)});
}

/// A word that holds the same 16 bits twice is loaded into all lanes with no shuffle.
HWY_INLINE Pixels splat_doubled(std::int32_t doubled) {
    return hn::BitCast(d16, hn::Set(d32, doubled));
}

template <int Count, typename ValueAt>
constexpr std::array<std::int32_t, Count> table_of(const ValueAt& value_at) {
    std::array<std::int32_t, Count> table{};
    for (int at = 0; at < Count; ++at) {
        table[at] = value_at(at);
    }
    return table;
}

/// The pixels of the vector that starts at row `row` of a block, within their tile.
class Site {
public:
    HWY_INLINE Site(unsigned block, int row) {
        // By column of blocks, and by row of blocks: the coordinates of a block's even pixels.
        constexpr int evens = block_size.area() / 2;
        constexpr int across = BlockMasks::blocks_across;
        alignas(32) static constexpr auto columns = table_of<across * evens>(
            [](int at) { return at / evens * block_size.width + at * 2 % block_size.width; });
        alignas(32) static constexpr auto rows =
            table_of<tile_side * block_size.width / 2>([](int at) { return at * 2 / block_size.width; });
        even_x_ = hn::Load(d32, &columns[std::size_t{block} % across * evens]);
        y_ = hn::Load(d32, &rows[std::size_t{block} / across * evens + row * block_size.width / 2]);
    }

    /// The positions of the even lanes.
    [[nodiscard]] HWY_INLINE Wide even_x() const { return even_x_; }
    [[nodiscard]] HWY_INLINE Wide y() const { return y_; }

    [[nodiscard]] HWY_INLINE WidePixels evaluate(const Plane& plane, std::size_t slot) const {
        const Wide per_x = hn::Set(d32, plane.per_x[slot]);
        const Wide even =
            per_x * even_x_ + hn::Set(d32, plane.per_y[slot]) * y_ + hn::Set(d32, plane.offset[slot]);
        return {even, even + per_x};
    }

private:
    Wide even_x_;
    Wide y_;
};

/// Calls `visit(vector, fragment, row)` for each vector of fragment `index` of a queue. Vectors count from
/// the queue's first.
template <typename Visit>
HWY_INLINE void for_each_vector_of(const FragmentQueue& queue, std::size_t index, const Visit& visit) {
    for (int part = 0; part < vectors_per_block; ++part) {
        visit(index * vectors_per_block + part, queue.fragments[index], part * rows_per_vector);
    }
}

template <typename Visit>
HWY_INLINE void for_each_vector(const FragmentQueue& queue, const Visit& visit) {
    for (std::size_t index = 0, count = queue.count; index < count; ++index) {
        for_each_vector_of(queue, index, visit);
    }
}

/// One tile of a target or of a depth plane.
template <typename Value>
class TileView {
public:
    TileView(ImageView<Value> surface, const BlockOffsets& offsets, Point origin)
        : first_(&surface(origin.x, origin.y)), offsets_(offsets), stride_(surface.stride()) {}

    [[nodiscard]] std::ptrdiff_t stride() const { return stride_; }
    /// The start of a row of a block.
    [[nodiscard]] Value* at(std::size_t block, int row) const {
        return first_ + offsets_[block] + row * stride_;
    }

private:
    Value* first_;
    const BlockOffsets& offsets_;
    std::ptrdiff_t stride_;
};

/// What the pixel kernels are given.
struct Tile {
    const RenderInput& input;
    Point origin;
    TileScratch& scratch;

    [[nodiscard]] TileView<Pixel> pixels() const { return {input.target, input.block_offsets, origin}; }
    [[nodiscard]] const FineCorners& fine_corners(std::size_t slot) const {
        return input.source.fine_corners[scratch.primitives.number(slot)];
    }
};

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
