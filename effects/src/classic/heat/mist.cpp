#include <retroraster/classic/mist.hpp>

#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

#include "classic/common/brush.hpp"
#include "classic/heat/cards.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr int max_mist_cards = 1024;

struct MistCard {
    glm::vec3 center;  ///< From the followed eye.
    float radius;
    float angle;
    float opacity;
};

MistCard mist_card(const MistDescription& mist, int index, double time, const View& view, glm::dvec3 blown) {
    Random random(mist.seed, index);
    MistCard card{.center = view.forward() * mist.range,
                  .radius = mist.radius * random.between(0.8F, 1.2F),
                  .angle = 0,
                  .opacity = mist.opacity};
    const double turns = time * mist.spin * random.between(0.4F, 1) / (2 * heat::half_turn);
    card.angle = (index % 2 == 0 ? 2 : -2) * heat::half_turn * phase_of(turns + random.unit(), 1);

    // A card belongs to the air, and repeats through it at the size of the box. It fades towards the box's
    // faces, where it leaves to come in opposite. The steps spread any number of cards evenly.
    constexpr std::array steps{0.8191725134, 0.5497004779, 0.6710436067};
    const float pace = random.between(0.7F, 1);
    for (int axis = 0; axis < 3; ++axis) {
        const double side = 2.0 * mist.range[axis];
        const double home =
            (steps[static_cast<std::size_t>(axis)] * index + Random(mist.seed, -1, axis).unit()) * side;
        const float within =
            2 * phase_of(home + blown[axis] * pace - view.eye()[axis] - card.center[axis], side) - 1;
        card.center[axis] += within * mist.range[axis];
        card.opacity *= math::smoothstep(1, 0.75F, std::abs(within));
    }
    card.opacity *=
        math::smoothstep(0.4F * card.radius, 1.2F * card.radius, glm::dot(card.center, view.forward()));
    return card;
}

gx::Texture make_mist_puff() {
    return heat::painted_texture({64, 64}, {.format = gx::TextureFormat::i8}, [](glm::vec2 uv) {
        const float wisps = 0.8F + 1.1F * Noise{.seed = 5}.fractal(uv.x * 4, uv.y * 4, 3);
        return glm::vec4(wisps * math::smoothstep(0.49F, 0.12F, glm::length(uv - 0.5F)));
    });
}

}  // namespace

Mist::Mist(const MistDescription& description) : puff_(make_mist_puff()) {
    set(description);
}

void Mist::set(const MistDescription& description) {
    require_within("count", description.count, 0, max_mist_cards);
    require_positive("radius", description.radius);
    for (int axis = 0; axis < 3; ++axis) {
        require_positive("range", description.range[axis]);
    }
    require_within("opacity", description.opacity, 0, 1);
    require_finite("spin", description.spin);
    description_ = description;
}

void Mist::update(double time, const View& view, glm::vec3 wind) {
    require_finite("time", time);
    require_finite("wind", wind);
    blown_.update(time, wind);
    time_ = time;
    followed_ = view;
}

void Mist::draw(const Canvas& canvas) const {
    const View& followed = followed_ ? *followed_ : canvas.view;
    const Brush brush(canvas);
    brush.use_world(heat::space_at(followed.eye()));
    brush->set_texture(0, puff_);
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev({{.alpha = {.b = gx::AlphaInput::raster, .c = gx::AlphaInput::texture}, .texture = 0}});
    brush->set(gx::ZMode{.test = false});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});

    brush->begin(gx::Primitive::quads);
    for (int index = 0; index < description_.count; ++index) {
        const MistCard card = mist_card(description_, index, time_, followed, blown_.travel());
        const Rgba8 color = to_rgba8({to_vector(description_.color), card.opacity});
        if (color.a == 0 || !canvas.view.sees(followed.eye() + card.center, card.radius)) {
            continue;
        }
        const glm::vec2 turned = glm::vec2(math::cos(card.angle), math::sin(card.angle)) * card.radius;
        const glm::vec3 right = followed.right() * turned.x + followed.up() * turned.y;
        const glm::vec3 up = followed.up() * turned.x - followed.right() * turned.y;
        for (const glm::vec2 corner : heat::octagon_quads) {
            brush->position(to_gx(card.center + right * corner.x + up * corner.y))
                .color(color)
                .texcoord(heat::disc_coordinate(corner));
        }
    }
    brush->end();
}

}  // namespace rr::fx
