#pragma once

// What the lights and shadows have in common besides the mark.

#include <cstddef>
#include <cstdint>
#include <span>

#include <retroraster/classic/light_volumes.hpp>

namespace rr::fx {

/// Throws Error, naming the field, if there are too many or one makes no sense.
void check_light_volumes(std::span<const LightVolume> lights);

/// From -1 to 1: the unsteadiness of the flame at this place in a list.
float flame_waver(double time, std::uint32_t seed, std::size_t index);

/// Holds every pixel of the frame that the ball can cover. Empty if it is out of view.
Rect area_of_ball(const Canvas& canvas, glm::vec3 center, float radius);

/// The share of a light or shadow at `point` that shows through the canvas's fog.
float share_through_fog(const Canvas& canvas, glm::vec3 point);

/// `vector` at length 1, or `fallback` if it has no direction.
glm::vec3 direction_or(glm::vec3 vector, glm::vec3 fallback);

}  // namespace rr::fx
