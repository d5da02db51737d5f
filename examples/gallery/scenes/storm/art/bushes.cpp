// Plants of leafy clumps. They come without skeletons, and the library finds them some.

#include <retroraster/kit/noise.hpp>

#include "scenes/storm/art/armature.hpp"
#include "scenes/storm/art/plants.hpp"

namespace gallery::storm {
namespace {

/// A solid heart, and sprigs that stand out of it and fray its outline.
struct Clump {
    vec3 middle;
    float radius;
    std::uint32_t bloom;
    int sides;  ///< Of the heart.
    int sprigs;
    float sprig_length;
    float lowest;        ///< The sine of the lowest sprig's elevation.
    float flatness = 1;  ///< Its height over its width.
};

void add_clump(Workbench& bench, const Clump& clump, rr::Random& random) {
    const rr::Noise noise{random.next()};
    const auto lump = [&](vec3 out) {
        return noise.smooth(out.x * 2.1F + out.y * 1.3F, out.z * 2.1F - out.y);
    };
    const auto surface = [&](vec3 out) {
        return clump.middle + out * vec3(1, clump.flatness, 1) * (clump.radius * (0.8F + 0.34F * lump(out)));
    };
    const auto green = [&](vec3 out) {
        return gradient({0x2F6830, 0x4C8C38, 0x78AC44}, 0.35F + 0.4F * out.y + 0.7F * lump(out));
    };
    const auto flowering = [&](vec3 out) {
        return math::smoothstep(
            -0.2F, 0.25F,
            noise.smooth(out.x * 2.7F - out.y + 9, out.z * 2.7F + out.y) + 0.4F * out.y + 0.02F);
    };

    MeshData heart = shapes::sphere(1, clump.sides, clump.sides * 2 / 3);
    heart.colors.clear();
    for (vec3& position : heart.positions) {
        heart.colors.push_back(
            to_rgba8(glm::mix(green(position), hex(clump.bloom), flowering(position) > 0.6F ? 0.9F : 0)));
        position = surface(position);
    }
    bench.add(Stuff::shrub, shapes::tiled(heart, 0.5F + clump.sprig_length * 3));

    MeshData leaves;
    for (int sprig = 0; sprig < clump.sprigs; ++sprig) {
        const float height = math::lerp(clump.lowest, 1, ratio(sprig, clump.sprigs));
        const vec3 out = heading(static_cast<float>(sprig) * golden_turn) * std::sqrt(1 - height * height) +
                         upwards * height;
        const vec3 astray{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const vec3 side = glm::normalize(glm::cross(out, astray));
        const vec3 way = glm::normalize(glm::cross(side, out) + out * random.between(0.1F, 0.9F));
        const float length = clump.sprig_length * random.between(0.75F, 1.25F);
        const vec3 foot = surface(out) + out * (random.between(0, 0.1F) - 0.04F * clump.radius);
        const vec3 waist = foot + way * (length * 0.45F);
        const vec3 color = random.unit() < flowering(out) * 0.9F ? hex(clump.bloom) : green(out) * 1.12F;
        add_face(leaves,
                 {foot, waist - side * (length * 0.3F), foot + way * length, waist + side * (length * 0.3F)},
                 color * random.between(0.8F, 1.1F));
        // Lit partly as the clump is, so that it reads as one mass.
        for (vec3& normal : std::span(leaves.normals).last(4)) {
            normal = glm::normalize(normal + out + upwards * 0.4F);
        }
    }
    bench.add(Stuff::leaf, leaves);
}

}  // namespace

rr::fx::Tree grow_shrub(const Materials& materials, std::uint32_t bloom) {
    rr::Random random(bloom);
    Workbench bench;
    add_clump(bench, {upwards * 0.3F, 0.72F, bloom, 8, 130, 0.17F, -0.2F}, random);
    for (int lobe = 0; lobe < 3; ++lobe) {
        const vec3 middle = heading(ratio(lobe, 3) + random.between(0, 0.15F)) * 0.55F + upwards * 0.12F;
        add_clump(bench, {middle, random.between(0.42F, 0.55F), bloom, 6, 46, 0.17F, -0.1F}, random);
    }
    return rr::fx::Tree(model_of(bench, materials), {.trunk_bend = 1.6F, .fade_from = 18, .fade_to = 28});
}

rr::fx::Tree grow_thicket(const Materials& materials) {
    rr::Random random(5);
    Workbench bench;
    add_clump(bench, {upwards * 0.15F, 1, 0x5C9C3C, 8, 70, 0.24F, -0.1F}, random);
    return rr::fx::Tree(model_of(bench, materials), {.fade_from = 12, .fade_to = 20});
}

rr::fx::Tree grow_tree(const Materials& materials, std::uint32_t bloom) {
    rr::Random random(bloom);
    Workbench bench;
    const vec3 fork(0.2F, 2.4F, 0);
    bench.add(Stuff::bark, spar(-upwards, fork, 0.26F, 0x84705C));
    for (int bough = 0; bough < 6; ++bough) {
        const float rise = ratio(bough, 5);
        const vec3 end = heading(static_cast<float>(bough) * golden_turn) * (2.7F - 2.2F * rise * rise) +
                         upwards * (3.5F + 3 * rise);
        bench.add(Stuff::bark, spar(fork, end - upwards * 0.6F, 0.1F, 0x84705C, 3));
        add_clump(bench, {end, random.between(2.1F, 2.6F), bloom, 7, 34, 0.62F, -0.3F, 0.6F}, random);
    }
    return rr::fx::Tree(model_of(bench, materials), {.trunk_bend = 1.3F, .fade_from = 20, .fade_to = 32});
}

}  // namespace gallery::storm
