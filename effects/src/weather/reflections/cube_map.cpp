#include "weather/reflections/cube_map.hpp"

#include <glm/geometric.hpp>

#include "weather/bake/baked_cube.hpp"
#include "weather/reflections/cube_kernels.hpp"

namespace rr::fx::weather {

CubeMap::CubeMap(Isa isa, int side)
    : pack_(cube_kernels_for(isa).pack),
      blur_face_(cube_kernels_for(isa).blur_face),
      add_light_(cube_kernels_for(isa).add_light) {
    const std::array sides{side, 32, 16, 12, 8, 8};
    std::int32_t count = 0;
    for (int level = 0; level < levels; ++level) {
        layout_[level] = {sides[level], count};
        count += cube_faces * sides[level] * sides[level];
    }
    texels_.resize(count);
}

std::span<CubeTexel> CubeMap::face(int level, int face) {
    const std::size_t area = static_cast<std::size_t>(side(level)) * side(level);
    return {&texels_[layout_[level].first + face * area], area};
}

void CubeMap::paint(int face, std::size_t first, std::size_t count, const atmos::Colors& light,
                    const atmos::Values& nearness) {
    pack_(light, nearness, this->face(0, face).subspan(first, count));
}

void CubeMap::blur(CubeFaces faces) {
    for (int level = 0; level < levels; ++level) {
        for (int index = 0; index < cube_faces; ++index) {
            if (!faces[index]) {
                continue;
            }
            if (level > 0) {
                blur_face_(*this, level, index);
            }
            weld(level, index);
        }
    }
}

/// Copies the face's edges to the four faces that share them.
void CubeMap::weld(int level, int face) {
    const int side = layout_[level].side;
    // In half texels from the cube's middle, so that all the arithmetic is exact.
    const auto half = static_cast<float>(side - 1);
    const auto texel_at = [&](int on, glm::vec3 point) -> CubeTexel& {
        const glm::vec3 middle = cube_direction(on, 0, 0);
        const float x = (glm::dot(point, cube_direction(on, 1, 0) - middle) + half) / 2;
        const float y = (glm::dot(point, cube_direction(on, 0, 1) - middle) + half) / 2;
        return this->face(level, on)[static_cast<int>(y) * side + static_cast<int>(x)];
    };
    for (int other = 0; other < cube_faces; ++other) {
        if (other / 2 == face / 2) {
            continue;
        }
        const glm::vec3 along = glm::cross(cube_direction(face, 0, 0), cube_direction(other, 0, 0));
        const glm::vec3 corner = (cube_direction(face, 0, 0) + cube_direction(other, 0, 0) - along) * half;
        const CubeTexel* const from = &texel_at(face, corner);
        CubeTexel* const to = &texel_at(other, corner);
        const std::ptrdiff_t from_step = &texel_at(face, corner + along * 2.0F) - from;
        const std::ptrdiff_t to_step = &texel_at(other, corner + along * 2.0F) - to;
        for (int i = 0; i < side; ++i) {
            to[i * to_step] = from[i * from_step];
        }
    }
}

}  // namespace rr::fx::weather
