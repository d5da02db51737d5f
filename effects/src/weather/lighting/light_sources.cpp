#include "weather/lighting/light_sources.hpp"

#include <retroraster/kit/math.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/lighting/light_sources.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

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

constexpr float true_disc_radius = 0.00465F;

void open_sky(const Surroundings& surroundings, const SurfaceTile& tile, Colors& ambient) {
    const OpenLight open(surroundings);
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        store(open.sky(load(tile.position.y, at), load(tile.normal, at)), ambient, at);
    }
}

/// The lit lanes that a light can show on: those that face it, and leaves.
HWY_INLINE FloatMask facing(const Receiver& receiver, std::size_t at, const Vectors& way) {
    return hn::And(load(receiver.response.lit, at) > splat(0.0F),
                   hn::Or(dot(load(receiver.tile.normal, at), way) > splat(0.0F),
                          load(receiver.response.leaf, at) > splat(0.0F)));
}

HWY_INLINE void reflect_on(const Receiver& receiver, const Incoming& incoming, glm::vec3 color,
                           Colors& light) {
    receiver.model.reflect(receiver.tables, receiver.response, receiver.tile.normal, incoming, color, light);
}

/// Writes what a white key light gives.
HWY_NOINLINE void expose_to_key(const Receiver& receiver, const Surroundings& surroundings, Colors& light) {
    // What gets through a closed deck of cloud comes from a bright patch, and not from a disc.
    const float half_radius =
        math::lerp(true_disc_radius / 2 * surroundings.moment.conditions.heavens.disc_scale, Incoming::widest,
                   math::smoothstep(0.8F, 1, surroundings.light.overcast));
    const Vectors way = splat(surroundings.light.to_key);
    Incoming incoming;
    FloatMask reached = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < receiver.response.count; at += float_lanes) {
        const FloatMask counts = facing(receiver, at, way);
        store(hn::IfThenElseZero(counts, splat(1.0F)), incoming.visibility, at);
        store(way, incoming.way, at);
        store(splat(half_radius), incoming.half_radius, at);
        store(splat(1.0F), incoming.on_body, at);
        store(splat(1.0F), incoming.on_coat, at);
        store(splat(glm::vec3(0)), light, at);
        reached = hn::Or(reached, counts);
    }
    if (any(reached)) {
        shadow_key(surroundings.occluders, receiver.tile.position, incoming.visibility);
        reflect_on(receiver, incoming, glm::vec3(1), light);
    }
}

void outdoors(const Receiver& receiver, const Surroundings& surroundings, const Ambience& ambience,
              Colors& light) {
    const SurfaceTile& tile = receiver.tile;
    const Response& response = receiver.response;
    expose_to_key(receiver, surroundings, light);
    const OpenLight open(surroundings);
    const Floats unexposed = splat(1 / surroundings.exposure);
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
        store(fused(load(tile.emission, at), unexposed,
                    select(load(response.lit, at) > splat(0.0F), sum, splat(glm::vec3(0)))),
              light, at);
    }
}

/// From 1 where a surface is smooth enough to show the highlights of far lamps, to 0.
HWY_NOINLINE void mark_smooth(const Response& response, Values& smooth) {
    constexpr float widest = 0.3F;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        store(
            saturate((splat(widest) - load(response.width, at)) * splat(2 / widest)) * load(response.lit, at),
            smooth, at);
    }
}

/// From 1 where a lamp's highlight lies to 0 well to its sides. `offset` leads to the lamp.
HWY_INLINE Floats within_streak(const Receiver& receiver, std::size_t at, const Vectors& offset) {
    constexpr float lobe_widths = 6;
    const Response& response = receiver.response;
    const Vectors local = on_surface(response, receiver.tile.normal, at, offset);
    const Floats cosine = load(response.view_cosine, at);
    const Floats ahead = hn::NegMulAdd(local.x, load(response.view_sine, at), local.z * cosine);
    const Floats limit = fused(fused(ahead, cosine, local.z) * splat(lobe_widths), load(response.width, at),
                               splat(4 * atmos::bulb_radius));
    return ease((limit - hn::Abs(local.y)) / hn::Max(limit * splat(0.5F), splat(1e-6F)));
}

HWY_NOINLINE void add_lamp(const Receiver& receiver, const atmos::ShadowedLamp& lamp, const Values& smooth,
                           Colors& light) {
    atmos::PlacedLamp boundless = static_cast<const atmos::PlacedLamp&>(lamp);
    boundless.range = atmos::endless;
    Incoming incoming;
    FloatMask reached = hn::FirstN(floats, 0);
    for (std::size_t at = 0; at < receiver.response.count; at += float_lanes) {
        store(splat(0.0F), incoming.visibility, at);
        const Vectors point = load(receiver.tile.position, at);
        const Vectors offset = splat(lamp.position) - point;
        const Floats squared = dot(offset, offset);
        const Floats on_body = lamp_window(lamp, squared);
        Floats on_coat =
            lamp_window(lamp, squared * splat(1 / (highlight_reach * highlight_reach))) * load(smooth, at);
        if (any(on_coat > on_body)) {
            on_coat = on_coat * within_streak(receiver, at, offset);
        }
        on_coat = hn::Max(on_coat, on_body);
        FloatMask counts = hn::And(on_coat > splat(0.0F), facing(receiver, at, offset));
        if (!any(counts)) {
            continue;
        }
        const LampLight bare = lamp_light(boundless, point);
        counts = hn::And(counts, bare.strength > splat(0.0F));
        const Floats distance =
            hn::Max(dot(offset, bare.to_lamp), splat(atmos::bulb_radius / 2 / Incoming::widest));
        store(hn::IfThenElseZero(counts, splat(1.0F)), incoming.visibility, at);
        store(bare.to_lamp, incoming.way, at);
        store(splat(atmos::bulb_radius / 2) / distance, incoming.half_radius, at);
        store(bare.strength * on_body, incoming.on_body, at);
        store(bare.strength * on_coat, incoming.on_coat, at);
        reached = hn::Or(reached, counts);
    }
    if (!any(reached)) {
        return;
    }
    if (lamp.shadow != nullptr) {
        lamp.shadow->shade(receiver.tile.position, incoming.visibility);
    }
    reflect_on(receiver, incoming, lamp.color, light);
}

HWY_NOINLINE Bounds bounds_where(const Receiver& receiver, const Values& weights) {
    return bounds_of(receiver.tile.position, weights);
}

void add_lamps(const Receiver& receiver, std::span<const atmos::ShadowedLamp> lamps, Colors& light) {
    if (lamps.empty()) {
        return;
    }
    Values smooth;
    mark_smooth(receiver.response, smooth);
    const Bounds of_lit = bounds_where(receiver, receiver.response.lit);
    const Bounds of_smooth = bounds_where(receiver, smooth);
    for (const atmos::ShadowedLamp& lamp : lamps) {
        const glm::vec3 far_center = lamp.position + (lamp.center - lamp.position) * highlight_reach;
        if (atmos::reaches(lamp.center, lamp.radius, of_lit) ||
            atmos::reaches(far_center, lamp.radius * highlight_reach, of_smooth)) {
            add_lamp(receiver, lamp, smooth, light);
        }
    }
}

void add_areas(const Receiver& receiver, std::span<const PlacedArea> areas, Colors& light) {
    if (areas.empty()) {
        return;
    }
    const Bounds bounds = bounds_where(receiver, receiver.response.lit);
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
    return {RR_KERNEL_FOR(isa, open_sky),  RR_KERNEL_FOR(isa, outdoors),   RR_KERNEL_FOR(isa, add_lamps),
            RR_KERNEL_FOR(isa, add_areas), RR_KERNEL_FOR(isa, show_light), RR_KERNEL_FOR(isa, show_grey)};
}

}  // namespace rr::fx::weather
#endif
