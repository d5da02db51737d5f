#pragma once

// Drives the Wind Waker's sky from the same weather as the atmosphere. Each update() sets the effect's amount
// and calls its own update(); the rest of its description stays.

#include <retroraster/classic/clouds.hpp>
#include <retroraster/classic/daylight.hpp>
#include <retroraster/classic/rain.hpp>
#include <retroraster/classic/wind_lines.hpp>
#include <retroraster/weather/weather.hpp>

namespace rr::fx {

/// The rainy palettes come with rain or gloom, and the fog closes in as the weather's thickens.
Daylight daylight_of(const Weather& weather, const DaylightDescription& description = {});

void update(Clouds& clouds, const Weather& weather, const View& view, const Daylight& daylight);
void update(Rain& rain, const Weather& weather, const View& view);
void update(WindLines& lines, const Weather& weather, const View& view);

}  // namespace rr::fx
