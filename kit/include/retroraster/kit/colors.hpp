#pragma once

// Colours to calculate with, whose channels run from 0 to 1.

#include <retroraster/core/color.hpp>
#include <retroraster/kit/space.hpp>

namespace rr {

glm::vec3 to_vector(Rgb8 color);
glm::vec4 to_vector(Rgba8 color);

/// The nearest. Channels are held to 0 to 1, and NaN is 0.
Rgb8 to_rgb8(glm::vec3 color);
Rgba8 to_rgba8(glm::vec4 color);

/// From `from` at `amount` 0 or less to `to` at 1 or more.
Rgb8 blend(Rgb8 from, Rgb8 to, float amount);
Rgba8 blend(Rgba8 from, Rgba8 to, float amount);

}  // namespace rr
