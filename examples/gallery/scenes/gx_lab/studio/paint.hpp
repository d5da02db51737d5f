#pragma once

// The poster's palette, and the painting of textures.

#include <functional>

#include <glm/vec4.hpp>

#include <retroraster/gx/texture.hpp>

#include "frame/vectors.hpp"

namespace gallery::lab {

namespace gx = rr::gx;
using glm::vec4;

inline constexpr vec3 ink = hex(0x0A1A2C);
inline constexpr vec3 deep = hex(0x0F3C50);
inline constexpr vec3 teal = hex(0x1C8088);
inline constexpr vec3 aqua = hex(0x84E4D4);
inline constexpr vec3 cream = hex(0xFBEFD3);
inline constexpr vec3 gold = hex(0xF5B841);
inline constexpr vec3 coral = hex(0xEE5B45);
inline constexpr vec3 plum = hex(0x6A2450);
inline constexpr vec3 white{1};

/// A sine of `turns` of a circle.
inline float wave(float turns) {
    return math::sin(turns * full_turn);
}

/// The point of the unit circle that is `turns` from +x towards +y.
inline vec2 around(float turns) {
    return {wave(turns + 0.25F), wave(turns)};
}

/// 1 where `distance` is negative and 0 where it is positive, with an edge `softness` to each side.
inline float inside(float distance, float softness) {
    return math::smoothstep(softness, -softness, distance);
}

/// The normal of a unit sphere that is seen at `at`; past its outline, that of the outline.
inline vec3 sphere_normal(vec2 at) {
    return glm::normalize(vec3(at, std::sqrt(std::max(1 - glm::dot(at, at), 0.0F))));
}

/// Gives the colour and alpha at a point, from (-1, -1) at the bottom left to (1, 1) at the top right.
using Brush = std::function<vec4(vec2)>;

rr::Image<rr::Rgba8> paint(rr::Size size, const Brush& brush);
/// A square texture of one channel, with mipmaps.
gx::Texture paint_intensity(int side, const std::function<float(vec2)>& brush);
/// A square map for an indirect stage, of offsets from -1 to 1.
gx::Texture paint_offsets(int side, const std::function<vec2(vec2)>& brush);

}  // namespace gallery::lab
