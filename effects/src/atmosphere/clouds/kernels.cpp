#include "atmosphere/clouds/kernels.hpp"

#include <algorithm>
#include <cmath>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/clouds/shadow.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/clouds/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/clouds/march-inl.hpp"
#include "atmosphere/clouds/shadow-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace clouds {
namespace {

void add_nearest(std::span<const RowSite> sites, float period, float weight, std::span<float> row) {
    for (std::size_t at = 0; at < row.size(); at += float_lanes) {
        const Floats x =
            hn::Iota(floats, static_cast<float>(at)) * splat(period / static_cast<float>(row.size()));
        Floats nearest = splat(1.0F);
        for (const RowSite site : sites) {
            const Floats apart = hn::Abs(x - splat(site.along));
            const Floats wrapped = hn::Min(apart, splat(period) - apart);
            // Not fused, so that the noise is the same with every instruction set.
            nearest = hn::Min(nearest, wrapped * wrapped + splat(site.aside_squared));
        }
        store(load(&row[at]) + nearest * splat(weight), &row[at]);
    }
}

void extinction_at(const CloudShape& shape, const Points& places, Values& extinction) {
    Probes probes;
    probes.places = places;
    read_field(shape, Grain::detail, probes);
    for (std::size_t at = 0; at < places.count; at += float_lanes) {
        const Vectors place = load(places, at);
        const Floats fill = saturate(fill_at(shape, Grain::detail, probes, at));
        const Floats value = fill * fill * load(probes.full_extinction, at);
        store(hn::IfThenElseZero(within_layer(shape, place.y), value), extinction, at);
    }
}

std::size_t march(const CloudField& field, const Rays& rays, Veils& veils) {
    March rays_under_way(field, rays, veils);
    return rays_under_way.run();
}

/// Some neighbouring columns of one row.
struct ColumnRun {
    const Columns& columns;
    int row = 0;
    std::size_t first = 0;
    std::size_t count = 0;
};

HWY_NOINLINE void place_along(const CloudField& field, const ColumnRun& run, float distance, LitPoints& lit) {
    const std::size_t start = static_cast<std::size_t>(run.row) * run.columns.stride + run.first;
    lit.probes.places.count = run.count;
    for (std::size_t at = 0; at < run.count; at += float_lanes) {
        const Vectors ray{load(&run.columns.x[start + at]), load(&run.columns.y[start + at]),
                          load(&run.columns.z[start + at])};
        const Vectors point = ray * splat(distance);
        store({point.x, point.y + splat(field.shape.eye_height), point.z}, lit.probes.places, at);
        store(point.y, lit.rise, at);
        store(dot(ray, splat(field.lighting.to_key)), lit.cosine, at);
    }
}

bool sample_run(const CloudField& field, const ColumnRun& run, NearCloud& near_cloud) {
    const float stretch = froxel_reach / static_cast<float>(near_cloud.samples);
    LitPoints lit;
    Values extinction;
    Values depth{};
    bool met_cloud = false;
    for (int k = 0; k < near_cloud.samples; ++k) {
        place_along(field, run, (static_cast<float>(k) + 0.5F) * stretch, lit);
        extinction_at(field.shape, lit.probes.places, extinction);
        bool shows = false;
        for (std::size_t at = 0; at < run.count; at += float_lanes) {
            shows = shows || any(hn::And(positive(load(extinction, at)), load(depth, at) < splat(5.0F)));
            store(fused(load(extinction, at), splat(stretch), load(depth, at)), depth, at);
        }
        // Cloud that is hidden keeps the light of what hides it.
        if (shows) {
            light_points(field, lit);
        } else if (!met_cloud) {
            lit.radiance = {};
        }
        met_cloud = met_cloud || shows;
        const std::size_t start =
            (static_cast<std::size_t>(run.row) * near_cloud.samples + k) * run.columns.stride + run.first;
        std::copy_n(extinction.begin(), run.count, &near_cloud.extinction[start]);
        std::copy_n(lit.radiance.x.begin(), run.count, &near_cloud.red[start]);
        std::copy_n(lit.radiance.y.begin(), run.count, &near_cloud.green[start]);
        std::copy_n(lit.radiance.z.begin(), run.count, &near_cloud.blue[start]);
    }
    return met_cloud;
}

bool sample_near(const CloudField& field, const Columns& columns, int row, NearCloud& near_cloud) {
    const auto stride = static_cast<std::size_t>(columns.stride);
    bool met_cloud = false;
    for (std::size_t first = 0; first < stride; first += batch_capacity) {
        met_cloud =
            sample_run(field, {columns, row, first, std::min(stride - first, batch_capacity)}, near_cloud) ||
            met_cloud;
    }
    return met_cloud;
}

}  // namespace
}  // namespace clouds

namespace {

CloudKernels all_cloud_kernels() {
    return {clouds::add_nearest, clouds::extinction_at, clouds::march,
            clouds::sample_near, clouds::cast_shadow,   clouds::read_shadow};
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

CloudKernels cloud_kernels(Isa isa) {
    return RR_KERNEL_FOR(isa, all_cloud_kernels)();
}

}  // namespace rr::fx::atmos
#endif
