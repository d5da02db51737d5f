#include "atmosphere/frame/tracing.hpp"

#include <cstring>
#include <numbers>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/sky/clear_sky.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/tracing.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/air_reader-inl.hpp"
#include "atmosphere/frame/packed_veil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

constexpr int trace_side = TraceJob::batch_side;

/// The open limits among some pixels. Both are negative if there is none.
class OpenLimits {
public:
    HWY_INLINE OpenLimits() : nearest_(splat(endless)), farthest_(splat(-1.0F)) {}

    HWY_INLINE void include(Floats limit) {
        nearest_ = hn::Min(nearest_, hn::IfThenElse(limit > splat(0.0F), limit, splat(endless)));
        farthest_ = hn::Max(farthest_, limit);
    }

    [[nodiscard]] HWY_INLINE Floats farthest() const { return farthest_; }
    /// The nearest on the black squares of a checkerboard, and the farthest on the white.
    [[nodiscard]] HWY_INLINE Floats chequered(int x, int y) const {
        const auto black = (counting_from(x + y) & splat_int(1)) == splat_int(0);
        return hn::IfThenElse(hn::RebindMask(floats, black), hn::Min(nearest_, farthest_), farthest_);
    }

private:
    Floats nearest_;
    Floats farthest_;
};

/// Every `step`th of the values from `first` on. The step is 1, 2 or 4.
HWY_INLINE Floats load_every(const float* first, int step) {
    const auto evens = [](const float* values) HWY_ATTR {
        return hn::ConcatEven(floats, load(values + pixel_lanes), load(values));
    };
    if (step == 4) {
        return hn::ConcatEven(floats, evens(first + 2 * pixel_lanes), evens(first));
    }
    return step == 2 ? evens(first) : load(first);
}

void halve_limits(const PixelPlane<float>& limits, Point corner, PixelPlane<float>& half) {
    for (int y = corner.y; y < corner.y + LightTile::height; ++y) {
        for (int x = corner.x; x < corner.x + LightTile::width; x += pixel_lanes) {
            OpenLimits open;
            if (2 * x < limits.size().width && 2 * y < limits.size().height) {
                for (int pixel = 0; pixel < 4; ++pixel) {
                    open.include(load_every(limits.at(2 * x + pixel % 2, 2 * y + pixel / 2), 2));
                }
            }
            store(open.chequered(x, y), half.at(x, y));
        }
    }
}

/// How far to trace the cells from `cell` rightwards; not above 0 if they are closed. A ray goes through the
/// pattern's pixel, but may take the limit of another pixel in the cell, and then stands for that.
HWY_INLINE Floats choose_limits(const TraceJob& job, Point cell) {
    const Size size = job.pattern.cell;
    const Point first{cell.x * size.width, cell.y * size.height};
    if (first.x >= job.limits.size().width || first.y >= job.limits.size().height) {
        return splat(0.0F);
    }
    OpenLimits open;
    for (int y = first.y; y < first.y + size.height; ++y) {
        for (int x = first.x; x < first.x + size.width; ++x) {
            open.include(load_every(job.limits.at(x, y), size.width));
        }
    }
    const Point pixel = first + job.pattern.offsets[cell.y & 1];
    const Floats own = load_every(job.limits.at(pixel.x, pixel.y), size.width);
    Floats limit = hn::IfThenElse(own > splat(0.0F), own, open.farthest());
    if (job.pattern.method == Reconstruction::depth_aware) {
        const Floats extreme = open.chequered(cell.x + static_cast<int>(job.pattern.rounds() % 2), cell.y);
        const FloatMask alike = hn::Max(limit, extreme) < hn::Min(limit, extreme) * splat(like_limits);
        limit = hn::IfThenElse(alike, limit, extreme);
    }
    const int cells_left = (job.limits.size().width - first.x) / size.width;
    return hn::IfThenElseZero(hn::FirstN(floats, std::min(cells_left, pixel_lanes)), limit);
}

/// The open rays of a batch, side by side.
struct OpenRays {
    Rays rays;
    Values x, y;   ///< In the pattern's pixels.
    Values slots;  ///< Where each lies in the batch, row after row.
    Values depth_to_distance;
};

HWY_NOINLINE void list_rays(const TraceJob& job, Point corner, OpenRays& open) {
    using simd::HWY_NAMESPACE::compressed;
    const TracePattern& pattern = job.pattern;
    // Each pixel steps through the golden sequence, and the pixels of a cell are spread evenly.
    const double turn =
        pattern.rounds() * std::numbers::phi +
        static_cast<double>(pattern.frame % pattern.cell.area()) / static_cast<double>(pattern.cell.area());
    const Floats jitter_shift = splat(static_cast<float>(turn - std::floor(turn)));
    std::size_t count = 0;
    for (int row = 0; row < trace_side; ++row) {
        const int y = corner.y + row;
        const Point offset = pattern.offsets[y & 1];
        for (int column = 0; column < trace_side; column += pixel_lanes) {
            const int x = corner.x + column;
            const Floats limit = choose_limits(job, {x, y});
            const FloatMask wanted = limit > splat(0.0F);
            store(limit, job.traces.limits.at(x, y));
            const auto append = [&](Floats lanes, Values& values)
                                    HWY_ATTR { store(compressed(floats, lanes, wanted), values, count); };
            const Floats jitter = load(job.sources.noise.at(x, y)) + jitter_shift;
            append(limit, open.rays.limit);
            append(jitter - hn::Floor(jitter), open.rays.jitter);
            append(
                hn::ConvertTo(floats, counting_from(x) * splat_int(pattern.cell.width) + splat_int(offset.x)),
                open.x);
            store(splat(static_cast<float>(y * pattern.cell.height + offset.y)), open.y, count);
            append(positions_from(row * trace_side + column), open.slots);
            count += hn::CountTrue(floats, wanted);
        }
    }
    open.rays.count = count;
    for (Values* values : {&open.x, &open.y, &open.rays.limit, &open.rays.jitter}) {
        store(splat(0.0F), *values, count);
    }
    store(splat(static_cast<float>(batch_capacity)), open.slots, count);
}

/// A swirl of under a quarter of a pixel, the curl of a product of two waves. It shifts with each round, so
/// that the rays of a pixel cover its area.
HWY_INLINE std::array<Floats, 2> curl_offset(Floats x, Floats y, std::uint32_t rounds) {
    const auto wave = [](Floats turns) HWY_ATTR {
        return fused(hn::Abs(turns - hn::Floor(turns) - splat(0.5F)), splat(4.0F), splat(-1.0F));
    };
    const Floats u = x * splat(0.173F) + splat(static_cast<float>(rounds % 64) * 0.7549F);
    const Floats v = y * splat(0.191F) + splat(static_cast<float>(rounds % 64) * 0.5698F);
    const Floats quarter = splat(0.25F);
    return {wave(u) * wave(v + quarter) * quarter, wave(u + quarter) * wave(v) * splat(-0.25F)};
}

/// Nothing here is fused. A hundred kilometres away, a ray's last bit moves its samples enough to change the
/// steps that it takes, and the picture would differ between instruction sets.
HWY_NOINLINE void aim_rays(const TraceJob& job, OpenRays& open) {
    const bool swirled = job.pattern.method == Reconstruction::temporal && job.pattern.cell.area() > 1;
    for (std::size_t at = 0; at < open.rays.count; at += float_lanes) {
        Floats x = load(open.x, at) + splat(job.nudge.x);
        Floats y = load(open.y, at) + splat(job.nudge.y);
        if (swirled) {
            const auto [across, down] = curl_offset(x, y, job.pattern.rounds());
            x = x + across;
            y = y + down;
        }
        const Vectors ray = splat(job.lens.across) * x + (splat(job.lens.down) * y + splat(job.lens.origin));
        const Floats length = hn::Sqrt(dot(ray, ray));
        store(ray * (splat(1.0F) / length), open.rays, at);
        store(length, open.depth_to_distance, at);
    }
}

/// The cloud dims by the air in front of it, and that air's own light takes the place of what the cloud
/// hides.
HWY_INLINE ColumnPlace place_of_rays(const TraceJob& job, const OpenRays& open, std::size_t at) {
    const Floats scale = splat(static_cast<float>(job.scale));
    const Floats middle = splat(static_cast<float>(job.scale - 1) / 2);
    return ColumnPlace::of(job.sources.columns, fused(load(open.x, at), scale, middle),
                           fused(load(open.y, at), scale, middle));
}

HWY_NOINLINE void put_cirrus_behind(const TraceJob& job, const OpenRays& open, Veils& veils) {
    Values through_fog;
    for (std::size_t at = 0; at < open.rays.count; at += float_lanes) {
        const FloatMask wanted = hn::And(load(veils.opacity, at) < splat(1.0F),
                                         hn::FirstN(floats, std::min(open.rays.count - at, float_lanes)));
        store(
            read_air_layer(job.sources.sky, job.sources.columns.stride, place_of_rays(job, open, at), wanted)
                .transmittance,
            through_fog, at);
    }
    job.sources.cirrus->add_cirrus(open.rays, through_fog, veils);
}

HWY_NOINLINE void put_air_in_front(const TraceJob& job, const OpenRays& open, Veils& veils) {
    const AirReader reader(job.sources.air);
    for (std::size_t at = 0; at < open.rays.count; at += float_lanes) {
        const Floats opacity = load(veils.opacity, at);
        const FloatMask cloudy =
            hn::And(opacity > splat(0.0F), hn::FirstN(floats, std::min(open.rays.count - at, float_lanes)));
        if (!any(cloudy)) {
            continue;
        }
        const AirLanes air = reader.up_to(place_of_rays(job, open, at), load(veils.distance, at), cloudy);
        store(fused(load(veils.light, at), air.transmittance, air.light * opacity), veils.light, at);
        store(load(veils.scattering, at) * air.transmittance, veils.scattering, at);
    }
}

/// The words of VeilPlanes for a batch, and the bits of its nearness.
using PackedBatch = std::array<std::array<std::int32_t, batch_capacity + 1>, 4>;

/// Puts each ray's result in its cell, and 0 in the others.
HWY_NOINLINE void pack_veils(const OpenRays& open, const Veils& veils, float exposure, PackedBatch& packed) {
    const bool whole = open.rays.count == batch_capacity;
    if (!whole) {
        packed = {};
    }
    for (std::size_t at = 0; at < open.rays.count; at += float_lanes) {
        const auto put = [&](auto lanes, std::size_t plane) HWY_ATTR {
            if (whole) {
                hn::StoreU(hn::BitCast(ints, lanes), ints, &packed[plane][at]);
            } else {
                hn::ScatterIndex(hn::BitCast(ints, lanes), ints, packed[plane].data(),
                                 truncate_to_int(load(open.slots, at)));
            }
        };
        const Vectors light = load(veils.light, at) * splat(exposure);
        const Floats opacity = saturate(load(veils.opacity, at));
        put(pair_of(squeezed(light.x), squeezed(light.y)), 0);
        put(pair_of(squeezed(light.z), opacity), opacity_plane);
        put(pair_of(saturate(load(veils.scattering, at)), splat(0.0F)), scattering_plane);
        put(opacity * load(open.depth_to_distance, at) /
                hn::Max(load(veils.distance, at), splat(froxel_reach)),
            3);
    }
}

template <typename Value>
HWY_INLINE void copy_to_cells(const std::int32_t* words, Point corner, PixelPlane<Value>& plane) {
    for (int row = 0; row < trace_side; ++row) {
        std::memcpy(plane.at(corner.x, corner.y + row), words + row * trace_side, trace_side * sizeof(Value));
    }
}

/// Asks for this batch's traces, and for the next one's limits.
HWY_INLINE void prefetch_batch(const TraceJob& job, Point corner) {
    const Size pixels{trace_side * job.pattern.cell.width, trace_side * job.pattern.cell.height};
    const Point next{corner.x * job.pattern.cell.width + pixels.width, corner.y * job.pattern.cell.height};
    for (int y = 0; y < pixels.height; ++y) {
        for (int x = 0; x < pixels.width; x += LightTile::width) {
            job.limits.prefetch_row(next.x + x, next.y + y);
        }
    }
    for (int y = corner.y; y < corner.y + trace_side; ++y) {
        for (const auto& plane : job.traces.veils) {
            prefetch_to_write(plane.at(corner.x, y));
        }
        prefetch_to_write(job.traces.nearness.at(corner.x, y));
    }
}

TraceCounts trace_batch(const TraceJob& job, Point corner) {
    const Size cell{job.pattern.cell.width * job.scale, job.pattern.cell.height * job.scale};
    OpenRays open;
    Veils veils;
    const bool looked = any_open(job.tiles, Rect::at({corner.x * cell.width, corner.y * cell.height},
                                                     {trace_side * cell.width, trace_side * cell.height}));
    if (looked) {
        list_rays(job, corner, open);
        prefetch_batch(job, corner);
        aim_rays(job, open);
    }
    TraceCounts counts{.rays = open.rays.count};
    if (counts.rays > 0 && job.sources.clouds != nullptr) {
        counts.steps = job.sources.clouds->march(open.rays, veils);
        if (job.sources.air.slices > 0) {
            put_air_in_front(job, open, veils);
        }
    } else if (counts.rays > 0) {
        veils = {};
        veils.distance.fill(endless);
    }
    if (counts.rays > 0 && job.sources.cirrus != nullptr) {
        put_cirrus_behind(job, open, veils);
    }
    PackedBatch packed;
    pack_veils(open, veils, job.sources.exposure, packed);
    for (std::size_t plane = 0; plane < job.traces.veils.size(); ++plane) {
        copy_to_cells(packed[plane].data(), corner, job.traces.veils[plane]);
    }
    copy_to_cells(packed[3].data(), corner, job.traces.nearness);
    if (!looked) {
        copy_to_cells(packed[3].data(), corner, job.traces.limits);
    }
    *job.traces.steps.at(corner.x / trace_side, corner.y / trace_side) =
        static_cast<float>(counts.steps) / static_cast<float>(std::max<std::size_t>(counts.rays, 1));
    return counts;
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

TraceKernel trace_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, trace_batch);
}

HalvingKernel halving_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, halve_limits);
}

}  // namespace rr::fx::atmos
#endif
