#include "weather/tempest/flashed_screen.hpp"

namespace rr::fx::weather {

FlashedScreen::FlashedScreen(const atmos::ScreenColors& screen, const TempestFrame& frame,
                             const FlashLight& flash)
    : light_(screen, frame.stages.workers().isa),
      kernels_(layer_kernels_for(frame.stages.workers().isa)),
      flash_(flash),
      shelter_(frame.rain_shadow) {
    const View& view = frame.surroundings.moment.view;
    const float clouded =
        screen.occluders.clouds != nullptr ? 1 - frame.surroundings.light.key_through_clouds : 0;
    const glm::vec3 dimmed = screen.gain * (1.0F - screen.direct_share * clouded);
    guess_ = {atmos::Lens::of(view), view.forward(), 1.4F * screen.exposure / (dimmed + 1e-3F),
              frame.weather.wetness};
}

void FlashedScreen::shade(atmos::LightTile& tile) const {
    light_.shade(tile);
    if (!flash_.shines() || tile.nearest >= atmos::endless) {
        return;
    }
    GuessedSurfaces surfaces;
    kernels_.guess_surfaces(guess_, tile, surfaces);
    atmos::Values exposure;
    atmos::Occluders{.objects = shelter_}.visibility(surfaces.position, exposure);
    flash_.light_tile({tile.left, tile.top}, {surfaces.position, surfaces.normal, surfaces.diffuse,
                                              surfaces.glossy, surfaces.roughness, nullptr, &exposure});
}

}  // namespace rr::fx::weather
