// The depth test, which goes before the pixel pipeline's two passes, and the depth write, which follows them.

#if defined(RETRORASTER_PSX_DEPTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_DEPTH_INL
#undef RETRORASTER_PSX_DEPTH_INL
#else
#define RETRORASTER_PSX_DEPTH_INL
#endif

#include <algorithm>
#include <bit>
#include <span>

#include "gpu/render/pixel_pipeline-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// The depths of a queue that holds one primitive. A vector holds all or half of a row of a block.
class FragmentDepths {
public:
    /// Removes from `queue` the pixels that fail the test, if `material` has it. A pixel in `taken` was
    /// drawn by a later primitive, so there a tie fails.
    HWY_INLINE void test(const Tile& tile, Material material, FragmentQueue& queue, const BlockMasks& taken) {
        const Interpolator interpolate(tile.fine_corners(queue.fragments[0].slot), tile.origin);
        const TileView plane(tile.input.depths, tile.input.block_offsets, tile.origin);
        const unsigned tested = material.tests_depth() ? ~0U : 0;
        std::size_t kept = 0;
        for (Fragment fragment : std::span(queue.fragments).first(queue.count)) {
            const unsigned block = fragment.block;
            const Wide start = interpolate.start(block_origin(block));
            const auto compare = [&](const auto& holds) HWY_ATTR {
                std::uint64_t bits = 0;
                for (int pixel = 0; pixel < pixels_per_block; pixel += lanes) {
                    const Wide stored = hn::BitCast(d32, hn::Load(words, place_of(plane, block, pixel)));
                    bits |= simd::HWY_NAMESPACE::bits_of(d32,
                                                         holds(hn::Load(d32, &depths_[block][pixel]), stored))
                            << pixel;
                }
                return static_cast<std::uint16_t>(bits);
            };
            for (int pixel = 0; pixel < pixels_per_block; pixel += lanes) {
                hn::Store(interpolate.at(start, within_block(pixel)), d32, &depths_[block][pixel]);
            }
            unsigned mask =
                fragment.pixels &
                ~(compare([](Wide ours, Wide stored) HWY_ATTR { return ours > stored; }) & tested);
            // Few pixels pass where a nearer primitive has been.
            if (const unsigned contested = mask & taken.masks[block]; contested != 0) [[unlikely]] {
                mask &=
                    ~(compare([](Wide ours, Wide stored) HWY_ATTR { return ours == stored; }) & contested);
            }
            fragment.pixels = static_cast<std::uint16_t>(mask);
            queue.fragments[kept] = fragment;
            kept += mask != 0 ? 1 : 0;
        }
        queue.count = kept;
    }

    /// Writes the depths of the queue's pixels, and adds those to `written`.
    HWY_INLINE void write(const Tile& tile, const FragmentQueue& queue, BlockMasks& written) const {
        alignas(64) static constexpr std::array<std::uint32_t, pixels_per_block> pixel_bits{
            0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
            0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
        const TileView plane(tile.input.depths, tile.input.block_offsets, tile.origin);
        for (const Fragment fragment : std::span(queue.fragments).first(queue.count)) {
            const auto mask = hn::Set(words, fragment.pixels);
            written.masks[fragment.block] |= fragment.pixels;
            for (int pixel = 0; pixel < pixels_per_block; pixel += lanes) {
                std::uint32_t* const stored = place_of(plane, fragment.block, pixel);
                hn::Store(hn::IfThenElse(hn::TestBit(mask, hn::Load(words, &pixel_bits[pixel])),
                                         hn::BitCast(words, hn::Load(d32, &depths_[fragment.block][pixel])),
                                         hn::Load(words, stored)),
                          words, stored);
            }
        }
    }

    /// `pixel` counts as the bits of a block's mask do.
    [[nodiscard]] std::uint32_t at(unsigned block, unsigned pixel) const { return depths_[block][pixel]; }

private:
    static constexpr hn::RebindToUnsigned<WideTag> words{};
    static constexpr int lanes = hn::MaxLanes(d32);
    static constexpr int pixels_per_block = block_size.area();

    static constexpr Point within_block(int pixel) {
        return {pixel % block_size.width, pixel / block_size.width};
    }

    static std::uint32_t* place_of(const TileView<std::uint32_t>& tile, unsigned block, int pixel) {
        return tile.at(block, within_block(pixel).y) + within_block(pixel).x;
    }

    /// Works in 32 bits that wrap, from the tile's corner. Across a tile that strays by a quarter at most.
    class Interpolator {
    public:
        HWY_INLINE Interpolator(const FineCorners& corners, Point origin) {
            const auto [first, second, third] = corners.depth;
            const TilePlane plane = TilePlaneFitter(corners, origin).fit(first, second, third);
            per_x_ = to_fixed(plane.per_x);
            per_y_ = to_fixed(plane.per_y);
            first_row_ = splat32(to_fixed(plane.at_origin + 0.5)) + hn::Iota(d32, 0) * splat32(per_x_);
            least_ = splat32(range_of(corners.depth).first);
            most_ = splat32(range_of(corners.depth).second);
        }

        /// For the block whose first pixel is `first` in its tile.
        [[nodiscard]] HWY_INLINE Wide start(Point first) const { return first_row_ + step(first); }
        [[nodiscard]] HWY_INLINE Wide at(Wide start, Point offset) const {
            return hn::Min(hn::Max(hn::ShiftRight<fraction_bits>(start + step(offset)), least_), most_);
        }

    private:
        static constexpr int fraction_bits = 7;

        static std::uint32_t to_fixed(double value) {
            return static_cast<std::uint32_t>(
                std::bit_cast<std::uint64_t>(value * (1 << fraction_bits) + integer_rounder));
        }
        static HWY_INLINE Wide splat32(std::uint32_t value) {
            return hn::BitCast(d32, hn::Set(words, value));
        }
        [[nodiscard]] HWY_INLINE Wide step(Point by) const { return splat32(per_x_ * by.x + per_y_ * by.y); }

        Wide first_row_;
        Wide least_;
        Wide most_;
        std::uint32_t per_x_;
        std::uint32_t per_y_;
    };

    alignas(64) std::array<std::array<std::int32_t, pixels_per_block>, BlockMasks::count> depths_;
};

/// Draws and empties a queue of one primitive, with depth or without. `taken` is as for
/// FragmentDepths::test(). The pixels whose depth it writes are added to `written`, which may be the same.
HWY_NOINLINE HWY_FLATTEN inline void draw_with_depth(const Tile& tile, FragmentQueue& queue,
                                                     const BlockMasks& taken, BlockMasks& written) {
    const Material material = tile.scratch.primitives.material(queue.fragments[0].slot);
    queue.style = material.style();
    FragmentDepths depths;
    if (material.has_depth()) {
        depths.test(tile, material, queue, taken);
        if (queue.count == 0) {
            return;
        }
    }
    Texels texels;
    fetch_texels(tile, queue, texels);
    if (material.writes_depth()) {
        keep_writable(tile, queue, texels);
        depths.write(tile, queue, written);
    }
    write_queue<Turn::in_order>(tile, queue, texels);
}

/// Runs the same stages on a queue of one pixel, and stops short of writing it.
HWY_INLINE Verdict judge(const Tile& tile, FragmentQueue& queue) {
    const Fragment fragment = queue.fragments[0];
    const Material material = tile.scratch.primitives.material(fragment.slot);
    queue.style = material.style();
    std::optional<std::uint32_t> depth;
    if (material.has_depth()) {
        FragmentDepths depths{};
        depths.test(tile, material, queue, {});
        depth = depths.at(fragment.block, static_cast<unsigned>(std::countr_zero(fragment.pixels)));
        if (queue.count == 0) {
            return {PixelFate::depth_test, depth};
        }
    }
    Texels texels;
    fetch_texels(tile, queue, texels);
    const auto is_writable = [&]() HWY_ATTR {
        queue.fragments[0] = fragment;
        keep_writable(tile, queue, texels);
        return queue.fragments[0].pixels != 0;
    };
    if (is_writable()) {
        return {PixelFate::written, depth};
    }
    queue.style.bits &= ~Material::checks_mask_bit;
    return {is_writable() ? PixelFate::mask_bit : PixelFate::transparent_texel, depth};
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
