#pragma once

// What the gallery knows of a scene, whichever console draws it.

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/kit/renderer.hpp>

#include "frame/camera.hpp"
#include "frame/report.hpp"
#include "frame/settings.hpp"

namespace gallery {

/// The time that one step takes, in seconds.
inline constexpr double step_seconds = 1.0 / 60;

/// Whether a frame at `time` carries on from one at `before`. If not, whatever builds up starts afresh.
constexpr bool follows(double before, double time) {
    return time >= before && time - before <= 15 * step_seconds;
}

/// How many frames an fx::Atmosphere takes to settle.
inline constexpr int atmosphere_settling_frames = 24;

struct Picture {
    rr::ImageView<const rr::Rgba8> pixels;
    rr::Aspect aspect;
};

/// How the user looks into a frame of a scene that is SceneInfo::inspectable.
struct Inspector {
    int view = 0;           ///< Within SceneInfo::views.
    bool filtering = true;  ///< Of textures.
    /// The frame stops after this many draws.
    std::optional<std::size_t> draw_limit{};
    /// The camera that effects stay with, while the picture is taken from another.
    std::optional<Pose> frozen{};
    /// Whether each pass is finished before the next begins, which makes its time true and the frame slower.
    bool timed = false;

    bool operator==(const Inspector&) const = default;
};

class Scene {
public:
    virtual ~Scene() = default;

    /// Where the camera is `time` seconds in, if the user leaves it alone.
    [[nodiscard]] virtual Pose tour(double time) const = 0;
    /// For a scene with SceneInfo::play_help. Once the user steers, this is called before each draw(), in
    /// place of flying: it moves the character on by `seconds` (0 when paused), and returns the camera.
    /// `camera` is the last frame's. WASDQE, the arrows, Space, Shift, the mouse, the sticks and the south
    /// and east buttons are the scene's.
    virtual Pose play(const rr::Input& /*input*/, const Pose& camera, float /*seconds*/) { return camera; }
    /// The user has gone back to the tour, which has the character until the next play().
    virtual void stop_playing() {}

    /// Applies from the next frame.
    virtual void inspect(const Inspector& /*inspector*/) {}
    /// Draws the next frame, and fills in the report.
    virtual void draw(double time, const Pose& camera, const Settings& settings) = 0;
    /// How many times a frame must be drawn again, while nothing changes, before its picture has settled.
    [[nodiscard]] virtual int settling_frames() const { return 0; }
    /// Replaces the last frame's picture with a fully converged one, if it is made from earlier frames.
    virtual void converge() {}
    /// One of SceneInfo::views, as of the last frame. It lasts until the next call.
    virtual Picture picture(int view) = 0;
    /// For pixel history.
    virtual rr::Renderer& renderer() = 0;
    [[nodiscard]] virtual const Report& report() const = 0;

    /// Records the frames drawn between these two calls, as a file that `retroraster replay` plays.
    virtual void start_recording() = 0;
    virtual void save_recording(const std::filesystem::path& path) = 0;
};

/// A picture that a scene can give.
struct ViewInfo {
    std::string_view name;
    bool of_frame = true;        ///< Whether its pixels stand for the frame's, one for one.
    std::string_view summary{};  ///< How to read it.
};

using SceneMaker = std::unique_ptr<Scene> (*)(rr::Size size, const rr::Execution& execution);

template <typename Derived>
std::unique_ptr<Scene> make_scene(rr::Size size, const rr::Execution& execution) {
    return std::make_unique<Derived>(size, execution);
}

struct SceneInfo {
    std::string_view name;
    std::string_view summary;
    std::span<const Switch> switches;
    std::span<const Parameter> parameters;
    std::span<const ViewInfo> views;       ///< The frame itself, then any others, such as VRAM.
    std::string_view recording_extension;  ///< Empty if no console draws it, so that it cannot be recorded.
    int max_recorded_frames;               ///< A recording is held in memory, so it ends there.
    rr::Size size;                         ///< Of the frame, unless the user picks another.
    std::span<const rr::Size> offered_sizes;
    double tour_seconds;
    Airspace airspace;
    /// Throws rr::Error if the console cannot draw a frame of `size`.
    void (*check_size)(rr::Size size);
    SceneMaker create;
    bool inspectable = false;  ///< Whether it heeds Scene::inspect().
    /// The keys of a scene that can be played, in a line or two of up to 32 characters. Empty if it cannot.
    std::string_view play_help{};

    [[nodiscard]] bool on_console() const { return !recording_extension.empty(); }
};

/// The part of a SceneInfo that differs between scenes on the same kind of renderer.
struct SceneOutline {
    std::string_view name;
    std::string_view summary;
    std::span<const Switch> switches;
    std::span<const Parameter> parameters;
    double tour_seconds;
    Airspace airspace;
    SceneMaker create;
    std::string_view play_help{};
};

/// For SceneInfo::check_size: throws rr::Error unless each side is from `least` to `most`.
void check_sides(rr::Size size, int least, int most);

/// Why a scene that is not SceneInfo::on_console() cannot be recorded.
inline constexpr std::string_view no_console =
    "no console draws this scene, so there are no commands to record";

/// Every scene; the first is the default.
std::span<const SceneInfo> all_scenes();
/// Throws rr::Error, listing the choices, if there is no such scene.
const SceneInfo& find_scene(std::string_view name);

}  // namespace gallery
