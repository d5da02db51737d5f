#include "weather/lighting/lighting_model.hpp"

#include "atmosphere/geometry/surface_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/lighting/lighting_model.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/live_vectors-inl.hpp"
#include "weather/lighting/lobes-inl.hpp"
#include "weather/lighting/steady_highlights-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

using atmos::Colors;
using atmos::SurfaceTile;
using atmos::Values;

constexpr float dielectric_reflectance = 0.04F;

/// The lanes whose paint passes `test`, of those that are `asked`.
template <typename Test>
HWY_INLINE FloatMask lanes_painted(const SurfaceTile& tile, std::size_t at, FloatMask asked,
                                   const Test& test) {
    using simd::HWY_NAMESPACE::bits_of;
    FloatMask passing = hn::FirstN(floats, 0);
    for (std::uint64_t left = bits_of(floats, asked); left != 0;) {
        const std::int32_t surface = tile.surface[at + std::countr_zero(left)];
        const FloatMask own =
            hn::RebindMask(floats, hn::LoadU(ints, &tile.surface[at]) == splat_int(surface));
        if (test(tile.set->paints()[surface])) {
            passing = hn::Or(passing, own);
        }
        left &= ~bits_of(floats, own);
    }
    return passing;
}

/// Only a black surface can be an unlit one.
HWY_NOINLINE void mark_lit(const SurfaceTile& tile, Response& response) {
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Vectors albedo = load(tile.albedo, at);
        const FloatMask covered =
            hn::And(hn::RebindMask(floats, hn::LoadU(ints, &tile.surface[at]) > splat_int(atmos::no_surface)),
                    lanes_before(response.count, at));
        const FloatMask unlit =
            lanes_painted(tile, at, hn::And(covered, albedo.x + albedo.y + albedo.z == splat(0.0F)),
                          [](const atmos::Paint& paint) { return !paint.lit; });
        store(hn::IfThenElseZero(hn::AndNot(unlit, covered), splat(1.0F)), response.lit, at);
    }
}

HWY_NOINLINE void face_the_eye(const Onlooker& onlooker, const SurfaceTile& tile, Response& response) {
    constexpr float least_cosine = 0.005F;
    const Onlooker eye = onlooker;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Vectors normal = load(tile.normal, at);
        const Vectors to_eye = fused(load(tile.position, at), splat(-eye.nearness), splat(eye.position));
        const Floats rise = fused_dot(normal, to_eye);
        const Floats squared = fused_dot(to_eye, to_eye) + splat(1e-20F);
        Vectors level = fused(normal, hn::Neg(rise), to_eye);
        const FloatMask head_on = fused_dot(level, level) < squared * splat(1e-7F);
        if (any(head_on)) {
            level = select(head_on, cross(normal, splat(glm::vec3(0.37F, 0.83F, 0.59F))), level);
        }
        const Floats level_length = hn::Sqrt(fused_dot(level, level) + splat(1e-20F));
        const Floats nearness = splat(1.0F) / hn::Sqrt(squared);
        const Vectors tangent = level * (splat(1.0F) / level_length);
        store(tangent, response.tangent, at);
        store(cross(normal, tangent), response.bitangent, at);
        store(hn::IfThenZeroElse(head_on, level_length * nearness), response.view_sine, at);
        // A bent normal may lean away from the eye.
        store(clamp(hn::Abs(rise) * nearness, splat(least_cosine), splat(1.0F)), response.view_cosine, at);
    }
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const Floats width = load(tile.roughness, at) * load(tile.roughness, at);
        store(width, response.width, at);
        store(masking_root(load(response.view_cosine, at), width), response.view_masking, at);
    }
}

/// `under` gets the share of the light that is the body's, and `loss` the lobe's.
HWY_NOINLINE void describe_coat(const LobeTables& tables, const SurfaceTile& tile, Response& response,
                                Values& under, Values& loss) {
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const LobeAlbedo lobe = lobe_albedo(tables, load(tile.roughness, at) * splat(lobe_table_side - 1.0F),
                                            lobe_node(load(response.view_cosine, at)));
        const Floats lit = load(response.lit, at);
        const Floats metallic = load(tile.metallic, at);
        const Floats dielectric = hn::NegMulAdd(lit, metallic, lit);
        const Floats clear = dielectric * splat(dielectric_reflectance);
        const Vectors head_on = fused(load(tile.albedo, at), metallic, {clear, clear, clear});
        const Floats rim = lobe.grazing * lit;
        store(head_on, response.head_on, at);
        store(lit, response.grazing, at);
        store(fused(head_on, lobe.head_on, {rim, rim, rim}), response.glossy_albedo, at);
        store(hn::NegMulAdd(clear, lobe.head_on, hn::NegMulAdd(dielectric, lobe.grazing, dielectric)), under,
              at);
        store(lobe.loss(), loss, at);
    }
}

HWY_NOINLINE void describe_body(ModelSwitches switches, const SurfaceTile& tile, const Values& foliage,
                                const Values& under, Response& response) {
    constexpr float grain_of_roughest = 0.5F;
    constexpr float most_loss = rough_body::hollows * rough_body::scale;
    FloatMask leaves = hn::FirstN(floats, 0);
    FloatMask metals = leaves;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const FloatMask lit = load(response.lit, at) > splat(0.0F);
        const Floats leaf =
            switches.translucent_foliage ? hn::IfThenElseZero(lit, load(foliage, at)) : splat(0.0F);
        const Floats grain = load(response.width, at) *
                             hn::NegMulAdd(leaf, splat(grain_of_roughest), splat(grain_of_roughest));
        const Floats lost = grain * splat(most_loss) * rough_body::depth_seen(load(response.view_cosine, at));
        const Floats regained = switches.multiple_scattering ? lost : splat(0.0F);
        const Vectors albedo = load(tile.albedo, at);
        const Vectors body = albedo * load(under, at);
        // Two terms of the series of further bounces, with the rest counted as the second.
        const Vectors again =
            lerp(albedo, product(albedo, albedo), splat(most_loss * rough_body::mean_depth));
        const Vectors rebound = product(body, again) * regained;
        store(leaf, response.leaf, at);
        store(grain, response.grain, at);
        store(body, response.body, at);
        store(rebound, response.rebound, at);
        store(fused(body, splat(1.0F) - lost, rebound), response.diffuse_albedo, at);
        leaves = hn::Or(leaves, leaf > splat(0.0F));
        metals = hn::Or(metals, hn::And(lit, load(tile.metallic, at) > splat(0.0F)));
    }
    response.any_leaf = any(leaves);
    response.any_metal = switches.multiple_scattering && any(metals);
}

/// Kulla and Conty's lobe, from "Revisiting Physically Based Shading at Imageworks". A dielectric needs none,
/// since its body gets all that its coat does not return.
HWY_NOINLINE void describe_metals(const LobeTables& tables, const SurfaceTile& tile, const Values& loss,
                                  Response& response) {
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        store(load(tile.metallic, at), response.metallic, at);
        if (!any(load(tile.metallic, at) > splat(0.0F))) {
            continue;
        }
        const Floats mean_loss =
            hn::Max(lobe_albedo(tables, load(tile.roughness, at) * splat(lobe_table_side - 1.0F),
                                splat(static_cast<float>(LobeTables::mean_row)))
                        .loss(),
                    splat(1e-3F));
        const Floats lost = load(loss, at) * load(tile.metallic, at) * load(response.lit, at);
        const auto regained = [&](const Values& albedo) HWY_ATTR {
            const Floats mean = lerp(saturate(load(albedo, at)), splat(1.0F), splat(1.0F / 21));
            return lost * mean * hn::NegMulAdd(mean, mean_loss, mean) /
                   hn::NegMulAdd(mean, mean_loss, splat(1.0F));
        };
        const Vectors rebound{regained(tile.albedo.x), regained(tile.albedo.y), regained(tile.albedo.z)};
        store(load(response.diffuse_albedo, at) + rebound, response.diffuse_albedo, at);
        store(rebound * (splat(1.0F) / mean_loss), response.metal_rebound, at);
    }
}

/// A leaf passes about as much as it reflects, if there is that much left.
HWY_NOINLINE void describe_leaves(const SurfaceTile& tile, const Values& under, Response& response) {
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const auto passed = [&](const Values& albedo) HWY_ATTR {
            return clamp(splat(1.0F) - load(albedo, at), splat(0.0F), load(albedo, at));
        };
        store(Vectors{passed(tile.albedo.x), passed(tile.albedo.y), passed(tile.albedo.z)} *
                  (load(under, at) * load(response.leaf, at)),
              response.through, at);
    }
}

/// A pane reflects in full however clear it is, and hides what is behind by as much.
HWY_NOINLINE void glaze(SurfaceTile& tile, Response& response) {
    const auto is_glass = [](const atmos::Paint& paint) {
        return paint.surface.blending == Blending::alpha &&
               paint.surface.material->physical.substance == Substance::vehicle;
    };
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        const FloatMask glass = lanes_painted(tile, at, load(response.lit, at) > splat(0.0F), is_glass);
        if (!any(glass)) {
            continue;
        }
        const Floats alpha = load(tile.alpha, at);
        const Floats hidden =
            lerp(alpha, splat(1.0F), clamp(load(response.glossy_albedo.y, at), splat(1e-3F), splat(1.0F)));
        const Floats of_coat = hn::IfThenElse(glass, splat(1.0F) / hidden, splat(1.0F));
        const Floats of_body = hn::IfThenElse(glass, alpha / hidden, splat(1.0F));
        store(hn::IfThenElse(glass, hidden, alpha), tile.alpha, at);
        store(load(response.grazing, at) * of_coat, response.grazing, at);
        for (Colors* const plane : {&response.head_on, &response.glossy_albedo}) {
            store(load(*plane, at) * of_coat, *plane, at);
        }
        for (Colors* const plane :
             {&response.body, &response.rebound, &response.diffuse_albedo, &tile.emission}) {
            store(load(*plane, at) * of_body, *plane, at);
        }
    }
}

void describe(const LobeTables& tables, const Onlooker& onlooker, ModelSwitches switches,
              const Values& foliage, SurfaceTile& tile, Response& response) {
    Values under;
    Values loss;
    response.count = tile.position.count;
    mark_lit(tile, response);
    response.bounds = bounds_of(tile.position, response.lit);
    face_the_eye(onlooker, tile, response);
    describe_coat(tables, tile, response, under, loss);
    describe_body(switches, tile, foliage, under, response);
    if (response.any_metal) {
        describe_metals(tables, tile, loss, response);
    }
    if (response.any_leaf) {
        describe_leaves(tile, under, response);
    }
    if (!tile.whole) {
        glaze(tile, response);
    }
}

HWY_INLINE void add_visible(const Vectors& radiance, glm::vec3 color, const Incoming& incoming,
                            std::size_t at, Colors& light) {
    const Floats visibility = load(incoming.visibility, at);
    const Vectors before = load(light, at);
    store(
        select(visibility > splat(0.0F), fused(product(radiance, splat(color)), visibility, before), before),
        light, at);
}

/// `ways` lead to the light, on the surface.
HWY_NOINLINE void reflect_from_body(const LobeTables& tables, const Response& response,
                                    const atmos::Triples& ways, const Incoming& incoming, glm::vec3 color,
                                    LiveVectors lit, Colors& light) {
    for (const std::size_t at : lit) {
        Vectors way = load(ways, at);
        const Floats cosine = way.z;
        way.z = saturate(cosine);
        Floats once = first_bounce(response, at, way);
        Vectors diffuse = load(response.rebound, at) *
                          (rough_body::depth_seen(way.z) * way.z * splat(1 / rough_body::mean_depth));
        if (response.any_leaf) {
            once = lerp(once, wrapped_lobe(cosine), load(response.leaf, at));
            diffuse = fused(load(response.through, at), wrapped_lobe(hn::Neg(cosine)), diffuse);
        }
        if (response.any_metal && any(load(response.metallic, at) > splat(0.0F))) {
            const LobeAlbedo lobe =
                lobe_albedo(tables, lobe_node(load(response.width, at)), lobe_node(way.z));
            diffuse = fused(load(response.metal_rebound, at), lobe.loss() * way.z, diffuse);
        }
        add_visible(fused(load(response.body, at), once, diffuse) * load(incoming.on_body, at), color,
                    incoming, at, light);
    }
}

HWY_NOINLINE void reflect_from_coat(const Response& response, const atmos::Triples& ways,
                                    const Incoming& incoming, glm::vec3 color, LiveVectors lit,
                                    Colors& light) {
    const auto risen_way = [&](std::size_t at) HWY_ATTR {
        return Vectors{load(ways.x, at), load(ways.y, at), saturate(load(ways.z, at))};
    };
    std::array<Plateau, atmos::batch_capacity / float_lanes> plateaus;
    std::array<Highlight, atmos::batch_capacity / float_lanes> highlights;
    for (const std::size_t at : lit) {
        plateaus[at / float_lanes] = Plateau::of({response, at, risen_way(at)}, load(response.width, at),
                                                 load(incoming.half_radius, at));
    }
    for (const std::size_t at : lit) {
        highlights[at / float_lanes] = highlight_of(response, at, risen_way(at), plateaus[at / float_lanes],
                                                    load(incoming.half_radius, at));
    }
    for (const std::size_t at : lit) {
        const Highlight& highlight = highlights[at / float_lanes];
        const Floats grazing = load(response.grazing, at);
        add_visible(lerp(load(response.head_on, at), {grazing, grazing, grazing}, highlight.fresnel) *
                        (highlight.strength * load(incoming.on_coat, at)),
                    color, incoming, at, light);
    }
}

void reflect(const LobeTables& tables, const Response& response, const atmos::Triples& normals,
             const Incoming& incoming, glm::vec3 color, Colors& light) {
    LiveVectors reached;
    for (std::size_t at = 0; at < response.count; at += float_lanes) {
        reached.add_if_any(at, load(incoming.visibility, at) > splat(0.0F));
    }
    atmos::Triples ways;
    LiveVectors bodies;
    for (const std::size_t at : reached) {
        store(on_surface(response, normals, at, load(incoming.way, at)), ways, at);
        bodies.add_if_any(at,
                          hn::Min(load(incoming.visibility, at), load(incoming.on_body, at)) > splat(0.0F));
    }
    reflect_from_body(tables, response, ways, incoming, color, bodies, light);
    reflect_from_coat(response, ways, incoming, color, reached, light);
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

ModelKernels model_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, steady_highlights), RR_KERNEL_FOR(isa, describe), RR_KERNEL_FOR(isa, reflect)};
}

}  // namespace rr::fx::weather
#endif
