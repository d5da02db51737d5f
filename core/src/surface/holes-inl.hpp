// The alpha test of a cut-out triangle within one tile.

#if defined(RETRORASTER_SURFACE_HOLES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_SURFACE_HOLES_INL
#undef RETRORASTER_SURFACE_HOLES_INL
#else
#define RETRORASTER_SURFACE_HOLES_INL
#endif

#include <cmath>

#include <hwy/highway.h>

#include <retroraster/raster/attributes-inl.hpp>
#include <retroraster/simd/missing_ops-inl.hpp>

#include "surface/batch.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::raster::HWY_NAMESPACE {

/// `D` has float lanes.
template <class D>
class Holes {
public:
    using V = hn::Vec<D>;

    /// The mipmap is chosen at the pixel `middle`.
    HWY_INLINE Holes(const SurfaceBatch& batch, const TriangleSource& source, Point middle)
        : cut_(batch.draws[source.draw].cut_out), middle_(middle) {
        const Projection& projection = batch.projection;
        EyeCorners<float> corners{};
        std::array<std::array<float, 3>, 3> values{};
        for (std::size_t i = 0; i < 3; ++i) {
            const EyeVertex& vertex = batch.vertices[source.vertices[i]];
            corners[i] = {vertex.x * projection.focal[0], vertex.y * projection.focal[1], vertex.z,
                          vertex.divisor};
            const std::size_t own = source.vertices[i] - batch.draws[source.draw].first_vertex;
            for (std::size_t axis = 0; axis < 2 && cut_.mask != nullptr; ++axis) {
                const auto& row = cut_.uv_rows[axis];
                values[axis][i] = row[0] * cut_.uvs[2 * own] + row[1] * cut_.uvs[2 * own + 1] + row[2];
            }
            values[2][i] = cut_.colors == nullptr ? 1 : static_cast<float>(cut_.colors[own].a) / 255;
        }
        const CornerWeights<float> weights(corners,
                                           static_cast<float>(middle.x) + 0.5F - projection.center[0],
                                           static_cast<float>(middle.y) + 0.5F - projection.center[1]);
        sum_ = Ramp::of(weights, {1, 1, 1});
        for (std::size_t i = 0; i < 3; ++i) {
            // Differences from the first corner keep a value that does not vary exact.
            firsts_[i] = values[i][0];
            ramps_[i] = Ramp::of(weights, {0, values[i][1] - values[i][0], values[i][2] - values[i][0]});
        }
        if (cut_.mask != nullptr) {
            level_ = cut_.mask->levels[choose_level()];
        }
    }

    /// The lanes that are not holes, from `pixel` rightwards.
    [[nodiscard]] HWY_INLINE hn::Mask<D> solid(Point pixel) const {
        const V x = hn::Iota(d, 0.0F) + hn::Set(d, static_cast<float>(pixel.x - middle_.x));
        const auto y = static_cast<float>(pixel.y - middle_.y);
        const V scale = hn::Set(d, 1.0F) / sum_.at(x, y);
        const auto value = [&](std::size_t which) HWY_ATTR {
            return hn::Set(d, firsts_[which]) + ramps_[which].at(x, y) * scale;
        };
        const V texel = cut_.mask == nullptr ? hn::Set(d, 255.0F) : sample(value(0), value(1));
        // Half a level keeps rounding from cutting an alpha that equals the cutoff.
        return value(2) * texel >= hn::Set(d, cut_.cutoff * 255 - 0.5F);
    }

private:
    static constexpr D d{};
    static constexpr hn::RebindToSigned<D> di{};

    struct Ramp {
        float here = 0;
        float per_x = 0;
        float per_y = 0;

        static HWY_INLINE Ramp of(const CornerWeights<float>& weights, const std::array<float, 3>& values) {
            const auto mix = [&](const std::array<float, 3>& by) HWY_ATTR {
                return by[0] * values[0] + by[1] * values[1] + by[2] * values[2];
            };
            return {mix(weights.here), mix(weights.per_x), mix(weights.per_y)};
        }

        [[nodiscard]] HWY_INLINE V at(V x, float y) const {
            return x * hn::Set(d, per_x) + hn::Set(d, here + per_y * y);
        }
    };

    /// The finest whose texels are about as large in area as a pixel.
    [[nodiscard]] HWY_INLINE std::size_t choose_level() const {
        const auto slopes = [&](const Ramp& ramp) HWY_ATTR {
            const float value = ramp.here / sum_.here;
            return std::array{(ramp.per_x - value * sum_.per_x) / sum_.here,
                              (ramp.per_y - value * sum_.per_y) / sum_.here};
        };
        const auto u = slopes(ramps_[0]);
        const auto v = slopes(ramps_[1]);
        const float area = std::abs(u[0] * v[1] - u[1] * v[0]);
        const auto& levels = cut_.mask->levels;
        std::size_t level = 0;
        while (level + 1 < levels.size() && area * static_cast<float>(levels[level].size.area()) > 4) {
            ++level;
        }
        return level;
    }

    /// From 0 to 255.
    [[nodiscard]] HWY_INLINE V sample(V u, V v) const {
        const AlphaMask& mask = *cut_.mask;
        const std::array coordinates{u, v};
        const std::array sides{level_.size.width, level_.size.height};
        std::array<hn::Vec<hn::RebindToSigned<D>>, 2> cells;
        std::array<V, 2> shares;
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const V half = hn::Set(d, 0.5F);
            const V place =
                folded(coordinates[axis], mask.tiling[axis]) * hn::Set(d, static_cast<float>(sides[axis])) +
                half;
            cells[axis] = simd::HWY_NAMESPACE::truncate_to_int(place);
            const V share = place - hn::ConvertTo(d, cells[axis]);
            shares[axis] = mask.smooth ? share : hn::IfThenElseZero(share >= half, hn::Set(d, 1.0F));
        }
        const auto four =
            hn::GatherIndex(di, &mask.cells[level_.first], cells[1] * hn::Set(di, sides[0] + 1) + cells[0]);
        const auto along = [&](auto two) HWY_ATTR {
            const V left = hn::ConvertTo(d, two & hn::Set(di, 0xFF));
            return left + (hn::ConvertTo(d, hn::ShiftRight<8>(two) & hn::Set(di, 0xFF)) - left) * shares[0];
        };
        const V above = along(four);
        return above + (along(hn::ShiftRight<16>(four)) - above) * shares[1];
    }

    const CutOut& cut_;
    Point middle_;
    Ramp sum_;
    std::array<Ramp, 3> ramps_;  ///< Of u, v and alpha, times the sum of the weights.
    std::array<float, 3> firsts_{};
    AlphaMask::Level level_;
};

}  // namespace rr::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
