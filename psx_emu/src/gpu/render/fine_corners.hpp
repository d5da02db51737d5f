#pragma once

// What a fine triangle has that a Plane cannot hold. Depth and perspective need more than 32 bits across a
// whole target, so their planes are fitted anew for each tile.

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <retroraster/psx/fine_triangle.hpp>

namespace rr::psx {

inline constexpr int subpixel_bits = decltype(FineVertex::x)::fraction_bits;
inline constexpr int subpixels = 1 << subpixel_bits;
inline constexpr int fine_uv_bits = decltype(FineVertex::u)::fraction_bits;

constexpr int nearest_texel(std::uint16_t coordinate) {
    return std::min((coordinate + (1 << (fine_uv_bits - 1))) >> fine_uv_bits, 0xFF);
}

struct alignas(64) FineCorners {
    template <typename T>
    using ByCorner = std::array<T, 3>;

    ByCorner<std::int32_t> x;  ///< In the target, in sub-pixel units.
    ByCorner<std::int32_t> y;
    std::array<ByCorner<std::uint16_t>, 2> uv;  ///< By axis, with fine_uv_bits.
    ByCorner<std::uint32_t> depth;
    ByCorner<float> w;
};

/// The least and the greatest.
template <typename T>
constexpr std::pair<T, T> range_of(const FineCorners::ByCorner<T>& values) {
    return {std::min(std::min(values[0], values[1]), values[2]),
            std::max(std::max(values[0], values[1]), values[2])};
}

/// A quantity at the top left pixel of a tile, and its steps from pixel to pixel.
struct TilePlane {
    double at_origin = 0;
    double per_x = 0;
    double per_y = 0;
};

/// Fits planes to a triangle that has some area.
class TilePlaneFitter {
public:
    TilePlaneFitter(const FineCorners& corners, Point origin) {
        const double second_x = corners.x[1] - corners.x[0];
        const double second_y = corners.y[1] - corners.y[0];
        const double third_x = corners.x[2] - corners.x[0];
        const double third_y = corners.y[2] - corners.y[0];
        const double scale = subpixels / (second_x * third_y - third_x * second_y);
        const double to_x = origin.x - static_cast<double>(corners.x[0]) / subpixels;
        const double to_y = origin.y - static_cast<double>(corners.y[0]) / subpixels;
        const auto weight = [&](double per_x, double per_y) {
            return TilePlane{per_x * to_x + per_y * to_y, per_x, per_y};
        };
        second_ = weight(third_y * scale, -third_x * scale);
        third_ = weight(-second_y * scale, second_x * scale);
    }

    [[nodiscard]] TilePlane fit(double first, double second, double third) const {
        const double to_second = second - first;
        const double to_third = third - first;
        return {first + to_second * second_.at_origin + to_third * third_.at_origin,
                to_second * second_.per_x + to_third * third_.per_x,
                to_second * second_.per_y + to_third * third_.per_y};
    }

private:
    TilePlane second_;  ///< The barycentric weights of those corners.
    TilePlane third_;
};

/// Added to a double below 2^51 in size, this leaves its nearest integer in the low bits. A sliver's
/// gradients can pass 32 bits, but wrapping does no harm, since their sums fit again at the pixels that it
/// covers.
inline constexpr double integer_rounder = 0x1.8p52;

}  // namespace rr::psx
