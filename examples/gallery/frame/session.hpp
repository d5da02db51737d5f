#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "frame/scene.hpp"
#include "frame/weather_scene.hpp"

namespace gallery {

/// A scene, as the command line asks for it.
struct Show {
    const SceneInfo* info;
    Settings settings;
    rr::Size size;
    rr::Execution execution{};
    double start_time = 0;
    std::filesystem::path record{};  ///< Empty if nothing is recorded.
    Inspector inspector{};
    std::optional<Pose> camera{};  ///< In place of the tour's.
    /// Whether effects stay with the camera that the tour has at the start.
    bool freeze = false;
    /// For a WeatherScene: the files of `--weather`, and the last good climate that they gave.
    std::optional<rr::fx::ClimateWatcher> weather_files{};
    std::optional<rr::fx::Climate> climate{};
};

/// At `size`, and with the show's climate.
std::unique_ptr<Scene> create_scene(const Show& show, rr::Size size);

/// The show's inspector, with the camera frozen if it asks for that.
Inspector first_inspector(const Show& show, const Scene& scene);

/// A show as it plays: all that the keys and the panel change. It draws only when something has changed.
class Session {
public:
    /// Starts recording, if the show is recorded.
    explicit Session(const Show& show);

    [[nodiscard]] const SceneInfo& info() const { return *show_.info; }
    [[nodiscard]] const Settings& settings() const { return show_.settings; }
    [[nodiscard]] rr::Size size() const { return show_.size; }
    [[nodiscard]] const Report& report() const { return scene_->report(); }
    [[nodiscard]] const Pilot& pilot() const { return pilot_; }

    // Each of these throws rr::Error, and changes nothing, if the scene or its recording cannot follow.

    /// Starts another scene as it first is.
    void open(const SceneInfo& info);
    void resize(rr::Size size);
    void toggle(const Switch& which);
    void set(const Parameter& parameter, float value);

    [[nodiscard]] double time() const { return time_; }
    void seek(double time);
    /// Pauses, and moves on by step_seconds.
    void step();
    bool paused = false;

    /// Lets `seconds` pass, steers by `input`, and draws a frame if the last is out of date.
    void update(const rr::Input& input, float seconds);
    /// Whether nothing will change until the user does something.
    [[nodiscard]] bool at_rest() const { return paused && !stale() && unsettled_ == 0 && !pilot_.moving(); }

    /// Null unless the scene is one.
    [[nodiscard]] WeatherScene* weather_scene() const { return dynamic_cast<WeatherScene*>(scene_.get()); }
    [[nodiscard]] bool watches_weather() const { return show_.weather_files && weather_scene() != nullptr; }
    /// Reads the weather files if one has changed, and returns whether one had. Bad files leave the weather
    /// as it is.
    bool reload_weather();
    /// Why the files could not be read last time. Empty if they could.
    [[nodiscard]] const std::string& weather_error() const { return weather_error_; }

    void resume_tour();
    /// Whether the user's input goes to the scene's character.
    [[nodiscard]] bool playing() const { return playing_ && !inspector.frozen; }

    Inspector inspector;
    /// Leaves the effects with the camera as it is now and lets the user fly, or ends that.
    void freeze(bool frozen);
    /// How many of the frame's draws are in the picture.
    [[nodiscard]] std::size_t draws_shown() const;
    /// Pauses, and stops the frame after `count` draws, or as near to that as it has.
    void show_draws(int count);
    /// The same for the end of the next pass, or with `backwards` of the one before.
    void show_pass(bool backwards);

    /// It lasts until the next call to this or update(), or until the scene or its size changes.
    [[nodiscard]] Picture picture() { return scene_->picture(inspector.view); }
    /// Makes picture() fully converged, until the next frame is drawn.
    void converge();
    /// Smoothed, so that they can be read.
    [[nodiscard]] std::span<const Figure> pass_milliseconds() const { return passes_; }
    [[nodiscard]] double frame_milliseconds() const;

    /// A pixel outside the frame ends the watch.
    void watch(std::optional<rr::Point> pixel);
    [[nodiscard]] std::optional<rr::Point> watched() const { return watched_; }
    [[nodiscard]] std::span<const rr::PixelEvent> history() const { return history_; }

    [[nodiscard]] bool recording() const { return !show_.record.empty(); }
    [[nodiscard]] std::int64_t frames_drawn() const { return frames_; }
    /// Saves the recording, and returns where.
    std::filesystem::path finish_recording();

private:
    [[nodiscard]] bool stale() const;
    void steer(const rr::Input& input, float seconds);
    void draw();
    void refuse_while_recording(std::string_view what) const;

    Show show_;
    std::unique_ptr<Scene> scene_;
    Pilot pilot_;
    double time_;
    bool stale_ = true;  ///< Whether something changed since the last frame was drawn.
    int unsettled_ = 0;  ///< How many more times the last frame is to be drawn.
    Inspector drawn_with_;
    bool playing_ = false;  ///< From when the user first steers a playable scene, until the tour resumes.
    bool stepped_ = false;  ///< Since the last update.
    std::int64_t frames_ = 0;
    std::vector<Figure> passes_;
    std::optional<rr::Point> watched_;
    std::vector<rr::PixelEvent> history_;
    std::string weather_error_;
};

}  // namespace gallery
