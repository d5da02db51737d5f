#pragma once

// Vertices laid out for skinning and morphing. They are sorted by their joints and cut into blocks, so that a
// block has few joints between its vertices. Each of those is then one matrix for all lanes times a vector of
// weights, and nothing is gathered.

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include <retroraster/kit/space.hpp>

namespace rr {

/// The same for every instruction set, so that all of them sum the same terms.
inline constexpr std::size_t deform_block_size = 16;

/// In place of a joint, for vertices that have no weight on any: they stay where they are.
inline constexpr std::uint32_t no_joint = 0x10000;

using BlockPlane = std::array<float, deform_block_size>;

/// The x, y and z planes of a block's positions and normals, or of what a morph target adds to them.
struct alignas(64) BlockVertices {
    std::array<BlockPlane, 3> positions{};
    std::array<BlockPlane, 3> normals{};

    bool operator==(const BlockVertices&) const = default;
};

struct alignas(64) BlockWeights {
    BlockPlane weights{};
};

/// Where a block's entries end in the lists of DeformLayout. They start where the last block's end.
struct DeformBlock {
    std::uint32_t joints_end = 0;
    std::uint32_t targets_end = 0;
};

struct DeformLayout {
    std::vector<DeformBlock> blocks;
    std::vector<BlockVertices> vertices;  ///< One for each block.
    std::vector<std::uint32_t> joints;
    std::vector<BlockWeights> weights;  ///< One for each of `joints`. A vertex's add up to 1.
    std::vector<std::uint32_t> targets;
    std::vector<BlockVertices> offsets;  ///< One for each of `targets`.
};

/// Around the vertices that a joint moves, in the mesh's space.
struct JointBounds {
    std::uint32_t joint = no_joint;
    Bounds bounds;
};

}  // namespace rr
