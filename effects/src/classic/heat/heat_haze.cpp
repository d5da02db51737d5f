#include <retroraster/classic/heat_haze.hpp>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>

#include "classic/heat/cards.hpp"
#include "classic/heat/sampling.hpp"

namespace rr::fx {
namespace {

struct HazeDisc {
    glm::vec3 center;  ///< From the haze's position.
    float radius;
    float opacity;
    glm::vec2 noise_origin;
};

HazeDisc haze_disc(const HeatHazeDescription& haze, int index, double time, glm::vec3 wind) {
    auto [age, place, random] = heat::life_of(time / haze.lifetime, haze.seed, index, haze.count);
    const glm::vec3 birthplace{place.x * haze.size.x, 0, place.y * haze.size.y};
    const glm::vec3 velocity = wind + glm::vec3(0, haze.rise_speed * random.between(0.8F, 1.2F), 0);
    const float seconds = age * haze.lifetime;
    // The noise climbs through the disc as the disc climbs, so the ripples outrun it.
    constexpr float noise_speed = 0.45F;
    return {.center = birthplace + velocity * seconds,
            .radius = haze.radius * math::lerp(0.7F, 1, age),
            .opacity = math::smoothstep(0, 0.2F, age) * math::smoothstep(1, 0.6F, age),
            .noise_origin = {random.unit(), math::fract(random.unit() - seconds * noise_speed)}};
}

gx::Texture make_haze_mask() {
    return heat::painted_texture({32, 32}, {.format = gx::TextureFormat::i8}, [](glm::vec2 uv) {
        return glm::vec4(math::smoothstep(0.48F, 0.22F, glm::length(uv - 0.5F)));
    });
}

}  // namespace

HeatHaze::HeatHaze(const HeatHazeDescription& description)
    : noise_(heat::make_shimmer()), mask_(make_haze_mask()) {
    set(description);
}

void HeatHaze::set(const HeatHazeDescription& description) {
    require_finite("position", description.position);
    require_not_negative("size.x", description.size.x);
    require_not_negative("size.y", description.size.y);
    require_within("count", description.count, 0, heat::max_parts);
    require_positive("radius", description.radius);
    require_finite("rise_speed", description.rise_speed);
    require_positive("lifetime", description.lifetime);
    require_within("strength", description.strength, 0, heat::max_displacement);
    description_ = description;
}

void HeatHaze::update(double time, glm::vec3 wind) {
    require_finite("time", time);
    require_finite("wind", wind);
    time_ = time;
    wind_ = wind;
}

void HeatHaze::draw(const Canvas& canvas, const Grab& grab) const {
    heat::require_taken(grab);
    if (description_.strength == 0) {
        return;
    }
    const View& view = canvas.view;
    const glm::mat4 to_world = heat::space_at(description_.position);
    const Brush brush(canvas);
    brush.use_world(to_world);
    brush->set_texgens(
        {heat::project_grab(brush, grab, view, to_world), {.source = gx::TexGenSource::texcoord1}, {}});
    brush->set_texture(2, mask_);
    brush->set_tev({heat::bent_grab_stage(brush, noise_, view, description_.strength),
                    {.color = {.d = gx::ColorInput::previous},
                     .alpha = {.b = gx::AlphaInput::previous, .c = gx::AlphaInput::texture},
                     .texture = 2,
                     .texcoord = 2}});
    brush->set(gx::ZMode{.write = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});

    brush->begin(gx::Primitive::quads);
    for (int index = 0; index < description_.count; ++index) {
        const HazeDisc disc = haze_disc(description_, index, time_, wind_);
        const glm::vec3 place = description_.position + disc.center;
        // One that reaches the eye fades, or it would fill the picture and then pop.
        const float opacity =
            disc.opacity * math::smoothstep(disc.radius / 2, 2 * disc.radius, view.depth_of(place));
        const Rgba8 color = to_rgba8({1, 1, 1, opacity});
        if (color.a == 0 || !view.sees(place, disc.radius)) {
            continue;
        }
        for (const glm::vec2 corner : heat::octagon_quads) {
            // Ripples are wider than they are tall.
            const glm::vec2 noise = disc.noise_origin + corner * glm::vec2(0.45F, 0.9F);
            brush
                ->position(
                    to_gx(disc.center + (view.right() * corner.x + view.up() * corner.y) * disc.radius))
                .color(color)
                .texcoord(heat::disc_coordinate(corner))
                .texcoord({noise.x, noise.y}, 1);
        }
    }
    brush->end();
}

}  // namespace rr::fx
