#pragma once

#include <retroraster/kit/renderer.hpp>

#include "atmosphere/geometry/packed_maps.hpp"

namespace rr::fx::atmos {

/// The converted forms of textures. Each is made on first use, and stays where it is until its texture goes.
class TextureStore {
public:
    /// Lets go of the textures that are gone.
    void sweep();
    /// Adds the conversions since the last call, and sets the bytes held.
    void report(FrameStats& stats);

    const LinearTexture& texels_of(const Texture& texture, const TextureRecipe& recipe);
    const raster::AlphaMask& mask_of(const Texture& texture, const TextureRecipe& recipe);
    const PackedMaps& packed(const MapBundle& bundle) { return packed_.packed(bundle, conversions_); }

private:
    TextureCache<TextureRecipe, LinearTexture> texels_;
    TextureCache<TextureRecipe, raster::AlphaMask> masks_;
    PackedMapStore packed_;
    std::size_t conversions_ = 0;
};

}  // namespace rr::fx::atmos
