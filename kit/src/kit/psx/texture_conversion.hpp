#pragma once

// From a picture to the texels and palettes that VRAM holds.

#include <cstdint>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram.hpp>

#include "kit/render/texture_cache.hpp"

namespace rr {

/// What becomes of a texture's alpha. A texel can only be a hole, blend, or be solid.
enum class AlphaUse : std::uint8_t {
    ignored,
    veil,    ///< Ignored, but every texel blends.
    cutout,  ///< Holes under the cutoff.
    graded,  ///< All three, dithered.
    weight,  ///< Multiplies the colour, and every texel blends.
    grey,    ///< Is the colour, and every texel blends.
};

struct PsxRecipe {
    Rect crop{};
    int zoom = 1;
    AlphaUse alpha = AlphaUse::ignored;
    std::uint8_t cutoff = 0;
    bool margin = false;  ///< Whether its page must reach a texel past it on every side, as a sprite's must.

    bool operator==(const PsxRecipe&) const = default;
    [[nodiscard]] std::size_t hash() const { return hash_of(crop); }
};

/// The rows of PsxImage::palettes, where it has that many.
enum class PaletteRow : std::uint8_t {
    usual,
    all_blending,
    silhouette,       ///< White that blends, as far as a texel is solid.
    half_silhouette,  ///< The same for `all_blending`.
};

struct PsxImage {
    Size size{};
    psx::TextureDepth depth = psx::TextureDepth::bits15;
    Image<psx::Pixel> words{};
    Image<psx::Pixel> palettes{};
    bool has_half = false;  ///< Whether a graded image has texels that blend.
};

/// The side below which a texture is not shrunk.
inline constexpr int smallest_psx_side = 8;

/// Fits the picture to a page. With a `thrift` of 0, one that has too many colours for a palette keeps them
/// if it can; at 1 it is quantised, and each step beyond halves it. One that `changes_often` is not searched
/// for a palette either, and then reuses the memory of `result`.
void convert_for_psx(ImageView<const Rgba8> picture, const PsxRecipe& recipe, int thrift, bool changes_often,
                     PsxImage& result);

}  // namespace rr
