#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/kit/space.hpp>

namespace rr {

/// The joints of a skin that move a vertex. The weights need not add up to 1.
struct JointWeights {
    std::array<std::uint16_t, 4> joints{};
    std::array<float, 4> weights{};

    bool operator==(const JointWeights&) const = default;
};

/// What a weight of 1 adds to each vertex. Either array may be empty.
struct MorphTarget {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};

    bool operator==(const MorphTarget&) const = default;
};

/// Triangles, which run anticlockwise as seen from the front. Each array of vertex data is empty or as long
/// as `positions`.
struct MeshData {
    std::vector<glm::vec3> positions{};
    std::vector<glm::vec3> normals{};  ///< Without them, each triangle is lit as a flat face.
    std::vector<glm::vec2> uvs{};
    std::vector<Rgba8> colors{};
    std::vector<std::uint32_t> indices{};  ///< Three to a triangle. Without them, vertices go in threes.
    std::vector<JointWeights> joints{};
    std::vector<MorphTarget> targets{};

    bool operator==(const MeshData&) const = default;
};

/// Up to 65,536 vertices in someone else's memory. Each attribute is empty or as long as `positions`.
struct Geometry {
    std::span<const glm::vec3> positions{};
    std::span<const glm::vec3> normals{};  ///< Of length 1. Without them the surface is unlit.
    std::span<const glm::vec2> uvs{};
    std::span<const Rgba8> colors{};
    std::span<const std::uint16_t> indices{};  ///< Three to a triangle.
};

/// A handle to triangles that never change, made ready for any renderer. Copies are cheap and share them, and
/// a default one has none. For triangles that change every frame, add a Geometry to the scene.
class Mesh {
public:
    static constexpr std::size_t max_triangles = std::size_t{1} << 24;

    Mesh() = default;
    /// Throws Error, naming the array, if lengths differ, an index is out of range, a position is not finite
    /// or there are too many triangles.
    explicit Mesh(MeshData data);

    explicit operator bool() const { return body_ != nullptr; }
    bool operator==(const Mesh&) const = default;

    /// As it was given.
    [[nodiscard]] const MeshData& data() const;
    /// Before any skinning or morphing.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] std::size_t triangle_count() const;

    /// The library's own form of it.
    struct Body;
    [[nodiscard]] const Body* body() const { return body_.get(); }

private:
    std::shared_ptr<const Body> body_;
};

}  // namespace rr
