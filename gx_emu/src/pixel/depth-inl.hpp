// The depth test, for fragments and for whole bands of a square.

#if defined(RETRORASTER_GX_DEPTH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_DEPTH_INL
#undef RETRORASTER_GX_DEPTH_INL
#else
#define RETRORASTER_GX_DEPTH_INL
#endif

#include "pixel/fragments-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// A lane for each band of a square.
using BandTag = hn::Full128<std::int32_t>;
using BandInts = hn::Vec<BandTag>;
inline constexpr BandTag band_ints;
static_assert(hn::MaxLanes(band_ints) == Efb::DepthRanges::bands);

/// A bit for each band in which a depth test has one outcome for all of a triangle's pixels.
struct Verdict {
    unsigned passing = 0;
    unsigned failing = 0;
};

template <class D>
class DepthTest {
public:
    HWY_INLINE explicit DepthTest(const PixelState& pixels)
        : shift_(hn::Set(D(), pixels.depth_window.shift)),
          limit_(hn::Set(D(), pixels.depth_window.limit)),
          bits_(hn::Set(D(), pixels.depth_bits)) {}

    /// Returns those of the `live` lanes that pass.
    template <DepthUse Use>
    HWY_INLINE hn::Mask<D> run(hn::Mask<D> live, hn::Vec<D> depth, std::int32_t* stored) const {
        if constexpr (Use != DepthUse::none) {
            depth &= bits_;
            const auto before = hn::Load(D(), stored);
            live = hn::And(live, passes(depth - before));
            if constexpr (Use == DepthUse::test_and_write) {
                hn::Store(hn::IfThenElse(live, depth, before), D(), stored);
            }
        }
        return live;
    }

    /// For pixels with depths from `least` to `most`.
    [[nodiscard]] HWY_INLINE Verdict judge(BandInts least, BandInts most,
                                           const Efb::DepthRanges& stored) const {
        const BandInts low = (least & bits_) - hn::Load(D(), stored.most.data());
        const BandInts high = (most & bits_) - hn::Load(D(), stored.least.data());
        // The outcome depends only on the sign of a difference, and these three have every sign that occurs.
        const auto at_low = passes(low);
        const auto at_high = passes(high);
        const auto between = passes(clamped(hn::Zero(D()), low, high));
        return {static_cast<unsigned>(ops::bits_of(D(), hn::And(hn::And(at_low, at_high), between))),
                static_cast<unsigned>(ops::bits_of(D(), hn::Not(hn::Or(hn::Or(at_low, at_high), between))))};
    }

private:
    [[nodiscard]] HWY_INLINE hn::Mask<D> passes(hn::Vec<D> difference) const {
        return difference + shift_ < limit_;
    }

    hn::Vec<D> shift_;
    hn::Vec<D> limit_;
    hn::Vec<D> bits_;
};

HWY_NOINLINE HWY_FLATTEN inline void find_depth_ranges(Efb::Square& square) {
    constexpr int band_words = Efb::DepthRanges::band_height * Efb::square_side;
    for (int band = 0; band < Efb::DepthRanges::bands; ++band) {
        const std::int32_t* const stored = &square.depths[band * band_words];
        std::array<Ints, 2> least{hn::Load(di, stored), hn::Load(di, stored + lanes)};
        std::array<Ints, 2> most = least;
        for (int first = 2 * lanes; first < band_words; first += 2 * lanes) {
            for (int turn = 0; turn < 2; ++turn) {
                const Ints depths = hn::Load(di, stored + first + turn * lanes);
                least[turn] = hn::Min(least[turn], depths);
                most[turn] = hn::Max(most[turn], depths);
            }
        }
        square.ranges.least[band] = hn::GetLane(hn::MinOfLanes(di, hn::Min(least[0], least[1])));
        square.ranges.most[band] = hn::GetLane(hn::MaxOfLanes(di, hn::Max(most[0], most[1])));
    }
    square.ranges.known = true;
}

/// Compares a plane's range of depth over `part` of a square, band by band, with the ranges stored there.
HWY_INLINE Verdict judge_bands(const Plane& depth, const Rect& part, const Efb::DepthRanges& stored,
                               const PixelState& pixels) {
    const hn::RebindToFloat<BandTag> d;
    const auto all = [d](auto value) HWY_ATTR { return hn::Set(d, static_cast<float>(value)); };
    constexpr int height = Efb::DepthRanges::band_height;
    const auto tops = hn::Iota(d, 0) * all(height) + all(part.top & -Efb::square_side);
    // Rounding keeps the order of numbers, so a plane's extremes are at the corners, exactly.
    const auto left = all(depth.offset) + all(depth.per_x) * all(part.left);
    const auto right = all(depth.offset) + all(depth.per_x) * all(part.right - 1);
    const auto top = all(depth.per_y) * hn::Max(tops, all(part.top));
    const auto bottom = all(depth.per_y) * hn::Min(tops + all(height - 1), all(part.bottom - 1));
    if (!hn::AllTrue(d, hn::Abs(left) + hn::Abs(right) + (hn::Abs(top) + hn::Abs(bottom)) < all(0x1.8p30F))) {
        return {};
    }
    return DepthTest<BandTag>(pixels).judge(to_depth(hn::Min(left, right) + hn::Min(top, bottom)),
                                            to_depth(hn::Max(left, right) + hn::Max(top, bottom)), stored);
}

template <DepthUse Use, bool Large>
HWY_FLATTEN void test_depths_as(const TileMap& map, Fragments fragments, const PixelState& pixels) {
    const DepthTest<SpotTag> test(pixels);
    for_each_fragment<Large>(fragments, [&](const Triangle& triangle) HWY_ATTR {
        return [&, plane = spot_plane(triangle.planes()[PlaneLayout::depth])](Fragment& fragment) HWY_ATTR {
            const SpotInts depth = to_depth(spot_of(map, fragment).evaluate(plane));
            fragment.pixels = pixels_of(test.run<Use>(lanes_of(fragment), depth, map.depths(fragment)));
        };
    });
}

/// Does the early depth test, drops the fragments that it empties, and returns the end of the others.
HWY_INLINE Fragment* test_depths(const TileMap& map, Fragments fragments, const PixelState& pixels) {
    using enum DepthUse;
    static constexpr std::array kernels{test_depths_as<test, false>, test_depths_as<test, true>,
                                        test_depths_as<test_and_write, false>,
                                        test_depths_as<test_and_write, true>};
    kernels[(pixels.early_depth == test ? 0 : 2) + (has_large_triangles(fragments.list) ? 1 : 0)](
        map, fragments, pixels);
    return drop_empty(fragments.list);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
