// Skips triangles that lie behind all that a tile already holds. It changes no pixel.

#if defined(RETRORASTER_SURFACE_HORIZON_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SURFACE_HORIZON_INL
#undef RETRORASTER_SURFACE_HORIZON_INL
#else
#define RETRORASTER_SURFACE_HORIZON_INL
#endif

#include <bit>

#include <hwy/highway.h>

#include <retroraster/raster/surface_rasterizer.hpp>
#include <retroraster/simd/masks-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The farthest depth in each 8x8 block of a tile, as of when it was last looked at.
class Horizon {
public:
    HWY_INLINE Horizon(const float* depths, std::ptrdiff_t stride) : depths_(depths), stride_(stride) {
        farthest_.fill(no_depth);
    }

    /// What of `area` lies within the blocks where something at `depth` or beyond can show. It is then taken
    /// to be drawn in.
    [[nodiscard]] HWY_INLINE Rect narrowed(const Rect& area, float depth) {
        const Point origin{area.left & -side, area.top & -side};
        const unsigned columns =
            (2U << (area.right - 1 - origin.x) / block) - (1U << (area.left - origin.x) / block);
        const unsigned rows =
            (16U << (area.bottom - 1 - origin.y) / block * 4) - (1U << (area.top - origin.y) / block * 4);
        unsigned open = 0;
        for (std::size_t at = 0; at < farthest_.size(); at += hn::Lanes(d)) {
            open |= static_cast<unsigned>(
                        simd::HWY_NAMESPACE::bits_of(d, hn::LoadU(d, &farthest_[at]) >= hn::Set(d, depth)))
                    << at;
        }
        open &= columns * 0x1111 & rows;
        if (open == 0) {
            return {};
        }
        changed_ |= open;
        const unsigned across = (open | open >> 4 | open >> 8 | open >> 12) & 15;
        const auto width = [](unsigned bits) { return static_cast<int>(std::bit_width(bits)); };
        const Rect blocks{std::countr_zero(across) * block, std::countr_zero(open) / 4 * block,
                          width(across) * block, (width(open) + 3) / 4 * block};
        const Rect left = intersection(area, blocks.moved(origin));
        pixels_drawn_ += left.width() * left.height();
        return left;
    }

    /// Looks again, if enough has been drawn to pay for that.
    HWY_INLINE void update() {
        if (pixels_drawn_ < side * side / 2) {
            return;
        }
        for (pixels_drawn_ = 0; changed_ != 0; changed_ &= changed_ - 1) {
            const int index = std::countr_zero(changed_);
            const float* const corner = depths_ + index / 4 * block * stride_ + index % 4 * block;
            auto most = hn::LoadU(d, corner);
            for (int y = 0; y < block; ++y) {
                for (std::size_t x = 0; x < block; x += hn::Lanes(d)) {
                    most = hn::Max(most, hn::LoadU(d, corner + y * stride_ + x));
                }
            }
            farthest_[index] = hn::GetLane(hn::MaxOfLanes(d, most));
        }
    }

private:
    static constexpr int side = SurfaceTarget::tile_side;
    static constexpr int block = side / 4;
    static constexpr hn::CappedTag<float, block> d{};

    const float* depths_;
    std::ptrdiff_t stride_;
    std::array<float, 16> farthest_;
    unsigned changed_ = 0;
    int pixels_drawn_ = 0;
};

}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
