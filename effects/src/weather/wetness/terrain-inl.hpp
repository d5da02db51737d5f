// The ground's baked decals, and the splashes that wet it.

#if defined(RETRORASTER_WEATHER_TERRAIN_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_TERRAIN_INL
#undef RETRORASTER_WEATHER_TERRAIN_INL
#else
#define RETRORASTER_WEATHER_TERRAIN_INL
#endif

#include "weather/wetness/wet_tile-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// Where pixels lie in the ground's tiles.
struct TilePlaces {
    atmos::Numbers texels;
    std::array<atmos::Values, 2> shares;
    atmos::Values weights;
    std::uint64_t vectors;  ///< Those that may have a decal.
};

/// Each pixel reads one level, by a dither: the finest that reaches it, and is not finer than the pixel.
inline HWY_NOINLINE void place_in_tiles(const WetTile& wet, const Coat& coat, TilePlaces& places) {
    constexpr float finest_reach = GroundTiles::reach * GroundTiles::finest_tile;
    constexpr float widest_reach = finest_reach * (1 << (GroundTiles::levels - 1));
    constexpr int cells = GroundTiles::tile_side - 1;
    constexpr float finest_coarseness = -5;
    const GroundTiles& tiles = wet.job.tiles;
    const atmos::SurfaceTile& tile = wet.tile;
    places.vectors = 0;
    coat.for_each(tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const std::array from_eye{load(tile.position.x, at), load(tile.position.z, at)};
        const Floats range = hn::Max(hn::Max(hn::Abs(from_eye[0]), hn::Abs(from_eye[1])), splat(1.0F));
        const Floats needed = hn::Max(rough_log2(range * splat(2.02F / finest_reach)),
                                      load(wet.coarseness, at) - splat(finest_coarseness));
        const Ints level =
            index_within(fused(load(wet.dither, at), splat(0.3F), needed), 0, GroundTiles::levels - 1);
        const Floats per_tile =
            hn::BitCast(floats, bits_in(splat(1 / GroundTiles::finest_tile)) - hn::ShiftLeft<23>(level));
        Ints slot = level;
        Ints texel = splat_int(0);
        const auto add_axis = [&](int axis) HWY_ATTR {
            const CellPlace which =
                CellPlace::wrapped((from_eye[axis] + splat(tiles.eye()[axis])) * per_tile, 4);
            const Floats within = which.fraction * splat(float{cells});
            const Ints cell = index_within(within, 0, cells - 1);
            static_assert(GroundTiles::level_side == 1 << 4 && GroundTiles::tile_side == 1 << 6);
            slot = hn::ShiftLeft<4>(slot) + which.cell;
            texel = hn::ShiftLeft<6>(texel) + cell;
            store(within - hn::ConvertTo(floats, cell), places.shares[axis], at);
        };
        add_axis(1);
        add_axis(0);
        const Ints start = all_alike(slot) ? splat_int(tiles.starts()[hn::GetLane(slot)])
                                           : hn::GatherIndex(ints, tiles.starts(), slot);
        hn::StoreU(start + texel, ints, &places.texels[at]);
        const RecordPlaces<GroundTiles::Texel> records(start + texel);
        records.prefetch(tiles.texels());
        records.prefetch(tiles.texels() + GroundTiles::tile_side);
        store(hn::IfThenElseZero(own, ramp_between(0.98F * widest_reach, 0.75F * widest_reach, range)),
              places.weights, at);
        places.vectors |= static_cast<std::uint64_t>(!hn::AllTrue(ints, start == splat_int(0)))
                          << (at / float_lanes);
    });
}

inline HWY_NOINLINE void lay_ground_tiles(WetTile& wet, const Coat& coat) {
    atmos::SurfaceTile& tile = wet.tile;
    TilePlaces places;
    place_in_tiles(wet, coat, places);
    for (std::uint64_t left = places.vectors; left != 0; left &= left - 1) {
        const std::size_t at = std::countr_zero(left) * float_lanes;
        const RecordPlaces<GroundTiles::Texel> records(hn::LoadU(ints, &places.texels[at]));
        const auto above = records.in(wet.job.tiles.texels());
        const auto below = records.in(wet.job.tiles.texels() + GroundTiles::tile_side);
        if (hn::AllTrue(ints, (bits_in(above[1]) | bits_in(above[3]) | bits_in(below[1]) |
                               bits_in(below[3])) == splat_int(0))) {
            continue;
        }
        const std::array shares{load(places.shares[0], at), load(places.shares[1], at)};
        const Floats scale = load(places.weights, at) * splat(1.0F / 1023);
        const auto channel = [&](std::size_t word, int shift) HWY_ATTR {
            const auto value = [&](Floats bits) HWY_ATTR {
                return hn::ConvertTo(floats, hn::ShiftRightSame(bits_in(bits), shift) & splat_int(1023));
            };
            return scale * lerp(lerp(value(above[word]), value(above[word + 2]), shares[0]),
                                lerp(value(below[word]), value(below[word + 2]), shares[0]), shares[1]);
        };
        const Floats kept = saturate(splat(1.0F) - channel(1, 0));
        store(fused(load(tile.albedo, at), kept, {channel(0, 0), channel(0, 10), channel(0, 20)}),
              tile.albedo, at);
        store(fused(load(tile.roughness, at), kept, channel(1, 10)), tile.roughness, at);
        store(fused(load(wet.planes.porosity, at), kept, channel(1, 20)), wet.planes.porosity, at);
        store(load(tile.metallic, at) * kept, tile.metallic, at);
    }
}

/// Adds the mottle, so many times finer than its own span, for pixels up to a coarseness. It fades to its
/// mean before it would alias.
inline HWY_NOINLINE void add_lowness(const WetTile& wet, const Coat& coat, float times, float coarsest,
                                     float strength, atmos::Values& lowness) {
    const atmos::ByteMap& map = wet.job.maps.mottle;
    const float density = times * static_cast<float>(1 << map.width_bits) / WaterMaps::mottle_span;
    const glm::vec2 eye = wet.job.eye_in_maps * density;
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask /*own*/) HWY_ATTR {
        const Floats shown = ramp_between(coarsest, coarsest - 2, load(wet.coarseness, at));
        if (any(shown > splat(0.0F))) {
            const Floats height =
                sample(map, fused(load(wet.tile.position.x, at), splat(density), splat(eye.x)),
                       fused(load(wet.tile.position.z, at), splat(density), splat(eye.y)));
            store(fused(fused(height, splat(strength * 2 / 255), splat(-strength)), shown, load(lowness, at)),
                  lowness, at);
        }
    });
}

/// From this wetness on, no spots show.
inline constexpr float soaked_ground = 0.99F;

/// Turns an even wetness into patches and spots with the same mean.
inline HWY_NOINLINE void spot_ground(WetTile& wet, const Coat& coat, const atmos::Values& lowness) {
    const atmos::ByteMap& spots = wet.job.maps.spots;
    const Floats density = splat(static_cast<float>(1 << spots.width_bits) / WaterMaps::spot_span);
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Floats even = load(wet.planes.wetness, at);
        const Floats unsettled =
            hn::IfThenElseZero(hn::And(own, even < splat(soaked_ground)), even * (splat(1.0F) - even));
        if (!any(unsettled > splat(0.0F))) {
            return;
        }
        Floats wetness =
            fused(clamp(load(lowness, at) * splat(2.5F), splat(-1.0F), splat(1.0F)), unsettled, even);
        const Floats contrast =
            hn::IfThenElseZero(unsettled > splat(0.0F), ramp_between(-5, -7.5F, load(wet.coarseness, at)));
        if (any(contrast > splat(0.0F))) {
            const Floats rank =
                sample(spots, (load(wet.tile.position.x, at) + splat(wet.job.eye_in_maps.x)) * density,
                       (load(wet.tile.position.z, at) + splat(wet.job.eye_in_maps.y)) * density);
            const Floats spot = saturate(hn::MulSub(wetness, splat(5.0F), rank * splat(4.0F / 255)));
            wetness = lerp(wetness, spot, contrast * splat(0.7F));
        }
        store(wetness, wet.planes.wetness, at);
    });
}

/// Ground that is more porous than this drains faster than any rain falls.
inline constexpr float draining_porosity = 0.75F;

/// Open ground is at its darkest well before it is soaked, and its colour deepens. It stays dull, since a
/// sheen would only tint it with the sky.
inline HWY_NOINLINE void dampen_ground(WetTile& wet, const Coat& coat) {
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Floats wetness = hn::IfThenElseZero(own, load(wet.planes.wetness, at));
        const Floats porosity = load(wet.planes.porosity, at);
        const Floats damp = wetness * porosity;
        const Vectors albedo = load(wet.tile.albedo, at);
        const Floats peak = hn::Max(hn::Max(albedo.x, albedo.y), hn::Max(albedo.z, splat(1e-3F)));
        const Floats shade = fused(damp, fused(wetness, splat(1.6F), splat(-1.75F)), splat(1.0F));
        const Floats deepening = damp * splat(0.16F);
        const Floats kept = splat(1.0F) - deepening;
        store(product(albedo, fused(albedo, deepening / peak, {kept, kept, kept})) * shade, wet.tile.albedo,
              at);
        put_own(own, damp_roughness(porosity), wet.least_roughness, at);
    });
}

/// On packed ground, water stands in the low patches as dark sheets that mirror.
inline HWY_NOINLINE void sheet_ground(WetTile& wet, const Coat& coat, const atmos::Values& lowness) {
    // Wet silt loses red fastest. Red ground under a blue sky would turn mauve.
    constexpr glm::vec3 silt_loss{0.5F, 0.43F, 0.5F};
    atmos::SurfaceTile& tile = wet.tile;
    coat.for_each(tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Floats wetness = hn::IfThenElseZero(own, load(wet.planes.wetness, at));
        const Floats porosity = load(wet.planes.porosity, at);
        const Floats depth =
            hn::NegMulAdd(porosity, splat(1.6F), fused(wetness, splat(2.0F), load(lowness, at)));
        const Floats packed = ramp_between(draining_porosity, 0.55F, porosity) * wetness;
        const Floats sheet = ramp_between(1.08F, 1.3F, depth) * packed *
                             ramp_between(0.93F, 0.98F, load(tile.geometric_normal.y, at));
        store(product(load(tile.albedo, at), fused(splat(-silt_loss), packed, splat(glm::vec3(1)))),
              tile.albedo, at);
        if (any(sheet > splat(0.0F))) {
            const Floats roughness = load(tile.roughness, at);
            store(lerp(roughness, hn::Min(roughness, splat(0.12F)), sheet), tile.roughness, at);
            const Vectors normal = load(tile.normal, at);
            const Vectors smoothed = lerp(normal, load(tile.geometric_normal, at), sheet * splat(0.6F));
            store(select(sheet > splat(0.0F), unit_or(smoothed, normal), normal), tile.normal, at);
        }
    });
}

inline HWY_NOINLINE void splash_ground(WetTile& wet, const Coat& coat) {
    // Ground that is soaked and drains is even, and needs no maps.
    Coat patchy = coat;
    patchy.vectors = 0;
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const FloatMask uneven = hn::Or(load(wet.planes.wetness, at) < splat(soaked_ground),
                                        load(wet.planes.porosity, at) < splat(draining_porosity));
        patchy.vectors |= bit_if_any(hn::And(own, uneven), at);
    });
    atmos::Values lowness{};
    add_lowness(wet, patchy, 3, -0.5F, 1, lowness);
    add_lowness(wet, patchy, 24, -4.2F, 0.6F, lowness);
    spot_ground(wet, patchy, lowness);
    dampen_ground(wet, coat);
    sheet_ground(wet, patchy, lowness);
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
