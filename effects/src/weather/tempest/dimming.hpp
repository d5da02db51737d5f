#pragma once

#include <retroraster/weather/weather_layer.hpp>

#include "atmosphere/frame/darkroom.hpp"

namespace rr::fx::weather {

/// Sets the gain and the depth of shadow that take a frame from a fair day to this light.
void dim_to_weather(atmos::ScreenColors& screen, const LayerLook& look,
                    const atmos::Surroundings& surroundings, float automatic_exposure);

}  // namespace rr::fx::weather
