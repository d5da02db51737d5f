#include "kit/shapes/grid.hpp"

#include <array>
#include <cmath>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::shapes {

void check_lengths(std::string_view shape, std::initializer_list<float> lengths) {
    for (const float length : lengths) {
        if (!(length >= 0 && std::isfinite(length))) {
            fail("a {} cannot have a size of {}; each must be finite, and 0 or more", shape, length);
        }
    }
}

void check_cells(std::string_view shape, Size cells, Size least, int sheets) {
    if (cells.width < least.width || cells.height < least.height) {
        fail("a {} cannot be cut {} by {}; it needs at least {} by {}", shape, cells.width, cells.height,
             least.width, least.height);
    }
    if (2.0 * cells.width * cells.height * sheets > static_cast<double>(Mesh::max_triangles)) {
        fail("a {} cut {} by {} has more than the {} triangles that a mesh holds; cut it less finely", shape,
             cells.width, cells.height, Mesh::max_triangles);
    }
}

glm::vec2 on_circle(int step, int steps) {
    const float angle = fraction(4 * step % steps, steps) * (std::numbers::pi_v<float> / 2);
    glm::vec2 point{math::sin(angle), math::cos(angle)};
    for (int quarter = 4 * step / steps % 4; quarter > 0; --quarter) {
        point = {point.y, -point.x};
    }
    return point;
}

void add_grid(MeshData& mesh, Size cells, const std::function<GridVertex(int column, int row)>& vertex_at) {
    const auto add_triangle = [&](const std::array<std::uint32_t, 3>& corners) {
        const auto apart = [&](int a, int b) {
            return mesh.positions[corners[a]] != mesh.positions[corners[b]];
        };
        if (apart(0, 1) && apart(1, 2) && apart(2, 0)) {
            mesh.indices.insert(mesh.indices.end(), corners.begin(), corners.end());
        }
    };
    for (int row = 0; row <= cells.height; ++row) {
        for (int column = 0; column <= cells.width; ++column) {
            const GridVertex vertex = vertex_at(column, row);
            const auto here = static_cast<std::uint32_t>(mesh.positions.size());
            mesh.positions.push_back(vertex.position);
            mesh.normals.push_back(vertex.normal);
            mesh.uvs.push_back(vertex.uv);
            if (row > 0 && column > 0) {
                const std::uint32_t above = here - cells.width - 1;
                add_triangle({above - 1, here - 1, here});
                add_triangle({above - 1, here, above});
            }
        }
    }
}

}  // namespace rr::shapes
