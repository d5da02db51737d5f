#pragma once

#include <retroraster/raster/surface_rasterizer.hpp>
#include <retroraster/weather/ocean.hpp>

#include "atmosphere/geometry/viewpoint.hpp"

namespace rr::fx::weather::ocean {

/// A Hull that has been checked, along the world's axes and counted from its `position`.
struct LaunchedHull {
    explicit LaunchedHull(const Hull& hull);

    glm::vec3 position;
    /// The gunwale's points from one side and the other in turn: a strip of triangles that closes the boat.
    std::array<glm::vec3, max_gunwale_points> lid{};
    std::size_t count;
    /// Of the box round the gunwale.
    glm::vec3 center{0, 0, 0};
    glm::vec2 abeam{1, 0};  ///< Level, and of length 1.
    glm::vec2 radii{0, 0};  ///< Abeam and ahead.
};

/// Keeps the water out of boats: a ray that has come in through a lid meets none.
class Lids {
public:
    Lids(raster::Scheduler& scheduler, Isa isa) : rasterizer_(scheduler, isa) {}

    /// `hulls` must last until the next call.
    void set_up(std::span<const LaunchedHull> hulls, const atmos::Viewpoint& from);
    /// Takes the depths behind a lid out of `water`. `area` lies within a tile. Any thread may call at once.
    void bail(const Rect& area, ImageView<const float> solids, raster::SurfaceTarget& water) const;

private:
    raster::SurfaceRasterizer rasterizer_;
    bool shows_ = false;
};

}  // namespace rr::fx::weather::ocean
