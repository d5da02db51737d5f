#pragma once

#include <retroraster/core/pixel_history.hpp>

#include "atmosphere/geometry/blending.hpp"
#include "atmosphere/geometry/lighting.hpp"
#include "atmosphere/geometry/surface_set.hpp"

namespace rr::fx::atmos {

/// The surfaces of a scene, or its sprites, set up for one view.
struct Scenery {
    explicit Scenery(const Workers& workers) : solids(workers), blended(workers) {}

    SurfaceSet solids;
    raster::SurfaceTarget target;  ///< Of the solids.
    SurfaceSet blended;            ///< All that write no depth, in order.
    /// For each of those, the first of the solids that hides it whatever their depths. Only a backdrop has
    /// one.
    std::vector<std::int32_t> hidden_from;
    bool any_backdrop = false;
    /// Numbers as in Movers: 0 for no surface, and then one for each of the solids.
    std::vector<std::uint8_t> movers;
    bool any_mover = false;

    /// Whether a solid hides a fragment of `blended` in that way.
    [[nodiscard]] bool covers(std::int32_t surface, Point pixel) const;
};

/// Lights scenery a tile at a time: within the atmosphere's frame, or over a finished picture.
class Layering final : public SurfaceLight, public Overlay {
public:
    /// Without a lighting they are sprites, which have no solids or depth.
    Layering(const Scenery& scenery, const Lighting* lighting, const BlendKernels& kernels,
             const BlendSettings& settings)
        : scenery_(scenery), lighting_(lighting), kernels_(kernels), settings_(settings) {}

    /// The solids.
    void shade(LightTile& tile) const override;
    /// The others.
    void draw(LightTile& tile) const override;
    /// Both, over the part of a picture that shows `area` of the viewport.
    void draw_over(ImageView<Rgba8> picture, const Rect& area, raster::Scheduler& scheduler) const;

    /// Adds what lies on a pixel of the viewport to its history.
    void note(Point pixel, Rgba8 before, Rgba8 after, std::vector<PixelEvent>& events) const;

private:
    [[nodiscard]] const raster::SurfaceTarget* behind() const {
        return lighting_ == nullptr ? nullptr : &scenery_.target;
    }
    void light_and_blend(SurfaceTile& fragments, LightTile& tile) const;

    const Scenery& scenery_;
    const Lighting* lighting_;
    const BlendKernels& kernels_;
    BlendSettings settings_;
};

}  // namespace rr::fx::atmos
