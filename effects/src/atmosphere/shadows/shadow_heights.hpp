#pragma once

#include <array>
#include <vector>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/common/grids.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

struct Land {
    FloatMap heights;
    glm::vec2 center{0, 0};
    glm::vec2 extent{1, 1};
    float lowest = 0;
    float highest = 0;
};

/// The land's shadow on a square grid whose columns run with the light. Past its last row the shadow goes on
/// in straight lines, for ever.
struct ShadowHeights {
    static constexpr int strip = 16;  ///< The columns that one task sweeps. It divides `side`.

    struct Cell {
        float dark_below;
        float lit_above;
    };

    int side = 0;
    std::vector<Cell> cells;
    /// The ways that column and row numbers rise, as x and z, of length 1.
    glm::vec2 across{1, 0};
    glm::vec2 along{0, 1};
    glm::vec2 spacing{1, 1};  ///< Metres between columns and between rows. The grid is centred on the land.
    /// Metres that each of a cell's heights falls from one row to the next.
    std::array<float, 2> falls{};
    /// Metres by which the land is lowered, so that a mesh of it is not in its own shadow. It is also the
    /// least that the shadow's edge is wide.
    float slack = 0;
    float highest = 0;
    glm::vec3 eye{0, 0, 0};  ///< This frame's, from the land's centre at sea level.
};

struct ShadowHeightKernels {
    void (*sweep)(const Land& land, int strip, ShadowHeights& shadow);
    /// As Occluder::shade().
    void (*shade)(const ShadowHeights& shadow, const Points& points, Values& visibility);
};

ShadowHeightKernels shadow_height_kernels_for(Isa isa);

}  // namespace rr::fx::atmos
