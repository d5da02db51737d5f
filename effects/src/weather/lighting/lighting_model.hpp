#pragma once

// How surfaces answer light: a GGX coat over a rough diffuse body, each with the light that bounces more than
// once among its facets. As throughout, light is measured by the radiance that it gives a white matte surface
// that faces it.

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/space.hpp>

#include "atmosphere/geometry/surface_tile.hpp"
#include "weather/lighting/lobe_tables.hpp"

namespace rr::fx::weather {

/// From where a tile is seen.
struct Onlooker {
    glm::vec3 position{0, 0, 0};  ///< As the tile's.
    /// The way to the eye is `position` less the point's times this: 1 with perspective, and 0 without.
    float nearness = 1;
    /// No lobe is narrower, so that no highlight is smaller than a pixel.
    float least_width = 0.002F;
};

/// All of the model that does not depend on the light, for each pixel of a tile.
struct Response {
    std::size_t count = 0;
    bool any_metal = false;  ///< If not, `metallic` and `metal_rebound` hold anything.
    bool any_leaf = false;   ///< The same for `through`.

    atmos::Values lit;  ///< 0 where there is no surface or an unlit one, and otherwise 1.
    Bounds bounds;      ///< Of what is lit.
    /// With the normal they make the axes in which the way to the eye is (view_sine, 0, view_cosine).
    atmos::Triples tangent, bitangent;
    atmos::Values view_sine, view_cosine;

    atmos::Values width;         ///< Of the lobe: GGX's alpha.
    atmos::Values view_masking;  ///< The eye's square root in Smith's height-correlated term.
    atmos::Colors head_on;       ///< The reflectance, which rises to `grazing`.
    atmos::Values grazing;
    atmos::Values metallic;
    /// Times what the lobe loses from the light's side, the part of that which a metal returns. It is set
    /// only in vectors that have some metal.
    atmos::Colors metal_rebound;

    atmos::Colors body;     ///< The albedo, of what gets past the coat.
    atmos::Values grain;    ///< The share of the body that is rough.
    atmos::Colors rebound;  ///< What bounces out of its hollows.
    atmos::Values leaf;     ///< 1 on foliage.
    atmos::Colors through;  ///< The share of the light from behind that a leaf passes.

    /// What returns of even light: round the mirror direction, and from all round the normal.
    atmos::Colors glossy_albedo, diffuse_albedo;
};

/// A small, round light as each pixel gets it.
struct Incoming {
    atmos::Values visibility;   ///< Where it is 0 the rest may hold anything.
    atmos::Triples way;         ///< To the light, of length 1.
    atmos::Values half_radius;  ///< In radians, up to `widest`.
    atmos::Values on_body;      ///< Its strength.
    atmos::Values on_coat;

    static constexpr float widest = 0.1F;
};

/// Past the terminator, light wraps round a leaf until the cosine is minus this.
inline constexpr float leaf_wrap = 0.35F;

struct ModelSwitches {
    bool multiple_scattering = true;
    bool translucent_foliage = true;
};

struct ModelKernels {
    /// Raises the roughness to cover the normals within each pixel, and to the onlooker's least width.
    void (*steady_highlights)(const Onlooker& onlooker, atmos::SurfaceTile& tile);
    /// It raises the alpha of glass by what that reflects.
    void (*describe)(const LobeTables& tables, const Onlooker& onlooker, ModelSwitches switches,
                     const atmos::Values& foliage, atmos::SurfaceTile& tile, Response& response);
    /// Adds to `light`.
    void (*reflect)(const LobeTables& tables, const Response& response, const atmos::Triples& normals,
                    const Incoming& incoming, glm::vec3 color, atmos::Colors& light);
};

ModelKernels model_kernels_for(Isa isa);

}  // namespace rr::fx::weather
