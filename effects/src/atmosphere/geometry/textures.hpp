#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/kit/material.hpp>
#include <retroraster/kit/renderer.hpp>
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

/// Texels of 16 bits a channel, with mipmaps. If alpha counts, the colours are multiplied by it. Each level
/// has a border of one texel, so that two loads are a bilinear footprint.
struct LinearTexture {
    using Texel = std::array<std::uint16_t, 4>;
    struct alignas(16) Level {
        std::int32_t width, height;
        std::int32_t first;  ///< The corner of its border.
        std::int32_t stride;
    };

    TextureRecipe recipe{};
    std::vector<Level> levels;
    std::vector<Texel> texels;

    /// At the same size it allocates nothing.
    void assign(ImageView<const Rgba8> image, const TextureRecipe& new_recipe);
};

/// The converted forms of textures. Each is made on first use, and stays where it is until its texture goes.
class TextureStore {
public:
    /// Lets go of the textures that are gone.
    void sweep();
    /// Adds the conversions since the last call, and sets the bytes held.
    void report(FrameStats& stats);

    const LinearTexture& texels_of(const Texture& texture, const TextureRecipe& recipe);
    const raster::AlphaMask& mask_of(const Texture& texture, const TextureRecipe& recipe);

private:
    TextureCache<TextureRecipe, LinearTexture> texels_;
    TextureCache<TextureRecipe, raster::AlphaMask> masks_;
    std::size_t conversions_ = 0;
};

}  // namespace rr::fx::atmos
