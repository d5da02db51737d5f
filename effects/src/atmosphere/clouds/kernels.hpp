#pragma once

#include <span>

#include "atmosphere/clouds/field.hpp"
#include "atmosphere/common/columns.hpp"
#include "atmosphere/common/moment.hpp"

namespace rr::fx::atmos {

struct NearCloud;
struct CloudShadowMap;

/// A Worley noise's site as a row of cells sees it. Lengths count the sites' spacing.
struct RowSite {
    float along = 0;
    float aside_squared = 0;
};

struct CloudKernels {
    /// Adds to `row`, which repeats after `period` and fills whole vectors, `weight` times the squared
    /// distance to the nearest site, or times 1 if that is less.
    void (*add_nearest)(std::span<const RowSite> sites, float period, float weight, std::span<float> row);
    /// The extinction at each point, which is a height in the layer between x and z from the eye.
    void (*extinction_at)(const CloudShape& shape, const Points& places, Values& extinction);
    std::size_t (*march)(const CloudField& field, const Rays& rays, Veils& veils);
    /// Fills one row of the columns, and tells whether it met cloud.
    bool (*sample_near)(const CloudField& field, const Columns& columns, int row, NearCloud& near_cloud);
    void (*cast_shadow)(const CloudShape& shape, int level, int row, CloudShadowMap& map);
    void (*read_shadow)(const CloudShadowMap& map, const Points& points, Values& visibility);
};

CloudKernels cloud_kernels(Isa isa);

}  // namespace rr::fx::atmos
