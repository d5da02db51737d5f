#pragma once

// Colours to calculate with: channels from 0 to 1.

#include <cstdint>

#include <glm/common.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include <retroraster/core/color.hpp>

namespace game {

/// From 0xRRGGBB.
inline glm::vec4 paint(std::uint32_t hex, float alpha = 1) {
    const rr::Rgb8 color = rr::Rgb8::from_hex(hex);
    return {glm::vec3(color.r, color.g, color.b) / 255.0F, alpha};
}

/// `from` where `amount` is 0 or less, and `to` where it is 1 or more.
inline glm::vec4 fade(glm::vec4 from, glm::vec4 to, float amount) {
    return glm::mix(from, to, glm::clamp(amount, 0.0F, 1.0F));
}

inline glm::vec4 fade(std::uint32_t from, std::uint32_t to, float amount) {
    return fade(paint(from), paint(to), amount);
}

inline rr::Rgba8 to_pixel(glm::vec4 color) {
    const glm::vec<4, std::uint8_t> level(glm::clamp(color, 0.0F, 1.0F) * 255.0F + 0.5F);
    return {level.r, level.g, level.b, level.a};
}

}  // namespace game
