// Draws the pixels of a fragment: fetch, modulate, dither, blend, mask. There is one instance for each kind
// of material.

#if defined(RETRORASTER_PSX_PIXEL_PIPELINE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#undef RETRORASTER_PSX_PIXEL_PIPELINE_INL
#else
#define RETRORASTER_PSX_PIXEL_PIPELINE_INL
#endif

#include <bit>
#include <utility>

#include <retroraster/simd/masks-inl.hpp>

#include "gpu/render/color-inl.hpp"
#include "gpu/render/texels-inl.hpp"
#include "gpu/render/tile_renderer.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

/// The top left pixel of a block, within its tile.
constexpr Point block_origin(unsigned block) {
    return {static_cast<int>(block % BlockMasks::blocks_across) * block_size.width,
            static_cast<int>(block / BlockMasks::blocks_across) * block_size.height};
}

/// The lanes of the vector that starts at row `row` of a block with these pixels.
HWY_INLINE PixelMask lanes_of(std::uint16_t block_mask, int row) {
    alignas(32) static constexpr std::array<std::uint16_t, 16> lane_bits{
        0x1,   0x2,   0x4,   0x8,   0x10,   0x20,   0x40,   0x80,
        0x100, 0x200, 0x400, 0x800, 0x1000, 0x2000, 0x4000, 0x8000};
    return hn::TestBit(splat(block_mask),
                       hn::Load(d16, lane_bits.data() + std::ptrdiff_t{row} * block_size.width));
}

HWY_INLINE PixelMask has_mask_bit(Pixels pixels) {
    return hn::RebindMask(d16, hn::BitCast(signed16, pixels) < hn::Zero(signed16));
}

template <TexelSource Source, ColorSource Color, bool ReadsBackground>
class PixelPipeline {
public:
    HWY_INLINE PixelPipeline(const RenderInput& input, const Primitive& primitive, const Planes& planes)
        : sampler_(primitive.material, planes, input.vram, input.palettes + primitive.palette),
          set_mask_(splat(primitive.material.mask.set ? mask_bit : 0)),
          check_mask_(splat(primitive.material.mask.check ? mask_bit : 0)),
          planes_(planes),
          vram_(input.vram),
          blend_(primitive.material.blend),
          dither_(primitive.material.dither) {
        for (std::size_t i = 0; i < 3; ++i) {
            flat_color_[i] =
                splat(static_cast<std::uint16_t>(planes.color[i].offset >> Plane::fraction_bits));
        }
    }

    /// Draws the `live` lanes of the vector at `first`, and returns those that were not transparent.
    [[nodiscard]] HWY_INLINE PixelMask draw(Point first, PixelMask live) const {
        const Site site(first);
        Pixel* const destination = vram_ + (first.y * VideoMemory::stride + first.x);
        const Pixels back = load_rows(destination);

        Pixels texel = hn::Zero(d16);
        if constexpr (textured) {
            texel = sampler_.fetch(site);
            live = hn::AndNot(texel == hn::Zero(d16), live);
        }
        Pixels front = shade(site, texel);
        if constexpr (ReadsBackground) {
            const Pixels blended = blend(blend_, back, front);
            front = textured ? hn::IfThenElse(has_mask_bit(texel), blended, front) : blended;
            live = hn::AndNot(has_mask_bit(back & check_mask_), live);
        }
        store_rows(hn::IfThenElse(live, front | (texel & splat(mask_bit)) | set_mask_, back), destination);
        return live;
    }

    static constexpr bool textured = Source != TexelSource::none;

private:
    [[nodiscard]] HWY_INLINE Pixels shade(const Site& site, Pixels texel) const {
        if constexpr (Color == ColorSource::raw) {
            return textured ? texel : quantize(flat_color_, hn::Zero(signed16));
        } else {
            Channels color = flat_color_;
            if constexpr (Color == ColorSource::gouraud) {
                for (std::size_t i = 0; i < 3; ++i) {
                    color[i] = high_halves(site.evaluate(planes_.color[i]));
                }
            }
            return quantize(textured ? modulate(texel, color) : color,
                            dither_offsets(dither_, site.first().y));
        }
    }

    Sampler<Source> sampler_;
    Channels flat_color_;
    Pixels set_mask_;
    Pixels check_mask_;
    const Planes& planes_;
    Pixel* vram_;
    Blend blend_;
    bool dither_;
};

/// Draws `fragment` into the tile at `origin`. Unless its material reads the background, the pixels drawn are
/// added to `finished`.
template <TexelSource Source, ColorSource Color, bool ReadsBackground>
HWY_FLATTEN void draw_fragment_as(const RenderInput& input, const Fragment& fragment, Point origin,
                                  BlockMasks& finished) {
    using Pipeline = PixelPipeline<Source, Color, ReadsBackground>;
    const Pipeline pipeline(input, input.batch.primitives[fragment.primitive],
                            input.batch.planes[fragment.primitive]);
    for (std::uint64_t blocks = fragment.blocks; blocks != 0; blocks &= blocks - 1) {
        const auto block = static_cast<unsigned>(std::countr_zero(blocks));
        const std::uint16_t wanted = fragment.pixels.masks[block];
        std::uint64_t drawn = 0;
        for (int row = 0; row < block_size.height; row += rows_per_vector) {
            const PixelMask solid =
                pipeline.draw(origin + block_origin(block) + Point{0, row}, lanes_of(wanted, row));
            drawn |= simd::HWY_NAMESPACE::bits_of(d16, solid) << (row * block_size.width);
        }
        if constexpr (!ReadsBackground) {
            finished.masks[block] |= Pipeline::textured ? static_cast<std::uint16_t>(drawn) : wanted;
        }
    }
}

inline constexpr std::size_t color_source_count = 3;
inline constexpr std::size_t pipeline_count =
    (static_cast<std::size_t>(TexelSource::none) + 1) * color_source_count * 2;

template <std::size_t Index>
constexpr auto pipeline_at() {
    constexpr auto source = static_cast<TexelSource>(Index / 2 / color_source_count);
    constexpr auto color = static_cast<ColorSource>(Index / 2 % color_source_count);
    // Sprites are never shaded, so there is no need to compile that.
    constexpr bool is_sprite = source >= TexelSource::row4 && source != TexelSource::none;
    return &draw_fragment_as < source, is_sprite ? std::min(color, ColorSource::flat) : color,
           Index % 2 != 0 > ;
}

HWY_INLINE void draw_fragment(const RenderInput& input, const Fragment& fragment, Point origin,
                              BlockMasks& finished) {
    static constexpr auto pipelines = []<std::size_t... Index>(std::index_sequence<Index...>) {
        return std::array{pipeline_at<Index>()...};
    }(std::make_index_sequence<pipeline_count>{});
    const Material& material = input.batch.primitives[fragment.primitive].material;
    const std::size_t kind = static_cast<std::size_t>(material.texels) * color_source_count +
                             static_cast<std::size_t>(material.color);
    pipelines[2 * kind + (material.reads_background() ? 1 : 0)](input, fragment, origin, finished);
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
