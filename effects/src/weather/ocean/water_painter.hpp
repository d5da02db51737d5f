#pragma once

#include <memory>
#include <optional>

#include "weather/lightning/flash_light.hpp"
#include "weather/ocean/shade_kernels.hpp"
#include "weather/ocean/water_mesh.hpp"
#include "weather/reflections/reflections.hpp"

namespace rr::fx::weather::ocean {

/// Draws an Ocean within the wet lighting. As an overlay it is the water round an eye that is under it.
class WaterPainter final : private atmos::Overlay {
public:
    explicit WaterPainter(const atmos::Workers& workers);

    std::shared_ptr<Ocean> ocean;  ///< May be null.

    /// Comes first, and puts the water's depths in the scene's. `mesh` belongs to its camera.
    void flood(const WetFrame& frame, std::unique_ptr<WaterMesh>& mesh);
    /// Before any tile is shaded, and again once `reflections` have traced the screen.
    void light_by(const Reflections& reflections, std::span<const atmos::ShadowedLamp> lamps);
    /// What goes over everything else; null unless the eye is under water.
    [[nodiscard]] const atmos::Overlay* murk() const { return job_ && job_->submerged ? this : nullptr; }

    /// Calls `shade_solids()` only if something in the tile needs it. Tiles come on any thread.
    template <typename ShadeSolids>
    void shade(atmos::SurfaceTile& tile, const FlashLight& flash, atmos::Colors& light,
               const ShadeSolids& shade_solids) const {
        const TileCover cover = cover_of(tile);
        atmos::Colors bed;
        if (cover.water || cover.damp) {
            kernels_.soak(*job_, tile, bed);
        }
        if (cover.solid || !cover.water) {
            shade_solids();
        } else {
            light = {};
        }
        if (cover.water) {
            shade_water(tile, bed, flash, light);
        }
    }

private:
    [[nodiscard]] TileCover cover_of(const atmos::SurfaceTile& tile) const;
    void shade_water(atmos::SurfaceTile& tile, const atmos::Colors& bed, const FlashLight& flash,
                     atmos::Colors& light) const;
    void draw(atmos::LightTile& tile) const override { kernels_.drown(*job_, tile); }

    atmos::Workers workers_;
    MeshKernels mesh_kernels_;
    ShadeKernels kernels_;
    raster::SurfaceRasterizer rasterizer_;
    Lids lids_;
    raster::SurfaceTarget gaps_;
    Size tiles_;
    std::vector<TileCover> covers_;
    std::optional<ShadeJob> job_;  ///< Only while the scene has water.
};

}  // namespace rr::fx::weather::ocean
