#include "kit/vectors.hpp"
#include "weather/bake/oven.hpp"

namespace rr::fx::weather {
namespace {

constexpr std::size_t scouting_rays = 48;

/// Looks round voxels to see how fine they need to be.
class Scout {
public:
    Scout(const Oven& oven, const ProbeGrid& grid) : oven_(oven), grid_(grid) {}

    [[nodiscard]] std::uint16_t splits_of(glm::vec3 corner) const {
        std::array<RayHit, scouting_rays> hits;
        oven_.look(grid_.to_world(corner + 2.0F), directions_, 1.5F * block_steps * grid_.step, hits);
        const bool is_alone =
            std::ranges::count(hits, Bounds::infinity, &RayHit::distance) == std::ssize(hits);
        // Over level ground light hardly changes.
        const bool is_near_wall = std::ranges::any_of(hits, [&](const RayHit& hit) {
            return hit.distance < block_steps * grid_.step &&
                   (hit.from_behind ? -hit.normal.y : hit.normal.y) < 0.7F;
        });
        unsigned fine = is_alone ? 0 : covered_eighths(corner);
        if (is_interior(corner, block_steps)) {
            for (int eighth = 0; eighth < 8; ++eighth) {
                fine |= is_interior(corner + glm::vec3(corner_offset(eighth) * 2), 2) ? 1U << eighth : 0;
            }
        }
        return fine != 0 || is_near_wall ? static_cast<std::uint16_t>(ProbeGrid::split | fine) : 0;
    }

private:
    [[nodiscard]] bool is_interior(glm::vec3 corner, float side) const {
        const glm::vec3 low = grid_.to_world(corner);
        const glm::vec3 high = grid_.to_world(corner + side);
        return std::ranges::any_of(oven_.description.interiors, [&](const Bounds& room) {
            return !Bounds{glm::max(low, room.low), glm::min(high, room.high)}.empty();
        });
    }

    [[nodiscard]] bool is_covered(glm::vec3 place) const {
        const auto roofed = [&](std::span<const glm::vec3> directions) {
            std::array<RayHit, scouting_rays / 3> hits;
            oven_.look(grid_.to_world(place), directions, 2 * block_steps * grid_.step, hits);
            return std::ranges::count_if(
                hits, [](const RayHit& hit) { return hit.distance < Bounds::infinity && !hit.from_behind; });
        };
        const std::span overhead = std::span(directions_).first(scouting_rays / 3);
        return roofed(overhead.first(1)) == 1 && 4 * roofed(overhead) >= 3 * std::ssize(overhead);
    }

    /// A bit for each that touches a covered point of the finest lattice, so every such point gets a probe.
    [[nodiscard]] unsigned covered_eighths(glm::vec3 corner) const {
        // Which eighths touch each of the five planes across each axis.
        constexpr std::array<std::array<unsigned, 5>, 3> touching{
            {{0x55, 0x55, 0xFF, 0xAA, 0xAA}, {0x33, 0x33, 0xFF, 0xCC, 0xCC}, {0x0F, 0x0F, 0xFF, 0xF0, 0xF0}}};
        unsigned covered = 0;
        for (int point = 0; point < 125; ++point) {
            const glm::ivec3 at{point % 5, point / 5 % 5, point / 25};
            const unsigned eighths = touching[0][at.x] & touching[1][at.y] & touching[2][at.z];
            if ((eighths & ~covered) != 0 && is_covered(corner + glm::vec3(at))) {
                covered |= eighths;
            }
        }
        return covered;
    }

    const Oven& oven_;
    const ProbeGrid& grid_;
    std::vector<glm::vec3> directions_ = even_directions(scouting_rays);
};

}  // namespace

ProbeGrid plan_grid(const Oven& oven) {
    // Walls and floors tend to lie at round numbers, and a probe in a surface cannot tell which side it is
    // on.
    constexpr glm::vec3 margin{0.1093F, 0.0457F, 0.1171F};
    const Bounds& bounds = oven.description.bounds;
    const float spacing = oven.description.spacing;
    const glm::vec3 blocks = glm::ceil((bounds.high - bounds.low) / spacing + 2.0F * margin);
    ProbeGrid grid{
        bounds.low - margin * spacing, spacing / block_steps, glm::ivec3(glm::min(blocks, 1e6F)), {}};
    grid.splits.resize(grid.block_count());
    const Scout scout(oven, grid);
    oven.scheduler.for_each(grid.block_count(), true, [&](int block, int /*thread*/) {
        grid.splits[block] = scout.splits_of(grid.corner_of(block));
    });
    return grid;
}

}  // namespace rr::fx::weather
