// Fills a row of froxels with fog, cloud and media, lights them, and sums them from front to back.

#include <algorithm>
#include <array>
#include <utility>

#include "atmosphere/fog/froxel_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/fog/froxel_kernel.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/fog/bundle-inl.hpp"
#include "atmosphere/fog/fog_light-inl.hpp"
#include "atmosphere/fog/media-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// Each amount is to a metre. The last froxel of a column is filled as its visible part is.
struct SlabContents {
    Floats fog;  ///< Extinction.
    Floats cloud;
    Vectors source;  ///< The light that they send to the eye.
    Floats visibility;
    Vectors ambient;
};

struct MediaContents {
    Floats extinction;
    Vectors source;
    Vectors scattering;
};

struct BundleContents {
    BySlab<SlabContents> slabs;
    BySlice<MediaContents> media;
    BySlice<Vectors> lamps;  ///< The radiance that they would give an opaque white medium.
    /// The slices are cleared only when something comes to use them.
    bool has_media = false;
    bool has_lamps = false;
};

HWY_INLINE Floats mask_at(const ShadowMask& mask, const Bundle& bundle, int slab) {
    return mask.result != nullptr ? hn::Abs(load(mask.result->line(slab, bundle.row) + bundle.column))
                                  : splat(1.0F);
}

/// Bounced light is smooth and dear, so two slabs share one reading, from between them.
HWY_NOINLINE void adjust_in_pairs(const AmbientSource& probes, const Points& points, Colors& ambient) {
    Points between;
    Colors shared;
    for (std::size_t at = 0; at < points.count; at += 2 * float_lanes, between.count += float_lanes) {
        const std::size_t next = std::min(at + float_lanes, points.count - float_lanes);
        store((load(points, at) + load(points, next)) * splat(0.5F), between, between.count);
        store(load(ambient, at), shared, between.count);
    }
    probes.adjust(between, shared);
    for (std::size_t slab = 0; slab < points.count / float_lanes; ++slab) {
        store(load(shared, slab / 2 * float_lanes), ambient, slab * float_lanes);
    }
}

HWY_NOINLINE void take_in_fog(const FroxelJob& job, const Bundle& bundle, int first,
                              BundleContents& contents) {
    const FogLight& light = job.fog.light();
    const int last = std::min(first + vectors_per_batch, bundle.slabs);
    Points points;
    Values rises;
    Values lengths;
    Values extinction;
    Values burial;
    Colors ambient;
    for (int slab = first; slab < last; ++slab, points.count += float_lanes) {
        const Stretch stretch = bundle.slab(job.grid, slab);
        store(bundle.ray * stretch.at(splat(0.5F)), points, points.count);
        store(bundle.ray.y * stretch.length, rises, points.count);
        store(stretch.length, lengths, points.count);
        store(splat(0.0F), extinction, points.count);
        store(splat(0.0F), burial, points.count);
        store(splat(light.ambient), ambient, points.count);
    }
    if (job.foggy) {
        job.fog.extinction(points, rises, extinction, &burial, &lengths);
    }
    if (job.lighting.probes != nullptr) {
        adjust_in_pairs(*job.lighting.probes, points, ambient);
    }
    const Floats phase = droplet_phase(dot(bundle.ray, splat(light.to_key)));
    for (int slab = first; slab < last; ++slab) {
        const std::size_t at = (slab - first) * float_lanes;
        SlabContents& here = contents.slabs[slab];
        here.fog = hn::IfThenElseZero(bundle.slab(job.grid, slab).shows(), load(extinction, at));
        here.cloud = splat(0.0F);
        here.visibility = mask_at(job.key_mask, bundle, slab);
        here.ambient = load(ambient, at);
        const FogShares shares = fog_shares(light, phase, bundle.ray.y, load(burial, at));
        here.source = fog_radiance(light, shares, here.visibility, here.ambient) * here.fog;
    }
}

HWY_NOINLINE void take_in_cloud(const FroxelJob& job, const Bundle& bundle, BundleContents& contents) {
    const NearCloud& cloud = job.cloud;
    const float pitch = froxel_reach / static_cast<float>(cloud.samples);
    for (int slab = 0; slab < bundle.slabs; ++slab) {
        const float start = job.grid.slab_edge(slab);
        const float end = job.grid.slab_edge(slab + 1);
        const Floats per_metre = splat(1.0F) / hn::Max(bundle.between(start, end).length, splat(1e-6F));
        const int last = std::min(static_cast<int>(end / pitch), cloud.samples - 1);
        SlabContents& here = contents.slabs[slab];
        for (int k = static_cast<int>(start / pitch); k <= last; ++k) {
            const float from = static_cast<float>(k) * pitch;
            const Stretch part = bundle.between(std::max(from, start), std::min(from + pitch, end));
            const int at = (bundle.row * cloud.samples + k) * job.columns.stride + bundle.column;
            const Floats extinction = load(&cloud.extinction[at]) * part.length * per_metre;
            const Vectors radiance{load(&cloud.red[at]), load(&cloud.green[at]), load(&cloud.blue[at])};
            const FloatMask there = extinction > splat(0.0F);
            here.cloud = here.cloud + hn::IfThenElseZero(there, extinction);
            here.source = select(there, fused(radiance, extinction, here.source), here.source);
        }
    }
}

/// The part of each column that lies in a box.
HWY_INLINE Stretch stretch_in_box(const Bundle& bundle, const Bounds& box) {
    Floats enter = splat(0.0F);
    Floats leave = bundle.end;
    const std::array<Floats, 3> ray{bundle.ray.x, bundle.ray.y, bundle.ray.z};
    for (int axis = 0; axis < 3; ++axis) {
        const Floats pace = splat(1.0F) / hn::CopySign(hn::Max(hn::Abs(ray[axis]), splat(1e-9F)), ray[axis]);
        const Floats low = splat(box.low[axis]) * pace;
        const Floats high = splat(box.high[axis]) * pace;
        enter = hn::Max(enter, hn::Min(low, high));
        leave = hn::Min(leave, hn::Max(low, high));
    }
    return {hn::Min(enter, bundle.end), hn::Max(leave - enter, splat(0.0F))};
}

/// Marches the part of one slice that lies in a medium. Nearer samples hide farther ones, so thick smoke
/// shows its face however thick the slice.
HWY_NOINLINE void march_medium(const FroxelJob& job, const Bundle& bundle, const PlacedMedium& placed,
                               const Stretch& part, int slice, BundleContents& contents) {
    const PackedMedium& medium = *placed.medium;
    const FogLight& light = job.fog.light();
    const SlabContents& slab = contents.slabs[slice / job.grid.cuts];
    const Floats phase = droplet_phase(dot(bundle.ray, splat(light.to_key)));
    const Floats steps = hn::Min(hn::Ceil(part.length * splat(1 / medium.step)), splat(12.0F));
    const Floats pace = part.length / hn::Max(steps, splat(1.0F));
    Floats depth = splat(0.0F);
    Floats shown = splat(1e-20F);
    Vectors radiance = splat(glm::vec3(0));
    for (Floats step = splat(0.5F); any(step < steps); step = step + splat(1.0F)) {
        const CarriedPlace place =
            CarriedPlace::of(placed, job.fog.turbulence(), bundle.ray * fused(step, pace, part.start));
        const Floats more = hn::IfThenElseZero(step < steps, place.extinction(medium, {0, 0, 0}) * pace);
        if (any(more > splat(0.0F))) {
            const Floats weight = transmitted(depth) * (splat(1.0F) - transmitted(more));
            const Vectors direct = splat(light.direct) * slab.visibility;
            radiance =
                fused(medium_radiance(medium, place, light, phase, direct, slab.ambient), weight, radiance);
            shown = shown + weight;
            depth = depth + more;
        }
    }
    const Floats extinction = depth / hn::Max(bundle.slice(job.grid, slice).length, splat(1e-6F));
    MediaContents& here = contents.media[slice];
    here.extinction = here.extinction + extinction;
    here.source = fused(radiance, extinction / shown, here.source);
    here.scattering = fused(splat(medium.albedo), extinction, here.scattering);
}

HWY_NOINLINE void take_in_medium(const FroxelJob& job, const Bundle& bundle, const PlacedMedium& placed,
                                 BundleContents& contents) {
    const Stretch inside = stretch_in_box(bundle, placed.swept);
    if (!any(inside.shows())) {
        return;
    }
    const int slices = bundle.slabs * job.grid.cuts;
    if (!std::exchange(contents.has_media, true)) {
        std::fill_n(contents.media.begin(), slices,
                    MediaContents{splat(0.0F), splat(glm::vec3(0)), splat(glm::vec3(0))});
    }
    for (int slice = 0; slice < slices; ++slice) {
        const Floats start = hn::Max(inside.start, splat(job.grid.edges[slice]));
        const Floats end = hn::Min(inside.start + inside.length, splat(job.grid.edges[slice + 1]));
        if (any(end > start)) {
            march_medium(job, bundle, placed, {start, hn::Max(end - start, splat(0.0F))}, slice, contents);
        }
    }
}

/// Integrates the lamp's light over each slice, so that nothing changes as a bulb or a cone moves among them.
HWY_NOINLINE void take_in_lamp(const FroxelJob& job, const Bundle& bundle, const BinnedLamp& bin,
                               BundleContents& contents) {
    const LampSweep sweep = bundle.sweep(bin);
    if (!any(sweep.lit())) {
        return;
    }
    const int slices = bundle.slabs * job.grid.cuts;
    if (!std::exchange(contents.has_lamps, true)) {
        std::fill_n(contents.lamps.begin(), slices, splat(glm::vec3(0)));
    }
    const Floats steps_per_radian = splat(bin.lamp.spot ? std::max(2 / bin.lamp.edge_sine, 3.5F) : 3.5F);
    const int end = std::min(bin.end_slice, slices);
    std::array<Floats, FroxelGrid::most_slices + 1> angles;
    for (int edge = bin.first_slice; edge <= end; ++edge) {
        angles[edge] = sweep.lit_angle_at(hn::Min(splat(job.grid.edges[edge]), bundle.end));
    }
    const Floats per_miss = splat(0.25F) / sweep.miss;
    for (int slice = bin.first_slice; slice < end; ++slice) {
        const Floats from = angles[slice];
        const Floats to = angles[slice + 1];
        if (!any(to > from)) {
            continue;
        }
        const Floats steps = hn::Ceil((to - from) * steps_per_radian);
        const Floats pace = (to - from) / hn::Max(steps, splat(1.0F));
        Floats sum = splat(0.0F);
        for (Floats step = splat(0.5F); any(step < steps); step = step + splat(1.0F)) {
            const Floats angle = fused(step, pace, from);
            sum = sum + hn::IfThenElseZero(step < steps, lamp_glow(bin, sweep, angle, sweep.point_at(angle)));
        }
        if (bin.shadow != nullptr) {
            sum = sum * mask_at(job.lamp_mask, bundle, slice / job.grid.cuts);
        }
        const Floats length = hn::Max(bundle.slice(job.grid, slice).length, splat(1e-3F));
        contents.lamps[slice] =
            fused(splat(bin.lamp.color), sum * pace * per_miss / length, contents.lamps[slice]);
    }
}

/// All that one slice holds, with the scattering of ground fog left out.
HWY_INLINE MediaContents mix_slice(const FroxelJob& job, const BundleContents& contents, int slab_index,
                                   int slice) {
    const SlabContents& slab = contents.slabs[slab_index];
    MediaContents all{slab.fog + slab.cloud, slab.source, {slab.cloud, slab.cloud, slab.cloud}};
    if (contents.has_media) {
        const MediaContents& media = contents.media[slice];
        all = {all.extinction + media.extinction, all.source + media.source,
               all.scattering + media.scattering};
    }
    if (contents.has_lamps) {
        const Vectors scattering = fused(splat(job.fog.light().albedo), slab.fog, all.scattering);
        all.source = all.source + product(scattering, contents.lamps[slice]);
    }
    return all;
}

/// Each slice is integrated exactly, as if it were even, so no density can give more light than it receives.
HWY_NOINLINE void sum_bundle(const FroxelJob& job, const Bundle& bundle, const BundleContents& contents) {
    const FroxelGrid& grid = job.grid;
    const int stride = job.volume.stride;
    AirCell* const cells = &job.volume.cells[job.volume.locate(bundle.column, bundle.row, 0)];
    const auto line_of = [&](CellVolume* volume) {
        return volume != nullptr ? volume->line(0, bundle.row) + bundle.column : nullptr;
    };
    float* const depths = line_of(job.haze.depths);
    float* const thicknesses = line_of(job.haze.thickness);
    Vectors light = splat(glm::vec3(0));
    Floats through = splat(1.0F);
    Floats depth = splat(0.0F);
    int slice = 0;
    const auto record = [&](Floats thickness) HWY_ATTR {
        AirCell* const line = cells + slice * stride;
        simd::HWY_NAMESPACE::store_records(floats, light.x, light.y, light.z, through,
                                           [&](std::size_t lane) HWY_ATTR { return &line[lane].red; });
        if (depths != nullptr) {
            store(depth, depths + slice * stride);
        }
        if (thicknesses != nullptr && slice < grid.slices) {
            store(thickness, thicknesses + slice * stride);
        }
    };
    for (int slab = 0; slab < bundle.slabs; ++slab) {
        for (int cut = 0; cut < grid.cuts; ++cut, ++slice) {
            const MediaContents all = mix_slice(job, contents, slab, slice);
            record(all.scattering.y);
            depth = fused(all.extinction, splat(grid.edges[slice + 1] - grid.edges[slice]), depth);
            const Floats beyond = hn::Min(transmitted(depth), through);
            light = fused(all.source, (through - beyond) / hn::Max(all.extinction, splat(1e-12F)), light);
            through = beyond;
        }
    }
    for (; slice <= grid.slices; ++slice) {
        record(splat(0.0F));
    }
}

/// Where the optical depth of each column comes to hide everything, or a generous guess beyond the froxels.
HWY_NOINLINE void measure_sight(const FroxelJob& job, const Bundle& bundle) {
    const Floats opaque = splat(8.0F);
    Floats sight = splat(0.0F);
    Floats depth = splat(0.0F);
    for (int slice = 0; slice < job.grid.slices; ++slice) {
        const Floats next = load(job.haze.depths->line(slice + 1, bundle.row) + bundle.column);
        const Floats clear = saturate((opaque - depth) / hn::Max(next - depth, splat(1e-6F)));
        sight = fused(clear, splat(job.grid.edges[slice + 1] - job.grid.edges[slice]), sight);
        depth = next;
    }
    const Floats spare = opaque / clamp(depth, splat(0.05F), opaque);
    store(sight * spare * spare * spare,
          &job.haze.sight->values[bundle.row * job.columns.stride + bundle.column]);
}

std::size_t light_froxel_row(const FroxelJob& job, int row) {
    BundleContents contents;
    std::size_t evaluations = 0;
    for (int column = 0; column < job.columns.count.width; column += bundle_width) {
        const Bundle bundle = Bundle::of(job, column, row);
        contents.has_media = contents.has_lamps = false;
        for (int first = 0; first < bundle.slabs; first += vectors_per_batch) {
            take_in_fog(job, bundle, first, contents);
        }
        if (job.cloud.samples > 0) {
            take_in_cloud(job, bundle, contents);
        }
        for (const PlacedMedium& medium : job.media) {
            take_in_medium(job, bundle, medium, contents);
        }
        for (const BinnedLamp& bin : job.lamps) {
            const int slices = std::min(bin.end_slice, bundle.slabs * job.grid.cuts) - bin.first_slice;
            if (slices > 0 && bundle.meets(bin)) {
                take_in_lamp(job, bundle, bin, contents);
                evaluations += slices * float_lanes;
            }
        }
        sum_bundle(job, bundle, contents);
        if (job.haze.sight != nullptr) {
            measure_sight(job, bundle);
        }
    }
    return evaluations;
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

FroxelRowKernel froxel_row_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, light_froxel_row);
}

}  // namespace rr::fx::atmos
#endif
