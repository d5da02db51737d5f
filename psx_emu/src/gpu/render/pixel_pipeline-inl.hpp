// Draws a queue of fragments in three passes: fetch its texels; modulate and dither; blend, mask and store.
// Short loops keep their constants in registers, and each pass has an instance for each kind of material that
// it tells apart.

#if defined(RETRORASTER_PSX_PIXEL_PIPELINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#undef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#else
#define RETRORASTER_PSX_PIXEL_PIPELINE_INL
#endif

#include <utility>

#include <retroraster/simd/masks-inl.hpp>

#include "gpu/render/color-inl.hpp"
#include "gpu/render/fine_texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// The lanes of the vector that starts at row `row` of a fragment.
HWY_INLINE PixelMask lanes_of(const Fragment& fragment, int row) {
    alignas(32) static constexpr std::array<std::uint16_t, 16> lane_bits{
        0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return hn::TestBit(splat(fragment.pixels),
                       hn::Load(d16, lane_bits.data() + std::ptrdiff_t{row} * block_size.width));
}

/// The inverse.
HWY_INLINE std::uint16_t pixels_in(PixelMask lanes, int row) {
    return static_cast<std::uint16_t>(simd::HWY_NAMESPACE::bits_of(d16, lanes) << (row * block_size.width));
}

HWY_INLINE PixelMask is_transparent(Pixels texel) {
    return texel == hn::Zero(d16);
}

/// The first pass. Without a texture, it does nothing.
HWY_INLINE void fetch_texels(const Tile& tile, const FragmentQueue& queue, Texels& texels) {
    using enum TextureDepth;
    static constexpr std::array row_loaders{load_texel_rows<bits4>, load_texel_rows<bits8>,
                                            load_texel_rows<bits15>};
    static constexpr std::array loaders{load_texels<bits4>, load_texels<bits8>, load_texels<bits15>};
    static constexpr std::array locators{locate_texels<PlainCoordinates>, locate_texels<PlainCoordinates>,
                                         locate_texels<AffineCoordinates>,
                                         locate_texels<PerspectiveCoordinates>};
    if (!queue.style.textured()) {
        return;
    }
    const auto depth = static_cast<std::size_t>(queue.style.depth());
    if (queue.style.sampling() == Sampling::in_rows) {
        row_loaders[depth](tile, queue, texels);
        return;
    }
    QueuePlaces places;
    locators[static_cast<std::size_t>(queue.style.sampling())](tile, queue, places, texels);
    loaders[depth](tile, queue, places, texels);
}

/// The second pass: the colours, before any blending. They have their texels' mask bits.
template <bool Textured, ColorSource Color>
HWY_FLATTEN void shade_pixels(const Tile& tile, const FragmentQueue& queue, const Texels& texels,
                              Texels& colors) {
    const Primitives& primitives = tile.scratch.primitives;
    const Quantizer<Textured ? modulated_bits : 0> quantize(queue.style.dither());
    for_each_vector(queue, [&](std::size_t vector, const Fragment& fragment, int row) HWY_ATTR {
        const std::size_t slot = fragment.slot;
        const Site site(fragment.block, row);
        const auto channel = [&](std::size_t i) HWY_ATTR {
            return Color == ColorSource::gouraud ? high_halves(site.evaluate(primitives.color[i], slot))
                                                 : splat_doubled(primitives.doubled_color[i][slot]);
        };
        if constexpr (Color == ColorSource::raw) {
            colors[vector] = splat_doubled(primitives.doubled_pixel[slot]);
        } else if constexpr (Textured) {
            const Pixels texel = texels[vector];
            colors[vector] =
                quantize(modulate(texel, {channel(0), channel(1), channel(2)}), fragment.block, row) |
                (texel & splat(mask_bit));
        } else {
            colors[vector] = quantize({channel(0), channel(1), channel(2)}, fragment.block, row);
        }
    });
}

/// Neither draws over a pixel that a later primitive owns.
enum class Turn : std::uint8_t {
    any,       ///< It is opaque, and comes to own the pixels that it draws.
    in_order,  ///< All that is beneath it has been drawn, so it may read the background.
};

/// The third pass.
template <Turn When, Blend Mode, bool Textured>
HWY_FLATTEN void write_pixels(const Tile& tile, const FragmentQueue& queue, const Texels& texels,
                              const Texels& colors) {
    TileScratch& scratch = tile.scratch;
    const TileView target = tile.pixels();
    const Pixels set_mask = splat(queue.style.sets_mask() ? mask_bit : 0);
    const Pixels check_mask = splat(queue.style.checks_mask() ? mask_bit : 0);
    // In order, the first fragment is of the earliest primitive.
    const bool may_be_spared = When == Turn::any || queue.style.checks_mask() ||
                               scratch.primitives.number(queue.fragments[0].slot) < scratch.last_owner;
    for_each_vector(queue, [&](std::size_t vector, const Fragment& fragment, int row) HWY_ATTR {
        const std::size_t block = fragment.block;
        Pixel* const destination = target.at(block, row);
        const Pixels back = load_rows(destination, target.stride());
        Pixels front = colors[vector];

        PixelMask live = lanes_of(fragment, row);
        if constexpr (Textured) {
            live = hn::AndNot(is_transparent(texels[vector]), live);
        }
        std::int16_t* const owners = &scratch.owners[block][std::ptrdiff_t{row} * block_size.width];
        const auto owner = hn::Load(signed16, owners);
        const auto number =
            hn::BitCast(signed16, splat_doubled(scratch.primitives.doubled_number[fragment.slot]));
        if constexpr (When == Turn::any) {
            scratch.finished.masks[block] |= Textured ? pixels_in(live, row) : fragment.pixels;
            hn::Store(hn::Max(owner, hn::IfThenElseZero(hn::RebindMask(signed16, live), number)), signed16,
                      owners);
        }
        if (may_be_spared) {
            live = hn::AndNot(hn::RebindMask(d16, number < owner), live);
            live = When == Turn::any ? live : hn::AndNot(has_top_bit(back & check_mask), live);
        }
        if constexpr (Mode != Blend::opaque) {
            const Pixels blended = blend<Mode>(back, front);
            front = Textured ? hn::IfThenElse(has_top_bit(front), blended | splat(mask_bit), front) : blended;
        }
        store_rows(hn::IfThenElse(live, front | set_mask, back), destination, target.stride());
    });
}

/// Untextured, then textured. If the type were deduced, clang 19 would not instantiate them.
template <Turn When, Blend Mode>
inline constexpr std::array<decltype(&write_pixels<When, Mode, false>), 2> writers{
    write_pixels<When, Mode, false>, write_pixels<When, Mode, true>};

/// Takes a queue through the last two passes, and empties it.
template <Turn When>
HWY_INLINE void write_queue(const Tile& tile, FragmentQueue& queue, const Texels& texels) {
    using enum ColorSource;
    using enum Blend;
    static constexpr std::array plain_shaders{shade_pixels<false, raw>, shade_pixels<false, flat>,
                                              shade_pixels<false, gouraud>};
    static constexpr std::array layer_writers{
        writers<Turn::in_order, average>, writers<Turn::in_order, add>, writers<Turn::in_order, subtract>,
        writers<Turn::in_order, add_quarter>, writers<Turn::in_order, opaque>};
    const Material style = queue.style;
    Texels shaded;
    if (!style.textured()) {
        plain_shaders[static_cast<std::size_t>(style.color())](tile, queue, texels, shaded);
    } else if (style.color() != raw) {
        (style.color() == flat ? shade_pixels<true, flat> : shade_pixels<true, gouraud>)(tile, queue, texels,
                                                                                         shaded);
    }
    const auto& write = When == Turn::any ? writers<Turn::any, opaque>
                                          : layer_writers[static_cast<std::size_t>(style.blend())];
    write[style.textured() ? 1 : 0](tile, queue, texels,
                                    style.textured() && style.color() == raw ? texels : shaded);
    queue.count = 0;
}

/// All three passes, for fragments that have no depth.
template <Turn When>
HWY_NOINLINE void draw_queue(const Tile& tile, FragmentQueue& queue) {
    if (queue.count > 0) {
        Texels texels;
        fetch_texels(tile, queue, texels);
        write_queue<When>(tile, queue, texels);
    }
}

/// Gives all of a tile that is not finished the one colour of an opaque primitive, as for a cleared screen.
/// It leaves the owners as they are, so nothing earlier may be drawn afterwards.
HWY_INLINE void flood(const Tile& tile, std::size_t slot) {
    const Primitives& primitives = tile.scratch.primitives;
    const Pixels color = splat_doubled(primitives.doubled_pixel[slot]) |
                         splat(primitives.material(slot).sets_mask() ? mask_bit : 0);
    const TileView target = tile.pixels();
    for (std::size_t block = 0; block < BlockMasks::count; ++block) {
        const Fragment finished{std::exchange(tile.scratch.finished.masks[block], 0xFFFF), 0, 0};
        for (int row = 0; row < block_size.height; row += rows_per_vector) {
            Pixel* const destination = target.at(block, row);
            const Pixels back = load_rows(destination, target.stride());
            store_rows(hn::IfThenElse(lanes_of(finished, row), back, color), destination, target.stride());
        }
    }
}

/// Leaves in the queue only the pixels that write_queue() would draw with these texels.
HWY_INLINE void keep_writable(const Tile& tile, FragmentQueue& queue, const Texels& texels) {
    const Material style = queue.style;
    if (!style.textured() && !style.checks_mask()) {
        return;
    }
    const TileView target = tile.pixels();
    for_each_vector(queue, [&](std::size_t vector, const Fragment& fragment, int row) HWY_ATTR {
        PixelMask spared = is_transparent(style.textured() ? texels[vector] : splat(1));
        if (style.checks_mask()) {
            spared = hn::Or(spared, has_top_bit(load_rows(target.at(fragment.block, row), target.stride())));
        }
        queue.fragments[vector / vectors_per_block].pixels &=
            static_cast<std::uint16_t>(~pixels_in(spared, row));
    });
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
