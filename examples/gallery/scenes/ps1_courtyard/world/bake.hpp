#pragma once

#include <span>
#include <vector>

#include <retroraster/psx/gte_math.hpp>

#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {

/// Neighbouring patches of one finish that face much the same way, and so can be culled together.
struct Chunk {
    Finish finish;
    rr::Bounds bounds{};
    Quads quads{};
    /// For each vertex, its colour and how strongly each of the GTE's three lights reaches it. Both are empty
    /// if the chunk shines by itself.
    std::vector<rr::Rgb8> tints{};
    std::vector<psx::Normal> light{};
    /// For each way that its patches face, the rearmost plane that faces so: a normal, and minus its offset.
    std::vector<glm::vec4> planes{};

    /// False only if all of it has its back to `eye`.
    [[nodiscard]] bool faces(vec3 eye) const;
};

/// Works out the light at every vertex.
std::vector<Chunk> bake(std::span<const Patch> patches, std::span<const Flame> flames);

/// The GTE's numbers for strengths or colours of light.
psx::Vector3<psx::Fixed12> to_fixed(vec3 vector);

}  // namespace gallery::courtyard
