#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr::raster {

/// What a picture shows beyond its edges.
enum class Tiling : std::uint8_t { repeat, clamp, mirror };

/// The texel that stands at `index`, which is from -1 to `side`.
constexpr int border_texel(int index, int side, Tiling tiling) {
    return tiling == Tiling::repeat ? (index + side) % side : std::clamp(index, 0, side - 1);
}

/// The size of the next mipmap.
constexpr Size halved(Size size) {
    return {(size.width + 1) / 2, (size.height + 1) / 2};
}

/// A picture's alpha, with mipmaps, laid out so that one load is a bilinear footprint.
struct AlphaMask {
    struct Level {
        Size size;
        std::size_t first = 0;
    };

    std::array<Tiling, 2> tiling{};
    bool smooth = false;  ///< If not, the nearest texel of the first level counts.
    std::vector<Level> levels;
    /// Cell (x, y) of a level has the texels from (x - 1, y - 1) to (x, y) as its bytes, and a row is one
    /// cell longer than the level is wide.
    std::vector<std::int32_t> cells;

    /// `image` is not empty. At the same size it allocates nothing.
    void assign(ImageView<const Rgba8> image, std::array<Tiling, 2> new_tiling, bool new_smooth);
};

}  // namespace rr::raster
