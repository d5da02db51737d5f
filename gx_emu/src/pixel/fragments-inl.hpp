// Fragments in vectors. These have at most eight lanes: wider ones would mostly lie outside the triangle.

#if defined(RETRORASTER_GX_FRAGMENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_FRAGMENTS_INL
#undef RETRORASTER_GX_FRAGMENTS_INL
#else
#define RETRORASTER_GX_FRAGMENTS_INL
#endif

#include <algorithm>
#include <bit>
#include <span>

#include <retroraster/simd/compress-inl.hpp>

#include "pixel/tile_renderer.hpp"
#include "vectors-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

using SpotTag = hn::CappedTag<std::int32_t, 8>;
using SpotInts = hn::Vec<SpotTag>;
using SpotFloats = hn::Vec<hn::Rebind<float, SpotTag>>;
using SpotMask = hn::Mask<SpotTag>;
inline constexpr SpotTag spot;
inline constexpr hn::Rebind<float, SpotTag> spot_floats;
inline constexpr int spot_lanes = hn::MaxLanes(spot);
/// In pixels. A vector is two high.
inline constexpr int spot_width = spot_lanes / 2;
/// The pixels of a whole fragment.
inline constexpr unsigned all_pixels = (1U << spot_lanes) - 1;

HWY_INLINE SpotInts spot_ints(std::uint32_t value) {
    return hn::Set(spot, static_cast<std::int32_t>(value));
}

HWY_INLINE SpotMask lanes_of(const Fragment& fragment) {
    alignas(32) static constexpr std::array<std::int32_t, 8> bits{1, 2, 4, 8, 16, 32, 64, 128};
    return hn::TestBit(hn::Set(spot, std::bit_cast<std::int32_t>(fragment)), hn::Load(spot, bits.data()));
}

HWY_INLINE std::uint8_t pixels_of(SpotMask mask) {
    return static_cast<std::uint8_t>(ops::bits_of(spot, mask));
}

/// Stores some `bits` of each lane.
HWY_INLINE void store_bits(SpotInts value, SpotInts bits, std::int32_t* words) {
    const SpotInts before = hn::Load(spot, words);
    hn::Store(before ^ ((before ^ value) & bits), spot, words);
}

/// A Plane in every lane.
struct SpotPlane {
    SpotFloats offset;
    SpotFloats per_x;
    SpotFloats per_y;
};

HWY_INLINE SpotPlane spot_plane(const Plane& plane) {
    return {hn::Set(spot_floats, plane.offset), hn::Set(spot_floats, plane.per_x),
            hn::Set(spot_floats, plane.per_y)};
}

template <class Values>
HWY_INLINE ops::IntsLike<Values> to_depth(Values value) {
    const hn::DFromV<ops::IntsLike<Values>> d;
    return clamped(ops::truncate_to_int(value), hn::Zero(d), hn::Set(d, std::int32_t{max_depth}));
}

/// Where the lanes of a vector are in the EFB.
struct Spot {
    SpotFloats x;
    SpotFloats y;

    [[nodiscard]] HWY_INLINE SpotFloats evaluate(const SpotPlane& plane) const {
        return plane.offset + plane.per_x * x + plane.per_y * y;
    }
};

HWY_INLINE Spot spot_of(const TileMap& map, const Fragment& fragment) {
    return {hn::Load(spot_floats, map.x[fragment.column].data()),
            hn::Load(spot_floats, map.y[fragment.row].data())};
}

/// The vector whose top left is `pixel`.
HWY_INLINE Spot spot_at(Point pixel) {
    alignas(32) static constexpr std::array<float, 8> lane_x{0, 1, 0, 1, 2, 3, 2, 3};
    alignas(32) static constexpr std::array<float, 8> lane_y{0, 0, 1, 1, 0, 0, 1, 1};
    return {hn::Load(spot_floats, lane_x.data()) + hn::Set(spot_floats, static_cast<float>(pixel.x)),
            hn::Load(spot_floats, lane_y.data()) + hn::Set(spot_floats, static_cast<float>(pixel.y))};
}

/// For the tile that covers `area`.
HWY_INLINE void locate_tile(TileMap& map, const Rect& area, Efb& efb) {
    for (int x = 0, column = 0; x < area.width(); x += spot_width, ++column) {
        hn::Store(spot_at({area.left + x, 0}).x, spot_floats, map.x[column].data());
        map.column_words[column] =
            static_cast<std::uint32_t>(x / Efb::square_side * (sizeof(Efb::Square) / sizeof(std::int32_t)) +
                                       Efb::index_in_square({x, 0}));
    }
    for (int y = area.top, row = 0; y < area.bottom; y += 2, ++row) {
        hn::Store(spot_at({0, y}).y, spot_floats, map.y[row].data());
        map.row_colors[row] = reinterpret_cast<std::int32_t*>(efb.square_at({area.left, y}).colors.data()) +
                              Efb::index_in_square({0, y});
    }
}

/// Calls `visit(origin)` for each square of the EFB that `area` touches.
template <typename Visit>
HWY_INLINE void for_each_square(const Rect& area, const Visit& visit) {
    constexpr int side = Efb::square_side;
    for (int y = area.top & -side; y < area.bottom && !area.empty(); y += side) {
        for (int x = area.left & -side; x < area.right; x += side) {
            visit(Point{x, y});
        }
    }
}

/// Writes the `chosen` of a vector of fragments at `out`, and returns their end. A whole vector is written.
HWY_INLINE Fragment* append(SpotInts fragments, unsigned chosen, Fragment* out) {
    hn::StoreU(ops::pack_lanes(fragments, chosen), spot, reinterpret_cast<std::int32_t*>(out));
    return out + std::popcount(chosen);
}

HWY_INLINE SpotInts pixels_in(SpotInts fragments) {
    return fragments & spot_ints(0xFF);
}

/// Copies to `out`, which may be where they are, the fragments whose pixels `choose` accepts. Returns their
/// end. Up to a vector past `list` is read, and lost.
template <typename Choose>
HWY_INLINE Fragment* sift(std::span<const Fragment> list, Fragment* out, const Choose& choose) {
    const auto* const words = reinterpret_cast<const std::int32_t*>(list.data());
    for (std::size_t first = 0; first < list.size(); first += spot_lanes) {
        const SpotInts fragments = hn::LoadU(spot, words + first);
        const SpotMask listed = hn::Iota(spot, 0) < hn::Set(spot, static_cast<int>(list.size() - first));
        out = append(fragments, pixels_of(hn::And(listed, choose(pixels_in(fragments)))), out);
    }
    return out;
}

/// Closes up the fragments that still have pixels, and returns their end.
HWY_INLINE Fragment* drop_empty(std::span<Fragment> list) {
    return sift(list, list.data(), [](SpotInts pixels) HWY_ATTR { return pixels > hn::Zero(spot); });
}

/// Whether the triangles have so many fragments each that a loop for each repays its mispredicted end.
HWY_INLINE bool has_large_triangles(std::span<const Fragment> list, std::size_t least_fragments = 8) {
    return list.size() >
           least_fragments * static_cast<std::uint8_t>(list.back().triangle - list.front().triangle);
}

/// Calls `prepare(triangle)(fragment)` for each fragment, of which there are some. With `Large`, what is
/// prepared serves all of a triangle's fragments that are together, and so stays in registers.
template <bool Large, typename Prepare>
HWY_INLINE void for_each_fragment(Fragments fragments, const Prepare& prepare) {
    Fragment* next = fragments.list.data();
    const Fragment* const end = next + fragments.list.size();
    do {
        const std::uint8_t triangle = next->triangle;
        const auto visit = prepare(*fragments.triangles[triangle]);
        do {
            visit(*next++);
        } while (Large && next != end && next->triangle == triangle);
    } while (next != end);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
