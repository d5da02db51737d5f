#include "classic/sea/crests.hpp"

#include <cmath>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "classic/common/lives.hpp"
#include "common/cycles.hpp"

namespace rr::fx {

void Crests::update(const SeaDescription& sea, const Swell& swell, double time, glm::vec3 eye) {
    const SeaCrests& crests = sea.crests;
    const auto count = static_cast<std::size_t>(crests.count);
    crests_.clear();
    crests_.reserve(count);
    corners_.reserve(4 * count);
    uvs_.reserve(4 * count);
    for (int index = 0; index < crests.count; ++index) {
        Life life = life_at(time, crests.lifetime, sea.seed, index, crests.count);
        // The scatter repeats across the world, and the copy that is nearest to the eye is the one shown.
        const float span = 2 * crests.distance;
        const glm::vec2 home{life.random.unit(), life.random.unit()};
        const glm::vec2 away = span * (glm::vec2(math::fract(home.x - phase_of(eye.x, span)),
                                                 math::fract(home.y - phase_of(eye.z, span))) -
                                       0.5F);
        const glm::vec2 place = glm::vec2(eye.x, eye.z) + away;
        // Close up, or from above, a billboard shows itself for what it is.
        const float distance = glm::length(away);
        const float too_close = 4 * crests.width + 1.5F * std::abs(eye.y - sea.level);
        float size = life.random.between(0.7F, 1.3F) * math::smoothstep(too_close, 2 * too_close, distance) *
                     math::smoothstep(crests.distance, 0.8F * crests.distance, distance);
        for (const CalmArea& area : sea.calm) {
            size *= roughness_near(area, place);
        }
        if (size > 0) {
            const float risen = 4 * life.age * (1 - life.age);
            crests_.push_back({glm::vec3(place.x, swell.height_at(place), place.y) - swell.origin(),
                               crests.width / 2 * size * (0.6F + 0.4F * life.age),
                               crests.height * size * risen});
        }
    }
}

void Crests::draw(const Brush& brush, const View& view, glm::vec3 origin, Rgb8 color) {
    corners_.clear();
    uvs_.clear();
    for (const Crest& crest : crests_) {
        if (view.sees(origin + crest.foot, crest.half_width + crest.height)) {
            const glm::vec3 side = glm::vec3(view.right().x, 0, view.right().z) * crest.half_width;
            const glm::vec3 top = crest.foot + glm::vec3(0, crest.height, 0);
            corners_.insert(corners_.end(), {to_gx(top - side), to_gx(top + side), to_gx(crest.foot + side),
                                             to_gx(crest.foot - side)});
            uvs_.insert(uvs_.end(), {{0, 0}, {1, 0}, {1, 1}, {0, 1}});
        }
    }
    if (corners_.empty()) {
        return;
    }
    brush->set_texture(0, texture_, {.max_lod = gx::Lod::from_raw(32)});
    brush->set_texgens({gx::TexGen{}});
    brush->set_tev_color(gx::TevRegister::reg0, Rgba8::from_rgb(color));
    brush->set_tev({{.color = {.d = gx::ColorInput::reg0}, .alpha = cut_alpha, .texture = 0}});
    brush->set(gx::AlphaTest{.first = gx::Compare::greater, .first_reference = 48});
    brush->set(gx::BlendMode{.op = gx::BlendOp::blend});
    brush->draw(gx::Primitive::quads, {.positions = corners_, .texcoords = {uvs_}});
}

}  // namespace rr::fx
