#include "atmosphere/frame/composite.hpp"

#include "atmosphere/sky/clear_sky.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/composite.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/air_reader-inl.hpp"
#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/frame/packed_veil-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

/// The vectors of a tile, as a range of where each is in its arrays and in the frame.
class TileVectors {
public:
    struct Place {
        std::size_t at;
        int x, y;
    };

    explicit TileVectors(const LightTile& tile) : corner_{tile.left, tile.top} {}

    [[nodiscard]] TileVectors begin() const { return *this; }
    static std::size_t end() { return batch_capacity; }
    bool operator!=(std::size_t at) const { return at_ != at; }
    void operator++() { at_ += float_lanes; }
    Place operator*() const {
        return {at_, corner_.x + static_cast<int>(at_ % LightTile::width),
                corner_.y + static_cast<int>(at_ / LightTile::width)};
    }

private:
    Point corner_;
    std::size_t at_ = 0;
};

HWY_INLINE ColumnPlace place_of_pixels(const Columns& columns, int x, int y) {
    return ColumnPlace::of(columns, positions_from(x), splat(static_cast<float>(y)));
}

HWY_NOINLINE void aim_tile(const CompositeJob& job, LightTile& tile) {
    const Lens lens = job.lens;
    for (const auto [at, x, y] : TileVectors(tile)) {
        const Vectors ray = through(lens, x, y);
        store(ray * (splat(1.0F) / length_of(ray)), tile.rays, at);
        store(hn::Abs(load(job.distances.limits.at(x, y))), tile.rays.limit, at);
        store(splat(0.5F), tile.rays.jitter, at);
        store(splat(glm::vec3(0)), tile.light, at);
    }
    tile.rays.count = batch_capacity;
}

HWY_NOINLINE void add_sky(const CompositeJob& job, LightTile& tile) {
    for (const auto [at, x, y] : TileVectors(tile)) {
        const AirLanes air =
            read_air_layer(job.sky.data(), job.columns.stride, place_of_pixels(job.columns, x, y),
                           load(tile.rays.limit, at) >= splat(endless));
        store(air.over(load(tile.light, at)), tile.light, at);
    }
}

/// Up to the limits that lie between `nearest` and `farthest`.
HWY_NOINLINE void add_air(const CompositeJob& job, const AirVolume& volume, float nearest, float farthest,
                          LightTile& tile) {
    const AirReader reader(volume);
    const auto wanted = [&](std::size_t at) HWY_ATTR {
        const Floats limit = load(tile.rays.limit, at);
        return hn::And(limit > splat(nearest), limit < splat(farthest));
    };
    std::array<AirReader::Cells, batch_capacity / float_lanes> cells;
    LiveVectors live;
    for (const auto [at, x, y] : TileVectors(tile)) {
        cells[at / float_lanes] = reader.find(place_of_pixels(job.columns, x, y), load(tile.rays.limit, at));
        live.add_if_any(at, wanted(at));
    }
    for (const std::size_t at : live) {
        reader.prefetch(cells[at / float_lanes]);
    }
    for (const std::size_t at : live) {
        store(reader.read(cells[at / float_lanes], wanted(at)).over(load(tile.light, at)), tile.light, at);
    }
}

HWY_NOINLINE void add_all_air(const CompositeJob& job, const AirVolume& volume, LightTile& tile) {
    const AirCell* const last = &volume.cells[volume.locate(0, 0, volume.slices - 1)];
    for (const auto [at, x, y] : TileVectors(tile)) {
        const AirLanes air =
            read_air_layer(last, volume.slices * volume.stride, place_of_pixels(job.columns, x, y),
                           hn::FirstN(floats, float_lanes));
        store(air.over(load(tile.light, at)), tile.light, at);
    }
}

/// Reads a picture of the frame's own size.
class FullSizeReader {
public:
    HWY_INLINE FullSizeReader(const CompositeJob& /*job*/, int x, int y, Floats limit)
        : open_(limit > splat(0.0F)), first_{x, y} {}

    HWY_INLINE Pairs operator()(const PixelPlane<std::int32_t>& plane) const {
        return pairs_where(open_, load_pairs(plane.at(first_.x, first_.y)));
    }

    [[nodiscard]] HWY_INLINE Floats nearness(const VeilPicture& picture) const {
        return hn::IfThenElseZero(open_, load(picture.nearness.at(first_.x, first_.y)));
    }

private:
    FloatMask open_;
    Point first_;
};

/// Reads a picture of half the size. Of the four nearest pixels, those of like depth count.
class HalfSizeReader {
public:
    HWY_INLINE HalfSizeReader(const CompositeJob& job, int x, int y, Floats limit) : left_(x / 2 - 1) {
        // Mirrored at the edges, so that the rows still hold both squares of the checkerboard.
        const int last = job.distances.limits.size().height / 2 - 1;
        const int lower = (y + 1) / 2;
        rows_ = {std::abs(lower - 1), last - std::abs(last - lower)};
        const Floats rightness = hn::OddEven(splat(0.25F), splat(0.75F));
        const float lowness = y % 2 == 0 ? 0.75F : 0.25F;
        Floats total = splat(1e-30F);
        for (int tap = 0; tap < 4; ++tap) {
            const Floats other = read_tap(floats, *job.clouds.limits, tap);
            const Floats ratio = hn::Min(other, limit) / hn::Max(hn::Max(other, limit), splat(1.0F));
            // One of unlike depth decides only if there is no better.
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

    HWY_INLINE Pairs operator()(const PixelPlane<std::int32_t>& plane) const {
        Pairs sum = hn::Zero(pairs);
        for (int tap = 0; tap < 4; ++tap) {
            sum = sum + hn::MulFixedPoint15(hn::BitCast(pairs, read_tap(ints, plane, tap)),
                                            pair_weight(weights_[tap]));
        }
        return sum;
    }

    [[nodiscard]] HWY_INLINE Floats nearness(const VeilPicture& picture) const {
        Floats sum = splat(0.0F);
        for (int tap = 0; tap < 4; ++tap) {
            sum = fused(read_tap(floats, picture.nearness, tap), weights_[tap], sum);
        }
        return sum;
    }

private:
    template <class Tag>
    [[nodiscard]] HWY_INLINE hn::Vec<Tag> read_tap(Tag tag, const PixelPlane<hn::TFromD<Tag>>& plane,
                                                   int tap) const {
        return hn::TableLookupLanes(hn::LoadU(tag, plane.at(left_ + tap % 2, rows_[tap / 2])),
                                    hn::IndicesFromVec(tag, hn::ShiftRight<1>(counting_from(1))));
    }

    std::array<Floats, 4> weights_;
    int left_;
    std::array<int, 2> rows_{};
};

constexpr float as_good_as_opaque = 0.995F;

/// Whether cloud hides all that lies beyond the froxels.
HWY_NOINLINE bool hidden_by_cloud(const CompositeJob& job, const LightTile& tile) {
    Pairs least = hn::Set(pairs, 0x7FFF);
    for (const auto [at, x, y] : TileVectors(tile)) {
        const FullSizeReader read(job, x, y, load(job.distances.limits.at(x, y)));
        least = hn::Min(least, read(job.clouds.veils[opacity_plane]));
    }
    return !any(high_of(least) < splat(as_good_as_opaque));
}

template <typename Reader>
HWY_NOINLINE void add_clouds(const CompositeJob& job, LightTile& tile) {
    const VeilPlanes& veils = job.clouds.veils;
    const Floats unexposed = splat(1 / job.cloud_exposure);
    for (const auto [at, x, y] : TileVectors(tile)) {
        const Reader read(job, x, y, load(job.distances.limits.at(x, y)));
        const Pairs red_green = read(veils[0]);
        const Pairs blue_opacity = read(veils[opacity_plane]);
        const Floats opacity = hn::Min(high_of(blue_opacity) * splat(1 / as_good_as_opaque), splat(1.0F));
        const Vectors light{unsqueezed(low_of(red_green)), unsqueezed(high_of(red_green)),
                            unsqueezed(low_of(blue_opacity))};
        store(fused(load(tile.light, at), splat(1.0F) - opacity, light * unexposed), tile.light, at);
        store(opacity, tile.cloud_opacity, at);
        if (job.cloud_detail != VeilDetail::none) {
            const Floats nearness = hn::Max(read.nearness(job.clouds), splat(1 / endless));
            store(hn::Min(length_of(through(job.lens, x, y)) / nearness, splat(endless)), tile.cloud_distance,
                  at);
            const Floats scattering = job.cloud_detail == VeilDetail::scattering
                                          ? low_of(read(veils[scattering_plane]))
                                          : splat(0.0F);
            store(hn::Min(scattering, opacity), tile.cloud_scattering, at);
        }
    }
}

void add_background(const CompositeJob& job, LightTile& tile) {
    if (job.sky.empty()) {
        job.surfaces->shade(tile);
        return;
    }
    if (tile.nearest < endless) {
        job.surfaces->shade(tile);
        if (job.far_air.slices > 0 && tile.farthest > job.far_air.start) {
            add_air(job, job.far_air, job.far_air.start, endless, tile);
        }
    }
    if (tile.farthest >= endless) {
        if (job.heavens != nullptr) {
            job.heavens->draw_heavens(tile);
        }
        add_sky(job, tile);
    }
}

void prefetch_next_tile(const CompositeJob& job, const LightTile& tile, bool open) {
    const Point next = tile_after({tile.left, tile.top});
    prefetch_tile(job.distances.limits.view(), next);
    if (open && job.cloud_scale == 1) {
        prefetch_tile(job.clouds.veils[0].view(), next);
        prefetch_tile(job.clouds.veils[opacity_plane].view(), next);
        if (job.cloud_detail != VeilDetail::none) {
            prefetch_tile(job.clouds.nearness.view(), next);
        }
        if (job.cloud_detail == VeilDetail::scattering) {
            prefetch_tile(job.clouds.veils[scattering_plane].view(), next);
        }
    }
}

void composite_tile(const CompositeJob& job, LightTile& tile) {
    const LimitRange range = job.distances.tiles(tile.left / LightTile::width, tile.top / LightTile::height);
    tile.nearest = range.nearest;
    tile.farthest = range.farthest;
    prefetch_next_tile(job, tile, range.open);
    aim_tile(job, tile);
    if (!range.open || job.cloud_scale > 1 || !hidden_by_cloud(job, tile)) {
        add_background(job, tile);
    }

    if (range.open && job.cloud_scale == 1) {
        add_clouds<FullSizeReader>(job, tile);
    } else if (range.open) {
        add_clouds<HalfSizeReader>(job, tile);
    } else {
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
