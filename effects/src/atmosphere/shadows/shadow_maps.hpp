#pragma once

// The shadow maps, and the kernels that soften and read them.

#include <array>
#include <span>
#include <vector>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/geometry/viewpoint.hpp"

namespace rr::fx::atmos {

inline constexpr int largest_cascade_side = 1536;
/// The filter reads depths up to this many texels from a point.
inline constexpr float shadow_filter_reach = 2;

/// A cascade cut to a quarter of its texels, blurred, and cut to a sixteenth. Depths cannot be blurred as
/// they are, so each cell stands for two layers, whose shares give the blurred depth at its corners.
struct SoftMap {
    static constexpr int reduction = 4;  ///< Along each side.

    struct alignas(16) Cell {
        float nearest;
        float farthest;
        std::uint32_t nearer_shares;  ///< A byte for each corner, as in ByteMap.
        float unused;
    };

    int side = 0;
    std::vector<Cell> cells;
};

/// The least, greatest and blurred depths at the corners of a SoftMap's cells.
struct SoftCorners {
    int stride = 0;
    std::vector<float> nearest, farthest, mean;
};

/// A square of the key light's view, about the origin of its viewpoint.
struct Cascade {
    Viewpoint from{};
    bool empty = true;  ///< Then the maps hold anything.
    raster::SurfaceTarget sharp;
    SoftMap soft;
    glm::vec3 eye{0, 0, 0};  ///< This frame's, in the viewpoint's space.
};

/// Six faces, one below another: the negative and then the positive end of each axis.
struct LampMap {
    static constexpr float focal_share = 0.47F;  ///< Of the side. Each face sees a little of its neighbours.

    int side = 0;
    glm::mat3 axes{1};
    glm::vec3 position{0, 0, 0};  ///< From this frame's eye.
    unsigned filled_faces = 0;    ///< A bit for each. The others hold anything.
    raster::SurfaceTarget faces;
};

struct ShadowKernels {
    /// Cascades come from the finest. Both multiply as Occluder::shade() does.
    void (*shade_cascades)(std::span<const Cascade> cascades, bool soft, const Points& points,
                           Values& visibility);
    void (*shade_lamp)(const LampMap& map, const Points& points, Values& visibility);
    /// Each makes one row.
    void (*blur)(const Cascade& cascade, int row, SoftCorners& corners);
    void (*make_cells)(const SoftCorners& corners, int row, SoftMap& map);
};

ShadowKernels shadow_kernels_for(Isa isa);

}  // namespace rr::fx::atmos
