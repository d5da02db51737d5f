#pragma once

#include <optional>

#include <retroraster/atmosphere/atmosphere.hpp>

#include "frame/scene.hpp"

namespace gallery {

/// For a scene that has an AtmosphereLayer.
constexpr Switch atmosphere_switch(std::string_view group) {
    return {.name = "atmosphere",
            .summary = "Volumetric sky, cloud and fog in place of the scene's own sky",
            .group = group,
            .initial = false,
            .key = 'K',
            .beyond_console = true,
            .how =
                "The console's colours and depths go to an fx::Atmosphere, which draws the sky behind them "
                "and the fog "
                "before them. The result is dithered back to the console's colours."};
}

/// An fx::Atmosphere over a console's finished frames. It is made when it is first drawn. Clear
/// their sky to black: flames, rain and the like that were blended over it are added to the new one.
class AtmosphereLayer {
public:
    /// What a frame is drawn under.
    struct Weather {
        double time;
        rr::fx::Conditions conditions;
        float exposure = 0;
        std::span<const rr::fx::Lamp> lamps{};
    };

    AtmosphereLayer(rr::Execution execution, rr::fx::OutputColors colors);

    /// Over `colors`, which `renderer` has just drawn from `view`. The picture lasts until the next call.
    rr::ImageView<const rr::Rgba8> draw(rr::Renderer& renderer, rr::ImageView<const rr::Rgba8> colors,
                                        const rr::View& view, const Weather& weather, Report& report);
    /// For a frame that goes without it.
    void skip() { frame_.reset(); }

    // For Scene's calls of the same names.
    [[nodiscard]] int settling_frames() const { return frame_ ? atmosphere_settling_frames : 0; }
    void converge();

private:
    void keep_overlays();

    rr::Execution execution_;
    rr::fx::OutputColors colors_;
    std::optional<rr::fx::Atmosphere> atmosphere_;
    std::optional<rr::fx::Frame> frame_;  ///< The last, unless it was skipped.
    rr::Image<float> depths_;
    rr::Image<rr::Rgba8> picture_;
};

}  // namespace gallery
