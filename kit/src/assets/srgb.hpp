#pragma once

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"

namespace rr::assets {

/// A colour in linear light, from 0 to 1, as a screen shows it.
inline Rgb8 linear_to_srgb(glm::vec3 color) {
    const auto encode = [](float linear) {
        return linear <= 0.0031308F ? 12.92F * linear : 1.055F * math::pow(linear, 1 / 2.4F) - 0.055F;
    };
    return to_rgb8({encode(color.x), encode(color.y), encode(color.z)});
}

}  // namespace rr::assets
