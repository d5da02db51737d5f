#include <retroraster/weather/manager.hpp>

#include <algorithm>
#include <cmath>
#include <utility>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

#include "common/cycles.hpp"
#include "weather/manager/locale.hpp"
#include "weather/manager/parameters.hpp"
#include "weather/manager/state.hpp"

namespace rr::fx {
namespace {

using weather::Layer;
using weather::Level;
using weather::longest_run;
using weather::State;
using weather::tick_seconds;

constexpr float forecast_fade_seconds = 2;
/// The ground has forgotten what fell earlier than this, so a longer step skips to it. It is over the time
/// that the slowest puddle takes to dry.
constexpr double longest_memory = 40000;

/// How far a fade that began at `start` has come.
float fade_progress(double seconds, double start, float length) {
    if (seconds < start || seconds >= start + length) {
        return seconds < start ? 0.0F : 1.0F;
    }
    return math::smoothstep(0, length, static_cast<float>(seconds - start));
}

float weight_of(const Layer& layer, double seconds) {
    return math::lerp(layer.from_weight, layer.to_weight,
                      fade_progress(seconds, layer.start, layer.fade_in)) *
           (1 - fade_progress(seconds, layer.end, layer.fade_out));
}

WeatherParameters parameters_of(const Layer& layer, double seconds) {
    return blend(layer.from, layer.to, fade_progress(seconds, layer.start, layer.fade_in));
}

WeatherParameters laid_over(const WeatherParameters& under, const Layer& layer, double seconds) {
    return blend(under, parameters_of(layer, seconds), weight_of(layer, seconds));
}

Layer fading_away(const WeatherParameters& parameters, float weight, double seconds, float fade) {
    return {parameters, parameters, weight, weight, seconds, seconds, 0, fade};
}

float level_after(const Level& level, double seconds) {
    const float reach = level.speed * static_cast<float>(seconds);
    return std::clamp(level.target, level.at_tick - reach, level.at_tick + reach);
}

/// Sets where the ground is heading under `now`, and how fast.
void aim_levels(State& state, const WeatherParameters& now) {
    const float soaking = (0.25F + 0.75F * now.rain) / state.settings.soak_seconds;
    const float drying = (1 - 0.6F * now.humidity) * (1 + now.wind_speed / 20) / state.settings.dry_seconds;
    const auto aim = [&](Level& level, float target, float slowness) {
        level.target = target;
        level.speed = (target > level.at_tick ? soaking : drying) / slowness;
    };
    const float dew = 0.3F * math::smoothstep(0.005F, 0.03F, now.fog_density);
    aim(state.wetness, std::max(dew, std::min(1.0F, 1.3F * std::sqrt(now.rain))), 1);
    aim(state.puddles, math::smoothstep(0, 0.8F, now.rain), 3);
    state.strikes_per_second = now.lightning / 60;
}

glm::vec3 gusting_wind(const WeatherParameters& now, double seconds, std::uint32_t seed) {
    // Gusts last about four seconds, and their pattern comes round after an hour.
    constexpr int gusts_per_cycle = 900;
    const Noise noise{.seed = seed, .period = {gusts_per_cycle, 64}};
    const float place = gusts_per_cycle * phase_of(seconds, 3600);
    const float surge = std::clamp(1.6F * noise.fractal(place, 0.37F, 2), -1.0F, 1.0F);
    const float veer = 25 * noise.smooth(place, 20.61F);
    return weather::downwind(now.wind_from + now.gustiness * veer) *
           (now.wind_speed * (1 + now.gustiness * surge));
}

}  // namespace

struct WeatherManager::Parts {
    [[nodiscard]] double hour_at(double seconds) const {
        return state.settings.hour + (seconds - state.clock_set_at) * state.settings.hours_per_second;
    }

    [[nodiscard]] WeatherParameters forecast_at(double seconds) const {
        return laid_over(locale.forecast(hour_at(seconds), state.settings.change_hours), state.old_forecast,
                         seconds);
    }

    [[nodiscard]] WeatherParameters parameters_at(double seconds) const {
        return laid_over(forecast_at(seconds), state.script, seconds);
    }

    /// Call it before changing what the forecast is now.
    void hide_jump() {
        state.old_forecast = fading_away(forecast_at(state.seconds), 1, state.seconds, forecast_fade_seconds);
    }

    void set_clock(double hour, double hours_per_second) {
        state.settings.hour = hour;
        state.settings.hours_per_second = hours_per_second;
        state.clock_set_at = state.seconds;
    }

    void run_ticks(double until) {
        const double start = std::max(state.seconds, until - longest_memory);
        const auto last = static_cast<std::int64_t>(until / tick_seconds);
        for (auto tick = static_cast<std::int64_t>(start / tick_seconds) + 1; tick <= last; ++tick) {
            state.wetness.at_tick = level_after(state.wetness, tick_seconds);
            state.puddles.at_tick = level_after(state.puddles, tick_seconds);
            state.strikes_at_tick += state.strikes_per_second * tick_seconds;
            aim_levels(state, parameters_at(static_cast<double>(tick) * tick_seconds));
        }
    }

    void locate() { locale.move_to(climate.body(), state.settings.position); }

    void publish() {
        const double since_tick = std::fmod(state.seconds, tick_seconds);
        const WeatherParameters now = parameters_at(state.seconds);
        result = {.parameters = now,
                  .seconds = state.seconds,
                  .hour = hour_at(state.seconds),
                  .wind = gusting_wind(now, state.seconds, state.settings.seed),
                  .wetness = level_after(state.wetness, since_tick),
                  .puddles = level_after(state.puddles, since_tick),
                  .strikes = state.strikes_at_tick + state.strikes_per_second * since_tick};
    }

    Climate climate;
    State state{};
    weather::Locale locale{};
    Weather result{};
};

WeatherManager::WeatherManager(const WeatherManagerDescription& description, Climate climate)
    : parts_(std::make_unique<Parts>(Parts{std::move(climate)})) {
    weather::check(description);
    State& state = parts_->state;
    state.settings = description;
    parts_->locate();
    // The ground starts as if the weather had long been so.
    aim_levels(state, parts_->parameters_at(0));
    state.wetness.at_tick = state.wetness.target;
    state.puddles.at_tick = state.puddles.target;
    parts_->publish();
}

WeatherManager::WeatherManager(WeatherManager&& other) noexcept = default;
WeatherManager& WeatherManager::operator=(WeatherManager&& other) noexcept = default;
WeatherManager::~WeatherManager() = default;

void WeatherManager::advance(double seconds, glm::vec3 position) {
    State& state = parts_->state;
    require_within("the step in seconds", seconds, 0, longest_run - state.seconds);
    require_finite("position", position);
    const double until = std::min(state.seconds + seconds, longest_run);
    require_within("the hour after the step", parts_->hour_at(until), -longest_run, longest_run);
    if (std::exchange(state.settings.position, position) != position) {
        parts_->locate();
    }
    parts_->run_ticks(until);
    state.seconds = until;
    parts_->publish();
}

void WeatherManager::advance(double seconds) {
    advance(seconds, parts_->state.settings.position);
}

const Weather& WeatherManager::weather() const {
    return parts_->result;
}

WeatherParameters WeatherManager::forecast(double hour, glm::vec3 position) const {
    require_finite("hour", hour);
    require_finite("position", position);
    const WeatherManagerDescription& settings = parts_->state.settings;
    if (position == settings.position) {
        return parts_->locale.forecast(hour, settings.change_hours);
    }
    weather::Locale elsewhere;
    elsewhere.move_to(parts_->climate.body(), position);
    return elsewhere.forecast(hour, settings.change_hours);
}

std::string_view WeatherManager::forecast_preset(double hour, glm::vec3 position) const {
    require_finite("hour", hour);
    require_finite("position", position);
    const Climate::Body& body = parts_->climate.body();
    return body.preset_names[preset_at(weather::nearest_region(body, position), hour)];
}

std::string_view WeatherManager::region_at(glm::vec3 position) const {
    require_finite("position", position);
    return weather::nearest_region(parts_->climate.body(), position).name;
}

void WeatherManager::override_with(std::string_view preset, const OverrideTiming& timing) {
    override_with(parts_->climate.preset(preset), timing);
}

void WeatherManager::override_with(const WeatherParameters& parameters, const OverrideTiming& timing) {
    weather::check(parameters);
    require_not_negative("OverrideTiming::fade_in", timing.fade_in);
    require_not_negative("OverrideTiming::hold", timing.hold.value_or(0));
    require_not_negative("OverrideTiming::fade_out", timing.fade_out);

    Layer& script = parts_->state.script;
    const double now = parts_->state.seconds;
    const float weight = weight_of(script, now);
    script = {.from = weight > 0 ? parameters_of(script, now) : parameters,
              .to = parameters,
              .from_weight = weight,
              .to_weight = 1,
              .start = now,
              .end = now + timing.fade_in + timing.hold.value_or(static_cast<float>(2 * longest_run)),
              .fade_in = timing.fade_in,
              .fade_out = timing.fade_out};
    parts_->publish();
}

void WeatherManager::release(float fade_out) {
    require_not_negative("fade_out", fade_out);
    Layer& script = parts_->state.script;
    const double now = parts_->state.seconds;
    script = fading_away(parameters_of(script, now), weight_of(script, now), now, fade_out);
    parts_->publish();
}

bool WeatherManager::overridden() const {
    const Layer& script = parts_->state.script;
    return script.to_weight > 0 && parts_->state.seconds < script.end + script.fade_out;
}

void WeatherManager::set_hour(double hour) {
    require_within("hour", hour, -longest_run, longest_run);
    parts_->hide_jump();
    parts_->set_clock(hour, parts_->state.settings.hours_per_second);
    parts_->publish();
}

void WeatherManager::set_hours_per_second(double hours_per_second) {
    weather::check(WeatherManagerDescription{.hours_per_second = hours_per_second});
    parts_->set_clock(parts_->result.hour, hours_per_second);
}

void WeatherManager::set_climate(Climate climate) {
    parts_->hide_jump();
    parts_->climate = std::move(climate);
    parts_->locate();
    parts_->publish();
}

const Climate& WeatherManager::climate() const {
    return parts_->climate;
}

std::vector<std::byte> WeatherManager::save() const {
    return encode(parts_->state);
}

void WeatherManager::restore(std::span<const std::byte> saved) {
    parts_->state = weather::decode(saved);
    parts_->locate();
    parts_->publish();
}

Weather settled_weather(std::string_view preset, double hour, Climate climate) {
    constexpr double settling_seconds = 1800;
    WeatherManager manager({.hour = hour, .hours_per_second = 0}, std::move(climate));
    manager.override_with(preset, {.fade_in = 0});
    manager.advance(settling_seconds);
    return manager.weather();
}

}  // namespace rr::fx
