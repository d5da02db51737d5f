#pragma once

#include "atmosphere/frame/finished_frame.hpp"
#include "weather/lightning/flash_light.hpp"
#include "weather/tempest/layer_kernels.hpp"

namespace rr::fx::weather {

/// The surfaces of a finished frame, with the light that a flash would give them.
class FlashedScreen final : public atmos::SurfaceLight {
public:
    FlashedScreen(const atmos::ScreenColors& screen, const TempestFrame& frame, const FlashLight& flash);

    void shade(atmos::LightTile& tile) const override;

private:
    atmos::ScreenLight light_;
    LayerKernels kernels_;
    SurfaceGuess guess_;
    const FlashLight& flash_;
    const atmos::Occluder* shelter_;
};

}  // namespace rr::fx::weather
