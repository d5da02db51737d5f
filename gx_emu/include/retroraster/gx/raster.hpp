#pragma once

// Which pixels a primitive reaches.

#include <cstdint>

#include <retroraster/core/geometry.hpp>

namespace rr::gx {

inline constexpr int max_efb_side = 4096;

/// A triangle that is clockwise on the screen faces the front. Lines and points are never culled.
enum class Cull : std::uint8_t { none, back, front, all };

struct Scissor {
    /// Only these pixels are drawn. Like the viewport, it is in screen coordinates.
    Rect area{0, 0, max_efb_side, max_efb_side};
    /// The screen position of the EFB's top left pixel. Both coordinates are even.
    Point offset{};

    bool operator==(const Scissor&) const = default;
};

/// How far a texture coordinate grows from one side of a line or point to the other.
enum class Spread : std::uint8_t { none, sixteenth, eighth, quarter, half, whole };

struct LinesAndPoints {
    std::uint8_t line_width = 6;  ///< In sixths of a pixel.
    std::uint8_t point_size = 6;
    Spread line_spread = Spread::none;
    Spread point_spread = Spread::none;

    bool operator==(const LinesAndPoints&) const = default;
};

struct RasterMode {
    Cull cull = Cull::none;
    /// If not, a triangle that crosses the near or far plane is drawn whole, with its depth clamped.
    bool clip_depth = true;
    /// Triangles take their depth from the plane of the last one drawn, or culled, without this: for decals.
    bool freeze_depth = false;

    bool operator==(const RasterMode&) const = default;
};

}  // namespace rr::gx
