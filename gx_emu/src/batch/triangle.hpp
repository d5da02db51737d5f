#pragma once

// What geometry hands on: vertices to setup, and triangles to the tiles.

#include <array>
#include <cstddef>
#include <cstdint>

#include <retroraster/gx/lighting.hpp>
#include <retroraster/raster/edges.hpp>

namespace rr::gx {

/// A transformed vertex is floats in groups of four. These are where the groups start.
namespace vertex_at {
inline constexpr int screen = 0;        ///< x, y and depth, and the bits of the outcode.
inline constexpr int words = 4;         ///< The bits of the two colours, 1 / w, and nothing.
inline constexpr int clip = 8;          ///< x, y, z and w.
inline constexpr int coordinates = 12;  ///< s, t, q and nothing, for each one that is interpolated.
}  // namespace vertex_at

/// The `screen` groups of a triangle's vertices.
using ScreenCorners = std::array<std::array<float, 4>, 3>;

/// The planes that a vertex is beyond.
namespace outcode {
inline constexpr int view_sides = 0x00F;
inline constexpr int near_plane = 0x010;
inline constexpr int far_plane = 0x020;
inline constexpr int band_left = 0x040;
inline constexpr int band_right = 0x080;
inline constexpr int band_bottom = 0x100;
inline constexpr int band_top = 0x200;
inline constexpr int band_sides = band_left | band_right | band_bottom | band_top;
inline constexpr int not_finite = 0x400;

/// A primitive whose vertices are all beyond one of these is not drawn, even in the guard band (measured).
inline constexpr int rejecting = view_sides | near_plane | far_plane | band_sides;
}  // namespace outcode

/// A quantity at pixel (x, y) of the EFB is `offset + per_x * x + per_y * y`.
struct Plane {
    float offset = 0;
    float per_x = 0;
    float per_y = 0;
};

/// Coverage goes by blocks of 4x2 pixels. Each is a byte, with its upper row in the low four bits.
inline constexpr Size block_size{4, 2};

/// The coverage of a small triangle: 4x4 blocks in reading order, from the one that holds the top left corner
/// of its bounds. Setup finds it for many triangles at once, for far less than a tile would spend on each.
struct Stamp {
    static constexpr int blocks_across = 4;
    static constexpr Size size{blocks_across * block_size.width, blocks_across* block_size.height};

    std::array<std::uint8_t, std::size_t{blocks_across} * blocks_across> blocks;
};

/// A triangle that is ready to be drawn. Its planes follow it in memory, and unless it is stamped its edges
/// come before it.
struct alignas(16) Triangle {
    Stamp stamp;
    raster::Bounds bounds;
    std::int32_t stamped;
    /// A bit for each channel in which all three corners have one colour. Its first plane's offset then holds
    /// that Rgba8's bits.
    std::int32_t flat_channels;

    [[nodiscard]] const raster::Edges& edges() const {
        return *(reinterpret_cast<const raster::Edges*>(this) - 1);
    }
    [[nodiscard]] const Plane* planes() const { return reinterpret_cast<const Plane*>(this + 1); }

    [[nodiscard]] const Triangle* after(std::size_t bytes) const {
        return reinterpret_cast<const Triangle*>(reinterpret_cast<const std::byte*>(this) + bytes);
    }
};

}  // namespace rr::gx
