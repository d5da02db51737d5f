// Fragments in vectors. These have at most eight lanes: wider ones would mostly lie outside the triangle.

#if defined(RETRORASTER_GX_FRAGMENTS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_FRAGMENTS_INL
#undef RETRORASTER_GX_FRAGMENTS_INL
#else
#define RETRORASTER_GX_FRAGMENTS_INL
#endif

#include <bit>
#include <span>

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

HWY_INLINE SpotInts spot_ints(std::uint32_t value) {
    return hn::Set(spot, static_cast<std::int32_t>(value));
}

HWY_INLINE SpotMask lanes_of(unsigned pixels) {
    alignas(32) static constexpr std::array<std::int32_t, 8> bits{1, 2, 4, 8, 16, 32, 64, 128};
    return hn::TestBit(spot_ints(pixels), hn::Load(spot, bits.data()));
}

HWY_INLINE std::uint8_t pixels_of(SpotMask mask) {
    return static_cast<std::uint8_t>(ops::bits_of(spot, mask));
}

/// Stores some `bits` of the `live` lanes.
HWY_INLINE void store_bits(SpotInts value, SpotMask live, SpotInts bits, std::int32_t* words) {
    const SpotInts before = hn::Load(spot, words);
    hn::Store(before ^ ((before ^ value) & hn::IfThenElseZero(live, bits)), spot, words);
}

/// Where the lanes of a vector are in the EFB.
struct Spot {
    SpotFloats x;
    SpotFloats y;

    [[nodiscard]] HWY_INLINE SpotFloats evaluate(const Plane& plane) const {
        return hn::Set(spot_floats, plane.offset) + hn::Set(spot_floats, plane.per_x) * x +
               hn::Set(spot_floats, plane.per_y) * y;
    }

    [[nodiscard]] HWY_INLINE SpotInts depth(const Plane& plane) const {
        return clamped(ops::truncate_to_int(evaluate(plane)), hn::Zero(spot), spot_ints(max_depth));
    }
};

HWY_INLINE Spot spot_of(const TileScratch& scratch, std::size_t column, std::size_t row) {
    return {hn::Load(spot_floats, scratch.x[column].data()), hn::Load(spot_floats, scratch.y[row].data())};
}

HWY_INLINE Spot spot_of(const TileScratch& scratch, const Fragment& fragment) {
    return spot_of(scratch, fragment.column, fragment.row);
}

/// The EFB by a Fragment's `place`.
class Target {
public:
    explicit Target(Efb& efb) : efb_(&efb), words_(reinterpret_cast<std::int32_t*>(&efb.square_at({}))) {}

    [[nodiscard]] std::uint32_t place_of(Point pixel) const {
        return static_cast<std::uint32_t>(reinterpret_cast<const std::int32_t*>(&efb_->square_at(pixel)) -
                                          words_ + Efb::index_in_square(pixel));
    }
    [[nodiscard]] std::int32_t* colors(std::uint32_t place) const { return words_ + place; }
    [[nodiscard]] std::int32_t* depths(std::uint32_t place) const {
        return words_ + offsetof(Efb::Square, depths) / sizeof(std::int32_t) + place;
    }

private:
    const Efb* efb_;
    std::int32_t* words_;
};

/// Fills in the tables of `scratch` for the tile that covers `area`.
HWY_INLINE void locate_tile(TileScratch& scratch, const Rect& area, Target target) {
    alignas(32) static constexpr std::array<float, 8> lane_x{0, 1, 0, 1, 2, 3, 2, 3};
    alignas(32) static constexpr std::array<float, 8> lane_y{0, 0, 1, 1, 0, 0, 1, 1};
    const auto along = [](const std::array<float, 8>& offsets, int first) HWY_ATTR {
        return hn::Load(spot_floats, offsets.data()) + hn::Set(spot_floats, static_cast<float>(first));
    };
    // Whole blocks, even where the EFB ends inside one.
    const int right = (area.right + block_size.width - 1) & -block_size.width;
    for (int x = area.left, column = 0; x < right; x += spot_width, ++column) {
        hn::Store(along(lane_x, x), spot_floats, scratch.x[column].data());
        scratch.column_places[column] = target.place_of({x, 0});
    }
    for (int y = area.top, row = 0; y < area.bottom; y += 2, ++row) {
        hn::Store(along(lane_y, y), spot_floats, scratch.y[row].data());
        scratch.row_places[row] = target.place_of({0, y});
    }
}

/// What a depth test does to some pixels.
enum class Verdict : std::uint8_t { mixed, all_pass, all_fail };

class DepthTest {
public:
    HWY_INLINE explicit DepthTest(const PixelState& pixels)
        : shift_(hn::Set(spot, pixels.depth_window.shift)),
          limit_(hn::Set(spot, pixels.depth_window.limit)),
          bits_(hn::Set(spot, pixels.depth_bits)) {}

    /// Returns those of the `live` lanes that pass.
    template <DepthUse Use>
    HWY_INLINE SpotMask run(SpotMask live, SpotInts depth, std::int32_t* stored) const {
        if constexpr (Use != DepthUse::none) {
            depth &= bits_;
            const SpotInts before = hn::Load(spot, stored);
            live = hn::And(live, depth - before + shift_ < limit_);
            if constexpr (Use == DepthUse::test_and_write) {
                hn::Store(hn::IfThenElse(live, depth, before), spot, stored);
            }
        }
        return live;
    }

    /// For pixels whose depths lie among those of `depths`, over stored ones from `least` to `most`.
    [[nodiscard]] HWY_INLINE Verdict judge(SpotInts depths, SpotInts least, SpotInts most) const {
        depths &= bits_;
        const SpotInts nearer = hn::MaxOfLanes(spot, depths) - least;
        const SpotInts farther = hn::MinOfLanes(spot, depths) - most;
        const bool all_nearer = hn::AllTrue(spot, nearer < hn::Zero(spot));
        if (!all_nearer && !hn::AllTrue(spot, farther > hn::Zero(spot))) {
            return Verdict::mixed;
        }
        const SpotInts difference = hn::Set(spot, all_nearer ? -1 : 1);
        return hn::AllTrue(spot, difference + shift_ < limit_) ? Verdict::all_pass : Verdict::all_fail;
    }

private:
    SpotInts shift_;
    SpotInts limit_;
    SpotInts bits_;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
