#include "kit/animation/deformer.hpp"

#include <glm/matrix.hpp>

#include <retroraster/kit/shapes.hpp>

#include "kit/mesh/mesh_body.hpp"
#include "support/errors.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

constexpr int rig_joints = 40;

/// Each vertex has up to four joints, which may repeat, and each target moves a band of vertices.
Mesh randomly_rigged(rr::Random& random) {
    MeshData data = shapes::torus(1, 0.4F, 41, 30);
    data.targets.resize(3);
    for (std::size_t vertex = 0; vertex < data.positions.size(); ++vertex) {
        JointWeights& rig = data.joints.emplace_back();
        for (int slot = 0; slot < 4; ++slot) {
            rig.joints[slot] = static_cast<std::uint16_t>(random.below(rig_joints));
            rig.weights[slot] = random.below(2) == 0 ? 0 : random.between(0.1F, 2);
        }
        for (std::size_t target = 0; target < 3; ++target) {
            const float reach = vertex / 200 % 3 == target ? 0 : 0.2F;
            data.targets[target].positions.push_back(any_vector(random) * reach);
            data.targets[target].normals.push_back(any_vector(random) * reach);
        }
    }
    data.targets[1].normals.clear();
    return Mesh(data);
}

struct Deformed {
    std::vector<glm::vec3> positions, normals, hull;

    Deformed(const Mesh& mesh, std::size_t part, const Deformation& deformation, Isa isa = Isa::best)
        : positions(mesh.body()->arrays[part].positions.size() + Deformer::slack),
          normals(positions),
          hull(positions) {
        Deformer(isa).deform(*mesh.body(), part, deformation, positions, normals, hull);
        for (auto* values : {&positions, &normals, &hull}) {
            values->resize(values->size() - Deformer::slack);
        }
    }
};

glm::dmat4 exact_skin_matrix(const JointWeights& rig, std::span<const glm::mat4> joints) {
    glm::dmat4 sum(0);
    double total = 0;
    for (int slot = 0; slot < 4 && !joints.empty(); ++slot) {
        sum += glm::dmat4(joints[rig.joints[slot]]) * double{rig.weights[slot]};
        total += rig.weights[slot];
    }
    return total > 0 ? sum / total : glm::dmat4(1);
}

/// The largest error of any position or normal, against glTF's formulas in double precision.
double deforming_error(const Mesh& mesh, std::size_t part, const Deformation& deformation) {
    const Deformed result(mesh, part, deformation);
    const MeshData& data = mesh.data();
    double worst = 0;
    for (std::size_t vertex = 0; vertex < result.positions.size(); ++vertex) {
        const std::uint32_t source = mesh.body()->arrays[part].sources[vertex];
        glm::dvec3 position = data.positions[source];
        glm::dvec3 normal = data.normals[source];
        for (std::size_t index = 0; index < deformation.morph_weights.size(); ++index) {
            const MorphTarget& target = data.targets[index];
            const double weight = deformation.morph_weights[index];
            position += glm::dvec3(target.positions[source]) * weight;
            normal += target.normals.empty() ? glm::dvec3(0) : glm::dvec3(target.normals[source]) * weight;
        }
        const glm::dmat4 skin = exact_skin_matrix(data.joints[source], deformation.joints);
        const glm::dmat3 for_normals = glm::transpose(glm::inverse(glm::dmat3(skin)));
        const glm::dvec3 hull = mesh.body()->hull_normals(part)[vertex];
        worst = std::max({worst, gap(result.positions[vertex], skin * glm::dvec4(position, 1)),
                          gap(result.normals[vertex], glm::normalize(for_normals * normal)),
                          gap(result.hull[vertex], glm::normalize(for_normals * hull))});
    }
    return worst;
}

bool same_bytes(const std::vector<glm::vec3>& a, const std::vector<glm::vec3>& b) {
    return std::ranges::equal(std::as_bytes(std::span(a)), std::as_bytes(std::span(b)));
}

TEST_CASE("skinning and morphing follow glTF, within their bounds and alike on every instruction set") {
    rr::Random random(11);
    const Mesh mesh = randomly_rigged(random);
    REQUIRE(mesh.body()->joint_count == rig_joints);
    REQUIRE(mesh.body()->parts.size() > 1);
    std::vector<glm::mat4> joints;
    std::vector<glm::mat4> mirrored;
    for (int joint = 0; joint < rig_joints; ++joint) {
        Transform transform = any_transform(random);
        transform.rotation = blend(glm::quat(1, 0, 0, 0), transform.rotation, 0.35F);
        joints.push_back(transform.matrix());
        mirrored.push_back(Transform{.scale = {-1, 1, 1}}.matrix() * joints.back());
    }
    const std::vector<float> weights{0.7F, -0.5F, 1.2F};
    for (const Deformation& deformation : {Deformation{joints, weights}, Deformation{mirrored, {}},
                                           Deformation{{}, std::span(weights).first(2)}, Deformation{}}) {
        const Bounds bounds = bounds_after(*mesh.body(), deformation);
        CHECK(bounds.radius() < 7);
        for (std::size_t part = 0; part < mesh.body()->parts.size(); ++part) {
            CHECK(deforming_error(mesh, part, deformation) < 1e-5);
            const Deformed best(mesh, part, deformation);
            CHECK(
                std::ranges::all_of(best.positions, [&](glm::vec3 at) { return holds(bounds, at, 1e-5F); }));
            for (const Isa isa : available_isas()) {
                const Deformed other(mesh, part, deformation, isa);
                CHECK((same_bytes(other.positions, best.positions) &&
                       same_bytes(other.normals, best.normals) && same_bytes(other.hull, best.hull)));
            }
        }
    }
    CHECK_REFUSED(Deformed(mesh, 0, {std::span(joints).first(5), {}}), "5 joints");
    CHECK_REFUSED(Deformer(Isa::best).deform(*mesh.body(), 0, {}, {}, {}), "room");
}

TEST_CASE("a mesh without normals is lit by its morphed faces") {
    const Mesh flap({.positions = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                     .targets = {{.positions = {{0, 0, 0}, {0, 0, 0}, {0, -1, -1}}}}});
    const std::vector<float> weights{1, 5};
    CHECK(Deformed(flap, 0, {{}, weights}).normals == std::vector<glm::vec3>(3, {0, 1, 0}));
}

TEST_CASE("a joint that is scaled to nothing leaves normals of length 1") {
    MeshData data = shapes::box();
    data.joints.assign(data.positions.size(), {{}, {1}});
    const std::vector<glm::mat4> hidden{Transform{.scale = {0, 0, 0}}.matrix()};
    const Deformed result(Mesh(data), 0, {hidden, {}});
    CHECK(result.positions == std::vector<glm::vec3>(24, glm::vec3(0)));
    CHECK(std::ranges::all_of(result.normals, [](glm::vec3 normal) { return glm::length(normal) == 1; }));
}

}  // namespace
}  // namespace rr::test
