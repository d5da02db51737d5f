#include "scenes/peaks/world/landscape.hpp"

#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"
#include "frame/parallel.hpp"
#include "scenes/peaks/art/pine.hpp"
#include "scenes/peaks/art/textures.hpp"
#include "scenes/peaks/world/ground.hpp"
#include "scenes/peaks/world/layout.hpp"

namespace gallery::peaks {
namespace {

/// There are this many pines of the cliffs, and then as many of the valley.
constexpr int pine_kinds = 4;
constexpr float ground_side = 25600;
constexpr float least_chunk_side = 100;
/// The valley is planted in squares: two rows along the path.
constexpr int valley_plots = 20;
constexpr float plot_side = 90;
/// Massifs whose summits are thicker than this are never seen from close by.
constexpr float thickest_visited = 42;

/// A level gives way to a finer when its triangles would be this many pixels across.
constexpr float coarsest_pixels = 12;
/// The pixels that a tree is high when it takes each finer level, and when it first shows.
constexpr float finest_tree_pixels = 100;
constexpr float middling_tree_pixels = 24;
constexpr float least_tree_pixels = 3;
constexpr float usual_tree_height = 14;
constexpr float least_boulder_pixels = 2;

void add_cluster(const Massif& massif, std::uint32_t seed, bool built_on, std::vector<Pillar>& pillars) {
    rr::Random random(seed);
    const auto add = [&](vec2 offset, float top, float radius, float crown) {
        const vec2 place = massif.place + offset;
        pillars.emplace_back(PillarPlan{raised(place, top), ground_height(place) - radius, radius,
                                        offset / massif.radius * massif.flare * 0.3F, massif.flare, crown,
                                        random.next()});
    };
    add({}, massif.top, massif.radius, built_on ? platform_crown : 0.95F);
    const vec2 ridge = on_map(heading(random.between(-0.2F, 0.1F)));
    float turns = random.unit();
    for (int index = 1; index < massif.pillars; ++index) {
        turns += random.between(0.33F, 0.43F);
        const float out = ratio(index, massif.pillars - 1);
        const vec2 way = on_map(heading(turns));
        const vec2 offset = glm::mix(way, ridge * glm::dot(way, ridge), 0.35F) * massif.radius *
                            math::lerp(0.95F, massif.spread, out);
        const float top = massif.top - massif.drop * (0.1F + 0.9F * out) * random.between(0.6F, 1.15F);
        const float radius = massif.radius * random.between(0.55F, 0.95F);
        add(offset, top, radius, random.between(0.35F, 1));
    }
}

bool visited(std::span<const Pillar> cluster) {
    return cluster.front().plan().radius < thickest_visited;
}

/// A mesh keeps its data. This hands it a copy, which has none of the spare room that growing leaves.
rr::Mesh trimmed_mesh(const MeshData& data) {
    return rr::Mesh(data);
}

/// `make` gives the data of each level from `finest` on, which stands in for any finer.
Chunk chunk_of(float grain, int finest, const auto& make) {
    Chunk chunk{{}, grain};
    for (int level = detail_levels - 1; level >= 0; --level) {
        chunk.levels[level] = level < finest ? chunk.levels[finest] : trimmed_mesh(make(level));
    }
    return chunk;
}

struct GroundSquare {
    vec2 middle;
    float side;
};

/// The leaves of a quadtree that is finest along the path.
void divide_ground(const GroundSquare& square, std::vector<GroundSquare>& leaves) {
    const vec2 gap = glm::abs(square.middle - vec2(std::clamp(square.middle.x, path_start, path_end), 0));
    if (square.side <= least_chunk_side || std::max(gap.x, gap.y) >= square.side * 0.9F) {
        leaves.push_back(square);
        return;
    }
    for (const vec2 corner : {vec2(-1, -1), vec2(1, -1), vec2(-1, 1), vec2(1, 1)}) {
        divide_ground({square.middle + corner * (square.side / 4), square.side / 2}, leaves);
    }
}

const rr::Mesh& level_for(const Eyesight& sight, const Chunk& chunk) {
    const float pixels = chunk.grain * sight.magnification(chunk.levels.back().bounds());
    return chunk.levels[static_cast<int>(pixels * 2 < coarsest_pixels) +
                        static_cast<int>(pixels * 4 < coarsest_pixels)];
}

}  // namespace

float Eyesight::magnification(const rr::Bounds& bounds) const {
    const float distance = std::max(glm::distance(eye, glm::clamp(eye, bounds.low, bounds.high)), 1.0F);
    return focal_length / distance / (1 + distance * murk * distance * murk);
}

Landscape::Landscape(const rr::Execution& execution)
    : granite_{.map = {paint_granite()}},
      turf_{.map = {paint_turf()}},
      needles_{.map = {paint_needles(), rr::Wrap::clamp, rr::Wrap::clamp},
               .blending = rr::Blending::cutout,
               .cutoff = 100,
               .two_sided = true} {
    for (int kind = 0; kind < 2 * pine_kinds; ++kind) {
        pines_.push_back(chunk_of(0, 0, [&](int level) {
                             return make_pine(kind + 70, kind < pine_kinds ? 1 : 0.25F, level);
                         }).levels);
    }
    std::vector<std::size_t> starts{0};
    for (const std::span<const Massif> range :
         {std::span<const Massif>(massifs), std::span<const Massif>(crags)}) {
        for (const Massif& massif : range) {
            add_cluster(massif, static_cast<std::uint32_t>(99 + starts.size()), &massif == range.data(),
                        pillars_);
            starts.push_back(pillars_.size());
        }
    }
    const std::size_t clusters = starts.size() - 1;
    rock_.resize(pillars_.size());
    groves_.resize(clusters + valley_plots);
    in_parallel(execution, groves_.size(), [&](std::size_t index) {
        if (index >= clusters) {
            groves_[index] = plant_valley(static_cast<int>(index - clusters));
            return;
        }
        const std::span cluster =
            std::span(pillars_).subspan(starts[index], starts[index + 1] - starts[index]);
        groves_[index] = plant_massif(cluster);
        std::ranges::transform(cluster, &rock_[starts[index]], [&](const Pillar& pillar) {
            return chunk_of(pillar.plan().radius * 0.17F, visited(cluster) ? 0 : 1,
                            [&](int level) { return pillar.mesh(level, cluster); });
        });
    });
    std::erase_if(groves_, [](const Grove& grove) { return grove.trees.empty(); });

    constexpr int stretches = 12;
    constexpr float stretch = (path_end - path_start) / stretches;
    boulders_.resize(stretches);
    in_parallel(execution, stretches, [&](std::size_t index) {
        boulders_[index] = rr::Mesh(make_boulders(path_start + stretch * static_cast<float>(index), stretch));
    });

    std::vector<GroundSquare> squares;
    divide_ground({{}, ground_side}, squares);
    ground_.resize(squares.size());
    in_parallel(execution, squares.size(), [&](std::size_t index) {
        constexpr int finest_cells = 20;
        const GroundSquare square = squares[index];
        // It is smooth, so its triangles may be much larger than the rock's.
        ground_[index] = chunk_of(
            square.side / finest_cells / 6, square.side > least_chunk_side ? 1 : 0,
            [&](int level) { return make_ground(square.middle, square.side, finest_cells >> level); });
    });
}

Landscape::Grove Landscape::plant_massif(std::span<const Pillar> cluster) const {
    const PillarPlan& summit = cluster.front().plan();
    rr::Random random(summit.seed);
    const float size = std::min(8 + summit.radius * 0.17F, 15.0F);
    const float tree_line = summit.summit.y - summit.radius * (visited(cluster) ? 6.5F : 3.5F);
    std::vector<Tree> trees;
    for (const Pillar& pillar : cluster) {
        for (const Foothold& foothold : pillar.footholds()) {
            const auto buries = [&](const Pillar& other) {
                return &other != &pillar && other.holds(foothold.place);
            };
            // From afar, a lone tree on a summit looks like a pin.
            const bool lone = !visited(cluster) && foothold.place == pillar.plan().summit;
            if (foothold.place.y > tree_line && !lone && std::ranges::none_of(cluster, buries)) {
                trees.push_back({static_cast<std::size_t>(random.below(pine_kinds)),
                                 {foothold.place, rr::facing(foothold.outwards),
                                  vec3(size * random.between(0.6F, 1.3F))}});
            }
        }
    }
    return grove_of(std::move(trees));
}

Landscape::Grove Landscape::plant_valley(int plot) const {
    constexpr int attempts = 16;
    rr::Random random(90, plot);
    const float start = -1300 + static_cast<float>(plot - plot % 2) / 2 * plot_side;
    std::vector<Tree> trees;
    for (int attempt = 0; attempt < attempts; ++attempt) {
        const vec2 share{random.unit(), random.unit()};
        // They crowd towards the path, where their shadows cross it.
        // The tour flies low under their boughs, and needs more room where it comes down and climbs.
        const float x = start + share.x * plot_side;
        const float verge = x > -1040 && x < -825 ? 5 : 13;
        const float aside =
            (verge + plot_side * share.y * share.y * share.y) * (plot % 2 == 0 ? 1.0F : -1.0F);
        const vec2 place = on_map(on_path(x, aside));
        const vec3 root = raised(place, ground_height(place));
        const bool taken =

            glm::distance(place, on_map(shrine_place())) < 17 ||
            std::ranges::any_of(
                trees,
                [&](const Tree& other) { return glm::distance(other.transform.position, root) < 7; }) ||
            std::ranges::any_of(pillars_, [&](const Pillar& pillar) { return pillar.holds(root); });
        if (!taken) {
            trees.push_back({static_cast<std::size_t>(pine_kinds + random.below(pine_kinds)),
                             {root, rr::turn(random.unit() * full_turn), vec3(random.between(14, 26))}});
        }
    }
    return grove_of(std::move(trees));
}

Landscape::Grove Landscape::grove_of(std::vector<Tree> trees) const {
    MeshData together;
    for (const Tree& tree : trees) {
        shapes::append(together, shapes::transformed(pines_[tree.kind].back().data(), tree.transform));
    }
    together.uvs.clear();
    return {std::move(trees), trimmed_mesh(together)};
}

void Landscape::add_to(rr::Scene& scene, const Eyesight& sight, Report& report) const {
    const rr::Style rock{.id = report.id_of("rock")};
    for (const Chunk& chunk : rock_) {
        scene.add(level_for(sight, chunk), granite_, {}, rock);
    }
    for (const rr::Mesh& boulders : boulders_) {
        if (sight.magnification(boulders.bounds()) > least_boulder_pixels) {
            scene.add(boulders, granite_, {}, rock);
        }
    }
    const rr::Style ground{.id = report.id_of("ground")};
    for (const Chunk& chunk : ground_) {
        scene.add(level_for(sight, chunk), turf_, {}, ground);
    }
    const rr::Style pine{.id = report.id_of("pine")};
    const rr::Material plain{};
    for (const Grove& grove : groves_) {
        const float grove_pixels = sight.magnification(grove.together.bounds()) * usual_tree_height;
        if (grove_pixels < middling_tree_pixels) {
            if (grove_pixels > least_tree_pixels) {
                scene.add(grove.together, plain, {}, pine);
            }
            continue;
        }
        for (const auto& [kind, transform] : grove.trees) {
            const float pixels =
                sight.magnification({transform.position, transform.position}) * usual_tree_height;
            // Those of the cliffs are few, and stand against the sky.
            const float finest = kind < pine_kinds ? finest_tree_pixels / 2 : finest_tree_pixels;
            const int level =
                static_cast<int>(pixels < finest) + static_cast<int>(pixels < middling_tree_pixels);
            scene.add(pines_[kind][level], level == 0 ? needles_ : plain, transform, pine);
        }
    }
}

}  // namespace gallery::peaks
