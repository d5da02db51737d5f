#include "atmosphere/frame/composite.hpp"

#include "atmosphere/sky/clear_sky.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/composite.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/air_reader-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// Calls `step(at, x, y)` for each vector of a tile.
template <typename Step>
HWY_INLINE void for_tile_vectors(const LightTile& tile, const Step& step) {
    for (int at = 0; at < LightTile::width * LightTile::height; at += pixel_lanes) {
        step(static_cast<std::size_t>(at), tile.left + at % LightTile::width,
             tile.top + at / LightTile::width);
    }
}

HWY_INLINE ColumnPlace place_of_pixels(const Columns& columns, int x, int y) {
    return ColumnPlace::of(columns, positions_from(x), splat(static_cast<float>(y)));
}

HWY_NOINLINE void aim_tile(const CompositeJob& job, LightTile& tile) {
    const Lens lens = job.lens;
    for_tile_vectors(tile, [&](std::size_t at, int x, int y) HWY_ATTR {
        const Vectors ray = through(lens, x, y);
        store(ray * (splat(1.0F) / length_of(ray)), tile.rays, at);
        store(hn::Abs(load(job.distances.limits.at(x, y))), tile.rays.limit, at);
        store(splat(0.5F), tile.rays.jitter, at);
        store(splat(glm::vec3(0)), tile.light, at);
    });
    tile.rays.count = batch_capacity;
}

HWY_NOINLINE void add_sky(const CompositeJob& job, LightTile& tile) {
    for_tile_vectors(tile, [&](std::size_t at, int x, int y) HWY_ATTR {
        const AirLanes air =
            read_air_layer(job.sky.data(), job.columns.stride, place_of_pixels(job.columns, x, y),
                           load(tile.rays.limit, at) >= splat(endless));
        store(air.over(load(tile.light, at)), tile.light, at);
    });
}

/// Up to the limits that lie between `nearest` and `farthest`.
HWY_NOINLINE void add_air(const CompositeJob& job, const AirVolume& volume, float nearest, float farthest,
                          LightTile& tile) {
    const AirReader reader(volume);
    for_tile_vectors(tile, [&](std::size_t at, int x, int y) HWY_ATTR {
        const Floats limit = load(tile.rays.limit, at);
        const FloatMask wanted = hn::And(limit > splat(nearest), limit < splat(farthest));
        const AirLanes air = reader.up_to(place_of_pixels(job.columns, x, y), limit, wanted);
        store(air.over(load(tile.light, at)), tile.light, at);
    });
}

HWY_NOINLINE void add_all_air(const CompositeJob& job, const AirVolume& volume, LightTile& tile) {
    const AirCell* const last = &volume.cells[volume.locate(0, 0, volume.slices - 1)];
    for_tile_vectors(tile, [&](std::size_t at, int x, int y) HWY_ATTR {
        const AirLanes air =
            read_air_layer(last, volume.slices * volume.stride, place_of_pixels(job.columns, x, y),
                           hn::FirstN(floats, float_lanes));
        store(air.over(load(tile.light, at)), tile.light, at);
    });
}

/// Reads a picture of half the size. Of the four nearest pixels, those of like depth count.
class HalfSizeReader {
public:
    HWY_INLINE HalfSizeReader(const VeilPicture& picture, int x, int y, Floats limit)
        : corner_{x / 2 - 1, (y + 1) / 2 - 1} {
        const Floats rightness = hn::OddEven(splat(0.25F), splat(0.75F));
        const float lowness = y % 2 == 0 ? 0.75F : 0.25F;
        Floats total = splat(1e-30F);
        for (int tap = 0; tap < 4; ++tap) {
            const Floats other = read_tap(*picture.limits, tap);
            const Floats ratio = hn::Min(other, limit) / hn::Max(hn::Max(other, limit), splat(1.0F));
            // A trace of unlike depth decides only if there is no better.
            const Floats likeness =
                hn::IfThenElse(ratio > splat(1 / like_limits), splat(1.0F), ratio * splat(1e-3F));
            const Floats share = (tap % 2 == 1 ? rightness : splat(1.0F) - rightness) *
                                 splat(tap / 2 == 1 ? lowness : 1 - lowness);
            weights_[tap] = hn::IfThenElseZero(ratio > splat(0.0F), likeness * share);
            total = total + weights_[tap];
        }
        const Floats scale = splat(1.0F) / total;
        for (Floats& weight : weights_) {
            weight = weight * scale;
        }
    }

    HWY_INLINE Floats operator()(const PixelPlane<float>& plane) const {
        Floats sum = splat(0.0F);
        for (int tap = 0; tap < 4; ++tap) {
            sum = fused(read_tap(plane, tap), weights_[tap], sum);
        }
        return sum;
    }

private:
    [[nodiscard]] HWY_INLINE Floats read_tap(const PixelPlane<float>& plane, int tap) const {
        return hn::TableLookupLanes(load(plane.at(corner_.x + tap % 2, corner_.y + tap / 2)),
                                    hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(1))));
    }

    Point corner_;
    std::array<Floats, 4> weights_;
};

HWY_NOINLINE void add_clouds(const CompositeJob& job, bool detailed, LightTile& tile) {
    const VeilPlanes& veils = job.clouds.veils;
    for_tile_vectors(tile, [&](std::size_t at, int x, int y) HWY_ATTR {
        const auto cover = [&](const auto& read) HWY_ATTR {
            const Floats opacity = read(veils[opacity_plane]);
            const Vectors light{read(veils[0]), read(veils[1]), read(veils[2])};
            store(fused(load(tile.light, at), splat(1.0F) - opacity, light), tile.light, at);
            store(opacity, tile.cloud_opacity, at);
            if (detailed) {
                const Floats nearness = hn::Max(read(job.clouds.nearness), splat(1 / endless));
                store(hn::Min(length_of(through(job.lens, x, y)) / nearness, splat(endless)),
                      tile.cloud_distance, at);
                store(hn::Min(read(veils[scattering_plane]), opacity), tile.cloud_scattering, at);
            }
        };
        const Floats limit = load(job.distances.limits.at(x, y));
        if (job.cloud_scale == 1) {
            cover([&](const PixelPlane<float>& plane)
                      HWY_ATTR { return hn::IfThenElseZero(limit > splat(0.0F), load(plane.at(x, y))); });
        } else {
            cover(HalfSizeReader(job.clouds, x, y, limit));
        }
    });
}

void composite_tile(const CompositeJob& job, LightTile& tile) {
    const LimitRange range = job.distances.tiles(tile.left / LightTile::width, tile.top / LightTile::height);
    tile.nearest = range.nearest;
    tile.farthest = range.farthest;
    aim_tile(job, tile);
    if (range.nearest < endless) {
        job.surfaces->shade(tile);
        if (job.far_air.slices > 0 && range.farthest > job.far_air.start) {
            add_air(job, job.far_air, job.far_air.start, endless, tile);
        }
    }
    if (range.farthest >= endless) {
        if (job.heavens != nullptr) {
            job.heavens->draw_heavens(tile);
        }
        add_sky(job, tile);
    }
    const bool overlaid = job.beams != nullptr || !job.overlays.empty();
    if (range.open) {
        add_clouds(job, overlaid, tile);
    } else if (overlaid) {
        tile.cloud_opacity.fill(0);
        tile.cloud_scattering.fill(0);
        tile.cloud_distance.fill(endless);
    }
    if (job.froxels.slices > 0 && range.nearest >= froxel_reach) {
        add_all_air(job, job.froxels, tile);
    } else if (job.froxels.slices > 0) {
        add_air(job, job.froxels, 0, 2 * endless, tile);
    }
    if (job.beams != nullptr) {
        job.beams->draw(tile);
    }
    for (const Overlay* overlay : job.overlays) {
        overlay->draw(tile);
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

CompositeKernel composite_kernel(Isa isa) {
    return RR_KERNEL_FOR(isa, composite_tile);
}

}  // namespace rr::fx::atmos
#endif
