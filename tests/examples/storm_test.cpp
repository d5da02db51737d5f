#include <cmath>
#include <fstream>
#include <set>

#include "examples/playing.hpp"
#include "frame/session.hpp"
#include "scenes/storm/director.hpp"
#include "scenes/storm/lighting.hpp"
#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"
#include "scenes/storm/world/land.hpp"

#include "support/scratch_folder.hpp"

namespace gallery {
namespace {

Settings usual_storm_settings() {
    return {storm::switches, storm::parameters};
}

TEST_CASE("starting the storm anywhere gives the weather that playing up to there does") {
    for (const float weather : {0.0F, 1.0F, 7.0F}) {
        Settings settings = usual_storm_settings();
        settings.set("weather", weather);
        settings.set("fast-forward", 30);
        storm::Director playing;
        for (int step = 0; step < 700; ++step) {
            const rr::fx::Weather played = playing.weather_at(step * 0.2, settings);
            if (step % 67 == 0) {
                const rr::fx::Weather started = storm::Director().weather_at(step * 0.2, settings);
                CHECK(std::abs(started.wetness - played.wetness) < 1e-3F);
                CHECK(std::abs(started.puddles - played.puddles) < 1e-3F);
                CHECK(std::abs(started.hour - played.hour) < 1e-3);
            }
        }
    }
}

TEST_CASE("the storm's tour runs smoothly through every preset, and keeps off the ground") {
    const Settings settings = usual_storm_settings();
    const rr::fx::Climate climate;
    storm::Director director;
    std::set<std::string> seen;
    rr::fx::Weather last = director.weather_at(0, settings);
    constexpr double step = 0.1;
    for (int count = 1; count * step < storm::tour_seconds + 5; ++count) {
        const double time = count * step;
        CAPTURE(time);
        const rr::fx::Weather now = director.weather_at(time, settings);
        REQUIRE(std::abs(now.parameters.cloud_cover - last.parameters.cloud_cover) < 0.02F);
        REQUIRE(std::abs(now.wetness - last.wetness) < 0.02F);
        REQUIRE(std::abs(now.hour - last.hour) < 0.05);
        last = now;
        for (const std::string& name : climate.preset_names()) {
            if (std::abs(climate.preset(name).cloud_cover - now.parameters.cloud_cover) < 1e-4F &&
                std::abs(climate.preset(name).rain - now.parameters.rain) < 1e-4F) {
                seen.insert(name);
            }
        }
        const vec3 eye = storm::tour_pose(time).eye;
        REQUIRE(glm::distance(eye, storm::tour_pose(time - step).eye) < 0.5F);
        REQUIRE(eye.y > std::max(storm::ground_height({eye.x, eye.z}), 0.0F) + 0.4F);
        const vec3 feet = storm::stroll_at(time).place.position;
        REQUIRE(glm::distance(eye, glm::clamp(eye, feet, feet + upwards * storm::Figure::bounds.high.y)) >
                0.6F);
    }
    CHECK(seen.size() == 8);
}

TEST_CASE("the storm's camera, light and figure never jump, also where the tour loops") {
    const Settings settings = usual_storm_settings();
    storm::Director director;
    const auto lighting_at = [&](double time) {
        const rr::fx::Weather weather = storm::by_the_sun(director.weather_at(time, settings));
        return storm::lighting_for(weather, {storm::tour_pose(time).camera(50), {0, 0, 160, 90}});
    };
    constexpr double step = 0.05;
    storm::Lighting last = lighting_at(0);
    for (int count = 1; count * step < storm::tour_seconds + 5; ++count) {
        const double time = count * step;
        CAPTURE(time);
        const storm::Lighting now = lighting_at(time);
        REQUIRE(std::abs(now.stops - last.stops) < 0.1F);
        REQUIRE(std::abs(now.lit - last.lit) < 0.05F);
        last = now;

        const Pose before = storm::tour_pose(time - step);
        const Pose pose = storm::tour_pose(time);
        const Pose after = storm::tour_pose(time + step);
        REQUIRE(glm::distance(before.forward(), pose.forward()) < 0.05F);
        REQUIRE(glm::length(before.eye - 2.0F * pose.eye + after.eye) < 0.01F);

        const storm::Stroll from = storm::stroll_at(time - step);
        const storm::Stroll to = storm::stroll_at(time);
        const float walked = glm::length(on_map(to.place.position - from.place.position));
        const float strides = std::remainder(to.gait.strides - from.gait.strides, 1.0F);
        REQUIRE(walked < 0.1F);
        REQUIRE(std::abs(strides * storm::Figure::stride_length - walked) < 0.035F);
    }
}

/// The storm's weather, without the time that its village takes to build.
class BareStorm final : public Scene, public WeatherScene {
public:
    [[nodiscard]] Pose tour(double /*time*/) const override { return {}; }
    void draw(double time, const Pose& /*camera*/, const Settings& settings) override {
        director_.weather_at(time, settings);
    }
    Picture picture(int /*view*/) override { return {}; }
    rr::Renderer& renderer() override { throw rr::Error("it draws nothing"); }
    [[nodiscard]] const Report& report() const override { return report_; }
    void start_recording() override {}
    void save_recording(const std::filesystem::path& /*path*/) override {}
    void set_climate(const rr::fx::Climate& climate) override { director_.set_climate(climate); }
    [[nodiscard]] Outlook outlook(int hours) const override { return director_.outlook(hours); }

private:
    storm::Director director_;
    Report report_;
};

TEST_CASE("the storm follows its weather files, and keeps the last good one") {
    const rr::test::ScratchFolder folder;
    const std::filesystem::path file = folder / "bay.toml";
    Settings settings = usual_storm_settings();
    settings.set("weather", 1);
    SceneInfo info = find_scene("storm");
    info.create = [](rr::Size, const rr::Execution&) -> std::unique_ptr<Scene> {
        return std::make_unique<BareStorm>();
    };
    Session session({.info = &info,
                     .settings = settings,
                     .size = info.size,
                     .weather_files = rr::fx::ClimateWatcher({file})});
    const auto forecast_after_saving = [&](std::string_view preset) {
        std::ofstream(file) << "[regions.bay]\ncenter = [0, 0]\ndays = [{ 0 = \"" << preset << "\" }]\n";
        CHECK(session.reload_weather());
        CHECK_FALSE(session.reload_weather());
        session.update({}, 0.01F);
        return session.weather_scene()->outlook(1).preset;
    };
    CHECK(forecast_after_saving("fog") == "fog");
    CHECK(forecast_after_saving("no-such-preset") == "fog");
    CHECK(session.weather_error().find("bay.toml:3") != std::string::npos);
    CHECK(forecast_after_saving("mist") == "mist");
    CHECK(session.weather_error().empty());
}

}  // namespace
}  // namespace gallery
