#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "command/vertex_loader.hpp"
#include "machine.hpp"

namespace rr::gx {

/// Joins primitives into one indexed draw, because games send thousands of short strips under one state.
class PrimitiveBatch {
public:
    [[nodiscard]] bool empty() const { return vertex_count_ == 0; }
    /// Whether `count` more vertices can go with those that it has. An empty batch takes any primitive.
    [[nodiscard]] bool takes(Primitive primitive, const RecordLayout& layout, std::size_t count) const;
    /// Returns where the caller is to put the records.
    [[nodiscard]] std::byte* add(Primitive primitive, const RecordLayout& layout, std::size_t count);

    /// Draws what it has, and is then empty.
    void draw(Machine& machine);
    /// Back to as it was made.
    void reset();

private:
    [[nodiscard]] Vertices vertices();

    Primitive list_ = Primitive::triangles;  ///< Or lines, or points.
    RecordLayout layout_;
    // The vectors only grow, so that nothing is cleared needlessly.
    std::vector<std::byte> records_;
    std::size_t vertex_count_ = 0;
    std::vector<std::uint32_t> indices_;
    std::size_t index_count_ = 0;
    /// Vertices without a normal, tangent or binormal have the last that any vertex had (documented).
    std::array<Vec3, 3> last_normals_{};
};

}  // namespace rr::gx
