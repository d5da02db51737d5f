// Draws the pixels of a fragment in two passes: fetch its texels, then modulate, dither, blend and mask. Each
// pass has an instance for each kind of material.

#if defined(RETRORASTER_PSX_PIXEL_PIPELINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#undef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#else
#define RETRORASTER_PSX_PIXEL_PIPELINE_INL
#endif

#include <bit>

#include <retroraster/simd/masks-inl.hpp>

#include "gpu/render/color-inl.hpp"
#include "gpu/render/fine_texels-inl.hpp"
#include "gpu/render/tile_renderer.hpp"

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

/// The lanes of the vector that starts at row `row` of a block with these pixels.
HWY_INLINE PixelMask lanes_of(std::uint16_t block_mask, int row) {
    alignas(32) static constexpr std::array<std::uint16_t, 16> lane_bits{
        0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return hn::TestBit(splat(block_mask),
                       hn::Load(d16, lane_bits.data() + std::ptrdiff_t{row} * block_size.width));
}

/// Quicker than the string instruction that g++ makes of `BlockMasks{}`.
HWY_INLINE BlockMasks no_pixels() {
    BlockMasks none;
    for (std::size_t first = 0; first < BlockMasks::count; first += hn::Lanes(d16)) {
        hn::Store(hn::Zero(d16), d16, &none.masks[first]);
    }
    return none;
}

HWY_INLINE PixelMask has_mask_bit(Pixels pixels) {
    return hn::RebindMask(d16, hn::BitCast(signed16, pixels) < hn::Zero(signed16));
}

HWY_INLINE PixelMask is_transparent(Pixels texel) {
    return texel == hn::Zero(d16);
}

/// Calls `visit(slot, block, row, site)` for each vector of a fragment. Slots count from 0.
template <typename Visit>
HWY_INLINE void for_each_vector(const Fragment& fragment, Point origin, const Visit& visit) {
    const Site corner(origin);
    std::size_t slot = 0;
    for (std::uint64_t blocks = fragment.blocks; blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<unsigned>(std::countr_zero(blocks));
        for (int row = 0; row < block_size.height; row += rows_per_vector) {
            visit(slot++, block, row, corner.in_block(block, row));
        }
    }
}

/// A fragment's texels, by slot.
using Texels = std::array<Pixels, BlockMasks::count * block_size.height / rows_per_vector>;

/// Fetching has a loop of its own, since the processor overlaps the gathers of a short loop far better.
template <template <TextureDepth> class Sampler, TextureDepth Depth>
HWY_FLATTEN void fetch_texels(const RenderInput& input, const Fragment& fragment, Point origin,
                              Texels& texels) {
    const Primitive& primitive = input.batch.primitives[fragment.primitive];
    const Pixel* const palette = input.palettes + primitive.palette;
    const Sampler<Depth> sampler(input, fragment.primitive, origin);
    std::size_t count = 0;
    const auto fetch = [&](std::size_t slot, unsigned, int, const Site& site) HWY_ATTR RR_MAY_OVERLAP_STORES {
        const Pixels stored = sampler.fetch(site);
        texels[slot] = Depth == TextureDepth::bits4 ? look_up<Depth>(stored, palette) : stored;
        count = slot + 1;
    };
    for_each_vector(fragment, origin, fetch);
    // A palette of 256 takes gathers of its own.
    if constexpr (Depth == TextureDepth::bits8) {
        for (std::size_t slot = 0; slot < count; ++slot) {
            texels[slot] = look_up<Depth>(texels[slot], palette);
        }
    }
}

template <bool Textured, ColorSource Color, bool ReadsBackground>
class PixelPipeline {
public:
    HWY_INLINE PixelPipeline(const Material& material, const Planes& planes, std::ptrdiff_t stride)
        : set_mask_(splat(material.sets_mask() ? mask_bit : 0)),
          check_mask_(splat(material.checks_mask() ? mask_bit : 0)),
          planes_(planes),
          stride_(stride),
          blend_(material.blend()),
          dither_(material.dither()) {
        for (std::size_t i = 0; i < 3; ++i) {
            flat_color_[i] =
                splat(static_cast<std::uint16_t>(planes.color[i].offset >> Plane::fraction_bits));
        }
    }

    /// Draws the `live` lanes of the vector at `site`, which is stored at `destination`.
    HWY_INLINE void draw(const Site& site, Pixel* destination, PixelMask live, Pixels texel) const {
        const Pixels back = load_rows(destination, stride_);
        Pixels front = shade(site, texel);
        if constexpr (ReadsBackground) {
            const Pixels blended = blend(blend_, back, front);
            front = Textured ? hn::IfThenElse(has_mask_bit(texel), blended, front) : blended;
            live = hn::AndNot(has_mask_bit(back & check_mask_), live);
        }
        store_rows(hn::IfThenElse(live, front | (texel & splat(mask_bit)) | set_mask_, back), destination,
                   stride_);
    }

private:
    [[nodiscard]] HWY_INLINE Pixels shade(const Site& site, Pixels texel) const {
        if constexpr (Color == ColorSource::raw) {
            return Textured ? texel : quantize(flat_color_, hn::Zero(signed16));
        } else {
            Channels color = flat_color_;
            if constexpr (Color == ColorSource::gouraud) {
                for (std::size_t i = 0; i < 3; ++i) {
                    color[i] = high_halves(site.evaluate(planes_.color[i]));
                }
            }
            return quantize(Textured ? modulate(texel, color) : color,
                            dither_offsets(dither_, site.first().y));
        }
    }

    Channels flat_color_;
    Pixels set_mask_;
    Pixels check_mask_;
    const Planes& planes_;
    std::ptrdiff_t stride_;
    Blend blend_;
    bool dither_;
};

template <bool Textured, ColorSource Color, bool ReadsBackground>
HWY_FLATTEN void write_pixels(const RenderInput& input, const Fragment& fragment, Point origin,
                              const Texels& texels, BlockMasks& finished) {
    const TileView tile(input.target, input.block_offsets, origin);
    const PixelPipeline<Textured, Color, ReadsBackground> pipeline(
        input.batch.primitives[fragment.primitive].material, input.batch.planes[fragment.primitive],
        tile.stride());
    for_each_vector(fragment, origin,
                    [&](std::size_t slot, unsigned block, int row, const Site& site) HWY_ATTR {
                        std::uint64_t drawn = fragment.pixels.masks[block];
                        PixelMask live = lanes_of(fragment.pixels.masks[block], row);
                        const Pixels texel = Textured ? texels[slot] : hn::Zero(d16);
                        if constexpr (Textured) {
                            live = hn::AndNot(is_transparent(texel), live);
                            drawn = simd::HWY_NAMESPACE::bits_of(d16, live) << (row * block_size.width);
                        }
                        pipeline.draw(site, tile.at(block, row), live, texel);
                        if constexpr (!ReadsBackground) {
                            finished.masks[block] |= static_cast<std::uint16_t>(drawn);
                        }
                    });
}

template <template <TextureDepth> class Sampler>
constexpr std::array fetchers_by_depth{fetch_texels<Sampler, TextureDepth::bits4>,
                                       fetch_texels<Sampler, TextureDepth::bits8>,
                                       fetch_texels<Sampler, TextureDepth::bits15>};

template <bool Textured, bool ReadsBackground>
constexpr std::array writers_by_color{write_pixels<Textured, ColorSource::raw, ReadsBackground>,
                                      write_pixels<Textured, ColorSource::flat, ReadsBackground>,
                                      write_pixels<Textured, ColorSource::gouraud, ReadsBackground>};

/// The first pass. Without a texture, it does nothing.
HWY_INLINE void fetch_fragment(const RenderInput& input, const Material& material, const Fragment& fragment,
                               Point origin, Texels& texels) {
    static constexpr std::array by_sampling{fetchers_by_depth<GatherSampler>, fetchers_by_depth<RowSampler>,
                                            fetchers_by_depth<AffineSampler>,
                                            fetchers_by_depth<PerspectiveSampler>};
    if (material.textured()) {
        by_sampling[static_cast<std::size_t>(material.sampling())]
                   [static_cast<std::size_t>(material.depth())](input, fragment, origin, texels);
    }
}

/// The second. Unless the material reads the background, the pixels drawn are added to `finished`.
HWY_INLINE void write_fragment(const RenderInput& input, const Material& material, const Fragment& fragment,
                               Point origin, const Texels& texels, BlockMasks& finished) {
    static constexpr std::array writers{writers_by_color<false, false>, writers_by_color<false, true>,
                                        writers_by_color<true, false>, writers_by_color<true, true>};
    const std::size_t kind = (material.textured() ? 2 : 0) + (material.reads_background() ? 1 : 0);
    writers[kind][static_cast<std::size_t>(material.color())](input, fragment, origin, texels, finished);
}

/// Draws `fragment`, which has no depth, into the tile at `origin`.
HWY_INLINE void draw_fragment(const RenderInput& input, const Fragment& fragment, Point origin,
                              BlockMasks& finished) {
    const Material& material = input.batch.primitives[fragment.primitive].material;
    Texels texels;
    fetch_fragment(input, material, fragment, origin, texels);
    write_fragment(input, material, fragment, origin, texels, finished);
}

/// Adds to `written` the pixels that write_fragment() would draw with these texels and this material.
HWY_INLINE void find_writable(const RenderInput& input, const Material& material, const Fragment& fragment,
                              Point origin, const Texels& texels, BlockMasks& written) {
    const TileView tile(input.target, input.block_offsets, origin);
    for_each_vector(fragment, origin, [&](std::size_t slot, unsigned block, int row, const Site&) HWY_ATTR {
        PixelMask live = lanes_of(fragment.pixels.masks[block], row);
        if (material.textured()) {
            live = hn::AndNot(is_transparent(texels[slot]), live);
        }
        if (material.checks_mask()) {
            live = hn::AndNot(has_mask_bit(load_rows(tile.at(block, row), tile.stride())), live);
        }
        written.masks[block] |=
            static_cast<std::uint16_t>(simd::HWY_NAMESPACE::bits_of(d16, live) << (row * block_size.width));
    });
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
