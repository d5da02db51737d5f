#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <retroraster/weather/climate.hpp>

namespace rr::fx {

struct WeatherManagerDescription {
    /// Where the clock starts: hours since the midnight that begins the forecast's first day.
    double hour = 9;
    /// Hours of the game's clock to a second. By default a day takes 24 minutes; 0 stops the clock.
    double hours_per_second = 1.0 / 60;
    /// The forecast changes over this much of the hour before each entry, from 0.05 to 1.
    float change_hours = 0.8F;
    /// Seconds in which a downpour soaks the ground, and in which dry, still air dries it; up to 3,600.
    /// Puddles take three times as long.
    float soak_seconds = 15;
    float dry_seconds = 90;
    glm::vec3 position{0, 0, 0};  ///< Where the viewer starts.
    std::uint32_t seed = 0;       ///< Of the gusts.
};

/// In seconds.
struct OverrideTiming {
    float fade_in = 8;
    /// From the end of the fade in until it lets go by itself. Without it, it lasts until release().
    std::optional<float> hold{};
    float fade_out = 8;
};

/// Runs the weather: the forecast of the region, then the limits of the place, then any override; and from
/// those the wetness, the gusts and the lightning. No call but restore() makes a parameter jump, unless a
/// fade of 0 asks for it. It needs no renderer. A call that throws Error has changed nothing.
class WeatherManager {
public:
    explicit WeatherManager(const WeatherManagerDescription& description = {}, Climate climate = {});
    WeatherManager(WeatherManager&& other) noexcept;
    WeatherManager& operator=(WeatherManager&& other) noexcept;
    ~WeatherManager();

    /// Moves on by `seconds`, with the viewer now at `position`. How the time is cut into steps changes
    /// nothing but rounding, so a long step fast-forwards.
    void advance(double seconds, glm::vec3 position);
    void advance(double seconds);
    [[nodiscard]] const Weather& weather() const;

    /// The parameters that will hold at an hour and a place, unless something overrides them.
    [[nodiscard]] WeatherParameters forecast(double hour, glm::vec3 position) const;
    /// The name of that hour's preset, in the nearest region. It lasts as long as the climate.
    [[nodiscard]] std::string_view forecast_preset(double hour, glm::vec3 position) const;
    /// The name of the nearest. It lasts as long as the climate.
    [[nodiscard]] std::string_view region_at(glm::vec3 position) const;

    /// Takes the weather from the forecast, or from an earlier override.
    void override_with(std::string_view preset, const OverrideTiming& timing = {});
    void override_with(const WeatherParameters& parameters, const OverrideTiming& timing = {});
    /// Blends back to the forecast over that many seconds.
    void release(float fade_out = 8);
    [[nodiscard]] bool overridden() const;

    /// The sun moves at once. The weather of that hour, like that of a new climate, comes over two seconds.
    void set_hour(double hour);
    void set_hours_per_second(double hours_per_second);
    void set_climate(Climate climate);
    [[nodiscard]] const Climate& climate() const;

    /// Everything but the climate, in 448 bytes that any machine and any later release can read.
    [[nodiscard]] std::vector<std::byte> save() const;
    /// Throws Error if the bytes are damaged, or of a later release.
    void restore(std::span<const std::byte> saved);

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

/// The weather at `hour` when a preset has held for long enough to wet or dry the ground: for a game or a
/// test with no forecast. Add to its `seconds` to keep the rain and the clouds moving. Throws Error for an
/// unknown name.
[[nodiscard]] Weather settled_weather(std::string_view preset, double hour, Climate climate = {});

}  // namespace rr::fx
