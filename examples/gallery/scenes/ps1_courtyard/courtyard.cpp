#include "scenes/ps1_courtyard/courtyard.hpp"

#include <array>
#include <utility>

#include <fmt/core.h>

#include "scenes/ps1_courtyard/life.hpp"
#include "scenes/ps1_courtyard/render/trails.hpp"

namespace gallery::courtyard {
namespace {

constexpr std::array<Switch, 10> switches{{
    {"dither", "A 4x4 pattern hides the steps of 15-bit colour"},
    {"depth-cue", "The GTE fades vertex colours into the dusk"},
    {"subdivision", "Near polygons are split, so that their textures bend less"},
    {"palette-cycling", "The water moves by turning its palette"},
    {"semi-transparency", "Flames, glows, clouds and shadows blend with what is behind them"},
    {"trails", "Flames and the moth are fed back from the last frame"},
    {"lighting", "Sky and flickering flames light each vertex"},
    {"shadows", "Columns cast swaying shadows"},
    {"textures", "4- and 8-bit textures, mapped without perspective"},
    {"ordering-table", "Polygons are drawn from far to near"},
}};

constexpr std::array<Parameter, 3> parameters{{
    {"fov", "Degrees across the picture", 70, 30, 100},
    {"fog", "Metres to where the depth cue begins", 10, 2, 20},
    {"firelight", "How brightly the flames light the stone", 1, 0, 2},
}};

constexpr std::array<std::string_view, 2> views{"frame", "VRAM"};

/// Round the fountain, from one gap between the columns to the next; then down a cloister walk, over the
/// roofs and back.
constexpr std::array<Waypoint, 18> waypoints{{
    {{2.3F, 1.35F, 6.35F}, {0.3F, 2, -0.1F}},
    {{2.55F, 1.15F, 5.7F}, {0.2F, 2.05F, -0.1F}},
    {{6, 1.2F, 2.5F}, {0, 1.95F, 0}},
    {{6, 1.6F, -2.5F}, {0, 1.9F, 0}},
    {{2.2F, 1.2F, -5.3F}, {0, 2.2F, 0}},
    {{-2.2F, 1.1F, -5.3F}, {0, 2.2F, 0}},
    {{-6.4F, 1.4F, -3.3F}, {0, 1.9F, 0.3F}},
    {{-8.8F, 1.4F, -3.6F}, {-6, 1.8F, 2}},
    {{-9, 1.4F, -1}, {-7.5F, 1.8F, 4}},
    {{-8.9F, 1.3F, 1.45F}, {-3, 1.8F, 0.7F}},
    {{-8.4F, 1.3F, 3.7F}, {0, 1.9F, 0.6F}},
    {{-6.1F, 1.5F, 2.7F}, {0, 2, 0}},
    {{-3.2F, 2.6F, 6.2F}, {0, 2.3F, -0.5F}},
    {{-0.4F, 4.6F, 7}, {0, 2.1F, -1}},
    {{3, 4.3F, 7.1F}, {-0.2F, 2.4F, -0.8F}},
    {{0.6F, 2.8F, 6.6F}, {0, 2.4F, -1}},
    {{-2.4F, 1.5F, 5.8F}, {-0.2F, 2.1F, 0}},
    {{1.7F, 1.4F, 6.2F}, {0.2F, 2, 0}},
}};
constexpr double seconds_per_waypoint = 5;

/// Animation starts over after this long, before a float is too coarse to time it.
constexpr double animation_seconds = 3600;
constexpr float palette_turns_per_second = 24;

constexpr rr::Size smallest_frame{64, 48};
constexpr rr::Size largest_frame{640, 480};

void check_size(rr::Size size) {
    if (size.width < smallest_frame.width || size.height < smallest_frame.height ||
        size.width > largest_frame.width || size.height > largest_frame.height || size.width % 4 != 0 ||
        size.height % 2 != 0) {
        throw rr::Error(
            fmt::format("a PlayStation cannot show this scene at {}x{}; use {}x{} to {}x{}, with a width "
                        "that is a multiple "
                        "of 4 and an even height",
                        size.width, size.height, smallest_frame.width, smallest_frame.height,
                        largest_frame.width, largest_frame.height));
    }
}

/// Two buffers, one above the other. Where two do not fit, both are the same one, as in the console's
/// interlaced games.
std::array<rr::Rect, 2> allocate_frames(psx::VramAllocator& vram, rr::Size size) {
    check_size(size);
    const bool two_fit = size.height <= psx::page_grid.height;
    const std::array frames{rr::Rect::at({}, size),
                            rr::Rect::at({0, two_fit ? psx::page_grid.height : 0}, size)};
    vram.reserve(bounding(frames[0], frames[1]));
    return frames;
}

struct World {
    std::vector<Mesh> meshes;
    Life life;
};

World build_world(const Textures& textures) {
    Site site(textures);
    build_cloister(site);
    build_garden(site);
    return {bake(site.builder.patches(), site.fixtures.flames), Life(textures, site.fixtures)};
}

class Courtyard final : public Scene {
public:
    Courtyard(rr::Size size, const rr::Execution& execution)
        : gpu_(execution),
          gte_(execution.isa),
          frames_(allocate_frames(vram_, size)),
          trails_(vram_),
          textures_(gpu_, vram_),
          world_(build_world(textures_)),
          sky_(build_sky(textures_)),
          screen_(size) {}

    [[nodiscard]] Pose tour(double time) const override {
        return along(waypoints, time / seconds_per_waypoint);
    }

    void draw(double time, const Pose& camera, const Settings& settings) override {
        const auto now = static_cast<float>(std::fmod(time, animation_seconds));
        fill_table(now, camera, settings);

        std::swap(frames_[0], frames_[1]);
        const rr::Rect& frame = frames_[0];
        textures_.cycle_water(gpu_,
                              settings.on("palette-cycling") ? nearest(now * palette_turns_per_second) : 0);
        gpu_.draw(psx::DrawEnvironment{.area = frame, .dither = settings.on("dither")});
        gpu_.draw(table_);
        // Flying about a paused scene would smear the flames across it for good.
        if (std::exchange(last_time_, time) == time && camera != last_camera_) {
            trails_.forget();
        }
        last_camera_ = camera;
        if (settings.on("trails")) {
            trails_.draw(gpu_, frame);
        } else {
            trails_.forget();
        }
        gpu_.set_display({.origin = frame.origin(), .size = frame.size()});
        gpu_.vsync();
        gpu_.scan_out(rr::PixelBuffer::of(screen_));
    }

    Picture picture(int view) override {
        if (view == 0) {
            return {screen_, {4, 3}};
        }
        if (vram_picture_.size().empty()) {
            vram_picture_ = rr::Image<rr::Rgba8>(psx::vram_size);
        }
        const rr::ImageView<const psx::Pixel> vram = gpu_.vram();
        for (int y = 0; y < vram.height(); ++y) {
            std::ranges::transform(vram.row(y), vram_picture_.view().row(y).begin(),
                                   [](psx::Pixel word) { return rr::Rgba8::from_rgb(psx::to_rgb(word)); });
        }
        return {vram_picture_, {}};
    }

    void start_recording() override { gpu_.start_recording(); }
    void save_recording(const std::filesystem::path& path) override { gpu_.stop_recording().save(path); }

private:
    void fill_table(float time, const Pose& camera, const Settings& settings) {
        const Techniques techniques{.textures = settings.on("textures"),
                                    .lighting = settings.on("lighting"),
                                    .subdivision = settings.on("subdivision"),
                                    .blending = settings.on("semi-transparency"),
                                    .sorting = settings.on("ordering-table")};
        const float fov = settings.value("fov");
        table_.clear();

        const Lens far_lens({.yaw = camera.yaw, .pitch = camera.pitch}, screen_.size(), fov);
        Painter far_painter(gte_, far_lens, techniques, table_, cache_);
        for (const Mesh& mesh : sky_) {
            far_painter.draw(mesh);
        }
        // Adding black changes no colour, but clears the mask bits of the clouds, which must leave no trails.
        table_.add(bucket_of(Layer::mountains),
                   psx::Sprite{.size = screen_.size(), .color = {0, 0, 0}, .blend = psx::Blend::add});

        const Lens lens(camera, screen_.size(), fov);
        Painter painter(lit_gte(time, lens, settings), lens, techniques, table_, cache_);
        for (const Mesh& mesh : world_.meshes) {
            painter.draw(mesh);
        }
        world_.life.draw(painter, camera, time);
        if (settings.on("shadows")) {
            world_.life.draw_shadows(painter, time);
        }
    }

    [[nodiscard]] psx::Gte lit_gte(float time, const Lens& lens, const Settings& settings) const {
        constexpr vec3 sky_light{0.38F, 0.46F, 0.72F};
        constexpr vec3 fire_light{3.0F, 1.62F, 0.42F};
        const vec3 fire = fire_light * settings.value("firelight");
        psx::Gte gte = gte_;
        gte.set_light_matrix(psx::Matrix::identity());
        gte.set_color_matrix(psx::Matrix::from_columns(to_fixed(sky_light), to_fixed(fire * flicker(0, time)),
                                                       to_fixed(fire * flicker(1, time))));
        gte.set_background_color(rr::Rgb8::from_hex(0x242034));
        if (settings.on("depth-cue")) {
            // A short lens limits how far off the GTE's register lets the fog begin.
            const int distance = lens.projection_distance();
            const int begin = std::min(nearest(settings.value("fog") * units_per_metre), 90 * distance);
            gte.set_far_color(to_rgb8(fog_color));
            gte.set_depth_cue(psx::DepthCue::between(begin, 5 * begin, distance));
        }
        return gte;
    }

    psx::Gpu gpu_;
    psx::Gte gte_;
    psx::VramAllocator vram_;
    std::array<rr::Rect, 2> frames_;  ///< The one drawn last comes first.
    Trails trails_;
    Textures textures_;
    World world_;
    std::vector<Mesh> sky_;
    psx::OrderingTable table_ = make_ordering_table();
    VertexCache cache_;
    double last_time_ = 0;
    Pose last_camera_;
    rr::Image<rr::Rgba8> screen_;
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
            .airspace = {.radius = 22, .floor = 0.15F, .ceiling = 18},
            .check_size = check_size,
            .create = [](rr::Size size, const rr::Execution& execution) -> std::unique_ptr<Scene> {
                return std::make_unique<Courtyard>(size, execution);
            }};
}

}  // namespace gallery::courtyard
