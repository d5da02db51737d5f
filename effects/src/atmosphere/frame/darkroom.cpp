#include "atmosphere/frame/darkroom.hpp"

#include <retroraster/dither_patterns.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/frame/darkroom.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/frame/reprojection-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

constexpr hn::Repartition<std::uint8_t, decltype(ints)> channel_bytes;

/// The colours from (x, y) rightwards, with the edges going on.
HWY_INLINE Ints colors_from(ImageView<const Rgba8> colors, int x, int y) {
    const Rgba8* const row = colors.row(std::min(y, colors.height() - 1)).data();
    if (x + pixel_lanes <= colors.width()) {
        return hn::BitCast(ints, hn::LoadU(channel_bytes, &row[x].r));
    }
    std::array<Rgba8, float_lanes> rest;
    for (int lane = 0; lane < pixel_lanes; ++lane) {
        rest[lane] = row[std::min(x + lane, colors.width() - 1)];
    }
    return hn::BitCast(ints, hn::LoadU(channel_bytes, &rest[0].r));
}

/// Near white a colour stands for a very bright and pure light, which would outlast any dimming.
HWY_INLINE Vectors dulled(const Vectors& light, Floats amount) {
    const auto hold = [&](Floats channel)
                          HWY_ATTR { return channel / fused(channel, amount * splat(0.8F), splat(1.0F)); };
    const Vectors held{hold(light.x), hold(light.y), hold(light.z)};
    const Floats grey = (held.x + held.y + held.z) * splat(1.0F / 3);
    return lerp(held, Vectors{grey, grey, grey}, amount * splat(0.4F));
}

void undevelop_tile(const ScreenColors& screen, LightTile& tile) {
    Points points;
    points.count = batch_capacity;
    for (std::size_t at = 0; at < batch_capacity; at += float_lanes) {
        const Floats limit = load(tile.rays.limit, at);
        store(load(tile.rays, at) * hn::IfThenElse(limit < splat(endless), limit, splat(tile.nearest)),
              points, at);
    }
    Values visibility;
    screen.occluders.visibility(points, visibility);
    for (int at = 0; at < static_cast<int>(batch_capacity); at += pixel_lanes) {
        const auto light_of = [&](ImageView<const Rgba8> colors) HWY_ATTR {
            const Vectors color = channels_of(
                colors_from(colors, tile.left + at % LightTile::width, tile.top + at / LightTile::width));
            return Vectors{undeveloped(color.x), undeveloped(color.y), undeveloped(color.z)};
        };
        const Vectors light = light_of(screen.colors);
        const Vectors unshaded =
            fused(splat(screen.direct_share), load(visibility, at) - splat(1.0F), splat(glm::vec3(1)));
        const FloatMask solid = load(tile.rays.limit, at) < splat(endless);
        const Vectors dull =
            screen.dimness > 0
                ? dulled(light, hn::IfThenElse(solid, splat(screen.dimness), splat(screen.sky_dimness)))
                : light;
        const Floats scale =
            hn::IfThenElse(solid, splat(1 / screen.exposure), splat(screen.sky_gain / screen.exposure));
        Vectors sum = product(product(dull, unshaded), splat(screen.gain)) * scale;
        if (screen.own_light.data() != nullptr) {
            const Floats share =
                hn::IfThenElseZero(scale > splat(0.0F), splat(screen.dimness / screen.exposure));
            sum = fused(light_of(screen.own_light), share, sum);
        }
        store(sum, tile.light, at);
    }
}

void develop_tile(const DevelopJob& job, const LightTile& tile) {
    prefetch_tile(job.picture.view(), tile_after({tile.left, tile.top}), prefetch_to_write);
    const Floats exposure = splat(job.exposure);
    for (int at = 0; at < static_cast<int>(batch_capacity); at += pixel_lanes) {
        const int x = tile.left + at % LightTile::width;
        const int y = tile.top + at / LightTile::width;
        const auto channel = [&](const Values& light, std::size_t index) HWY_ATTR {
            Floats value = developed(load(light, at) * exposure);
            if (job.sums != nullptr) {
                float* const sum = (*job.sums)[index].at(x, y);
                value = job.summed > 0 ? value + load(sum) : value;
                store(value, sum);
                value = value * splat(1 / static_cast<float>(job.summed + 1));
            }
            return value;
        };
        const Vectors color{channel(tile.light.x, 0), channel(tile.light.y, 1), channel(tile.light.z, 2)};
        const Floats solid =
            hn::IfThenElseZero(load(tile.rays.limit, at) < splat(endless),
                               fused(load(tile.cloud_opacity, at), splat(-255.0F), splat(255.0F)));
        Ints alpha = hn::Min(round_to_int(solid), splat_int(clear_surface));
        if (tile.has_movers) {
            const Ints mover =
                hn::PromoteTo(ints, hn::LoadU(hn::Rebind<std::uint8_t, decltype(ints)>(), &tile.movers[at]));
            alpha = alpha + hn::IfThenElseZero(alpha == splat_int(clear_surface), mover);
        }
        const Ints opaque = pixels_of(color, load(job.noise.at(x, y)));
        hn::StoreU((opaque & splat_int(0xFFFFFF)) | hn::ShiftLeft<24>(alpha), ints, job.picture.at(x, y));
    }
}

HWY_INLINE Ints ten_bit_pixels(const Vectors& color) {
    const Vectors fine = color * splat(4.0F);
    return round_to_int(fine.x) | hn::ShiftLeft<10>(round_to_int(fine.y)) |
           hn::ShiftLeft<20>(round_to_int(fine.z));
}

/// The last frame's colours, with `fresh` for what lay outside.
HWY_INLINE Vectors recall_colors(const PrintJob& job, Point first, int across, const RowMotion& motion,
                                 const Vectors& fresh) {
    const std::int32_t* const history = job.history->at(first.x, first.y);
    Vectors sum = splat(glm::vec3(0));
    Floats missing = splat(1.0F);
    motion.filter(
        across, job.history->stride(), [](Floats weight) HWY_ATTR { return weight; },
        [&](std::ptrdiff_t offset, Floats along, Floats down) HWY_ATTR {
            const Floats weight = along * down;
            const Ints pixels = hn::LoadU(ints, history + offset);
            // The fields stay where they are, and are scaled once at the end.
            const Vectors fields{hn::ConvertTo(floats, pixels & splat_int(0x3FF)),
                                 hn::ConvertTo(floats, pixels & splat_int(0x3FF << 10)),
                                 hn::ConvertTo(floats, pixels & splat_int(0x3FF << 20))};
            sum = fused(fields, weight, sum);
            missing = missing - weight;
        });
    return fused(fresh, missing, product(sum, splat(glm::vec3(0x1p-2F, 0x1p-12F, 0x1p-22F))));
}

/// The range of each channel among the 3x3 pixels round each of a vector's.
struct ColorRange {
    Ints least, most;

    static HWY_INLINE ColorRange around(const std::int32_t* middle, std::ptrdiff_t stride) {
        auto least = hn::BitCast(channel_bytes, hn::LoadU(ints, middle));
        auto most = least;
        HWY_UNROLL(9)
        for (int tap = 0; tap < 9; ++tap) {
            const auto pixels =
                hn::BitCast(channel_bytes, hn::LoadU(ints, middle + (tap / 3 - 1) * stride + tap % 3 - 1));
            least = hn::Min(least, pixels);
            most = hn::Max(most, pixels);
        }
        return {hn::BitCast(ints, least), hn::BitCast(ints, most)};
    }

    /// Whether a surface shows, with enough contrast to alias.
    [[nodiscard]] HWY_INLINE FloatMask aliases() const {
        const Ints steps_of_eight = (most - least) & splat_int(0xF8F8F8);
        const Ints solid = hn::ShiftRight<24>(most) & splat_int(0xC0);
        return hn::RebindMask(floats, hn::Min(steps_of_eight, solid) > splat_int(0));
    }

    /// The number of a mover among the pixels, or 0. Its edge moves with it.
    [[nodiscard]] HWY_INLINE Ints mover() const {
        return hn::Max((hn::ShiftRight<24>(most) & splat_int(0xFF)) - splat_int(clear_surface), splat_int(0));
    }

    [[nodiscard]] HWY_INLINE Vectors hold(const Vectors& color) const {
        const Vectors low = channels_of(least);
        const Vectors high = channels_of(most);
        return {clamp(color.x, low.x, high.x), clamp(color.y, low.y, high.y), clamp(color.z, low.z, high.z)};
    }
};

/// 1 over the depth of the nearest surface in or beside each pixel, since an edge moves with its nearer side.
HWY_INLINE Floats dilated_nearness(const PrintJob& job, int x, int y) {
    const PixelPlane<float>& limits = job.distances.limits;
    const float* const middle = limits.at(x, y);
    Floats nearest = hn::Abs(load(middle));
    for (const std::ptrdiff_t offset :
         {-limits.stride(), std::ptrdiff_t{-1}, std::ptrdiff_t{1}, limits.stride()}) {
        // The plane's border is 0.
        const Floats beside = hn::Abs(load(middle + offset));
        nearest = hn::IfThenElse(beside > splat(0.0F), hn::Min(nearest, beside), nearest);
    }
    return length_of(through(job.lens, x, y)) / hn::Max(nearest, splat(1e-3F));
}

/// Writes pixels as they are, for the picture and for the next frame's history.
HWY_INLINE void copy_run(const PrintJob& job, Point first, int width, std::int32_t* out) {
    const std::int32_t* const picture = job.picture.at(first.x, first.y);
    std::int32_t* const smoothed = job.smoothed != nullptr ? job.smoothed->at(first.x, first.y) : nullptr;
    for (int x = 0; x < width; x += pixel_lanes) {
        const Ints color = hn::LoadU(ints, picture + x);
        if (smoothed != nullptr) {
            hn::StoreU(ten_bit_pixels(channels_of(color)), ints, smoothed + x);
        }
        hn::StoreU(color, ints, out + x);
    }
}

/// Up to a batch of a row, in whole tiles. Each step is a long chain of dependent instructions, so it goes
/// over all of the run before the next.
class AntialiasedRun {
public:
    HWY_INLINE AntialiasedRun(const PrintJob& job, Point first) : job_(job), first_(first) {}

    /// Writes over the vectors that need their history.
    HWY_NOINLINE void blend(int width, std::int32_t* out) {
        const LiveVectors aliasing = find_aliasing(width);
        Values nearness;
        for (const std::size_t at : aliasing) {
            store(dilated_nearness(job_, first_.x + static_cast<int>(at), first_.y), nearness, at);
        }
        unsigned tracked = 0;
        for (const std::size_t at : aliasing) {
            motions_[at / LightTile::width].track(job_.reprojection.turned, parallax_at(at),
                                                  static_cast<int>(at % LightTile::width), load(nearness, at),
                                                  ranges_[at / float_lanes].aliases());
            tracked |= 1U << (at / LightTile::width);
        }
        for (; tracked != 0; tracked &= tracked - 1) {
            motions_[std::countr_zero(tracked)].settle(job_.history->size());
        }
        for (const std::size_t at : aliasing) {
            if (!motions_[at / LightTile::width].empty()) {
                const Vectors color = blended(at);
                hn::StoreU(ten_bit_pixels(color), ints, job_.smoothed->at(first_.x, first_.y) + at);
                hn::StoreU(pixels_of(color, splat(0.5F)), ints, out + at);
            }
        }
    }

private:
    HWY_INLINE LiveVectors find_aliasing(int width) {
        LiveVectors aliasing;
        const std::int32_t* const picture = job_.picture.at(first_.x, first_.y);
        for (int left = 0; left < width; left += LightTile::width) {
            if (job_.distances.tiles((first_.x + left) / LightTile::width, first_.y / LightTile::height)
                    .nearest >= endless) {
                continue;
            }
            motions_[left / LightTile::width].start({first_.x + left, first_.y});
            for (int at = left; at < left + LightTile::width; at += pixel_lanes) {
                ranges_[at / pixel_lanes] = ColorRange::around(picture + at, job_.picture.stride());
                aliasing.add_if_any(at, ranges_[at / pixel_lanes].aliases());
            }
        }
        return aliasing;
    }

    [[nodiscard]] HWY_INLINE Vectors parallax_at(std::size_t at) const {
        const Ints mover = ranges_[at / float_lanes].mover();
        if (hn::AllTrue(ints, mover == splat_int(0))) {
            return splat(job_.reprojection.parallax);
        }
        const auto along = [&](std::size_t axis) HWY_ATTR {
            return hn::GatherIndex(floats, job_.parallaxes[axis].data(), mover);
        };
        return {along(0), along(1), along(2)};
    }

    [[nodiscard]] HWY_INLINE Vectors blended(std::size_t at) const {
        const auto across = static_cast<int>(at % LightTile::width);
        const Point left{first_.x + static_cast<int>(at) - across, first_.y};
        const RowMotion& motion = motions_[at / LightTile::width];
        const ColorRange& range = ranges_[at / float_lanes];
        const Vectors color = channels_of(hn::LoadU(ints, job_.picture.at(left.x + across, left.y)));
        const Vectors recalled = range.hold(recall_colors(job_, left, across, motion, color));
        // Each resampling blurs a little, so what moves keeps less.
        const Floats if_rigid =
            hn::Max(fused(motion.speed(across), splat(-0.3F), splat(0.88F)), splat(0.72F));
        // A mover's limbs and wheels go their own ways.
        const Floats kept =
            hn::IfThenElse(hn::RebindMask(floats, range.mover() > splat_int(0)), splat(0.55F), if_rigid);
        const FloatMask known =
            hn::And(range.aliases(), motion.came_from_within(across, job_.viewport.size()));
        return lerp(color, recalled, hn::IfThenElseZero(known, kept * splat(job_.steadiness)));
    }

    std::array<ColorRange, batch_capacity / float_lanes> ranges_;
    std::array<RowMotion, batch_capacity / LightTile::width> motions_;
    const PrintJob& job_;
    Point first_;
};

/// Drops the low bits of each channel after adding a console's pattern. Colours that it has stay as they are.
class ConsoleDither {
public:
    /// `first` is in the whole frame, to which the patterns are fixed.
    HWY_INLINE ConsoleDither(OutputColors colors, Point first)
        : dropped_(colors == OutputColors::psx ? 3 : 2) {
        std::array<std::int32_t, 4> offsets{};
        for (int x = first.x; x < first.x + 4; ++x) {
            offsets[x - first.x] =
                0x010101 * (colors == OutputColors::psx ? psx_dither_pattern[first.y & 3][x & 3] + 4
                                                        : gx_dither_pattern[(first.y & 1) * 2 + (x & 1)]);
        }
        pattern_ = hn::LoadDup128(ints, offsets.data());
        low_bits_ = splat_int(0x010101 * ((1 << dropped_) - 1));
    }

    HWY_INLINE Ints operator()(Ints pixels) const {
        const Ints kept = hn::AndNot(low_bits_, pixels - top_bits(pixels) + pattern_);
        return kept | top_bits(kept);
    }

private:
    [[nodiscard]] HWY_INLINE Ints top_bits(Ints pixels) const {
        return hn::ShiftRightSame(pixels, 8 - dropped_) & low_bits_;
    }

    int dropped_;
    Ints pattern_;
    Ints low_bits_;
};

HWY_NOINLINE void smooth_row(const PrintJob& job, int y, std::int32_t* row) {
    constexpr int most = batch_capacity;
    const int width = job.picture.size().width;
    for (int left = 0; left < width; left += most) {
        copy_run(job, {left, y}, std::min(width - left, most), row + left);
        if (job.history != nullptr) {
            AntialiasedRun(job, {left, y}).blend(std::min(width - left, most), row + left);
        }
    }
}

void print_band(const PrintJob& job, const PrintBand& band) {
    for (int y = band.top; y < band.bottom; ++y) {
        smooth_row(job, y, band.row(y));
    }
    for (const Retouch* retouch : job.retouches) {
        retouch->draw_band(band);
    }
    for (int y = band.top; y < band.bottom; ++y) {
        std::int32_t* const row = band.row(y);
        if (job.colors != OutputColors::full) {
            const ConsoleDither dither(job.colors, {job.viewport.left, job.viewport.top + y});
            for (int x = 0; x < band.width; x += pixel_lanes) {
                hn::StoreU(dither(hn::LoadU(ints, row + x)), ints, row + x);
            }
        }
        job.writer.write_row(y, {reinterpret_cast<const Rgba8*>(row), static_cast<std::size_t>(band.width)});
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

DarkroomKernels darkroom_kernels(Isa isa) {
    return {RR_KERNEL_FOR(isa, undevelop_tile), RR_KERNEL_FOR(isa, develop_tile),
            RR_KERNEL_FOR(isa, print_band)};
}

}  // namespace rr::fx::atmos
#endif
