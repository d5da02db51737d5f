#pragma once

// Destination alpha as a stencil: marking the surfaces that lie inside a solid.

#include <cstdint>
#include <span>
#include <string_view>

#include "classic/common/brush.hpp"

namespace rr::fx {

/// A closed, convex shape whose triangles run anticlockwise as seen from outside.
struct Solid {
    std::span<const glm::vec3> positions;
    std::span<const std::uint32_t> indices;
};

/// The points within 1 of the origin along each axis.
Solid solid_cube();

/// The nearest alpha to `share` of 255 that six bits hold, so that adding and subtracting it cancel.
std::uint8_t mark_level(float share);

/// Throws Error, naming `user`, unless the frame has destination alpha.
void require_alpha_to_mark(GxRenderer& renderer, std::string_view user);

/// Makes later draws give this colour and alpha.
void use_flat_color(const Brush& brush, Rgba8 color);

/// One draw of a solid's near or far side.
struct SidePass {
    enum class Side : std::uint8_t { front, back };

    Side side = Side::front;
    gx::Compare depth = gx::Compare::always;
    gx::BlendMode blend{};
};

inline constexpr gx::BlendMode adding_blend{gx::BlendOp::blend, gx::BlendFactor::one, gx::BlendFactor::one};
inline constexpr gx::BlendMode subtracting_blend{gx::BlendOp::subtract};
/// The source covers what is there as far as that is marked.
inline constexpr gx::BlendMode blend_by_mark{gx::BlendOp::blend, gx::BlendFactor::destination_alpha,
                                             gx::BlendFactor::inverse_destination_alpha};

/// It writes no depth.
void draw_side(const Brush& brush, const Solid& solid, const SidePass& pass);

// These leave the brush writing alpha alone.

/// Adds `level` to the alpha of the surfaces inside the solid, wherever the eye is. The game adds on the near
/// side too and then subtracts there with no depth test, which is this draw's subtraction in two steps.
void mark_volume(const Brush& brush, const Solid& solid, std::uint8_t level);
/// Sets alpha to 0 wherever the solid could have marked.
void clear_marks(const Brush& brush, const Solid& solid);

/// From now on colour is drawn, and alpha is set to 0 with it.
void spend_marks(const Brush& brush, const Canvas& canvas);

}  // namespace rr::fx
