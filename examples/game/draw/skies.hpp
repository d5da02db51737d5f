#pragma once

#include <array>
#include <string>
#include <string_view>

#include <retroraster/kit/renderer.hpp>
#include <retroraster/weather/manager.hpp>
#include <retroraster/weather/weather_layer.hpp>

namespace game {

/// The cove's weather: it follows a short forecast, and lays rain and lightning over a console's frame.
class Skies {
public:
    static constexpr std::array<std::string_view, 3> kinds{"fair", "rain", "storm"};

    explicit Skies(const rr::Execution& execution);

    void step();
    /// Brings on the next kind of weather for a while.
    void change();
    /// Keeps one kind from now on, with no fade.
    void hold(std::string_view kind);

    [[nodiscard]] const rr::fx::Weather& weather() const { return manager_.weather(); }
    /// The one that holds, or is on its way.
    [[nodiscard]] std::string_view kind() const;

    /// Draws `world`, the weather, and then `hud`. A PlayStation needs RendererDescription::keep_depth.
    rr::ImageView<const rr::Rgba8> draw(rr::Renderer& renderer, rr::Console console, const rr::Scene& world,
                                        const rr::Scene& hud);

private:
    rr::fx::WeatherManager manager_;
    rr::fx::WeatherLayer layer_;
    std::string chosen_;  ///< While it overrides the forecast.
};

}  // namespace game
