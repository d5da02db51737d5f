// Keeps light from leaking. A probe counts for nothing behind a wall that parts it from a neighbour.

#include <concepts>
#include <optional>

#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

bool is_much_brighter(const Sight& one, const Sight& other) {
    return 2 * one.sky > 3 * other.sky + 8 || (one.sky > 0 && other.sky == 0);
}

/// For each live probe, the others that it shares a voxel with. A room may reach into a voxel and have no
/// probe there, so the darkest one next door counts too.
std::vector<std::vector<std::uint32_t>> neighbours_in(const Lattice& lattice, std::span<const Sight> sights) {
    std::vector<std::vector<std::uint32_t>> all(sights.size());
    const auto meet = [&](std::uint32_t probe, std::uint32_t other) {
        if (other != probe && sights[probe].live && sights[other].live &&
            std::ranges::find(all[probe], other) == all[probe].end()) {
            all[probe].push_back(other);
        }
    };
    for (const Lattice::Voxel& voxel : lattice.voxels) {
        const std::optional<std::uint32_t> guest = lattice.guest_of(voxel, sights);
        for (const Lattice::Share& share : lattice.shares_of(voxel)) {
            for (const Lattice::Share& other : lattice.shares_of(voxel)) {
                meet(share.probe, other.probe);
            }
            if (guest) {
                meet(share.probe, *guest);
                meet(*guest, share.probe);
            }
        }
    }
    return all;
}

/// The first surface on the way, facing `from`.
std::optional<Plane> first_between(const Oven& oven, glm::vec3 from, glm::vec3 to) {
    const Ray ray{from, unit_or(to - from, {0, 1, 0})};
    RayHit hit;
    oven.trace({&ray, 1}, glm::distance(from, to), {&hit, 1});
    if (hit.distance == Bounds::infinity) {
        return std::nullopt;
    }
    return Plane{from + ray.direction * hit.distance, hit.normal};
}

/// How many rays get past a plane, of `count` aimed at a ring on it round its point.
int rays_past(const Oven& oven, glm::vec3 from, const Plane& plane, float radius, int count) {
    constexpr std::array<glm::vec2, 8> ring{
        {{0.7F, 0.7F}, {-0.7F, 0.7F}, {0.7F, -0.7F}, {-0.7F, -0.7F}, {1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
    const glm::mat3 axes = axes_along(plane.normal, {0, 1, 0}) * radius;
    int past = 0;
    for (const glm::vec2 offset : std::span(ring).first(count)) {
        const glm::vec3 behind = plane.point + axes * glm::vec3(offset, 0);
        past += first_between(oven, from, behind + unit_or(behind - from, -plane.normal) * (0.5F * radius))
                    ? 0
                    : 1;
    }
    return past;
}

/// Whether light gets round it, as round a post or a leaf. `side` is the probe's, in metres.
bool is_slight(const Oven& oven, glm::vec3 from, const Plane& plane, float side) {
    return rays_past(oven, from, plane, 0.28F * side, 4) > 2;
}

/// A probe's neighbours.
struct Company {
    std::vector<std::uint32_t> seen;
    std::vector<std::uint32_t> hidden;
};

bool borders_contrast(const Survey& survey, const Company& company, const Sight& sight) {
    return std::ranges::any_of(company.hidden, [&](std::uint32_t other) {
        const auto [darker, brighter] = std::minmax(sight.sky, survey.sights[other].sky);
        return brighter > 4 * darker;
    });
}

/// Whether a probe's like neighbours see a point, which is then in the same room.
bool is_in_room(const Oven& oven, const Survey& survey, const Company& company, const Sight& sight,
                glm::vec3 point) {
    return std::ranges::any_of(company.seen, [&](std::uint32_t other) {
        return !is_much_brighter(survey.sights[other], sight) &&
               !first_between(oven, survey.positions[other], point);
    });
}

/// What parts a probe from a hidden neighbour, unless it is not worth a cut in the light.
std::optional<Plane> wall_between(const Oven& oven, const Survey& survey, std::span<const Company> companies,
                                  std::uint32_t probe, std::uint32_t other, float side) {
    const Sight& sight = survey.sights[probe];
    const bool is_darker = is_much_brighter(survey.sights[other], sight);
    const std::vector<std::uint32_t>& seen = companies[probe].seen;
    // Like probes that both see a third have only furniture between them.
    if (!is_darker && !is_much_brighter(sight, survey.sights[other]) &&
        std::ranges::find_first_of(seen, companies[other].seen) != seen.end()) {
        return std::nullopt;
    }
    const glm::vec3 from = survey.positions[probe];
    const glm::vec3 to = survey.positions[other];
    const glm::vec3 nudge = unit_or(to - from, {0, 1, 0}) * (0.005F * side);
    std::optional<Plane> wall = first_between(oven, from, to);
    glm::vec3 passed = wall ? wall->point : to;
    // On the way out of a room, the ray may go through furniture first. Then only the wall beyond counts.
    for (int face = 0; is_darker && wall && face < 4; ++face) {
        const std::optional<Plane> next = first_between(oven, passed + nudge, to);
        if (!next) {
            break;
        }
        passed = next->point;
        wall = is_in_room(oven, survey, companies[probe], sight, passed - nudge) ? next : wall;
    }
    return wall;
}

/// From outside, the corner of a room looks as slight as a post. From the probe within it does not.
bool is_walled_in(const Oven& oven, const Survey& survey, std::uint32_t dark, std::uint32_t bright,
                  float side) {
    if (!is_much_brighter(survey.sights[bright], survey.sights[dark])) {
        return false;
    }
    const glm::vec3 from = survey.positions[dark];
    const std::optional<Plane> wall = first_between(oven, from, survey.positions[bright]);
    return wall && !is_slight(oven, from, *wall, side);
}

/// Whether it faces up and has no room beneath. Its plane would then only cut into the ground round it.
bool is_ground(const Oven& oven, const Plane& plane, float step) {
    constexpr int most_layers = 4;
    if (plane.normal.y < 0.7F) {
        return false;
    }
    Ray ray{plane.point, {0, -1, 0}};
    for (int layer = 0; layer < most_layers; ++layer) {
        ray.origin.y -= 0.01F * step;
        RayHit hit;
        oven.trace({&ray, 1}, Bounds::infinity, {&hit, 1});
        if (hit.distance == Bounds::infinity || (!hit.from_behind && hit.distance > 0.5F * step)) {
            return hit.distance == Bounds::infinity;
        }
        ray.origin.y -= hit.distance;
    }
    return false;
}

/// `side` is the probe's, in steps. `encloses()` is asked about a wall that looks slight.
void add_wall(const Oven& oven, const ProbeGrid& grid, glm::vec3 probe, const Plane& plane, float side,
              const std::invocable auto& encloses, std::vector<Wall>& walls) {
    const glm::vec3 place = grid.to_steps(plane.point);
    const bool known = std::ranges::any_of(walls, [&](const Wall& wall) {
        return glm::dot(wall.slope, plane.normal) > 0.95F * glm::length(wall.slope) &&
               glm::dot(wall.slope, place) + wall.offset < 0.02F;
    });
    if (known || walls.size() == Sight::most_walls || glm::dot(probe - plane.point, plane.normal) <= 0 ||
        is_ground(oven, plane, grid.step) ||
        (is_slight(oven, probe, plane, side * grid.step) && !encloses())) {
        return;
    }
    // Probes fade alike towards a wall, so those on one side of it keep their proportions.
    const glm::vec3 slope = plane.normal / (0.4F * side);
    const int doubt = rays_past(oven, probe, plane, 0.7F * side * grid.step, 8);
    Wall added{slope, -glm::dot(slope, place), 0x1p-40F * static_cast<float>(1 << (2 * doubt))};
    // It lies behind another, as at an outer corner. So the probe sees past that one, and perhaps past this.
    constexpr float least_at_corner = 0x1p-32F;
    for (Wall& wall : walls) {
        if (glm::dot(wall.slope, place) + wall.offset < -0.02F) {
            wall.least = std::max(wall.least, least_at_corner);
            added.least = std::max(added.least, least_at_corner);
        }
    }
    walls.push_back(added);
}

}  // namespace

void find_walls(const Oven& oven, const Lattice& lattice, Survey& survey) {
    const ProbeGrid& grid = lattice.grid;
    const auto neighbours = neighbours_in(lattice, survey.sights);
    std::vector<Company> companies(neighbours.size());
    oven.scheduler.for_each(static_cast<int>(neighbours.size()), true, [&](int probe, int /*thread*/) {
        for (const std::uint32_t other : neighbours[probe]) {
            const bool hidden =
                first_between(oven, survey.positions[probe], survey.positions[other]).has_value();
            (hidden ? companies[probe].hidden : companies[probe].seen).push_back(other);
        }
    });
    const std::vector<glm::vec3> directions = even_directions(32);
    oven.scheduler.for_each(static_cast<int>(neighbours.size()), true, [&](int probe, int /*thread*/) {
        const auto side = static_cast<float>(lattice.sites[probe].side);
        for (const std::uint32_t other : companies[probe].hidden) {
            if (const auto wall = wall_between(oven, survey, companies, probe, other, side * grid.step)) {
                const auto encloses = [&] {
                    return is_walled_in(oven, survey, other, probe,
                                        static_cast<float>(lattice.sites[other].side) * grid.step);
                };
                add_wall(oven, grid, survey.positions[probe], *wall, side, encloses,
                         survey.sights[probe].walls);
            }
        }
        // Between light and dark, a wall that no line to a neighbour meets would show too.
        if (borders_contrast(survey, companies[probe], survey.sights[probe])) {
            const glm::vec3 from = survey.positions[probe];
            // A probe that is shut in may be the guest of a whole block.
            const float reach = survey.sights[probe].sky == 0 ? 1.25F * block_steps : 2.5F * side;
            for (const glm::vec3 direction : directions) {
                if (const auto wall = first_between(oven, from, from + direction * (reach * grid.step))) {
                    add_wall(oven, grid, from, *wall, side, [] { return false; }, survey.sights[probe].walls);
                }
            }
        }
    });
}

}  // namespace rr::fx::weather
