#pragma once

// What the sky's and the weather's effects have in common.

#include <numbers>
#include <span>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/common/brush.hpp"

namespace rr::fx::air {

inline constexpr float full_turn = 2 * std::numbers::pi_v<float>;
inline constexpr float degree = full_turn / 360;
inline constexpr glm::vec3 zenith{0, 1, 0};

/// `bearing` runs from -z towards +x, and `height` up from the horizon, both in radians.
glm::vec3 direction_at(float bearing, float height);
/// The point of the unit circle at that angle.
glm::vec2 on_circle(float angle);
/// `vector` at length 1, or `fallback` if it has no direction.
glm::vec3 direction_of(glm::vec3 vector, glm::vec3 fallback);
/// The way that the camera faces on the level, even if it looks straight up or down.
glm::vec3 heading_of(const View& view);

/// The one of `value` + 2 * n * `reach` that lies within `reach` of 0.
float wrapped(double value, float reach);
/// The whole cycles in `cycles`, as a key for Random.
int cycle_key(double cycles);
/// How far the thing `index` of `count` shows when the share `amount` of them does. Each fades in by itself.
float presence(float amount, int index, int count);
/// 0 in any of the shelters, rising to 1 a metre outside.
float exposure(glm::vec3 point, std::span<const Bounds> shelters);
void require_shelters(std::string_view field, std::span<const Bounds> shelters);
/// `opacity` is from 0 to 1, and multiplies the colour's alpha.
Rgba8 faded(Rgba8 color, float opacity);
Rgba8 faded(Rgb8 color, float opacity);

/// A sphere about the eye, or near it, on which distant things are drawn.
struct Dome {
    glm::vec3 center{0, 0, 0};
    float radius = 1;

    /// From now on the dome is the unit sphere. Whatever is drawn lies at the far depth,
    /// and is blended.
    void use(const Brush& brush, const View& view) const;
    /// False only if nothing within `reach` of `point` can show. Both are in the dome's units.
    [[nodiscard]] bool shows(const View& view, glm::vec3 point, float reach) const;
};

/// A plane's place and axes.
struct Card {
    glm::vec3 middle{0, 0, 0};
    glm::vec3 right{1, 0, 0};
    glm::vec3 up{0, 1, 0};

    /// One that touches the unit sphere at `direction`, with its top towards the zenith.
    static Card on_dome(glm::vec3 direction, float size);
    [[nodiscard]] gx::Vec3 at(glm::vec2 point) const;
};

/// A radius, and the colour there.
struct Ring {
    float radius = 0;
    Rgba8 color{};
};

/// A polygon on a card, shaded from each ring to the next.
void draw_rings(const Brush& brush, const Card& card, int sides, std::initializer_list<Ring> rings);

}  // namespace rr::fx::air
