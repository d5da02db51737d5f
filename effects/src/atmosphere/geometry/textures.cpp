#include "atmosphere/geometry/textures.hpp"

#include <utility>

namespace rr::fx::atmos {

void TextureStore::sweep() {
    const auto nothing = [](const auto&) {};
    texels_.sweep(nothing);
    masks_.sweep(nothing);
    packed_.sweep();
}

void TextureStore::report(FrameStats& stats) {
    stats.texture_uploads += std::exchange(conversions_, 0);
    stats.texture_bytes = packed_.bytes();
    texels_.for_each(
        [&](const LinearTexture& texture) { stats.texture_bytes += std::span(texture.texels).size_bytes(); });
    masks_.for_each(
        [&](const raster::AlphaMask& mask) { stats.texture_bytes += std::span(mask.cells).size_bytes(); });
}

const LinearTexture& TextureStore::texels_of(const Texture& texture, const TextureRecipe& recipe) {
    auto& entry = texels_.entry(texture, recipe);
    if (entry.version != texture.version()) {
        entry.converted.assign(texture.image().crop(recipe.crop), recipe);
        entry.version = texture.version();
        ++conversions_;
    }
    return entry.converted;
}

const raster::AlphaMask& TextureStore::mask_of(const Texture& texture, const TextureRecipe& recipe) {
    auto& entry = masks_.entry(texture, recipe);
    if (entry.version != texture.version()) {
        entry.converted.assign(texture.image().crop(recipe.crop), recipe.tiling, recipe.smooth);
        entry.version = texture.version();
    }
    return entry.converted;
}

}  // namespace rr::fx::atmos
