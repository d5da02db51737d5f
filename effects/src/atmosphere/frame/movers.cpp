#include "atmosphere/frame/movers.hpp"

#include <algorithm>
#include <utility>

#include <glm/geometric.hpp>

#include "kit/scene/contents.hpp"

namespace rr::fx::atmos {

void Movers::update(const Scene& scene, const View& view) {
    // Metres. Any further is a jump, or another thing.
    constexpr float longest_step = 2;
    // Any less does not smear, and a bush that sways keeps its full history.
    constexpr float fewest_pixels = 0.25F;
    const Scene::Contents& contents = scene.contents();
    std::swap(places_, earlier_);
    places_.clear();
    for (const SceneShape& shape : contents.shapes) {
        const SceneThing& thing = contents.things[shape.thing];
        if (places_.empty() || places_.back().id != thing.id) {
            places_.push_back({thing.id, shape.mesh ? shape.mesh.triangle_count() : 0, thing.origin});
        }
    }
    std::ranges::sort(places_, {}, &Place::id);
    earlier_.reserve(places_.capacity());
    moved_.reserve(places_.capacity());

    moved_.clear();
    for (const Place& place : places_) {
        const auto before = std::ranges::equal_range(earlier_, place.id, {}, &Place::id);
        if (before.size() != 1 || before.front().triangles != place.triangles) {
            continue;
        }
        const glm::vec3 travel = place.origin - before.front().origin;
        const float step = glm::length(travel);
        const float pixels =
            step * view.focal_length().y / std::max(glm::distance(place.origin, view.eye()), 1.0F);
        if (pixels > fewest_pixels && step < longest_step) {
            moved_.push_back({place.id, travel, pixels});
        }
    }
    if (count() > most) {
        std::ranges::nth_element(moved_, moved_.begin() + most, std::greater(), &Move::pixels);
        moved_.resize(most);
        std::ranges::sort(moved_, {}, &Move::id);
    }
}

std::uint8_t Movers::number_of(std::uint32_t id) const {
    const auto found = std::ranges::lower_bound(moved_, id, {}, &Move::id);
    return found != moved_.end() && found->id == id ? static_cast<std::uint8_t>(found - moved_.begin() + 1)
                                                    : 0;
}

}  // namespace rr::fx::atmos
