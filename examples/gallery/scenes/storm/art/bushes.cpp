// Plants of leafy clumps. They come without skeletons, and the library finds them some.

#include "scenes/storm/art/armature.hpp"
#include "scenes/storm/art/plants.hpp"

namespace gallery::storm {
namespace {

/// Sprigs that hang round a dark heart, which stands for the shade inside.
struct Clump {
    vec3 middle;
    float radius;
    std::uint32_t bloom;
    float flowering;  ///< About the share of its sprigs that bear it.
    int sprigs;
    float sprig_side;
    float lowest;        ///< The sine of the lowest sprig's elevation.
    float flatness = 1;  ///< Its height over its width.
};

/// A square of the texture that hangs with its face towards `out`, more or less.
void add_sprig(MeshData& leaves, vec3 middle, vec3 out, float side, vec3 color, rr::Random& random) {
    const vec3 astray{random.between(-1, 1), random.between(-0.4F, 0.4F), random.between(-1, 1)};
    const vec3 facing = glm::normalize(out + astray * 0.6F);
    const vec3 right =
        glm::normalize(glm::cross(upwards + astray * 0.3F, facing)) * (side * random.between(0.42F, 0.58F));
    const vec3 up = glm::cross(facing, right);
    add_face(leaves, {middle - right + up, middle - right - up, middle + right - up, middle + right + up},
             color);
    // Its foot is in the shade of its top.
    std::ranges::fill(std::span(leaves.colors).last(3).first(2), to_rgba8(color * 0.8F));
}

struct BushBench {
    Workbench leaves;
    Workbench hearts;

    void add(const Clump& clump, rr::Random& random) {
        const vec3 reach = vec3(1, clump.flatness, 1) * clump.radius;
        hearts.add(Stuff::jungle, ball(clump.middle, reach * 0.64F, 0x24502A, 6));
        MeshData sprigs;
        for (int sprig = 0; sprig < clump.sprigs; ++sprig) {
            const float height = math::lerp(clump.lowest, 1, ratio(sprig, clump.sprigs));
            const vec3 level = heading(static_cast<float>(sprig) * golden_turn);
            const vec3 out = level * std::sqrt(1 - height * height) + upwards * height;
            const float proud = random.unit();
            // Even those on top hang, or they would be edge on from the ground.
            const vec3 facing = glm::normalize(out + level * 0.5F + upwards * 0.2F);
            add_sprig(sprigs, clump.middle + out * reach * math::lerp(0.66F, 1, proud), facing,
                      clump.sprig_side,
                      gradient({0x2C6030, 0x448840, 0x6CA848}, 0.15F + 0.25F * out.y + 0.6F * proud), random);
            if (random.unit() < clump.flowering * (0.7F + out.y)) {
                const vec3 petals = hex(clump.bloom) * random.between(0.85F, 1);
                add_sprig(sprigs, clump.middle + out * reach * random.between(1, 1.1F), facing,
                          clump.sprig_side * 0.68F, petals, random);
            }
        }
        leaves.add(Stuff::shrub, sprigs);
    }

    [[nodiscard]] Bush finish(const Materials& materials, const rr::fx::TreeDescription& description) const {
        return {rr::fx::Tree(model_of(leaves, materials), description), hearts.finish()};
    }
};

}  // namespace

Bush grow_shrub(const Materials& materials, std::uint32_t bloom) {
    rr::Random random(bloom);
    BushBench bench;
    bench.add({upwards * 0.3F, 0.66F, bloom, 0.95F, 40, 0.58F, -0.3F}, random);
    for (int lobe = 0; lobe < 3; ++lobe) {
        const vec3 middle = heading(ratio(lobe, 3) + random.between(0, 0.15F)) * 0.55F + upwards * 0.12F;
        bench.add({middle, random.between(0.36F, 0.46F), bloom, 0.7F, 12, 0.54F, 0}, random);
    }
    return bench.finish(materials,
                        {.trunk_bend = 0.2F, .branch_bend = 0.15F, .fade_from = 18, .fade_to = 28});
}

Bush grow_thicket(const Materials& materials) {
    rr::Random random(5);
    BushBench bench;
    bench.add({upwards * 0.2F, 1, 0, 0, 34, 0.72F, -0.15F}, random);
    return bench.finish(materials, {.trunk_bend = 0.2F, .branch_bend = 0.2F, .fade_from = 12, .fade_to = 20});
}

Bush grow_tree(const Materials& materials, std::uint32_t bloom) {
    rr::Random random(bloom);
    BushBench bench;
    const vec3 fork(0.2F, 2.4F, 0);
    bench.leaves.add(Stuff::bark, spar(-upwards, fork, 0.26F, 0x6C5C4C));
    for (int bough = 0; bough < 6; ++bough) {
        const float rise = ratio(bough, 5);
        const vec3 end = heading(static_cast<float>(bough) * golden_turn) * (2.7F - 2.2F * rise * rise) +
                         upwards * (3.5F + 3 * rise);
        bench.leaves.add(Stuff::bark, spar(fork, end - upwards * 0.3F, 0.1F, 0x6C5C4C, 3));
        bench.add({end, random.between(1.7F, 2.2F), bloom, 0.35F, 15, 2.15F, -0.5F, 0.6F}, random);
    }
    return bench.finish(materials,
                        {.trunk_bend = 0.4F, .branch_bend = 0.35F, .fade_from = 20, .fade_to = 32});
}

}  // namespace gallery::storm
