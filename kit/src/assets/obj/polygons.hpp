#pragma once

// What an OBJ file says, with every index checked.

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/core/color.hpp>

#include "assets/loading.hpp"

namespace rr::assets {

/// Indices into Polygons' arrays; -1 where there is none.
struct FaceCorner {
    int position = 0;
    int uv = -1;
    int normal = -1;
};

struct Face {
    int line = 0;
    int first_corner = 0;
    int corner_count = 0;
    int object = 0;
    int material = 0;
    std::uint32_t smoothing_group = 0;  ///< 0 is flat.
};

struct Polygons {
    std::vector<glm::vec3> positions;
    std::vector<Rgba8> colors;   ///< For each position, or empty.
    std::vector<glm::vec2> uvs;  ///< With v running down.
    std::vector<glm::vec3> normals;
    std::vector<FaceCorner> corners;
    std::vector<Face> faces;

    // Names. Faces that have no object or material refer to an empty one.
    std::vector<std::string> objects;
    std::vector<std::string> materials;
    std::vector<std::string> libraries;  ///< What follows each "mtllib".

    [[nodiscard]] std::span<FaceCorner> corners_of(const Face& face) {
        return std::span(corners).subspan(face.first_corner, face.corner_count);
    }
};

/// Throws Error, naming the line, if a number or an index is wrong.
Polygons read_polygons(std::string_view text, Loading& loading);

}  // namespace rr::assets
