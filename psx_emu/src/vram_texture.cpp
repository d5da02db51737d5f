#include <retroraster/psx/vram_texture.hpp>

#include <retroraster/fail.hpp>

#include "palette_block.hpp"

namespace rr::psx {

VramTexture VramTexture::at(Point corner, Size size, TextureDepth depth, const Rect& palettes) {
    const Size words = size_in_words(size, depth);
    if (size.empty() || corner.x < 0 || corner.y < 0 || words.width > vram_size.width - corner.x ||
        words.height > vram_size.height - corner.y) {
        fail("a texture of {}x{} texels at ({}, {}) does not lie within VRAM's {}x{} words", size.width,
             size.height, corner.x, corner.y, vram_size.width, vram_size.height);
    }
    const Point into_page{corner.x % page_grid.width, corner.y % page_grid.height};
    const int u = into_page.x * texels_per_word(depth);
    const int v = into_page.y;
    if (u + size.width > page_reach || v + size.height > page_reach) {
        fail("a texture of {0}x{1} texels at ({2}, {3}) passes its page's reach of {4}x{4}; move or split it",
             size.width, size.height, corner.x, corner.y, page_reach);
    }
    return {.page = {.origin = corner - into_page, .depth = depth, .clut = palettes.origin()},
            .origin = {static_cast<std::uint8_t>(u), static_cast<std::uint8_t>(v)},
            .size = size,
            .area = Rect::at(corner, words),
            .palettes = palettes};
}

int VramTexture::palette_count() const {
    return PaletteBlock(palettes.size(), page.depth).count();
}

TexturePage VramTexture::with_palette(int index) const {
    return {page.origin, page.depth,
            palettes.origin() + PaletteBlock(palettes.size(), page.depth).offset(index)};
}

Image<Pixel> pack_indices(ImageView<const std::uint8_t> indices, TextureDepth depth) {
    if (depth == TextureDepth::bits15) {
        fail("15-bit texels are colours, not indices; pack indices at 4 or 8 bits");
    }
    const int per_word = texels_per_word(depth);
    const int bits = 16 / per_word;
    Image<Pixel> words(size_in_words(indices.size(), depth));
    for (int y = 0; y < indices.height(); ++y) {
        for (int x = 0; x < indices.width(); ++x) {
            const int index = indices(x, y);
            if (index >= palette_size(depth)) {
                fail("texel ({}, {}) has index {}, which does not fit {} bits; use 8", x, y, index, bits);
            }
            words(x / per_word, y) |= static_cast<Pixel>(index << (x % per_word * bits));
        }
    }
    return words;
}

}  // namespace rr::psx
