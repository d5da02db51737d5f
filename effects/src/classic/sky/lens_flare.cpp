#include <retroraster/classic/lens_flare.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

#include <retroraster/checks.hpp>

#include "classic/sky/open_air.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr int flare_rays = 16;

struct FlareSprite {
    float along;   ///< From 0 at the sun to 1 at the middle of the picture, and on.
    float radius;  ///< In heights of the picture.
    int sides;
    Rgba8 color;
    float hollow;  ///< How much fainter its middle is than its rim.
};

constexpr std::array<FlareSprite, 8> flare_sprites{{{0.34F, 0.030F, 6, {255, 230, 150, 80}, 0.3F},
                                                    {0.52F, 0.062F, 6, {150, 255, 190, 52}, 0.55F},
                                                    {0.72F, 0.018F, 6, {255, 255, 220, 110}, 0},
                                                    {1.12F, 0.038F, 6, {255, 190, 120, 76}, 0.3F},
                                                    {1.34F, 0.085F, 6, {190, 160, 255, 54}, 0.6F},
                                                    {1.52F, 0.024F, 6, {170, 255, 240, 96}, 0},
                                                    {1.74F, 0.052F, 6, {255, 160, 170, 66}, 0.4F},
                                                    {2.05F, 0.140F, 32, {255, 225, 150, 50}, 0.85F}}};

/// Where a direction lands, from (0, 0) at the viewport's top left to (1, 1). Nothing if it is far outside.
std::optional<glm::vec2> place_of_sun(const View& view, glm::vec3 direction) {
    const float depth = glm::dot(direction, view.forward());
    if (view.orthographic() || !(depth > 0.05F)) {
        return std::nullopt;
    }
    const glm::vec2 across{glm::dot(direction, view.right()), -glm::dot(direction, view.up())};
    return across * view.focal_length() /
               (depth * glm::vec2(view.viewport().width(), view.viewport().height())) +
           0.5F;
}

void draw_flare_rays(const Brush& brush, const air::Card& card, Rgba8 color, float spin, double time) {
    constexpr std::array lengths{1.0F, 0.42F, 0.68F, 0.36F, 0.86F, 0.5F, 0.62F, 0.4F};
    brush->begin(gx::Primitive::triangles);
    for (int ray = 0; ray < flare_rays; ++ray) {
        const glm::vec2 way = air::on_circle(spin + air::full_turn * static_cast<float>(ray) / flare_rays);
        const float shimmer = 1 + 0.12F * math::sin(air::full_turn * phase_of(time, 1.7 + 0.23 * ray));
        const float length = lengths[static_cast<std::size_t>(ray) % lengths.size()] * shimmer;
        for (const float side : {-0.045F, 0.045F}) {
            brush->position(card.at({0, 0})).color(color);
            brush->position(card.at(way * length)).color(air::faded(color, 0));
            brush->position(
                card.at(way * (0.15F * length) + glm::vec2(-way.y, way.x) * (side * std::sqrt(length))));
        }
    }
    brush->end();
}

}  // namespace

struct LensFlare::Parts {
    LensFlareDescription description;
    std::optional<double> time;
    glm::vec3 to_sun{0, 1, 0};
    Rgb8 glow;
    float sunshine = 0;
    // Both are forgotten at a jump in time.
    std::optional<float> peeked;  ///< The share of the last peeks that found sky.
    std::optional<float> visibility;
};

LensFlare::LensFlare(const LensFlareDescription& description) : parts_(std::make_unique<Parts>()) {
    set(description);
}

LensFlare::LensFlare(LensFlare&& other) noexcept = default;
LensFlare& LensFlare::operator=(LensFlare&& other) noexcept = default;
LensFlare::~LensFlare() = default;

const LensFlareDescription& LensFlare::description() const {
    return parts_->description;
}

void LensFlare::set(const LensFlareDescription& description) {
    require_within("LensFlareDescription::strength", description.strength, 0, 2);
    require_within("LensFlareDescription::size", description.size, 0, 4);
    require_within("LensFlareDescription::peek_spread", description.peek_spread, 0, 10);
    require_positive("LensFlareDescription::fade_time", description.fade_time);
    require_within("LensFlareDescription::dimming", description.dimming, 0, 1);
    parts_->description = description;
}

void LensFlare::update(double time, const Daylight& daylight) {
    require_finite("the time", time);
    Parts& flare = *parts_;
    const auto step = static_cast<float>(time - flare.time.value_or(time));
    if (step < 0 || step > 0.5F) {
        flare.peeked.reset();
        flare.visibility.reset();
    } else if (flare.peeked) {
        const float from = flare.visibility.value_or(*flare.peeked);
        flare.visibility =
            from + (*flare.peeked - from) * (1 - math::exp2(-step / flare.description.fade_time));
    }
    flare.time = time;
    flare.to_sun = daylight.to_sun;
    flare.glow = daylight.colors.glow;
    flare.sunshine = daylight.sunshine;
}

void LensFlare::peek(const Canvas& canvas) {
    Parts& flare = *parts_;
    flare.peeked = 0.0F;
    if (!(flare.sunshine > 0)) {
        return;
    }
    gx::Context& context = canvas.renderer.context();
    const Rect& viewport = canvas.view.viewport();
    const air::Card card = air::Card::on_dome(flare.to_sun, flare.description.peek_spread * air::degree);
    int open = 0;
    for (const glm::vec2 offset : {glm::vec2(0, 0), {-1, 0}, {1, 0}, {0, -1}, {0, 1}}) {
        const auto place =
            place_of_sun(canvas.view, card.middle + card.right * offset.x + card.up * offset.y);
        if (place && place->x >= 0 && place->x < 1 && place->y >= 0 && place->y < 1) {
            const Point pixel{
                viewport.left + static_cast<int>(place->x * static_cast<float>(viewport.width())),
                viewport.top + static_cast<int>(place->y * static_cast<float>(viewport.height()))};
            if (Rect::at({}, context.efb_size()).contains(pixel) &&
                context.peek_depth(pixel) >= gx::max_depth) {
                ++open;
            }
        }
    }
    flare.peeked = static_cast<float>(open) / 5;
}

void LensFlare::draw(const Canvas& canvas) const {
    const Parts& flare = *parts_;
    const LensFlareDescription& description = flare.description;
    const float shine = visibility() * flare.sunshine * description.strength;
    const std::optional<glm::vec2> sun = place_of_sun(canvas.view, flare.to_sun);
    if (!sun || !(shine > 1.0F / 255)) {
        return;
    }
    const Brush brush(canvas);
    brush->set(gx::ZMode{.test = false});
    const float stare = math::smoothstep(0.28F, 0.05F, glm::length(*sun - 0.5F));
    if (const Rgba8 shadow =
            air::faded(Rgb8{12, 16, 96}, std::min(shine, 1.0F) * stare * description.dimming);
        shadow.a > 0) {
        brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
        brush.fill_screen(shadow);
    }

    brush.use_screen();
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend, .destination = gx::BlendFactor::one});
    const Rect& viewport = canvas.view.viewport();
    const glm::vec2 focal = canvas.view.focal_length();
    const float squeeze =
        static_cast<float>(viewport.height()) / static_cast<float>(viewport.width()) * focal.x / focal.y;
    const auto card_at = [&](float along, float radius) {
        const float size = radius * description.size;
        return air::Card{{glm::mix(*sun, glm::vec2(0.5F), along), 0}, {size * squeeze, 0, 0}, {0, size, 0}};
    };
    const air::Card burst = card_at(0, (0.4F + 0.2F * stare) * (0.5F + 0.5F * visibility()));
    air::draw_rings(brush, burst, 24,
                    {{0, air::faded(flare.glow, 0.45F * shine)},
                     {0.2F, air::faded(flare.glow, 0.22F * shine)},
                     {0.5F, air::faded(flare.glow, 0)}});
    draw_flare_rays(brush, burst, air::faded(flare.glow, 0.5F * shine), 0.2F + sun->x,
                    flare.time.value_or(0));
    for (const FlareSprite& sprite : flare_sprites) {
        const Rgba8 rim = air::faded(sprite.color, shine);
        const Rgba8 middle = air::faded(rim, 1 - sprite.hollow);
        air::draw_rings(brush, card_at(sprite.along, sprite.radius), sprite.sides,
                        {{0, middle}, {0.7F, middle}, {0.93F, rim}, {1, air::faded(rim, 0)}});
    }
}

float LensFlare::visibility() const {
    return parts_->visibility.value_or(0);
}

}  // namespace rr::fx
