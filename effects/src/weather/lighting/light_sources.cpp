#include "weather/lighting/light_sources.hpp"

#include <algorithm>
#include <optional>

#include <retroraster/kit/math.hpp>

#include "atmosphere/sky/disc_size.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/lighting/light_sources.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/arriving_light-inl.hpp"
#include "weather/lighting/areas-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using atmos::Colors;
using atmos::SurfaceTile;
using atmos::Surroundings;
using atmos::Values;

HWY_NOINLINE void add_glow(const SurfaceTile& tile, float exposure, Colors& light) {
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        store(fused(load(tile.emission, at), splat(1 / exposure), load(light, at)), light, at);
    }
}

void open_sky(const Surroundings& surroundings, const SurfaceTile& tile, Colors& ambient) {
    const OpenLight open(surroundings);
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        store(open.sky(load(tile.position.y, at), load(tile.normal, at)), ambient, at);
    }
}

/// The lit lanes that a light can show on: those that face it, and leaves.
HWY_INLINE FloatMask facing(const Receiver& receiver, std::size_t at, const Vectors& way) {
    return hn::And(load(receiver.response.lit, at) > splat(0.0F),
                   hn::Or(fused_dot(load(receiver.tile.normal, at), way) > splat(0.0F),
                          load(receiver.response.leaf, at) > splat(0.0F)));
}

HWY_INLINE void reflect_on(const Receiver& receiver, const Incoming& incoming, glm::vec3 color,
                           Colors& light) {
    receiver.model.reflect(receiver.tables, receiver.response, receiver.tile.normal, incoming, color, light);
}

/// What the clouds let through to a box, if it is so small that this is the same all over it.
std::optional<float> even_cloud_shadow(const atmos::Occluder& clouds, const Bounds& box) {
    constexpr float largest = 20;  // Metres: half of the shadow's finest texel.
    constexpr float unnoticed = 0.004F;
    if (glm::distance(box.low, box.high) > largest) {
        return std::nullopt;
    }
    atmos::Points corners;
    Values through;
    corners.count = 8;
    for (std::size_t i = 0; i < atmos::widest_vector; ++i) {
        corners.x[i] = (i & 1) != 0 ? box.high.x : box.low.x;
        corners.y[i] = (i & 2) != 0 ? box.high.y : box.low.y;
        corners.z[i] = (i & 4) != 0 ? box.high.z : box.low.z;
        through[i] = 1;
    }
    clouds.shade(corners, through);
    const auto [least, most] = std::ranges::minmax(std::span(through).first(corners.count));
    return most - least <= unnoticed ? std::optional((least + most) / 2) : std::nullopt;
}

/// Writes what a white key light gives.
HWY_NOINLINE void expose_to_key(const Receiver& receiver, const Surroundings& surroundings, Colors& light) {
    // What gets through a closed deck of cloud comes from a bright patch, and not from a disc.
    const float half_radius =
        math::lerp(atmos::true_disc_radius / 2 * surroundings.moment.conditions.heavens.disc_scale,
                   Incoming::widest, math::smoothstep(0.8F, 1, surroundings.light.overcast));
    atmos::Occluders occluders = surroundings.occluders;
    const std::optional<float> even = occluders.clouds != nullptr
                                          ? even_cloud_shadow(*occluders.clouds, receiver.response.bounds)
                                          : std::nullopt;
    if (even) {
        occluders.clouds = nullptr;
    }
    const Floats unshaded = splat(even.value_or(1));
    const Vectors way = splat(surroundings.light.to_key);
    Incoming incoming;
    FloatMask reached = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < receiver.response.count; at += float_lanes) {
        const FloatMask counts = hn::And(facing(receiver, at, way), unshaded > splat(0.0F));
        store(hn::IfThenElseZero(counts, unshaded), incoming.visibility, at);
        store(way, incoming.way, at);
        store(splat(half_radius), incoming.half_radius, at);
        store(splat(1.0F), incoming.on_body, at);
        store(splat(1.0F), incoming.on_coat, at);
        store(splat(glm::vec3(0)), light, at);
        reached = hn::Or(reached, counts);
    }
    if (any(reached)) {
        shadow_key(occluders, receiver.tile.position, incoming.visibility);
        reflect_on(receiver, incoming, glm::vec3(1), light);
    }
}

void outdoors(const Receiver& receiver, const Surroundings& surroundings, const Ambience& ambience,
              Colors& light) {
    const SurfaceTile& tile = receiver.tile;
    const Response& response = receiver.response;
    expose_to_key(receiver, surroundings, light);
    const OpenLight open(surroundings);
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Floats rise = load(tile.position.y, at);
        Vectors diffuse = product(load(response.diffuse_albedo, at), load(ambience.ambient, at));
        if (response.any_leaf) {
            const Vectors behind = open.sky(rise, load(tile.normal, at) * splat(-1.0F));
            diffuse =
                fused(product(load(response.through, at), behind), load(ambience.openness, at), diffuse);
        }
        // A narrow lobe that looks straight out of a crevice is not occluded.
        const Floats occlusion = load(tile.occlusion, at);
        const Floats escaping = (splat(1.0F) - load(tile.roughness, at)) * load(response.view_cosine, at);
        const Vectors glossy = product(load(response.glossy_albedo, at), load(ambience.mirrored, at)) *
                               lerp(occlusion, splat(1.0F), escaping);
        const Vectors sum = fused(diffuse, occlusion, glossy) + product(load(light, at), open.direct(rise));
        store(select(load(response.lit, at) > splat(0.0F), sum, splat(glm::vec3(0))), light, at);
    }
}

/// Where the highlights of far lamps can lie: on smooth surfaces, in a wedge round the plane of the view.
struct Streaks {
    Values smooth;  ///< From 1 to 0.
    /// A lamp is in the wedge if it is no further along the bitangent than along this.
    atmos::Triples opening;
};

HWY_NOINLINE void find_streaks(const Receiver& receiver, Streaks& streaks) {
    constexpr float widest = 0.3F;
    constexpr float lobe_widths = 6;
    const Response& response = receiver.response;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Floats width = load(response.width, at);
        const Floats cosine = load(response.view_cosine, at);
        store(saturate((splat(widest) - width) * splat(2 / widest)) * load(response.lit, at), streaks.smooth,
              at);
        // The normal, plus the mirror direction times the cosine.
        const Vectors opening =
            fused(load(receiver.tile.normal, at), fused(cosine, cosine, splat(1.0F)),
                  load(response.tangent, at) * hn::Neg(cosine * load(response.view_sine, at)));
        store(opening * (width * splat(lobe_widths)), streaks.opening, at);
    }
}

/// How far a lamp may lie along the bitangent, and how much of that is left. `offset` leads to it.
HWY_INLINE std::array<Floats, 2> room_in_wedge(const Response& response, const Streaks& streaks,
                                               std::size_t at, const Vectors& offset) {
    const Floats limit = fused_dot(offset, load(streaks.opening, at)) + splat(4 * atmos::bulb_radius);
    return {limit, limit - hn::Abs(fused_dot(offset, load(response.bitangent, at)))};
}

/// Sets `visibility` to 1 where the lamp may show.
HWY_NOINLINE LiveVectors find_reach(const Receiver& receiver, const atmos::PlacedLamp& lamp,
                                    const Streaks& streaks, Values& visibility) {
    const Vectors position = splat(lamp.position);
    const Vectors back = splat(-lamp.axis);
    const Floats near = splat(lamp.range * lamp.range);
    const Floats far = near * splat(highlight_reach * highlight_reach);
    // Cosines are squared with their signs kept, which needs no root.
    const Floats edge = splat(lamp.spot ? lamp.edge_cosine * std::abs(lamp.edge_cosine) : -2.0F);
    LiveVectors reached;
    for (std::size_t at = 0; at < receiver.response.count; at += float_lanes) {
        const Vectors offset = position - load(receiver.tile.position, at);
        const Floats squared = fused_dot(offset, offset);
        const Floats along = fused_dot(offset, back);
        const FloatMask streaked = hn::Min(room_in_wedge(receiver.response, streaks, at, offset)[1],
                                           load(streaks.smooth, at)) > splat(0.0F);
        const FloatMask counts = hn::And(
            hn::And(squared < hn::IfThenElse(streaked, far, near), along * hn::Abs(along) >= edge * squared),
            facing(receiver, at, offset));
        store(hn::IfThenElseZero(counts, splat(1.0F)), visibility, at);
        reached.add_if_any(at, counts);
    }
    return reached;
}

HWY_NOINLINE void add_lamp(const Receiver& receiver, const atmos::ShadowedLamp& lamp, const Streaks& streaks,
                           Colors& light) {
    Incoming incoming;
    const LiveVectors reached = find_reach(receiver, lamp, streaks, incoming.visibility);
    if (reached.empty()) {
        return;
    }
    const atmos::PlacedLamp own = static_cast<const atmos::PlacedLamp&>(lamp);
    const auto offset_at = [&](std::size_t at)
                               HWY_ATTR { return splat(own.position) - load(receiver.tile.position, at); };
    for (const std::size_t at : reached) {
        const Vectors offset = offset_at(at);
        const Floats nearness = splat(1.0F) / hn::Sqrt(fused_dot(offset, offset) + splat(1e-12F));
        store(offset * nearness, incoming.way, at);
        store(hn::Min(nearness * splat(atmos::bulb_radius / 2), splat(Incoming::widest)),
              incoming.half_radius, at);
    }
    for (const std::size_t at : reached) {
        const Vectors offset = offset_at(at);
        const Floats squared = fused_dot(offset, offset);
        const Floats near = lamp_window(own, squared);
        const Floats far = lamp_window(own, squared * splat(1 / (highlight_reach * highlight_reach)));
        const auto [limit, left] = room_in_wedge(receiver.response, streaks, at, offset);
        const Floats streak = ease((left + left) / hn::Max(limit, splat(1e-6F))) * load(streaks.smooth, at);
        const Floats strength = boundless_strength(own, load(incoming.way, at), squared);
        store(strength * near, incoming.on_body, at);
        store(strength * hn::Max(near, far * streak), incoming.on_coat, at);
    }
    if (lamp.shadow != nullptr) {
        lamp.shadow->shade(receiver.tile.position, incoming.visibility);
    }
    reflect_on(receiver, incoming, lamp.color, light);
}

void add_lamps(const Receiver& receiver, std::span<const atmos::ShadowedLamp> lamps, Colors& light) {
    if (lamps.empty()) {
        return;
    }
    Streaks streaks;
    find_streaks(receiver, streaks);
    const Bounds of_smooth = bounds_of(receiver.tile.position, streaks.smooth);
    for (const atmos::ShadowedLamp& lamp : lamps) {
        const glm::vec3 far_center = lamp.position + (lamp.center - lamp.position) * highlight_reach;
        if (atmos::reaches(lamp.center, lamp.radius, receiver.response.bounds) ||
            atmos::reaches(far_center, lamp.radius * highlight_reach, of_smooth)) {
            add_lamp(receiver, lamp, streaks, light);
        }
    }
}

void add_areas(const Receiver& receiver, std::span<const PlacedArea> areas, Colors& light) {
    const Bounds& bounds = receiver.response.bounds;
    const glm::vec3 middle = (bounds.low + bounds.high) / 2.0F;
    LobeMatrices matrices;
    std::uint64_t known = 0;
    for (const PlacedArea& area : areas) {
        const float farthest_ahead =
            glm::dot(middle - area.position, area.axis) + glm::dot(bounds.high - middle, glm::abs(area.axis));
        if (farthest_ahead > 0 && atmos::reaches(area.center, area.radius, bounds)) {
            add_area(receiver, area, matrices, known, light);
        }
    }
}

HWY_NOINLINE void show_light(const SurfaceTile& tile, const Colors& radiance, Colors& light) {
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        store(select(load(tile.alpha, at) > splat(0.0F), load(radiance, at), load(light, at)), light, at);
    }
}

void show_grey(const SurfaceTile& tile, const Values& grey, float exposure, Colors& light) {
    Colors radiance;
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const Floats value = undeveloped(saturate(load(grey, at)) * splat(255.0F)) * splat(1 / exposure);
        store({value, value, value}, radiance, at);
    }
    show_light(tile, radiance, light);
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

SourceKernels source_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, add_glow),  RR_KERNEL_FOR(isa, open_sky),  RR_KERNEL_FOR(isa, outdoors),
            RR_KERNEL_FOR(isa, add_lamps), RR_KERNEL_FOR(isa, add_areas), RR_KERNEL_FOR(isa, show_light),
            RR_KERNEL_FOR(isa, show_grey)};
}

}  // namespace rr::fx::weather
#endif
