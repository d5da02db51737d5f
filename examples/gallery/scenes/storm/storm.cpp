#include "scenes/storm/storm.hpp"

#include <utility>

#include "scenes/storm/director.hpp"
#include "scenes/storm/outdoor_scene.hpp"
#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"
#include "scenes/storm/world/world.hpp"

namespace gallery::storm {
namespace {

/// The dry season in Cuba, when the sun is low enough to light the fronts of the houses.
constexpr rr::fx::Almanac caribbean_winter{.latitude = 22, .day_of_year = 25};

class Storm final : public OutdoorScene {
public:
    Storm(rr::Size size, const rr::Execution& execution)
        : OutdoorScene(size, execution, {.field_of_view = 52, .near_depth = 0.1F, .far_depth = 40000}),
          world_(renderer(), caribbean_winter, execution, names()) {}

    [[nodiscard]] Pose tour(double time) const override { return tour_pose(time); }

private:
    void compose(double time, const Settings& settings, rr::Scene& scene) override {
        WetTechniques techniques;
        for (const WetSwitch& which : wet_switches) {
            techniques.*which.flag = settings.on(which.name);
        }
        if (std::exchange(techniques_, techniques) != techniques) {
            renderer().set_techniques(techniques);
        }
        const rr::fx::Weather weather = director_.weather_at(time, settings);
        renderer().update(weather, caribbean_winter);
        const float sun_height = glm::normalize(rr::fx::heavens_at(weather.hour, caribbean_winter).sun).y;
        world_.add_to(scene, weather,
                      math::smoothstep(0.08F, -0.04F, sun_height - 0.3F * weather.parameters.cloud_gloom));
    }

    Director director_;
    WetTechniques techniques_;
    World world_;
};

}  // namespace

SceneInfo describe() {
    return OutdoorScene::describe<Storm>(
        {.name = "storm",
         .summary = "A Caribbean village through eight kinds of weather, with wet surfaces and reflections",
         .switches = switches,
         .parameters = parameters,
         .tour_seconds = tour_seconds,
         .airspace = {.radius = 90, .floor = 0.3F, .ceiling = 60}});
}

}  // namespace gallery::storm
