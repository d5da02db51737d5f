#include "scenes/gx_lab/lab.hpp"

#include <array>

#include <retroraster/gx/fifo_log.hpp>
#include <retroraster/kit/gx_renderer.hpp>

#include "scenes/gx_lab/poster.hpp"

namespace gallery::lab {
namespace {

constexpr std::string_view vertex_group = "Vertices and light";
constexpr std::string_view texture_group = "Textures";
constexpr std::string_view pixel_group = "Pixel tests and blending";
constexpr std::string_view poster_group = "Poster";

constexpr std::array<Switch, 12> switches{{
    {"skinning", "Each vertex of the jellyfish follows a matrix of its own", vertex_group},
    {"grab-pass", "Bubbles show a copy of what is behind them", texture_group},
    {"indirect", "One texture bends another, in the sea and the bubbles", texture_group},
    {"toon", "The pufferfish's light is cut into bands", vertex_group},
    {"emboss", "A flat stone is shaded as if it were carved", vertex_group},
    {"light-volumes", "Destination alpha marks what the lure lights", pixel_group},
    {"z-textures", "Flat sprites cut into each other as spheres", pixel_group},
    {"alpha-test", "Cards are cut into fronds of kelp", pixel_group},
    {"fog", "The kelp fades with distance", pixel_group},
    {"dither", "A 2x2 pattern hides the steps of 6-bit colour", pixel_group},
    {"mipmaps", "Far waves are filtered, so that they do not sparkle", texture_group},
    {"captions", "The title and the names of the features", poster_group},
}};

constexpr std::array<Parameter, 2> parameters{{
    {"warp", "How far indirect textures bend the picture", texture_group, 1, 0, 3},
    {"relief", "How deep the fossil looks", vertex_group, 1, 0, 3},
}};

constexpr std::array<ViewInfo, 3> views{{{"frame"}, {"alpha"}, {"depth"}}};
constexpr std::array<rr::Size, 4> offered_sizes{{{320, 240}, {640, 480}, {1280, 960}, {1920, 1440}}};

constexpr float units_per_metre = 100;
constexpr Easel easel{.half_size = poster_size / (2 * units_per_metre), .nearest = 1, .farthest = 6};

/// A place where the tour rests. Whole zooms keep the letters sharp.
struct Stop {
    vec2 focus;
    float zoom;
    float seconds;
};

constexpr std::array<Stop, 8> stops{{
    {{320, 240}, 1, 14},
    {{320, 179}, 2, 5},
    {{160, 176}, 2, 4},
    {{160, 360}, 2, 4},
    {{320, 400}, 3, 3},
    {{480, 360}, 2, 4},
    {{449, 268}, 3, 3},
    {{480, 176}, 2, 4},
}};
constexpr float glide_seconds = 2;

constexpr double lap_seconds() {
    double lap = 0;
    for (const Stop& stop : stops) {
        lap += double{stop.seconds + glide_seconds};
    }
    return lap;
}

/// Animation starts over after this long, before a float is too coarse to time it.
constexpr double animation_seconds = 3600;
constexpr int smallest_side = 48;

void check_size(rr::Size size) {
    check_sides(size, smallest_side, rr::max_frame_side);
}

vec3 eye_at(const Stop& stop) {
    return easel.confine(
        {(stop.focus - poster_size / 2.0F) * vec2(1, -1) / units_per_metre, easel.farthest / stop.zoom});
}

class Lab final : public Scene {
public:
    Lab(rr::Size size, const rr::Execution& execution)
        : renderer_({.size = size, .execution = execution}, {.format = gx::EfbFormat::rgba6}) {
        for (const Exhibit& exhibit : all_exhibits()) {
            specimens_.push_back(exhibit.make());
        }
    }

    [[nodiscard]] Pose tour(double time) const override {
        auto left = static_cast<float>(std::fmod(time, lap_seconds()));
        std::size_t index = 0;
        for (; index + 1 < stops.size() && left > stops[index].seconds + glide_seconds; ++index) {
            left -= stops[index].seconds + glide_seconds;
        }
        const vec3 from = eye_at(stops[index]);
        const vec3 to = eye_at(stops[(index + 1) % stops.size()]);
        return {.eye = from + (to - from) * math::smoothstep(0, glide_seconds, left - stops[index].seconds)};
    }

    void draw(double time, const Pose& camera, const Settings& settings) override {
        report_.begin_frame();
        const vec3 eye = easel.confine(camera.eye);
        const Framing framing(renderer_.size(), poster_size / 2.0F + vec2(eye.x, -eye.y) * units_per_metre,
                              easel.farthest / eye.z);
        // The specimens tip only a little, since some stand on floors.
        const Moment moment{static_cast<float>(std::fmod(time, animation_seconds)), settings,
                            vec2(camera.yaw, -0.3F * camera.pitch) / full_turn};
        const std::span shown = all_exhibits();

        renderer_.begin_frame();
        const Framing whole(renderer_.size(), {}, 1);
        gpu_.set_draw_id(report_.id_of("off-screen drawing"));
        for (std::size_t index = 0; index < shown.size(); ++index) {
            const int radius = nearest(shown[index].radius * whole.scale());
            Stage stage(gpu_, moment,
                        {vec2(radius, radius), static_cast<float>(radius), {0, 0, 2 * radius, 2 * radius}});
            specimens_[index]->prepare(stage);
        }
        report_.end_pass("Draw to textures");

        Poster::draw_paper(gpu_, moment, framing, report_);
        for (std::size_t index = 0; index < shown.size(); ++index) {
            if (const Porthole porthole = framing.porthole(shown[index]); !porthole.scissor.empty()) {
                gpu_.set_draw_id(report_.id_of(shown[index].name));
                Stage stage(gpu_, moment, porthole);
                specimens_[index]->draw(stage);
                report_.count("Specimens in view", 1);
            }
        }
        report_.end_pass("Specimens, to the grab pass");

        poster_.draw_print(renderer_, moment, framing, report_);
        screen_ = renderer_.end_frame();
        report_.end_pass("The rest, and the copy out");
        report_.count(renderer_.stats());
    }

    Picture picture(int view) override {
        if (view == 0) {
            return {screen_, {}};
        }
        if (plane_.size().empty()) {
            plane_ = rr::Image<rr::Rgba8>(screen_.size());
        }
        for (int y = 0; y < plane_.height(); ++y) {
            for (int x = 0; x < plane_.width(); ++x) {
                const auto grey = static_cast<std::uint8_t>(
                    views[view].name == "alpha" ? gpu_.peek_color({x, y}).a
                                                : (gx::max_depth - gpu_.peek_depth({x, y})) >> 16);
                plane_(x, y) = {grey, grey, grey};
            }
        }
        return {plane_, {}};
    }

    rr::Renderer& renderer() override { return renderer_; }
    [[nodiscard]] const Report& report() const override { return report_; }

    void start_recording() override { gpu_.start_recording(); }
    void save_recording(const std::filesystem::path& path) override { gpu_.stop_recording().save(path); }

private:
    rr::GxRenderer renderer_;
    gx::Context& gpu_ = renderer_.context();
    Report report_;
    Poster poster_{renderer_};
    std::vector<std::unique_ptr<Specimen>> specimens_;  ///< One for each exhibit.
    rr::ImageView<const rr::Rgba8> screen_;
    rr::Image<rr::Rgba8> plane_;  ///< Alpha or depth, as grey.
};

}  // namespace

SceneInfo describe() {
    return {.name = "gx-lab",
            .summary = "A poster of sea creatures, each showing a feature of the GameCube's GX",
            .switches = switches,
            .parameters = parameters,
            .views = views,
            .recording_extension = ".dff",
            .max_recorded_frames = 180,
            .size = {640, 480},
            .offered_sizes = offered_sizes,
            .tour_seconds = lap_seconds(),
            .airspace = {.easel = easel},
            .check_size = check_size,
            .create = make_scene<Lab>};
}

}  // namespace gallery::lab
