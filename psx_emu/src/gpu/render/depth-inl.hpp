// The depth test, which goes before the pixel pipeline's two passes, and the depth write, which follows them.

#if defined(RETRORASTER_PSX_DEPTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_DEPTH_INL
#undef RETRORASTER_PSX_DEPTH_INL
#else
#define RETRORASTER_PSX_DEPTH_INL
#endif

#include <algorithm>
#include <bit>

#include "gpu/render/pixel_pipeline-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// The depths of one fragment. A vector holds all or half of a row of a block.
class FragmentDepths {
public:
    /// Removes from `fragment` the pixels that fail the test, if `material` has it. A pixel in `taken` was
    /// drawn by a later primitive, so there a tie fails.
    HWY_INLINE void test(const RenderInput& input, const Material& material, Fragment& fragment, Point origin,
                         const BlockMasks& taken) {
        const Interpolator interpolate(input.batch.fine_corners[fragment.primitive], origin);
        const TileView tile(input.depths, input.block_offsets, origin);
        const unsigned tested = material.tests_depth() ? ~0U : 0;
        std::uint64_t emptied = 0;
        for (std::uint64_t blocks = fragment.blocks; blocks != 0; blocks &= blocks - 1) {
            const auto block = static_cast<unsigned>(std::countr_zero(blocks));
            const Wide start = interpolate.start(block_origin(block));
            const auto compare = [&](const auto& holds) HWY_ATTR {
                std::uint64_t bits = 0;
                for (int pixel = 0; pixel < pixels_per_block; pixel += lanes) {
                    const Wide stored = hn::BitCast(d32, hn::Load(words, place_of(tile, block, pixel)));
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
                fragment.pixels.masks[block] &
                ~(compare([](Wide ours, Wide stored) HWY_ATTR { return ours > stored; }) & tested);
            // Few pixels pass where a nearer primitive has been.
            if (const unsigned contested = mask & taken.masks[block]; contested != 0) [[unlikely]] {
                mask &=
                    ~(compare([](Wide ours, Wide stored) HWY_ATTR { return ours == stored; }) & contested);
            }
            fragment.pixels.masks[block] = static_cast<std::uint16_t>(mask);
            emptied |= std::uint64_t{mask == 0 ? 1U : 0U} << block;
        }
        fragment.blocks &= ~emptied;
    }

    /// Writes the depths of the `drawn` pixels, and adds those to `written`.
    HWY_INLINE void write(const TileView<std::uint32_t> tile, const Fragment& fragment,
                          const BlockMasks& drawn, BlockMasks& written) const {
        alignas(64) static constexpr std::array<std::uint32_t, pixels_per_block> pixel_bits{
            0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
            0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
        for (std::uint64_t blocks = fragment.blocks; blocks != 0; blocks &= blocks - 1) {
            const auto block = static_cast<unsigned>(std::countr_zero(blocks));
            const auto mask = hn::Set(words, drawn.masks[block]);
            written.masks[block] |= drawn.masks[block];
            for (int pixel = 0; pixel < pixels_per_block; pixel += lanes) {
                std::uint32_t* const stored = place_of(tile, block, pixel);
                hn::Store(hn::IfThenElse(hn::TestBit(mask, hn::Load(words, &pixel_bits[pixel])),
                                         hn::BitCast(words, hn::Load(d32, &depths_[block][pixel])),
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

/// Draws any fragment, with depth or without. `taken` is as for FragmentDepths::test(). The pixels whose
/// depth it writes are added to `written`, which may be the same.
HWY_NOINLINE HWY_FLATTEN inline void draw_with_depth(const RenderInput& input, Fragment& fragment,
                                                     Point origin, const BlockMasks& taken,
                                                     BlockMasks& written) {
    const Material material = input.batch.primitives[fragment.primitive].material;
    FragmentDepths depths;
    if (material.has_depth()) {
        depths.test(input, material, fragment, origin, taken);
        if (fragment.blocks == 0) {
            return;
        }
    }
    Texels texels;
    fetch_fragment(input, material, fragment, origin, texels);
    BlockMasks drawn = no_pixels();
    if (material.writes_depth() && material.reads_background()) {
        find_writable(input, material, fragment, origin, texels, drawn);
    }
    write_fragment(input, material, fragment, origin, texels, drawn);
    if (material.writes_depth()) {
        depths.write({input.depths, input.block_offsets, origin}, fragment, drawn, written);
    }
}

/// Runs the same stages on a fragment of one pixel, and stops short of writing it.
HWY_INLINE Verdict judge(const RenderInput& input, Fragment& fragment, Point origin) {
    Material material = input.batch.primitives[fragment.primitive].material;
    const auto block = static_cast<unsigned>(std::countr_zero(fragment.blocks));
    std::optional<std::uint32_t> depth;
    if (material.has_depth()) {
        const auto pixel = static_cast<unsigned>(std::countr_zero(fragment.pixels.masks[block]));
        FragmentDepths depths;
        depths.test(input, material, fragment, origin, {});
        depth = depths.at(block, pixel);
        if (fragment.blocks == 0) {
            return {PixelFate::depth_test, depth};
        }
    }
    Texels texels;
    fetch_fragment(input, material, fragment, origin, texels);
    const auto is_writable = [&]() HWY_ATTR {
        BlockMasks written{};
        find_writable(input, material, fragment, origin, texels, written);
        return written.masks[block] != 0;
    };
    if (is_writable()) {
        return {PixelFate::written, depth};
    }
    material.bits &= ~Material::checks_mask_bit;
    return {is_writable() ? PixelFate::mask_bit : PixelFate::transparent_texel, depth};
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
