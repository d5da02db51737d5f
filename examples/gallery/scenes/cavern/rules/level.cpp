#include "scenes/cavern/rules/level.hpp"

#include <limits>

namespace gallery::cavern {
namespace {

/// A regular one, with a side that faces `turns` of a circle from +z.
Slab pillar(Slab::Kind kind, vec3 top, float radius, int sides, float turns = 0) {
    Slab slab{kind, top, {}};
    for (int corner = 0; corner < sides; ++corner) {
        slab.outline.push_back(on_map(top + heading(turns + ratio(2 * corner + 1, 2 * sides)) * radius));
    }
    return slab;
}

/// A rectangle in line with the bridge, whose top is `above` the deck and slopes as that does.
Slab masonry_along(float from, float to, float half_width, float above = 0) {
    const auto corner = [](float along, float across) { return on_map(Bridge::point(along, across)); };
    return {Slab::Kind::masonry,
            Bridge::point((from + to) / 2, 0, above),
            {corner(from, -half_width), corner(from, half_width), corner(to, half_width),
             corner(to, -half_width)},
            on_map(Bridge::forward) * (Bridge::deck(to) - Bridge::deck(from)) / (to - from)};
}

std::vector<Torch> place_torches() {
    constexpr float post = 1.35F;
    const auto standing = [](vec3 foot) { return Torch{foot + upwards * post, post}; };
    constexpr float pier = Bridge::length / Bridge::spans;
    return {standing(Bridge::point(-0.45F, 1.65F)),
            standing({-4.3F, ledge_height, 5.5F}),
            standing({-10, ledge_height, 7}),
            standing(Bridge::point(pier, -1.5F)),
            standing(Bridge::point(2 * pier, 1.5F)),
            standing(Bridge::point(Bridge::door_distance - 1.7F, -2.5F)),
            standing(Bridge::point(Bridge::door_distance - 1.7F, 2.5F))};
}

}  // namespace

float Slab::height_at(vec2 place) const {
    return top.y + glm::dot(slope, place - on_map(top));
}

vec3 Slab::normal() const {
    return glm::normalize(at_height(-slope, 1));
}

Slab::Clearance Slab::clearance(vec2 place) const {
    Clearance most{std::numeric_limits<float>::lowest(), {}};
    vec2 from = outline.back();
    for (const vec2 to : outline) {
        const vec2 outwards = glm::normalize(vec2(from.y - to.y, to.x - from.x));
        if (const float distance = glm::dot(place - to, outwards); distance > most.distance) {
            most = {distance, outwards};
        }
        from = to;
    }
    return most;
}

float Bridge::deck(float along) {
    const auto joint = [](float index) {
        const float share = index / segments;
        return ledge_height + 3.2F * share * (1 - share);
    };
    const float place = std::clamp(along / length, 0.0F, 1.0F) * segments;
    return math::lerp(joint(std::floor(place)), joint(std::floor(place) + 1), math::fract(place));
}

vec3 Bridge::point(float along, float across, float above) {
    return start + forward * along + glm::cross(forward, upwards) * across + upwards * (deck(along) + above);
}

Level::Level()
    : torches(place_torches()),
      jars{{{1.5F, ledge_height, 7.42F}, 0.95F},  {{2.15F, ledge_height, 8.2F}, 0.62F},
           {{-7.7F, ledge_height, 8.6F}, 0.9F},   {{-4.3F, ledge_height, 3.9F}, 0.8F},
           {{0.7F, ledge_height, 8.7F}, 0.55F},   {{-6.6F, ledge_height, 9.2F}, 1.15F},
           {{-5.9F, ledge_height, 10.1F}, 0.75F}, {Bridge::point(15.4F, 2.5F), 1},
           {Bridge::point(16.2F, 3.2F), 0.7F}},
      crystal(-7.6F, 4.5F, -0.4F),
      stones{{2.5F, 2.2F, -8.6F},  {0.5F, 1.8F, -7.3F},   {-0.9F, 2.1F, -5.3F},
             {-2.3F, 1.6F, -3.3F}, {-3.3F, 1.9F, -1.15F}, {-3.9F, 1.7F, 1.3F}} {
    using enum Slab::Kind;
    slabs.push_back({rock,
                     {-4, ledge_height, 9},
                     {{2, 17},
                      {3.4F, 12},
                      {2.6F, 8.4F},
                      {0.7F, 6.1F},
                      {-3.3F, 3.4F},
                      {-8, 3.1F},
                      {-15, 5},
                      {-15, 10},
                      {-7, 17}}});
    slabs.push_back(pillar(rock, Bridge::point(Bridge::length + 4.4F), 4.8F, 8, 0.405F));

    constexpr vec3 terrace{-7.4F, 4.5F, 0.9F};
    constexpr float ladder_side = 0.22F;
    slabs.push_back(pillar(rock, terrace, 2.9F, 7, ladder_side));
    const vec2 outwards = on_map(heading(ladder_side));
    const vec2 face = on_map(terrace) - outwards * slabs.back().clearance(on_map(terrace)).distance;
    ladder = {at_height(face, stones.back().y), outwards, terrace.y};

    for (const vec3 stone : stones) {
        slabs.push_back(pillar(rock, stone, stone == stones.back() ? 1.35F : 0.9F, 6, stone.x));
    }
    for (int segment = 0; segment < Bridge::segments; ++segment) {
        slabs.push_back(masonry_along(Bridge::length * ratio(segment, Bridge::segments),
                                      Bridge::length * ratio(segment + 1, Bridge::segments),
                                      Bridge::half_width));
    }
    slabs.push_back(masonry_along(Bridge::door_distance - 0.6F, Bridge::door_distance + 3, 3.7F, 7));

    for (const Torch& torch : torches) {
        slabs.push_back(pillar(prop, torch.flame, 0.2F, 6));
    }
    for (const Jar& jar : jars) {
        slabs.push_back(pillar(prop, jar.foot + upwards * jar.height, jar.height * 0.36F, 6));
    }
    slabs.push_back(pillar(prop, crystal + upwards * 2.2F, 0.8F, 6));
}

const Slab* Level::under(vec3 point, float reach) const {
    const vec2 place = on_map(point);
    const Slab* highest = nullptr;
    for (const Slab& slab : slabs) {
        const float height = slab.height_at(place);
        if (height <= point.y && (highest == nullptr || height > highest->height_at(place)) &&
            slab.clearance(place).distance <= reach) {
            highest = &slab;
        }
    }
    return highest;
}

bool Level::blocked(vec3 point, float margin) const {
    const vec2 place = on_map(point);
    return glm::length(place) > clear_radius - margin || std::ranges::any_of(slabs, [&](const Slab& slab) {
               return slab.kind != Slab::Kind::prop && point.y < slab.height_at(place) + margin &&
                      slab.clearance(place).distance < margin;
           });
}

}  // namespace gallery::cavern
