#pragma once

// One frame's march along the columns, as FarAir sets it out for the kernels.

#include <array>
#include <span>

#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/light.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

class AirTables;
class FogField;

/// Neighbouring columns are marched together. Their number is fixed, so that no vector width changes a
/// choice.
inline constexpr int far_group = static_cast<int>(widest_vector);
inline constexpr int most_far_slices = 192;

/// What of the key light reaches each stretch between two slices of each column.
struct ShaftGrid {
    float* values = nullptr;  ///< Null if nothing casts a shadow.
    int stretches = 0;
    int pitch = 0;  ///< A row has a group's room on each side.

    [[nodiscard]] float* at(int column, int row, int stretch) const {
        return values + (static_cast<std::ptrdiff_t>(row) * stretches + stretch) * pitch + far_group + column;
    }
};

struct FarMarch {
    const Columns& columns;
    const AirTables& air;
    const FogField* fog;  ///< Null if there is none.
    const Occluders& occluders;

    /// Metres to each slice, and the steps that the stretch after it takes through fog.
    std::array<float, most_far_slices + 1> distances{};
    std::array<int, most_far_slices> fog_steps{};
    float eye_height = 0;
    float haze = 1;
    /// From high up a slice is thicker than all the air, so each holds the air to this many times its
    /// distance.
    float lead = 1;
    /// Metres above the eye, over which nothing casts a shadow.
    float shadow_ceiling = 0;

    /// How much of the air's light is that of an overcast, at the horizon and overhead.
    float grey_low = 0;
    float grey_high = 0;
    glm::vec3 grey{0, 0, 0};
    float key_through_clouds = 1;

    /// For each column that sees one smooth surface, how fully its totals are taken at that surface.
    std::span<const float> pins{};
    /// Metres to that surface along the column itself.
    std::span<const float> surfaces{};
    ShaftGrid shafts{};
    AirVolume* volume = nullptr;
    std::span<AirCell> sky{};
};

/// Each does one row of columns. Every row must have its shadows before any is marched.
struct FarKernels {
    void (*find_shadows)(const FarMarch& march, int row);
    void (*march)(const FarMarch& march, int row);

    static FarKernels of(Isa isa);
};

}  // namespace rr::fx::atmos
