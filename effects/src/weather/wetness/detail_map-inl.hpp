// Reads a DetailMap for a tile.

#if defined(RETRORASTER_WEATHER_DETAIL_MAP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_DETAIL_MAP_INL
#undef RETRORASTER_WEATHER_DETAIL_MAP_INL
#else
#define RETRORASTER_WEATHER_DETAIL_MAP_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// How a map lies on a plane.
struct Laying {
    glm::vec2 way{1, 0};    ///< Of the map's x. Its y is a quarter turn on.
    glm::vec2 shift{0, 0};  ///< The place in the map of the plane's origin, in metres.
};

/// From 0 to 1.
using DetailChannels = std::array<atmos::Values, 4>;

/// A DetailMap as it is laid on a surface.
class DetailReader {
public:
    /// `span` is the metres after which it repeats, and `sharpness` how many levels finer it is read.
    HWY_INLINE DetailReader(const DetailMap& map, float span, float sharpness = 0)
        : map_(map),
          density_(static_cast<float>(1 << map.side_bits) / span),
          level_bias_(hn::GetLane(log2(splat(density_))) - sharpness) {}

    /// With a dither between levels.
    [[nodiscard]] HWY_INLINE Floats level_at(const WetTile& wet, std::size_t at) const {
        return fused(load(wet.dither, at), splat(0.5F), load(wet.coarseness, at) + splat(level_bias_));
    }

    /// In metres.
    [[nodiscard]] float texel_at(int level) const { return static_cast<float>(1 << level) / density_; }

    /// 1, falling to 0 through the last level.
    [[nodiscard]] HWY_INLINE Floats visibility(Floats level) const {
        return saturate(splat(static_cast<float>(map_.levels)) - level);
    }

    /// At places in metres, which may be anything. Finding all the texels first lets their loads overlap.
    HWY_NOINLINE void read(const WetTile& wet, std::uint64_t vectors, const atmos::Values& u,
                           const atmos::Values& v, const Laying& laying, DetailChannels& channels) const {
        Taps taps;
        aim(wet, vectors, u, v, laying, taps);
        const Rgba8* const texels = map_.texels.data();
        const Rgba8* const next_row = texels + map_.stride;
        for_vectors(vectors, [&](std::size_t at) HWY_ATTR {
            const RecordPlaces<Rgba8> records(hn::LoadU(ints, &taps.texels[at]));
            const auto across = hn::BitCast(int_halves, hn::LoadU(ints, &taps.across[at]));
            const auto down = hn::BitCast(int_halves, hn::LoadU(ints, &taps.down[at]));
            const auto above = paired(records.in(texels));
            const auto below = paired(records.in(next_row));
            for (std::size_t i = 0; i < 2; ++i) {
                const auto top =
                    simd::HWY_NAMESPACE::multiply_add_bytes(hn::BitCast(int_halves, above[i]), across);
                const auto bottom =
                    simd::HWY_NAMESPACE::multiply_add_bytes(hn::BitCast(int_halves, below[i]), across);
                const Ints two = hn::BitCast(ints, top + hn::MulFixedPoint15(bottom - top, down));
                const Floats scale = splat(1.0F / (255 * 127));
                store(hn::ConvertTo(floats, two & splat_int(0xFFFF)) * scale, channels[i], at);
                store(hn::ConvertTo(floats, hn::ShiftRight<16>(two)) * scale, channels[i + 2], at);
            }
        });
    }

private:
    struct Taps {
        atmos::Numbers texels;
        atmos::Numbers across;  ///< As FinePlace::byte_weights().
        atmos::Numbers down;    ///< The lower row's share in 32768ths, twice over.
    };

    /// The bytes of two texels side by side: the first and third channels, and then the others.
    static HWY_INLINE std::array<Ints, 2> paired(const std::array<Floats, 4>& row) {
        const Ints even = splat_int(0x00FF00FF);
        const Ints left = bits_in(row[0]);
        const Ints right = bits_in(row[1]);
        return {(left & even) | hn::ShiftLeft<8>(right & even),
                (hn::ShiftRight<8>(left) & even) | hn::AndNot(even, right)};
    }

    HWY_INLINE void aim(const WetTile& wet, std::uint64_t vectors, const atmos::Values& u,
                        const atmos::Values& v, const Laying& laying, Taps& taps) const {
        const glm::vec2 way = laying.way * density_;
        const glm::vec2 shift = laying.shift * density_;
        for_vectors(vectors, [&](std::size_t at) HWY_ATTR {
            const Ints number = index_within(level_at(wet, at), 0, map_.levels - 1);
            const auto place = [&](glm::vec2 axis, float start) HWY_ATTR {
                const FinePlace finest(
                    fused(load(u, at), splat(axis.x), fused(load(v, at), splat(axis.y), splat(start))));
                return FinePlace((finest.steps >> number) - splat_int(64));
            };
            const FinePlace across = place(way, shift.x);
            const FinePlace down = place({-way.y, way.x}, shift.y);
            const Ints last = splat_int((1 << map_.side_bits) - 1) >> number;
            const Ints span = splat_int(2 << map_.side_bits);
            const Ints row = span - (span >> number) + number + (hn::ShiftRight<7>(down.steps) & last);
            const Ints share = hn::ShiftLeft<8>(down.steps & splat_int(127));
            hn::StoreU(row * splat_int(map_.stride) + (hn::ShiftRight<7>(across.steps) & last), ints,
                       &taps.texels[at]);
            hn::StoreU(across.byte_weights(), ints, &taps.across[at]);
            hn::StoreU(share | hn::ShiftLeft<16>(share), ints, &taps.down[at]);
        });
    }

    const DetailMap& map_;
    float density_;
    float level_bias_;
};

/// From -1 to 1, of a channel that holds one. The byte 128 is level.
HWY_INLINE Floats tilt_in(Floats channel) {
    return fused(channel, splat(2.0F), splat(-256.0F / 255));
}

/// Adds a tilt in a map's axes to one in the plane's.
HWY_INLINE void add_tilt(Floats x, Floats y, glm::vec2 way, atmos::Values& along_u, atmos::Values& along_v,
                         std::size_t at) {
    store(fused(x, splat(way.x), fused(y, splat(-way.y), load(along_u, at))), along_u, at);
    store(fused(x, splat(way.y), fused(y, splat(way.x), load(along_v, at))), along_v, at);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
