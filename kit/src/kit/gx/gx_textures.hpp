#pragma once

#include <retroraster/gx/state.hpp>
#include <retroraster/kit/renderer.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/render/texture_cache.hpp"

namespace rr {

/// The console's own limit, which a recording must keep to.
inline constexpr int largest_gx_texture = 1024;

/// The GameCube's forms of the textures that surfaces show.
class GxTextures {
public:
    /// Lets go of the textures that are gone, and returns the bytes of the rest.
    std::size_t sweep();
    void substitute(const Texture& texture, const gx::Texture& native);

    /// Converts the surface's texture if it is new or has changed.
    gx::TextureUnit unit_for(const Surface& surface, FrameStats& stats);

private:
    struct Recipe {
        Rect crop{};
        Size size{};
        bool smooth = false;
        bool alpha_counts = false;

        bool operator==(const Recipe&) const = default;
        [[nodiscard]] std::size_t hash() const { return hash_of(crop); }
    };

    TextureCache<Recipe, gx::Texture> converted_;
    TextureCache<Recipe, gx::Texture> substitutes_;  ///< Under the default recipe.
};

}  // namespace rr
