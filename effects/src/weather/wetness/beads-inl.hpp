// Water that stands on a surface: drops, the streaks that run down, and what wipers leave of them.

#if defined(RETRORASTER_WEATHER_BEADS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_BEADS_INL
#undef RETRORASTER_WEATHER_BEADS_INL
#else
#define RETRORASTER_WEATHER_BEADS_INL
#endif

#include <glm/matrix.hpp>

#include "kit/vectors.hpp"
#include "weather/wetness/wet_tile-inl.hpp"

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

/// Water at a vector of pixels, in the plane of a map.
struct Beads {
    Floats tilt_u, tilt_v, cover;

    /// `way` is that of the map's x.
    HWY_INLINE void add(const std::array<Floats, 4>& texel, Floats presence, glm::vec2 way = {1, 0}) {
        const Floats x = tilt_in(texel[0]) * presence;
        const Floats y = tilt_in(texel[1]) * presence;
        tilt_u = fused(x, splat(way.x), fused(y, splat(-way.y), tilt_u));
        tilt_v = fused(x, splat(way.y), fused(y, splat(way.x), tilt_v));
        cover = hn::Max(cover, texel[2] * presence);
    }
};

struct BeadPlace {
    Floats u, v, level;
    Floats amount;   ///< The share of the map's drops that are there.
    Floats pelting;  ///< From 0 out of the rain to 1.
};

/// Drops gather in the order of their numbers. In rain each lands, stays put and fades, out of step with the
/// others. The map is turned to hide its grid, and for dense drops read twice.
inline HWY_NOINLINE void add_drops(const WetJob& job, const DetailReader& drops, const BeadPlace& place,
                                   bool dense, Beads& beads) {
    const std::array ways{glm::vec2(0.906F, 0.423F), glm::vec2(-0.515F, 0.857F)};
    for (const glm::vec2 way : std::span(ways).first(dense ? 2 : 1)) {
        const auto drop = drops.read(fused(place.u, splat(way.x), place.v * splat(way.y)),
                                     fused(place.v, splat(way.x), place.u * splat(-way.y)), place.level);
        const Floats age = fraction_of(fused(drop[3], splat(7.0F), splat(job.drop_phase)));
        const Floats life = hn::NegMulAdd(ramp_between(0.7F, 1, age), place.pelting, splat(1.0F));
        beads.add(drop, saturate((place.amount - drop[3]) * splat(10.0F)) * life, way);
    }
}

/// Down each runnel travel heads of water, at its own pace, and each leaves a thinning trail.
inline HWY_NOINLINE void add_streaks(const WetJob& job, const BeadPlace& place, Floats steepness,
                                     Beads& beads) {
    const auto runnel =
        DetailReader(job.maps.streaks, WaterMaps::streak_span).read(place.u, place.v, place.level);
    const Floats scroll = fused(runnel[3], splat(9.0F), splat(job.streak_phase));
    const Floats behind = fraction_of(fused(place.v, runnel[3] + splat(0.9F), scroll));
    const Floats body = ramp_between(0, 0.03F, behind) * ramp_between(0.9F, 0.05F, behind);
    beads.add(runnel, saturate((place.amount - runnel[3]) * splat(10.0F)) * body * steepness * place.pelting);
}

/// From 0 to 1.
inline HWY_NOINLINE Floats wiped_share(const SoakedBody& body, const Vectors& position, const Vectors& face) {
    Floats most = splat(0.0F);
    for (const WipedArc& arc : std::span(body.arcs).first(body.arc_count)) {
        const Vectors way = position - splat(arc.pivot);
        const Floats x = dot(way, splat(arc.along));
        const Floats y = dot(way, splat(arc.across));
        const Floats radius = hn::Sqrt(fused(x, x, y * y));
        const Floats within =
            hn::Min(hn::Min(radius - splat(arc.wiper.inner), splat(arc.wiper.outer) - radius), y);
        const FloatMask on_pane = hn::And(hn::Abs(dot(way, splat(arc.normal))) < splat(0.15F),
                                          hn::Abs(dot(face, splat(arc.normal))) > splat(0.8F));
        const Floats step =
            (splat(1.0F) - x / (hn::Abs(x) + hn::Abs(y) + splat(1e-9F))) * splat(float{WipedArc::steps});
        const Floats cleared = hn::GatherIndex(floats, arc.cleared.data(),
                                               index_within(step + splat(0.5F), 0, 2 * WipedArc::steps));
        most = hn::Max(most, hn::IfThenElseZero(on_pane, cleared * ramp_between(-0.005F, 0.005F, within)));
    }
    return most;
}

/// Beads too small to see scatter light, which dulls a mirror and shows on glass.
HWY_INLINE void mist_over(WetTile& wet, const Coat& coat, std::size_t at, Floats amount, Floats cover) {
    atmos::SurfaceTile& tile = wet.tile;
    const Floats haze = fused(amount, splat(0.08F), cover * splat(0.3F));
    store(hn::Max(load(tile.roughness, at), amount * splat(0.22F)), tile.roughness, at);
    store(lerp(load(tile.albedo, at), splat(glm::vec3(0.25F)), haze), tile.albedo, at);
    if (coat.surface->material->blending == Blending::alpha) {
        const Floats alpha = load(tile.alpha, at);
        const Floats thicker =
            fused(haze * splat(3.0F), hn::Min(splat(1.0F) - alpha, alpha * splat(8.0F)), alpha);
        store(thicker, tile.alpha, at);
    }
}

inline HWY_NOINLINE void bead_coat(WetTile& wet, const Coat& coat) {
    const WetJob& job = wet.job;
    atmos::SurfaceTile& tile = wet.tile;
    const Uptake& uptake = uptake_of(coat.substance);
    const bool vehicle = coat.substance == Substance::vehicle;
    const bool wiped = vehicle && coat.body != nullptr && job.techniques.wipers;
    const DetailReader drops(job.maps.drops, WaterMaps::drop_span * uptake.bead_size);
    std::optional<BeadSpace> space;
    coat.for_each(tile, [&](std::size_t at, FloatMask own) HWY_ATTR {
        const Vectors position = load(tile.position, at);
        const Vectors face = load(tile.geometric_normal, at);
        const Floats level = drops.level_at(wet, at);
        Floats amount = hn::IfThenElseZero(own, load(wet.planes.wetness, at) * splat(uptake.beads)) *
                        ramp_between(-0.8F, -0.4F, face.y);
        if (wiped) {
            amount = amount * (splat(1.0F) - wiped_share(*coat.body, position, face));
        }
        const Floats visibility =
            hn::IfThenElseZero(amount > splat(0.0F), drops.visibility(level + splat(vehicle ? 0.0F : 1.0F)));
        Beads beads{splat(0.0F), splat(0.0F), splat(0.0F)};
        const Vectors normal = load(tile.normal, at);
        if (any(visibility > splat(0.0F))) {
            if (!space) {
                space.emplace(coat.body != nullptr ? coat.body->to_world : coat.surface->to_world,
                              tile.set->settings().eye);
            }
            const Vectors place = transformed(space->from_world, position, space->eye);
            const Vectors facing = transformed(space->from_world, face);
            const FloatMask flat = hn::Abs(facing.y) > splat(0.9F);
            const FloatMask side = hn::AndNot(flat, hn::Abs(facing.x) > hn::Abs(facing.z));
            const Floats pelting = saturate(load(wet.planes.exposure, at) * splat(8 * job.rain));
            BeadPlace in_map{hn::IfThenElse(side, place.z, place.x), hn::IfThenElse(flat, place.z, place.y),
                             level, amount, pelting};
            if (vehicle && !hn::AllTrue(floats, flat)) {
                add_streaks(job, in_map, hn::IfThenZeroElse(flat, splat(1.0F)), beads);
                in_map.amount = hn::IfThenElse(flat, amount, amount * splat(0.35F));
            }
            add_drops(job, drops, in_map, vehicle, beads);
            beads.cover = beads.cover * visibility;
            const Vectors tilt =
                fused(select(side, splat(space->axes[2]), splat(space->axes[0])), beads.tilt_u,
                      select(flat, splat(space->axes[2]), splat(space->axes[1])) * beads.tilt_v);
            store(select(beads.cover > splat(0.0F), unit_or(fused(tilt, visibility, normal), normal), normal),
                  tile.normal, at);
        }
        if (vehicle) {
            mist_over(wet, coat, at, amount, beads.cover);
        }
        const Floats roughness = load(tile.roughness, at);
        store(lerp(roughness, hn::Min(roughness, splat(0.1F)), beads.cover), tile.roughness, at);
    });
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
