#pragma once

#include <span>

#include <retroraster/atmosphere/atmosphere.hpp>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/common/lens.hpp"

namespace rr::fx::weather {

/// What a finished frame's surfaces are taken to be made of.
struct SurfaceGuess {
    atmos::Lens lens;
    glm::vec3 forward;
    glm::vec3 per_light;  ///< Turns a pixel's light into its albedo.
    float wetness;
};

struct GuessedSurfaces {
    atmos::Points position;
    atmos::Triples normal;
    atmos::Colors diffuse, glossy;
    atmos::Values roughness;
};

/// A row of a HUD, as the console draws it over black and over white.
struct HudRow {
    std::span<const Rgba8> on_black, on_white;
    OutputColors colors;
};

struct LayerKernels {
    /// From the depths and the light of a tile.
    void (*guess_surfaces)(const SurfaceGuess& guess, const atmos::LightTile& tile,
                           GuessedSurfaces& surfaces);
    /// All three rows are whole vectors.
    void (*lay_hud)(const HudRow& hud, std::span<Rgba8> picture);
};

LayerKernels layer_kernels_for(Isa isa);

}  // namespace rr::fx::weather
