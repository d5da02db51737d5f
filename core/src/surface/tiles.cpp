// Walks the triangles of a tile, and either keeps the nearest at each pixel or lists their fragments.

#include <bit>

#include "surface/batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "surface/tiles.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/raster/coverage-inl.hpp>
#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>

#include "surface/holes-inl.hpp"
#include "surface/horizon-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {
namespace {

namespace ops = simd::HWY_NAMESPACE;

// Wider vectors would mostly lie outside the triangle.
using RunTag = hn::CappedTag<float, 8>;
using WordTag = hn::RebindToUnsigned<RunTag>;
constexpr RunTag run_floats;
constexpr hn::RebindToSigned<RunTag> run_ints;
constexpr WordTag run_words;
constexpr hn::Repartition<std::uint8_t, RunTag> run_bytes;
constexpr int run_length = hn::MaxLanes(run_floats);
using Run = hn::Vec<RunTag>;
using RunMask = hn::Mask<RunTag>;
constexpr int side = SurfaceTarget::tile_side;
static_assert(side == strip_width);

constexpr auto column_bits = [] {
    std::array<std::uint32_t, side> bits{};
    for (int column = 0; column < side; ++column) {
        bits[column] = 1U << column;
    }
    return bits;
}();

/// Keeps the nearest. Like FragmentList, it takes runs of pixels by their place in the tile.
struct NearestKeeper {
    float* depths;
    std::int32_t* ids;  ///< May be null.
    std::ptrdiff_t stride;

    [[nodiscard]] HWY_INLINE Run behind(Point place) const {
        return hn::LoadU(run_floats, depths + place.y * stride + place.x);
    }

    HWY_INLINE void take(Point place, RunMask passed, Run depth, std::int32_t id) const {
        const std::ptrdiff_t at = place.y * stride + place.x;
        hn::StoreU(hn::IfThenElse(passed, depth, behind(place)), run_floats, depths + at);
        if (ids != nullptr) {
            hn::StoreU(hn::IfThenElse(hn::RebindMask(run_ints, passed), hn::Set(run_ints, id),
                                      hn::LoadU(run_ints, ids + at)),
                       run_ints, ids + at);
        }
    }
};

struct FragmentList {
    const float* depths;  ///< May be null.
    std::ptrdiff_t stride;
    std::int32_t corner;  ///< The place in the tile from which places count.
    Fragments* fragments;
    FragmentSink* sink;

    [[nodiscard]] HWY_INLINE Run behind(Point place) const {
        return depths == nullptr ? hn::Set(run_floats, no_depth)
                                 : hn::LoadU(run_floats, depths + place.y * stride + place.x);
    }

    HWY_INLINE void take(Point place, RunMask passed, Run depth, std::int32_t id) const {
        const std::size_t count = hn::CountTrue(run_floats, passed);
        if (fragments->count + count > Fragments::capacity) {
            flush();
        }
        const std::size_t at = fragments->count;
        const auto places = hn::Iota(run_ints, 0) + hn::Set(run_ints, place.y * side + place.x - corner);
        hn::StoreU(ops::compressed(run_ints, places, hn::RebindMask(run_ints, passed)), run_ints,
                   &fragments->places[at]);
        hn::StoreU(hn::Set(run_ints, id), run_ints, &fragments->ids[at]);
        hn::StoreU(ops::compressed(run_floats, depth, passed), run_floats, &fragments->depths[at]);
        fragments->count += count;
    }

    HWY_NOINLINE void flush() const {
        if (fragments->count != 0) {
            sink->take(*fragments);
            fragments->count = 0;
        }
    }
};

/// Gives `taker` the pixels of a triangle within `area` that pass the depth test and `refine`.
template <class Taker, class Refine>
HWY_INLINE void walk(const SurfaceBatch& batch, const SurfaceTriangle& triangle, std::int32_t id,
                     const Rect& area, const Taker taker, const Refine& refine) {
    const Point origin{area.left & -side, area.top & -side};
    const EdgeCoverage<WordTag> edges(triangle.edges, origin);
    if (edges.misses()) {
        return;
    }
    const RectCoverage<WordTag> box(Bounds::of(area), origin);
    const bool orthographic = batch.projection.orthographic;
    const Run far = hn::Set(run_floats, batch.projection.far_depth);
    const Run share = hn::Set(run_floats, batch.draws[triangle.draw].depth_share);
    const Run least = hn::Set(run_floats, triangle.least);
    const Run most = hn::Set(run_floats, triangle.most);
    const auto steps = [&](int first, float slope) HWY_ATTR {
        return (hn::Iota(run_floats, 0.0F) + hn::Set(run_floats, static_cast<float>(first))) *
               hn::Set(run_floats, slope);
    };
    const auto offer = [&](Point place, Run unheld, RunMask inside) HWY_ATTR {
        const Run plane = hn::Min(hn::Max(unheld, least), most);
        const Run depth = orthographic ? plane : hn::Set(run_floats, 1.0F) / plane;
        const RunMask passed = hn::And(inside, hn::And(depth * share <= taker.behind(place), depth <= far));
        taker.take(place, refine(origin + place, passed), depth, id);
    };

    std::array<Run, side / run_length> across;
    for (int run = 0; run < side / run_length; ++run) {
        across[run] = steps(origin.x + run * run_length, triangle.per_x);
    }
    for (int top = box.top(); top < box.bottom(); top += run_length) {
        const auto covered = edges.rows(top) & box.rows(top);
        std::array<std::uint32_t, run_length> rows;
        std::array<float, run_length> row_starts;
        hn::StoreU(covered, run_words, rows.data());
        hn::StoreU(steps(origin.y + top, triangle.per_y) + hn::Set(run_floats, triangle.at_origin),
                   run_floats, row_starts.data());
        if (hn::AllTrue(run_words, covered == hn::Set(run_words, ~0U))) {
            for (int row = 0; row < run_length; ++row) {
                for (int run = 0; run < side / run_length; ++run) {
                    offer({run * run_length, top + row}, across[run] + hn::Set(run_floats, row_starts[row]),
                          hn::FirstN(run_floats, run_length));
                }
            }
            continue;
        }
        // Each byte of a row is a run, or on narrow vectors two. One loop over them mispredicts least.
        const auto in_bytes = hn::BitCast(run_bytes, covered);
        for (auto live = ops::bits_of(run_bytes, in_bytes != hn::Zero(run_bytes)); live != 0;
             live &= live - 1) {
            const int byte = std::countr_zero(live);
            const int row = byte / 4;
            for (int part = 0; part < 8; part += run_length) {
                const int left = byte % 4 * 8 + part;
                offer({left, top + row}, across[left / run_length] + hn::Set(run_floats, row_starts[row]),
                      hn::RebindMask(run_floats, hn::TestBit(hn::Set(run_words, rows[row]),
                                                             hn::LoadU(run_words, &column_bits[left]))));
            }
        }
    }
}

template <class Taker>
HWY_NOINLINE HWY_FLATTEN void walk_cut_out(const SurfaceBatch& batch, const SurfaceTriangle& triangle,
                                           std::int32_t id, const Rect& area, const Taker& taker) {
    const Rect in_tile =
        intersection(triangle.bounds.rect(), Rect::at({area.left & -side, area.top & -side}, {side, side}));
    const Holes<RunTag> holes(batch, batch.sources[id],
                              {(in_tile.left + in_tile.right) / 2, (in_tile.top + in_tile.bottom) / 2});
    walk(batch, triangle, id, area, taker, [&](Point pixel, RunMask passed) HWY_ATTR {
        return hn::AllFalse(run_floats, passed) ? passed : hn::And(passed, holes.solid(pixel));
    });
}

/// The least that the depth test sees of a triangle.
HWY_INLINE float nearest_of(const SurfaceBatch& batch, const SurfaceTriangle& triangle) {
    return (batch.projection.orthographic ? triangle.least : 1 / triangle.most) *
           batch.draws[triangle.draw].depth_share;
}

template <class Taker>
HWY_INLINE void walk_triangle(const SurfaceBatch& batch, const SurfaceTriangle& triangle, std::int32_t id,
                              const Rect& area, const Taker& taker, Horizon* horizon) {
    Rect shared = intersection(triangle.bounds.rect(), area);
    if (horizon != nullptr && !shared.empty()) {
        shared = horizon->narrowed(shared, nearest_of(batch, triangle));
    }
    if (shared.empty()) {
        return;
    }
    if (batch.draws[triangle.draw].cut_out.cutoff > 0) {
        walk_cut_out(batch, triangle, id, shared, taker);
    } else {
        walk(batch, triangle, id, shared, taker, [](Point, RunMask passed) HWY_ATTR { return passed; });
    }
}

/// A tile's triangles, a chunk at a time. Each chunk is listed one turn early, and its triangles are asked
/// for.
class TileTriangles {
public:
    HWY_INLINE TileTriangles(const SurfaceBatch& batch, Point tile) : batch_(batch), tile_(tile) {
        list_ahead();
    }

    /// Empty after the last. It lasts until the next call.
    HWY_INLINE std::span<const int> next() {
        const std::span<const int> ids = ahead_;
        list_ahead();
        return ids;
    }

private:
    HWY_INLINE void list_ahead() {
        turn_ = 1 - turn_;
        for (ahead_ = {}; ahead_.empty() && chunk_ < std::ssize(batch_.chunks); ++chunk_) {
            if (batch_.chunks[chunk_].tiles.contains(tile_)) {
                ahead_ = batch_.bins->list(tile_, chunk_, storage_[turn_]);
            }
        }
        if (chunk_ < std::ssize(batch_.chunks)) {
            batch_.bins->prefetch(tile_, chunk_);
        }
        for (const int id : ahead_) {
            prefetch_to_read(&batch_.triangle(id).edges);
            prefetch_to_read(&batch_.triangle(id).bounds);
        }
    }

    const SurfaceBatch& batch_;
    Point tile_;
    int chunk_ = 0;
    std::size_t turn_ = 0;
    std::span<const int> ahead_;
    std::array<TileBins::List, 2> storage_;
};

/// `area` lies within one tile. `horizon` may be null.
template <class Taker>
HWY_INLINE void walk_all(const SurfaceBatch& batch, const Rect& area, const Taker& taker, Horizon* horizon) {
    TileTriangles listed(batch, {area.left / side, area.top / side});
    std::array<SurfaceTriangle, ClippedPolygon::most_corners> pieces;
    for (std::span<const int> ids = listed.next(); !ids.empty(); ids = listed.next()) {
        if (horizon != nullptr) {
            horizon->update();
        }
        for (const int id : ids) {
            std::span<const SurfaceTriangle> triangles(&batch.triangle(id), 1);
            if (triangles[0].draw == SurfaceBatch::to_be_clipped) {
                triangles = {pieces.data(), batch.setup_kernels.cut_up(batch, batch.sources[id], pieces)};
            }
            for (const SurfaceTriangle& triangle : triangles) {
                walk_triangle(batch, triangle, id, area, taker, horizon);
            }
        }
    }
}

HWY_FLATTEN void draw_tile(const SurfaceBatch& batch, Point tile, ImageView<float> depths, std::int32_t* ids,
                           SurfaceRasterizer::Start start) {
    const Point origin{tile.x * side, tile.y * side};
    const std::ptrdiff_t first = origin.y * depths.stride() + origin.x;
    const NearestKeeper keeper{depths.data() + first, ids == nullptr ? nullptr : ids + first,
                               depths.stride()};
    for (int y = 0; y < side; ++y) {
        // The next tile's row.
        prefetch_to_write(keeper.depths + y * keeper.stride + side, side);
        if (ids != nullptr) {
            prefetch_to_write(keeper.ids + y * keeper.stride + side, side);
        }
        for (int x = 0; x < side && start == SurfaceRasterizer::Start::empty; x += run_length) {
            hn::StoreU(hn::Set(run_floats, no_depth), run_floats, keeper.depths + y * keeper.stride + x);
        }
        for (int x = 0; x < side && ids != nullptr; x += run_length) {
            hn::StoreU(hn::Set(run_ints, no_triangle), run_ints, ids + first + y * keeper.stride + x);
        }
    }
    Horizon horizon(keeper.depths, keeper.stride);
    walk_all(batch, Rect::at(origin, {side, side}), keeper, &horizon);
}

HWY_FLATTEN void gather(const SurfaceBatch& batch, const Rect& area, const SurfaceTarget* behind,
                        FragmentSink& sink) {
    Fragments fragments;
    FragmentList list{nullptr, 0, area.top % side * side + area.left % side, &fragments, &sink};
    if (behind != nullptr) {
        list.depths = &behind->depths()(area.left & -side, area.top & -side);
        list.stride = behind->depths().stride();
    }
    walk_all(batch, area, list, nullptr);
    list.flush();
}

}  // namespace
}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::raster {

SurfaceTileKernels surface_tile_kernels(Isa isa) {
    return {RR_KERNEL_FOR(isa, draw_tile), RR_KERNEL_FOR(isa, gather)};
}

}  // namespace rr::raster
#endif
