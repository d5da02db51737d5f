#include "kit/animation/deformer.hpp"

#include <algorithm>
#include <array>

#include <retroraster/fail.hpp>

#include "kit/animation/deform_job.hpp"
#include "kit/animation/deformed_bounds.hpp"
#include "kit/vectors.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kit/animation/deformer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include <retroraster/simd/vectors-inl.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {
namespace {

static_assert(deform_block_size % float_lanes == 0 && deform_block_size <= Deformer::slack);

/// The columns of each lane's matrix.
using SkinMatrix = std::array<Vectors, 4>;

/// One vector of a block's vertices, and the block's entries in the layout's lists.
struct BlockSlice {
    std::size_t lane;
    DeformBlock begin;
    DeformBlock end;
};

HWY_INLINE Vectors load_planes(const std::array<BlockPlane, 3>& planes, std::size_t lane) {
    return {hn::Load(floats, &planes[0][lane]), hn::Load(floats, &planes[1][lane]),
            hn::Load(floats, &planes[2][lane])};
}

HWY_INLINE void store_triples(const Vectors& vectors, float* triples) {
    hn::StoreInterleaved3(vectors.x, vectors.y, vectors.z, floats, triples);
}

HWY_INLINE void morph(const Deformer::Job& job, const BlockSlice& slice, Vectors& position, Vectors& normal) {
    const std::span<const float> weights = job.deformation.morph_weights;
    for (std::size_t entry = slice.begin.targets_end; entry < slice.end.targets_end; ++entry) {
        const std::uint32_t target = job.layout.targets[entry];
        if (target < weights.size() && weights[target] != 0) {
            const Floats weight = splat(weights[target]);
            position = position + load_planes(job.layout.offsets[entry].positions, slice.lane) * weight;
            normal = normal + load_planes(job.layout.offsets[entry].normals, slice.lane) * weight;
        }
    }
}

HWY_INLINE SkinMatrix weighted_joint(const Deformer::Job& job, std::size_t entry, std::size_t lane) {
    static const glm::mat4 unmoved(1);
    const std::uint32_t joint = job.layout.joints[entry];
    const glm::mat4& matrix = joint == no_joint ? unmoved : job.deformation.joints[joint];
    const Floats weight = hn::Load(floats, &job.layout.weights[entry].weights[lane]);
    return {splat(glm::vec3(matrix[0])) * weight, splat(glm::vec3(matrix[1])) * weight,
            splat(glm::vec3(matrix[2])) * weight, splat(glm::vec3(matrix[3])) * weight};
}

HWY_INLINE SkinMatrix mean_joint(const Deformer::Job& job, const BlockSlice& slice) {
    SkinMatrix sum = weighted_joint(job, slice.begin.joints_end, slice.lane);
    for (std::size_t entry = slice.begin.joints_end + 1; entry < slice.end.joints_end; ++entry) {
        const SkinMatrix term = weighted_joint(job, entry, slice.lane);
        sum = {sum[0] + term[0], sum[1] + term[1], sum[2] + term[2], sum[3] + term[3]};
    }
    return sum;
}

/// By the inverse transpose, up to a positive factor, so that it stays square to a surface that is stretched.
HWY_INLINE Vectors skinned_normal(const SkinMatrix& matrix, const Vectors& normal) {
    const Vectors first = cross(matrix[1], matrix[2]);
    const Floats side = hn::CopySignToAbs(splat(1.0F), dot(first, matrix[0]));
    return (first * normal.x + cross(matrix[2], matrix[0]) * normal.y +
            cross(matrix[0], matrix[1]) * normal.z) *
           side;
}

HWY_INLINE void deform_slice(const Deformer::Job& job, std::size_t block, const BlockSlice& slice) {
    const std::size_t at = 3 * (block * deform_block_size + slice.lane);
    const BlockVertices& rest = job.layout.vertices[block];
    Vectors position = load_planes(rest.positions, slice.lane);
    Vectors normal = load_planes(rest.normals, slice.lane);
    morph(job, slice, position, normal);
    if (!job.deformation.joints.empty()) {
        const SkinMatrix matrix = mean_joint(job, slice);
        position = matrix[0] * position.x + matrix[1] * position.y + matrix[2] * position.z + matrix[3];
        normal = skinned_normal(matrix, normal);
        if (job.rest_hull_normals != nullptr) {
            Vectors hull{};
            hn::LoadInterleaved3(floats, job.rest_hull_normals + at, hull.x, hull.y, hull.z);
            store_triples(unit_or(skinned_normal(matrix, hull), hull), job.hull_normals + at);
        }
    }
    store_triples(position, job.positions + at);
    store_triples(unit_or(normal, load_planes(rest.normals, slice.lane)), job.normals + at);
}

HWY_FLATTEN void deform_blocks(const Deformer::Job& job) {
    DeformBlock begin;
    for (std::size_t block = 0; block < job.layout.blocks.size(); ++block) {
        const DeformBlock end = job.layout.blocks[block];
        for (std::size_t lane = 0; lane < deform_block_size; lane += float_lanes) {
            deform_slice(job, block, {lane, begin, end});
        }
        begin = end;
    }
}

}  // namespace
}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr {
namespace {

bool is_skinned_by(const Mesh::Body& mesh, const Deformation& deformation) {
    if (!deformation.joints.empty() && std::ssize(deformation.joints) < mesh.joint_count) {
        fail("a mesh has weight on joint {}, but its skin has {} joints", mesh.joint_count - 1,
             deformation.joints.size());
    }
    return !deformation.joints.empty() && mesh.joint_count > 0;
}

}  // namespace

Bounds morphed_bounds(const Mesh::Body& mesh, std::span<const float> weights, Bounds rest) {
    for (std::size_t target = 0; target < std::min(weights.size(), mesh.morph_bounds.size()); ++target) {
        const Bounds& offsets = mesh.morph_bounds[target];
        if (weights[target] != 0 && !offsets.empty()) {
            rest.low += glm::min(offsets.low * weights[target], offsets.high * weights[target]);
            rest.high += glm::max(offsets.low * weights[target], offsets.high * weights[target]);
        }
    }
    return rest;
}

Bounds bounds_after(const Mesh::Body& mesh, const Deformation& deformation) {
    if (!is_skinned_by(mesh, deformation)) {
        return morphed_bounds(mesh, deformation.morph_weights, mesh.bounds);
    }
    return skinned_bounds(mesh, deformation.morph_weights,
                          [&](std::uint32_t joint) -> const glm::mat4& { return deformation.joints[joint]; });
}

Deformer::Deformer(Isa isa) : kernel_(RR_KERNEL_FOR(isa, deform_blocks)) {}

void Deformer::deform(const Mesh::Body& mesh, std::size_t part, const Deformation& deformation,
                      std::span<glm::vec3> positions, std::span<glm::vec3> normals,
                      std::span<glm::vec3> hull_normals) const {
    const PartArrays& rest = mesh.arrays[part];
    const std::size_t room = rest.positions.size() + slack;
    if (positions.size() < room || normals.size() < room ||
        (!hull_normals.empty() && hull_normals.size() < room)) {
        fail("deforming {} vertices needs room for {} in each output", rest.positions.size(), room);
    }
    const bool skinned = is_skinned_by(mesh, deformation);
    const std::span<const glm::vec3> rest_hull =
        hull_normals.empty() ? std::span<const glm::vec3>() : mesh.hull_normals(part);
    if (!skinned) {
        std::ranges::copy(rest_hull, hull_normals.begin());
    }
    if (rest.deform.blocks.empty()) {
        std::ranges::copy(rest.positions, positions.begin());
        std::ranges::copy(rest.normals, normals.begin());
        return;
    }
    static_assert(sizeof(glm::vec3) == 3 * sizeof(float));
    kernel_({rest.deform,
             {skinned ? deformation.joints : std::span<const glm::mat4>(), deformation.morph_weights},
             reinterpret_cast<const float*>(rest_hull.data()),
             reinterpret_cast<float*>(positions.data()),
             reinterpret_cast<float*>(normals.data()),
             reinterpret_cast<float*>(hull_normals.data())});
}

}  // namespace rr
#endif
