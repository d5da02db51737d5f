#pragma once

#include <cstdint>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/primitives.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// Texels that a page reaches across and down.
inline constexpr int page_reach = 256;

/// Where a texture lies in VRAM, in the terms that a primitive needs. It owns nothing.
struct VramTexture {
    TexturePage page{};  ///< For a primitive's `texture`. It names the first palette.
    Uv origin{};         ///< The top left texel, within the page.
    Size size{};         ///< In texels.
    Rect area{};         ///< The words that hold the texels.
    Rect palettes{};     ///< The words that hold its palettes, in reading order. Empty if it has none.

    /// Describes `size` texels from the word `corner` on. Throws Error if they leave VRAM or one page's
    /// reach.
    static VramTexture at(Point corner, Size size, TextureDepth depth, const Rect& palettes = {});

    /// The coordinates of the texture's own texel (x, y). They stop at the edge of the page, so the far
    /// corner, uv(size.width, size.height), is always safe to ask for.
    [[nodiscard]] constexpr Uv uv(int x, int y) const {
        const auto within_page = [](int first, int offset) {
            return static_cast<std::uint8_t>(first + std::clamp(offset, -first, page_reach - 1 - first));
        };
        return {within_page(origin.u, x), within_page(origin.v, y)};
    }

    /// The window that repeats it over the whole page, if it was allocated as `repeatable`.
    [[nodiscard]] constexpr TextureWindow window() const { return {origin, size}; }

    [[nodiscard]] int palette_count() const;
    /// `page` with another of its palettes. Throws Error unless `index` is below palette_count().
    [[nodiscard]] TexturePage with_palette(int index) const;

    constexpr bool operator==(const VramTexture&) const = default;
};

/// The words that `texels` take up. Each row starts on a word.
constexpr Size size_in_words(Size texels, TextureDepth depth) {
    const int per_word = texels_per_word(depth);
    return {texels.width / per_word + (texels.width % per_word > 0 ? 1 : 0), texels.height};
}

/// Palette indices as VRAM holds them: four or two to a word, the leftmost in the lowest bits. Throws Error
/// if `depth` has no palette or an index is too large for it.
Image<Pixel> pack_indices(ImageView<const std::uint8_t> indices, TextureDepth depth);

}  // namespace rr::psx
