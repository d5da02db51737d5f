#include <retroraster/weather/tree.hpp>

#include <bit>
#include <map>

#include <glm/matrix.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "kit/vectors.hpp"
#include "weather/trees/rest_shape.hpp"
#include "weather/trees/sway.hpp"

namespace rr::fx {
namespace {

/// One level of detail. The pose points into it, so it stays where it is made.
struct TreeForm {
    explicit TreeForm(Model source)
        : model(std::move(source)), still(weather::unskinned(model)), pose(model) {}
    TreeForm(const TreeForm&) = delete;
    TreeForm& operator=(const TreeForm&) = delete;

    Model model;
    Model still;
    Pose pose;
};

TreeDescription checked_tree(const TreeDescription& description) {
    require_within("TreeDescription::trunk_bend", description.trunk_bend, 0, 4);
    require_within("TreeDescription::branch_bend", description.branch_bend, 0, 4);
    require_not_negative("TreeDescription::fade_from", description.fade_from);
    require_within("TreeDescription::fade_to", description.fade_to, description.fade_from, largest_quantity);
    return description;
}

std::uint32_t seed_of_place(glm::vec3 position) {
    const auto bits = std::bit_cast<std::array<int, 3>>(position + 0.0F);  // The sum makes -0 into 0.
    return Random(static_cast<std::uint32_t>(bits[1]), bits[0], bits[2]).next();
}

}  // namespace

struct Tree::Parts {
    Parts(Model&& model, const TreeDescription& given)
        : description(given),
          finest(forms.try_emplace(0, std::move(model)).first->second),
          skeleton(finest.model, description),
          sway(finest.model, skeleton, description.isa) {}

    /// To the nearest of the tree at rest.
    [[nodiscard]] float distance_from(glm::vec3 eye, const glm::mat4& to_world) const {
        require_finite("the eye", eye);
        for (int column = 0; column < 4; ++column) {
            require_finite("a tree's place", to_world[column]);
        }
        const Bounds box = skeleton.at_rest.transformed(to_world);
        return glm::distance(eye, glm::clamp(eye, box.low, box.high));
    }

    /// Returns false, and leaves the pose alone, if the tree is at rest.
    bool bend(Pose& pose, const Weather& weather, const Transform& place, const glm::mat4& to_world,
              float distance) {
        if (distance >= description.fade_to) {
            return false;
        }
        const glm::vec3 wind = wind_at(weather, to_world[3]);
        const float speed = glm::length(wind);
        const glm::vec3 sizes = glm::abs(place.scale);
        if (speed == 0 || sizes.y == 0) {
            return false;
        }
        const glm::vec3 along = wind / speed;
        const glm::mat3 to_model =
            glm::transpose(glm::mat3(unit_or(to_world[0], {1, 0, 0}), unit_or(to_world[1], {0, 1, 0}),
                                     unit_or(to_world[2], {0, 0, 1})));
        const float fade = distance > description.fade_from
                               ? math::smoothstep(description.fade_to, description.fade_from, distance)
                               : 1;
        pose.set_transforms(
            sway.bend({.seconds = weather.seconds,
                       .speed = speed,
                       .gustiness = weather.parameters.gustiness,
                       .strength = fade,
                       .tempo = math::pow(std::max(sizes.y, 1e-6F), -0.6F),
                       .seed = seed_of_place(place.position),
                       .axes = to_model * glm::mat3(along, {along.z, 0, -along.x}, {0, 1, 0})}));
        return true;
    }

    TreeDescription description;
    std::map<float, TreeForm> forms;  ///< By the distance from which each is drawn.
    TreeForm& finest;
    weather::Skeleton skeleton;
    weather::Sway sway;
};

Tree::Tree(Model model, const TreeDescription& description)
    : parts_(std::make_unique<Parts>(rigged(std::move(model)), checked_tree(description))) {}

Tree::Tree(Tree&& other) noexcept = default;
Tree& Tree::operator=(Tree&& other) noexcept = default;
Tree::~Tree() = default;

void Tree::simplify_beyond(float distance, Model simpler) {
    require_positive("the distance of a simpler tree", distance);
    if (!std::ranges::equal(simpler.nodes, model().nodes, [](const Node& one, const Node& other) {
            return one.parent == other.parent && one.transform == other.transform;
        })) {
        fail("a simpler tree must have the {} nodes of Tree::model(), placed alike; change only its meshes",
             model().nodes.size());
    }
    if (!parts_->forms.try_emplace(distance, std::move(simpler)).second) {
        fail("the tree has a simpler model from {} metres already; give another distance", distance);
    }
}

std::uint32_t Tree::add_to(Scene& scene, const Weather& weather, const Transform& place, const Style& style) {
    const glm::mat4 to_world = style.parent ? *style.parent * place.matrix() : place.matrix();
    const float distance = parts_->distance_from(scene.camera.position, to_world);
    TreeForm& form = std::prev(parts_->forms.upper_bound(distance))->second;
    return parts_->bend(form.pose, weather, place, to_world, distance) ? scene.add(form.pose, place, style)
                                                                       : scene.add(form.still, place, style);
}

const Pose& Tree::bend(const Weather& weather, const Transform& place, glm::vec3 eye,
                       const glm::mat4& parent) {
    const glm::mat4 to_world = parent * place.matrix();
    Pose& pose = parts_->finest.pose;
    if (!parts_->bend(pose, weather, place, to_world, parts_->distance_from(eye, to_world))) {
        pose.reset();
    }
    return pose;
}

const Model& Tree::model() const {
    return parts_->finest.model;
}

Bounds Tree::bounds() const {
    return parts_->skeleton.in_any_wind;
}

}  // namespace rr::fx
