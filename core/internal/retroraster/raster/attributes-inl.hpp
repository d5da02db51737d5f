// Where on a triangle of the surface back end a pixel lies, and where on a picture.

#if defined(RETRORASTER_RASTER_ATTRIBUTES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_RASTER_ATTRIBUTES_INL
#undef RETRORASTER_RASTER_ATTRIBUTES_INL
#else
#define RETRORASTER_RASTER_ATTRIBUTES_INL
#endif

#include <algorithm>
#include <array>
#include <span>

#include <hwy/highway.h>

#include <retroraster/raster/alpha_mask.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

/// The members of an EyeVertex, for each corner.
template <class V>
using EyeCorners = std::array<std::array<V, 4>, 3>;

/// Each corner's weight on the ray through (x, y, 1), or without perspective (x, y, 0), and how that changes
/// with x and y. They are linear in both, and perspective-correct once they are divided by their sum.
template <class V>
struct CornerWeights {
    std::array<V, 3> here;
    std::array<V, 3> per_x;
    std::array<V, 3> per_y;

    HWY_INLINE CornerWeights(const EyeCorners<V>& corners, V x, V y) {
        // Measuring from the ray keeps small, far triangles precise.
        std::array<V, 3> across;
        std::array<V, 3> down;
        for (std::size_t i = 0; i < 3; ++i) {
            across[i] = corners[i][0] - x * corners[i][3];
            down[i] = corners[i][1] - y * corners[i][3];
        }
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t j = (i + 1) % 3;
            const std::size_t k = (i + 2) % 3;
            here[i] = across[j] * down[k] - across[k] * down[j];
            per_x[i] = corners[k][3] * down[j] - corners[j][3] * down[k];
            per_y[i] = corners[j][3] * across[k] - corners[k][3] * across[j];
        }
    }
};

/// A texture coordinate brought to within 0 and 1. NaN gives 0.
template <class V>
HWY_INLINE V folded(V coordinate, Tiling tiling) {
    const hn::DFromV<V> d;
    const V one = hn::Set(d, 1.0F);
    const V held = hn::IfThenElseZero(hn::Abs(coordinate) < hn::Set(d, 0x1p22F), coordinate);
    if (tiling == Tiling::repeat) {
        return held - hn::Floor(held);
    }
    if (tiling == Tiling::clamp) {
        return hn::Min(hn::Max(held, hn::Zero(d)), one);
    }
    const V pairs = hn::Floor(held * hn::Set(d, 0.5F));
    return one - hn::Abs(held - (pairs + pairs) - one);
}

/// The x, y and z of a vector of points from number `first` on, with zeros past the end.
template <class D>
HWY_INLINE std::array<hn::Vec<D>, 3> load_points(D d, std::span<const float> values, std::size_t first) {
    std::array<float, 3 * hn::MaxLanes(D{})> tail;
    const float* source = values.data() + 3 * first;
    if (values.size() - 3 * first < tail.size()) {
        tail.fill(0);
        std::ranges::copy(values.subspan(3 * first), tail.begin());
        source = tail.data();
    }
    std::array<hn::Vec<D>, 3> points;
    hn::LoadInterleaved3(d, source, points[0], points[1], points[2]);
    return points;
}

}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
