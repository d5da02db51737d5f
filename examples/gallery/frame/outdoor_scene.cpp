#include "frame/outdoor_scene.hpp"

#include <array>
#include <string>
#include <utility>

#include "frame/outdoor_settings.hpp"

namespace gallery {
namespace {

constexpr std::array<rr::Size, 6> outdoor_sizes{
    {{320, 180}, {480, 270}, {640, 360}, {960, 540}, {1280, 720}, {1920, 1080}}};
constexpr int least_outdoor_side = 48;

template <typename Choice>
Choice chosen(const Settings& settings, std::string_view name) {
    return static_cast<Choice>(static_cast<int>(settings.value(name)));
}

}  // namespace

SceneInfo OutdoorScene::describe(const SceneOutline& outline, std::span<const ViewInfo> views) {
    return {.name = outline.name,
            .summary = outline.summary,
            .switches = outline.switches,
            .parameters = outline.parameters,
            .views = views,
            .recording_extension = {},
            .max_recorded_frames = 0,
            .size = {640, 360},
            .offered_sizes = outdoor_sizes,
            .tour_seconds = outline.tour_seconds,
            .airspace = outline.airspace,
            .check_size = [](rr::Size size) { check_sides(size, least_outdoor_side, rr::max_frame_side); },
            .create = outline.create,
            .play_help = outline.play_help};
}

OutdoorScene::OutdoorScene(rr::Size size, const rr::Execution& execution, const Lens& lens)
    : OutdoorScene(std::make_unique<rr::fx::OutdoorRenderer>(
                       rr::RendererDescription{.size = size, .execution = execution}),
                   lens, {}) {}

OutdoorScene::OutdoorScene(std::unique_ptr<rr::fx::OutdoorRenderer> renderer, const Lens& lens,
                           std::span<const std::string_view> omitted)
    : renderer_(std::move(renderer)), lens_(lens), omitted_(omitted) {}

void OutdoorScene::draw(double time, const Pose& camera, const Settings& settings) {
    report_.begin_frame();
    world_.clear();
    world_.camera = lens_.camera_at(camera);
    compose(time, settings, world_);
    apply(settings);
    report_.end_pass("fill the scene");

    screen_ = renderer_->render(world_);
    const rr::fx::AtmosphereStats stats = atmosphere().stats();
    report_.end_stages(stage_times(), "geometry");
    report_.count("Surfaces drawn", renderer_->stats().surfaces);
    report_.count("Triangles", renderer_->stats().triangles);
    report_.count("Cloud rays", stats.rays);
    report_.count("Cloud steps", stats.steps);
    report_.count("Lamp evaluations", stats.lamp_evaluations);
}

int OutdoorScene::settling_frames() const {
    return atmosphere_settling_frames;
}

void OutdoorScene::converge() {
    screen_ = renderer_->render_still(world_);
}

Picture OutdoorScene::picture(int view) {
    if (view == 0 || std::cmp_greater_equal(view, outdoor_views.size())) {
        return {screen_, {}};
    }
    buffer_ = atmosphere().picture_of(static_cast<rr::fx::AtmosphereBuffer>(view - 1));
    return {buffer_, {}};
}

void OutdoorScene::start_recording() {
    throw rr::Error(std::string(no_console));
}

void OutdoorScene::save_recording(const std::filesystem::path& /*path*/) {
    start_recording();
}

void OutdoorScene::apply(const Settings& settings) {
    rr::fx::Techniques techniques{
        .binned_lamps = settings.value("lamp-search") != 0,
        .reconstruction = chosen<rr::fx::Reconstruction>(settings, "reconstruction"),
        .fog_filter = chosen<rr::fx::FogFilter>(settings, "fog-filter")};
    for (const outdoor::TechniqueSwitch& which : outdoor::technique_switches) {
        techniques.*which.flag = std::ranges::count(omitted_, which.name) > 0 || settings.on(which.name);
    }
    if (std::exchange(techniques_, techniques) != techniques) {
        atmosphere().set_techniques(techniques);
    }
    if (const auto quality = chosen<rr::fx::Quality>(settings, "quality");
        std::exchange(quality_, quality) != quality) {
        atmosphere().set_quality(quality);
    }
    atmosphere().set_film({.exposure = settings.value("exposure") + compensation_});
}

}  // namespace gallery
