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

HWY_INLINE Spot spot_of(const TileScratch& scratch, unsigned cell) {
    return {hn::Load(spot_floats, scratch.x[cell % Fragment::columns].data()),
            hn::Load(spot_floats, scratch.y[cell / Fragment::columns].data())};
}

/// Readies spot_of() for the tile that covers `area`.
HWY_INLINE void locate_tile(TileScratch& scratch, const Rect& area) {
    alignas(32) static constexpr std::array<float, 8> lane_x{0, 1, 0, 1, 2, 3, 2, 3};
    alignas(32) static constexpr std::array<float, 8> lane_y{0, 0, 1, 1, 0, 0, 1, 1};
    const auto fill = [](auto& table, const float* offsets, int begin, int end, int step) HWY_ATTR {
        for (int i = 0; begin + i * step < end; ++i) {
            hn::Store(
                hn::Load(spot_floats, offsets) + hn::Set(spot_floats, static_cast<float>(begin + i * step)),
                spot_floats, table[i].data());
        }
    };
    fill(scratch.x, lane_x.data(), area.left, area.right, spot_width);
    fill(scratch.y, lane_y.data(), area.top, area.bottom, 2);
}

/// The EFB by a Fragment's `place`.
class Target {
public:
    explicit Target(Efb& efb) : words_(reinterpret_cast<std::int32_t*>(&efb.square_at({}))) {}

    [[nodiscard]] std::uint32_t place_of(const Efb::Square& square) const {
        return static_cast<std::uint32_t>(reinterpret_cast<const std::int32_t*>(&square) - words_);
    }
    [[nodiscard]] std::int32_t* colors(std::uint32_t place) const { return words_ + place; }
    [[nodiscard]] std::int32_t* depths(std::uint32_t place) const {
        return words_ + offsetof(Efb::Square, depths) / sizeof(std::int32_t) + place;
    }

private:
    std::int32_t* words_;
};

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

private:
    SpotInts shift_;
    SpotInts limit_;
    SpotInts bits_;
};

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
