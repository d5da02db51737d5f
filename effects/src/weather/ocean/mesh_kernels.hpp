#pragma once

// The kernels that choose the water's triangles, move their corners, and put their depths in the frame.

#include <retroraster/raster/surface_rasterizer.hpp>

#include "atmosphere/common/lens.hpp"
#include "weather/ocean/placement.hpp"

namespace rr::fx::weather::ocean {

/// A right-angled triangle with two equal sides, as x and z.
struct alignas(16) Wedge {
    glm::vec2 middle;  ///< Of its long side.
    glm::vec2 apex;

    /// Each end of the long side. They and the apex always run the same way round.
    [[nodiscard]] glm::vec2 end(int which) const {
        const glm::vec2 half(apex.y - middle.y, middle.x - apex.x);
        return which == 0 ? middle + half : middle - half;
    }
};

/// Where the triangles are to be small.
struct Focus {
    glm::vec3 eye{0, 0, 0};  ///< From the middle of the sea.
    /// How many times half of its long side a triangle must be from the eye not to split. At least 4.
    float fineness = 28;
    float wave_reach = 400;  ///< Metres beyond which no wave is a pixel high, and triangles grow faster.

    bool operator==(const Focus&) const = default;
};

/// What one triangle would do, if its neighbours agree.
struct Wish {
    glm::vec2 vertex;  ///< That would come or go.
    std::uint32_t leaf;
    bool split;
};

/// What is seen from the origin.
struct Sight {
    std::array<glm::vec3, 4> sides;  ///< Normals of length 1, inwards.
    glm::vec2 sea_middle;
};

/// What a LightTile holds.
struct TileCover {
    bool water = false;
    bool solid = false;  ///< Something that needs its own lighting.
    bool damp = false;   ///< Something that the waves have wetted.
};

/// Water shallower than this many metres lets the lit ground show through, and so has no hard edge.
inline constexpr float film_depth = 0.035F;
/// The least sine at which a ray is taken to go down through the water.
inline constexpr float least_dive = 0.12F;

struct FloodJob {
    /// The water's depths. Each becomes how far behind the water the solid's depth is, or where there is no
    /// water, minus how damp the solid is.
    ImageView<float> gaps;
    raster::SurfaceTarget& target;
    atmos::Lens lens;
    float see_through;  ///< The greatest gap at which a solid is still resolved.
    float damp_line;    ///< The y up to which the waves wet things.
};

struct MeshKernels {
    /// Wedges may be read a vector past the end. Returns how many wishes it wrote.
    std::size_t (*judge)(std::span<const Wedge> leaves, const Focus& focus, Wish* wishes);
    /// Of at most a batch of leaves, writes the numbers of those that may show, and returns how many.
    std::size_t (*cull)(const Placement& place, const Sight& sight, std::span<const Wedge> leaves,
                        std::uint8_t* shown);
    /// `sites` come with pixels' coordinates as x and z, and leave where their rays meet the lake or its rim.
    void (*cast_on_lake)(const PlacedLake& lake, const atmos::Lens& lens, Sites& sites);
    /// Sets the spacing to `share` of the distance from the origin at that y.
    void (*space_out)(float y, float share, Sites& sites);
    /// Where the waves take the sites' x and z: on the sea, or on the highest of `lakes` there.
    void (*displace)(const Placement& place, std::span<const PlacedLake> lakes, Sites& sites,
                     atmos::Triples& moved);
    TileCover (*flood)(const FloodJob& job, Point corner);
};

MeshKernels mesh_kernels_for(Isa isa);

}  // namespace rr::fx::weather::ocean
