#pragma once

#include <glm/geometric.hpp>

namespace rr::shapes {

/// How a texture lies on a face of a box.
struct FaceAxes {
    glm::vec3 normal;
    glm::vec3 right;
    glm::vec3 down;
};

/// Upright on the sides. The top and bottom read as if tipped towards +z.
inline FaceAxes face_axes(int axis, bool negative) {
    glm::vec3 normal(0);
    normal[axis] = negative ? -1.0F : 1.0F;
    const glm::vec3 down = axis == 1 ? glm::vec3(0, 0, normal.y) : glm::vec3(0, -1, 0);
    return {normal, glm::cross(normal, down), down};
}

}  // namespace rr::shapes
