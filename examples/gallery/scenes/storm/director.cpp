#include "scenes/storm/director.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "frame/scene.hpp"
#include "scenes/storm/switches.hpp"
#include "scenes/storm/tour.hpp"

namespace gallery::storm {
namespace {

constexpr std::size_t tour_weather = 0;
constexpr std::size_t forecast_weather = 1;
constexpr double forecast_hours_per_second = 1.0 / 60;
/// The weather starts this long before the scene, so the first frame has the last storm's puddles.
constexpr double prelude_seconds = tour_seconds;
/// An hour, by when the ground has long forgotten any earlier rain.
constexpr double remembered_laps = 20;
constexpr float picker_fade = 5;

/// Cues are counted through all laps, from the prelude's first.
double time_of_cue(std::size_t count) {
    const std::size_t lap = count / cues.size();
    return static_cast<double>(lap) * tour_seconds - prelude_seconds + cues[count % cues.size()].time;
}

std::size_t cues_by(double clock) {
    std::size_t count = static_cast<std::size_t>((clock + prelude_seconds) / tour_seconds) * cues.size();
    while (time_of_cue(count) <= clock) {
        ++count;
    }
    return count;
}

std::string_view tour_preset(double clock) {
    return cues[(cues_by(clock) + cues.size() - 1) % cues.size()].preset;
}

}  // namespace

void Director::set_climate(const rr::fx::Climate& climate) {
    climate_ = climate;
    new_climate_ = true;
}

rr::fx::Weather Director::weather_at(double time, const Settings& settings) {
    const Orders orders{static_cast<std::size_t>(settings.value("weather")), double{settings.value("hour")}};
    const double pace{settings.value("fast-forward")};
    const bool new_climate = std::exchange(new_climate_, false);
    const bool changed = std::exchange(orders_, orders) != orders || new_climate;
    const double step = time - std::exchange(time_, time);
    if (!manager_ || !follows(0, step)) {
        replay_until(time * pace);
    } else if (changed && step == 0) {  // Paused, so no fade would ever arrive.
        replay_until(clock_);
    } else {
        if (changed) {
            manager_->set_climate(climate_);
            manager_->set_hour(hour_now());
            take_orders(picker_fade);
        }
        play_until(clock_ + step * pace);
    }

    rr::fx::Weather weather = manager_->weather();
    weather.seconds = time;
    weather.hour = hour_now();
    if (const auto held = static_cast<std::size_t>(settings.value("ground")); held > 0) {
        constexpr std::array<vec2, 3> wetness_and_puddles{{{0, 0}, {0.45F, 0.3F}, {1, 1}}};
        weather.wetness = wetness_and_puddles[held - 1].x;
        weather.puddles = wetness_and_puddles[held - 1].y;
    }
    return weather;
}

Outlook Director::outlook(int hours) const {
    const double hour = std::floor(hour_now()) + hours;
    const std::string_view preset = preset_at(hour);
    return {static_cast<int>(std::fmod(hour, 24)), preset, climate_.preset(preset)};
}

std::string_view Director::preset_at(double hour) const {
    if (manager_ && orders_.weather == forecast_weather) {
        return manager_->forecast_preset(hour, {});
    }
    if (orders_.weather != tour_weather) {
        return weathers[orders_.weather];
    }
    double clock = clock_;
    while (tour_hour(clock) + orders_.hour - 12 < hour) {
        clock += 0.5;
    }
    return tour_preset(clock);
}

void Director::replay_until(double clock) {
    clock_ =
        std::max(std::floor(clock / tour_seconds) - remembered_laps, 0.0) * tour_seconds - prelude_seconds;
    manager_.emplace(
        rr::fx::WeatherManagerDescription{.hour = orders_.hour + clock_ * forecast_hours_per_second,
                                          .hours_per_second = forecast_hours_per_second,
                                          .soak_seconds = 10,
                                          .dry_seconds = 26},
        climate_);
    take_orders(0);
    play_until(clock);
}

void Director::take_orders(float fade) {
    std::ranges::transform(cues, cued_.begin(),
                           [this](const Cue& cue) { return climate_.preset(cue.preset); });
    if (orders_.weather == forecast_weather) {
        manager_->release(fade);
    } else {
        manager_->override_with(
            orders_.weather == tour_weather ? tour_preset(clock_) : weathers[orders_.weather],
            {.fade_in = fade});
    }
}

void Director::play_until(double clock) {
    const auto advance_to = [this](double then) { manager_->advance(then - std::exchange(clock_, then)); };
    for (std::size_t next = cues_by(clock_); orders_.weather == tour_weather && time_of_cue(next) <= clock;
         ++next) {
        advance_to(time_of_cue(next));
        manager_->override_with(cued_[next % cues.size()], {.fade_in = cues[next % cues.size()].fade});
    }
    advance_to(clock);
}

double Director::hour_now() const {
    switch (orders_.weather) {
    case tour_weather:
        return tour_hour(clock_) + orders_.hour - 12;
    case forecast_weather:
        return orders_.hour + clock_ * forecast_hours_per_second;
    default:
        return orders_.hour;
    }
}

}  // namespace gallery::storm
