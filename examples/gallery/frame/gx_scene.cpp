#include "frame/gx_scene.hpp"

#include <array>

#include <retroraster/gx/fifo_log.hpp>

namespace gallery {
namespace {

constexpr std::array<ViewInfo, 1> gx_views{{{"frame"}}};
constexpr std::array<rr::Size, 5> gx_sizes{{{320, 240}, {640, 480}, {854, 480}, {1280, 720}, {1920, 1080}}};
constexpr int least_gx_side = 48;

}  // namespace

SceneInfo GxScene::describe_all_but_creation(const Outline& outline) {
    return {.name = outline.name,
            .summary = outline.summary,
            .switches = outline.switches,
            .parameters = outline.parameters,
            .views = gx_views,
            .recording_extension = ".dff",
            .max_recorded_frames = 180,
            .size = {640, 480},
            .offered_sizes = gx_sizes,
            .tour_seconds = outline.tour_seconds,
            .airspace = outline.airspace,
            .check_size = [](rr::Size size) { check_sides(size, least_gx_side, rr::max_frame_side); },
            .create = nullptr,
            .inspectable = true,
            .play_help = outline.play_help};
}

GxScene::GxScene(rr::Size size, const rr::Execution& execution, const Lens& lens)
    : renderer_({.size = size, .execution = execution}, {.format = rr::gx::EfbFormat::rgba6}), lens_(lens) {}

void GxScene::draw(double time, const Pose& camera, const Settings& settings) {
    const rr::Rect whole = rr::Rect::at({}, renderer_.size());
    const rr::Camera seen_from = camera_at(camera);
    const Shot shot{time, settings, seen_from, rr::View(seen_from, whole),
                    rr::View(camera_at(inspector_.frozen.value_or(camera)), whole)};
    report_.begin_frame();
    pass_ = "Clear and copy out";
    renderer_.context().set_draw_id(0);
    renderer_.begin_frame();
    draw_frame(shot);
    begin_pass("Clear and copy out");
    screen_ = renderer_.end_frame();
    end_pass();
    report_.count(renderer_.stats());
}

Picture GxScene::picture(int /*view*/) {
    return {screen_, {}};
}

void GxScene::start_recording() {
    renderer_.context().start_recording();
}

void GxScene::save_recording(const std::filesystem::path& path) {
    renderer_.context().stop_recording().save(path);
}

void GxScene::begin_pass(std::string_view name) {
    end_pass();
    pass_ = name;
    renderer_.context().set_draw_id(report_.id_of(name));
}

rr::Camera GxScene::camera_at(const Pose& pose) const {
    rr::Camera camera = pose.camera(lens_.field_of_view);
    camera.near_depth = lens_.near_depth;
    camera.far_depth = lens_.far_depth;
    return camera;
}

void GxScene::end_pass() {
    // Drawing is queued, so without this a pass would be charged to whichever later one needs its pixels.
    if (inspector_.timed) {
        renderer_.context().flush();
    }
    report_.end_pass(pass_);
}

}  // namespace gallery
