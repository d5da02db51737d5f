#include "scenes/storm/storm.hpp"

#include <cmath>
#include <utility>

#include "scenes/storm/director.hpp"
#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"
#include "scenes/storm/world/world.hpp"

namespace gallery::storm {
namespace {

/// It keeps the clouds' shadows off the first shot.
constexpr std::uint32_t sky_seed = 5;

class Storm final : public OutdoorScene, public WeatherScene {
public:
    Storm(rr::Size size, const rr::Execution& execution)
        : OutdoorScene(std::make_unique<rr::fx::WeatherRenderer>(
                           rr::RendererDescription{.size = size, .execution = execution},
                           rr::fx::AtmosphereDescription{.seed = sky_seed}),
                       {.field_of_view = 52, .near_depth = 0.1F, .far_depth = 40000}, idle_switches),
          world_(wet_renderer(), caribbean_winter, execution, names()) {}

    [[nodiscard]] Pose tour(double time) const override { return tour_pose(time); }

    void inspect(const Inspector& inspector) override {
        const int after_buffers = inspector.view + 1 - static_cast<int>(outdoor_views.size());
        if (const auto view = static_cast<rr::fx::SurfaceView>(std::max(after_buffers, 0));
            std::exchange(view_, view) != view) {
            wet_renderer().set_surface_view(view);
        }
    }

    void set_climate(const rr::fx::Climate& climate) override { director_.set_climate(climate); }
    [[nodiscard]] Outlook outlook(int hours) const override { return director_.outlook(hours); }

private:
    rr::fx::WeatherRenderer& wet_renderer() { return static_cast<rr::fx::WeatherRenderer&>(renderer()); }

    void compose(double time, const Settings& settings, rr::Scene& scene) override {
        WetTechniques techniques;
        for (const WetSwitch& which : wet_switches) {
            techniques.*which.flag = settings.on(which.name);
        }
        if (std::exchange(techniques_, techniques) != techniques) {
            wet_renderer().set_techniques(techniques);
        }
        world_.ocean().set_techniques(ocean_techniques(settings));
        world_.grove().bends = settings.on("tree-bending");
        wet_renderer().lightning().set(offshore_lightning(settings));
        wet_renderer().set_rainfall(rainfall_of(settings));
        const double before = std::exchange(last_time_, time);
        if (!follows(before, time)) {
            drench_figure(time, settings, scene);
        }
        cue_strike(before, time, settings);
        fill(time, settings, scene);
    }

    void cue_strike(double before, double time, const Settings& settings) {
        const bool on_tour = settings.value("weather") == 0 && settings.value("fast-forward") == 1;
        for (const StrikeCue& cue : strike_cues) {
            rr::fx::StrikeCall call = cue.call;
            call.time = std::floor(time / tour_seconds) * tour_seconds + cue.time;
            if (on_tour && time >= call.time && (before < call.time || !follows(before, time))) {
                wet_renderer().lightning().call(call);
            }
        }
    }

    /// Bodies get wet only in frames that are drawn, so after a jump this draws those that left their mark.
    void drench_figure(double time, const Settings& settings, rr::Scene& scene) {
        wet_renderer().set_bodies({});
        const double lap_start = std::floor(time / tour_seconds) * tour_seconds;
        for (const double moment : drenchings) {
            if (lap_start + moment < time) {
                fill(lap_start + moment, settings, scene);
                renderer().render(scene);
                scene.clear();
            }
        }
        atmosphere().cut();
        wet_renderer().lightning().reset();
    }

    void fill(double time, const Settings& settings, rr::Scene& scene) {
        const rr::fx::Weather weather = by_the_sun(director_.weather_at(time, settings));
        // Of the updates at one time, the first moves the clouds and the last decides how they look.
        const rr::fx::Conditions conditions = graded_conditions(weather);
        atmosphere().update(weather.seconds, conditions);
        wet_renderer().update(weather, caribbean_winter);
        atmosphere().update(weather.seconds, conditions);

        const Lighting lighting = lighting_for(weather, renderer().view(scene));
        world_.add_to(scene, weather, lighting);
        compensate_exposure(lighting.stops);
    }

    /// With the surfaces' passes taken out of the atmosphere's stages that they run within.
    std::span<const rr::fx::StageTime> stage_times() override {
        const std::span stages = atmosphere().stats().stages;
        const std::span passes = wet_renderer().pass_times();
        times_.assign(stages.begin(), stages.end());
        if (const auto composite = std::ranges::find(times_, "composite", &rr::fx::StageTime::name);
            composite != times_.end()) {
            for (auto pass = std::ranges::find(passes, "wetting", &rr::fx::StageTime::name);
                 pass != passes.end(); ++pass) {
                composite->milliseconds = std::max(composite->milliseconds - pass->milliseconds, 0.0);
            }
        }
        times_.insert(times_.end(), passes.begin(), passes.end());
        return times_;
    }

    Director director_;
    WetTechniques techniques_;
    rr::fx::SurfaceView view_ = rr::fx::SurfaceView::lit;
    double last_time_ = -1;
    std::vector<rr::fx::StageTime> times_;
    World world_;
};

}  // namespace

SceneInfo describe() {
    return OutdoorScene::describe({.name = "storm",
                                   .summary = "A Caribbean village by the sea through eight kinds of "
                                              "weather, from a clear noon to a thunderstorm",
                                   .switches = switches,
                                   .parameters = parameters,
                                   .tour_seconds = tour_seconds,
                                   .airspace = {.radius = 90, .floor = 0.3F, .ceiling = 60},
                                   .create = make_scene<Storm>},
                                  views);
}

}  // namespace gallery::storm
