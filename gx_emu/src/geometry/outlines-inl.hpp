// Where triangles lie on the screen, one to a lane.

#if defined(RETRORASTER_GX_OUTLINES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_OUTLINES_INL
#undef RETRORASTER_GX_OUTLINES_INL
#else
#define RETRORASTER_GX_OUTLINES_INL
#endif

#include <retroraster/raster/setup-inl.hpp>

#include "geometry/planes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// Vertices snap to sixteenths of a pixel. Measured: an edge covers a pixel up to 7/12 of the way in.
/// Positions up to there are rounded to 9/16, where pixels are sampled.
inline constexpr raster::SampleGrid grid{.subpixel_bits = 4, .sample_offset = 9};
inline constexpr int subpixels = 1 << grid.subpixel_bits;
inline constexpr float snap_bias = (grid.sample_offset + 0.5F) - subpixels * 7.0F / 12;
static_assert((highest_coordinate - lowest_coordinate) * subpixels <= raster::max_extent);

using IntCorners = std::array<Ints, 3>;
using Triangles = raster::HWY_NAMESPACE::TriangleLanes<IntTag, grid>;

/// The three vertices of each lane's triangle.
using CornerList = std::array<const float*, std::size_t{3} * lanes>;

HWY_INLINE unsigned lanes_where(hn::Mask<IntTag> mask) {
    return static_cast<unsigned>(ops::bits_of(di, mask));
}

HWY_INLINE VertexGroup load_group(const CornerList& vertices, int at) {
    const auto corner = [&](std::size_t which) HWY_ATTR {
        return ops::load_records(df,
                                 [&](std::size_t lane) HWY_ATTR { return vertices[3 * lane + which] + at; });
    };
    return {corner(0), corner(1), corner(2)};
}

HWY_INLINE Corners part_of(const VertexGroup& group, std::size_t part) {
    return {group[0][part], group[1][part], group[2][part]};
}

HWY_INLINE IntCorners words_of(const VertexGroup& group, std::size_t part) {
    return {hn::BitCast(di, group[0][part]), hn::BitCast(di, group[1][part]),
            hn::BitCast(di, group[2][part])};
}

HWY_INLINE IntCorners snap(const Corners& position) {
    IntCorners snapped;
    for (std::size_t i = 0; i < 3; ++i) {
        snapped[i] = clamped(ops::round_to_int(position[i] * floats(subpixels) + floats(snap_bias)),
                             ints(lowest_coordinate * subpixels), ints(highest_coordinate * subpixels));
    }
    return snapped;
}

/// The columns or rows of each triangle's bounds.
struct PixelSpan {
    Ints begin;
    Ints end;

    /// Where the block that holds `begin` starts.
    [[nodiscard]] HWY_INLINE Ints origin(int block) const { return begin & ints(-block); }
};

/// The first pixel whose sample is at or past `position`.
HWY_INLINE Ints first_pixel(Ints position) {
    return hn::ShiftRight<grid.subpixel_bits>(position + ints(subpixels - 1 - grid.sample_offset));
}

HWY_INLINE PixelSpan span_of(const IntCorners& position, int low, int high) {
    return {hn::Max(first_pixel(hn::Min(position[0], hn::Min(position[1], position[2]))), ints(low)),
            hn::Min(first_pixel(hn::Max(position[0], hn::Max(position[1], position[2]))), ints(high))};
}

/// Triangles on the screen, as far as it takes to tell which can be seen.
struct Outlines {
    HWY_INLINE explicit Outlines(const VertexGroup& screen)
        : x(snap(part_of(screen, 0))), y(snap(part_of(screen, 1))), triangles(x, y) {}

    IntCorners x;
    IntCorners y;
    Triangles triangles;
};

/// Planes go through the true positions, unless the triangle is so thin that snapping made it another: its
/// pixels would then lie far outside it.
HWY_INLINE PlaneFitter fitter_for(const VertexGroup& screen, const Outlines& outlines) {
    const auto& [snapped_x, snapped_y, triangles] = outlines;
    Corners x = part_of(screen, 0);
    Corners y = part_of(screen, 1);
    const Floats snapped_area = (hn::ConvertTo(df, triangles.double_area()) * floats(subpixels) +
                                 hn::ConvertTo(df, triangles.double_area_fraction())) *
                                floats(1.0F / (subpixels * subpixels));
    const auto alike =
        hn::Abs(PlaneFitter::double_area(x, y) - snapped_area) < hn::Abs(snapped_area) * floats(0.125F);
    for (std::size_t i = 0; i < 3; ++i) {
        x[i] = hn::IfThenElse(alike, x[i], hn::ConvertTo(df, snapped_x[i]) * floats(1.0F / subpixels));
        y[i] = hn::IfThenElse(alike, y[i], hn::ConvertTo(df, snapped_y[i]) * floats(1.0F / subpixels));
    }
    return {x, y};
}

/// Depth is taken where coverage is, so never outside the triangle.
HWY_INLINE PlaneLanes fit_depth(const PlaneFitter& fitter, const VertexGroup& screen) {
    return fitter.fit(part_of(screen, 2), float{grid.sample_offset} / subpixels);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
