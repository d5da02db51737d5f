// Texel fetch: texture window, page, and palette.

#if defined(RETRORASTER_PSX_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_TEXELS_INL
#undef RETRORASTER_PSX_TEXELS_INL
#else
#define RETRORASTER_PSX_TEXELS_INL
#endif

#include <cstring>

#include "gpu/render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

inline constexpr int row_bytes = sizeof(Pixel) * VideoMemory::stride;
inline constexpr std::size_t vectors_per_queue = FragmentQueue::capacity * vectors_per_block;

/// A queue's texels, by vector.
using Texels = std::array<Pixels, vectors_per_queue>;

/// How many bytes `texels` of them take, rounded down.
constexpr int bytes_of(int texels, TextureDepth depth) {
    return (texels * (1 << static_cast<int>(depth))) >> 1;
}

/// Finds texels in VRAM.
class TexelLocator {
public:
    HWY_INLINE explicit TexelLocator(TextureDepth depth)
        : wrap_(
              hn::Set(d32, (vram_size.width * texels_per_word(depth) - 1) | ((vram_size.height - 1) << 16))),
          steps_(hn::Set(d32, depth == TextureDepth::bits4 ? 1 | (2 * row_bytes << 16)
                                                           : bytes_of(1, depth) | (row_bytes << 16))) {}

    /// How far from the start of VRAM they are, for coordinates in a Plane's format: in bytes, or in half
    /// bytes at 4 bits. Measured: a page that runs past the right edge goes on at the left edge of the same
    /// rows.
    [[nodiscard]] HWY_INLINE WidePixels locate(const Primitives& primitives, std::size_t slot,
                                               const std::array<WidePixels, 2>& uv) const {
        const Wide keep = hn::Set(d32, primitives.window_keep[slot]);
        const Wide corner = hn::Set(d32, primitives.page_corner[slot]);
        const auto offsets = [&](Wide u, Wide v) HWY_ATTR {
            const Wide pairs = ((hn::BitCast(d32, high_halves({u, v})) & keep) + corner) & wrap_;
            Wide others = hn::Zero(d32);
            const Wide sums = hn::ReorderWidenMulAccumulate(
                d32, hn::BitCast(signed16, pairs), hn::BitCast(signed16, steps_), hn::Zero(d32), others);
            return hn::RearrangeToOddPlusEven(sums, others);
        };
        return {offsets(uv[0].even, uv[1].even), offsets(uv[0].odd, uv[1].odd)};
    }

private:
    Wide wrap_;
    Wide steps_;
};

/// The texture coordinates of the hardware's primitives.
class PlainCoordinates {
public:
    /// Whether making one costs more than a branch that may mispredict.
    static constexpr bool worth_keeping = false;

    PlainCoordinates(const Tile& /*tile*/, const Primitives& primitives, std::size_t slot)
        : planes_(primitives.uv), slot_(slot) {}

    [[nodiscard]] HWY_INLINE std::array<WidePixels, 2> at(const Site& site) const {
        return {site.evaluate(planes_[0], slot_), site.evaluate(planes_[1], slot_)};
    }

private:
    const std::array<Plane, 2>& planes_;
    std::size_t slot_;
};

/// The bytes of VRAM that hold the texels of one vector: those of the even lanes, and then those of the odd.
struct alignas(32) TexelPlaces {
    std::array<std::uint32_t, hn::MaxLanes(d16)> offsets;

    /// Loads are what limits the fetch, so one serves two lanes.
    [[nodiscard]] std::size_t of(int lane) const {
        std::uint64_t two = 0;
        std::memcpy(&two, &offsets[lane % 2 * hn::MaxLanes(d32) + lane / 4 * 2], sizeof(two));
        return lane / 2 % 2 == 0 ? two & 0xFFFFFFFF : two >> 32;
    }
};
using QueuePlaces = std::array<TexelPlaces, vectors_per_queue>;

/// A byte holds two 4-bit texels, the odd one in its upper half. Multiplying by this brings either there.
HWY_INLINE Pixels nibble_factors(Pixels texel_number) {
    return (hn::VecFromMask(d16, (texel_number & splat(1)) == hn::Zero(d16)) & splat(15)) + splat(1);
}

/// At 4 bits, it also leaves the nibble_factors() in `texels`.
template <class Coordinates>
HWY_FLATTEN void locate_texels(const Tile& tile, const FragmentQueue& queue, QueuePlaces& places,
                               Texels& texels) {
    const Primitives& primitives = tile.scratch.primitives;
    const TexelLocator locator(queue.style.depth());
    const bool in_nibbles = queue.style.depth() == TextureDepth::bits4;
    for (std::size_t index = 0, count = queue.count; index < count;) {
        const std::size_t slot = queue.fragments[index].slot;
        const Coordinates coordinates(tile, primitives, slot);
        const auto locate = [&](std::size_t vector, const Fragment& fragment, int row) HWY_ATTR {
            WidePixels found = locator.locate(primitives, slot, coordinates.at(Site(fragment.block, row)));
            if (in_nibbles) {
                texels[vector] = nibble_factors(low_halves(found));
                found = {hn::ShiftRight<1>(found.even), hn::ShiftRight<1>(found.odd)};
            }
            const hn::RebindToUnsigned<WideTag> words;
            hn::Store(hn::BitCast(words, found.even), words, places[vector].offsets.data());
            hn::Store(hn::BitCast(words, found.odd), words, &places[vector].offsets[hn::MaxLanes(d32)]);
        };
        do {
            for_each_vector_of(queue, index++, locate);
        } while (Coordinates::worth_keeping && index < count && queue.fragments[index].slot == slot);
    }
}

/// The colours of 4-bit texels. Both bytes of a lane of `byte_of_lane` say where in its row of `stored` it
/// is.
HWY_INLINE Pixels look_up_nibbles(Pixels stored, Pixels byte_of_lane, Pixels factors, const Pixel* palette) {
    const Pixels indices = hn::TableLookupBytes(stored, byte_of_lane) * factors;
    // Sixteen colours fit in two registers, which a byte shuffle indexes.
    const Pixels both_bytes = (hn::ShiftRight<3>(indices) & splat(0x0E0E)) | splat(0x0100);
    return hn::IfThenElse(has_top_bit(indices),
                          hn::TableLookupBytes(hn::LoadDup128(d16, palette + 8), both_bytes),
                          hn::TableLookupBytes(hn::LoadDup128(d16, palette), both_bytes));
}

HWY_INLINE Pixels lane_columns() {
    alignas(32) static constexpr std::array<std::uint16_t, 16> columns{0, 1, 2, 3, 4, 5, 6, 7,
                                                                       0, 1, 2, 3, 4, 5, 6, 7};
    return hn::Load(d16, columns.data());
}

/// The loads have a loop of their own, since the processor overlaps those of a short loop far better.
template <TextureDepth Depth>
HWY_FLATTEN void load_texels(const Tile& tile, const FragmentQueue& queue, const QueuePlaces& places,
                             Texels& texels) {
    const auto* const vram = reinterpret_cast<const std::uint8_t*>(tile.input.vram);
    const Pixel* const palettes = tile.input.palettes;
    const Primitives& primitives = tile.scratch.primitives;
    for_each_vector(
        queue, [&](std::size_t vector, const Fragment& fragment, int /*row*/) HWY_ATTR RR_MAY_OVERLAP_STORES {
            const Pixel* const palette = palettes + primitives.palette[fragment.slot];
            const Pixels loaded = assemble([&](int lane) RR_MAY_OVERLAP_STORES {
                const std::uint8_t* const texel = vram + places[vector].of(lane);
                return Depth == TextureDepth::bits8 ? static_cast<const void*>(&palette[*texel]) : texel;
            });
            texels[vector] =
                Depth == TextureDepth::bits4
                    ? look_up_nibbles(loaded, lane_columns() * splat(0x0202), texels[vector], palette)
                    : loaded;
        });
}

/// Fetches for sprites that neither flip nor wrap, whose texels lie side by side.
template <TextureDepth Depth>
HWY_FLATTEN void load_texel_rows(const Tile& tile, const FragmentQueue& queue, Texels& texels) {
    static constexpr BlockOffsets block_bytes = table_of<BlockMasks::count>([](unsigned block) {
        return block_origin(block).y * row_bytes + bytes_of(block_origin(block).x, Depth);
    });
    // By whether a block starts on an odd texel.
    const std::array byte_of_lane{hn::ShiftRight<1>(lane_columns()) * splat(0x0101),
                                  hn::ShiftRight<1>(lane_columns() + splat(1)) * splat(0x0101)};
    const std::array factors{nibble_factors(lane_columns()), nibble_factors(lane_columns() + splat(1))};

    const auto* const vram = reinterpret_cast<const std::uint8_t*>(tile.input.vram);
    const Pixel* const palettes = tile.input.palettes;
    const Primitives& primitives = tile.scratch.primitives;
    for_each_vector(
        queue, [&](std::size_t vector, const Fragment& fragment, int row) HWY_ATTR RR_MAY_OVERLAP_STORES {
            const Pixel* const palette = palettes + primitives.palette[fragment.slot];
            const int first_texel = primitives.first_texel[fragment.slot];
            const std::uint8_t* const first =
                vram + (bytes_of(first_texel, Depth) + block_bytes[fragment.block] + row * row_bytes);
            if constexpr (Depth == TextureDepth::bits4) {
                texels[vector] =
                    look_up_nibbles(load_rows(first, VideoMemory::stride), byte_of_lane[first_texel & 1],
                                    factors[first_texel & 1], palette);
            } else if constexpr (Depth == TextureDepth::bits8) {
                texels[vector] = assemble([&](int lane) RR_MAY_OVERLAP_STORES {
                    return &palette[first[lane / block_size.width * row_bytes + lane % block_size.width]];
                });
            } else {
                texels[vector] = load_rows(first, VideoMemory::stride);
            }
        });
}

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
