#pragma once

// Tools to paint textures with.

#include <cstdint>
#include <functional>
#include <vector>

#include <glm/vec4.hpp>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram.hpp>

#include "frame/vectors.hpp"

namespace gallery::courtyard {

namespace psx = rr::psx;

/// A colour, and 1 for paint or 0 for a hole.
using Paint = glm::vec4;
using Canvas = rr::Image<Paint>;

inline constexpr Paint hole{0, 0, 0, 0};

inline Paint solid(vec3 color) {
    return {color, 1};
}

/// A texel of a sculpted surface. The height is in texels.
struct Relief {
    vec3 color;
    float height = 0;
};

/// Calls `brush` with the middle of each texel.
Canvas paint(rr::Size size, const std::function<Paint(vec2)>& brush);
/// The same for a surface that tiles, which is then lit from the top left, so that ridges shine and pits
/// are dark.
Canvas carve(rr::Size size, const std::function<Relief(vec2)>& chisel);
/// `tile` over and over, to fill `size`.
Canvas repeat(const Canvas& tile, rr::Size size);

struct Indexed {
    rr::Image<std::uint8_t> indices;
    std::vector<psx::Pixel> palette;
};

/// Reduces `canvas` to a palette of up to `colors` entries, of which the first is for holes.
Indexed quantize(const Canvas& canvas, int colors);

}  // namespace gallery::courtyard
