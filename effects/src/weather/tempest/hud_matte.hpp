#pragma once

#include "atmosphere/frame/matte.hpp"

namespace rr::fx::weather {

/// Lays a scene over a picture that the renderer did not draw, with the console's own pixels and blending.
class HudMatte {
public:
    explicit HudMatte(Isa isa) : isa_(isa), kernels_(atmos::matte_kernels_for(isa)) {}

    /// Where to draw what goes under the HUD.
    [[nodiscard]] ImageView<Rgba8> picture(Size size);
    /// It takes two of the renderer's frames.
    void lay(Renderer& renderer, const Scene& hud, OutputColors colors, const PixelBuffer& target);

private:
    Isa isa_;
    atmos::MatteKernels kernels_;
    atmos::Matte matte_;
    Image<Rgba8> picture_;  ///< As wide as the matte.
};

}  // namespace rr::fx::weather
