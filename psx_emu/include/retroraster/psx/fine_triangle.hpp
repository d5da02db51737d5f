#pragma once

// A triangle beyond the hardware: vertices between pixels, textures in perspective, and depth. No GP0 word
// reaches it, and recordings leave it out.

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/fixed.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// The farthest depth, to which the depth plane is cleared.
inline constexpr std::uint32_t max_depth = 0xFFFFFF;

struct FineVertex {
    /// Pixel (x, y) is sampled at exactly (x, y), as for a Vertex, and not at its centre.
    /// From -8192 to just under 8192, to which the drawing offset is added.
    Fixed<4> x{};
    Fixed<4> y{};
    Rgb8 color = neutral;
    /// From 0 to 255. As a Vertex's, they are rounded to the nearest texel at each pixel.
    Fixed<8, std::uint16_t> u{};
    Fixed<8, std::uint16_t> v{};
    std::uint32_t depth = 0;  ///< Up to max_depth, and linear on the screen.
    float w = 1;              ///< For `perspective`: the distance along the view, in any unit, above 0.
};

/// With whole coordinates and equal `w`, it draws the bytes that the same Triangle does, at any size.
struct FineTriangle {
    std::array<FineVertex, 3> vertices{};
    std::optional<TexturePage> texture{};
    Shading shading = Shading::gouraud;
    Blend blend = Blend::opaque;
    bool perspective = false;  ///< For the texture. Colours stay linear on the screen.
    bool depth_test = false;   ///< Draw only where it is no farther than the depth plane.
    bool depth_write = false;  ///< Wherever it draws.
};

}  // namespace rr::psx
