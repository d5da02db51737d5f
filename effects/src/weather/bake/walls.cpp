// Keeps light from leaking. A probe counts for nothing behind a wall that parts it from a neighbour.

#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

/// For each live probe, the others that it shares a voxel with.
std::vector<std::vector<std::uint32_t>> neighbours_in(const Lattice& lattice, std::span<const Sight> sights) {
    std::vector<std::vector<std::uint32_t>> all(sights.size());
    for (const Lattice::Voxel& voxel : lattice.voxels) {
        for (const Lattice::Share& share : lattice.shares_of(voxel)) {
            std::vector<std::uint32_t>& known = all[share.probe];
            for (const Lattice::Share& other : lattice.shares_of(voxel)) {
                if (other.probe != share.probe && sights[share.probe].live && sights[other.probe].live &&
                    std::ranges::find(known, other.probe) == known.end()) {
                    known.push_back(other.probe);
                }
            }
        }
    }
    return all;
}

/// Whether what was hit is broad, and not a post or a leaf that light gets round.
bool is_broad(const Oven& oven, glm::vec3 from, const Plane& plane, float side) {
    const glm::mat3 axes = axes_along(plane.normal, {0, 1, 0}) * (0.2F * side);
    std::array<Ray, 4> rays;
    std::array<float, 4> distances{};
    for (int i = 0; i < 4; ++i) {
        const glm::vec3 way =
            plane.point - from + axes[0] * (i % 2 == 0 ? -1.0F : 1.0F) + axes[1] * (i < 2 ? -1.0F : 1.0F);
        rays[i] = {from, unit_or(way, -plane.normal)};
        distances[i] = 1.2F * glm::length(way) + 0.1F * side;
    }
    std::array<RayHit, 4> hits;
    oven.trace(rays, std::ranges::max(distances), hits);
    int stopped = 0;
    for (int i = 0; i < 4; ++i) {
        stopped += hits[i].distance < distances[i] ? 1 : 0;
    }
    return stopped >= 2;
}

}  // namespace

void find_walls(const Oven& oven, const Lattice& lattice, Survey& survey) {
    const ProbeGrid& grid = lattice.grid;
    const auto neighbours = neighbours_in(lattice, survey.sights);
    oven.scheduler.for_each(static_cast<int>(neighbours.size()), true, [&](int probe, int /*thread*/) {
        const glm::vec3 from = survey.positions[probe];
        const auto side = static_cast<float>(lattice.sites[probe].side);
        std::vector<glm::vec4>& walls = survey.sights[probe].walls;
        for (const std::uint32_t other : neighbours[probe]) {
            const glm::vec3 way = survey.positions[other] - from;
            const Ray ray{from, unit_or(way, {0, 1, 0})};
            RayHit hit;
            oven.trace({&ray, 1}, glm::length(way), {&hit, 1});
            if (hit.distance == Bounds::infinity || walls.size() == Sight::most_walls) {
                continue;
            }
            const Plane plane{from + ray.direction * hit.distance, hit.normal};
            const glm::vec3 place = grid.to_steps(plane.point);
            const bool known = std::ranges::any_of(walls, [&](glm::vec4 wall) {
                return glm::dot(wall, glm::vec4(place, 1)) < 0.02F * glm::length(glm::vec3(wall));
            });
            if (!known && is_broad(oven, from, plane, side * grid.step)) {
                const float gap = glm::dot(from - plane.point, plane.normal) / grid.step;
                const glm::vec3 slope = plane.normal / std::clamp(gap, 0.1F * side, 0.5F * side);
                walls.emplace_back(slope, -glm::dot(slope, place));
            }
        }
    });
}

}  // namespace rr::fx::weather
