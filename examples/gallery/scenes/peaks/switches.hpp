#pragma once

#include "frame/outdoor_settings.hpp"

namespace gallery::peaks {

inline constexpr std::string_view weather_group = "Time and weather";

inline constexpr std::array<std::string_view, 2> cloud_maps{"sea", "built-in"};

inline constexpr auto parameters = followed_by(
    std::to_array<Parameter>({
        {"hour", "Time of day", weather_group, 6.2F, 0, 24},
        {"cover", "From no cloud to overcast", weather_group, 0.7F, 0, 1},
        {"kind", "A low sheet, cumulus or towering cloud", weather_group, 0.5F, 0, 1},
        {"cloud-base", "Metres above the sea; the valley is at 100 and the beacon at 900", weather_group, 280,
         100, 2500},
        outdoor::choice("cloud-map", "The scene's own, with a lane for the sunrise, or the library's",
                        weather_group, 0, cloud_maps),
        {"wind", "Metres a second", weather_group, 2, 0, 30},
        {"fog", "How thick the valley's fog is", weather_group, 1, 0, 4},
        {"turbidity", "Dust, which whitens the sky and widens the sun's halo", weather_group, 0.1F, 0, 1},
    }),
    outdoor::parameters);

}  // namespace gallery::peaks
