#pragma once

#include <array>
#include <span>
#include <vector>

#include <glm/ext/vector_double2.hpp>
#include <glm/ext/vector_double3.hpp>
#include <glm/ext/vector_float3.hpp>

namespace rr::assets {

/// Square to a polygon, on the side from which it runs anticlockwise, and as long as twice its area.
glm::dvec3 area_normal(std::span<const glm::vec3> polygon);

/// Cuts polygons into triangles by clipping ears. They may be concave, bent, or joined to their holes by an
/// edge that runs there and back. It keeps its memory from one to the next.
class Triangulator {
public:
    using Triangle = std::array<int, 3>;

    /// Two fewer triangles than corners, wound as the polygon is. They last until the next call.
    std::span<const Triangle> cut(std::span<const glm::vec3> polygon);

private:
    struct Corner {
        glm::dvec2 at;  ///< In a plane where the polygon runs anticlockwise.
        int before;
        int after;
        bool rejected = false;  ///< It is no ear, which changes only when a neighbour is clipped.
    };

    void flatten(std::span<const glm::vec3> polygon);
    /// Above 0 where the outline turns left.
    [[nodiscard]] double turn_at(int corner) const;
    [[nodiscard]] bool is_ear(int corner) const;
    int next_ear(int start);

    std::vector<Corner> corners_;
    std::vector<int> dents_;  ///< Corners that do not turn left. Only they can lie within an ear.
    std::vector<Triangle> triangles_;
};

}  // namespace rr::assets
