#pragma once

#include <array>

#include <retroraster/weather/weather.hpp>
#include <retroraster/weather/wet_body.hpp>

namespace rr::fx::weather {

/// Throws Error that names the field.
void check(const Wiper& wiper);

/// The part of a pane that a wiper clears.
struct WipedArc {
    /// To a right angle. The way (x, y) is at the step `1 - x / (|x| + y)` times this, which needs no arc
    /// tangent.
    static constexpr int steps = 32;

    Wiper wiper{};
    /// By step, from 1 where the blade has just passed to 0 where the rain has undone its work.
    std::array<float, 2 * steps + 1> cleared{};
    /// From the eye, along the world's axes. The blade turns from `along` towards `across`.
    glm::vec3 pivot{0}, along{0}, across{0}, normal{0};

    /// `rain` is what falls on the pane, from 0 to 1.
    void advance(double seconds, float step, float rain);
    void place(const glm::mat4& to_world, glm::vec3 eye);
};

}  // namespace rr::fx::weather
