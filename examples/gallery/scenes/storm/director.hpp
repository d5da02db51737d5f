#pragma once

#include <optional>

#include <retroraster/weather/manager.hpp>

#include "frame/settings.hpp"
#include "frame/weather_scene.hpp"
#include "scenes/storm/tour.hpp"

namespace gallery::storm {

/// Runs an fx::WeatherManager as the settings ask. After a jump in time it plays the weather up to the new
/// time, so the ground is as wet as it would have become.
class Director {
public:
    /// A climate comes in as the manager blends it.
    void set_climate(const rr::fx::Climate& climate);
    rr::fx::Weather weather_at(double time, const Settings& settings);

    [[nodiscard]] Outlook outlook(int hours) const;

private:
    struct Orders {
        std::size_t weather = 0;  ///< One of `weathers`.
        double hour = 12;

        bool operator==(const Orders&) const = default;
    };

    [[nodiscard]] std::string_view preset_at(double hour) const;
    void replay_until(double clock);
    void take_orders(float fade);
    void play_until(double clock);
    [[nodiscard]] double hour_now() const;

    rr::fx::Climate climate_;
    /// Looking a preset up by name allocates.
    std::array<rr::fx::WeatherParameters, cues.size()> cued_{};
    std::optional<rr::fx::WeatherManager> manager_;
    Orders orders_;
    bool new_climate_ = false;  ///< Since the last frame.
    double time_ = 0;           ///< The scene's.
    double clock_ = 0;          ///< The weather's seconds, which fast-forward speeds up.
};

}  // namespace gallery::storm
