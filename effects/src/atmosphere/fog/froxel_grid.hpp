#pragma once

#include <array>

#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

/// Where the froxels lie along the columns. Fog, cloud and shadow are smooth, and are worked out in slabs.
/// Lamps and media are not, so when there are any, each slab is cut into several slices.
struct FroxelGrid {
    static constexpr int most_slabs = 32;
    static constexpr int most_cuts = 3;
    static constexpr int most_slices = most_slabs * most_cuts;
    /// Metres. Well within this distance the slices are equally thick, and beyond it they grow with it.
    static constexpr float scale = 5;

    FroxelGrid() = default;
    FroxelGrid(const Moment& moment, bool detailed);

    int slabs = 0;
    int cuts = 1;
    int slices = 0;
    float growth = 2;  ///< From one slice to the next.
    float slices_per_octave = 1;
    /// Metres from the eye to the start of each slice, and to the end of the last.
    std::array<float, most_slices + 1> edges{};

    [[nodiscard]] float slab_edge(int slab) const { return edges[static_cast<std::size_t>(slab) * cuts]; }
    /// The slice that holds a distance, or the nearest to it.
    [[nodiscard]] int slice_at(float distance) const;
};

}  // namespace rr::fx::atmos
