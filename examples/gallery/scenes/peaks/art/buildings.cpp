#include "scenes/peaks/art/buildings.hpp"

#include "frame/modelling.hpp"

namespace gallery::peaks {
namespace {

constexpr std::uint32_t masonry = 0x8E8A84;
constexpr std::uint32_t plaster = 0xD8CCB8;
constexpr std::uint32_t lacquer = 0xA83A28;
constexpr std::uint32_t timber = 0x4A342A;
constexpr std::uint32_t bronze = 0x7A6A40;
constexpr std::uint32_t paper_white = 0xFFFFFF;

constexpr std::array<vec2, 4> square_corners{{{-1, -1}, {1, -1}, {1, 1}, {-1, 1}}};

/// A hipped roof that sags, and sweeps up at its corners. `half` is to its eaves, and the ridge runs along x.
MeshData swept_roof(float eaves, vec2 half, float rise) {
    const float ridge = half.x - half.y;
    MeshData roof;
    for (std::size_t side = 0; side < square_corners.size(); ++side) {
        const vec2 right = square_corners[side];
        const vec2 left = square_corners[(side + 1) % square_corners.size()];
        shapes::append(roof, shapes::surface({8, 3}, [&](vec2 at) {
                           const vec2 edge = glm::mix(left, right, at.x);
                           const float out = math::lerp(0.03F, 1, at.y);
                           const float corner = (2 * at.x - 1) * (2 * at.x - 1) * out * out * out;
                           const float height =
                               eaves + rise * (1 - out) * (1 - out * 0.7F) + half.y * 0.24F * corner * corner;
                           const vec2 place = edge * (vec2(ridge, 0) + half.y * out * (1 + 0.1F * corner));
                           return shapes::SurfacePoint{raised(place, height),
                                                       to_rgba8(gradient({0x3C4A50, 0x56686A}, at.y))};
                       }));
    }
    const MeshData rafters = placed(shapes::flipped(roof), timber, {.position = {0, -0.12F, 0}});
    return joined({roof, rafters, block({0, eaves + rise, 0}, {2 * ridge + 0.5F, 0.45F, 0.4F}, 0x303A40)});
}

void add_posts(MeshData& mesh, vec2 half, float from, float to, float radius) {
    for (const vec2 corner : square_corners) {
        shapes::append(mesh,
                       spar(raised(corner * half, from), raised(corner * half, to), radius, lacquer, 6));
    }
}

MeshData paper_globe(vec3 middle, float radius) {
    return ball(middle, {radius, radius * 1.15F, radius}, paper_white, 9);
}

}  // namespace

Building make_tower() {
    Building tower{
        joined({block({0, -3, 0}, {10.5F, 8, 10.5F}, masonry), block({0, 1.3F, 0}, {9, 0.8F, 9}, masonry)}),
        {}};
    constexpr float storey = 5.2F;
    for (int floor = 0; floor < 3; ++floor) {
        const float base = 1.7F + storey * static_cast<float>(floor);
        const float half = 3.3F - 0.42F * static_cast<float>(floor);
        shapes::append(tower.body, block({0, base + storey / 2, 0}, {2 * half, storey, 2 * half}, plaster));
        add_posts(tower.body, vec2(half), base, base + 4, 0.3F);
        shapes::append(tower.body, swept_roof(base + 3.6F, vec2(half + 2.3F), 3.2F));
        shapes::append(tower.paper, block({0, base + 2, 0}, {1.2F, 1.7F, 2 * half + 0.2F}, paper_white));
        shapes::append(tower.paper, block({0, base + 2, 0}, {2 * half + 0.2F, 1.7F, 1.2F}, paper_white));
    }
    shapes::append(tower.body, block({0, 17.5F, 0}, {5.6F, 0.5F, 5.6F}, lacquer));
    add_posts(tower.body, vec2(2), 17.3F, 21.6F, 0.22F);
    shapes::append(tower.body, swept_roof(21.1F, vec2(4), 3.6F));
    shapes::append(tower.body, turned({{0.5F, 24.4F}, {0.2F, 25.2F}, {0.55F, 25.8F}, {0.15F, 26.4F}, {0, 29}},
                                      bronze, 6));
    shapes::append(tower.paper, paper_globe({0, tower_lamp_height, 0}, 1.05F));
    return tower;
}

Building make_shrine() {
    Building shrine{
        joined({block({0, -1, 2}, {17, 3, 18}, masonry), block({0, 0.8F, 0}, {13, 0.7F, 9.5F}, masonry),
                block({0, 0.65F, 5.2F}, {4, 0.35F, 1}, masonry),
                block({0, 3.2F, -0.8F}, {9.6F, 4.2F, 5}, lacquer),
                block({0, 6.6F, 0}, {7.4F, 2.4F, 3.6F}, plaster), swept_roof(4.8F, {7.6F, 5.6F}, 2.6F),
                swept_roof(7.4F, {5.8F, 3.8F}, 2.8F)}),
        {}};
    add_posts(shrine.body, {5.2F, 3.5F}, 1, 5.2F, 0.24F);
    add_posts(shrine.body, {1.8F, 3.5F}, 1, 5.2F, 0.24F);
    shapes::append(shrine.body, placed(shapes::lathe({{0.7F, 0.5F},
                                                      {0.3F, 0.9F},
                                                      {0.9F, 1.4F},
                                                      {0.95F, 1.8F},
                                                      {0.7F, 2.05F},
                                                      {0.9F, 2.2F},
                                                      {0, 2.1F}},
                                                     10),
                                       bronze, {.position = raised(on_map(burner_mouth), 0)}));
    for (const float x : {-3.4F, 0.0F, 3.4F}) {
        for (const float leaf : {-0.75F, 0.0F, 0.75F}) {
            shapes::append(shrine.paper, block({x + leaf, 3.1F, 1.7F}, {0.55F, 2.1F, 0.1F}, paper_white));
        }
        shapes::append(shrine.paper, paper_globe({x, 4.2F, 4.4F}, 0.34F));
    }
    for (const float z : {-1.9F, -0.8F, 0.3F}) {
        shapes::append(shrine.paper, block({0, 3.2F, z}, {9.7F, 1.5F, 0.7F}, paper_white));
    }
    return shrine;
}

Building make_gate() {
    Building gate{
        joined({block({0, 5.2F, 0}, {7.6F, 0.4F, 0.35F}, lacquer),
                block({0, 6.3F, 0}, {8.2F, 0.45F, 0.5F}, lacquer),
                block({0, 5.75F, 0}, {1.5F, 0.9F, 0.2F}, bronze), swept_roof(6.5F, {5, 1.5F}, 1.2F)}),
        {}};
    for (const float x : {-3.0F, 3.0F}) {
        shapes::append(gate.body, spar({x, 0, 0}, {x, 6.4F, 0}, 0.28F, lacquer, 8));
        shapes::append(gate.body, block({x, 0.2F, 0}, {0.9F, 1.6F, 1.3F}, masonry));
        shapes::append(gate.paper, paper_globe({x * 0.68F, 4.5F, 0}, 0.36F));
    }
    return gate;
}

Building make_lantern() {
    return {
        joined({spar({0, -1, 0}, {0, 3.1F, 0}, 0.07F, timber, 4),
                spar({0, 2.85F, -0.2F}, {0, 2.95F, 0.8F}, 0.05F, timber, 3),
                placed(shapes::cone(0.24F, 0.3F, 5), timber, {.position = lantern_flame + upwards * 0.42F})}),
        paper_globe(lantern_flame, 0.24F)};
}

}  // namespace gallery::peaks
