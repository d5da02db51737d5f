#pragma once

// Which draws touched one pixel, and which test rejected the others. Both consoles report it in these terms.

#include <cstdint>
#include <optional>
#include <string_view>

#include <retroraster/core/color.hpp>

namespace rr {

/// What became of a primitive at a pixel that it covers.
enum class PixelFate : std::uint8_t {
    written,            ///< It passed every test. Its colour may have been blended.
    culled,             ///< It faces the way that is not drawn.
    scissored,          ///< The pixel is outside the scissor or the drawing area.
    transparent_texel,  ///< PlayStation: the texel is 0.
    mask_bit,           ///< PlayStation: the pixel is protected.
    alpha_test,         ///< GameCube.
    depth_test,
    write_masked,  ///< GameCube: it passed every test, but neither colour nor alpha is written.
};

/// A few words for it, such as "failed the depth test".
std::string_view describe(PixelFate fate);

struct PixelEvent {
    std::uint32_t draw_id = 0;  ///< The id that was set when the primitive was drawn.
    PixelFate fate = PixelFate::written;
    Rgba8 before{};
    Rgba8 after{};
    /// The primitive's depth there, as the console holds it, if it has one.
    std::optional<std::uint32_t> depth{};

    constexpr bool operator==(const PixelEvent&) const = default;
};

}  // namespace rr
