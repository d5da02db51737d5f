#include "scenes/storm/world/land.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {
namespace {

constexpr std::uint32_t bougainvillea = 0xE0388C;
constexpr std::uint32_t flamboyant = 0xE85428;
constexpr std::uint32_t fresh_green = 0x84B444;

struct PalmSite {
    vec2 place;
    std::size_t palm;  ///< The first three are the detailed ones.
    float lean_turns;  ///< As heading() has them.
};

constexpr auto palm_sites = std::to_array<PalmSite>({
    {{-14.5F, 7.4F}, 0, 0.55F}, {{-25, 6.5F}, 1, 0.62F},     {{-17.2F, -13.6F}, 2, 0.9F},
    {{-35.5F, 5.4F}, 0, 0.8F},  {{-37.5F, -6.5F}, 1, 0.85F}, {{-6.5F, -9.5F}, 0, 0.95F},
    {{-27.5F, 13}, 3, 0.7F},    {{-41, -11}, 4, 0.8F},       {{-26.5F, -12}, 4, 0.3F},
    {{-37, -17}, 3, 0.6F},      {{-44, -22}, 3, 0.75F},      {{-27, 21}, 4, 0.72F},
    {{-8, 12}, 2, 0.4F},        {{-48, -36}, 4, 0.8F},       {{-24, 31}, 3, 0.8F},
    {{-13, -17}, 4, 0.6F},      {{3, 8}, 3, 0.9F},           {{5, -9}, 4, 0.4F},
    {{-51, -52}, 3, 0.7F},      {{-26, 44}, 4, 0.7F},
});

constexpr std::size_t strip_count = 4;

class Strips {
public:
    void plant(const Workbench& plant, vec2 place, float turns, float size = 1) {
        const auto strip = static_cast<std::size_t>(std::clamp(-place.x / 11, 0.0F, strip_count - 1.0F));
        benches_[strip].add(plant, {on_ground(place), rr::turn(turns * full_turn), vec3(size)});
    }

    [[nodiscard]] std::vector<Thing> finish() const {
        std::vector<Thing> things(strip_count);
        std::ranges::transform(benches_, things.begin(), &Workbench::finish);
        return things;
    }

private:
    std::array<Workbench, strip_count> benches_;
};

void plant_gardens(Strips& strips, rr::Random& random) {
    for (const vec2 place : std::to_array<vec2>({{-5.2F, -5.6F},
                                                 {-6.4F, -6.6F},
                                                 {-5, 6.6F},
                                                 {-10.5F, 7.6F},
                                                 {-26.2F, -6},
                                                 {-21, 6.4F},
                                                 {-35.4F, -8}})) {
        const Workbench banana = grow_banana(random);
        strips.plant(banana, place, random.unit());
    }
    struct Shrub {
        vec2 place;
        float radius;
        std::uint32_t bloom;
    };
    for (const Shrub& shrub : std::to_array<Shrub>({{{-8, -6.3F}, 1.5F, bougainvillea},
                                                    {{-4.4F, -3.9F}, 0.8F, flamboyant},
                                                    {{-14.9F, -4.5F}, 0.9F, fresh_green},
                                                    {{-17.3F, -6.4F}, 1.7F, bougainvillea},
                                                    {{-24.4F, -4.8F}, 0.9F, 0xF0C830},
                                                    {{-4.6F, 4.6F}, 0.9F, bougainvillea},
                                                    {{-14, 5.8F}, 1.2F, fresh_green},
                                                    {{-18, 5.2F}, 1, flamboyant},
                                                    {{-34.4F, -4}, 0.9F, fresh_green},
                                                    {{-24, 8}, 1.2F, fresh_green},
                                                    {{-7, 8.6F}, 1.7F, fresh_green},
                                                    {{-1.6F, 4.2F}, 1.1F, fresh_green}})) {
        strips.plant(grow_shrub(random, shrub.radius, shrub.bloom), shrub.place, 0);
    }
}

/// Trees and thickets that close the view inland.
void plant_woods(Strips& strips, rr::Random& random) {
    const std::array trees{grow_tree(random, fresh_green), grow_tree(random, 0x4C8C38),
                           grow_tree(random, flamboyant)};
    const Workbench thicket = grow_shrub(random, 2.6F, 0x5C9C3C);
    constexpr int count = 34;
    for (int index = 0; index < count; ++index) {
        const vec3 way = heading(ratio(index, count));
        const vec2 place = vec2(-14, 0) + vec2(way.x * 1.3F, way.z) * random.between(20, 28);
        const float size = random.between(0.9F, 1.35F);
        if (inland(place) > 13) {
            strips.plant(trees[index % 7 == 3 ? 2 : static_cast<std::size_t>(index % 2)], place,
                         random.unit(), size);
            strips.plant(thicket, place + vec2(way.z, -way.x) * 2.5F, random.unit(), size);
        }
    }
}

void sow_verges(Strips& strips, rr::Random& random) {
    const std::array tufts{grow_grass(random), grow_grass(random), grow_fern(random)};
    for (int seed = 0; seed < 520; ++seed) {
        const float along = random.unit();
        const float x = -1.5F - 34 * along * (0.3F + 0.7F * along);
        const vec2 place(x, road_at(x) + random.between(-5.5F, 5.5F));
        const float size = random.between(0.6F, 1.15F);
        const bool fern = seed % 18 == 0 && std::abs(place.y - road_at(x)) > 2.8F;
        if (verdure(place) > 0.65F && !Village::covers(place)) {
            strips.plant(tufts[fern ? 2 : static_cast<std::size_t>(seed % 2)], place, random.unit(), size);
        }
    }
}

}  // namespace

Grove::Grove()
    : palms{grow_palm(1, 7.6F, 2.2F, 20), grow_palm(2, 8.6F, 3.2F, 20), grow_palm(3, 10, 1.4F, 20),
            grow_palm(4, 8, 2.6F, 12), grow_palm(5, 10.5F, 1.8F, 12)} {
    for (const PalmSite& site : palm_sites) {
        plantings.push_back({site.palm, {on_ground(site.place), rr::turn(site.lean_turns * full_turn)}});
    }
    Strips strips;
    rr::Random random(11);
    plant_gardens(strips, random);
    plant_woods(strips, random);
    sow_verges(strips, random);
    undergrowth = strips.finish();
}

}  // namespace gallery::storm
