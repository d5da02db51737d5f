#include <retroraster/weather/climate.hpp>

namespace rr::fx {

std::string_view Climate::built_in_text() {
    return R"(# Lengths are metres. North is -z and east is +x.

[presets.few-clouds]
cloud_cover = 0.3
cloud_kind = 0.5
cloud_bottom = 1000
cloud_thickness = 2400
cloud_gloom = 0
cirrus = 0.35
turbidity = 0.05
humidity = 0.1
haze = 1
fog_density = 0
fog_top = 10
fog_falloff = 40
rain = 0
lightning = 0
wind_speed = 3
wind_from = 250
gustiness = 0.2

[presets.broken-clouds]
like = "few-clouds"
cloud_cover = 0.58
cloud_kind = 0.62
cirrus = 0.25
humidity = 0.25
wind_speed = 6
gustiness = 0.3

[presets.mist]
like = "few-clouds"
cloud_cover = 0.22
cloud_kind = 0.3
turbidity = 0.2
humidity = 0.8
fog_density = 0.005
fog_top = 15
fog_falloff = 35
wind_speed = 1.5

[presets.fog]
like = "mist"
cloud_cover = 0.1
cloud_kind = 0.15
humidity = 1
fog_density = 0.024
fog_top = 5
fog_falloff = 10
wind_speed = 0.8

[presets.light-rain]
like = "broken-clouds"
cloud_cover = 0.9
cloud_kind = 0.45
cloud_bottom = 900
cloud_gloom = 0.2
cirrus = 0.1
humidity = 0.6
fog_density = 0.0005
fog_top = 60
fog_falloff = 200
rain = 0.25
wind_speed = 5

[presets.moderate-rain]
like = "light-rain"
cloud_cover = 0.95
cloud_kind = 0.6
cloud_bottom = 800
cloud_gloom = 0.35
humidity = 0.75
fog_density = 0.0007
rain = 0.55
wind_speed = 8
gustiness = 0.4

[presets.heavy-rain]
like = "moderate-rain"
cloud_cover = 0.98
cloud_kind = 0.8
cloud_bottom = 700
cloud_gloom = 0.55
humidity = 0.9
fog_density = 0.0011
rain = 0.85
wind_speed = 12
wind_from = 235

[presets.thunderstorm]
like = "heavy-rain"
cloud_cover = 1
cloud_kind = 1
cloud_bottom = 650
cloud_thickness = 3000
cloud_gloom = 0.85
fog_density = 0.001
rain = 1
lightning = 12
wind_speed = 18
wind_from = 225
gustiness = 0.5

# In a day, each preset holds from its hour until the next that is named.

[regions.west]
center = [-4000, 0]
fade = 600
days = [
    { 0 = "few-clouds", 13 = "broken-clouds", 18 = "few-clouds" },
    { 5 = "mist", 7 = "few-clouds" },
    { 10 = "broken-clouds", 16 = "light-rain", 18 = "broken-clouds", 21 = "few-clouds" },
    { 14 = "broken-clouds", 20 = "moderate-rain", 22 = "thunderstorm" },
    { 0 = "light-rain", 2 = "broken-clouds", 8 = "few-clouds" },
]

[regions.center]
center = [0, 0]
fade = 600
days = [
    { 0 = "few-clouds", 5 = "mist", 8 = "few-clouds", 13 = "broken-clouds", 17 = "light-rain", 19 = "moderate-rain" },
    { 0 = "light-rain", 3 = "fog", 7 = "mist", 9 = "few-clouds", 15 = "broken-clouds", 20 = "heavy-rain" },
    { 0 = "thunderstorm", 3 = "moderate-rain", 6 = "light-rain", 8 = "broken-clouds", 12 = "few-clouds" },
    { 4 = "mist", 8 = "broken-clouds", 12 = "moderate-rain", 14 = "thunderstorm", 17 = "broken-clouds" },
    { 2 = "fog", 8 = "mist", 10 = "light-rain", 13 = "heavy-rain", 15 = "broken-clouds", 18 = "few-clouds" },
]

[regions.east]
center = [4000, 0]
fade = 600
days = [
    { 0 = "mist", 4 = "fog", 8 = "mist", 10 = "broken-clouds", 14 = "heavy-rain", 17 = "light-rain", 20 = "mist" },
    { 3 = "fog", 9 = "broken-clouds", 12 = "moderate-rain", 15 = "thunderstorm", 19 = "light-rain" },
    { 1 = "mist", 9 = "few-clouds", 13 = "broken-clouds", 16 = "heavy-rain", 21 = "moderate-rain" },
    { 2 = "light-rain", 5 = "fog", 10 = "mist", 12 = "broken-clouds", 18 = "thunderstorm", 23 = "heavy-rain" },
    { 2 = "light-rain", 6 = "mist", 11 = "broken-clouds", 15 = "moderate-rain", 19 = "mist" },
]

# The west is dry, and the jungle's air never is.

[limits.west-to-east]
along = "x"
most.rain = [[-4000, 0.5], [-1500, 1]]
most.fog_density = [[-4000, 0.004], [-2000, 0.05], [-1500, 1]]
least.humidity = [[1500, 0], [4000, 0.6]]
)";
}

}  // namespace rr::fx
