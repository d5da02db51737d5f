#pragma once

#include <vector>

#include <glm/ext/vector_int3.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// Floats in three dimensions, x changing fastest, whose edges go on for ever. Each side is at least 2.
/// cell_volume-inl.hpp interpolates their magnitudes, so the sign is free to mark a cell.
struct CellVolume {
    glm::ivec3 size{0, 0, 0};
    int stride = 0;  ///< Floats to a line along x.
    std::vector<float> values;

    void reshape(glm::ivec3 new_size, int new_stride) {
        size = new_size;
        stride = new_stride;
        values.resize(static_cast<std::size_t>(stride) * size.y * size.z + widest_vector);
    }

    [[nodiscard]] float* line(int y, int z) { return &values[start_of(y, z)]; }
    [[nodiscard]] const float* line(int y, int z) const { return &values[start_of(y, z)]; }

private:
    [[nodiscard]] std::size_t start_of(int y, int z) const {
        return (static_cast<std::size_t>(z) * size.y + y) * stride;
    }
};

}  // namespace rr::fx::atmos
