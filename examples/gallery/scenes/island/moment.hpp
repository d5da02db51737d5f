#pragma once

#include <retroraster/classic/canvas.hpp>
#include <retroraster/classic/daylight.hpp>

#include "frame/gx_scene.hpp"
#include "frame/vectors.hpp"

namespace gallery::island {

/// One frame, and the light and weather in it.
struct Moment : Shot {
    rr::fx::Daylight day;
    vec3 wind;  ///< Metres a second.
    rr::fx::Canvas canvas;
    Report& report;

    /// For a thing that goes by `name` in pixel history.
    [[nodiscard]] rr::Style named(std::string_view name) const { return {.id = report.id_of(name)}; }

    /// What multiplies a colour in the open.
    [[nodiscard]] rr::Rgba8 daylit() const { return rr::Rgba8::from_rgb(day.colors.lit, 255); }

    /// The same for the ground, which rain darkens.
    [[nodiscard]] vec3 ground_light() const { return rr::to_vector(day.colors.lit) * (1 - 0.3F * day.rain); }

    /// The same for shallow water, which is turquoise only under a clear sky.
    [[nodiscard]] vec3 shallows_light() const {
        return rr::to_vector(day.colors.lit) * glm::mix(vec3(1), vec3(0.8F, 0.52F, 0.56F), day.rain);
    }

    /// How a colour of 0xRRGGBB looks in the open.
    [[nodiscard]] rr::Rgb8 lit(std::uint32_t color) const {
        return to_rgb8(hex(color) * rr::to_vector(day.colors.lit));
    }
};

/// Changes some of an effect's description.
void adjust(auto& effect, const auto& change) {
    auto description = effect.description();
    change(description);
    effect.set(description);
}

}  // namespace gallery::island
