#include <cmath>
#include <fstream>
#include <set>

#include "examples/playing.hpp"
#include "frame/session.hpp"
#include "scenes/storm/director.hpp"
#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"
#include "scenes/storm/world/land.hpp"
#include "support/allocations.hpp"
#include "support/scratch_folder.hpp"

namespace gallery {
namespace {

constexpr rr::Size small_storm_size{160, 90};

Scene& small_storm() {
    static const std::unique_ptr<Scene> scene = find_scene("storm").create(small_storm_size, {.threads = 2});
    return *scene;
}

Settings usual_storm_settings() {
    return {storm::switches, storm::parameters};
}

/// With no history, and without the parts of the atmosphere that are slow to draw afresh.
Frame storm_at(double time, std::optional<std::string_view> off = {}) {
    Settings settings = usual_storm_settings();
    settings.set("quality", 0);
    for (const std::string_view name : {"clouds", "cloud-shadows", "froxel-fog", "far-fog", "antialiasing"}) {
        settings.turn(name, false);
    }
    if (off) {
        settings.turn(*off, false);
    }
    static_cast<rr::fx::OutdoorRenderer&>(small_storm().renderer()).atmosphere().cut();
    small_storm().draw(time, small_storm().tour(time), settings);
    return Frame(small_storm().picture(0).pixels);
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
        REQUIRE(glm::length(on_map(eye - storm::stroll_at(time).place.position)) > 0.6F);
    }
    CHECK(seen.size() == 8);
}

TEST_CASE("each of the storm's wet switches visibly changes some frame of the tour") {
    constexpr int noticeable = 8;
    std::vector unseen(storm::wet_switches.begin(), storm::wet_switches.end());
    for (const double time : {113.0, 73.5, 1.0, 130.0, 33.0}) {
        const Frame usual = storm_at(time);
        REQUIRE(visible_changes(storm_at(time), usual) < noticeable);
        std::erase_if(unseen, [&](const storm::WetSwitch& which) {
            return visible_changes(storm_at(time, which.name), usual) >= noticeable;
        });
    }
    for (const storm::WetSwitch& which : unseen) {
        FAIL_CHECK(which.name);
    }
}

TEST_CASE("each view of the storm's surfaces has a picture of its own") {
    std::vector<Frame> seen{storm_at(70)};
    for (std::size_t view = outdoor_views.size(); view < storm::views.size(); ++view) {
        small_storm().inspect({.view = static_cast<int>(view)});
        Frame frame = storm_at(70);
        for (const Frame& other : seen) {
            CHECK_MESSAGE(visible_changes(frame, other) > 0, storm::views[view].name);
        }
        seen.push_back(std::move(frame));
    }
    small_storm().inspect({});
}

TEST_CASE("a steady frame of the storm allocates nothing") {
    const Settings settings = usual_storm_settings();
    play(small_storm(), settings, 111.85);
    const auto through_a_cue = [&] {
        for (const double time : {111.95, 112.0, 112.05}) {
            small_storm().draw(time, small_storm().tour(time), settings);
        }
    };
    CHECK(rr::test::allocations_in(through_a_cue) == 0);
}

/// The storm's weather, without the time that its village takes to build.
class BareStorm final : public Scene, public WeatherScene {
public:
    [[nodiscard]] Pose tour(double /*time*/) const override { return {}; }
    void draw(double time, const Pose& /*camera*/, const Settings& settings) override {
        director_.weather_at(time, settings);
    }
    Picture picture(int /*view*/) override { return {}; }
    rr::Renderer& renderer() override { return small_storm().renderer(); }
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
