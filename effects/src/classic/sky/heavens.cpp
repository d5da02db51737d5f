#include "classic/sky/heavens.hpp"

#include <algorithm>

#include <retroraster/kit/random.hpp>

#include "common/cycles.hpp"

namespace rr::fx::air {
namespace {

constexpr float halo_radii = 3.2F;

float clearness(const Daylight& daylight) {
    return math::smoothstep(0.7F, 0, daylight.rain);
}

/// A diamond that is brightest in the middle.
void add_glint(const Brush& brush, const Card& card, glm::vec2 radii, Rgba8 color) {
    glm::vec2 from{1, 0};
    for (int quarter = 0; quarter < 4; ++quarter) {
        const glm::vec2 to{-from.y, from.x};
        brush->position(card.at({0, 0})).color(color);
        brush->position(card.at(from * radii)).color(faded(color, 0));
        brush->position(card.at(to * radii));
        from = to;
    }
}

void draw_crescent(const Brush& brush, const Card& card, Rgba8 color, float feather) {
    constexpr int steps = 24;
    const glm::vec2 tilt = on_circle(-0.5F);
    const Card tilted{card.middle, card.right * tilt.x + card.up * tilt.y,
                      card.up * tilt.x - card.right * tilt.y};
    // The edges of each band, as the share of the way from the terminator to the rim.
    const std::array<Ring, 4> bands{
        {{-feather, faded(color, 0)}, {0, color}, {1, color}, {1 + feather, faded(color, 0)}}};
    for (std::size_t band = 0; band + 1 < bands.size(); ++band) {
        brush->begin(gx::Primitive::triangle_strip);
        for (int step = 0; step <= steps; ++step) {
            const float along = 2 * static_cast<float>(step) / steps - 1;
            const glm::vec2 rim = on_circle(along * 2.1F);
            const glm::vec2 terminator = glm::vec2(-0.36F, 0) + on_circle(along * 1.737F) * 0.875F;
            for (const Ring& edge : {bands[band], bands[band + 1]}) {
                brush->position(tilted.at(glm::mix(terminator, rim, edge.radius))).color(edge.color);
            }
        }
        brush->end();
    }
}

}  // namespace

std::vector<Star> scatter_stars(int count, std::uint32_t seed) {
    std::vector<Star> stars;
    for (int index = 0; index < count; ++index) {
        Random random(seed, index, 3);
        const float bearing = random.between(0, full_turn);
        const glm::vec3 direction = direction_at(bearing, math::asin(random.between(0.04F, 1)));
        stars.push_back({.card = Card::on_dome(direction, 1),
                         .color = rr::blend(Rgb8{190, 215, 255}, Rgb8{255, 244, 214}, random.unit()),
                         .brightness = random.between(0.45F, 1),
                         .twinkle_period = random.between(1.3F, 4),
                         .pointed = index % 14 == 0});
    }
    return stars;
}

void draw_stars(const Brush& brush, const View& view, const Dome& dome, std::span<const Star> stars,
                const Daylight& daylight, double time) {
    const float shine = math::smoothstep(0.35F, 1, daylight.colors.darkness) * clearness(daylight);
    if (!(shine > 0)) {
        return;
    }
    // No smaller than a pixel or so, or they would flicker as the camera turns.
    const float radius = std::max(0.0028F, view.orthographic() ? 0 : 1.3F * view.pixel_size(1));
    brush->begin(gx::Primitive::triangles);
    for (const Star& star : stars) {
        const glm::vec3 direction = star.card.middle;
        if (!dome.shows(view, direction, 4 * radius) || glm::dot(direction, daylight.to_moon) > 0.996F) {
            continue;
        }
        const float twinkle = 0.8F + 0.2F * math::sin(full_turn * phase_of(time, star.twinkle_period));
        const float opacity = shine * twinkle * math::smoothstep(0, 0.2F, direction.y);
        if (star.pointed) {
            add_glint(brush, star.card, glm::vec2(3.6F * twinkle, 0.9F) * radius, faded(star.color, opacity));
            add_glint(brush, star.card, glm::vec2(0.9F, 4 * twinkle) * radius, faded(star.color, opacity));
        } else {
            add_glint(brush, star.card, glm::vec2(radius * (0.6F + 0.6F * star.brightness)),
                      faded(star.color, opacity * star.brightness * 1.4F));
        }
    }
    brush->end();
}

void draw_sun(const Brush& brush, const View& view, const Dome& dome, const Daylight& daylight, float size) {
    const float radius = size * degree / 2;
    const float shine = clearness(daylight) * math::smoothstep(-0.2F, -0.02F, daylight.to_sun.y);
    if (!(shine * radius > 0) || !dome.shows(view, daylight.to_sun, radius * halo_radii)) {
        return;
    }
    const Rgb8 glow = daylight.colors.glow;
    const Rgba8 core = faded(rr::blend(glow, Rgb8{255, 255, 250}, 0.75F), shine);
    draw_rings(brush, Card::on_dome(daylight.to_sun, radius), 32,
               {{0, core},
                {0.95F, core},
                {1.03F, faded(glow, 0.7F * shine)},
                {1.7F, faded(glow, 0.28F * shine)},
                {halo_radii, faded(glow, 0)}});
}

void draw_moon(const Brush& brush, const View& view, const Dome& dome, const Daylight& daylight, float size) {
    const float radius = size * degree / 2;
    const float shine = clearness(daylight) * math::smoothstep(0.3F, 0.8F, daylight.colors.darkness);
    if (!(shine * radius > 0) || !dome.shows(view, daylight.to_moon, radius * halo_radii)) {
        return;
    }
    const Card card = Card::on_dome(daylight.to_moon, radius);
    const Rgb8 glow = daylight.colors.glow;
    draw_rings(brush, card, 24,
               {{0, faded(glow, 0.22F * shine)},
                {1, faded(glow, 0.2F * shine)},
                {1.8F, faded(glow, 0.07F * shine)},
                {halo_radii, faded(glow, 0)}});
    draw_crescent(brush, card, faded(Rgb8{255, 250, 214}, shine), 0.1F);
}

}  // namespace rr::fx::air
