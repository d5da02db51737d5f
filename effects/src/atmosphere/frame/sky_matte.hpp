#pragma once

#include <retroraster/kit/scene.hpp>

#include "atmosphere/frame/matte.hpp"
#include "atmosphere/frame/retouch.hpp"
#include "atmosphere/frame/vista.hpp"

namespace rr::fx::atmos {

/// Flames, smoke, glass and sprites leave no depth, so the sky replaces them. This puts them back.
class SkyMatte final : public Retouch {
public:
    /// `vista` draws the frames that it retouches.
    SkyMatte(Isa isa, const Vista& vista) : kernels_(matte_kernels_for(isa)), vista_(vista) {}

    /// Has the renderer draw them aside. Returns whether the scene has any.
    bool take(Renderer& renderer, const Scene& scene);

    void prepare_bands() override {}
    void draw_band(const PrintBand& band) const override;

    float gain = 1;                    ///< From 0 to 1, on their levels.
    ImageView<const Rgba8> own_light;  ///< As in ScreenColors. `gain` leaves it alone.

private:
    MatteKernels kernels_;
    const Vista& vista_;
    Scene excerpt_;
    Matte matte_;
    Point corner_;  ///< Of the viewport.
};

}  // namespace rr::fx::atmos
