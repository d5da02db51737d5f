#pragma once

// The kernels that read and blur cube maps, and that light what rays and cube maps see.

#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/frame/stages.hpp"
#include "atmosphere/geometry/surface_tile.hpp"
#include "weather/reflections/cube_map.hpp"

namespace rr::fx::weather {

/// A baked cube map in this frame's light, with the sky in its gaps.
struct RelitCube {
    CubeMap map;
    glm::vec3 center{0, 0, 0};  ///< From the eye.
    float openness = 1;         ///< The share of the sky that shows from there.
};

/// Stretches of air, each of which ends at a surface.
struct Sightlines {
    const atmos::Points& ends;
    const atmos::Triples& directions;  ///< Of length 1.
    const atmos::Values& lengths;
};

struct CubeKernels {
    /// As CubeMap::paint().
    void (*pack)(const atmos::Colors& light, const atmos::Values& nearness, std::span<CubeTexel> texels);
    /// From the level before.
    void (*blur_face)(CubeMap& map, int level, int face);
    void (*add_light)(const CubeMap& map, const Lobes& lobes, const atmos::Values& weights,
                      atmos::Colors& radiance);
    /// Adds the light of the cubes nearest to each point, times `weights`, and adds to `to_sky` what is
    /// out of their reach.
    void (*add_relit)(std::span<const RelitCube> cubes, const atmos::Points& points, const Lobes& lobes,
                      const atmos::Values& openness, const atmos::Values& weights, atmos::Values& to_sky,
                      atmos::Colors& radiance);
    void (*light_by_sky)(const atmos::Surroundings& surroundings, const atmos::SurfaceTile& surfaces,
                         atmos::Colors& ambient);
    /// Adds what the surfaces send back of `ambient`.
    void (*add_ambient)(const atmos::SurfaceTile& surfaces, const atmos::Colors& ambient,
                        atmos::Colors& light);
    /// `key_visibility` is the share of the key light that reaches the fog.
    void (*add_fog)(const atmos::FogField& fog, float key_visibility, const Sightlines& lines,
                    atmos::Colors& light);
};

CubeKernels cube_kernels_for(Isa isa);

}  // namespace rr::fx::weather
