#pragma once

// The kernels that trace reflections on the screen and bring them to each pixel.

#include "atmosphere/geometry/surface_tile.hpp"
#include "weather/reflections/coarse_cells.hpp"
#include "weather/reflections/cube_map.hpp"

namespace rr::fx::weather {

/// A tile's reflections, as one source after another fills them in.
struct Mirrors {
    Lobes lobes;
    atmos::Values unfilled;  ///< The share that no source has given yet.
    atmos::Values to_sky;    ///< The share that rays have found to be open sky.
    float least_roughness = 1;
    int step = 1;  ///< Pixels between the entries of a whole tile.
};

struct ScreenKernels {
    /// Of the LightTile at `corner`. It is sky wherever `marks` are at least `sky_mark`.
    void (*record)(const atmos::Colors& light, const atmos::Values& marks, float sky_mark, Point corner,
                   Picture& picture);
    /// The rays from the eye to a whole tile. Where there is no surface, `open` is 1 and `lengths` are 0.
    void (*look_along)(const atmos::SurfaceTile& tile, atmos::Values& lengths, Lobes& lobes,
                       atmos::Values& open);
    /// If a whole tile is rough enough to blur what it mirrors, takes every second pixel of every second row,
    /// with only the planes that the kernels below read.
    bool (*thin_out)(const atmos::SurfaceTile& tile, const atmos::Values& openness,
                     atmos::SurfaceTile& thinned, atmos::Values& thinned_openness);
    /// The inverse, for the result.
    void (*spread_out)(const atmos::Colors& thinned, atmos::Colors& radiance);
    /// Starts `mirrors`, and clears `radiance`.
    void (*aim)(const atmos::SurfaceTile& tile, Mirrors& mirrors, atmos::Colors& radiance);
    /// `sums` may be null, and otherwise the tile is whole.
    void (*add_screen)(const Screen& screen, const CellLayers* sums, const atmos::SurfaceTile& tile,
                       Mirrors& mirrors, atmos::Colors& radiance);
    void (*add_rays)(const CellLayers& sums, const atmos::SurfaceTile& tile, Mirrors& mirrors,
                     atmos::Colors& radiance);
    /// Takes a sample in each cell of a row. Returns how many rays the row would use at an allowance of 1.
    float (*trace_cells)(const CellJob& job, int row);
    /// Spreads the samples to their neighbours, and adds them to what is remembered.
    void (*sum_cells)(const CellJob& job, int row);
};

ScreenKernels screen_kernels_for(Isa isa);

}  // namespace rr::fx::weather
