#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// A Medium in the form that media-inl.hpp reads.
struct PackedMedium {
    /// With a border of empty cells, and a spare plane. Each word holds four corners in x and y, as a
    /// ByteMap's does.
    std::vector<std::int32_t> corners;
    glm::ivec3 cells{0, 0, 0};
    Bounds bounds;
    glm::vec3 cells_per_metre{1, 1, 1};
    float extinction = 0;
    glm::vec3 albedo{1, 1, 1};
    glm::vec3 glow{0, 0, 0};
    glm::vec3 flow{0, 0, 0};
    float turbulence = 0;
    float girth = 1;       ///< Metres across its narrowest side, which sets the size of its eddies.
    float period = 1;      ///< Seconds for which each offset field is carried along before it starts again.
    float step = 1;        ///< Metres between samples.
    Bounds swept;          ///< All that the flow can carry it to.
    float eddy_scale = 1;  ///< Cells of the turbulence to a metre.
};

/// One medium in one frame.
struct PlacedMedium {
    const PackedMedium* medium = nullptr;
    Bounds swept;  ///< From the eye.
    /// Where the eye is among its cells and among the turbulence's.
    glm::vec3 origin{0, 0, 0};
    glm::vec3 eddy_origin{0, 0, 0};
    float cycle = 0;  ///< The way through the period, from 0 to 1.
};

class Media {
public:
    /// Throws Error, and changes nothing, if one is bad.
    void set(std::span<const Medium> media);
    /// Those that may show in the froxels. They last until the next call of either.
    std::span<const PlacedMedium> place(const Moment& moment);

private:
    std::vector<PackedMedium> packed_;
    std::vector<PlacedMedium> placed_;
};

}  // namespace rr::fx::atmos
