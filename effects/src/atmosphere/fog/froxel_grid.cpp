#include "atmosphere/fog/froxel_grid.hpp"

#include <algorithm>

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {

FroxelGrid::FroxelGrid(const Moment& moment, bool detailed) {
    constexpr std::array<float, 3> slabs_by_quality{12, 16, 28};
    const float wanted = slabs_by_quality[static_cast<std::size_t>(moment.quality)] / moment.step_scale;
    slabs = static_cast<int>(std::clamp(wanted, 4.0F, float{most_slabs}));
    if (detailed) {
        cuts = moment.quality == Quality::high ? most_cuts : 2;
    }
    slices = slabs * cuts;
    slices_per_octave = static_cast<float>(slices) / math::log2(1 + froxel_reach / scale);
    growth = math::exp2(1 / slices_per_octave);
    for (int slice = 0; slice < slices; ++slice) {
        edges[slice] = scale * (math::exp2(static_cast<float>(slice) / slices_per_octave) - 1);
    }
    edges[slices] = froxel_reach;
}

int FroxelGrid::slice_at(float distance) const {
    const float* const inner = &edges[1];
    return static_cast<int>(std::upper_bound(inner, inner + slices - 1, distance) - inner);
}

}  // namespace rr::fx::atmos
