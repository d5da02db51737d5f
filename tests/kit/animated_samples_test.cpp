// Exported characters, played by Pose and by a slow reading of the glTF specification in double precision.

#include <cmath>

#include <glm/ext/matrix_transform.hpp>
#include <glm/gtc/quaternion.hpp>

#include <retroraster/assets/model_file.hpp>
#include <retroraster/kit/pose.hpp>

#include "support/shared_data.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

using Numbers = std::vector<double>;

glm::dquat quaternion_of(const Numbers& xyzw) {
    return {xyzw[3], xyzw[0], xyzw[1], xyzw[2]};
}

Numbers specified_value(const Track& track, double time) {
    const bool cubic = track.interpolation == Track::Interpolation::cubic;
    const std::size_t width = track.values.size() / track.times.size() / (cubic ? 3 : 1);
    // `offset` is -1 for the tangent in, and 1 for the tangent out.
    const auto at_key = [&](std::size_t key, int offset = 0) {
        const float* first = &track.values[(cubic ? 3 * key + 1 + offset : key) * width];
        return Numbers(first, first + width);
    };
    const auto passed =
        static_cast<std::size_t>(std::ranges::count_if(track.times, [&](float key) { return key <= time; }));
    if (passed == 0 || passed == track.times.size() || track.interpolation == Track::Interpolation::step) {
        return at_key(std::max<std::size_t>(passed, 1) - 1);
    }
    const double length = track.times[passed] - track.times[passed - 1];
    const double t = (time - track.times[passed - 1]) / length;
    Numbers value = at_key(passed - 1);
    const Numbers next = at_key(passed);
    if (!cubic && track.property == Track::Property::rotation) {
        const glm::dquat between = glm::slerp(quaternion_of(value), quaternion_of(next), t);
        return {between.x, between.y, between.z, between.w};
    }
    for (std::size_t i = 0; i < width; ++i) {
        value[i] = cubic
                       ? (2 * t * t * t - 3 * t * t + 1) * value[i] + (3 * t * t - 2 * t * t * t) * next[i] +
                             length * (t * t * t - 2 * t * t + t) * at_key(passed - 1, 1)[i] +
                             length * (t * t * t - t * t) * at_key(passed, -1)[i]
                       : (1 - t) * value[i] + t * next[i];
    }
    return value;
}

struct SpecifiedNode {
    glm::dvec3 position;
    glm::dquat rotation;
    glm::dvec3 scale;
    Numbers weights;
    glm::dmat4 matrix{1};
};

std::vector<SpecifiedNode> specified_pose(const Model& model, const Clip& clip, double time) {
    std::vector<SpecifiedNode> nodes;
    nodes.reserve(model.nodes.size());
    for (const Node& node : model.nodes) {
        nodes.push_back({node.transform.position, node.transform.rotation, node.transform.scale,
                         Numbers(node.morph_weights.begin(), node.morph_weights.end())});
    }
    for (const Track& track : clip.tracks) {
        const Numbers value = specified_value(track, time);
        SpecifiedNode& node = nodes[track.node];
        if (track.property == Track::Property::morph_weights) {
            node.weights = value;
        } else if (track.property == Track::Property::rotation) {
            node.rotation = glm::normalize(quaternion_of(value));
        } else {
            glm::dvec3& vector = track.property == Track::Property::scale ? node.scale : node.position;
            vector = {value[0], value[1], value[2]};
        }
    }
    for (std::size_t index = 0; index < nodes.size(); ++index) {
        SpecifiedNode& node = nodes[index];
        const std::optional<int> parent = model.nodes[index].parent;
        node.matrix =
            glm::scale(glm::translate(parent ? nodes[*parent].matrix : glm::dmat4(1), node.position) *
                           glm::mat4_cast(node.rotation),
                       node.scale);
    }
    return nodes;
}

/// The largest error of a morph weight, or of a node's place or axes for their size.
double posing_error(const Pose& pose, const std::vector<SpecifiedNode>& nodes, double model_size) {
    double worst = 0;
    for (int index = 0; index < std::ssize(nodes); ++index) {
        const SpecifiedNode& node = nodes[index];
        for (int column = 0; column < 4; ++column) {
            const double size = column == 3 ? model_size : std::max(glm::length(node.matrix[column]), 1e-3);
            worst = std::max(worst, gap(pose.matrices()[index][column], node.matrix[column]) / size);
        }
        for (std::size_t target = 0; target < node.weights.size(); ++target) {
            worst = std::max(worst, std::abs(pose.morph_weights(index)[target] - node.weights[target]));
        }
    }
    return worst;
}

TEST_CASE("every clip of the sample characters plays as glTF specifies" * needs_shared("assets/gltf")) {
    rr::Random random(1);
    for (const std::string file :
         {"fox/Fox.gltf", "greenman/greenman.glb", "robot/robot.glb", "kenney/character.glb",
          "khronos/RiggedFigure.glb", "khronos/AnimatedMorphCube.glb", "khronos/InterpolationTest.glb"}) {
        CAPTURE(file);
        const Model model = load_model(shared_path("assets/gltf/" + file));
        REQUIRE_FALSE(model.clips.empty());
        const Bounds rest = model.bounds();
        Pose pose(model);
        CHECK(holds(pose.bounds(), rest.low, rest.radius() * 1e-5F));
        CHECK(holds(pose.bounds(), rest.high, rest.radius() * 1e-5F));
        CHECK(pose.bounds().radius() < 1.5F * rest.radius());
        double worst = 0;
        for (const Clip& clip : model.clips) {
            for (int moment = 0; moment < 12; ++moment) {
                const float time = random.unit() * clip.duration();
                pose.play(clip, time);
                worst = std::max(worst, posing_error(pose, specified_pose(model, clip, time), rest.radius()));
            }
        }
        // blend() takes the chord for turns of up to 11 degrees, and the errors of a limb's joints add up.
        CHECK(worst < 2e-4);
    }
}

}  // namespace
}  // namespace rr::test
