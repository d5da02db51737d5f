#include "scenes/storm/art/plants.hpp"

namespace gallery::storm {
namespace {

constexpr float golden_turn = 0.382F;

/// The midrib of a leaf, which sets out at `rise` radians above the level and arches over by `droop`.
struct Rib {
    vec3 root;
    vec3 outward;
    float length;
    float rise;
    float droop;

    [[nodiscard]] vec3 direction(float along) const {
        const float angle = rise - droop * along;
        return outward * math::cos(angle) + upwards * math::sin(angle);
    }
    /// Along the chord of its arc.
    [[nodiscard]] vec3 point(float along) const {
        return root + direction(along / 2) * (2 * length / droop * math::sin(droop * along / 2));
    }
    [[nodiscard]] vec3 sideways() const { return glm::cross(upwards, outward); }
};

void add_frond(MeshData& mesh, const Rib& rib, int leaflets, vec3 color, rr::Random& random) {
    const float spacing = 0.88F / static_cast<float>(leaflets);
    const bool fine = leaflets > 12;
    for (int leaflet = 0; leaflet < leaflets; ++leaflet) {
        const float along = 0.12F + spacing * static_cast<float>(leaflet);
        const vec3 root = rib.point(along);
        const vec3 next = rib.point(along + spacing * 1.1F);
        const float reach = rib.length * (0.07F + 0.17F * wave(0.06F + along * 0.42F));
        for (const float side : {-1.0F, 1.0F}) {
            const vec3 out =
                glm::normalize(rib.sideways() * side + rib.direction(along) * (0.25F + along * 0.9F)) * reach;
            const vec3 tip = root + out * 0.85F - upwards * (reach * random.between(0.35F, 0.75F));
            const vec3 shade = color * random.between(0.88F, 1.1F);
            if (fine) {
                const vec3 knee = out * 0.5F - upwards * (reach * 0.1F);
                add_face(mesh, {root + knee, root, glm::mix(root, next, 0.75F) + knee}, shade);
                add_face(mesh, {root + knee, glm::mix(root, next, 0.75F) + knee, tip}, shade);
            } else {
                add_face(mesh, {root, next, tip}, shade);
            }
        }
    }
    for (int piece = 0; fine && piece < 4; ++piece) {
        const vec3 from = rib.point(ratio(piece, 4));
        const vec3 to = rib.point(ratio(piece + 1, 4));
        const vec3 half = rib.sideways() * (rib.length * 0.008F);
        add_face(mesh, {from - half, to - half, to + half, from + half},
                 glm::mix(color, hex(0xC8C860), 0.5F));
    }
}

/// Its panels hang by different amounts, which tears it as the wind does.
void add_paddle(MeshData& mesh, const Rib& rib, vec3 color, rr::Random& random) {
    constexpr int panels = 8;
    for (const float side : {-1.0F, 1.0F}) {
        float hang = 0.1F;
        for (int panel = 0; panel < panels; ++panel) {
            hang = random.below(3) == 0 ? random.between(0, 0.7F) : hang;
            const auto edge = [&](float along) {
                const float width =
                    rib.length * 0.16F * std::sqrt(std::max(wave((along - 0.1F) / 1.8F), 0.0F));
                return rib.point(along) + glm::normalize(rib.sideways() * side - upwards * hang) * width;
            };
            const float from = 0.1F + 0.9F * ratio(panel, panels);
            const float to = 0.1F + 0.9F * ratio(panel + 1, panels);
            add_face(mesh, {rib.point(from), rib.point(to), edge(to), edge(from)}, color);
        }
    }
}

/// Cards of leaves that are lit as the ball that they fill, from whichever side they are seen.
MeshData leafy_ball(rr::Random& random, float radius, int cards, std::uint32_t bloom) {
    MeshData mesh;
    for (int card = 0; card < cards; ++card) {
        const float height = ratio(card, cards);
        const vec3 out = heading(static_cast<float>(card) * golden_turn) * std::sqrt(1 - height * height) +
                         upwards * height;
        const vec3 middle = out * (radius * random.between(0.55F, 0.85F));
        const glm::quat tilt = rr::facing(out + vec3{random.between(-0.7F, 0.7F), random.between(-0.5F, 0.5F),
                                                     random.between(-0.7F, 0.7F)});
        const float half = radius * 2.5F / std::sqrt(static_cast<float>(cards));
        const vec3 right = tilt * x_axis * half;
        const vec3 up = tilt * upwards * half;
        const vec3 green = gradient({0x2F6A30, 0x4C8C38, 0x74A840}, height * 0.6F + random.between(0, 0.4F));
        add_face(mesh, {middle - right + up, middle - right - up, middle + right - up, middle + right + up},
                 random.unit() < 0.2F + height * 0.45F ? hex(bloom) : green);
        std::ranges::fill(std::span(mesh.normals).last(4), glm::normalize(out + upwards * 0.5F));
    }
    const std::vector fronts = mesh.indices;
    mesh.indices.insert(mesh.indices.end(), fronts.rbegin(), fronts.rend());
    return mesh;
}

}  // namespace

Palm grow_palm(std::uint32_t seed, float height, float lean, int leaflets) {
    rr::Random random(seed);
    const bool fine = leaflets > 12;
    const auto spine = [&](float along) {
        return vec3(0, height * along - 0.3F, lean * along * (2 - along));
    };
    Workbench trunk;
    const MeshData stem = shapes::tube({fine ? 8 : 5, fine ? 10 : 5}, [&](float along) {
        return shapes::TubeSection{spine(along), 0.17F - 0.06F * along + 0.14F * math::exp(-along * 12),
                                   to_rgba8(gradient({0x94826C, 0xB4A48C, 0xA08C68}, along))};
    });
    trunk.add(Stuff::bark, game::repeated(stem, {1, height}));

    Workbench head;
    MeshData leaves;
    const int fronds = fine ? 19 : 16;
    for (int frond = 0; frond < fronds; ++frond) {
        const float age = ratio(frond, fronds - 1);
        const Rib rib{{},
                      heading(static_cast<float>(frond) * golden_turn),
                      random.between(3.3F, 4) - 0.5F * (1 - age),
                      1.35F - 1.75F * age,
                      random.between(0.9F, 1.35F)};
        add_frond(leaves, rib, leaflets,
                  gradient({0x7CB040, 0x4C9438, 0x2F7D3A, 0x3C8034, 0x5C8C34, 0xA89848}, age), random);
    }
    head.add(Stuff::leaf, leaves);
    for (int nut = 0; fine && nut < 5; ++nut) {
        head.add(Stuff::bark,
                 ball(heading(ratio(nut, 5)) * 0.22F - upwards * 0.25F, {0.13F, 0.16F, 0.13F}, 0x9CA040, 5));
    }
    return {trunk.finish(), head.finish(), spine(1)};
}

Workbench grow_banana(rr::Random& random) {
    Workbench bench;
    const float height = random.between(1.3F, 1.9F);
    bench.add(Stuff::leaf,
              turned({{0.13F, -0.2F}, {0.09F, height * 0.6F}, {0.04F, height + 0.3F}}, 0x8C9C4C, 6));
    MeshData leaves;
    for (int leaf = 0; leaf < 9; ++leaf) {
        const float age = ratio(leaf, 8);
        const Rib rib{upwards * height, heading(static_cast<float>(leaf) * golden_turn),
                      random.between(1.8F, 2.4F), 1.45F - 0.75F * age, 0.6F + 1.5F * age};
        add_paddle(leaves, rib, gradient({0x8CC048, 0x5CA43C, 0x489038, 0x749C38}, age), random);
    }
    bench.add(Stuff::leaf, leaves);
    return bench;
}

Workbench grow_fern(rr::Random& random) {
    MeshData leaves;
    for (int frond = 0; frond < 9; ++frond) {
        const float age = ratio(frond, 8);
        add_frond(leaves,
                  {{},
                   heading(static_cast<float>(frond) * golden_turn),
                   random.between(0.9F, 1.2F),
                   1.4F - 0.6F * age,
                   1.3F},
                  9, gradient({0x78B444, 0x3C8838}, age), random);
    }
    Workbench bench;
    bench.add(Stuff::leaf, leaves);
    return bench;
}

Workbench grow_grass(rr::Random& random) {
    MeshData blades;
    for (int blade = 0; blade < 12; ++blade) {
        const vec3 out = heading(random.unit());
        const vec3 root = out * random.between(0, 0.22F) - upwards * 0.03F;
        const vec3 half = glm::cross(upwards, out) * 0.022F;
        const float tall = random.between(0.18F, 0.45F);
        const vec3 tip = root + (upwards + out * random.between(0.2F, 0.9F)) * tall;
        add_face(blades, {root - half, root + half, tip},
                 gradient({0x588C34, 0x84AC44, 0xB4B860}, random.unit()));
    }
    Workbench bench;
    bench.add(Stuff::leaf, blades);
    return bench;
}

Workbench grow_shrub(rr::Random& random, float radius, std::uint32_t bloom) {
    Workbench bench;
    bench.add(Stuff::shrub, leafy_ball(random, radius, 26, bloom));
    return bench;
}

Workbench grow_tree(rr::Random& random, std::uint32_t bloom) {
    Workbench bench;
    const vec3 fork(0.2F, 2.4F, 0);
    bench.add(Stuff::bark, spar(-upwards, fork, 0.26F, 0x84705C));
    for (int bough = 0; bough < 5; ++bough) {
        const vec3 end = bough == 0 ? upwards * 5.6F
                                    : heading(ratio(bough, 4)) * 2.2F + upwards * random.between(3.4F, 4.8F);
        bench.add(Stuff::bark, spar(fork, end + upwards, 0.1F, 0x84705C, 3));
        bench.add(Stuff::shrub, shapes::transformed(leafy_ball(random, 2.3F, 20, bloom), {end}));
    }
    return bench;
}

}  // namespace gallery::storm
