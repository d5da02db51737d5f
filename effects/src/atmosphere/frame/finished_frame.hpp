#pragma once

// The steps of drawing over a frame that another renderer has lit.

#include "atmosphere/frame/darkroom.hpp"

namespace rr::fx::atmos {

/// Throws Error that names the field.
void check(const Frame& frame, const PixelBuffer& target, Isa isa);

/// What `renderer` has just drawn of `scene`. Its depths last until the next call for these stages.
Frame frame_of(Stages& stages, Renderer& renderer, const Scene& scene, ImageView<const Rgba8> colors);

/// Checks the frame, and prepares the stages for it. If `renderer` is not null, the frame is its frame_of().
/// `lights` shine on the fog and the rain.
Surroundings prepare_over(Stages& stages, const Frame& frame, Renderer* renderer, const PixelBuffer& target,
                          std::span<const Light> lights = {});

/// The frame's colours, under the shadows of clouds and terrain.
ScreenColors screen_colors_of(const Frame& frame, const Surroundings& surroundings);

/// All the steps, for an atmosphere without weather.
void draw_over(Stages& stages, const Frame& frame, Renderer* renderer, const PixelBuffer& target);

class ScreenLight final : public SurfaceLight {
public:
    ScreenLight(const ScreenColors& screen, Isa isa) : screen_(screen), kernels_(darkroom_kernels(isa)) {}

    void shade(LightTile& tile) const override { kernels_.undevelop(screen_, tile); }

private:
    ScreenColors screen_;
    DarkroomKernels kernels_;
};

}  // namespace rr::fx::atmos
