// The shape of the water in a tile: its slope, its roughness and its foam.

#if defined(RETRORASTER_OCEAN_FACETS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_OCEAN_FACETS_INL
#undef RETRORASTER_OCEAN_FACETS_INL
#else
#define RETRORASTER_OCEAN_FACETS_INL
#endif

#include <retroraster/kit/math.hpp>

#include "weather/ocean/shade_kernels.hpp"
#include "weather/ocean/surf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {

/// The rows of a tile that have water, two at a time. A facet is two pixels side by side, since the waves are
/// foreshortened so much that little is lost. One with no water stands in the place of one that has some.
struct Facets {
    static constexpr std::size_t row_length = atmos::LightTile::width / 2;

    std::size_t first = 0;  ///< The pixel of the tile that they start at.
    Values pixel_depth;     ///< As `depth`, for each pixel from there.
    atmos::Colors bed;
    atmos::Points position;
    atmos::Triples to_eye;
    Values depth;       ///< Metres down to what is behind; 0 where there is no water.
    Values coarseness;  ///< The base-2 logarithm of the sites' spacing.
    Sites sites;        ///< They are taken back to where the water rests, one layer after another.
    Values slope_x, slope_z;
    Values variance;  ///< Of the slopes that are too fine to see.
    Values foam;      ///< How much there is, and then the share that it covers.
    Values hollow;    ///< From 0 on the foam's ridges to 1 in its holes.
    Values openness;  ///< The share of the sky's light that no hull keeps off.
};

HWY_INLINE Floats level_in(const Facets& facets, std::size_t at, float log_texel) {
    return load(facets.coarseness, at) - splat(log_texel);
}

/// Two mipmap levels and the way between them. Near a level it serves alone, which saves a read.
struct LevelPair {
    Ints finer;
    Floats blend;

    HWY_INLINE LevelPair(const WaveMap& map, Floats level) {
        const Floats held =
            clamp(level + splat(0.25F), splat(0.0F), splat(static_cast<float>(map.last_level())));
        finer = index_within(held, 0, map.last_level());
        blend = saturate(fused(held - hn::ConvertTo(floats, finer), splat(2.0F), splat(-1.0F)));
    }

    [[nodiscard]] HWY_INLINE Ints coarser(const WaveMap& map) const {
        return hn::Min(finer + splat_int(1), splat_int(map.last_level()));
    }
};

/// Of a map with one channel, from 0 to 1.
inline HWY_NOINLINE Floats read_share(const WaveMap& map, const Pair& texel, const Floats& level) {
    const LevelPair levels(map, level);
    const Floats share = MapTap(map, texel, levels.finer).share(0);
    return any(levels.blend > splat(0.0F))
               ? lerp(share, MapTap(map, texel, levels.coarser(map)).share(0), levels.blend)
               : share;
}

inline HWY_NOINLINE void add_surf(const ShadeJob& job, Facets& facets) {
    Sites& sites = facets.sites;
    Surf surf;
    raise_surf(job.place, sites, true, surf);
    const Floats in_sea = splat(job.place.waters.sea.slope_variance);
    const Floats by_rain = splat(0.006F * job.rain);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats seaward_x = load(sites.seaward_x, at);
        const Floats seaward_z = load(sites.seaward_z, at);
        store(hn::NegMulAdd(seaward_x, load(surf.sway, at), load(sites.x, at)), sites.x, at);
        store(hn::NegMulAdd(seaward_z, load(surf.sway, at), load(sites.z, at)), sites.z, at);
        store(seaward_x * load(surf.slope, at), facets.slope_x, at);
        store(seaward_z * load(surf.slope, at), facets.slope_z, at);
        store(load(surf.foam, at), facets.foam, at);
        // Rings that are too small to see only blur.
        store(fused(in_sea, fused(load(sites.fresh, at), splat(-0.85F), splat(1.0F)),
                    by_rain * saturate(fused(load(facets.coarseness, at), splat(0.3F), splat(2.2F)))),
              facets.variance, at);
    }
}

/// What a mipmap smooths out of the slopes goes to the variance, after Bruneton, Neyret and Holzschuch's
/// "Real-time realistic ocean lighting using seamless transitions from geometry to BRDF".
inline HWY_NOINLINE void add_slopes(const ShadeJob& job, std::size_t index, Facets& facets) {
    const WaveLayer& layer = *job.place.layers[index].layer;
    const WaveMap& map = layer.slopes;
    const LayerLay lay(job.place, index);
    const float log_texel = job.place.layers[index].log_texel;
    const bool sways = layer.plan.cascade;
    const Floats middle = splat(MapTap::middle);
    Sites& sites = facets.sites;
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats gain = lay.gain(sites, at);
        const Floats level = level_in(facets, at, log_texel);
        const Floats lost = saturate(fused(level, splat(0.3F), splat(0.1F)));
        store(fused(gain * gain * lost, splat(layer.slope_variance), load(facets.variance, at)),
              facets.variance, at);
        const Floats shown = gain * saturate(splat(3.6F) - level);
        if (!any(shown > splat(0.0F))) {
            continue;
        }
        const Pair texel = lay.texel(sites, at);
        const LevelPair levels(map, level);
        const MapTap tap(map, texel, levels.finer);
        std::array raw{tap.raw(0), tap.raw(1), middle, middle};
        if (sways) {
            raw[2] = tap.raw(2);
            raw[3] = tap.raw(3);
        }
        if (any(levels.blend > splat(0.0F))) {
            const MapTap next(map, texel, levels.coarser(map));
            raw[0] = lerp(raw[0], next.raw(0), levels.blend);
            raw[1] = lerp(raw[1], next.raw(1), levels.blend);
            if (sways) {
                raw[2] = lerp(raw[2], next.raw(2), levels.blend);
                raw[3] = lerp(raw[3], next.raw(3), levels.blend);
            }
        }
        const Floats slope = shown * splat(layer.slope_unit / blended_unit);
        store(fused(raw[0] - middle, slope, load(facets.slope_x, at)), facets.slope_x, at);
        store(fused(raw[1] - middle, slope, load(facets.slope_z, at)), facets.slope_z, at);
        if (sways) {
            const Floats sway = shown * splat(layer.sway_unit / blended_unit);
            store(fused(middle - raw[2], sway, load(sites.x, at)), sites.x, at);
            store(fused(middle - raw[3], sway, load(sites.z, at)), sites.z, at);
        }
    }
}

/// The short cascade gives the whitecaps their shapes. They are thickest on the long one's crests.
inline HWY_NOINLINE void add_whitecaps(const ShadeJob& job, std::size_t index, Facets& facets) {
    const WaveLayer& layer = *job.place.layers[index].layer;
    const LayerLay lay(job.place, index);
    // A whitecap stands up on its wave, so it is foreshortened less than the sea.
    const float log_texel = job.place.layers[index].log_texel + 1;
    const WaveLayer* const longest = job.place.layers[0].layer;
    const Floats per_rise = splat(index == 1 && longest != nullptr ? 0.35F / (longest->deviation + 0.2F) : 0);
    const Floats strength = splat(index == 1 ? 0.75F : 0.42F);
    for (std::size_t at = 0; at < facets.sites.count; at += float_lanes) {
        const Floats level = level_in(facets, at, log_texel);
        const Floats rise = load(facets.position.y, at) - splat(job.place.level);
        const Floats share = hn::Min(lay.gain(facets.sites, at) * splat(1.5F), splat(1.0F)) *
                             saturate(splat(5.0F) - level) *
                             clamp(fused(rise, per_rise, strength), splat(0.3F), splat(1.3F));
        if (any(share > splat(0.0F))) {
            const Floats foam = read_share(layer.froth, lay.texel(facets.sites, at), level);
            store(fused(foam, share, load(facets.foam, at)), facets.foam, at);
        }
    }
}

/// A drop falls in each cell of a grid, somewhere else each time.
inline HWY_NOINLINE void add_rings(const ShadeJob& job, std::size_t grid, Facets& facets) {
    constexpr int drop_bits = 6;  // The drops repeat after so many.
    const FlatTransform to_cells = job.to_rings[grid];
    const FlatTransform to_world{to_cells.across * ShadeJob::ring_cells[grid],
                                 to_cells.down * ShadeJob::ring_cells[grid]};
    const auto scrambled = [](Ints bits) HWY_ATTR {
        const Ints mixed = bits * splat_int(0x2C1B3C6D);
        return (mixed ^ hn::ShiftRight<15>(mixed)) * splat_int(0x297A2D39);
    };
    const auto byte_of = [](Ints bits, int shift) HWY_ATTR {
        return hn::ConvertTo(floats, hn::ShiftRightSame(bits, shift) & splat_int(0xFF)) * splat(1.0F / 256);
    };
    for (std::size_t at = 0; at < facets.sites.count; at += float_lanes) {
        const Floats shown = falling(load(facets.sites.spacing, at), 0.015F, 0.06F);
        if (!any(shown > splat(0.0F))) {
            continue;
        }
        const Pair place = through(to_cells, load(facets.sites.x, at), load(facets.sites.z, at));
        const CellPlace across = CellPlace::wrapped(place.x, ShadeJob::ring_bits);
        const CellPlace down = CellPlace::wrapped(place.y, ShadeJob::ring_bits);
        const Ints cell = hn::ShiftLeft<ShadeJob::ring_bits>(down.cell) | across.cell;
        const CellPlace life = CellPlace::wrapped(
            byte_of(scrambled(cell), 24) + splat(job.ring_phase * (1 << drop_bits)), drop_bits);
        const Ints drop = scrambled(cell | hn::ShiftLeft<16>(life.cell + splat_int(1)));
        const Pair way{across.fraction - fused(byte_of(drop, 24), splat(0.3F), splat(0.35F)),
                       down.fraction - fused(byte_of(drop, 16), splat(0.3F), splat(0.35F))};
        const Floats radius = length_of(way) + splat(1e-4F);
        const Floats behind = saturate(fused(life.fraction, splat(0.35F), hn::Neg(radius)) * splat(3.6F));
        const Floats tilt =
            hn::IfThenElseZero(byte_of(drop, 8) < splat(0.15F + job.rain),
                               sine_of(behind * splat(2.0F)) * (splat(1.0F) - behind) *
                                   (splat(1.0F) - life.fraction) * shown * splat(0.6F) / radius);
        store(fused(fused(way.x, splat(to_world.across.x), way.y * splat(to_world.down.x)), tilt,
                    load(facets.slope_x, at)),
              facets.slope_x, at);
        store(fused(fused(way.x, splat(to_world.across.y), way.y * splat(to_world.down.y)), tilt,
                    load(facets.slope_z, at)),
              facets.slope_z, at);
    }
}

/// The sites come where the pixels are.
HWY_INLINE void shape_facets(const ShadeJob& job, Facets& facets) {
    const Waters& waters = job.place.waters;
    survey(job.place, facets.sites);
    add_surf(job, facets);
    for (std::size_t index = 0; index < layer_plans.size(); ++index) {
        if (job.place.layers[index].layer == nullptr) {
            continue;
        }
        add_slopes(job, index, facets);
        if (index < cascade_count && waters.sea.whiteness > 0 && waters.techniques.whitecaps) {
            add_whitecaps(job, index, facets);
        }
    }
    for (std::size_t grid = 0; job.rain > 0 && grid < job.to_rings.size(); ++grid) {
        add_rings(job, grid, facets);
    }
}

}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
