// Where pixels meet their triangles, one to a lane.

#if defined(RETRORASTER_ATMOSPHERE_HITS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_HITS_INL
#undef RETRORASTER_ATMOSPHERE_HITS_INL
#else
#define RETRORASTER_ATMOSPHERE_HITS_INL
#endif

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/geometry/sampler-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

using Thirds = std::array<Floats, 3>;

HWY_INLINE Floats mixed(const Thirds& values, const Thirds& weights) {
    return fused(values[0], weights[0], fused(values[1], weights[1], values[2] * weights[2]));
}

HWY_INLINE Vectors mixed(const std::array<Vectors, 3>& values, const Thirds& weights) {
    return fused(values[0], weights[0], fused(values[1], weights[1], values[2] * weights[2]));
}

struct Hits {
    FloatMask covered;
    bool one_triangle;
    Floats x, y;                   ///< The pixel's ray, as raster::CornerWeights takes it.
    std::array<Ints, 3> vertices;  ///< Lanes that are not covered have those of another.
    raster::HWY_NAMESPACE::EyeCorners<Floats> corners;
    Thirds weights;
    Floats turning;  ///< Above 0 where the triangle runs clockwise.

    HWY_INLINE void weigh() {
        const Thirds raw = raster::HWY_NAMESPACE::CornerWeights<Floats>(corners, x, y).here;
        turning = raw[0] + raw[1] + raw[2];
        // Snapping lets a pixel lie outside its triangle: far outside, if that is thin.
        for (std::size_t i = 0; i < 3; ++i) {
            const Floats inward = hn::IfThenElse(turning < splat(0.0F), hn::Neg(raw[i]), raw[i]);
            weights[i] =
                hn::IfThenElse(hn::And(inward > splat(1e-30F), inward < splat(1e30F)), inward, splat(1e-30F));
        }
        const Floats scale = splat(1.0F) / (weights[0] + weights[1] + weights[2]);
        weights = {weights[0] * scale, weights[1] * scale, weights[2] * scale};
    }

    /// In eye space, from the first corner.
    [[nodiscard]] HWY_INLINE Vectors edge_to(std::size_t corner) const {
        return {corners[corner][0] - corners[0][0], corners[corner][1] - corners[0][1],
                corners[corner][2] - corners[0][2]};
    }

    /// A corner's number among the paint's own vertices, or 0 in other lanes than `own`.
    [[nodiscard]] HWY_INLINE Ints number_in(const Paint& paint, std::size_t corner, FloatMask own) const {
        return hn::IfThenElseZero(hn::RebindMask(ints, own),
                                  vertices[corner] - splat_int(paint.first_vertex));
    }
};

/// The texture coordinates of the hits on one paint, which has some.
struct Mapping {
    std::array<Thirds, 2> corners;  ///< u and v.
    Footprint footprint;

    HWY_INLINE Mapping(const Hits& hits, const Paint& paint, FloatMask own,
                       const raster::Projection& projection) {
        const std::span<const glm::vec2> uvs = paint.surface.geometry.uvs;
        for (std::size_t i = 0; i < 3; ++i) {
            if (hits.one_triangle) {
                const glm::vec2 uv = uvs[hn::GetLane(hits.vertices[i]) - paint.first_vertex];
                corners[0][i] = splat(uv.x);
                corners[1][i] = splat(uv.y);
                continue;
            }
            const auto pair = gather_pairs(uvs.data(), hn::ShiftLeft<3>(hits.number_in(paint, i, own)));
            corners[0][i] = hn::BitCast(floats, pair[0]);
            corners[1][i] = hn::BitCast(floats, pair[1]);
        }
        const raster::HWY_NAMESPACE::CornerWeights<Floats> weights(hits.corners, hits.x, hits.y);
        const Floats scale = splat(1.0F) / hits.turning;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const Floats here = mixed(corners[axis], hits.weights);
            const Thirds offsets{corners[axis][0] - here, corners[axis][1] - here, corners[axis][2] - here};
            footprint.here[axis] = here;
            footprint.per_x[axis] = mixed(offsets, weights.per_x) * scale * splat(1 / projection.focal[0]);
            footprint.per_y[axis] = mixed(offsets, weights.per_y) * scale * splat(1 / projection.focal[1]);
        }
    }

    /// The ways in eye space in which a map's u rises and its v falls, at any lengths.
    [[nodiscard]] HWY_INLINE std::array<Vectors, 2> tangents(const Hits& hits, const UvRows& rows) const {
        const auto rise = [&](glm::vec3 row, std::size_t corner) HWY_ATTR {
            return (corners[0][corner] - corners[0][0]) * splat(row.x) +
                   (corners[1][corner] - corners[1][0]) * splat(row.y);
        };
        const Floats sign =
            hn::CopySign(splat(1.0F), rise(rows.u, 1) * rise(rows.v, 2) - rise(rows.u, 2) * rise(rows.v, 1));
        const auto along = [&](glm::vec3 row) HWY_ATTR {
            return (hits.edge_to(1) * rise(row, 2) - hits.edge_to(2) * rise(row, 1)) * sign;
        };
        return {along(rows.v), along(rows.u)};
    }
};

/// From an sRGB level of 0 to 255, to within a few parts in a thousand.
HWY_INLINE Floats linear_of(Floats level) {
    constexpr std::array coefficients{0.0787925F, -0.2878500F, 0.6513081F,
                                      0.5247727F, 0.0320324F,  0.0009444F};
    const Floats value = level * splat(1.0F / 255);
    Floats sum = splat(coefficients[0]);
    for (std::size_t i = 1; i < coefficients.size(); ++i) {
        sum = fused(sum, value, splat(coefficients[i]));
    }
    return hn::IfThenElse(value > splat(0.04045F), sum, value * splat(1 / 12.92F));
}

/// The inverse, held to 255.
HWY_INLINE Floats level_of(Floats linear) {
    const Floats curved = fused(exp2(log2(linear) * splat(1 / 2.4F)), splat(1.055F), splat(-0.055F));
    return saturate(hn::IfThenElse(linear > splat(0.0031308F), curved, linear * splat(12.92F))) *
           splat(255.0F);
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
