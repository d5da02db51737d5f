#include "frame/session.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include <retroraster/core/error.hpp>

namespace gallery {

Inspector first_inspector(const Show& show, const Scene& scene) {
    Inspector inspector = show.inspector;
    if (show.freeze) {
        inspector.frozen = scene.tour(show.start_time);
    }
    return inspector;
}

std::unique_ptr<Scene> create_scene(const Show& show, rr::Size size) {
    std::unique_ptr<Scene> scene = show.info->create(size, show.execution);
    if (auto* const weather = dynamic_cast<WeatherScene*>(scene.get()); weather != nullptr && show.climate) {
        weather->set_climate(*show.climate);
    }
    return scene;
}

Session::Session(const Show& show)
    : show_(show),
      scene_(create_scene(show, show.size)),
      pilot_(show.info->airspace),
      time_(show.start_time) {
    inspector = first_inspector(show, *scene_);
    paused = inspector.draw_limit.has_value();
    if (show.camera) {
        pilot_.hold(*show.camera);
    }
    if (recording()) {
        scene_->start_recording();
    }
}

void Session::open(const SceneInfo& info) {
    refuse_while_recording("the scene");
    *this = Session({.info = &info,
                     .settings = {info.switches, info.parameters},
                     .size = info.size,
                     .execution = show_.execution,
                     .weather_files = show_.weather_files,
                     .climate = show_.climate});
}

void Session::resize(rr::Size size) {
    refuse_while_recording("the size");
    info().check_size(size);
    scene_ = create_scene(show_, size);
    show_.size = size;
    passes_.clear();
    watch({});
}

void Session::toggle(const Switch& which) {
    if (which.beyond_console) {
        refuse_while_recording(which.name);
    }
    show_.settings.turn(which.name, !settings().on(which.name));
    stale_ = true;
}

void Session::set(const Parameter& parameter, float value) {
    show_.settings.set(parameter.name, value);
    stale_ = true;
}

void Session::seek(double time) {
    time_ = time;
    stale_ = true;
}

void Session::step() {
    paused = true;
    stepped_ = true;
    seek(time_ + step_seconds);
}

void Session::update(const rr::Input& input, float seconds) {
    if (!paused) {
        seek(time_ + double{seconds});
    }
    const Pose before = pilot_.pose();
    steer(input, seconds);
    if (stale() || pilot_.pose() != before) {
        draw();
        unsettled_ = scene_->settling_frames();
    } else if (unsettled_ > 0) {
        draw();
        --unsettled_;
    }
}

bool Session::reload_weather() try {
    const std::optional climate = watches_weather() ? show_.weather_files->poll() : std::nullopt;
    if (climate) {
        show_.climate = climate;
        weather_scene()->set_climate(*climate);
        weather_error_.clear();
        stale_ = true;
    }
    return climate.has_value();
} catch (const rr::Error& error) {
    weather_error_ = error.what();
    return true;
}

bool Session::stale() const {
    return stale_ || (info().inspectable && inspector != drawn_with_) ||
           (weather_scene() != nullptr && inspector.view != drawn_with_.view);
}

void Session::converge() {
    scene_->converge();
    unsettled_ = 0;
}

void Session::steer(const rr::Input& input, float seconds) {
    const float paused_seconds = std::exchange(stepped_, false) ? static_cast<float>(step_seconds) : 0;
    if (!playing_ && !info().play_help.empty() && !inspector.frozen && steers(input)) {
        pilot_.update({}, scene_->tour(time_), 0);
        playing_ = true;
    }
    if (playing()) {
        pilot_.hold(scene_->play(input, pilot_.pose(), paused ? paused_seconds : seconds));
    } else {
        pilot_.update(input, scene_->tour(time_), seconds);
    }
}

void Session::resume_tour() {
    if (std::exchange(playing_, false)) {
        scene_->stop_playing();
        stale_ = true;
    }
    pilot_.resume_tour();
}

void Session::freeze(bool frozen) {
    inspector.frozen.reset();
    if (frozen) {
        inspector.frozen = pilot_.pose();
        pilot_.hold(pilot_.pose());
    }
}

std::size_t Session::draws_shown() const {
    return std::min(inspector.draw_limit.value_or(SIZE_MAX), report().draw_count());
}

void Session::show_draws(int count) {
    paused = true;
    inspector.draw_limit = std::clamp(count, 0, static_cast<int>(report().draw_count()));
}

void Session::show_pass(bool backwards) {
    const std::size_t shown = draws_shown();
    std::size_t next = shown;
    for (const DrawRun& run : report().draw_runs()) {
        if (backwards ? run.begin < shown : run.begin <= shown) {
            next = backwards ? run.begin : run.end;
        }
    }
    show_draws(static_cast<int>(next));
}

double Session::frame_milliseconds() const {
    double sum = 0;
    for (const Figure& pass : passes_) {
        sum += pass.value;
    }
    return sum;
}

void Session::watch(std::optional<rr::Point> pixel) {
    watched_ = pixel && rr::Rect::at({}, size()).contains(*pixel) ? pixel : std::nullopt;
    scene_->renderer().watch_pixel(watched_);
    history_.clear();
    stale_ = true;
}

std::filesystem::path Session::finish_recording() {
    std::filesystem::path path = std::exchange(show_.record, {});
    scene_->save_recording(path);
    return path;
}

void Session::draw() {
    scene_->inspect(inspector);
    drawn_with_ = inspector;
    scene_->draw(time_, pilot_.pose(), settings());
    stale_ = false;
    ++frames_;
    if (watched_) {
        history_ = scene_->renderer().pixel_history();
    }
    const std::span latest = report().pass_milliseconds();
    if (paused || !std::ranges::equal(latest, passes_, {}, &Figure::name, &Figure::name)) {
        passes_.assign(latest.begin(), latest.end());
    }
    constexpr double smoothing = 0.05;
    for (std::size_t i = 0; i < latest.size(); ++i) {
        passes_[i].value += (latest[i].value - passes_[i].value) * smoothing;
    }
}

void Session::refuse_while_recording(std::string_view what) const {
    if (recording()) {
        throw rr::Error(fmt::format("{} cannot change during a recording", what));
    }
}

}  // namespace gallery
