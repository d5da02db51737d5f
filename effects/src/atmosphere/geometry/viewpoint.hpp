#pragma once

// The kit's views and surfaces as the surface back end takes them.

#include <glm/ext/matrix_float3x3.hpp>
#include <glm/ext/vector_double3.hpp>

#include <retroraster/kit/surface.hpp>
#include <retroraster/raster/surface_rasterizer.hpp>

#include "atmosphere/geometry/textures.hpp"

namespace rr::fx::atmos {

struct Viewpoint {
    glm::dvec3 origin{0, 0, 0};
    glm::mat3 axes{1};  ///< The columns are right, down and forward.
    raster::Projection projection{};

    /// For a picture the size of the view's viewport, in which everything is moved by `shift` pixels.
    static Viewpoint of(const View& view, glm::vec2 shift = {0, 0});

    /// With the holes of its material.
    [[nodiscard]] raster::SurfaceDraw draw_of(const Surface& surface, TextureStore& textures) const;
};

}  // namespace rr::fx::atmos
