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

#include <hwy/highway.h>

#include <retroraster/simd/halves-inl.hpp>

#include "gpu/render/tile_renderer.hpp"
#include "gpu/video_memory.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// Wider vectors would mostly hold pixels outside the primitive.
using PixelTag = hn::CappedTag<std::uint16_t, block_size.area()>;
using Pixels = hn::Vec<PixelTag>;
using PixelMask = hn::Mask<PixelTag>;
inline constexpr PixelTag d16;
inline constexpr int rows_per_vector = hn::MaxLanes(d16) / block_size.width;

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
    const hn::Repartition<std::uint8_t, D> d8;
    if constexpr (hn::MaxLanes(D{}) == block_size.width) {
        return hn::BitCast(D{}, hn::LoadU(d8, bytes));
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

/// The pixels of one vector.
class Site {
public:
    HWY_INLINE explicit Site(Point first) : first_(first) {
        alignas(32) static constexpr std::array<std::int32_t, 8> columns{0, 2, 4, 6, 0, 2, 4, 6};
        alignas(32) static constexpr std::array<std::int32_t, 8> rows{0, 0, 0, 0, 1, 1, 1, 1};
        even_x_ = hn::Set(d32, first.x) + hn::Load(d32, columns.data());
        y_ = hn::Set(d32, first.y) + hn::Load(d32, rows.data());
    }

    /// Given the site at the corner of a tile, the one that starts at row `row` of a block.
    [[nodiscard]] HWY_INLINE Site in_block(unsigned block, int row) const {
        // From a table, a coordinate is loaded into all lanes at once.
        static constexpr auto origins = [] {
            std::array<Point, BlockMasks::count> table;
            for (unsigned i = 0; i < table.size(); ++i) {
                table[i] = block_origin(i);
            }
            return table;
        }();
        Site site = *this;
        site.first_ = first_ + origins[block] + Point{0, row};
        site.even_x_ += hn::Set(d32, origins[block].x);
        site.y_ += hn::Set(d32, origins[block].y + row);
        return site;
    }

    /// The leftmost pixel of the top row.
    [[nodiscard]] Point first() const { return first_; }
    /// The positions of the even lanes.
    [[nodiscard]] HWY_INLINE Wide even_x() const { return even_x_; }
    [[nodiscard]] HWY_INLINE Wide y() const { return y_; }

    [[nodiscard]] HWY_INLINE WidePixels evaluate(const Plane& plane) const {
        const Wide per_x = hn::Set(d32, plane.per_x);
        const Wide even = per_x * even_x_ + hn::Set(d32, plane.per_y) * y_ + hn::Set(d32, plane.offset);
        return {even, even + per_x};
    }

private:
    Point first_;
    Wide even_x_;
    Wide y_;
};

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
