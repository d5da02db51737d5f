#include "kit/psx/triangle_batch.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/psx/triangle_kernel.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "kit/psx/texel_mapping-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx_kernels::HWY_NAMESPACE {
namespace {

using Verdict = TriangleBatch::Verdict;

HWY_INLINE Ints buckets_at(const BucketScale& scale, Floats depth) {
    const Ints steps =
        within(hn::BitCast(di, depth), ints(scale.near_bits), ints(scale.far_bits)) - ints(scale.near_bits);
    return simd::HWY_NAMESPACE::truncate_to_int(to_floats(steps) * all(scale.buckets_to_a_step));
}

int one_bucket(const BucketScale& scale, float depth) {
    return hn::GetLane(buckets_at(scale, all(depth)));
}

/// The four fields of a record, for each corner of a vector of triangles.
using Records = Corners<std::array<Ints, 4>>;

template <typename Record>
HWY_INLINE Records load_corners(const Record* records, const Corners<std::uint32_t>* triangles) {
    return by_corner([&](int corner) HWY_ATTR {
        return simd::HWY_NAMESPACE::load_records(di, [&](std::size_t lane) HWY_ATTR {
            return reinterpret_cast<const std::int32_t*>(records + triangles[lane][corner]);
        });
    });
}

HWY_INLINE Corners<Ints> int_field(const Records& records, int field) {
    return by_corner([&](int corner) HWY_ATTR { return records[corner][field]; });
}

HWY_INLINE Corners<Floats> float_field(const Records& records, int field) {
    return by_corner([&](int corner) HWY_ATTR { return hn::BitCast(df, records[corner][field]); });
}

HWY_INLINE Ints flag(Lanes lanes, Verdict verdict) {
    return hn::IfThenElseZero(lanes, ints(verdict));
}

HWY_INLINE Lanes running(const Outlines& outlines, Winding winding) {
    if (winding == Winding::none) {
        return where(false);
    }
    return where(winding == Winding::clockwise ? outlines.doubled_area > all(0)
                                               : outlines.doubled_area < all(0));
}

/// Sets the area, and returns where there is certainly none.
HWY_INLINE Lanes measure_area(Outlines& outlines) {
    constexpr float exact_below = 1 << 24;
    const auto side = [](const Corners<Ints>& values, int corner)
                          HWY_ATTR { return to_floats(values[corner] - values[0]); };
    const Floats product = side(outlines.x, 1) * side(outlines.y, 2);
    outlines.doubled_area = product - side(outlines.x, 2) * side(outlines.y, 1);
    return where(hn::And(outlines.doubled_area == all(0), hn::Abs(product) < all(exact_below)));
}

/// False only where the Splitter would halve no edge. No edge is longer than its part across the screen plus
/// its part along a ray.
HWY_INLINE Lanes may_bend(const TriangleRules& rules, const Outlines& outlines) {
    const Lens& lens = *rules.lens;
    const Floats recession = outlines.farthest - outlines.nearest;
    const Ints extent =
        most(outlines.x) - least(outlines.x) + most(outlines.y) - least(outlines.y) + ints(4 * one_pixel);
    const Floats length = to_floats(extent) * all(lens.widest_pixel / one_pixel) * outlines.farthest +
                          recession * all(lens.longest_ray);
    return where(hn::And(recession > outlines.nearest * all(rules.subdivision.least_recession),
                         length * recession > outlines.nearest * outlines.nearest *
                                                  all(4 * rules.subdivision.tolerated_bend)));
}

HWY_INLINE Ints buckets_of(const TriangleRules& rules, const Outlines& outlines,
                           const Corners<Floats>& depths, const Corners<Floats>& heights) {
    if (rules.fixed_bucket) {
        return ints(*rules.fixed_bucket);
    }
    Floats depth = (depths[0] + depths[1] + depths[2]) * all(1.0F / 3);
    Lanes behind = outlines.filler;
    if (rules.sort_by == SortBy::automatic) {
        // The more level a triangle is, the nearer to its back it is sorted.
        constexpr float steepness = 1.5F;
        depth = hn::Max(depth, outlines.farthest - (most(heights) - least(heights)) * all(steepness));
        // The inside of a solid must not come through its outside.
        behind = hn::Or(behind, running(outlines, rules.inside));
    } else if (rules.sort_by != SortBy::middle) {
        depth = rules.sort_by == SortBy::front ? outlines.nearest : outlines.farthest;
    }
    depth = hn::IfThenElse(hn::RebindMask(df, behind), outlines.farthest, depth) * all(rules.sort_share) -
            all(rules.sort_bias);
    return buckets_at(*rules.buckets, depth) + hn::IfThenElseZero(behind, ints(1));
}

/// Returns the verdicts that it adds.
HWY_INLINE Ints map_texture(const TriangleRules& rules, const Outlines& outlines,
                            const Corners<Ints>& given_u, const Corners<Ints>& given_v, std::size_t at,
                            TriangleBatch& batch) {
    const auto whole = [&](int axis) HWY_ATTR {
        return span_between(hn::LoadU(di, &batch.whole_low[axis][at]),
                            hn::LoadU(di, &batch.whole_high[axis][at]));
    };
    AxisMapping u(rules, rules.axes[0], outlines, given_u);
    u.map(batch.of_pieces ? whole(0) : u.span());
    AxisMapping v(rules, rules.axes[1], outlines, given_v);
    v.map(batch.of_pieces ? whole(1) : v.span());
    const auto store = [&](int corner) HWY_ATTR {
        hn::StoreU(u.in_page[corner] | hn::ShiftLeft<16>(v.in_page[corner]), di, &batch.texels[corner][at]);
    };
    store(0);
    store(1);
    store(2);
    // Cutting across the longer span first makes fewer slivers.
    const Lanes across_v = v.length_to_cut() > u.length_to_cut();
    hn::StoreU(hn::IfThenElse(across_v, v.cut_line, u.cut_line), di, &batch.cut_lines[at]);
    return flag(hn::Or(u.needs_cut, v.needs_cut), Verdict::needs_cut) |
           flag(across_v, Verdict::cut_across_v) | flag(hn::Or(u.windowed, v.windowed), Verdict::windowed);
}

/// Returns the lanes that survive.
HWY_INLINE Lanes sift_vector(const TriangleRules& rules, const VertexStore& store, std::size_t at,
                             TriangleBatch& batch) {
    const Records screen = load_corners(store.screen.data(), &batch.corners[at]);
    const Corners<Floats> depths = float_field(screen, 2);
    const Corners<Ints> bits = int_field(screen, 3);
    Outlines outlines{int_field(screen, 0), int_field(screen, 1), all(0),      least(depths),
                      most(depths),         where(false),         where(false)};
    const Lanes flat = measure_area(outlines);
    const Lanes culled = hn::Or(flat, running(outlines, rules.culled));

    // A vertex that was clipped may be a hair beyond the near or far depth.
    const Ints hiding = ints(batch.of_pieces ? beyond::sides : beyond::view);
    Lanes alive = hn::And((bits[0] & bits[1] & bits[2] & hiding) == ints(0),
                          hn::FirstN(di, std::min(batch.count - at, lane_count)));
    Ints verdicts = ints(0);
    if (batch.of_pieces) {
        outlines.filler = hn::LoadU(di, &batch.fillers[at]) != ints(0);
    } else {
        verdicts =
            flag(((bits[0] | bits[1] | bits[2]) & ints(beyond::reach)) != ints(0), Verdict::needs_clipping) |
            flag(may_bend(rules, outlines), Verdict::may_bend);
    }
    alive = hn::AndNot(hn::And(culled, verdicts == ints(0)), alive);
    if (!any(alive)) {
        return alive;
    }

    outlines.parallel =
        hn::And(alive, where(outlines.farthest - outlines.nearest <= outlines.nearest * all(parallel_share)));
    verdicts |= flag(culled, Verdict::culled) | flag(outlines.parallel, Verdict::parallel);
    const Records surface = load_corners(store.on_surface.data(), &batch.corners[at]);
    hn::StoreU(buckets_of(rules, outlines, depths, float_field(surface, 2)), di, &batch.buckets[at]);
    if (rules.textured) {
        verdicts |= map_texture(rules, outlines, int_field(surface, 0), int_field(surface, 1), at, batch);
    }
    hn::StoreU(verdicts, di, &batch.verdicts[at]);
    return alive;
}

HWY_FLATTEN void sift(const TriangleRules& shared, const VertexStore& store, TriangleBatch& batch) {
    const TriangleRules rules = shared;  // No store can change a copy, so less is reloaded.
    std::size_t survivors = 0;
    for (std::size_t at = 0; at < batch.count; at += lane_count) {
        const Lanes alive = sift_vector(rules, store, at, batch);
        hn::StoreU(simd::HWY_NAMESPACE::compressed(di, hn::Iota(di, static_cast<std::int32_t>(at)), alive),
                   di, &batch.survivors[survivors]);
        survivors += hn::CountTrue(di, alive);
    }
    batch.survivor_count = survivors;
}

}  // namespace
}  // namespace rr::psx_kernels::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx_kernels {

Sift sift_for(Isa isa) {
    return RR_KERNEL_FOR(isa, sift);
}

int bucket_at(const BucketScale& scale, float depth) {
    return HWY_STATIC_DISPATCH(one_bucket)(scale, depth);
}

}  // namespace rr::psx_kernels
#endif
