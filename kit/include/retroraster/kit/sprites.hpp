#pragma once

// Flat things: pictures and text over the frame, and cards and shadows in the world.

#include <cstdint>
#include <optional>

#include <retroraster/core/geometry.hpp>
#include <retroraster/kit/material.hpp>

namespace rr {

/// A picture over the scene, in pixels from the top left of its viewport. Unscaled and on whole pixels, it
/// shows texel for pixel.
struct Sprite {
    Texture texture{};  ///< Without one, a rectangle of plain colour.
    glm::vec2 position{0, 0};
    std::optional<glm::vec2> size{};  ///< That of `source` by default.
    std::optional<Rect> source{};     ///< The texels to show; all by default.
    /// The point that lies at `position` and is turned about, from (0, 0) at the top left to (1, 1).
    glm::vec2 anchor{0, 0};
    float rotation = 0;  ///< Radians, clockwise.
    bool flip_x = false;
    bool flip_y = false;
    Rgba8 color = white;
    Blending blending = Blending::alpha;
    bool smooth = false;
};

/// For text in the built-in font, whose cell is 6x10 pixels.
struct TextStyle {
    Rgba8 color = white;
    int scale = 1;  ///< Pixels to one of the font's, from 1 to 64.
    /// The point of the text that lies at its position. x also aligns the lines: 0.5 centres them.
    glm::vec2 anchor{0, 0};
    std::optional<Rgba8> shadow{};   ///< A copy one font pixel down and right.
    std::optional<Rgba8> outline{};  ///< One font pixel wide, which keeps it legible over anything.
};

/// A card in the world.
struct Billboard {
    enum class Facing : std::uint8_t {
        camera,      ///< Parallel to the screen.
        about_axis,  ///< Its top points along `axis`, about which it turns to the eye: a tree, a streak.
        along_axis,  ///< Its front faces along `axis`: a ripple.
    };

    glm::vec3 position{0, 0, 0};
    glm::vec2 size{1, 1};
    glm::vec2 anchor{0.5F, 0.5F};  ///< As a Sprite's.
    float rotation = 0;            ///< Radians, clockwise in its own plane.
    Rgba8 color = white;
    glm::vec2 uv_low{0, 0};  ///< At its top left corner.
    glm::vec2 uv_high{1, 1};
    glm::vec3 axis{0, 1, 0};
    Facing facing = Facing::camera;
};

/// A soft dark disc on the ground.
struct BlobShadow {
    glm::vec3 position{0, 0, 0};
    float radius = 0.5F;
    glm::vec3 normal{0, 1, 0};
    float darkness = 0.5F;  ///< From 0 to 1.
};

}  // namespace rr
