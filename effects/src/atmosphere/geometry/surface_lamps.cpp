#include "atmosphere/geometry/surface_lamps.hpp"

namespace rr::fx::atmos {

void gather_lamps(const UnlitScene& scene, std::vector<ShadowedLamp>& lamps, float reach) {
    const Surroundings& surroundings = scene.surroundings;
    const View& view = surroundings.moment.view;
    lamps.clear();
    for (std::size_t i = 0; i < surroundings.lamps.size(); ++i) {
        const Lamp& lamp = surroundings.lamps[i];
        if (!scene.has_sky || view.sees(lamp.position, lamp.range * reach)) {
            lamps.push_back({{lamp, view.eye()},
                             surroundings.lamp_shadows.empty() ? nullptr : surroundings.lamp_shadows[i]});
        }
    }
}

}  // namespace rr::fx::atmos
