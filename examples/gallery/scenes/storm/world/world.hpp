#pragma once

#include <optional>

#include <retroraster/weather/weather_renderer.hpp>

#include "frame/report.hpp"
#include "scenes/storm/art/figure.hpp"
#include "scenes/storm/art/van.hpp"
#include "scenes/storm/lighting.hpp"
#include "scenes/storm/world/grove.hpp"
#include "scenes/storm/world/sea.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {

/// Everything that there is to see.
class World {
public:
    /// It gives `renderer` the ground, the bake and something to trace rays in.
    World(rr::fx::WeatherRenderer& renderer, const rr::fx::Almanac& almanac, const rr::Execution& execution,
          Report& names);

    void add_to(rr::Scene& scene, const rr::fx::Weather& weather, const Lighting& lighting);
    [[nodiscard]] Grove& grove() { return *grove_; }
    [[nodiscard]] rr::fx::Ocean& ocean() { return *ocean_; }

private:
    /// The ground and what lies on it go in `low_layer`.
    void add_what_stands_still(rr::Scene& scene, int low_layer);
    void work_wipers(const rr::fx::Weather& weather);
    void add_bodies(rr::Scene& scene, const rr::fx::Weather& weather);
    void switch_on(float lit);
    [[nodiscard]] rr::Style named(std::string_view name) { return {.id = names_->id_of(name)}; }

    rr::fx::WeatherRenderer* renderer_;
    Report* names_;
    Materials materials_;
    std::optional<Village> village_;
    std::optional<Grove> grove_;
    Thing ground_;
    Thing hills_;
    std::shared_ptr<rr::fx::Ocean> ocean_;
    std::vector<rr::fx::Hull> hulls_;
    Van van_;
    double wiper_strokes_ = -1;  ///< As of the last frame.
    Figure figure_{materials_};
    Wires wires_;
    std::vector<rr::fx::Lamp> lamps_;
    std::vector<rr::fx::AreaLight> windows_;
};

}  // namespace gallery::storm
