// What vertices and pixels both read of the water, so that they agree.

#if defined(RETRORASTER_OCEAN_SITES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_SITES_INL
#undef RETRORASTER_OCEAN_SITES_INL
#else
#define RETRORASTER_OCEAN_SITES_INL
#endif

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/ocean/turns-inl.hpp"
#include "weather/ocean/waters.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

using atmos::Values;

/// Metres: the depth, and the distance from the shore, where nothing says otherwise.
inline constexpr float open_sea = 1e4F;

struct Pair {
    Floats x, y;
};

HWY_INLINE Pair through(const FlatTransform& transform, Floats x, Floats z) {
    return {
        fused(x, splat(transform.across.x), fused(z, splat(transform.across.y), splat(transform.offset.x))),
        fused(x, splat(transform.down.x), fused(z, splat(transform.down.y), splat(transform.offset.y)))};
}

HWY_INLINE Floats length_of(Pair pair) {
    return hn::Sqrt(fused(pair.x, pair.x, pair.y * pair.y));
}

/// A bilinear footprint in a WaveMap. Any place is safe.
class MapTap {
public:
    HWY_INLINE MapTap(const WaveMap& map, Pair texel)
        : MapTap(map, FinePlace(texel.x), FinePlace(texel.y), splat_int(map.side_bits), splat_int(0)) {}

    HWY_INLINE MapTap(const WaveMap& map, Pair texel, Ints level)
        : MapTap(map, coarser(texel.x, level), coarser(texel.y, level), splat_int(map.side_bits) - level,
                 splat_int(2 << (2 * map.side_bits)) - (splat_int(2 << (2 * map.side_bits)) >> level)) {}

    /// From 0 to `whole`.
    [[nodiscard]] HWY_INLINE Floats raw(std::size_t channel) const {
        return blend_bytes(bits_in(corners_[channel]), across_, down_);
    }
    [[nodiscard]] HWY_INLINE Floats share(std::size_t channel) const {
        return raw(channel) * splat(1 / whole);
    }
    /// From -1 to 1.
    [[nodiscard]] HWY_INLINE Floats swing(std::size_t channel) const {
        return fused(raw(channel), splat(1 / middle), splat(-1.0F));
    }

    static constexpr float whole = 255 * blended_unit;
    static constexpr float middle = level_byte * blended_unit;

private:
    HWY_INLINE MapTap(const WaveMap& map, FinePlace across, FinePlace down, Ints bits, Ints start)
        : across_(across), down_(down) {
        const Ints last = (splat_int(1) << bits) - splat_int(1);
        const Ints cell = start + ((hn::ShiftRight<7>(down.steps) & last) << bits) +
                          (hn::ShiftRight<7>(across.steps) & last);
        corners_ = records_at(map.words.data(), hn::ShiftLeftSame(cell, map.channel_bits));
    }

    static HWY_INLINE FinePlace coarser(Floats texel, Ints level) {
        return FinePlace((FinePlace(texel + splat(0.5F)).steps >> level) - splat_int(64));
    }

    FinePlace across_, down_;
    std::array<Floats, 4> corners_;
};

HWY_INLINE std::array<Floats, 4> blend_quartets(const Quartet* table, int stride, const CellPlace& across,
                                                const CellPlace& down) {
    const Ints cell = down.cell * splat_int(stride) + across.cell;
    const auto blend = [&](const auto& corner) HWY_ATTR {
        const std::array corners{corner(0), corner(1), corner(stride), corner(stride + 1)};
        const auto channel = [&](std::size_t i) HWY_ATTR {
            return lerp(lerp(corners[0][i], corners[1][i], across.fraction),
                        lerp(corners[2][i], corners[3][i], across.fraction), down.fraction);
        };
        return std::array{channel(0), channel(1), channel(2), channel(3)};
    };
    // Near the eye a whole vector mostly lies in one cell.
    if (const std::int32_t first = hn::GetLane(cell); hn::AllTrue(ints, cell == splat_int(first))) {
        return blend([&](int step) HWY_ATTR {
            const std::array<float, 4>& values = table[first + step].values;
            return std::array{splat(values[0]), splat(values[1]), splat(values[2]), splat(values[3])};
        });
    }
    const RecordPlaces<Quartet> places(cell);
    return blend([&](int step) HWY_ATTR { return places.in(table + step); });
}

/// 1 within a lake, and falling to 0 over the rim of one that joins the sea.
HWY_INLINE Floats share_of_lake(const PlacedLake& lake, Floats x, Floats z) {
    const Floats inside = splat(1.0F) - length_of(through(lake.to_circle, x, z));
    return lake.joins ? ease(inside * splat(lake.sharpness))
                      : hn::IfThenElseZero(inside > splat(-0.002F), splat(1.0F));
}

inline HWY_NOINLINE void find_fresh(const Placement& place, Sites& sites) {
    const bool sea = place.waters.description.sea;
    FloatMask found = hn::FirstN(floats, sea ? 0 : 1);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        Floats fresh = splat(sea ? 0.0F : 1.0F);
        for (const PlacedLake& lake : place.lakes()) {
            const FloatMask on_it =
                load(sites.y, at) > splat(lake.joins ? -atmos::endless : lake.center.y - 0.5F);
            fresh = hn::Max(
                fresh, hn::IfThenElseZero(on_it, share_of_lake(lake, load(sites.x, at), load(sites.z, at))));
        }
        store(fresh, sites.fresh, at);
        found = hn::Or(found, fresh > splat(0.0F));
    }
    sites.any_fresh = any(found);
}

inline HWY_NOINLINE HWY_FLATTEN void find_shore(const Placement& place, Sites& sites) {
    const ShoreMap& shore = place.waters.shore;
    const FlatTransform to_shore = place.to_shore;
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        std::array<Floats, 4> cell{splat(open_sea), splat(0.0F), splat(0.0F), splat(open_sea)};
        if (!shore.cells.empty()) {
            const Pair texel = through(to_shore, load(sites.x, at), load(sites.z, at));
            cell = blend_quartets(shore.cells.data(), shore.size.width,
                                  CellPlace::clamped(texel.x, shore.size.width),
                                  CellPlace::clamped(texel.y, shore.size.height));
            const auto past = [](Floats coordinate, int side, float pitch) HWY_ATTR {
                return hn::Max(hn::Neg(coordinate), coordinate - splat(static_cast<float>(side - 1))) *
                       splat(pitch);
            };
            const Floats beyond = hn::Max(hn::Max(past(texel.x, shore.size.width, shore.pitch.x),
                                                  past(texel.y, shore.size.height, shore.pitch.y)),
                                          splat(0.0F));
            cell[0] = fused(saturate(cell[0]), beyond, cell[0]);
            cell[3] = fused(saturate(cell[3]), beyond * splat(0.05F), cell[3]);
        }
        store(cell[0], sites.offshore, at);
        store(cell[1], sites.seaward_x, at);
        store(cell[2], sites.seaward_z, at);
        store(cell[3], sites.depth, at);
        const Floats exposed = shore.shelter > 0 ? saturate(cell[0] * splat(1 / shore.shelter)) : splat(1.0F);
        store(fused(cell[3], exposed, splat(0.12F)), sites.room, at);
    }
}

inline HWY_NOINLINE void find_noise(const Placement& place, Sites& sites) {
    constexpr float feature = Placement::noise_span / 8;
    const FlatTransform to_noise = place.to_noise;
    const Floats strength = splat(place.waters.techniques.noise ? 1.0F : 0.0F);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const MapTap tap(place.waters.patterns.noise,
                         through(to_noise, load(sites.x, at), load(sites.z, at)));
        const Floats shown = strength * falling(load(sites.spacing, at), feature / 2, 2 * feature);
        store(tap.swing(0) * shown, sites.noise[0], at);
        store(tap.swing(1) * shown, sites.noise[1], at);
        store(tap.swing(2) * shown, sites.noise[2], at);
        store(tap.swing(3) * shown, sites.noise[3], at);
    }
}

/// Fills in all that follows from the places and their spacing.
HWY_INLINE void survey(const Placement& place, Sites& sites) {
    find_fresh(place, sites);
    find_shore(place, sites);
    find_noise(place, sites);
}

/// How strong a layer is from place to place, and where its maps are read.
class LayerLay {
public:
    HWY_INLINE LayerLay(const Placement& place, std::size_t index)
        : to_texels_(place.layers[index].to_texels),
          warp_(layer_plans[index].warp * layer_side / layer_plans[index].span),
          // No sea stands much higher than the water under it is deep.
          per_depth_(1 / (4.2F * place.layers[index].layer->deviation + 1e-4F)),
          // The cascades take turns, and gusts ruffle the ripples in patches.
          noise_(index < cascade_count ? 0 : 1),
          swing_(std::array{0.45F, -0.5F, 0.6F, 0.8F}[index]),
          in_lakes_(std::array{0.0F, 0.0F, 0.15F, 0.4F}[index]) {}

    [[nodiscard]] HWY_INLINE Floats gain(const Sites& sites, std::size_t at) const {
        const Floats in_sea = saturate(load(sites.room, at) * splat(per_depth_));
        return lerp(in_sea, splat(in_lakes_), load(sites.fresh, at)) *
               fused(load(sites.noise[noise_], at), splat(swing_), splat(1.0F));
    }

    [[nodiscard]] HWY_INLINE Pair texel(const Sites& sites, std::size_t at) const {
        const Pair plain = through(to_texels_, load(sites.x, at), load(sites.z, at));
        return {fused(load(sites.noise[2], at), splat(warp_), plain.x),
                fused(load(sites.noise[3], at), splat(warp_), plain.y)};
    }

private:
    FlatTransform to_texels_;
    float warp_, per_depth_;
    std::size_t noise_;
    float swing_, in_lakes_;
};

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
