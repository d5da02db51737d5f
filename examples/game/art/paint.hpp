#pragma once

// Colours to calculate with: channels from 0 to 1.

#include <cstdint>

#include <glm/common.hpp>

#include <retroraster/kit/colors.hpp>

namespace game {

/// From 0xRRGGBB.
inline glm::vec4 paint(std::uint32_t hex, float alpha = 1) {
    return {rr::to_vector(rr::Rgb8::from_hex(hex)), alpha};
}

/// `from` where `amount` is 0 or less, and `to` where it is 1 or more.
inline glm::vec4 fade(glm::vec4 from, glm::vec4 to, float amount) {
    return glm::mix(from, to, glm::clamp(amount, 0.0F, 1.0F));
}

inline glm::vec4 fade(std::uint32_t from, std::uint32_t to, float amount) {
    return fade(paint(from), paint(to), amount);
}

}  // namespace game
