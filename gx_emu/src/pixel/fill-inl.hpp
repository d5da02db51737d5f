// Clears, in one tile.

#if defined(RETRORASTER_GX_FILL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_FILL_INL
#undef RETRORASTER_GX_FILL_INL
#else
#define RETRORASTER_GX_FILL_INL
#endif

#include "pixel/formats-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Sets some `bits` of the words of `part` of a square. `words` are its colours or its depths.
HWY_INLINE void fill_part(const TileMap& map, const Rect& tile, const Rect& part, std::int32_t* words,
                          SpotInts value, std::uint32_t bits) {
    const auto between = [](const std::array<float, 8>& places, int first, int end) HWY_ATTR {
        const SpotInts place = ops::truncate_to_int(hn::Load(spot_floats, places.data()));
        return hn::VecFromMask(spot, hn::AndNot(place < hn::Set(spot, first), place < hn::Set(spot, end)));
    };
    for (int y = part.top & -2; y < part.bottom; y += 2) {
        const SpotInts in_rows = between(map.y[(y - tile.top) / 2], part.top, part.bottom) & spot_ints(bits);
        for (int x = part.left & -spot_width; x < part.right; x += spot_width) {
            store_bits(value, between(map.x[(x - tile.left) / spot_width], part.left, part.right) & in_rows,
                       words + Efb::index_in_square({x, y}));
        }
    }
}

HWY_INLINE void fill_square(std::int32_t* words, SpotInts value, std::uint32_t bits) {
    const std::int32_t* const end = words + Efb::square_side * Efb::square_side;
    if (bits == ~0U) {
        for (; words < end; words += spot_lanes) {
            hn::Store(value, spot, words);
        }
    }
    for (; words < end; words += spot_lanes) {
        store_bits(value, spot_ints(bits), words);
    }
}

/// `tile` ends where the EFB does.
HWY_NOINLINE HWY_FLATTEN inline void fill_tile(const EfbFill& fill, EfbFormat format, const TileMap& map,
                                               const Rect& tile, Efb& efb) {
    const Rgba8 rgba = Rgba8::from_rgb(fill.color.value_or(Rgb8{}), fill.alpha.value_or(0));
    const SpotInts color = kept_by(format, spot_ints(std::bit_cast<std::uint32_t>(rgba)));
    // Where alpha is always 255, setting it too saves reading the pixel.
    const bool sets_alpha = format == EfbFormat::rgba6 ? fill.alpha.has_value() : fill.color.has_value();
    const std::uint32_t color_mask = (fill.color ? color_bits : 0) | (sets_alpha ? alpha_bits : 0);
    const auto depth = static_cast<std::int32_t>(fill.depth.value_or(0)) & depth_bits_of(format);
    for_each_square(intersection(fill.area, tile), [&](Point origin) HWY_ATTR {
        Efb::Square& square = efb.square_at(origin);
        const Rect whole = intersection(Rect::at(origin, {Efb::square_side, Efb::square_side}), tile);
        const Rect part = intersection(whole, fill.area);
        const auto set = [&](std::int32_t* words, SpotInts value, std::uint32_t bits) HWY_ATTR {
            if (part == whole) {
                fill_square(words, value, bits);
            } else {
                fill_part(map, tile, part, words, value, bits);
            }
        };
        if (color_mask != 0) {
            set(reinterpret_cast<std::int32_t*>(square.colors.data()), color, color_mask);
        }
        if (fill.depth) {
            set(square.depths.data(), hn::Set(spot, depth), ~0U);
            square.ranges.least.fill(depth);
            square.ranges.most.fill(depth);
            square.ranges.known = part == whole;
        }
    });
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
