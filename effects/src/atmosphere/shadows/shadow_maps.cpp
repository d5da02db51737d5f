#include "atmosphere/shadows/shadow_maps.hpp"

#include <glm/matrix.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/shadows/shadow_maps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// A batch's reads of a map. Its texels are seldom in the cache, so all are aimed before any is read.
template <typename Taps>
struct ShadowReads {
    std::array<Taps, batch_capacity / float_lanes> taps;
    LiveVectors aimed;

    HWY_INLINE void aim(std::size_t at, FloatMask wanted, const auto& map, const Vectors& texel) {
        aimed.add_if_any(at, wanted);
        taps[at / float_lanes].aim(map, texel);
    }
};

/// The 4x4 texels round a place, weighted by a tent.
struct SharpTaps {
    Vectors place;  ///< From the first texel, less 1.5, and the depth.
    RecordPlaces<float> first;

    HWY_INLINE void aim(ImageView<const float> depths, const Vectors& texel) {
        const Floats x = texel.x - splat(1.5F);
        const Floats y = texel.y - splat(1.5F);
        const Ints column = index_within(x, 0, depths.width() - 4);
        const Ints row = index_within(y, 0, depths.height() - 4);
        place = {x - hn::ConvertTo(floats, column), y - hn::ConvertTo(floats, row), texel.z};
        first = RecordPlaces<float>(row * splat_int(static_cast<int>(depths.stride())) + column);
        for (int j = 0; j < 4; ++j) {
            first.prefetch_ends(depths.row(j).data());
        }
    }

    /// The share of them that lie at or beyond its depth.
    [[nodiscard]] HWY_INLINE Floats lit_share(ImageView<const float> depths) const {
        const auto weights_of = [](Floats way) HWY_ATTR {
            const Floats part = saturate(way) * splat(0.25F);
            return std::array{splat(0.25F) - part, splat(0.5F) - part, splat(0.25F) + part, part};
        };
        const auto across = weights_of(place.x);
        const auto down = weights_of(place.y);
        Floats hidden = splat(0.0F);
        for (int j = 0; j < 4; ++j) {
            const auto four = first.in(depths.row(j).data());
            const auto tap = [&](std::size_t i)
                                 HWY_ATTR { return hn::IfThenElseZero(four[i] < place.z, across[i]); };
            hidden = fused((tap(0) + tap(1)) + (tap(2) + tap(3)), down[j], hidden);
        }
        return hn::Max(splat(1.0F) - hidden, splat(0.0F));
    }
};

/// The same of a cascade's SoftMap.
struct SoftTaps {
    Ints across, down;  ///< The steps of FinePlaces.
    Floats depth;
    RecordPlaces<SoftMap::Cell> cells;

    HWY_INLINE void aim(const Cascade& cascade, const Vectors& texel) {
        const SoftMap& map = cascade.soft;
        const auto cell_of = [&](Ints steps) HWY_ATTR {
            return hn::Min(hn::Max(hn::ShiftRight<7>(steps), splat_int(0)), splat_int(map.side - 2));
        };
        across = FinePlace(fused(texel.x, splat(1.0F / SoftMap::reduction), splat(-1.0F))).steps;
        down = FinePlace(fused(texel.y, splat(1.0F / SoftMap::reduction), splat(-1.0F))).steps;
        depth = texel.z;
        cells = RecordPlaces<SoftMap::Cell>(cell_of(down) * splat_int(map.side) + cell_of(across));
        cells.prefetch_ends(map.cells.data());
    }

    [[nodiscard]] HWY_INLINE Floats lit_share(const Cascade& cascade) const {
        const auto cell = cells.in(cascade.soft.cells.data());
        const Floats nearer = blend_bytes(bits_in(cell[2]), FinePlace(across), FinePlace(down)) *
                              splat(1 / (255 * blended_unit));
        // Level ground slopes away from a low sun, and within a cell would shade the fog that lies on it.
        const float width = SoftMap::reduction / cascade.from.projection.focal[0];
        const float lift = width / std::max(-cascade.from.axes[2].y, 0.15F);
        const auto before = [&](Floats layer) HWY_ATTR {
            return saturate((layer - depth + splat(lift + width)) * splat(1 / width));
        };
        return lerp(before(cell[1]), before(cell[0]), nearer);
    }
};

HWY_INLINE bool may_hold(const Cascade& cascade, const Bounds& bounds) {
    const glm::mat3& axes = cascade.from.axes;
    const glm::vec3 middle = (bounds.low + bounds.high) * 0.5F * axes + cascade.eye;
    const glm::vec3 half = (bounds.high - bounds.low) * 0.5F;
    const auto reach = [&](int axis) {
        return glm::dot(glm::abs(axes[axis]), half) + cascade.from.projection.far_depth;
    };
    return std::abs(middle.x) < reach(0) && std::abs(middle.y) < reach(1) && middle.z < reach(2);
}

/// Each cascade takes a share of what the finer ones have `left` of a point, which falls to nothing towards
/// its edges. Returns whether any is still left.
template <typename Taps>
HWY_NOINLINE bool read_cascade(const Cascade& cascade, const auto& map, const Points& points, Values& left,
                               Values& hidden) {
    constexpr float usable = 0.97F;
    constexpr float seam = 0.15F;
    const raster::Projection& projection = cascade.from.projection;
    const glm::mat3 turning = glm::transpose(cascade.from.axes);
    const Floats focal = splat(projection.focal[0]);
    const Floats center = splat(projection.center[0]);
    const Floats bias = splat(0.5F / projection.focal[0]);
    const Floats fade = splat(-1 / (seam * projection.far_depth));
    Floats most_left = splat(0.0F);
    ShadowReads<Taps> reads;
    Values shares;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Floats rest = load(left, at);
        if (!any(rest > splat(0.0F))) {
            continue;
        }
        const Vectors place = transformed(turning, load(points, at), cascade.eye);
        const Floats out = hn::Max(hn::Max(hn::Abs(place.x), hn::Abs(place.y)), place.z);
        const Floats inside = fused(out, fade, splat(usable / seam));
        const Floats share = hn::IfThenElseZero(inside > splat(0.0F), hn::Min(inside, splat(1.0F))) * rest;
        store(rest - share, left, at);
        most_left = hn::Max(most_left, rest - share);
        const FloatMask counts = share > splat(0.0F);
        if (!cascade.empty && any(counts)) {
            store(share, shares, at);
            reads.aim(at, counts, map,
                      {fused(place.x, focal, center), fused(place.y, focal, center), place.z - bias});
        }
    }
    for (const std::size_t at : reads.aimed) {
        const Floats share = load(shares, at);
        const Floats lit = reads.taps[at / float_lanes].lit_share(map);
        store(load(hidden, at) + hn::IfThenElseZero(share > splat(0.0F), hn::NegMulAdd(share, lit, share)),
              hidden, at);
    }
    return any(most_left > splat(0.0F));
}

void shade_cascades(std::span<const Cascade> cascades, bool soft, const Points& points, Values& visibility) {
    const Bounds bounds = bounds_of(points, visibility);
    while (!cascades.empty() && (cascades.back().empty || !may_hold(cascades.back(), bounds))) {
        cascades = cascades.first(cascades.size() - 1);
    }
    if (cascades.empty()) {
        return;
    }
    Values left;
    Values hidden;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        store(hn::IfThenElseZero(hn::And(lanes_before(points.count, at), load(visibility, at) > splat(0.0F)),
                                 splat(1.0F)),
              left, at);
        store(splat(0.0F), hidden, at);
    }
    for (const Cascade& cascade : cascades) {
        if (may_hold(cascade, bounds) &&
            !(soft ? read_cascade<SoftTaps>(cascade, cascade, points, left, hidden)
                   : read_cascade<SharpTaps>(cascade, cascade.sharp.depths(), points, left, hidden))) {
            break;
        }
    }
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        store(load(visibility, at) * saturate(splat(1.0F) - load(hidden, at)), visibility, at);
    }
}

void shade_lamp(const LampMap& map, const Points& points, Values& visibility) {
    const glm::mat3 turning = glm::transpose(map.axes);
    const auto side = static_cast<float>(map.side);
    const ImageView<const float> depths = map.faces.depths();
    ShadowReads<SharpTaps> reads;
    std::array<FloatMask, batch_capacity / float_lanes> counted;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Vectors way = transformed(turning, load(points, at) - splat(map.position));
        const Vectors size{hn::Abs(way.x), hn::Abs(way.y), hn::Abs(way.z)};
        const FloatMask along_z = size.z >= hn::Max(size.x, size.y);
        const FloatMask along_x = size.x >= size.y;
        const Vectors place =
            select(along_z, way, select(along_x, {way.y, way.z, way.x}, {way.z, way.x, way.y}));
        const Floats face = hn::IfThenElse(along_z, splat(4.0F), hn::IfThenZeroElse(along_x, splat(2.0F))) +
                            hn::IfThenElseZero(place.z > splat(0.0F), splat(1.0F));
        const Floats depth = hn::Abs(place.z);
        const Ints bit =
            (splat_int(static_cast<int>(map.filled_faces)) >> truncate_to_int(face)) & splat_int(1);
        const FloatMask counts =
            hn::And(hn::And(hn::RebindMask(floats, bit == splat_int(1)), depth > splat(1e-6F)),
                    hn::And(lanes_before(points.count, at), load(visibility, at) > splat(0.0F)));
        if (any(counts)) {
            const Floats scale = splat(LampMap::focal_share * side) / depth;
            counted[at / float_lanes] = counts;
            reads.aim(at, counts, depths,
                      {fused(place.x, scale, splat(side / 2)),
                       fused(place.y, scale, fused(face, splat(side), splat(side / 2))),
                       depth * splat(1 - 1 / side)});
        }
    }
    for (const std::size_t at : reads.aimed) {
        const Floats lit = reads.taps[at / float_lanes].lit_share(depths);
        store(load(visibility, at) * hn::IfThenElse(counted[at / float_lanes], lit, splat(1.0F)), visibility,
              at);
    }
}

/// Every second value from `values` on, and those between.
HWY_INLINE std::array<Floats, 2> dealt(const float* values) {
    const Floats low = load(values);
    const Floats high = load(values + float_lanes);
    return {hn::ConcatEven(floats, high, low), hn::ConcatOdd(floats, high, low)};
}

/// Corner (i, j) stands for the 8x8 texels from (4 i, 4 j): 2x2 means, blurred by 1 3 3 1, of which every
/// second is kept. That is separable, so the rows are combined first.
void blur(const Cascade& cascade, int row, SoftCorners& corners) {
    const ImageView<const float> depths = cascade.sharp.depths();
    const auto side = static_cast<std::size_t>(depths.width());
    const Floats far = splat(cascade.from.projection.far_depth);
    using Line = std::array<float, largest_cascade_side + widest_vector>;
    Line nearest;
    Line farthest;
    Line mean;
    std::array<const float*, 8> rows{};
    for (int j = 0; j < 8; ++j) {
        rows[j] = depths.row(std::min(SoftMap::reduction * row + j, depths.height() - 1)).data();
    }
    for (std::size_t x = 0; x < side; x += float_lanes) {
        Floats least = far;
        Floats most = splat(-endless);
        Floats sum = splat(0.0F);
        for (std::size_t j = 0; j < 8; ++j) {
            const Floats depth = hn::Min(load(rows[j] + x), far);
            least = hn::Min(least, depth);
            most = hn::Max(most, depth);
            sum = fused(depth, splat(j < 2 || j > 5 ? 1.0F / 256 : 3.0F / 256), sum);
        }
        store(least, &nearest[x]);
        store(most, &farthest[x]);
        store(sum, &mean[x]);
    }

    const auto shrink = [&](Line& line, std::vector<float>& plane, float inner_weight,
                            const auto& join) HWY_ATTR {
        for (std::size_t x = 0; x < side / 2; x += float_lanes) {
            const auto [even, odd] = dealt(&line[2 * x]);
            store(join(even, odd), &line[x]);
        }
        std::fill_n(&line[side / 2], 2, line[side / 2 - 1]);
        for (std::size_t x = 0; x < side / 4; x += float_lanes) {
            const auto [first, second] = dealt(&line[2 * x]);
            const auto [third, fourth] = dealt(&line[2 * x + 2]);
            store(join(join(first, fourth), join(second, third) * splat(inner_weight)),
                  &plane[row * corners.stride + x]);
        }
    };
    shrink(nearest, corners.nearest, 1, [](Floats a, Floats b) HWY_ATTR { return hn::Min(a, b); });
    shrink(farthest, corners.farthest, 1, [](Floats a, Floats b) HWY_ATTR { return hn::Max(a, b); });
    shrink(mean, corners.mean, 3, [](Floats a, Floats b) HWY_ATTR { return a + b; });
}

void make_cells(const SoftCorners& corners, int row, SoftMap& map) {
    for (int x = 0; x < map.side; x += float_lanes) {
        const auto four_of = [&](const std::vector<float>& plane) HWY_ATTR {
            const float* const first = &plane[row * corners.stride + x];
            return std::array{load(first), load(first + 1), load(first + corners.stride),
                              load(first + corners.stride + 1)};
        };
        const auto low = four_of(corners.nearest);
        const auto high = four_of(corners.farthest);
        const auto mean = four_of(corners.mean);
        const Floats nearest = hn::Min(hn::Min(low[0], low[1]), hn::Min(low[2], low[3]));
        const Floats farthest = hn::Max(hn::Max(high[0], high[1]), hn::Max(high[2], high[3]));
        const Floats scale = splat(255.0F) / (farthest - nearest + splat(1e-3F));
        const auto share = [&](std::size_t corner)
                               HWY_ATTR { return round_to_int((farthest - mean[corner]) * scale); };
        const Ints shares =
            simd::HWY_NAMESPACE::join_clamped_bytes<Ints>({share(0), share(1), share(2), share(3)});
        SoftMap::Cell* const cells = &map.cells[row * map.side + x];
        simd::HWY_NAMESPACE::store_records(floats, nearest, farthest, hn::BitCast(floats, shares), farthest,
                                           [cells](std::size_t lane)
                                               HWY_ATTR { return &cells[lane].nearest; });
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

ShadowKernels shadow_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, shade_cascades), RR_KERNEL_FOR(isa, shade_lamp), RR_KERNEL_FOR(isa, blur),
            RR_KERNEL_FOR(isa, make_cells)};
}

}  // namespace rr::fx::atmos
#endif
