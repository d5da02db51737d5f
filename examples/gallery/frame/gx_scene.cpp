#include "frame/gx_scene.hpp"

#include <array>

#include <retroraster/gx/fifo_log.hpp>

#include "frame/planes.hpp"

namespace gallery {
namespace {

using rr::gx::Inspection;

/// In the order of gx_views.
enum class GxView : std::uint8_t { frame, wireframe, overdraw, alpha, depth, grab };

constexpr std::array<ViewInfo, 6> gx_views{{
    {"frame", true, "The finished picture. V, or View above, shows how it is made."},
    {"wireframe", true,
     "Grey draws write depth, blue ones colour without depth, and orange ones only alpha."},
    {"overdraw", true,
     "Layers over each pixel: blue for 1, green for 4, yellow for 6, red for 9, white from 31."},
    {"alpha", true,
     "Destination alpha, which effects use as a stencil. Each cleans up after itself, so step through the "
     "draws to see it."},
    {"depth", true, "The Z buffer. Nearer is brighter."},
    {"grab", false, "The copy of the frame that haze and blur read. It is black if this frame took none."},
}};
constexpr std::string_view own_pass = "Clear and copy out";
constexpr std::array<rr::Size, 5> gx_sizes{{{320, 240}, {640, 480}, {854, 480}, {1280, 720}, {1920, 1080}}};
constexpr int least_gx_side = 48;

Inspection inspection_for(const Inspector& inspector) {
    Inspection inspection{.filtering = inspector.filtering, .draw_limit = inspector.draw_limit};
    if (const auto view = static_cast<GxView>(inspector.view); view == GxView::wireframe) {
        inspection.show = Inspection::Show::wireframe;
    } else if (view == GxView::overdraw) {
        inspection.show = Inspection::Show::overdraw;
    }
    return inspection;
}

}  // namespace

SceneInfo GxScene::describe(const SceneOutline& outline) {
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
            .create = outline.create,
            .inspectable = true,
            .play_help = outline.play_help};
}

GxScene::GxScene(rr::Size size, const rr::Execution& execution, const Lens& lens)
    : renderer_({.size = size, .execution = execution}, {.format = rr::gx::EfbFormat::rgba6}),
      lens_(lens),
      layer_(execution, rr::fx::OutputColors::gx) {}

void GxScene::draw(double time, const Pose& camera, const Settings& settings) {
    const rr::Rect whole = rr::Rect::at({}, renderer_.size());
    const rr::Camera seen_from = lens_.camera_at(camera);
    const Shot shot{time, settings, seen_from, rr::View(seen_from, whole),
                    rr::View(lens_.camera_at(inspector_.frozen.value_or(camera)), whole)};
    report_.begin_frame();
    pass_ = own_pass;
    renderer_.context().inspect(inspection_for(inspector_));
    renderer_.context().set_draw_id(0);
    renderer_.begin_frame();
    weather_.reset();
    draw_frame(shot);
    if (inspector_.frozen && inspector_.frozen->eye != camera.eye) {
        outline_frozen_camera(shot);
    }
    begin_pass(own_pass);
    screen_ = renderer_.end_frame();
    end_pass();
    if (weather_ && static_cast<GxView>(inspector_.view) == GxView::frame) {
        screen_ = layer_.draw(renderer_, screen_, shot.view, *weather_, report_);
    } else {
        layer_.skip();
    }
    report_.count("Draws", report_.draw_count());
    report_.count(renderer_.stats());
}

Picture GxScene::picture(int view) {
    const auto kind = static_cast<GxView>(view);
    if (kind == GxView::frame || kind == GxView::wireframe) {
        return {screen_, {}};
    }
    if (kind == GxView::grab) {
        return grab_picture();
    }
    if (plane_.size() != screen_.size()) {
        plane_ = rr::Image<rr::Rgba8>(screen_.size());
    }
    if (kind == GxView::overdraw) {
        paint_overdraw(renderer_.context(), plane_);
    } else if (kind == GxView::alpha) {
        paint_alpha(renderer_.context(), plane_);
    } else {
        paint_depth(renderer_.context(), lens_.near_depth, lens_.far_depth, plane_);
    }
    return {plane_, {}};
}

Picture GxScene::grab_picture() {
    const rr::gx::Texture grab = grab_texture();
    plane_ = grab ? decode_texture(grab.data()) : rr::Image<rr::Rgba8>(screen_.size());
    for (rr::Rgba8& pixel : plane_.pixels()) {
        pixel.a = 255;
    }
    return {plane_, {}};
}

void GxScene::outline_frozen_camera(const Shot& shot) {
    constexpr float metres_deep = 2;
    const rr::View& frozen = shot.followed;
    const glm::vec2 half = frozen.center() / frozen.focal_length();
    const auto point = [&](float across, float up, float ahead) -> rr::gx::Vec3 {
        const glm::vec3 ray =
            frozen.right() * (across * half.x) + frozen.up() * (up * half.y) + frozen.forward() * ahead;
        const glm::vec3 place = frozen.eye() + ray * metres_deep;
        return {place.x, place.y, place.z};
    };
    const std::array corners{point(0, 0, 0), point(-1, -1, 1), point(1, -1, 1), point(1, 1, 1),
                             point(-1, 1, 1)};
    constexpr std::array<std::uint16_t, 16> ends{0, 1, 0, 2, 0, 3, 0, 4, 1, 2, 2, 3, 3, 4, 4, 1};
    constexpr rr::Rgba8 ink{255, 64, 160};

    begin_pass("The frozen camera");
    const rr::gx::ScopedState saved(renderer_.context());
    renderer_.use_plain_state();
    renderer_.use_view(shot.view);
    renderer_.context().draw(rr::gx::Primitive::lines,
                             {.positions = corners, .colors = {rr::gx::Attribute<rr::Rgba8>::constant(ink)}},
                             ends);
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

void GxScene::end_pass() {
    // Drawing is queued, so without this a pass would be charged to whichever later one needs its pixels.
    if (inspector_.timed) {
        renderer_.context().flush();
    }
    report_.end_pass(pass_);
    report_.end_draws(pass_, renderer_.context().draw_count());
}

}  // namespace gallery
