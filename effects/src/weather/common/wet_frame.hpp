#pragma once

#include <retroraster/weather/weather_renderer.hpp>

#include "atmosphere/geometry/lighting.hpp"

namespace rr::fx::weather {

/// What every stage of the wet lighting knows of the frame. It lasts until the scene is finished.
struct WetFrame {
    const atmos::UnlitScene& scene;
    const Weather& weather;
    const WetTechniques& techniques;
    const LightBake& bake;
    const RayTracer* tracer;  ///< May be null.
};

}  // namespace rr::fx::weather
