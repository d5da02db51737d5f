// Plants with fronds. They are rigged by hand, and each level of detail has the same skeleton.

#include "scenes/storm/art/plants.hpp"

#include "scenes/storm/art/armature.hpp"

namespace gallery::storm {
namespace {

/// The midrib of a leaf, which sets out at `rise` radians above the level and arches over by `droop`.
struct Rib {
    vec3 root;
    vec3 outward;
    float length;
    float rise;
    float droop;
    Stem stem{0, 0, 1};

    [[nodiscard]] vec3 direction(float along) const {
        const float angle = rise - droop * along;
        return outward * math::cos(angle) + upwards * math::sin(angle);
    }
    /// Along the chord of its arc.
    [[nodiscard]] vec3 point(float along) const {
        return root + direction(along / 2) * (2 * length / droop * math::sin(droop * along / 2));
    }
    [[nodiscard]] vec3 sideways() const { return glm::cross(upwards, outward); }
    /// The way that its upper side faces.
    [[nodiscard]] vec3 face(float along) const { return glm::cross(direction(along), sideways()); }

    void rig(Armature& armature, int base, int joints) {
        stem = armature.add_stem(base, joints, [this](float along) { return point(along); });
    }
};

/// A sheet whose second coordinate runs along `stem`, from `from` to `to`.
MeshData bound_along(MeshData sheet, const Stem& stem, float from = 0, float to = 1) {
    for (const vec2 uv : sheet.uvs) {
        sheet.joints.push_back(stem.weights_at(math::lerp(from, to, uv.y)));
    }
    return sheet;
}

/// A pipe along `stem`, which is taller than it is wide.
MeshData bound_by_height(MeshData pipe, const Stem& stem, float foot, float top) {
    for (const vec3 position : pipe.positions) {
        pipe.joints.push_back(stem.weights_at((position.y - foot) / (top - foot)));
    }
    return pipe;
}

void add_midrib(MeshData& mesh, const Rib& rib, int pieces, float width, vec3 color) {
    const auto strip = [&](vec2 at) {
        return shapes::SurfacePoint{rib.point(at.y) +
                                        rib.sideways() * ((at.x - 0.5F) * width * (1 - 0.85F * at.y)) +
                                        rib.face(at.y) * 0.01F,
                                    to_rgba8(color)};
    };
    shapes::append(mesh, bound_along(shapes::surface({1, pieces}, strip), rib.stem));
}

/// Leaflets that are `bent` have two triangles, and the frond a midrib.
void add_frond(MeshData& mesh, const Rib& rib, int leaflets, bool bent, vec3 color, rr::Random& random) {
    const float spacing = 0.88F / static_cast<float>(leaflets);
    for (int leaflet = 0; leaflet < leaflets; ++leaflet) {
        const float along = 0.12F + spacing * static_cast<float>(leaflet);
        const vec3 root = rib.point(along);
        const vec3 next = rib.point(along + spacing);
        const float reach = rib.length * (0.07F + 0.17F * wave(0.06F + along * 0.42F));
        for (const float side : {-1.0F, 1.0F}) {
            const vec3 out =
                glm::normalize(rib.sideways() * side + rib.direction(along) * (0.25F + along * 0.9F)) * reach;
            const vec3 tip = root + out * 0.85F - upwards * (reach * random.between(0.35F, 0.75F));
            const vec3 shade = color * random.between(0.88F, 1.1F);
            if (bent) {
                const vec3 knee = out * 0.5F - upwards * (reach * 0.1F);
                add_face(mesh, {root + knee, root, glm::mix(root, next, 0.8F) + knee, tip}, shade);
                rib.stem.bind(mesh, along);
            } else {
                add_face(mesh, {root, next, tip}, shade);
                mesh.joints.insert(mesh.joints.end(),
                                   {rib.stem.weights_at(along), rib.stem.weights_at(along + spacing)});
                rib.stem.bind(mesh, along);
            }
        }
    }
    if (bent) {
        add_midrib(mesh, rib, 5, rib.length * 0.022F, glm::mix(color, hex(0xA8B058), 0.4F));
    }
}

/// One half of a banana leaf, between two tears. It arches out from a furrow, and its edge hangs by `hang`.
MeshData leaf_panel(const Rib& rib, float side, vec2 stretch, float hang, rr::Size cells, vec3 color) {
    const auto shape = [&](vec2 at) {
        const float out = side > 0 ? at.x : 1 - at.x;
        const float along = math::lerp(stretch.x, stretch.y, at.y + (0.5F - at.y) * 0.1F * out);
        const float width =
            rib.length * 0.15F * std::sqrt(std::sqrt(std::max(wave((along - 0.16F) / 1.68F), 0.0F)));
        const float rise = out * (0.5F - (0.5F + hang) * out);
        const vec3 across = rib.sideways() * (side * out * (1 - 0.3F * hang * out)) + rib.face(along) * rise +
                            rib.direction(along) * (0.25F * out);
        const vec3 shade = color * (0.82F + 0.26F * out);
        return shapes::SurfacePoint{rib.point(along) + across * width,
                                    to_rgba8(glm::mix(shade, hex(0xA89848), out * out * hang * 0.3F))};
    };
    return bound_along(shapes::surface(cells, shape), rib.stem, stretch.x, stretch.y);
}

/// The older it is, from 0 to 1, the more the wind has torn it.
void add_paddle(MeshData& mesh, const Rib& rib, float age, bool fine, rr::Random& random) {
    const vec3 color = gradient({0x589840, 0x3C8438, 0x307434, 0x3C7834, 0x5C7C34}, age);
    for (const float side : {-1.0F, 1.0F}) {
        const float first = random.between(0.34F, 0.5F);
        const std::array tears{0.16F, first, first + random.between(0.1F, 0.2F), random.between(0.78F, 0.86F),
                               1.0F};
        for (std::size_t panel = 0; panel + 1 < tears.size(); ++panel) {
            const float hang = 0.1F + age * random.between(0.1F, 1);
            const bool is_end = panel == 0 || panel + 2 == tears.size();
            const rr::Size cells{fine ? 2 : 1, fine && is_end ? 2 : 1};
            shapes::append(mesh, leaf_panel(rib, side, {tears[panel], tears[panel + 1]}, hang, cells,
                                            color * random.between(0.93F, 1.07F)));
        }
    }
    add_midrib(mesh, rib, fine ? 7 : 4, 0.075F, hex(0xA8C060));
}

struct PalmDetail {
    rr::Size trunk_cells;
    int leaflets;  ///< On each side of a frond.
    bool close;
};

rr::Model palm_model(const Materials& materials, std::uint32_t seed, float height, float lean,
                     const PalmDetail& detail) {
    const auto spine = [&](float along) {
        return vec3(0, height * along - 0.3F, lean * along * (2 - along));
    };
    const vec3 top = spine(1);
    Armature armature;
    const Stem trunk = armature.add_stem(0, 5, spine);
    const Stem crown = armature.add_stem(trunk.last(), 1, [&](float) { return top; });

    Workbench bench;
    const MeshData stem = shapes::tube(detail.trunk_cells, [&](float along) {
        return shapes::TubeSection{spine(along), 0.17F - 0.06F * along + 0.14F * math::exp(-along * 12),
                                   to_rgba8(gradient({0x94826C, 0xB4A48C, 0xA08C68}, along))};
    });
    bench.add(Stuff::bark, bound_by_height(game::repeated(stem, {1, height}), trunk, 0, top.y));
    for (int nut = 0; detail.close && nut < 5; ++nut) {
        MeshData coconut =
            ball(top + heading(ratio(nut, 5)) * 0.22F - upwards * 0.25F, {0.13F, 0.16F, 0.13F}, 0x9CA040, 5);
        trunk.bind(coconut, 1);
        bench.add(Stuff::bark, coconut);
    }

    MeshData leaves;
    constexpr int fronds = 18;
    for (int frond = 0; frond < fronds; ++frond) {
        rr::Random random(seed, frond);
        const float age = ratio(frond, fronds - 1);
        Rib rib{top, heading(static_cast<float>(frond) * golden_turn),
                random.between(3.3F, 4) - 0.5F * (1 - age), 1.35F - 1.75F * age, random.between(0.9F, 1.35F)};
        rib.rig(armature, crown.last(), 3);
        add_frond(leaves, rib, detail.leaflets, detail.close,
                  gradient({0x4C9040, 0x2F7D3A, 0x286C34, 0x2C7034, 0x3C7432, 0x847C3C}, age), random);
    }
    bench.add(Stuff::leaf, leaves);
    return armature.skin(bench, materials);
}

rr::Model banana_model(const Materials& materials, std::uint32_t seed, bool fine) {
    rr::Random random(seed);
    const float height = random.between(1.3F, 1.9F);
    Armature armature;
    const Stem stalk = armature.add_stem(0, 2, [&](float along) { return upwards * (height * along); });
    Workbench bench;
    const MeshData sheaths = turned(
        {{0.15F, -0.2F}, {0.11F, height * 0.3F}, {0.09F, height * 0.65F}, {0.05F, height + 0.15F}}, 0, 6);
    const auto paint = [&](vec3 at) {
        return glm::vec4(gradient({0x6C5438, 0x84884C, 0x7CA048}, at.y / height + at.x * 2), 1);
    };
    bench.add(Stuff::leaf, bound_by_height(brushed(sheaths, paint), stalk, 0, height));

    MeshData leaves;
    for (int leaf = 0; leaf < 9; ++leaf) {
        const float age = ratio(leaf, 8);
        Rib rib{upwards * (height - 0.2F * age), heading(static_cast<float>(leaf) * golden_turn),
                random.between(1.8F, 2.4F), 1.45F - 0.7F * age, 0.8F + 1.5F * age};
        rib.rig(armature, stalk.last(), 3);
        add_paddle(leaves, rib, age, fine, random);
    }
    bench.add(Stuff::leaf, leaves);
    return armature.skin(bench, materials);
}

}  // namespace

rr::fx::Tree grow_palm(const Materials& materials, std::uint32_t seed, float height, float lean) {
    rr::fx::Tree palm(palm_model(materials, seed, height, lean, {{8, 10}, 20, true}),
                      {.trunk_bend = 1.8F, .branch_bend = 1.15F, .fade_from = 45, .fade_to = 75});
    palm.simplify_beyond(16, palm_model(materials, seed, height, lean, {{5, 6}, 14, false}));
    palm.simplify_beyond(45, palm_model(materials, seed, height, lean, {{4, 5}, 7, false}));
    return palm;
}

rr::fx::Tree grow_banana(const Materials& materials, std::uint32_t seed) {
    rr::fx::Tree banana(banana_model(materials, seed, true),
                        {.branch_bend = 0.8F, .fade_from = 35, .fade_to = 55});
    banana.simplify_beyond(18, banana_model(materials, seed, false));
    return banana;
}

Workbench grow_fern(rr::Random& random) {
    MeshData leaves;
    for (int frond = 0; frond < 9; ++frond) {
        const float age = ratio(frond, 8);
        const Rib rib{{},
                      heading(static_cast<float>(frond) * golden_turn),
                      random.between(0.9F, 1.2F),
                      1.4F - 0.6F * age,
                      1.3F};
        add_frond(leaves, rib, 9, false, gradient({0x58983C, 0x2C7434}, age), random);
    }
    leaves.joints.clear();
    Workbench bench;
    bench.add(Stuff::leaf, leaves);
    return bench;
}

rr::fx::Tree sew_pennants(const Materials& materials, const Bunting& bunting) {
    constexpr std::array<std::uint32_t, 5> dyes{0xE84838, 0xF8C838, 0x30A8D8, 0xF8F4E8, 0x48B060};
    const vec3 end = bunting.to - bunting.from;
    const int flags = nearest(glm::length(end) / 0.45F);
    Armature armature;
    MeshData pennants;
    for (int flag = 1; flag + 1 < flags; ++flag) {
        const vec3 left = hanging({}, end, bunting.sag, ratio(flag, flags));
        const vec3 right = hanging({}, end, bunting.sag, ratio(flag * 3 + 2, flags * 3));
        const vec3 middle = (left + right) / 2.0F;
        const Stem cloth =
            armature.add_stem(0, 3, [&](float along) { return middle - upwards * (0.25F * along); });
        add_face(pennants, {right, left, middle - upwards * 0.38F},
                 hex(dyes[static_cast<std::size_t>(flag) % dyes.size()]));
        pennants.joints.insert(pennants.joints.end(), 2, cloth.weights_at(0));
        cloth.bind(pennants, 1);
    }
    Workbench bench;
    bench.add(Stuff::cloth, pennants);
    return rr::fx::Tree(armature.skin(bench, materials), {.branch_bend = 2});
}

}  // namespace gallery::storm
