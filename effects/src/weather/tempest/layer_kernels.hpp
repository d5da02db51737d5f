#pragma once

#include <retroraster/core/isa.hpp>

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

struct LayerKernels {
    /// From the depths and the light of a tile.
    void (*guess_surfaces)(const SurfaceGuess& guess, const atmos::LightTile& tile,
                           GuessedSurfaces& surfaces);
};

LayerKernels layer_kernels_for(Isa isa);

}  // namespace rr::fx::weather
