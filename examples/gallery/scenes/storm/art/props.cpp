#include "scenes/storm/art/props.hpp"

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace gallery::storm {
namespace {

constexpr std::uint32_t driftwood = 0x9C8870;
constexpr std::uint32_t wrought_iron = 0x2C3030;

float half_beam(float along) {
    return 0.78F * std::sqrt(std::max(wave(along / 2), 0.0F));
}

/// `at` runs from gunwale to gunwale, and from stern to bow.
vec3 hull_point(vec2 at) {
    const vec3 round = heading(0.25F + at.x / 2);
    const float sheer = 0.42F + 1.1F * (at.y - 0.45F) * (at.y - 0.45F);
    return {round.x * half_beam(at.y), sheer + round.z * (sheer + 0.12F), (at.y - 0.5F) * 4.6F};
}

}  // namespace

Workbench make_street_lamp() {
    Workbench bench;
    bench.add(Stuff::enamel, both_sides(turned({{0.3F, 0.12F}, {0.1F, 0.24F}, {0.04F, 0.35F}}, 0x38705C, 9)));
    bench.add(Stuff::bulb, ball(upwards * 0.06F, vec3(0.11F), 0xF8F0D8, 6));
    return bench;
}

Workbench make_pole() {
    Workbench bench;
    bench.add(Stuff::bark, turned({{0.13F, -0.5F}, {0.085F, 6.7F}, {0, 6.75F}}, 0x7C6650, 7));
    bench.clad(Stuff::boards, block(pole_crossarm - upwards * 0.13F, {0.08F, 0.09F, 1.4F}, driftwood));
    for (const float z : {-0.6F, 0.6F}) {
        bench.add(Stuff::enamel,
                  ball(pole_crossarm + vec3(0, -0.04F, z), {0.04F, 0.07F, 0.04F}, 0xD8E8E0, 5));
    }
    const vec3 top = pole_lamp + upwards * 0.32F;
    bench.add(Stuff::enamel, joined({spar({0, 4.95F, 0}, top, 0.022F, wrought_iron, 4),
                                     spar({0, 4.3F, 0}, {0, 5, 0.8F}, 0.016F, wrought_iron, 4)}));
    bench.add(make_street_lamp(), {pole_lamp});
    return bench;
}

Workbench make_lantern() {
    Workbench bench;
    bench.add(Stuff::bulb, turned({{0.035F, -0.07F}, {0.055F, 0}, {0.04F, 0.07F}}, 0xF0DCA8, 8));
    bench.add(Stuff::enamel,
              joined({turned({{0, 0.07F}, {0.075F, 0.07F}, {0.015F, 0.13F}, {0.004F, 0.14F}, {0.004F, 0.5F}},
                             wrought_iron, 8),
                      turned({{0, -0.1F}, {0.05F, -0.1F}, {0.04F, -0.07F}}, wrought_iron, 8)}));
    return bench;
}

Workbench make_drum(std::uint32_t color, Stuff stuff) {
    Workbench bench;
    bench.add(stuff, turned({{0.29F, -0.1F},
                             {0.29F, 0.27F},
                             {0.31F, 0.3F},
                             {0.29F, 0.33F},
                             {0.29F, 0.57F},
                             {0.31F, 0.6F},
                             {0.29F, 0.63F},
                             {0.3F, 0.9F},
                             {0.27F, 0.9F},
                             {0.27F, 0.86F},
                             {0, 0.86F}},
                            color, 10));
    return bench;
}

Workbench make_fruit_crate(std::uint32_t fruit) {
    Workbench bench;
    bench.clad(Stuff::boards, block({0, 0.17F, 0}, {0.62F, 0.44F, 0.44F}, 0xC8A474));
    for (const float x : {-0.19F, 0.0F, 0.19F}) {
        for (const float z : {-0.1F, 0.1F}) {
            bench.add(Stuff::enamel, ball({x, 0.43F, z}, vec3(0.09F), fruit, 5));
        }
    }
    return bench;
}

Workbench make_pot() {
    Workbench bench;
    bench.add(Stuff::plaster,
              turned({{0.13F, 0}, {0.22F, 0.22F}, {0.19F, 0.36F}, {0.23F, 0.4F}, {0.18F, 0.41F}, {0, 0.34F}},
                     0xC4683C, 10));
    return bench;
}

Workbench make_chair(std::uint32_t color) {
    MeshData chair = block({0, 0.42F, 0}, {0.52F, 0.04F, 0.5F}, color);
    for (const float x : {-0.26F, 0.26F}) {
        shapes::append(chair, joined({beam({x, 0, -0.2F}, {x, 1.05F, -0.33F}, 0.045F, color),
                                      beam({x, 0, 0.22F}, {x, 0.64F, 0.22F}, 0.045F, color),
                                      block({x, 0.65F, 0}, {0.07F, 0.03F, 0.56F}, color)}));
    }
    for (const float y : {0.62F, 0.8F, 0.98F}) {
        shapes::append(chair, beam({-0.26F, y, -0.2F - y / 8}, {0.26F, y, -0.2F - y / 8}, 0.05F, color));
    }
    Workbench bench;
    bench.clad(Stuff::boards, chair);
    return bench;
}

std::vector<vec3> boat_gunwale() {
    std::vector<vec3> points(16);
    for (int i = 0; i < 16; ++i) {
        points[i] = hull_point({i < 8 ? 0 : 1, ratio(std::abs(8 - i), 8)});
    }
    return points;
}

Workbench make_boat(std::uint32_t color) {
    const MeshData hull = shapes::surface({8, 8}, [&](vec2 at) {
        return shapes::SurfacePoint{hull_point(at),
                                    rr::Rgba8::from_hex(std::abs(at.x - 0.5F) > 0.35F ? color : 0xF4F0E4)};
    });
    Workbench bench;
    bench.clad(Stuff::boards,
               joined({hull, shapes::colored(shapes::flipped(hull), rr::Rgba8::from_hex(0x70B0B8))}));
    for (const float side : {0.0F, 1.0F}) {
        bench.add(Stuff::enamel, shapes::tube({3, 8}, [&](float along) {
                      return shapes::TubeSection{hull_point({side, along}), 0.04F,
                                                 rr::Rgba8::from_hex(color)};
                  }));
    }
    bench.clad(Stuff::boards, block({0, 0.06F, 0}, {0.9F, 0.04F, 2.8F}, driftwood));
    for (const float along : {0.28F, 0.5F, 0.72F}) {
        bench.clad(Stuff::boards, block({0, 0.33F, (along - 0.5F) * 4.6F},
                                        {half_beam(along) * 1.78F, 0.04F, 0.26F}, 0xC8A474));
    }
    return bench;
}

Workbench make_boulder(std::uint32_t seed) {
    MeshData rock = shapes::icosphere(1, 1);
    for (vec3& point : rock.positions) {
        point *= vec3(1, 0.6F, 0.8F) *
                 (1 + 0.5F * rr::Noise{seed}.smooth(point.x * 1.3F + point.y, point.z * 1.3F - point.y));
    }
    Workbench bench;
    bench.clad(Stuff::plaster, placed(shapes::smoothed(rock, 0.7F), 0x9C9484));
    return bench;
}

Workbench make_jetty(float length) {
    Workbench bench;
    rr::Random random(7);
    const int planks = nearest(length / 0.3F);
    MeshData deck;
    for (int plank = 0; plank < planks; ++plank) {
        const vec3 left{random.between(-1.05F, -0.95F), random.between(-0.015F, 0),
                        length * ratio(plank, planks)};
        const vec3 right = left + x_axis * 2.0F;
        const vec3 width = z_axis * 0.3F;
        add_face(deck, {left, left + width, right + width, right},
                 hex(0xA89070) * random.between(0.75F, 1.05F));
    }
    bench.clad(Stuff::boards,
               joined({deck, block({0, -0.05F, length / 2}, {1.88F, 0.06F, length}, 0x584838)}));
    for (const float side : {-0.95F, 0.95F}) {
        bench.clad(Stuff::boards,
                   block({side * 0.85F, -0.15F, length / 2}, {0.1F, 0.18F, length}, driftwood));
        for (int pile = 0; pile <= 7; ++pile) {
            const float top = random.between(0.4F, 0.75F);
            bench.add(Stuff::bark, placed(shapes::lathe({{0.11F, -3.2F}, {0.1F, top}, {0, top + 0.04F}}, 6),
                                          driftwood, {{side, 0, length * ratio(pile, 7)}}));
        }
    }
    return bench;
}

MeshData pebbles_at(std::span<const vec3> places) {
    MeshData pebbles;
    rr::Random random(8);
    for (const vec3 place : places) {
        const float luck = random.unit();
        const vec3 size = vec3{1, 0.7F, random.between(0.6F, 1)} * (0.03F + 0.07F * luck * luck * luck);
        const MeshData pebble = shapes::transformed(shapes::lathe({{1, -0.2F}, {0.75F, 0.6F}, {0, 0.9F}}, 4),
                                                    {place, rr::turn(random.unit() * full_turn), size});
        shapes::append(pebbles,
                       shapes::colored(pebble, to_rgba8(gradient({0x887460, 0xD8C8B0}, random.unit()))));
    }
    return pebbles;
}

void add_fence(Workbench& bench, vec3 from, vec3 to, std::uint32_t color) {
    const int pickets = nearest(glm::distance(from, to) / 0.2F);
    const vec3 half = glm::normalize(to - from) * 0.055F;
    rr::Random random(color);
    MeshData fence;
    for (int picket = 0; picket <= pickets; ++picket) {
        const vec3 foot = glm::mix(from, to, ratio(picket, pickets)) - upwards * 0.2F;
        const vec3 top = foot + vec3{random.between(-0.03F, 0.03F), random.between(1.05F, 1.15F),
                                     random.between(-0.03F, 0.03F)};
        const vec3 paint = hex(color) * random.between(0.85F, 1);
        add_face(fence, {top - half, foot - half, foot + half, top + half}, paint);
        add_face(fence, {top - half, top + half, top + upwards * 0.08F}, paint);
    }
    bench.clad(Stuff::boards, both_sides(fence));
    for (const float height : {0.25F, 0.7F}) {
        bench.clad(Stuff::boards, beam(from + upwards * height, to + upwards * height, 0.05F, driftwood));
    }
}

}  // namespace gallery::storm
