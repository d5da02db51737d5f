#include "kit/crowd.hpp"

#include <algorithm>
#include <array>
#include <numbers>

#include <glm/common.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>

#include "kit/mesh/mesh_body.hpp"

namespace rr::bench::kit {
namespace {

constexpr int crowd_side = 10;
constexpr int joints_in_limb = 4;
constexpr float full_turn = 2 * std::numbers::pi_v<float>;

struct Limb {
    glm::vec3 from;
    glm::vec3 to;
    float radius;
};

constexpr std::array<Limb, 5> limbs{{{{0, 0.8F, 0}, {0, 1.9F, 0}, 0.26F},
                                     {{0.1F, 1.5F, 0}, {0.7F, 0.9F, 0}, 0.1F},
                                     {{-0.1F, 1.5F, 0}, {-0.7F, 0.9F, 0}, 0.1F},
                                     {{0.1F, 1, 0}, {0.25F, 0, 0}, 0.14F},
                                     {{-0.1F, 1, 0}, {-0.25F, 0, 0}, 0.14F}}};

/// Each vertex has weight on the two or three joints that are nearest along the limb.
MeshData limb_mesh(const Limb& limb, int first_joint) {
    MeshData mesh = shapes::tube({10, 10}, [&](float along) {
        return shapes::TubeSection{glm::mix(limb.from, limb.to, along),
                                   limb.radius * (0.3F + 0.7F * math::sin(along * full_turn / 2))};
    });
    mesh.colors.clear();
    for (const glm::vec2 uv : mesh.uvs) {
        JointWeights& vertex = mesh.joints.emplace_back();
        for (int joint = 0; joint < joints_in_limb; ++joint) {
            vertex.joints[joint] = static_cast<std::uint16_t>(first_joint + joint);
            vertex.weights[joint] =
                std::max(1.4F - std::abs(uv.y * joints_in_limb - 0.5F - static_cast<float>(joint)), 0.0F);
        }
    }
    return mesh;
}

void add_swaying_tracks(Clip& clip, int node, glm::vec3 position, float phase) {
    Track moves{.node = node};
    Track turns{.node = node, .property = Track::Property::rotation};
    Track scales{.node = node, .property = Track::Property::scale};
    for (int key = 0; key <= 30; ++key) {
        const float time = static_cast<float>(key) / 30;
        const glm::quat rotation = turn(0.3F * math::sin((time + phase) * full_turn), {1, 0, 0.4F});
        moves.times.push_back(time);
        moves.values.insert(moves.values.end(), {position.x, position.y, position.z});
        turns.values.insert(turns.values.end(), {rotation.x, rotation.y, rotation.z, rotation.w});
        scales.values.insert(scales.values.end(), {1, 1, 1});
    }
    turns.times = moves.times;
    scales.times = moves.times;
    clip.tracks.insert(clip.tracks.end(), {moves, turns, scales});
}

Model swaying_figure(const Material& material) {
    Model model{.nodes = {{.skin = 0}},
                .materials = {{"", material}},
                .skins = {{{0}, {glm::mat4(1)}}},
                .clips = {{}}};
    MeshData body;
    for (const Limb& limb : limbs) {
        shapes::append(body, limb_mesh(limb, static_cast<int>(model.nodes.size())));
        const glm::vec3 bone = (limb.to - limb.from) / float{joints_in_limb};
        for (int joint = 0; joint < joints_in_limb; ++joint) {
            const auto node = static_cast<int>(model.nodes.size());
            model.nodes.push_back(
                {.parent = joint == 0 ? 0 : node - 1, .transform = {joint == 0 ? limb.from : bone}});
            model.skins[0].joints.push_back(node);
            model.skins[0].inverse_binds.push_back(
                Transform{-limb.from - bone * static_cast<float>(joint)}.matrix());
        }
    }
    for (int node = 0; node < std::ssize(model.nodes); ++node) {
        add_swaying_tracks(model.clips[0], node, model.nodes[node].transform.position,
                           0.13F * static_cast<float>(node));
    }
    model.nodes[0].parts = {{Mesh(body), 0}};
    return model;
}

}  // namespace

Crowd::Crowd(std::uint32_t seed, const Material& material, Isa isa)
    : model_(swaying_figure(material)),
      poses_(crowd_side * crowd_side, Pose(model_)),
      deformer_(isa),
      joints_(model_.skins[0].joints.size()),
      positions_(MeshPart::max_vertices + Deformer::slack),
      normals_(positions_.size()) {
    Random random(seed);
    for (int row = 0; row < crowd_side; ++row) {
        for (int column = 0; column < crowd_side; ++column) {
            places_.push_back(
                {(glm::vec3(column, 0, row) - glm::vec3(4.5F, 0, 4.5F)) * 1.4F, turn(random.between(-1, 1))});
            times_.push_back(random.unit());
        }
    }
    pose();
}

void Crowd::pose() {
    for (std::size_t character = 0; character < poses_.size(); ++character) {
        poses_[character].play(model_.clips[0], times_[character]);
    }
}

Geometry Crowd::skin(std::size_t character) {
    const Skin& rig = model_.skins[0];
    for (std::size_t joint = 0; joint < joints_.size(); ++joint) {
        joints_[joint] = poses_[character].matrices()[rig.joints[joint]] * rig.inverse_binds[joint];
    }
    const Mesh::Body& mesh = *model_.nodes[0].parts[0].mesh.body();
    deformer_.deform(mesh, 0, {joints_, {}}, positions_, normals_);
    Geometry geometry = mesh.parts[0].geometry;
    geometry.positions = std::span(positions_).first(geometry.positions.size());
    geometry.normals = std::span(normals_).first(geometry.positions.size());
    return geometry;
}

}  // namespace rr::bench::kit
