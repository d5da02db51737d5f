#include "scenes/storm/world/sea.hpp"

#include "scenes/storm/art/props.hpp"
#include "scenes/storm/world/hills.hpp"

namespace gallery::storm {
namespace {

constexpr vec2 creek_middle{-42.4F, -6.2F};
constexpr vec2 creek_radii{4.8F, 3};

/// How a boat lies on the waves, if it lies at `mooring` on a flat sea.
rr::Transform afloat(const rr::fx::Ocean& ocean, const rr::Transform& mooring) {
    constexpr float sinkage = 0.08F;
    // Abeam and ahead, all over the waterline.
    constexpr auto spots = std::to_array<vec2>({{0, -2},
                                                {-0.5F, -1.1F},
                                                {0.5F, -1.1F},
                                                {-0.7F, 0},
                                                {0, 0},
                                                {0.7F, 0},
                                                {-0.5F, 1.1F},
                                                {0.5F, 1.1F},
                                                {0, 2}});
    const vec2 middle = on_map(mooring.position) + ocean.at(on_map(mooring.position)).sway * 0.7F;
    std::array<vec2, spots.size()> places{};
    std::ranges::transform(spots, places.begin(),
                           [&](vec2 spot) { return middle + on_map(mooring.rotation * raised(spot, 0)); });
    std::array<rr::fx::WaterPoint, spots.size()> water;
    ocean.at(places, water);

    // The plane that fits the water best.
    float height = 0;
    vec2 moment(0);
    vec2 spread(0);
    for (std::size_t i = 0; i < spots.size(); ++i) {
        height += water[i].height / float{spots.size()};
        moment += spots[i] * water[i].height;
        spread += spots[i] * spots[i];
    }
    return {raised(middle, mooring.position.y + height - sinkage),
            mooring.rotation * rr::turn(math::atan2(-moment.y, spread.y), x_axis) *
                rr::turn(math::atan2(moment.x, spread.x), z_axis)};
}

}  // namespace

std::shared_ptr<rr::fx::Ocean> fill_sea(const rr::Execution& execution) {
    auto ocean = std::make_shared<rr::fx::Ocean>(rr::fx::OceanDescription{
        .shore_waves =
            {{.amplitude = 0.15F, .speed = 2.1F, .strength = 0.95F, .wavelength = 12, .reach = 55}},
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
    ocean->set_coast({.heights = heights.view(), .center = middle, .extent = extent, .shelter = 140});
    return ocean;
}

float with_creek(vec2 place, float height) {
    const float dug = math::smoothstep(1, 0.35F, glm::length((place - creek_middle) / creek_radii));
    return math::lerp(height, std::min(height, -0.3F), dug);
}

void launch(std::span<const Boat> boats, rr::fx::Ocean& ocean, std::vector<rr::fx::Hull>& hulls) {
    static const auto gunwale = boat_gunwale();
    hulls.clear();
    for (const Boat& boat : boats) {
        hulls.push_back({gunwale, afloat(ocean, boat.mooring)});
    }
    ocean.set_hulls(hulls);
}

}  // namespace gallery::storm
