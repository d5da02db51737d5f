#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <retroraster/kit/material.hpp>
#include <retroraster/raster/alpha_mask.hpp>

#include "kit/render/texture_cache.hpp"

namespace rr::fx::atmos {

/// The linear value of an sRGB level.
float linear_of(std::uint8_t level);
glm::vec3 linear_of(Rgb8 color);

struct TextureRecipe {
    Rect crop{};
    std::array<raster::Tiling, 2> tiling{};
    bool smooth = false;
    bool srgb = false;  ///< It is decoded to linear light. If not, its values stay as they are.
    bool alpha_counts = false;

    /// For the whole of the map's texture.
    static TextureRecipe of(const TextureMap& map);

    bool operator==(const TextureRecipe&) const = default;
    [[nodiscard]] std::size_t hash() const { return hash_of(crop); }
};

/// Where the levels of a texture lie among its texels, which are of 8 bytes. Each level has a border of one
/// texel, so that two loads are a bilinear footprint.
struct Mipmaps {
    using AnyTexel = std::array<std::byte, 8>;

    struct alignas(16) Level {
        std::int32_t width, height;
        std::int32_t first;  ///< The corner of its border.
        std::int32_t stride;
    };

    TextureRecipe recipe{};
    std::vector<Level> levels;
};

/// Texels of 16 bits a channel. If alpha counts, the colours are multiplied by it.
struct LinearTexture : Mipmaps {
    using Texel = std::array<std::uint16_t, 4>;

    std::vector<Texel> texels;

    /// At the same size it allocates nothing.
    void assign(ImageView<const Rgba8> image, const TextureRecipe& new_recipe);
};

}  // namespace rr::fx::atmos
