#pragma once

#include <retroraster/raster/surface_rasterizer.hpp>

#include "atmosphere/frame/stages.hpp"
#include "atmosphere/geometry/surface_tile.hpp"

namespace rr::fx::atmos {

/// A scene whose solid surfaces have been drawn, and not yet lit. It all lasts until the scene is finished.
struct UnlitScene {
    const Scene& scene;
    Stages& stages;
    const Surroundings& surroundings;
    const SurfaceSet& solids;
    /// The depths and ids of the viewport. To add a surface of its own, such as a sea, a lighting writes
    /// nearer depths and raster::no_triangle.
    raster::SurfaceTarget& target;
    /// If not, it goes over an earlier scene's picture, in those surroundings, and nothing can be added to
    /// it.
    bool has_sky;
    /// Whether another scene made the surroundings. A view without perspective has no sky, yet makes its own.
    bool is_guest = false;
};

/// What a lighting adds to the atmosphere's frame.
struct LightingAdditions {
    const AmbientSource* probes = nullptr;
    std::span<const Overlay* const> overlays{};  ///< They go over the surfaces that blend.
    bool cloud_scattering = false;               ///< As in Foreground.
};

/// How an OutdoorRenderer turns what is at a pixel into light.
class Lighting {
public:
    [[nodiscard]] virtual SurfacePlanes planes() const = 0;
    virtual LightingAdditions prepare(const UnlitScene& scene) = 0;
    /// Writes the radiance towards the eye, before any fog. Tiles come on any thread, and may be changed.
    virtual void shade(SurfaceTile& tile, Colors& light) const = 0;

protected:
    ~Lighting() = default;
};

}  // namespace rr::fx::atmos
