#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/weather/manager.hpp>

namespace rr::fx::weather {

/// The most seconds that a manager runs for, and the most hours from 0 that its clock shows.
inline constexpr double longest_run = 1e9;
/// Wetness and lightning take their rates from the weather this often, in seconds, whatever the steps are.
inline constexpr double tick_seconds = 0.25;

/// Parameters that are laid over others for a while. Both they and their weight ease from `from` to `to`;
/// from `end` on, the weight eases to nothing.
struct Layer {
    WeatherParameters from{};
    WeatherParameters to{};
    float from_weight = 0;
    float to_weight = 0;
    double start = 0;
    double end = 0;
    float fade_in = 0;
    float fade_out = 0;
};

/// A quantity that moves towards a target at an even speed.
struct Level {
    float at_tick = 0;
    float target = 0;
    float speed = 0;  ///< A second.
};

/// All that a manager's future depends on, besides its climate.
struct State {
    /// Its hour is that at `clock_set_at`, and its position is the present one.
    WeatherManagerDescription settings{};
    double clock_set_at = 0;
    double seconds = 0;
    Layer script{};
    Layer old_forecast{};  ///< Hides the jump to another hour or climate.
    Level wetness{};
    Level puddles{};
    double strikes_at_tick = 0;
    float strikes_per_second = 0;
};

/// Each throws Error that names the field.
void check(const WeatherManagerDescription& description);
void check(const State& state);

std::vector<std::byte> encode(const State& state);
/// Throws Error if the bytes are not a whole, sound state.
State decode(std::span<const std::byte> bytes);

}  // namespace rr::fx::weather
