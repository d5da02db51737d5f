// Texel fetch: texture window, page, and palette.

#if defined(RETRORASTER_PSX_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_TEXELS_INL
#undef RETRORASTER_PSX_TEXELS_INL
#else
#define RETRORASTER_PSX_TEXELS_INL
#endif

#include "gpu/render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

inline constexpr int row_bytes = sizeof(Pixel) * VideoMemory::stride;

/// Four bytes from each byte offset. Callers keep the low one or two.
HWY_INLINE Pixels gather(const void* base, const WidePixels& offsets) {
    const auto* words = static_cast<const std::int32_t*>(base);
    return low_halves(
        {hn::GatherOffset(d32, words, offsets.even), hn::GatherOffset(d32, words, offsets.odd)});
}

/// Finds texels in VRAM.
template <TextureDepth Depth>
class TexelLocator {
public:
    HWY_INLINE explicit TexelLocator(const Material& material)
        : keep_u_(hn::Set(d32, to_bytes(material.window(0).keep & ~(Depth == TextureDepth::bits4 ? 1 : 0)))),
          keep_v_(hn::Set(d32, material.window(1).keep)),
          first_byte_(hn::Set(d32, 2 * material.page_origin().x + to_bytes(material.window(0).force))),
          first_row_(hn::Set(d32, material.page_origin().y + material.window(1).force)) {}

    /// How many bytes into a row of the page texel `u` is.
    static constexpr int to_bytes(int u) { return (u << static_cast<int>(Depth)) >> 1; }

    /// Byte offsets from the start of VRAM, for coordinates in a Plane's format. Measured: a page that runs
    /// past the right edge goes on at the left edge of the same rows.
    [[nodiscard]] HWY_INLINE Wide locate(Wide u, Wide v) const {
        constexpr int u_shift = Plane::fraction_bits + 1 - static_cast<int>(Depth);
        const Wide byte = ((hn::ShiftRight<u_shift>(u) & keep_u_) + first_byte_) &
                          hn::Set(d32, sizeof(Pixel) * vram_size.width - 1);
        const Wide row = (hn::ShiftRight<Plane::fraction_bits>(v) & keep_v_) + first_row_;
        return row * hn::Set(d32, row_bytes) + byte;
    }

    [[nodiscard]] HWY_INLINE WidePixels locate(const WidePixels& u, const WidePixels& v) const {
        return {locate(u.even, v.even), locate(u.odd, v.odd)};
    }

private:
    Wide keep_u_;
    Wide keep_v_;
    Wide first_byte_;
    Wide first_row_;
};

/// The colours of the palette indices in the low bits of each lane.
template <TextureDepth Depth>
HWY_INLINE Pixels look_up(Pixels index, const Pixel* palette) {
    if constexpr (Depth == TextureDepth::bits4) {
        // Sixteen colours fit in two registers, which a byte shuffle indexes.
        const Pixels both_bytes = (index & splat(7)) * splat(0x0202) + splat(0x0100);
        return hn::IfThenElse(hn::TestBit(index, splat(8)),
                              hn::TableLookupBytes(hn::LoadDup128(d16, palette + 8), both_bytes),
                              hn::TableLookupBytes(hn::LoadDup128(d16, palette), both_bytes));
    } else {
        const Wide pairs = hn::BitCast(d32, index);
        const Wide offset_bits = hn::Set(d32, 0xFF * sizeof(Pixel));
        return gather(palette, {(pairs + pairs) & offset_bits, hn::ShiftRight<15>(pairs) & offset_bits});
    }
}

/// A byte holds two 4-bit texels, the odd one in its upper half.
template <TextureDepth Depth>
HWY_INLINE Pixels align_texels(Pixels stored, PixelMask odd_texel) {
    return Depth == TextureDepth::bits4 ? hn::IfThenElse(odd_texel, hn::ShiftRight<4>(stored), stored)
                                        : stored;
}

/// Fetches the texels of any primitive, into the low bits of each lane.
template <TextureDepth Depth>
class GatherSampler {
public:
    HWY_INLINE GatherSampler(const RenderInput& input, int primitive, Point /*origin*/)
        : locator_(input.batch.primitives[primitive].material),
          planes_(input.batch.planes[primitive]),
          vram_(input.vram) {}

    [[nodiscard]] HWY_INLINE Pixels fetch(const Site& site) const {
        return fetch(site.evaluate(planes_.uv[0]), site.evaluate(planes_.uv[1]));
    }

    [[nodiscard]] HWY_INLINE Pixels fetch(const WidePixels& u, const WidePixels& v) const {
        return align_texels<Depth>(gather(vram_, locator_.locate(u, v)),
                                   hn::TestBit(high_halves(u), splat(1)));
    }

private:
    TexelLocator<Depth> locator_;
    const Planes& planes_;
    const Pixel* vram_;
};

/// The same for a sprite that neither flips nor wraps: a row of a block is one load.
template <TextureDepth Depth>
class RowSampler {
public:
    HWY_INLINE RowSampler(const RenderInput& input, int primitive, Point /*origin*/)
        : vram_(reinterpret_cast<const std::uint8_t*>(input.vram)) {
        const Planes& planes = input.batch.planes[primitive];
        // Blocks start at multiples of 8, so which half of a byte a lane wants is the same in all of them.
        const int u_at_zero = planes.uv[0].offset >> Plane::fraction_bits;
        const int v_at_zero = planes.uv[1].offset >> Plane::fraction_bits;
        const Point page = input.batch.primitives[primitive].material.page_origin();
        offset_at_zero_ = (page.y + v_at_zero) * row_bytes + 2 * page.x + to_bytes(u_at_zero);
        const Pixels column = hn::Iota(d16, 0) & splat(block_size.width - 1);
        const Pixels texel = column + splat(u_at_zero & 1);
        odd_texel_ = hn::TestBit(texel, splat(1));
        byte_of_lane_ = Depth == TextureDepth::bits4 ? hn::ShiftRight<1>(texel) : column;
    }

    [[nodiscard]] HWY_INLINE Pixels fetch(const Site& site) const {
        const Point first = site.first();
        const Pixels stored = load_rows(vram_ + (offset_at_zero_ + first.y * row_bytes + to_bytes(first.x)),
                                        VideoMemory::stride);
        if constexpr (Depth == TextureDepth::bits15) {
            return stored;
        }
        return align_texels<Depth>(hn::TableLookupBytes(stored, byte_of_lane_), odd_texel_);
    }

private:
    static constexpr int to_bytes(int u) { return TexelLocator<Depth>::to_bytes(u); }

    Pixels byte_of_lane_;
    PixelMask odd_texel_;
    const std::uint8_t* vram_;
    int offset_at_zero_;  ///< Where the texel of pixel (0, 0) would be, in bytes.
};

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
