#pragma once

#include <array>
#include <atomic>
#include <chrono>
#include <span>
#include <utility>

#include <retroraster/atmosphere/atmosphere.hpp>

namespace rr::fx::weather {

enum class WetPass : std::uint8_t {
    wetness_upkeep,
    probe_upkeep,
    reflection_upkeep,
    water_mesh,
    wetting,
    probes,
    reflections,
    lighting_model,
};

/// Times the passes of a frame, for WeatherRenderer::pass_times() alone: nothing is decided by it.
class PassClock {
    using Clock = std::chrono::steady_clock;

public:
    /// Times passes that follow one another, on any thread.
    class Lap {
    public:
        /// Its times are multiplied by `weight`. With 0 it does not even read the clock.
        Lap(PassClock& clock, float weight) : clock_(clock), weight_(weight), since_(now()) {}

        /// Gives `pass` the time since the last call.
        void finish(WetPass pass) {
            if (weight_ > 0) {
                const Clock::time_point then = std::exchange(since_, now());
                const auto spent = std::chrono::duration<double, std::nano>(since_ - then) * weight_;
                clock_.nanoseconds_[static_cast<std::size_t>(pass)].fetch_add(
                    static_cast<std::int64_t>(spent.count()), std::memory_order_relaxed);
            }
        }

    private:
        [[nodiscard]] Clock::time_point now() const {
            return weight_ > 0 ? Clock::now() : Clock::time_point{};
        }

        PassClock& clock_;
        float weight_;
        Clock::time_point since_;
    };

    void reset() {
        for (std::atomic<std::int64_t>& total : nanoseconds_) {
            total = 0;
        }
    }

    std::span<const StageTime> times() {
        for (std::size_t pass = 0; pass < times_.size(); ++pass) {
            times_[pass].milliseconds = static_cast<double>(nanoseconds_[pass]) / 1e6;
        }
        return times_;
    }

private:
    static constexpr std::size_t passes = 8;

    std::array<std::atomic<std::int64_t>, passes> nanoseconds_{};
    std::array<StageTime, passes> times_{{{"wetness upkeep"},
                                          {"probe upkeep"},
                                          {"reflection upkeep"},
                                          {"water mesh"},
                                          {"wetting"},
                                          {"probes"},
                                          {"reflections"},
                                          {"lighting model"}}};
};

}  // namespace rr::fx::weather
