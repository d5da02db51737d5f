#include "core/raster_kernels.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "core/raster_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/raster/setup-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::test::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;
namespace kernels = raster::HWY_NAMESPACE;
using simd::HWY_NAMESPACE::bits_of;

using Signed = hn::CappedTag<std::int32_t, std::tuple_size_v<RasterTriangles>>;
using Unsigned = hn::RebindToUnsigned<Signed>;
constexpr Signed d;
constexpr std::size_t lanes = hn::MaxLanes(d);
using Values = std::array<std::int32_t, lanes>;

std::array<hn::Vec<Signed>, 3> load_corners(const RasterTriangle* triangles, int Point::* axis) {
    std::array<hn::Vec<Signed>, 3> corners;
    for (std::size_t corner = 0; corner < 3; ++corner) {
        Values values;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            values[lane] = triangles[lane].corners[corner].*axis;
        }
        corners[corner] = hn::LoadU(d, values.data());
    }
    return corners;
}

template <raster::SampleGrid Grid>
void set_up(RasterTriangles& all) {
    for (std::size_t first = 0; first < all.size(); first += lanes) {
        RasterTriangle* const triangles = &all[first];
        const kernels::TriangleLanes<Signed, Grid> setup(load_corners(triangles, &Point::x),
                                                         load_corners(triangles, &Point::y));
        setup.store_edges([&](std::size_t lane) HWY_ATTR -> raster::Edges& { return triangles[lane].edges; });
        Values whole;
        Values fraction;
        hn::StoreU(setup.double_area(), d, whole.data());
        hn::StoreU(setup.double_area_fraction(), d, fraction.data());
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            triangles[lane].double_area = (std::int64_t{whole[lane]} << Grid.subpixel_bits) + fraction[lane];
            triangles[lane].counterclockwise = ((bits_of(d, setup.counterclockwise()) >> lane) & 1) != 0;
            triangles[lane].degenerate = ((bits_of(d, setup.degenerate()) >> lane) & 1) != 0;
        }
    }
}

void set_up_on_pixels(RasterTriangles& triangles) {
    set_up<raster::SampleGrid{}>(triangles);
}

void set_up_on_fine_grid(RasterTriangles& triangles) {
    set_up<fine_grid>(triangles);
}

template <class Coverage>
void store_square(const Coverage& coverage, Square& square) {
    for (std::size_t row = 0; row < square.size(); row += lanes) {
        hn::StoreU(coverage.rows(static_cast<int>(row)), Unsigned{}, &square[row]);
    }
}

bool cover_edges(const raster::Edges& edges, Point origin, Square& square) {
    const kernels::EdgeCoverage<Unsigned> coverage(edges, origin);
    store_square(coverage, square);
    return coverage.misses();
}

void cover_rect(const Rect& rect, Point origin, Square& square) {
    store_square(kernels::RectCoverage<Unsigned>(raster::Bounds::of(rect), origin), square);
}

}  // namespace
}  // namespace rr::test::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::test {

RasterKernels raster_kernels(Isa isa) {
    return {RR_KERNEL_FOR(isa, set_up_on_pixels), RR_KERNEL_FOR(isa, set_up_on_fine_grid),
            RR_KERNEL_FOR(isa, cover_edges), RR_KERNEL_FOR(isa, cover_rect)};
}

}  // namespace rr::test
#endif
