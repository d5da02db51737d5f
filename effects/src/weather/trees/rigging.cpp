// Cut a plant at some distance from its roots, and what falls off comes in pieces. Those of ever farther cuts
// nest within each other as the plant branches, so they are its skeleton. Joints go after forks, and at
// intervals between them.

#include <algorithm>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <retroraster/fail.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/tree.hpp>

#include "weather/trees/growth.hpp"

namespace rr::fx {
namespace {

using weather::Growth;

constexpr int rig_cuts = 40;
/// Of the longest way from the roots, the least that has a joint of its own.
constexpr float shortest_limb = 0.07F;
constexpr std::size_t most_rigged_joints = 96;

/// A piece that a cut takes off. The first is the whole plant, and each comes after its parent.
struct Offcut {
    std::size_t parent = 0;
    float start = 0;  ///< The cut's distance from the roots.
    float length = 0;
    float area = 0;
    glm::vec4 cut{0};       ///< The sum of the places where edges are cut, and their number.
    int limbs = 0;          ///< Children long enough for a joint.
    std::size_t joint = 0;  ///< The last one at or before it.
};

struct RigJoint {
    std::size_t parent;
    glm::vec3 pivot;
    float start;
    float span;  ///< The distance over which it takes the surface over from its parent.
};

class Rig {
public:
    explicit Rig(const Growth& growth) : offcuts_(1), offcut_of_(growth.points.size()) {
        const float longest = std::ranges::max_element(growth.points, {}, &Growth::Point::distance)->distance;
        for (int cut = 0; cut < rig_cuts; ++cut) {
            cut_at(growth, longest * static_cast<float>(cut) / rig_cuts);
        }
        // A crowded crown keeps its joints for the limbs that catch the most wind.
        for (float least_area = 0; !place_joints(longest * shortest_limb, least_area);) {
            least_area = std::max(least_area * 1.3F, offcuts_[0].area * 1e-4F);
        }
    }

    [[nodiscard]] std::span<const RigJoint> joints() const { return joints_; }

    [[nodiscard]] JointWeights weights_of(std::uint32_t point, float distance) const {
        JointWeights bound;
        std::size_t joint = offcuts_[offcut_of_[point]].joint;
        float left = 1;
        for (std::size_t slot = 0; slot < bound.joints.size() && left > 0; ++slot) {
            const RigJoint& own = joints_[joint];
            const bool last = joint == 0 || slot + 1 == bound.joints.size();
            bound.joints[slot] = static_cast<std::uint16_t>(joint);
            bound.weights[slot] = last ? left : left * std::min((distance - own.start) / own.span, 1.0F);
            left -= bound.weights[slot];
            joint = own.parent;
        }
        return bound;
    }

private:
    void cut_at(const Growth& growth, float start) {
        const std::vector<Growth::Point>& points = growth.points;
        weather::PointSets sets(points.size());
        for (std::uint32_t index = 0; index < points.size(); ++index) {
            for (const std::uint32_t next : points[index].neighbours) {
                if (next < index && std::min(points[index].distance, points[next].distance) > start) {
                    sets.merge(index, next);
                }
            }
        }
        for (std::uint32_t index = 0; index < points.size(); ++index) {
            if (points[index].distance <= start) {
                continue;
            }
            // A set is named by its first point, which therefore opens the offcut.
            if (const std::uint32_t name = sets.name_of(index); name != index) {
                offcut_of_[index] = offcut_of_[name];
            } else {
                offcuts_.push_back({offcut_of_[index], start});
                offcut_of_[index] = offcuts_.size() - 1;
            }
            add_point(offcuts_[offcut_of_[index]], points, points[index]);
            offcuts_[0].area += start == 0 ? points[index].area : 0;
        }
    }

    static void add_point(Offcut& offcut, std::span<const Growth::Point> points, const Growth::Point& point) {
        offcut.length = std::max(offcut.length, point.distance - offcut.start);
        offcut.area += point.area;
        for (const std::uint32_t next : point.neighbours) {
            if (const Growth::Point& below = points[next]; below.distance <= offcut.start) {
                const float along = (offcut.start - below.distance) / (point.distance - below.distance);
                offcut.cut += glm::vec4(glm::mix(below.position, point.position, along), 1);
            }
        }
    }

    /// Returns whether they are few enough.
    bool place_joints(float least_length, float least_area) {
        const auto is_limb = [&](const Offcut& offcut) {
            return offcut.length >= least_length && offcut.area > least_area && offcut.cut.w > 0;
        };
        for (Offcut& offcut : offcuts_) {
            offcut.limbs = 0;
            offcuts_[offcut.parent].limbs += is_limb(offcut) ? 1 : 0;
        }
        joints_.assign(1, {0, {0, 0, 0}, 0, 0});
        for (Offcut& offcut : std::span(offcuts_).subspan(1)) {
            const Offcut& parent = offcuts_[offcut.parent];
            const RigJoint last = joints_[parent.joint];
            offcut.joint = parent.joint;
            if (is_limb(offcut) && (parent.limbs > 1 || offcut.start >= last.start + last.span)) {
                offcut.joint = joints_.size();
                joints_.push_back({parent.joint, glm::vec3(offcut.cut) / offcut.cut.w, offcut.start,
                                   std::max(least_length, offcut.length / 5)});
            }
        }
        return joints_.size() <= most_rigged_joints;
    }

    std::vector<Offcut> offcuts_;
    std::vector<std::size_t> offcut_of_;  ///< For each point, the smallest that holds it.
    std::vector<RigJoint> joints_;        ///< The first holds the roots still.
};

/// Returns the skin of the new nodes.
Skin add_rig_nodes(Model& model, std::span<const RigJoint> joints) {
    const auto first = static_cast<int>(model.nodes.size());
    Skin skin;
    for (const RigJoint& joint : joints) {
        Node node{.name = fmt::format("joint {}", skin.joints.size()),
                  .transform = {joint.pivot - joints[joint.parent].pivot}};
        if (!skin.joints.empty()) {
            node.parent = first + static_cast<int>(joint.parent);
        }
        skin.joints.push_back(static_cast<int>(model.nodes.size()));
        skin.inverse_binds.push_back(Transform{-joint.pivot}.matrix());
        model.nodes.push_back(std::move(node));
    }
    return skin;
}

bool has_skinned_part(const Model& model) {
    return std::ranges::any_of(model.nodes, [](const Node& node) {
        return std::ranges::any_of(node.parts,
                                   [&](const ModelPart& part) { return weather::is_skinned(node, part); });
    });
}

}  // namespace

Model rigged(Model model) {
    if (has_skinned_part(model)) {
        return model;
    }
    if (model.triangle_count() > max_rigged_triangles) {
        fail("a model of {} triangles is too large to rig; give it a skin, or at most {} triangles",
             model.triangle_count(), max_rigged_triangles);
    }
    const weather::RestShape shape(model);
    const Growth growth(shape);
    const Rig rig(growth);

    Model result = model;
    result.clips.clear();
    for (Node& node : result.nodes) {
        node.parts.clear();
        node.skin.reset();
    }
    result.skins = {add_rig_nodes(result, rig.joints())};
    for (std::size_t index = 0; index < shape.parts.size(); ++index) {
        const weather::RestPart& part = shape.parts[index];
        MeshData data = *part.data;
        data.joints.clear();
        for (const std::uint32_t point : growth.points_of[index]) {
            data.joints.push_back(rig.weights_of(point, growth.points[point].distance));
        }
        // Nodes do not place what is skinned.
        for (std::optional<int> node = part.node; node; node = model.nodes[*node].parent) {
            data = shapes::transformed(std::move(data), model.nodes[*node].transform);
        }
        result.nodes[part.node].parts.push_back({Mesh(std::move(data)), part.source->material});
        result.nodes[part.node].skin = 0;
    }
    return result;
}

Model rigged(const Mesh& mesh, const Material& material) {
    return rigged(
        Model{.nodes = {{.name = "plant", .parts = {{mesh, 0}}}}, .materials = {{"plant", material}}});
}

}  // namespace rr::fx
