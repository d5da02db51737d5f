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
        if (!is_interior(corner, block_steps) && !is_near_wall(corner + 2.0F)) {
            return 0;
        }
        unsigned splits = ProbeGrid::split;
        for (int eighth = 0; eighth < 8; ++eighth) {
            const glm::vec3 start = corner + glm::vec3(corner_offset(eighth) * 2);
            splits |= is_interior(start, 2) || is_covered(start + 1.0F) ? 1U << eighth : 0;
        }
        return static_cast<std::uint16_t>(splits);
    }

private:
    using Hits = std::array<RayHit, scouting_rays>;

    [[nodiscard]] Hits look_from(glm::vec3 place, float steps) const {
        Hits hits;
        oven_.look(grid_.to_world(place), directions_, steps * grid_.step, hits);
        return hits;
    }

    [[nodiscard]] bool is_interior(glm::vec3 corner, float side) const {
        const glm::vec3 low = grid_.to_world(corner);
        const glm::vec3 high = grid_.to_world(corner + side);
        return std::ranges::any_of(oven_.description.interiors, [&](const Bounds& room) {
            return !Bounds{glm::max(low, room.low), glm::min(high, room.high)}.empty();
        });
    }

    /// Or a ceiling: anything but ground, over which light hardly changes.
    [[nodiscard]] bool is_near_wall(glm::vec3 place) const {
        return std::ranges::any_of(look_from(place, 1.25F * block_steps), [](const RayHit& hit) {
            return hit.distance < Bounds::infinity && (hit.from_behind ? -hit.normal.y : hit.normal.y) < 0.7F;
        });
    }

    [[nodiscard]] bool is_covered(glm::vec3 place) const {
        const Hits hits = look_from(place, 2 * block_steps);
        const auto overhead = std::span(hits).first(scouting_rays / 3);
        const auto roofed = std::ranges::count_if(
            overhead, [](const RayHit& hit) { return hit.distance < Bounds::infinity && !hit.from_behind; });
        return 4 * roofed >= 3 * std::ssize(overhead);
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
