#pragma once

#include <retroraster/weather/weather.hpp>

#include "atmosphere/frame/stages.hpp"

namespace rr::fx::weather {

/// What rain and lightning know of a frame, whichever renderer drew it. It lasts until that is composed.
struct TempestFrame {
    atmos::Stages& stages;
    const atmos::Surroundings& surroundings;
    const Weather& weather;
    ImageView<const float> depths;       ///< As in atmos::Foreground.
    const atmos::Occluder* rain_shadow;  ///< May be null.
};

}  // namespace rr::fx::weather
