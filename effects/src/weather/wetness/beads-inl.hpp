// Water that stands on a surface: drops, and the streaks that run down.

#if defined(RETRORASTER_WEATHER_BEADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_BEADS_INL
#undef RETRORASTER_WEATHER_BEADS_INL
#else
#define RETRORASTER_WEATHER_BEADS_INL
#endif

#include <glm/matrix.hpp>

#include "kit/vectors.hpp"
#include "weather/wetness/detail_map-inl.hpp"
#include "weather/wetness/wiped_arc-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

/// Where a surface's drops are laid out: the space of its model, in metres, with the axis that is nearest
/// to up as y.
struct BeadSpace {
    glm::mat3 axes;
    glm::mat3 from_world;
    glm::vec3 eye;

    BeadSpace(const glm::mat4& to_world, glm::vec3 world_eye) {
        const auto axis = [&](int index) { return rr::unit_or(glm::vec3(to_world[index % 3]), {0, 1, 0}); };
        int upright = 1;
        for (const int other : {0, 2}) {
            upright = std::abs(axis(other).y) > std::abs(axis(upright).y) + 0.2F ? other : upright;
        }
        const glm::vec3 up = axis(upright) * std::copysign(1.0F, axis(upright).y);
        const glm::mat3 round_up = axes_along(up, axis(upright + 1));
        axes = {round_up[0], up, round_up[1]};
        from_world = glm::transpose(axes);
        eye = from_world * (world_eye - glm::vec3(to_world[3]));
    }
};

/// The water on a coat, in the plane of its maps.
struct Beads {
    atmos::Values amount;      ///< The share of the map's drops that are there.
    atmos::Values visibility;  ///< It falls to 0 as they get too small to see.
    atmos::Values cover;
    std::uint64_t shown = 0;  ///< The vectors with any visibility. Only they have the planes below.
    std::uint64_t flat = 0, steep = 0;

    atmos::Values u, v;
    atmos::Values plane;    ///< The axis of the BeadSpace that the maps face along: 0, 1 or 2.
    atmos::Values pelting;  ///< From 0 out of the rain to 1.
    atmos::Values tilt_u, tilt_v;

    [[nodiscard]] HWY_INLINE FloatMask is_flat(std::size_t at) const {
        return load(plane, at) == splat(1.0F);
    }

    /// Adds the beads whose number is under `share`.
    HWY_INLINE void add(const DetailChannels& texels, std::size_t at, Floats share, Floats strength,
                        glm::vec2 way) {
        const Floats presence = saturate((share - load(texels[3], at)) * splat(10.0F)) * strength;
        add_tilt(tilt_in(load(texels[0], at)) * presence, tilt_in(load(texels[1], at)) * presence, way,
                 tilt_u, tilt_v, at);
        store(hn::Max(load(cover, at), load(texels[2], at) * presence), cover, at);
    }
};

/// `lost_levels` of the map are too coarse to show.
inline HWY_NOINLINE void count_beads(const WetTile& wet, const Coat& coat, const DetailReader& drops,
                                     int lost_levels, Beads& beads) {
    const bool wiped =
        coat.substance == Substance::vehicle && coat.body != nullptr && wet.job.techniques.wipers;
    const Floats most = splat(uptake_of(coat.substance).beads);
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Vectors face = load(wet.tile.geometric_normal, at);
        Floats amount =
            hn::IfThenElseZero(own, load(wet.planes.wetness, at) * most * ramp_between(-0.8F, -0.4F, face.y));
        if (wiped) {
            amount = amount * (splat(1.0F) - wiped_share(*coat.body, load(wet.tile.position, at), face));
        }
        const Floats level = drops.level_at(wet, at) + splat(static_cast<float>(lost_levels));
        const Floats visibility = hn::IfThenElseZero(amount > splat(0.0F), drops.visibility(level));
        store(amount, beads.amount, at);
        store(visibility, beads.visibility, at);
        store(splat(0.0F), beads.cover, at);
        beads.shown |= bit_if_any(visibility > splat(0.0F), at);
    });
}

inline HWY_NOINLINE void place_beads(const WetTile& wet, const BeadSpace& space, Beads& beads) {
    for_vectors(beads.shown, [&](std::size_t at) HWY_ATTR {
        const Vectors place = transformed(space.from_world, load(wet.tile.position, at), space.eye);
        const Vectors facing = transformed(space.from_world, load(wet.tile.geometric_normal, at));
        const FloatMask flat = hn::Abs(facing.y) > splat(0.9F);
        const FloatMask side = hn::AndNot(flat, hn::Abs(facing.x) > hn::Abs(facing.z));
        const FloatMask shows = load(beads.visibility, at) > splat(0.0F);
        store(hn::IfThenElse(side, place.z, place.x), beads.u, at);
        store(hn::IfThenElse(flat, place.z, place.y), beads.v, at);
        store(hn::IfThenElse(flat, splat(1.0F), hn::IfThenZeroElse(side, splat(2.0F))), beads.plane, at);
        store(saturate(load(wet.planes.exposure, at) * splat(8 * wet.job.rain)), beads.pelting, at);
        store(splat(0.0F), beads.tilt_u, at);
        store(splat(0.0F), beads.tilt_v, at);
        beads.flat |= bit_if_any(hn::And(flat, shows), at);
        beads.steep |= bit_if_any(hn::AndNot(flat, shows), at);
    });
}

/// Drops gather in the order of their numbers. In rain each lands, stays put and fades, out of step with the
/// others. The map is turned `way` to hide its grid. Steep faces hold `on_steep` as many.
inline HWY_NOINLINE void add_drops(const WetTile& wet, const DetailReader& drops, glm::vec2 way,
                                   float on_steep, Beads& beads) {
    const std::uint64_t vectors = on_steep > 0 ? beads.shown : beads.flat;
    DetailChannels drop;
    drops.read(wet, vectors, beads.u, beads.v, {way}, drop);
    for_vectors(vectors, [&](std::size_t at) HWY_ATTR {
        const Floats age = fraction_of(fused(load(drop[3], at), splat(7.0F), splat(wet.job.drop_phase)));
        const Floats life = hn::NegMulAdd(ramp_between(0.7F, 1, age), load(beads.pelting, at), splat(1.0F));
        const Floats share =
            load(beads.amount, at) * hn::IfThenElse(beads.is_flat(at), splat(1.0F), splat(on_steep));
        beads.add(drop, at, share, life, way);
    });
}

/// Down each runnel travel heads of water, at its own pace, and each leaves a thinning trail.
inline HWY_NOINLINE void add_streaks(const WetTile& wet, Beads& beads) {
    DetailChannels runnel;
    DetailReader(wet.job.maps.streaks, WaterMaps::streak_span)
        .read(wet, beads.steep, beads.u, beads.v, {}, runnel);
    for_vectors(beads.steep, [&](std::size_t at) HWY_ATTR {
        const Floats number = load(runnel[3], at);
        const Floats scroll = fused(number, splat(9.0F), splat(wet.job.streak_phase));
        const Floats behind = fraction_of(fused(load(beads.v, at), number + splat(0.9F), scroll));
        const Floats body = ramp_between(0, 0.03F, behind) * ramp_between(0.9F, 0.05F, behind);
        beads.add(runnel, at, load(beads.amount, at),
                  hn::IfThenZeroElse(beads.is_flat(at), body * load(beads.pelting, at)), {1, 0});
    });
}

inline HWY_NOINLINE void bend_under_beads(WetTile& wet, const BeadSpace& space, Beads& beads) {
    for_vectors(beads.shown, [&](std::size_t at) HWY_ATTR {
        const Floats visibility = load(beads.visibility, at);
        const Floats cover = load(beads.cover, at) * visibility;
        const FloatMask side = load(beads.plane, at) == splat(0.0F);
        const Vectors tilt = fused(
            select(side, splat(space.axes[2]), splat(space.axes[0])), load(beads.tilt_u, at),
            select(beads.is_flat(at), splat(space.axes[2]), splat(space.axes[1])) * load(beads.tilt_v, at));
        const Vectors normal = load(wet.tile.normal, at);
        store(select(cover > splat(0.0F), unit_or(fused(tilt, visibility, normal), normal), normal),
              wet.tile.normal, at);
        store(cover, beads.cover, at);
    });
}

/// Beads too small to see scatter light, which dulls a mirror and shows on glass.
HWY_INLINE void mist_over(WetTile& wet, const Coat& coat, std::size_t at, Floats amount, Floats cover) {
    atmos::SurfaceTile& tile = wet.tile;
    const bool pane = coat.surface->material->blending == Blending::alpha;
    const Floats haze = fused(amount * amount * amount, splat(pane ? 0.85F : 0.15F), cover * splat(0.3F));
    store(hn::Max(load(tile.roughness, at), amount * splat(0.22F)), tile.roughness, at);
    store(lerp(load(tile.albedo, at), splat(glm::vec3(pane ? 0.6F : 0.25F)), haze), tile.albedo, at);
    if (pane) {
        // Like a leaf, misted glass glows with the light behind it.
        store(hn::Max(load(wet.planes.foliage, at), saturate(haze * splat(2.5F))), wet.planes.foliage, at);
        const Floats alpha = load(tile.alpha, at);
        store(fused(haze * splat(1.3F), hn::Min(splat(1.0F) - alpha, alpha * splat(8.0F)), alpha), tile.alpha,
              at);
    }
}

/// The vectors of a coat that are near enough for its drops to show.
inline HWY_NOINLINE std::uint64_t vectors_within(const WetTile& wet, const Coat& coat, float widest_pixel) {
    const PixelSight sight(wet.tile);
    const float range = widest_pixel * sight.focal;
    if (sight.orthographic) {
        return range > 1 ? coat.vectors : 0;
    }
    std::uint64_t vectors = 0;
    coat.for_each(wet.tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        vectors |= bit_if_any(
            hn::And(own, box_range(load(wet.tile.position, at) - splat(sight.origin)) < splat(range)), at);
    });
    return vectors;
}

inline HWY_NOINLINE void bead_coat(WetTile& wet, Coat coat) {
    const WetJob& job = wet.job;
    atmos::SurfaceTile& tile = wet.tile;
    const bool vehicle = coat.substance == Substance::vehicle;
    const DetailReader drops(job.maps.drops, WaterMaps::drop_span * uptake_of(coat.substance).bead_size);
    // On a leaf or on skin, drops that are smaller than a pixel would only be noise.
    const int lost_levels = vehicle ? 0 : 2;
    if (!vehicle) {
        coat.vectors = vectors_within(wet, coat, drops.texel_at(job.maps.drops.levels - lost_levels));
    }
    if (coat.vectors == 0) {
        return;
    }
    measure_pixels(wet, coat.vectors);
    Beads beads;
    count_beads(wet, coat, drops, lost_levels, beads);
    if (beads.shown != 0) {
        const BeadSpace space(coat.body != nullptr ? coat.body->to_world : coat.surface->to_world,
                              tile.set->settings().eye);
        place_beads(wet, space, beads);
        add_drops(wet, drops, {0.906F, 0.423F}, vehicle ? 0.75F : 1, beads);
        if (vehicle) {
            add_drops(wet, drops, {-0.515F, 0.857F}, 0, beads);
            add_streaks(wet, beads);
        }
        bend_under_beads(wet, space, beads);
    }
    for_vectors(coat.vectors, [&](std::size_t at) HWY_ATTR {
        const Floats cover = load(beads.cover, at);
        if (vehicle) {
            mist_over(wet, coat, at, load(beads.amount, at), cover);
        }
        const Floats roughness = load(tile.roughness, at);
        store(lerp(roughness, hn::Min(roughness, splat(0.1F)), cover), tile.roughness, at);
    });
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
