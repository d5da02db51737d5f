#include "classic/sky/open_air.hpp"

#include <algorithm>
#include <cmath>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>

#include "common/cycles.hpp"

namespace rr::fx::air {
namespace {

/// Half the picture's width and height at depth 1. Without perspective the sky gets an ordinary lens.
glm::vec2 sky_slopes(const View& view) {
    const glm::vec2 half =
        glm::vec2(view.viewport().width(), view.viewport().height()) / (2.0F * view.focal_length());
    return view.orthographic() ? half * (0.5F / half.y) : half;
}

}  // namespace

glm::vec3 direction_at(float bearing, float height) {
    const glm::vec2 level = on_circle(bearing) * math::cos(height);
    return {level.y, math::sin(height), -level.x};
}

glm::vec2 on_circle(float angle) {
    return {math::cos(angle), math::sin(angle)};
}

glm::vec3 direction_of(glm::vec3 vector, glm::vec3 fallback) {
    const float length = glm::length(vector);
    return length > 1e-12F ? vector / length : fallback;
}

glm::vec3 heading_of(const View& view) {
    return direction_of({view.forward().x, 0, view.forward().z},
                        direction_of(glm::cross(zenith, view.right()), {0, 0, -1}));
}

float wrapped(double value, float reach) {
    return (2 * phase_of(value + reach, 2.0 * reach) - 1) * reach;
}

int cycle_key(double cycles) {
    return static_cast<int>(std::fmod(std::floor(cycles), 1 << 30));
}

float presence(float amount, int index, int count) {
    // Several are fading at any one time, so that none pops when there are many.
    const float fading = std::max(1.0F, static_cast<float>(count) / 40);
    const float shown = amount * (static_cast<float>(count) - 1 + fading);
    return std::clamp((shown - static_cast<float>(index)) / fading, 0.0F, 1.0F);
}

float exposure(glm::vec3 point, std::span<const Bounds> shelters) {
    float nearest = 1;
    for (const Bounds& shelter : shelters) {
        nearest = std::min(nearest, glm::distance(point, glm::clamp(point, shelter.low, shelter.high)));
    }
    return nearest;
}

void require_shelters(std::string_view field, std::span<const Bounds> shelters) {
    for (const Bounds& shelter : shelters) {
        require_finite(field, shelter.low);
        require_finite(field, shelter.high);
    }
}

Rgba8 faded(Rgba8 color, float opacity) {
    const float alpha = math::saturate(opacity) * static_cast<float>(color.a);
    color.a = static_cast<std::uint8_t>(std::floor(alpha + 0.5F));
    return color;
}

Rgba8 faded(Rgb8 color, float opacity) {
    return faded(Rgba8::from_rgb(color), opacity);
}

void Dome::use(const Brush& brush, const View& view) const {
    brush.use_world(Transform{.position = center, .scale = glm::vec3(radius)}.matrix());
    const glm::vec2 slopes = sky_slopes(view);
    gx::Projection projection = gx::Projection::frustum(1, -1, -1, 1, radius / 64, radius * 64);
    projection.scale.x = 1 / slopes.x;
    projection.scale.y = 1 / slopes.y;
    brush->set(projection);
    brush->set(gx::Viewport::over(view.viewport(), 1, 1));
    brush->set(gx::ZMode{.write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
}

bool Dome::shows(const View& view, glm::vec3 point, float reach) const {
    const glm::vec3 from_eye = point + (center - view.eye()) / radius;
    const glm::vec2 slopes = sky_slopes(view);
    const float depth = glm::dot(from_eye, view.forward());
    const auto within = [&](glm::vec3 axis, float slope) {
        return std::abs(glm::dot(from_eye, axis)) <= depth * slope + reach * std::sqrt(1 + slope * slope);
    };
    return within(view.right(), slopes.x) && within(view.up(), slopes.y);
}

Card Card::on_dome(glm::vec3 direction, float size) {
    const glm::vec3 right = direction_of(glm::cross(direction, zenith), {1, 0, 0});
    return {direction, right * size, glm::cross(right, direction) * size};
}

gx::Vec3 Card::at(glm::vec2 point) const {
    return to_gx(middle + right * point.x + up * point.y);
}

void draw_rings(const Brush& brush, const Card& card, int sides, std::initializer_list<Ring> rings) {
    brush->begin(gx::Primitive::quads);
    glm::vec2 from = on_circle(0);
    for (int side = 1; side <= sides; ++side) {
        const glm::vec2 to =
            on_circle(full_turn * static_cast<float>(side % sides) / static_cast<float>(sides));
        for (const Ring* outer = rings.begin() + 1; outer != rings.end(); ++outer) {
            const Ring& inner = outer[-1];
            brush->position(card.at(from * inner.radius)).color(inner.color);
            brush->position(card.at(from * outer->radius)).color(outer->color);
            brush->position(card.at(to * outer->radius));
            brush->position(card.at(to * inner.radius)).color(inner.color);
        }
        from = to;
    }
    brush->end();
}

}  // namespace rr::fx::air
