#include "scenes/storm/world/grove.hpp"

#include "scenes/storm/art/armature.hpp"
#include "scenes/storm/world/land.hpp"
#include "scenes/storm/world/village.hpp"

namespace gallery::storm {
namespace {

constexpr std::uint32_t bougainvillea = 0xE0388C;
constexpr std::uint32_t flamboyant = 0xE85428;
constexpr std::uint32_t fresh_green = 0x68A040;

struct PalmSite {
    vec2 place;
    std::size_t palm;
    float lean_turns;  ///< As heading() has them.
};

constexpr auto palm_sites = std::to_array<PalmSite>({
    {{-14.5F, 7.4F}, 0, 0.55F}, {{-25, 6.5F}, 1, 0.54F},     {{-17.2F, -13.6F}, 2, 0.9F},
    {{-35.5F, 5.4F}, 0, 0.6F},  {{-37.5F, -6.5F}, 1, 0.85F}, {{-6.5F, -9.5F}, 0, 0.95F},
    {{-27.5F, 13}, 3, 0.7F},    {{-41, -11}, 4, 0.55F},      {{-26.5F, -12}, 4, 0.3F},
    {{-37, -17}, 3, 0.6F},      {{-44, -22}, 3, 0.75F},      {{-27, 21}, 4, 0.72F},
    {{-8, 12}, 2, 0.4F},        {{-48, -36}, 4, 0.8F},       {{-24, 31}, 3, 0.8F},
    {{-13, -17}, 4, 0.6F},      {{3, 8}, 3, 0.9F},           {{5, -9}, 4, 0.4F},
    {{-51, -52}, 3, 0.7F},      {{-26, 44}, 4, 0.7F},
});

constexpr auto banana_sites = std::to_array<vec2>(
    {{-5.2F, -5.6F}, {-6.4F, -6.6F}, {-5, 6.6F}, {-10.5F, 7.6F}, {-26.2F, -6}, {-21, 6.4F}, {-35.4F, -8}});

constexpr std::array<std::uint32_t, 4> shrub_blooms{bougainvillea, flamboyant, fresh_green, 0xF0C830};

struct ShrubSite {
    vec2 place;
    float radius;
    std::size_t bloom;
};

constexpr auto shrub_sites = std::to_array<ShrubSite>({
    {{-8, -6.3F}, 1.5F, 0},
    {{-4.4F, -3.9F}, 0.8F, 1},
    {{-14.9F, -4.5F}, 0.9F, 2},
    {{-17.3F, -6.4F}, 1.7F, 0},
    {{-24.4F, -4.8F}, 0.9F, 3},
    {{-4.6F, 4.6F}, 0.9F, 0},
    {{-14, 5.8F}, 1.2F, 2},
    {{-18, 5.2F}, 1, 1},
    {{-34.4F, -4}, 0.9F, 2},
    {{-24, 8}, 1.2F, 2},
    {{-7, 8.6F}, 1.7F, 2},
    {{-1.6F, 4.2F}, 1.1F, 2},
});

/// The edge of the jungle, which runs behind the woods and away along both shores.
constexpr auto jungle_edge = std::to_array<vec2>({{-12, 80},
                                                  {-12, 34},
                                                  {8, 31},
                                                  {24, 17},
                                                  {29, 0},
                                                  {24, -17},
                                                  {8, -31},
                                                  {-14, -34},
                                                  {-31, -36},
                                                  {-38, -80}});

rr::fx::Weather becalmed(rr::fx::Weather weather) {
    weather.parameters.wind_speed = 0;
    return weather;
}

}  // namespace

Grove::Grove(const Materials& materials) : materials_(&materials) {
    rr::Random random(11);
    plant_palms();
    plant_gardens(random);
    plant_woods(random);
    plant_ferns(random);
}

void Grove::hang(const Bunting& bunting) {
    species_.push_back({"bunting", sew_pennants(*materials_, bunting), {{bunting.from}}});
}

void Grove::add_at_rest(rr::Scene& scene, Report& names) {
    add_trees(scene, becalmed({}), 0, names);
}

void Grove::add_to(rr::Scene& scene, const rr::fx::Weather& weather, Report& names) {
    const rr::fx::Weather felt = bends ? weather : becalmed(weather);
    add_trees(scene, felt, -1, names);
    lawn_.add_to(scene, *materials_, felt, names.id_of("grass"));
}

void Grove::add_trees(rr::Scene& scene, const rr::fx::Weather& weather, int low_layer, Report& names) {
    for (Species& species : species_) {
        const rr::Style style{.layer = species.hearts.parts.empty() ? 0 : low_layer,
                              .id = names.id_of(species.name)};
        for (const rr::Transform& place : species.places) {
            species.tree.add_to(scene, weather, place, style);
            species.hearts.add_to(scene, *materials_, place, {.id = style.id});
        }
    }
}

void Grove::Species::plant(vec2 place, float turns, float size) {
    places.push_back({on_ground(place), rr::turn(turns * full_turn), vec3(size)});
}

std::size_t Grove::add_species(std::string_view name, rr::fx::Tree tree) {
    species_.push_back({name, std::move(tree)});
    return species_.size() - 1;
}

std::size_t Grove::add_species(std::string_view name, Bush bush) {
    const std::size_t index = add_species(name, std::move(bush.leaves));
    species_[index].hearts = std::move(bush.hearts);
    return index;
}

void Grove::plant_palms() {
    const auto add = [this](std::uint32_t seed, float height, float lean) {
        return add_species("palm", grow_palm(*materials_, seed, height, lean));
    };
    const std::array palms{add(1, 7.6F, 2.2F), add(2, 8.6F, 3.2F), add(3, 10, 1.4F), add(4, 8, 2.6F),
                           add(5, 10.5F, 1.8F)};
    for (const PalmSite& site : palm_sites) {
        species_[palms[site.palm]].plant(site.place, site.lean_turns);
    }
}

void Grove::plant_gardens(rr::Random& random) {
    const auto add = [this](std::uint32_t seed) {
        return add_species("banana", grow_banana(*materials_, seed));
    };
    const std::array bananas{add(1), add(2), add(3)};
    for (std::size_t site = 0; site < banana_sites.size(); ++site) {
        species_[bananas[site % bananas.size()]].plant(banana_sites[site], random.unit());
    }
    const std::size_t shrubs = species_.size();
    for (const std::uint32_t bloom : shrub_blooms) {
        add_species("shrub", grow_shrub(*materials_, bloom));
    }
    for (const ShrubSite& site : shrub_sites) {
        species_[shrubs + site.bloom].plant(site.place, random.unit(), site.radius);
    }
}

/// Trees and thickets that close the view inland.
void Grove::plant_woods(rr::Random& random) {
    const auto add = [this](std::uint32_t bloom) {
        return add_species("tree", grow_tree(*materials_, bloom));
    };
    const std::array trees{add(fresh_green), add(0x3C8038), add(flamboyant)};
    const std::size_t thicket = add_species("thicket", grow_thicket(*materials_));
    constexpr int count = 34;
    for (int index = 0; index < count; ++index) {
        const vec3 way = heading(ratio(index, count));
        const vec2 place = vec2(-14, 0) + vec2(way.x * 1.3F, way.z) * random.between(20, 28);
        const float size = random.between(0.9F, 1.35F);
        if (inland(place) > 13) {
            species_[trees[index % 7 == 3 ? 2 : index % 2]].plant(place, random.unit(), size);
            if (index % 2 == 0) {
                species_[thicket].plant(place + vec2(way.z, -way.x) * 2.5F, random.unit(), size * 2.2F);
            }
        }
    }
    for (std::size_t leg = 1; leg < jungle_edge.size(); ++leg) {
        const int steps = nearest(glm::distance(jungle_edge[leg - 1], jungle_edge[leg]) / 6.5F);
        for (int step = 0; step < steps; ++step) {
            const float size = random.between(5, 6.8F);
            species_[thicket].plant(glm::mix(jungle_edge[leg - 1], jungle_edge[leg], ratio(step, steps)),
                                    random.unit(), size);
        }
    }
}

void Grove::plant_ferns(rr::Random& random) {
    const std::size_t fern =
        add_species("fern", rr::fx::Tree(model_of(grow_fern(random), *materials_),
                                         {.branch_bend = 0.6F, .fade_from = 14, .fade_to = 22}));
    for (int seed = 0; seed < 26; ++seed) {
        const float x = random.between(-34, -1.5F);
        const vec2 place(x, road_at(x) + random.between(3, 6.5F) * (seed % 2 == 0 ? 1.0F : -1.0F));
        const float size = random.between(0.6F, 1.15F);
        if (verdure(place) > 0.65F && !Village::covers(place)) {
            species_[fern].plant(place, random.unit(), size);
        }
    }
}

}  // namespace gallery::storm
