// The texture coordinates of fine triangles: affine or in perspective, and never beyond those of the corners.

#if defined(RETRORASTER_PSX_FINE_TEXELS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_PSX_FINE_TEXELS_INL
#undef RETRORASTER_PSX_FINE_TEXELS_INL
#else
#define RETRORASTER_PSX_FINE_TEXELS_INL
#endif

#include <array>

#include <retroraster/simd/missing_ops-inl.hpp>

#include "gpu/render/texels-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {

inline constexpr hn::Rebind<float, WideTag> df32;
using WideFloats = hn::Vec<hn::Rebind<float, WideTag>>;

/// A texture coordinate in a Plane's format, with the half that rounds it to the nearest texel.
constexpr int rounding_coordinate(std::uint16_t fine) {
    return (fine << (Plane::fraction_bits - fine_uv_bits)) + (1 << (Plane::fraction_bits - 1));
}

/// The coordinates on one axis that stay on the corners' texels or between them.
struct TexelRange {
    int least;
    int most;

    static constexpr TexelRange of(const FineCorners::ByCorner<std::uint16_t>& corners) {
        constexpr int fraction = (1 << Plane::fraction_bits) - 1;
        const auto [low, high] = range_of(corners);
        return {nearest_texel(low) << Plane::fraction_bits,
                (nearest_texel(high) << Plane::fraction_bits) | fraction};
    }
};

class AffineCoordinates {
public:
    static constexpr bool worth_keeping = true;

    HWY_INLINE AffineCoordinates(const Tile& tile, const Primitives& primitives, std::size_t slot)
        : plain_(tile, primitives, slot),
          ranges_{TexelRange::of(tile.fine_corners(slot).uv[0]),
                  TexelRange::of(tile.fine_corners(slot).uv[1])} {}

    [[nodiscard]] HWY_INLINE std::array<WidePixels, 2> at(const Site& site) const {
        const auto [u, v] = plain_.at(site);
        return {clamped(0, u), clamped(1, v)};
    }

private:
    [[nodiscard]] HWY_INLINE WidePixels clamped(std::size_t axis, const WidePixels& value) const {
        const Wide least = hn::Set(d32, ranges_[axis].least);
        const Wide most = hn::Set(d32, ranges_[axis].most);
        return {hn::Min(hn::Max(value.even, least), most), hn::Min(hn::Max(value.odd, least), most)};
    }

    PlainCoordinates plain_;
    std::array<TexelRange, 2> ranges_;
};

/// u/w, v/w and 1/w are linear on the screen. Within one tile, floats hold them well enough.
class PerspectiveCoordinates {
public:
    static constexpr bool worth_keeping = true;

    HWY_INLINE PerspectiveCoordinates(const Tile& tile, const Primitives& /*primitives*/, std::size_t slot) {
        const FineCorners& corners = tile.fine_corners(slot);
        // Scaled so that the nearest corner has 1, whatever the unit of w.
        const float nearest = range_of(corners.w).first;
        const std::array<double, 3> inverse{nearest / corners.w[0], nearest / corners.w[1],
                                            nearest / corners.w[2]};
        const TilePlaneFitter fitter(corners, tile.origin);
        inverse_w_ = FloatPlane::of(fitter.fit(inverse[0], inverse[1], inverse[2]));
        for (std::size_t axis = 0; axis < 2; ++axis) {
            const auto over_w = [&](std::size_t i) {
                return rounding_coordinate(corners.uv[axis][i]) * inverse[i];
            };
            const TexelRange range = TexelRange::of(corners.uv[axis]);
            axes_[axis] = {FloatPlane::of(fitter.fit(over_w(0), over_w(1), over_w(2))),
                           static_cast<float>(range.least), static_cast<float>(range.most)};
        }
    }

    [[nodiscard]] HWY_INLINE std::array<WidePixels, 2> at(const Site& site) const {
        const WideFloats x = hn::ConvertTo(df32, site.even_x());
        const WideFloats y = hn::ConvertTo(df32, site.y());
        // Beyond the triangle, 1/w can reach 0. The floor keeps NaN out of those lanes.
        const auto invert = [](WideFloats value) HWY_ATTR {
            return hn::Set(df32, 1.0F) / hn::Max(value, hn::Set(df32, 0x1p-60F));
        };
        const auto [even_inverse, odd_inverse] = inverse_w_.evaluate(x, y);
        const WideFloats even_w = invert(even_inverse);
        const WideFloats odd_w = invert(odd_inverse);
        const auto along = [&](const Axis& axis) HWY_ATTR {
            const auto [even, odd] = axis.over_w.evaluate(x, y);
            return WidePixels{axis.clamp(even * even_w), axis.clamp(odd * odd_w)};
        };
        return {along(axes_[0]), along(axes_[1])};
    }

private:
    struct FloatPlane {
        float at_origin;
        float per_x;
        float per_y;

        static FloatPlane of(const TilePlane& plane) {
            return {static_cast<float>(plane.at_origin), static_cast<float>(plane.per_x),
                    static_cast<float>(plane.per_y)};
        }
        /// At these pixels, and at those to their right.
        [[nodiscard]] HWY_INLINE std::array<WideFloats, 2> evaluate(WideFloats x, WideFloats y) const {
            const WideFloats even =
                hn::Set(df32, per_x) * x + hn::Set(df32, per_y) * y + hn::Set(df32, at_origin);
            return {even, even + hn::Set(df32, per_x)};
        }
    };

    struct Axis {
        FloatPlane over_w;
        float least;
        float most;

        [[nodiscard]] HWY_INLINE Wide clamp(WideFloats value) const {
            return simd::HWY_NAMESPACE::truncate_to_int(
                hn::Min(hn::Max(value, hn::Set(df32, least)), hn::Set(df32, most)));
        }
    };

    FloatPlane inverse_w_;
    std::array<Axis, 2> axes_;
};

}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
