#pragma once

// The vectors and colours that scenes are modelled and painted with.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <initializer_list>
#include <numbers>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

namespace gallery {

namespace math = rr::math;
using glm::vec2;
using glm::vec3;
using rr::to_rgb8;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr vec3 upwards{0, 1, 0};

/// A colour from 0xRRGGBB, with channels from 0 to 1.
constexpr vec3 hex(std::uint32_t code) {
    const rr::Rgb8 color = rr::Rgb8::from_hex(code);
    return vec3(color.r, color.g, color.b) / 255.0F;
}

/// The colour at `amount`, from 0 to 1, along evenly spaced stops of 0xRRGGBB.
inline vec3 gradient(std::initializer_list<std::uint32_t> stops, float amount) {
    const std::span colors(stops);
    const float place = std::clamp(amount, 0.0F, 1.0F) * static_cast<float>(colors.size() - 1);
    const std::size_t first = std::min(static_cast<std::size_t>(place), colors.size() - 2);
    return glm::mix(hex(colors[first]), hex(colors[first + 1]), place - static_cast<float>(first));
}

inline int nearest(float value) {
    return static_cast<int>(std::floor(value + 0.5F));
}

/// `part / whole`, for counters.
inline float ratio(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

/// The level direction that is `turns` of a circle from +z towards +x.
inline vec3 heading(float turns) {
    return {math::sin(turns * full_turn), 0, math::cos(turns * full_turn)};
}

inline rr::Rgba8 to_rgba8(vec3 color, float alpha = 1) {
    return rr::to_rgba8({color, alpha});
}

}  // namespace gallery
