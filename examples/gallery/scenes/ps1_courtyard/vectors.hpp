#pragma once

// The vector types of the scene, and their conversions to the console's.

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>

#include <glm/common.hpp>
#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <retroraster/core/color.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/psx/gte_math.hpp>

namespace gallery::courtyard {

namespace math = rr::math;
namespace psx = rr::psx;
using glm::vec2;
using glm::vec3;

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr vec3 upwards{0, 1, 0};

/// The GTE's 16-bit vertices then reach 64 m from the origin, in steps of 2 mm.
inline constexpr float units_per_metre = 512;

/// A colour from 0xRRGGBB, with channels from 0 to 1.
constexpr vec3 hex(std::uint32_t code) {
    const rr::Rgb8 color = rr::Rgb8::from_hex(code);
    return vec3(color.r, color.g, color.b) / 255.0F;
}

/// The vertex colour that leaves a texel as it is.
inline constexpr vec3 untinted = hex(0x808080);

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

inline rr::Rgb8 to_rgb8(vec3 color) {
    const auto level = [](float channel) {
        return static_cast<std::uint8_t>(nearest(std::clamp(channel, 0.0F, 1.0F) * 255));
    };
    return {level(color.x), level(color.y), level(color.z)};
}

inline psx::ShortVector to_units(vec3 metres) {
    const auto units = [](float length) {
        return static_cast<std::int16_t>(nearest(length * units_per_metre));
    };
    return {units(metres.x), units(metres.y), units(metres.z)};
}

inline psx::Vector3<psx::Fixed12> to_fixed(vec3 vector) {
    const auto fixed = [](float value) {
        return psx::Fixed12::from_raw(nearest(std::clamp(value, -7.99F, 7.99F) * psx::Fixed12::scale));
    };
    return {fixed(vector.x), fixed(vector.y), fixed(vector.z)};
}

/// The same numbers as floats: units stay units.
inline vec3 to_vec3(psx::ShortVector vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace gallery::courtyard
