#pragma once

#include <span>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr {

/// How a mesh is bent. Either may be empty; morphing comes first.
struct Deformation {
    /// From the mesh's space to the model's, for at least Mesh::Body::joint_count joints.
    std::span<const glm::mat4> joints;
    /// Targets past its end have a weight of 0.
    std::span<const float> morph_weights;
};

/// A box around the deformed mesh that costs no work for each vertex.
Bounds bounds_after(const Mesh::Body& mesh, const Deformation& deformation);

/// Morphs and skins vertices. Several threads may use one at once.
class Deformer {
public:
    explicit Deformer(Isa isa);

    /// Room that outputs must have past the part's last vertex.
    static constexpr std::size_t slack = 16;

    /// Writes the part's positions, and its normals at length 1. If `hull_normals` is not empty, it gets
    /// those of Mesh::Body::hull_normals(), skinned likewise; morphing leaves them be, so that the hull stays
    /// closed. Throws Error if joints or room are lacking.
    void deform(const Mesh::Body& mesh, std::size_t part, const Deformation& deformation,
                std::span<glm::vec3> positions, std::span<glm::vec3> normals,
                std::span<glm::vec3> hull_normals = {}) const;

    /// What the kernel is given.
    struct Job;

private:
    void (*kernel_)(const Job&);
};

}  // namespace rr
