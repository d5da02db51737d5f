#pragma once

// What GGX's lobe amounts to, worked out from samples of it. Columns go by roughness, whose square is the
// lobe's width, and rows by the square root of the cosine between the normal and the way to the eye.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/raster/scheduler.hpp>

namespace rr::fx::weather {

inline constexpr int lobe_table_side = 32;

/// The lobe reflects `head_on * F0 + grazing * F90` of even light, where those are Schlick's two
/// reflectances. Each has the four corners of a cell, left to right and then downwards, so that one load
/// reads them all.
struct alignas(16) AlbedoCell {
    static constexpr float unit = 32767;

    std::array<std::int16_t, 4> head_on;
    std::array<std::int16_t, 4> grazing;
};

/// The matrix that turns the lobe into a clamped cosine (Heitz and others, "Real-Time Polygonal-Light Shading
/// with Linearly Transformed Cosines"). Take z along the mirror direction, y along the surface and across the
/// view, a as the width and c as the view's cosine plus a. Then y stays, x becomes `c (xx x + a xz z)` and z
/// becomes `c a (zx x + zz z)`. In this form the numbers change slowly, and a mirror is exact.
struct alignas(16) CosineFit {
    float xx = 1, xz = 0, zx = 0, zz = 2;
};

struct LobeTables {
    /// The last row of `albedos` is no view's: it has the mean over all views.
    static constexpr int mean_row = lobe_table_side;

    explicit LobeTables(raster::Scheduler& scheduler);

    std::vector<AlbedoCell> albedos;
    std::vector<CosineFit> fits;
};

}  // namespace rr::fx::weather
