#pragma once

// Takes a draw's vertices from the caller: which make up each triangle, line or point, and copies of them.

#include <retroraster/gx/vertices.hpp>

#include "batch/batch.hpp"
#include "geometry/shapes.hpp"

namespace rr::gx {

/// The least and greatest of some indices.
struct IndexRange {
    std::uint32_t low;
    std::uint32_t high;
};

/// Of at least one index, or of `count` vertices in order if there are none.
IndexRange range_of(const Indices& indices, std::size_t count);

/// A call to draw, whose indices are in range.
struct DrawCall {
    Primitive primitive;
    const Vertices& vertices;
    const Indices& indices;
    IndexRange range;
    std::size_t shape_count;
};

/// Fills in the vertices and indices of `draw`, for `draw.shape_count` of the call's shapes from `first`.
void assemble(const DrawCall& call, std::size_t first, Draw& draw, Arena& arena);

}  // namespace rr::gx
