#pragma once

// Splitting polygons before projection. The GPU maps textures linearly on the screen, so a large polygon that
// recedes is bent; in pieces it is nearly right. Small pieces also keep within the GPU's size limit.

#include <array>
#include <concepts>
#include <cstddef>
#include <span>

#include <retroraster/psx/gte_math.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// A Vertex before the GTE has projected it.
struct ModelVertex {
    ShortVector position{};
    Rgb8 color = neutral;
    Uv uv{};

    constexpr bool operator==(const ModelVertex&) const = default;
};

using ModelTriangle = std::array<ModelVertex, 3>;
/// The corners go in a Z, as a Quad's do.
using ModelQuad = std::array<ModelVertex, 4>;

/// Each level halves every edge, so this one makes 4,096 pieces.
inline constexpr int max_subdivision_level = 6;

/// How many pieces each edge is cut into. Throws Error unless `level` is from 0 to max_subdivision_level.
int subdivision_steps(int level);

/// One row of the vertices that subdivide() joins, for callers that project each only once. Rows run from
/// corner 0 towards corner 1, and are numbered from 0 to subdivision_steps() towards corner 2. A quad's rows
/// have subdivision_steps() + 1 vertices; each of a triangle's has one fewer than the last. Returns the part
/// of `out` that was filled. Throws Error if there is no such row or `out` is too short.
std::span<ModelVertex> subdivision_row(const ModelTriangle& triangle, int level, int row,
                                       std::span<ModelVertex> out);
std::span<ModelVertex> subdivision_row(const ModelQuad& quad, int level, int row, std::span<ModelVertex> out);

/// Calls `visit(piece)` for each of the 4^level pieces of a triangle or quad. They have its type and winding.
/// Nothing is allocated.
///
/// Position, colour and texture coordinates are each rounded once, to the nearest. A vertex on an edge
/// depends on the ends of that edge alone, so neighbours at one level share it exactly, be they triangles or
/// quads.
template <std::size_t Corners, std::invocable<const std::array<ModelVertex, Corners>&> Visit>
void subdivide(const std::array<ModelVertex, Corners>& polygon, int level, Visit visit) {
    const int steps = subdivision_steps(level);
    std::array<std::array<ModelVertex, (1 << max_subdivision_level) + 1>, 2> rows;
    std::span<const ModelVertex> above = subdivision_row(polygon, level, 0, rows[0]);
    for (int row = 1; row <= steps; ++row) {
        const std::span<const ModelVertex> below = subdivision_row(polygon, level, row, rows[row % 2]);
        for (std::size_t i = 0; i + 1 < above.size(); ++i) {
            if constexpr (Corners == 4) {
                visit(ModelQuad{above[i], above[i + 1], below[i], below[i + 1]});
            } else {
                visit(ModelTriangle{above[i], above[i + 1], below[i]});
                if (i + 1 < below.size()) {
                    visit(ModelTriangle{above[i + 1], below[i + 1], below[i]});
                }
            }
        }
        above = below;
    }
}

}  // namespace rr::psx
