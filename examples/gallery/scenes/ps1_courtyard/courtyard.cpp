#include "scenes/ps1_courtyard/courtyard.hpp"

#include <array>
#include <utility>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

#include "scenes/ps1_courtyard/life/life.hpp"
#include "scenes/ps1_courtyard/render/trails.hpp"
#include "scenes/ps1_courtyard/switches.hpp"
#include "scenes/ps1_courtyard/tour.hpp"
#include "scenes/ps1_courtyard/world/buildings.hpp"
#include "scenes/ps1_courtyard/world/sky.hpp"

namespace gallery::courtyard {
namespace {

constexpr std::array<ViewInfo, 2> views{{{"frame"}, {.name = "VRAM", .of_frame = false}}};
constexpr std::array<rr::Size, 8> offered_sizes{
    {{160, 120}, {256, 224}, {320, 240}, {512, 240}, {640, 480}, {960, 720}, {1280, 720}, {1920, 1080}}};

/// Animation starts over after this long, before a float is too coarse to time it.
constexpr double animation_seconds = 3600;
constexpr float palette_turns_per_second = 24;

constexpr int smallest_side = 48;
constexpr rr::Size largest_on_television{640, 480};

void check_size(rr::Size size) {
    check_sides(size, smallest_side, rr::max_frame_side);
}

rr::Aspect aspect_of(rr::Size size, const Settings& settings) {
    if (settings.on("widescreen")) {
        return {16, 9};
    }
    const bool televised =
        size.width <= largest_on_television.width && size.height <= largest_on_television.height;
    return televised ? rr::Aspect{4, 3} : rr::Aspect{};
}

/// A split screen is for comparing looks, and has two views, so it keeps the scene's own sky.
bool layered(const Settings& settings) {
    return settings.on("atmosphere") && !settings.on("split-screen");
}

rr::fx::Conditions dusk_conditions() {
    return {.heavens = {.sun = heading(sunset_turns) - upwards * 0.01F,
                        .moon = heading(0.47F) + upwards * 0.48F,
                        .disc_scale = 5},
            .air = {.turbidity = 0.15F},
            .cirrus = {.overhead = 0.6F},
            .clouds = {.cover = 0.35F, .bottom = 1800},
            .fog = {.density = 0.012F, .top = 0.5F, .falloff = 2.5F},
            .wind = {1, 0, 0.3F},
            .cloud_wind = 20};
}

std::vector<rr::fx::Lamp> lamps_of(std::span<const Flame> flames) {
    std::vector<rr::fx::Lamp> lamps;
    for (const Flame& flame : flames) {
        lamps.push_back({.position = flame.position + upwards * (0.2F * flame.size),
                         .color = vec3(1, 0.4F, 0.1F) * (0.15F * flame.size),
                         .range = 4});
    }
    return lamps;
}

rr::Look look_of(const Settings& settings) {
    const float millimetres = settings.value("jitter");
    constexpr float finest = 0.01F;
    return {.snap_vertices = settings.on("vertex-snapping"),
            .affine_textures = settings.on("affine-textures"),
            // The atmosphere needs depths, and to keep them always would rule out recording.
            .ordering_table = settings.on("ordering-table") && !layered(settings),
            .subdivision = settings.on("subdivision"),
            .dither = settings.on("dither"),
            .jitter = millimetres > finest ? 1000 / millimetres : 0};
}

/// The kit's field of view, from bottom to top.
float upright_degrees(const Settings& settings) {
    constexpr float half_radians_per_degree = full_turn / 720;
    return math::atan(math::tan(settings.value("fov") * half_radians_per_degree) * 3 / 4) /
           half_radians_per_degree;
}

/// One side of the split screen, or else all of the frame.
struct Pane {
    rr::Rect area;
    rr::Look look;
};

class Courtyard final : public Scene {
public:
    Courtyard(rr::Size size, const rr::Execution& execution)
        : renderer_({.size = size, .aspect = {4, 3}, .execution = execution},
                    {.fog = rr::FogMethod::depth_cue}),
          trails_(renderer_.vram()),
          textures_(renderer_),
          site_(build_site(textures_)),
          sky_(textures_),
          buildings_(site_, execution.isa),
          life_(site_, execution.isa),
          layer_(execution, rr::fx::OutputColors::psx),
          lamps_(lamps_of(site_.fixtures.flames)) {
        make_room();
    }

    [[nodiscard]] Pose tour(double time) const override {
        return along(waypoints, time / seconds_per_waypoint);
    }

    void draw(double time, const Pose& camera, const Settings& settings) override {
        report_.begin_frame();
        const rr::Size size = renderer_.size();
        if (const rr::Aspect aspect = aspect_of(size, settings); aspect != renderer_.aspect()) {
            renderer_.resize(size, aspect);
        }
        const bool split = settings.on("split-screen");
        const int seam = split ? size.width / 2 : size.width;
        rr::Look corrected = rr::Look::corrected();
        corrected.dither = settings.on("dither");
        const std::array<Pane, 2> both{{{{0, 0, seam, size.height}, look_of(settings)},
                                        {{size.width - seam, 0, size.width, size.height}, corrected}}};
        const auto now = static_cast<float>(std::fmod(time, animation_seconds));
        compose(both[0].area, now, camera, settings);
        report_.end_pass("Light and animate");

        renderer_.begin_frame(layered(settings) ? rr::Rgb8{} : to_rgb8(fog_color));
        textures_.cycle_water(renderer_.gpu(),
                              settings.on("palette-cycling") ? nearest(now * palette_turns_per_second) : 0);
        for (const Pane& pane : std::span(both).first(split ? 2 : 1)) {
            draw_pane(pane);
        }
        draw_trails(time, settings);
        if (split) {
            draw_labels(both, settings.value("jitter"));
        }
        screen_ = renderer_.end_frame();
        report_.end_pass("Rasterize, trails, scan out");
        if (layered(settings)) {
            screen_ = layer_.draw(renderer_, screen_, renderer_.view(world_),
                                  {time, dusk_conditions(), -0.5F, lamps_}, report_);
        } else {
            layer_.skip();
        }
        report_.count(renderer_.stats());
    }

    [[nodiscard]] int settling_frames() const override { return layer_.settling_frames(); }
    void converge() override { layer_.converge(); }

    Picture picture(int view) override {
        if (view == 0) {
            return {screen_, renderer_.aspect()};
        }
        if (vram_picture_.size().empty()) {
            vram_picture_ = rr::Image<rr::Rgba8>(psx::vram_size);
        }
        const rr::ImageView<const psx::Pixel> vram = renderer_.gpu().vram();
        for (int y = 0; y < vram.height(); ++y) {
            std::ranges::transform(vram.row(y), vram_picture_.view().row(y).begin(),
                                   [](psx::Pixel word) { return rr::Rgba8::from_rgb(psx::to_rgb(word)); });
        }
        return {vram_picture_, {}};
    }

    rr::Renderer& renderer() override { return renderer_; }
    [[nodiscard]] const Report& report() const override { return report_; }

    void start_recording() override {
        if (!renderer_.frame_area()) {
            throw rr::Error(
                fmt::format("a PlayStation cannot show a frame of {}x{}, so it cannot be recorded; use up "
                            "to 640x480, with a width that is a multiple of 4 and an even height",
                            renderer_.size().width, renderer_.size().height));
        }
        renderer_.gpu().start_recording();
    }
    void save_recording(const std::filesystem::path& path) override {
        renderer_.gpu().stop_recording().save(path);
    }

private:
    /// Draws a busier frame than any of the tour's, so that the kit's buffers never grow during it.
    void make_room() {
        Settings widest(switches, parameters);
        widest.set("fov", 100);
        for (const vec3 eye : {vec3(0, 9, 14), vec3(-7, 1, 7)}) {
            draw(animation_seconds - step_seconds, Pose::looking(eye, {}), widest);
        }
        trails_.forget();
    }

    /// Fills the two scenes, for any pane that is as large as `area`.
    void compose(const rr::Rect& area, float time, const Pose& camera, const Settings& settings) {
        backdrop_.viewport = area;
        backdrop_.camera = Pose{.yaw = camera.yaw, .pitch = camera.pitch}.camera(upright_degrees(settings));
        Composer distant(backdrop_, renderer_.view(backdrop_), settings, report_);
        if (!layered(settings)) {
            sky_.add_to(distant);
        }

        world_.viewport = area;
        world_.camera = camera.camera(upright_degrees(settings));
        world_.camera.far_depth = 100;
        const float fog = settings.value("fog");
        world_.fog = settings.on("depth-cue") ? std::optional(rr::Fog{to_rgb8(fog_color), fog, 3 * fog})
                                              : std::nullopt;
        Composer close(world_, renderer_.view(world_), settings, report_);
        buildings_.add_to(close, time, settings);
        life_.add_to(close, time);
        if (settings.on("shadows")) {
            life_.add_shadows(close, time);
        }
    }

    void draw_pane(const Pane& pane) {
        rr::Look steady = pane.look;
        steady.jitter = 0;
        renderer_.set_look(steady);
        backdrop_.viewport = pane.area;
        renderer_.draw(backdrop_);
        renderer_.gpu().draw(psx::DrawId{report_.id_of("mask bit reset")});
        Trails::exclude(renderer_, pane.area);
        report_.end_pass("Transform and sort the sky");

        renderer_.set_look(pane.look);
        world_.viewport = pane.area;
        renderer_.draw(world_);
        report_.end_pass("Transform and sort the world");
    }

    void draw_trails(double time, const Settings& settings) {
        const double before = std::exchange(last_time_, time);
        const bool paused = before == time;
        const bool moved = std::exchange(last_camera_, world_.camera) != world_.camera;
        const std::pair layout{world_.viewport, renderer_.aspect()};
        const bool rearranged = std::exchange(last_layout_, layout) != layout;
        // Flying about a paused scene would smear the flames across it for good.
        if ((paused && moved) || rearranged || !follows(before, time) || !settings.on("trails")) {
            trails_.forget();
        }
        if (!paused) {
            trails_.advance();
        }
        if (settings.on("trails")) {
            renderer_.gpu().draw(psx::DrawId{report_.id_of("trails")});
            trails_.draw(renderer_);
        }
    }

    void draw_labels(const std::array<Pane, 2>& panes, float jitter) {
        const rr::Size size = renderer_.size();
        const int scale = std::max(std::min(size.width / 320, size.height / 240), 1);
        const rr::TextStyle style{.color = rr::Rgba8::from_hex(0xFFF0D8),
                                  .scale = scale,
                                  .anchor = {0.5F, 0},
                                  .shadow = rr::Rgba8::from_hex(0x14101C)};
        const auto label = [&](const Pane& pane, std::string_view text) {
            const rr::Point top{(pane.area.left + pane.area.right) / 2, 21 * scale};
            report_.name(labels_.add_text(text, top, style), "label");
        };
        fmt::memory_buffer text;
        fmt::format_to(std::back_inserter(text), "PS1");
        if (jitter > 0) {
            fmt::format_to(std::back_inserter(text), ", JITTER {:.0f} MM", jitter);
        }
        labels_.clear();
        label(panes[0], {text.data(), text.size()});
        label(panes[1], "CORRECTED");
        const rr::Sprite seam{.position = {panes[0].area.right - scale, 0},
                              .size = vec2(panes[1].area.left - panes[0].area.right + 2 * scale, size.height),
                              .color = *style.shadow};
        report_.name(labels_.add(seam), "seam");
        renderer_.draw(labels_);
    }

    rr::PsxRenderer renderer_;
    Trails trails_;
    Textures textures_;
    Site site_;
    Sky sky_;
    Buildings buildings_;
    Life life_;
    AtmosphereLayer layer_;
    std::vector<rr::fx::Lamp> lamps_;
    rr::Scene backdrop_;
    rr::Scene world_;
    rr::Scene labels_;
    Report report_;
    double last_time_ = 0;
    rr::Camera last_camera_;
    std::pair<std::optional<rr::Rect>, rr::Aspect> last_layout_;
    rr::ImageView<const rr::Rgba8> screen_;
    rr::Image<rr::Rgba8> vram_picture_;
};

}  // namespace

SceneInfo describe() {
    return {.name = "ps1-courtyard",
            .summary = "A cloister at dusk, on the PlayStation's GTE and GPU",
            .switches = switches,
            .parameters = parameters,
            .views = views,
            .recording_extension = ".psxgpu",
            .max_recorded_frames = 1800,
            .size = {320, 240},
            .offered_sizes = offered_sizes,
            .tour_seconds = waypoints.size() * seconds_per_waypoint,
            .airspace = {.radius = 22, .floor = 0.15F, .ceiling = 18},
            .check_size = check_size,
            .create = make_scene<Courtyard>};
}

}  // namespace gallery::courtyard
