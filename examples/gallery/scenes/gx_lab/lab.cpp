#include "scenes/gx_lab/lab.hpp"

#include <array>

#include <fmt/core.h>

#include <retroraster/gx/fifo_log.hpp>

#include "scenes/gx_lab/poster.hpp"

namespace gallery::lab {
namespace {

constexpr std::array<Switch, 12> switches{{
    {"skinning", "Each vertex of the jellyfish follows a matrix of its own"},
    {"grab-pass", "Bubbles show a copy of what is behind them"},
    {"indirect", "One texture bends another, in the sea and the bubbles"},
    {"toon", "The pufferfish's light is cut into bands"},
    {"emboss", "A flat stone is shaded as if it were carved"},
    {"light-volumes", "Destination alpha marks what the lure lights"},
    {"z-textures", "Flat sprites cut into each other as spheres"},
    {"alpha-test", "Cards are cut into fronds of kelp"},
    {"fog", "The kelp fades with distance"},
    {"dither", "A 2x2 pattern hides the steps of 6-bit colour"},
    {"mipmaps", "Far waves are filtered, so that they do not sparkle"},
    {"captions", "The title and the names of the features"},
}};

constexpr std::array<Parameter, 2> parameters{{
    {"warp", "How far indirect textures bend the picture", 1, 0, 3},
    {"relief", "How deep the fossil looks", 1, 0, 3},
}};

constexpr std::array<std::string_view, 3> views{"frame", "alpha", "depth"};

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

/// Animation starts over after this long, before a float is too coarse to time it.
constexpr double animation_seconds = 3600;
constexpr int smallest_side = 48;

void check_size(rr::Size size) {
    if (std::min(size.width, size.height) < smallest_side ||
        std::max(size.width, size.height) > gx::max_efb_side) {
        throw rr::Error(fmt::format("this scene cannot be drawn at {}x{}; make each side from {} to {}",
                                    size.width, size.height, smallest_side, gx::max_efb_side));
    }
}

vec3 eye_at(const Stop& stop) {
    return easel.confine(
        {(stop.focus - poster_size / 2.0F) * vec2(1, -1) / units_per_metre, easel.farthest / stop.zoom});
}

class Lab final : public Scene {
public:
    Lab(rr::Size size, const rr::Execution& execution)
        : gpu_({.efb_size = size, .format = gx::EfbFormat::rgba6, .execution = execution}), screen_(size) {
        for (const Exhibit& exhibit : all_exhibits()) {
            specimens_.push_back(exhibit.make());
        }
    }

    [[nodiscard]] Pose tour(double time) const override {
        double lap = 0;
        for (const Stop& stop : stops) {
            lap += double{stop.seconds + glide_seconds};
        }
        auto left = static_cast<float>(std::fmod(time, lap));
        std::size_t index = 0;
        for (; index + 1 < stops.size() && left > stops[index].seconds + glide_seconds; ++index) {
            left -= stops[index].seconds + glide_seconds;
        }
        const vec3 from = eye_at(stops[index]);
        const vec3 to = eye_at(stops[(index + 1) % stops.size()]);
        return {.eye = from + (to - from) * math::smoothstep(0, glide_seconds, left - stops[index].seconds)};
    }

    void draw(double time, const Pose& camera, const Settings& settings) override {
        const vec3 eye = easel.confine(camera.eye);
        const Framing framing(screen_.size(), poster_size / 2.0F + vec2(eye.x, -eye.y) * units_per_metre,
                              easel.farthest / eye.z);
        // The specimens tip only a little, since some stand on floors.
        const Moment moment{static_cast<float>(std::fmod(time, animation_seconds)), settings,
                            vec2(camera.yaw, -0.3F * camera.pitch) / full_turn};
        const std::span exhibits = all_exhibits();

        const Framing whole(screen_.size(), {}, 1);
        for (std::size_t index = 0; index < exhibits.size(); ++index) {
            const int radius = nearest(exhibits[index].radius * whole.scale());
            Stage stage(gpu_, moment,
                        {vec2(radius, radius), static_cast<float>(radius), {0, 0, 2 * radius, 2 * radius}});
            specimens_[index]->prepare(stage);
        }
        Poster::draw_paper(gpu_, moment, framing);
        for (std::size_t index = 0; index < exhibits.size(); ++index) {
            if (const Porthole porthole = framing.porthole(exhibits[index]); !porthole.scissor.empty()) {
                Stage stage(gpu_, moment, porthole);
                specimens_[index]->draw(stage);
            }
        }
        poster_.draw_print(gpu_, moment, framing);
        gpu_.copy_to_display(rr::PixelBuffer::of(screen_));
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
                    views[view] == "alpha" ? gpu_.peek_color({x, y}).a
                                           : (gx::max_depth - gpu_.peek_depth({x, y})) >> 16);
                plane_(x, y) = {grey, grey, grey};
            }
        }
        return {plane_, {}};
    }

    void start_recording() override { gpu_.start_recording(); }
    void save_recording(const std::filesystem::path& path) override { gpu_.stop_recording().save(path); }

private:
    gx::Context gpu_;
    Poster poster_;
    std::vector<std::unique_ptr<Specimen>> specimens_;  ///< One for each exhibit.
    rr::Image<rr::Rgba8> screen_;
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
            .airspace = {.easel = easel},
            .check_size = check_size,
            .create = [](rr::Size size, const rr::Execution& execution) -> std::unique_ptr<Scene> {
                return std::make_unique<Lab>(size, execution);
            }};
}

}  // namespace gallery::lab
