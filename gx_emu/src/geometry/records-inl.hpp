// Writes Triangles from lanes, and notes where their shapes are.

#if defined(RETRORASTER_GX_RECORDS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_RECORDS_INL
#undef RETRORASTER_GX_RECORDS_INL
#else
#define RETRORASTER_GX_RECORDS_INL
#endif

#include <bit>

#include <retroraster/prefetch.hpp>

#include "geometry/geometry_kernels.hpp"
#include "geometry/stamp-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// All that is worked out for a vector of triangles. Sets of lanes have a bit for each.
struct TriangleRecords {
    unsigned wanted;
    unsigned stamped;
    /// The left and top of the bounds, and the right and bottom, in 16 bits each.
    Ints begin;
    Ints end;
    Ints is_stamped;
    Ints flat_channels;
    Triangles::EdgeLanes edges;
    StampLanes stamps;
    std::array<PlaneLanes, PlaneLayout::most + 1>
        planes;  ///< They are stored in fours, so one more may be read.
};

class RecordWriter {
public:
    HWY_INLINE RecordWriter(Batch& batch, SetupScratch& scratch, const Draw& draw)
        : shapes_(batch.shapes.get()),
          store_(batch.triangles),
          scratch_(scratch),
          plane_count_(draw.state.transform->planes.count),
          triangle_bytes_(draw.state.transform->planes.triangle_bytes()),
          draw_(static_cast<std::uint16_t>(&draw - batch.draws.get())) {}

    /// Call it for every few shapes, seen or not. Tiles read the last batch's, perhaps on other cores.
    HWY_INLINE void approach(int shape, int count) const {
        prefetch_to_write(shapes_ + std::min(shape + 64, Batch::shape_capacity - count), count);
    }

    /// The next `count` triangles will lie together, as the pieces of a shape must.
    HWY_INLINE void keep_together(int count) { scratch_.cursor.reserve(count * triangle_bytes_, store_); }

    /// Adds each wanted lane to its shape. `pieces` are evenly spaced, so each has room for edges.
    HWY_INLINE void write(TriangleRecords& records, const int* shapes, bool pieces) {
        if (records.wanted == 0) {
            return;
        }
        const unsigned unstamped = records.wanted & ~records.stamped;
        const Places places = claim(records, pieces ? records.wanted : unstamped, shapes, pieces);
        const auto field = [&](auto Triangle::* member) HWY_ATTR {
            return [&places, member](std::size_t lane)
                       HWY_ATTR { return reinterpret_cast<std::int32_t*>(&(places[lane]->*member)); };
        };
        if (unstamped != 0) {
            write_edges(records.edges, places, unstamped);
        }
        if (records.stamped != 0) {
            const StampLanes& stamps = records.stamps;
            ops::store_records(di, stamps[0], stamps[1], stamps[2], stamps[3], field(&Triangle::stamp));
        }
        ops::store_records(di, records.begin, records.end, records.is_stamped, records.flat_channels,
                           field(&Triangle::bounds));

        records.planes[plane_count_] = {floats(0), floats(0), floats(0)};
        const auto* const values = reinterpret_cast<const Floats*>(records.planes.data());
        for (std::size_t i = 0; i < 3 * plane_count_; i += 4) {
            ops::store_records(df, values[i], values[i + 1], values[i + 2], values[i + 3],
                               [&](std::size_t lane)
                                   HWY_ATTR { return reinterpret_cast<float*>(places[lane] + 1) + i; });
        }
    }

private:
    using Places = std::array<Triangle*, lanes>;

    /// Where each lane is stored: a new Triangle of its shape if it is wanted, and else nowhere that matters.
    HWY_INLINE Places claim(const TriangleRecords& records, unsigned with_edges, const int* shapes,
                            bool pieces) {
        const std::size_t bare_bytes = triangle_bytes_ - sizeof(raster::Edges);
        const std::size_t bytes =
            std::popcount(records.wanted) * bare_bytes + std::popcount(with_edges) * sizeof(raster::Edges);
        scratch_.cursor.reserve(bytes, store_);
        std::byte* out = scratch_.cursor.next;
        scratch_.cursor.next += bytes;
        // The records of two vectors on were last read by tiles, perhaps on another core.
        prefetch_to_write(out + std::size_t{2} * lanes * bare_bytes, bytes);

        const hn::Full64<std::int16_t> d;
        std::array<Extent, lanes> extents;
        hn::StoreInterleaved2(records.begin, hn::Not(records.end), di,
                              reinterpret_cast<std::int32_t*>(extents.data()));
        Places places;
        places.fill(discarded());
        Shape* const all_shapes = shapes_;
        const std::uint16_t draw = draw_;
        Extent* const all_extents = scratch_.extents.data();
        for (unsigned rest = records.wanted; rest != 0; rest &= rest - 1, out += bare_bytes) {
            const int lane = std::countr_zero(rest);
            const auto number = static_cast<unsigned>(shapes[lane]);
            out += ((with_edges >> lane) & 1) * sizeof(raster::Edges);
            places[lane] = reinterpret_cast<Triangle*>(out);
            Extent& extent = all_extents[number % Draw::most_shapes];
            if (!pieces || extent[0] == nowhere[0]) {
                all_shapes[number] = {places[lane], 1, draw};
                extent = extents[lane];
            } else {
                ++all_shapes[number].count;
                hn::StoreU(hn::Min(hn::LoadU(d, extent.data()), hn::LoadU(d, extents[lane].data())), d,
                           extent.data());
            }
        }
        return places;
    }

    HWY_INLINE void write_edges(const Triangles::EdgeLanes& edges, const Places& places, unsigned wanted) {
        std::array<raster::Edges*, lanes> before;
        for (std::size_t lane = 0; lane < lanes; ++lane) {
            before[lane] =
                reinterpret_cast<raster::Edges*>(((wanted >> lane) & 1) != 0 ? places[lane] : discarded()) -
                1;
        }
        Triangles::store_edges(edges,
                               [&](std::size_t lane) HWY_ATTR -> raster::Edges& { return *before[lane]; });
    }

    HWY_INLINE Triangle* discarded() {
        return reinterpret_cast<Triangle*>(&discarded_[sizeof(raster::Edges)]);
    }

    Shape* shapes_;
    TriangleStore& store_;
    SetupScratch& scratch_;
    std::size_t plane_count_;
    std::size_t triangle_bytes_;
    std::uint16_t draw_;
    alignas(Triangle) std::array<std::byte, sizeof(raster::Edges) + sizeof(Triangle) +
                                                sizeof(Plane) * (PlaneLayout::most + 1)> discarded_;
};

/// Places shapes in the bins, from the start of a chunk to `end`, and returns their bounds.
HWY_INLINE Rect place_in_bins(Batch& batch, const SetupScratch& scratch, int first, int end) {
    using Group = raster::TileBins::Group;
    const hn::Repartition<std::int16_t, IntTag> d;
    const hn::Rebind<std::int8_t, decltype(d)> bytes;
    const int shift = std::countr_zero(static_cast<unsigned>(batch.tile_side));
    const int padded = (end - first + Group::size - 1) & -Group::size;
    const Extent* const extents = &scratch.extents[first % Draw::most_shapes];

    for (int shape = 0; shape < padded; shape += 2 * lanes) {
        std::array<hn::Vec<decltype(d)>, 4> sides;
        hn::LoadInterleaved4(d, extents[shape].data(), sides[0], sides[1], sides[2], sides[3]);
        Group& group = batch.bins.group_of(first + shape);
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const auto store = [&](auto pixels, auto& tiles) HWY_ATTR {
                hn::StoreU(hn::DemoteTo(bytes, hn::ShiftRightSame(pixels, shift)), bytes,
                           &tiles[shape % Group::size]);
            };
            store(sides[axis], group.first[axis]);
            store(hn::Set(d, -2) - sides[2 + axis], group.last[axis]);
        }
    }

    const hn::Full128<std::int16_t> pair;
    auto least = hn::Set(pair, nowhere[0]);
    for (int shape = 0; shape < padded; shape += 2) {
        least = hn::Min(least, hn::LoadU(pair, extents[shape].data()));
    }
    std::array<std::int16_t, 8> two{};
    hn::StoreU(least, pair, two.data());
    const auto side = [&](std::size_t which) { return int{std::min(two[which], two[4 + which])}; };
    return {side(0), side(1), ~side(2), ~side(3)};
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
