// The shadow masks: one jittered sample to a slab, gathered over frames and then filtered.

#include <algorithm>
#include <array>

#include <glm/common.hpp>

#include "atmosphere/fog/froxel_job.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/fog/mask_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/prefetch.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/transpose-inl.hpp>

#include "atmosphere/fog/bundle-inl.hpp"
#include "atmosphere/fog/cell_volume-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The least share of a history that is new in each frame.
constexpr float mask_renewal = 0.1F;
constexpr float mask_filter_renewal = 0.25F;
constexpr float unlit_sample = -1;

/// Where the samples lie within their slabs, from 0 to 1. Any three by three columns are well spread, and so
/// are a column's successive frames.
HWY_INLINE Floats slab_jitter(const FroxelJob& job, const Bundle& bundle) {
    const Techniques& techniques = job.moment.techniques;
    const bool gathered = techniques.shadow_history || techniques.fog_filter == FogFilter::temporal;
    const double start =
        job.jitter + bundle.row * 0.3090170 + (gathered ? job.moment.index * 0.6180339887 : 0);
    const Floats place = fused(hn::Iota(floats, static_cast<float>(bundle.column)), splat(0.5556F),
                               splat(static_cast<float>(glm::fract(start))));
    return place - hn::Floor(place);
}

/// The temporal filter also moves the rays about within their columns.
glm::vec3 column_jitter(const Moment& moment, float gap) {
    if (moment.techniques.fog_filter != FogFilter::temporal) {
        return {0, 0, 0};
    }
    const glm::vec2 place = glm::fract(glm::dvec2(0.7548776662, 0.5698402910) * double(moment.index) + 0.5);
    return (moment.view.right() * (place.x - 0.5F) + moment.view.up() * (place.y - 0.5F)) * (2 * gap);
}

HWY_NOINLINE void sample_key_light(const FroxelJob& job, const Bundle& bundle, BySlab<Floats>& samples) {
    const float gap = job.moment.view.pixel_size(1) * static_cast<float>(job.columns.spacing);
    const Vectors ray = bundle.ray + splat(column_jitter(job.moment, gap));
    const Floats jitter = slab_jitter(job, bundle);
    // A column runs on under a floor for the sake of the pixels above it, so there it is lifted to them.
    const int at = bundle.row * job.columns.stride + bundle.column;
    const Floats nearest = load(&job.columns.nearest[at]);
    const Floats per_metre = splat(1.5F) / hn::Max(load(&job.columns.farthest[at]) - nearest, splat(1e-3F));
    Points points;
    Values visibility;
    for (int first = 0; first < bundle.slabs; first += vectors_per_batch) {
        const int last = std::min(first + vectors_per_batch, bundle.slabs);
        points.count = 0;
        for (int slab = first; slab < last; ++slab, points.count += float_lanes) {
            const Floats distance = bundle.slab(job.grid, slab).at(jitter);
            Vectors point = ray * distance;
            point.y = fused(saturate((distance - nearest) * per_metre), distance * splat(gap), point.y);
            store(point, points, points.count);
        }
        job.lighting.occluders.visibility(points, visibility);
        for (int slab = first; slab < last; ++slab) {
            samples[slab] =
                hn::IfThenElse(bundle.slab(job.grid, slab).shows(),
                               load(visibility, (slab - first) * float_lanes), splat(unlit_sample));
        }
    }
}

/// Adds the lamp's light in each slab to `whole`, and what gets past its shadow to `lit`. Each slice has a
/// sample, `jitter` of the way through it.
HWY_NOINLINE void sample_lamp_shadow(const FroxelJob& job, const Bundle& bundle, const BinnedLamp& bin,
                                     const LampSweep& sweep, Floats jitter, BySlab<Floats>& lit,
                                     BySlab<Floats>& whole) {
    const Floats brightness = splat(bin.lamp.color.r + bin.lamp.color.g + bin.lamp.color.b) / sweep.miss;
    const int end = std::min(bundle.slabs * job.grid.cuts, bin.end_slice);
    Points points;
    Values weights;
    Values visibility;
    for (int first = bin.first_slice; first < end; first += vectors_per_batch) {
        const int last = std::min(first + vectors_per_batch, end);
        points.count = 0;
        for (int slice = first; slice < last; ++slice, points.count += float_lanes) {
            const Stretch stretch = bundle.slice(job.grid, slice);
            const Floats from = sweep.lit_angle_at(stretch.start);
            const Floats span = sweep.lit_angle_at(stretch.start + stretch.length) - from;
            const Floats angle = fused(span, jitter, from);
            const SweepPoint point = sweep.point_at(angle);
            store(bundle.ray * clamp(point.from_eye, splat(0.0F), splat(froxel_reach)), points, points.count);
            store(lamp_glow(bin, sweep, angle, point) * span * brightness, weights, points.count);
            store(splat(1.0F), visibility, points.count);
        }
        bin.shadow->shade(points, visibility);
        for (int slice = first; slice < last; ++slice) {
            const std::size_t at = (slice - first) * float_lanes;
            const int slab = slice / job.grid.cuts;
            whole[slab] = whole[slab] + load(weights, at);
            lit[slab] = fused(load(weights, at), load(visibility, at), lit[slab]);
        }
    }
}

HWY_NOINLINE void sample_lamp_shadows(const FroxelJob& job, const Bundle& bundle, BySlab<Floats>& samples) {
    const Floats jitter = slab_jitter(job, bundle) * splat(0.5F);
    BySlab<Floats> whole;
    std::fill_n(whole.begin(), bundle.slabs, splat(0.0F));
    std::fill_n(samples.begin(), bundle.slabs, splat(0.0F));
    for (const BinnedLamp& bin : job.lamps) {
        if (bin.shadow == nullptr || !bundle.meets(bin)) {
            continue;
        }
        if (const LampSweep sweep = bundle.sweep(bin); any(sweep.lit())) {
            // Near a bulb the light changes so fast within a slice that one sample would skew the ratio.
            sample_lamp_shadow(job, bundle, bin, sweep, jitter, samples, whole);
            sample_lamp_shadow(job, bundle, bin, sweep, jitter + splat(0.5F), samples, whole);
        }
    }
    for (int slab = 0; slab < bundle.slabs; ++slab) {
        samples[slab] =
            hn::IfThenElse(whole[slab] > splat(0.0F), samples[slab] / whole[slab], splat(unlit_sample));
    }
}

/// Blends the samples with what the same places held in the last frame.
HWY_NOINLINE void blend_mask_history(const FroxelJob& job, const Bundle& bundle, const MaskHistory& history,
                                     float least_renewal, BySlab<Floats>& samples) {
    const View& view = *job.moment.previous;
    const auto spacing = static_cast<float>(job.columns.spacing);
    const glm::vec2 focal = view.focal_length() / spacing;
    // For a still camera, rounding would otherwise scatter the lanes to either side of their cells' edges.
    constexpr float nudge = 0.003F;
    const glm::vec2 center = view.center() / spacing + nudge;
    const auto into_view = [&](const Vectors& vector) HWY_ATTR {
        return Vectors{dot(vector, splat(view.right())), dot(vector, splat(-view.up())),
                       dot(vector, splat(view.forward()))};
    };
    const Vectors ray = into_view(bundle.ray);
    const Vectors eye = into_view(splat(job.moment.view.eye() - view.eye()));
    const Floats renewal = splat(std::max(least_renewal, 1 / static_cast<float>(history.age + 1)));
    const float slabs_per_octave = job.grid.slices_per_octave / static_cast<float>(job.grid.cuts);
    const auto within = [](Floats place, int count) HWY_ATTR {
        const float middle = static_cast<float>(count - 1) / 2;
        return hn::Abs(place - splat(middle)) < splat(middle + 2);
    };
    BySlab<Vectors> places;
    for (int slab = 0; slab < bundle.slabs; ++slab) {
        constexpr float scale = FroxelGrid::scale;
        const float middle =
            std::sqrt((job.grid.slab_edge(slab) + scale) * (job.grid.slab_edge(slab + 1) + scale)) - scale;
        const Vectors point = fused(ray, splat(middle), eye);
        const Floats per_depth = splat(1.0F) / hn::Max(point.z, splat(1e-6F));
        const Floats octaves = log2(fused(hn::Sqrt(dot(point, point)), splat(1 / scale), splat(1.0F)));
        places[slab] = {fused(point.x * per_depth, splat(focal.x), splat(center.x)),
                        fused(octaves, splat(slabs_per_octave), splat(nudge - 0.5F)),
                        fused(point.y * per_depth, splat(focal.y), splat(center.y))};
    }
    for (int slab = 0; slab < bundle.slabs; ++slab) {
        const Vectors& place = places[slab];
        const FloatMask known =
            hn::And(samples[slab] >= splat(0.0F),
                    hn::And(within(place.x, history.before.size.x), within(place.z, history.before.size.z)));
        if (any(known)) {
            samples[slab] = hn::IfThenElse(known, lerp(sample(history.before, place), samples[slab], renewal),
                                           samples[slab]);
        }
    }
}

HWY_NOINLINE void gather_mask(const FroxelJob& job, const Bundle& bundle, MaskHistory& history,
                              float least_renewal, BySlab<Floats>& samples) {
    if (history.age > 0) {
        blend_mask_history(job, bundle, history, least_renewal, samples);
    }
    Floats cell = splat(1.0F);
    for (int slab = 0; slab < job.grid.slabs; ++slab) {
        const Floats fresh = slab < bundle.slabs ? samples[slab] : splat(unlit_sample);
        cell = hn::IfThenElse(fresh >= splat(0.0F), fresh, hn::Min(hn::Neg(hn::Abs(cell)), splat(-1e-9F)));
        store(cell, history.now.line(slab, bundle.row) + bundle.column);
    }
}

/// For a camera that has moved little. The row's own cells came with the last row.
HWY_INLINE void prefetch_history(const Bundle& bundle, const MaskHistory& history) {
    for (int slab = 0; history.age > 0 && slab < bundle.slabs; ++slab) {
        prefetch_to_read(history.before.line(slab, std::min(bundle.row + 1, history.before.size.z - 1)) +
                         bundle.column + bundle_width);
    }
}

void update_mask_row(const FroxelJob& job, int row) {
    BySlab<Floats> samples;
    const auto settle = [&](const Bundle& bundle, ShadowMask& mask) HWY_ATTR {
        gather_mask(job, bundle, mask.gathered, mask_renewal, samples);
        if (mask.result == &mask.filtered.now) {
            gather_mask(job, bundle, mask.filtered, mask_filter_renewal, samples);
        }
    };
    for (int column = 0; column < job.columns.count.width; column += bundle_width) {
        const Bundle bundle = Bundle::of(job, column, row);
        if (job.key_mask.result != nullptr) {
            prefetch_history(bundle, job.key_mask.gathered);
            sample_key_light(job, bundle, samples);
            settle(bundle, job.key_mask);
        }
        if (job.lamp_mask.result != nullptr) {
            prefetch_history(bundle, job.lamp_mask.gathered);
            sample_lamp_shadows(job, bundle, samples);
            settle(bundle, job.lamp_mask);
        }
    }
}

/// A negative cell takes no part, and stays as it is.
HWY_INLINE Floats blur_three(Floats before, Floats cell, Floats after) {
    const Floats zero = splat(0.0F);
    const auto pull = [&](Floats other) HWY_ATTR { return hn::IfThenElseZero(other >= zero, other - cell); };
    return hn::IfThenElse(cell >= zero, fused(pull(before) + pull(after), splat(0.3F), cell), cell);
}

/// Blurs each row of `source` with those on either side, and writes it as a column of `target`.
HWY_NOINLINE void blur_and_transpose(ImageView<const float> source, ImageView<float> target) {
    for (int x = 0; x < source.width(); x += bundle_width) {
        for (int y = 0; y < source.height(); y += 4) {
            std::array<Floats, 6> rows;
            for (int i = 0; i < 6; ++i) {
                rows[i] = load(&source(x, std::clamp(y + i - 1, 0, source.height() - 1)));
            }
            simd::HWY_NAMESPACE::store_records(
                floats, blur_three(rows[0], rows[1], rows[2]), blur_three(rows[1], rows[2], rows[3]),
                blur_three(rows[2], rows[3], rows[4]), blur_three(rows[3], rows[4], rows[5]),
                [&](std::size_t lane) HWY_ATTR { return &target(y, x + static_cast<int>(lane)); });
        }
    }
}

void blur_mask_slab(ShadowMask& mask, int slab, std::span<float> scratch) {
    const CellVolume& sharp = mask.gathered.now;
    const Size size{sharp.size.x, sharp.size.z};
    const int stride = sharp.stride * sharp.size.y;
    const ImageView<float> turned(scratch.data(), {size.height, size.width},
                                  size.height + static_cast<int>(widest_vector));
    blur_and_transpose({sharp.line(slab, 0), size, stride}, turned);
    blur_and_transpose(turned, {mask.blurred.line(slab, 0), size, stride});
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

MaskRowKernel mask_row_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, update_mask_row);
}

MaskBlurKernel mask_blur_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, blur_mask_slab);
}

}  // namespace rr::fx::atmos
#endif
