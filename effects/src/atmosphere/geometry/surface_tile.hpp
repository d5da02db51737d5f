#pragma once

// What is at each of some pixels, apart from how it is lit.

#include <cstdint>

#include <retroraster/core/geometry.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

class SurfaceSet;

/// The planes of a SurfaceTile that cost extra. Those not asked for hold anything.
struct SurfacePlanes {
    bool geometric_normal = false;
    bool normal_maps = false;  ///< Whether they bend `normal`.
    bool finish = false;       ///< `roughness` and `metallic`.
    bool occlusion = false;
    bool uv = false;
    bool model_position = false;
};

struct alignas(64) Numbers : std::array<std::int32_t, batch_capacity + widest_vector> {};

inline constexpr std::int32_t no_surface = -1;

/// Either the solid surfaces of a whole LightTile, row after row, or fragments of surfaces that blend within
/// one. Where there is no surface, the colours and alphas are 0 and the other planes are finite.
struct SurfaceTile {
    const SurfaceSet* set = nullptr;
    Point corner;  ///< Of the LightTile.
    bool whole = false;
    Numbers place;    ///< In the LightTile.
    Numbers surface;  ///< In `set`, which has its draw id and Material; or no_surface.

    /// From the prepared eye. It has the count. Without a surface it still follows a finite depth.
    Points position;
    Triples geometric_normal;  ///< Of length 1, on the side that shows.
    Triples normal;            ///< Of length 1.
    Colors albedo;             ///< Linear. It is 0 for what is unlit, whose colour is its emission.
    Colors emission;           ///< As exposed, so it is to be divided by the exposure.
    Values alpha;              ///< 1 for what is solid.
    Values vertex_alpha;

    Values roughness, metallic;
    Values occlusion;  ///< The share of ambient light that arrives.
    Values u, v;       ///< Before any map's transform.
    /// In the space of the surface's own vertices, after any skinning.
    Triples model_position;
};

}  // namespace rr::fx::atmos
