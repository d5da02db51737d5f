#pragma once

// What the shapes have in common: checks, circles and sheets of quads.

#include <functional>
#include <initializer_list>
#include <string_view>

#include <retroraster/kit/shapes.hpp>

namespace rr::shapes {

/// Throws Error unless each is finite and not negative.
void check_lengths(std::string_view shape, std::initializer_list<float> lengths);
/// Throws Error if there are fewer than `least`, or `sheets` of them have too many triangles.
void check_cells(std::string_view shape, Size cells, Size least, int sheets = 1);

/// The sine and cosine of `step` out of `steps` of a turn. Quarter turns are exact, so seams and poles close.
glm::vec2 on_circle(int step, int steps);

inline float fraction(int part, int whole) {
    return static_cast<float>(part) / static_cast<float>(whole);
}

struct GridVertex {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 uv;
};

/// From the front, columns run to the right and rows downwards. Vertices are asked for and added row by row.
/// Triangles with two corners in one place, as at a pole, are left out.
void add_grid(MeshData& mesh, Size cells, const std::function<GridVertex(int column, int row)>& vertex_at);

}  // namespace rr::shapes
