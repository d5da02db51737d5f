#include "atmosphere/sky/star_bins.hpp"

#include <algorithm>
#include <numeric>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {

template <typename Visit>
void StarBins::for_each_tile(const StarSpot& spot, const Visit& visit) const {
    const glm::vec2 tile(LightTile::width, LightTile::height);
    const glm::ivec2 first((spot.center - star_reach) / tile);
    const glm::ivec2 last((spot.center + star_reach) / tile);
    for (int y = std::max(first.y, 0); y <= std::min(last.y, tiles_.height - 1); ++y) {
        for (int x = std::max(first.x, 0); x <= std::min(last.x, tiles_.width - 1); ++x) {
            visit(y * tiles_.width + x);
        }
    }
}

void StarBins::place(const View& view, std::span<const Star> stars, const HeavensPlan& plan,
                     float brightness) {
    const Size frame = view.viewport().size();
    tiles_ = {(frame.width + LightTile::width - 1) / LightTile::width,
              (frame.height + LightTile::height - 1) / LightTile::height};
    starts_.assign(tiles_.area() + 1, 0);
    in_view_.reserve(stars.size());
    sorted_.reserve(4 * stars.size());
    in_view_.clear();
    if (brightness <= 0) {
        return;
    }

    const glm::vec3 forward = plan.to_galaxy * view.forward();
    const glm::vec3 right = plan.to_galaxy * view.right() * view.focal_length().x;
    const glm::vec3 down = plan.to_galaxy * view.up() * -view.focal_length().y;
    const glm::vec2 middle = view.center() - 0.5F;
    const glm::vec2 bounds = view.center() + star_reach;
    for (const Star& star : stars) {
        const float depth = glm::dot(star.direction, forward);
        const glm::vec2 offset(glm::dot(star.direction, right), glm::dot(star.direction, down));
        if (std::abs(offset.x) >= bounds.x * depth || std::abs(offset.y) >= bounds.y * depth) {
            continue;
        }
        const float rise = glm::dot(star.direction, plan.to_galaxy[1]) - plan.horizon;
        if (rise > 0) {
            const float through = math::exp(-plan.depth_overhead / (rise + 0.03F));
            in_view_.push_back({middle + offset / depth, star.color * (brightness * through)});
            for_each_tile(in_view_.back(), [&](int tile) { ++starts_[tile]; });
        }
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    sorted_.resize(starts_.back());
    for (const StarSpot& spot : in_view_) {
        for_each_tile(spot, [&](int tile) { sorted_[--starts_[tile]] = spot; });
    }
}

std::span<const StarSpot> StarBins::in(const LightTile& tile) const {
    const Point place{tile.left / LightTile::width, tile.top / LightTile::height};
    if (place.x >= tiles_.width || place.y >= tiles_.height) {
        return {};
    }
    const int index = place.y * tiles_.width + place.x;
    return std::span(sorted_).subspan(starts_[index], starts_[index + 1] - starts_[index]);
}

}  // namespace rr::fx::atmos
