#include "scenes/storm/world/sea.hpp"

#include "scenes/storm/world/hills.hpp"

namespace gallery::storm {
namespace {

constexpr vec2 creek_middle{-42.4F, -6.2F};
constexpr vec2 creek_radii{4.8F, 3};

}  // namespace

std::shared_ptr<rr::fx::Ocean> fill_sea(const rr::Execution& execution) {
    auto ocean = std::make_shared<rr::fx::Ocean>(rr::fx::OceanDescription{
        .shore_waves =
            {{.amplitude = 0.21F, .speed = 2.1F, .strength = 0.85F, .wavelength = 12, .reach = 55}},
        .lakes = {{.center = raised(creek_middle, 0.14F), .extent = creek_radii * 2.7F, .blend = 2.2F}},
        .execution = execution});

    constexpr vec2 middle{-150, 0};
    constexpr vec2 extent{280, 320};
    rr::Image<float> heights({200, 160});
    for (int y = 0; y < heights.height(); ++y) {
        for (int x = 0; x < heights.width(); ++x) {
            const vec2 across(ratio(x, heights.width() - 1), ratio(y, heights.height() - 1));
            heights(x, y) = land_height(middle + (across - 0.5F) * extent);
        }
    }
    ocean->set_coast({.heights = heights.view(), .center = middle, .extent = extent});
    return ocean;
}

float with_creek(vec2 place, float height) {
    const float dug = math::smoothstep(1, 0.35F, glm::length((place - creek_middle) / creek_radii));
    return math::lerp(height, std::min(height, -0.3F), dug);
}

rr::Transform afloat(const rr::fx::Ocean& ocean, const rr::Transform& mooring) {
    constexpr float freeboard = 0.03F;
    const vec3 ahead = mooring.rotation * z_axis * 1.4F;
    const vec3 abeam = mooring.rotation * x_axis * 0.9F;
    const vec2 middle = on_map(mooring.position) + ocean.at(on_map(mooring.position)).sway * 0.7F;
    const std::array places{middle + on_map(ahead), middle - on_map(ahead), middle + on_map(abeam),
                            middle - on_map(abeam), middle};
    std::array<rr::fx::WaterPoint, places.size()> water;
    ocean.at(places, water);

    const float pitch = math::atan2(water[1].height - water[0].height, 2 * glm::length(ahead));
    const float roll = math::atan2(water[2].height - water[3].height, 2 * glm::length(abeam));
    const float height = std::max((water[0].height + water[1].height) / 2, water[4].height);
    return {raised(middle, mooring.position.y + height + freeboard),
            mooring.rotation * rr::turn(pitch, x_axis) * rr::turn(roll, z_axis)};
}

}  // namespace gallery::storm
