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
HWY_INLINE void fill_part(const Rect& part, std::int32_t* words, SpotInts value, std::uint32_t bits) {
    const auto between = [](SpotFloats places, int first, int end) HWY_ATTR {
        const SpotInts place = ops::truncate_to_int(places);
        return hn::VecFromMask(spot, hn::AndNot(place < hn::Set(spot, first), place < hn::Set(spot, end)));
    };
    for (int y = part.top & -2; y < part.bottom; y += 2) {
        for (int x = part.left & -spot_width; x < part.right; x += spot_width) {
            const Spot at = spot_at({x, y});
            const SpotInts inside =
                between(at.x, part.left, part.right) & between(at.y, part.top, part.bottom);
            store_bits(value, inside & spot_ints(bits), words + Efb::index_in_square({x, y}));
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
HWY_NOINLINE HWY_FLATTEN inline void fill_tile(const EfbFill& fill, EfbFormat format, const Rect& tile,
                                               Efb& efb) {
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
                fill_part(part, words, value, bits);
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
