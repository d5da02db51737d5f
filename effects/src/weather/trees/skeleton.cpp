#include "weather/trees/skeleton.hpp"

#include <glm/matrix.hpp>

#include <retroraster/kit/math.hpp>

#include "kit/vectors.hpp"
#include "weather/trees/rest_shape.hpp"

namespace rr::fx::weather {
namespace {

/// Radians by which a slender limb curves from base to tip, square to a push of 1.
constexpr float trunk_curve = 1.25F;
constexpr float frond_curve = 3.4F;
/// Under this many radians to a push of 1, a joint cannot swing its load past the way of the wind.
constexpr float loosest_hinge = 1.1F;

/// A node, and for a joint, all the surface that it and the joints above it move.
struct Bearer {
    bool is_joint = false;
    std::optional<std::size_t> parent{};  ///< The nearest joint that carries it.
    glm::vec3 pivot{0};
    float area = 0;
    glm::vec3 moment{0};  ///< Area times position.
    float reach = 0;      ///< Along the joints to the farthest vertex.
    Bounds own{};         ///< Around the vertices that it moves itself.
    float top = -Bounds::infinity;
    bool holds_ground = false;
    float area_of_children = 0;
    std::optional<std::size_t> largest_child{};
    std::optional<std::size_t> hinge{};
};

std::vector<Bearer> bearers_of(const RestShape& shape) {
    const Model& model = shape.pose.model();
    std::vector<Bearer> bearers(model.nodes.size());
    for (const Skin& skin : model.skins) {
        for (const int joint : skin.joints) {
            bearers[joint].is_joint = true;
        }
    }
    for (std::size_t node = 0; node < bearers.size(); ++node) {
        bearers[node].pivot = shape.pose.matrices()[node][3];
        if (const std::optional<std::size_t> parent = model.nodes[node].parent) {
            bearers[node].parent = bearers[*parent].is_joint ? parent : bearers[*parent].parent;
        }
    }
    return bearers;
}

bool is_low(float y, const RestShape& shape) {
    return y <= shape.bounds.low.y + 0.1F * shape.height();
}

void load_with_vertices(std::vector<Bearer>& bearers, const RestShape& shape) {
    const float ground = shape.bounds.low.y + 0.01F * shape.height();
    for (const RestPart& part : shape.parts) {
        for (std::size_t vertex = 0; vertex < part.positions.size(); ++vertex) {
            const glm::vec3 position = part.positions[vertex];
            part.for_each_mover(vertex, [&](std::size_t node, float share) {
                Bearer& bearer = bearers[bearers[node].is_joint ? node : bearers[node].parent.value_or(node)];
                bearer.area += part.areas[vertex] * share;
                bearer.moment += position * (part.areas[vertex] * share);
                bearer.reach = std::max(bearer.reach, glm::distance(position, bearer.pivot));
                bearer.own.include(position);
                bearer.top = std::max(bearer.top, position.y);
                // A frond that trails on the ground is not rooted there.
                if (share > 0.4F && position.y <= ground && is_low(bearer.pivot.y, shape)) {
                    bearer.holds_ground = true;
                }
            });
        }
    }
}

void pass_loads_down(std::vector<Bearer>& bearers) {
    for (std::size_t node = bearers.size(); node-- > 0;) {
        const Bearer& child = bearers[node];
        if (!child.parent || (child.own.empty() && !child.largest_child)) {
            continue;
        }
        Bearer& parent = bearers[*child.parent];
        parent.area += child.area;
        parent.area_of_children += child.area;
        parent.moment += child.moment;
        parent.reach = std::max(parent.reach, glm::distance(parent.pivot, child.pivot) + child.reach);
        parent.top = std::max(parent.top, child.top);
        parent.holds_ground = parent.holds_ground || child.holds_ground;
        if (!parent.largest_child || child.area > bearers[*parent.largest_child].area) {
            parent.largest_child = node;
        }
    }
}

/// A plant of one joint can only lean as a whole, so that joint moves although it stands in the ground.
bool can_swing(const Bearer& bearer, const RestShape& shape) {
    const bool is_stump = bearer.largest_child && (bearer.holds_ground || !bearer.parent);
    const bool is_root = bearer.holds_ground && is_low(bearer.top, shape);
    return bearer.is_joint && bearer.area > 0 && bearer.reach > 0 && !is_stump && !is_root;
}

/// The child in which its limb goes on, if one has most of the load.
std::optional<std::size_t> heir_of(const Bearer& bearer, std::span<const Bearer> bearers) {
    return bearer.largest_child && bearers[*bearer.largest_child].area > 0.55F * bearer.area_of_children
               ? bearer.largest_child
               : std::nullopt;
}

glm::mat3 axis_to_parent(const RestShape& shape, std::size_t node) {
    const std::optional<int> parent = shape.pose.model().nodes[node].parent;
    const glm::mat4 matrix = parent ? shape.pose.matrices()[*parent] : glm::mat4(1);
    const glm::mat3 axes{unit_or(matrix[0], {1, 0, 0}), unit_or(matrix[1], {0, 1, 0}),
                         unit_or(matrix[2], {0, 0, 1})};
    return glm::transpose(axes) * (mirrors(matrix) ? -1.0F : 1.0F);
}

struct LimbBuild {
    float length;
    float curve;  ///< Radians from base to tip.
    Limb limb;
};

/// Wood is as thick as its share of the crown asks, and what is broad for its length is stiff.
LimbBuild limb_from(const Bearer& base, const RestShape& shape, const TreeDescription& description) {
    const float softness = math::smoothstep(0.5F, 0.15F, base.area / shape.area);
    const float slenderness = std::clamp(base.reach * base.reach / base.area / 1.5F, 0.2F, 1.0F);
    const float curve =
        math::lerp(trunk_curve * description.trunk_bend, frond_curve * description.branch_bend, softness);
    return {base.reach, curve * slenderness, {1.35F * math::pow(base.reach, -0.6F), softness}};
}

/// Each joint sweeps the box of all that it carries, which stays within its reach.
Bounds swept_bounds(std::vector<Bearer> bearers, std::span<const Hinge> hinges) {
    Bounds all;
    for (std::size_t node = bearers.size(); node-- > 0;) {
        const Bearer& bearer = bearers[node];
        Bounds box = bearer.own;
        if (bearer.hinge) {
            const float sweep = glm::length(hinges[*bearer.hinge].lever) * strongest_push * bearer.reach;
            box = {glm::max(box.low - sweep, bearer.pivot - bearer.reach),
                   glm::min(box.high + sweep, bearer.pivot + bearer.reach)};
        }
        (bearer.parent ? bearers[*bearer.parent].own : all).include(box);
    }
    return all;
}

}  // namespace

Skeleton::Skeleton(const Model& model, const TreeDescription& description) : at_rest(model.bounds()) {
    const RestShape shape(model);
    std::vector<Bearer> bearers = bearers_of(shape);
    load_with_vertices(bearers, shape);
    pass_loads_down(bearers);

    std::vector<LimbBuild> builds;
    for (std::size_t node = 0; node < bearers.size(); ++node) {
        Bearer& bearer = bearers[node];
        if (!can_swing(bearer, shape)) {
            continue;
        }
        const std::optional<std::size_t> parent =
            bearer.parent ? bearers[*bearer.parent].hinge : std::nullopt;
        const bool goes_on = parent && heir_of(bearers[*bearer.parent], bearers) == node;
        if (!goes_on) {
            builds.push_back(limb_from(bearer, shape, description));
            limbs.push_back(builds.back().limb);
        }
        const std::size_t limb = goes_on ? hinges[*parent].limb : limbs.size() - 1;
        const LimbBuild& build = builds[limb];

        // Each joint takes the curve of its own stretch, so their number does not change the shape.
        const std::optional<std::size_t> heir = heir_of(bearer, bearers);
        const float stretch = heir ? glm::distance(bearers[*heir].pivot, bearer.pivot) : bearer.reach;
        const float give = std::min(build.curve * stretch / build.length, loosest_hinge);
        // A load that lies all round the joint, as a palm's crown does, has little leverage.
        const glm::vec3 arm = bearer.moment / bearer.area - bearer.pivot;
        bearer.hinge = hinges.size();
        hinges.push_back({static_cast<int>(node), parent, parent ? hinges[*parent].depth + 1 : 0, limb,
                          1 - bearer.reach / build.length,
                          arm * (give / std::max(glm::length(arm), 0.4F * bearer.reach)),
                          axis_to_parent(shape, node)});
    }
    in_any_wind = swept_bounds(std::move(bearers), hinges);
    in_any_wind.include(at_rest);
}

}  // namespace rr::fx::weather
