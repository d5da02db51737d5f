#pragma once

#include <functional>

#include "atmosphere/common/moment.hpp"
#include "atmosphere/geometry/viewpoint.hpp"
#include "kit/render/composer.hpp"

namespace rr::fx::atmos {

/// Right, down and forward for a map that looks along `forward`. They turn smoothly while that moves through
/// the sky, the zenith included.
glm::mat3 map_axes(glm::vec3 forward);

/// Draws the depths of a scene's solid surfaces from anywhere: for a shadow, or along the rain. Both sides of
/// each count. Layers below 0 are scenery in the distance, and are left out.
class DepthMapper {
public:
    /// Which surfaces cast. If it is empty, all do.
    using Casters = std::function<bool(const Surface&)>;

    /// `execution` has the executor that the workers use.
    DepthMapper(const Workers& workers, const Execution& execution);

    /// `depths` is whole tiles of a raster::SurfaceTarget, and the projection is square and centred. Without
    /// perspective its near depth may be negative. Returns false, and writes nothing, if nothing is in view.
    bool draw(const Scene& scene, const Viewpoint& from, ImageView<float> depths,
              const Casters& casters = {});

private:
    Composer composer_;
    TextureStore textures_;
    std::vector<raster::SurfaceDraw> draws_;
    DepthOrder order_;
    raster::SurfaceRasterizer rasterizer_;
};

}  // namespace rr::fx::atmos
