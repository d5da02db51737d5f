// What the steps that wet a tile share.

#if defined(RETRORASTER_WEATHER_WET_TILE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_WET_TILE_INL
#undef RETRORASTER_WEATHER_WET_TILE_INL
#else
#define RETRORASTER_WEATHER_WET_TILE_INL
#endif

#include <retroraster/kit/math.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/wetness/substances.hpp"
#include "weather/wetness/wet_job.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

static_assert(atmos::batch_capacity / float_lanes <= 64);

/// A tile while it is wetted.
struct WetTile {
    HWY_INLINE WetTile(const WetJob& wet_job, atmos::SurfaceTile& surfaces, WetPlanes& wet_planes)
        : job(wet_job), tile(surfaces), planes(wet_planes), count(surfaces.position.count) {}

    const WetJob& job;
    atmos::SurfaceTile& tile;
    WetPlanes& planes;
    std::size_t count;
    atmos::Values dither;      ///< From 0 to 1.
    atmos::Values coarseness;  ///< The base-2 logarithm of a pixel's width on its surface, in metres.
    atmos::Values least_roughness;
    /// Metres above or below a puddle's height within which it lies on the pixel. 0 if none does.
    atmos::Values pooling;
};

/// The pixels of one surface in a tile.
struct Coat {
    const Surface* surface;
    const SoakedBody* body;  ///< May be null.
    std::uint64_t vectors;   ///< A bit for each that has any.
    std::int32_t number;
    Substance substance;

    /// Calls `visit(at, own)` for each such vector.
    template <typename Visit>
    HWY_INLINE void for_each(const atmos::SurfaceTile& tile, const Visit& visit) const {
        for (std::uint64_t left = vectors; left != 0; left &= left - 1) {
            const std::size_t at = std::countr_zero(left) * float_lanes;
            visit(at, hn::RebindMask(floats, hn::LoadU(ints, &tile.surface[at]) == splat_int(number)));
        }
    }
};

HWY_INLINE void put_own(FloatMask own, Floats lanes, atmos::Values& plane, std::size_t at) {
    store(hn::IfThenElse(own, lanes, load(plane, at)), plane, at);
}

/// From 0 at `from` to 1 at `to`, and no further.
HWY_INLINE Floats ramp_between(float from, float to, Floats value) {
    return saturate((value - splat(from)) * splat(1 / (to - from)));
}

HWY_INLINE Floats fraction_of(Floats value) {
    return value - hn::Floor(value);
}

/// A DetailMap as it is laid on a surface.
class DetailReader {
public:
    /// `span` is the metres after which it repeats.
    DetailReader(const DetailMap& map, float span)
        : map_(map),
          density_(static_cast<float>(1 << map.side_bits) / span),
          level_bias_(math::log2(density_)) {}

    /// With a dither between levels.
    [[nodiscard]] HWY_INLINE Floats level_at(const WetTile& wet, std::size_t at) const {
        return fused(load(wet.dither, at), splat(0.5F), load(wet.coarseness, at) + splat(level_bias_));
    }

    /// 1, falling to 0 through the last level.
    [[nodiscard]] HWY_INLINE Floats visibility(Floats level) const {
        return saturate(splat(static_cast<float>(map_.levels)) - level);
    }

    /// At a place in metres, the channels from 0 to 1. Any place and level are safe.
    [[nodiscard]] HWY_NOINLINE std::array<Floats, 4> read(Floats x, Floats y, Floats level) const {
        const Ints number = index_within(level, 0, map_.levels - 1);
        const auto place = [&](Floats metres) HWY_ATTR {
            return FinePlace((FinePlace(metres * splat(density_)).steps >> number) - splat_int(64));
        };
        const FinePlace across = place(x);
        const FinePlace down = place(y);
        const Ints last = splat_int((1 << map_.side_bits) - 1) >> number;
        const Ints span = splat_int(2 << map_.side_bits);
        const Ints row = span - (span >> number) + number + (hn::ShiftRight<7>(down.steps) & last);
        const RecordPlaces<Rgba8> records(row * splat_int(map_.stride) +
                                          (hn::ShiftRight<7>(across.steps) & last));
        const auto above = records.in(map_.texels.data());
        const auto below = records.in(map_.texels.data() + map_.stride);
        const auto channel = [&](int shift) HWY_ATTR {
            const auto byte = [&](Floats texel) HWY_ATTR {
                return hn::ShiftRightSame(bits_in(texel), shift) & splat_int(0xFF);
            };
            const Ints corners = byte(above[0]) | hn::ShiftLeft<8>(byte(above[1])) |
                                 hn::ShiftLeft<16>(byte(below[0])) | hn::ShiftLeft<24>(byte(below[1]));
            return blend_bytes(corners, across, down) * splat(1 / (255 * blended_unit));
        };
        return {channel(0), channel(8), channel(16), channel(24)};
    }

private:
    const DetailMap& map_;
    float density_;
    float level_bias_;
};

/// From -1 to 1, of a channel that holds one. The byte 128 is level.
HWY_INLINE Floats tilt_in(Floats channel) {
    return fused(channel, splat(2.0F), splat(-256.0F / 255));
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
