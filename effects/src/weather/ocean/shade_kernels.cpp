#include "weather/ocean/shade_kernels.hpp"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/ocean/shade_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "weather/ocean/foam-inl.hpp"
#include "weather/ocean/mirror-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {
namespace {

constexpr float foam_albedo = 0.9F;
constexpr std::size_t row_length = atmos::LightTile::width;

HWY_INLINE Floats gap_at(const ShadeJob& job, Point corner, std::size_t at) {
    return load(&job.gaps(corner.x + static_cast<int>(at % row_length),
                          corner.y + static_cast<int>(at / row_length)));
}

/// Metres down to the solid behind the water.
HWY_INLINE Floats depth_behind(const ShadeJob& job, Point corner, std::size_t at, Floats gap) {
    const Floats rise = atmos::HWY_NAMESPACE::through(job.lens, corner.x + static_cast<int>(at % row_length),
                                                      corner.y + static_cast<int>(at / row_length))
                            .y;
    return hn::Max(gap, splat(0.0F)) * hn::Max(hn::Abs(rise), splat(least_dive));
}

HWY_INLINE Vectors halved(const Vectors& halvings) {
    return {exp2(hn::Neg(halvings.x)), exp2(hn::Neg(halvings.y)), exp2(hn::Neg(halvings.z))};
}

void soak_tile(const ShadeJob& job, atmos::SurfaceTile& tile, atmos::Colors& bed) {
    atmos::prefetch_tile(job.gaps, atmos::tile_after(tile.corner));
    const Vectors black = splat(glm::vec3(0));
    const Floats unexposed = splat(1 / job.surroundings.exposure);
    const glm::vec3 glow_as_albedo = 1.0F / (job.surroundings.light.at_ground.above + 1e-9F);
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        const Floats gap = gap_at(job, tile.corner, at);
        const Floats alpha = load(tile.alpha, at);
        if (!any(hn::And(gap != splat(0.0F), alpha > splat(0.0F)))) {
            store(splat(job.bed), bed, at);
            continue;
        }
        const Floats depth = depth_behind(job, tile.corner, at, gap);
        const Floats damp = hn::IfThenElse(gap > splat(0.0F), falling(depth, film_depth, 0.3F), hn::Neg(gap));
        const Vectors albedo = load(tile.albedo, at) * fused(damp, splat(-0.36F), splat(1.0F));
        // The light comes from above, so little reaches a pile's side or a boat's bottom.
        const Floats upturned =
            hn::Max(fused(load(tile.geometric_normal.y, at), splat(0.75F), splat(0.25F)), splat(0.08F));
        const Vectors own = fused(product(load(tile.emission, at), splat(glow_as_albedo)), unexposed,
                                  albedo * (upturned * splat(job.bed_shade)));
        store(lerp(splat(job.bed), own, alpha * falling(gap, job.see_through / 2, job.see_through)), bed, at);

        const FloatMask covered = depth >= splat(film_depth);
        store(select(covered, black, albedo), tile.albedo, at);
        store(select(covered, black, load(tile.emission, at)), tile.emission, at);
        store(hn::IfThenZeroElse(covered, alpha), tile.alpha, at);
        store(hn::IfThenElse(covered, splat(1.0F), load(tile.roughness, at)), tile.roughness, at);
        hn::StoreU(hn::IfThenElse(hn::RebindMask(ints, covered), splat_int(atmos::no_surface),
                                  hn::LoadU(ints, &tile.surface[at])),
                   ints, &tile.surface[at]);
    }
}

/// Finds the rows, and returns the first pixel that has water.
HWY_NOINLINE std::size_t find_water(const ShadeJob& job, atmos::SurfaceTile& tile, Facets& facets) {
    std::size_t first = atmos::batch_capacity;
    std::size_t last = 0;
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        const FloatMask water = gap_at(job, tile.corner, at) > splat(0.0F);
        if (const std::uint64_t lanes = simd::HWY_NAMESPACE::bits_of(floats, water); lanes != 0) {
            first = std::min(first, at + std::countr_zero(lanes));
            last = at;
            store(hn::IfThenElse(water, splat(1.0F), load(tile.alpha, at)), tile.alpha, at);
        }
    }
    facets.first = first / (2 * row_length) * (2 * row_length);
    const std::size_t pixels = (last / (2 * row_length) + 1) * (2 * row_length) - facets.first;
    facets.position.count = facets.sites.count = pixels / 2;
    for (std::size_t at = 0; at < pixels; at += float_lanes) {
        store(depth_behind(job, tile.corner, facets.first + at, gap_at(job, tile.corner, facets.first + at)),
              facets.pixel_depth, at);
    }
    return first;
}

HWY_NOINLINE void take_water(const ShadeJob& job, atmos::SurfaceTile& tile, const atmos::Colors& bed,
                             Facets& facets) {
    const std::size_t first = find_water(job, tile, facets);
    const Vectors stand_in =
        splat(glm::vec3(tile.position.x[first], tile.position.y[first], tile.position.z[first]));
    for (std::size_t at = 0; at < facets.position.count; at += float_lanes) {
        const FloatMask left = hn::ConcatEven(floats, load(facets.pixel_depth, 2 * at + float_lanes),
                                              load(facets.pixel_depth, 2 * at)) > splat(0.0F);
        const auto pick = [&](const Values& pixels, std::size_t start) HWY_ATTR {
            const Floats low = load(pixels, start + 2 * at);
            const Floats high = load(pixels, start + 2 * at + float_lanes);
            return hn::IfThenElse(left, hn::ConcatEven(floats, high, low), hn::ConcatOdd(floats, high, low));
        };
        const auto pick_triples = [&](const atmos::Triples& pixels) HWY_ATTR {
            return Vectors{pick(pixels.x, facets.first), pick(pixels.y, facets.first),
                           pick(pixels.z, facets.first)};
        };
        const Floats depth = pick(facets.pixel_depth, 0);
        const Vectors point = select(depth > splat(0.0F), pick_triples(tile.position), stand_in);
        const Floats distance = atmos::HWY_NAMESPACE::length_of(point) + splat(1e-6F);
        const Vectors to_eye = point * (splat(-1.0F) / distance);
        // Between a pixel's width on the water and its length, which the waves' own faces shorten.
        const Floats coarseness = fused(log2(hn::Min(hn::Abs(to_eye.y) + splat(0.012F), splat(0.4F))),
                                        splat(-0.36F), log2(distance * splat(job.pixel_size)));
        store(point, facets.position, at);
        store(to_eye, facets.to_eye, at);
        store(depth, facets.depth, at);
        store(pick_triples(bed), facets.bed, at);
        store(point.x, facets.sites.x, at);
        store(point.y, facets.sites.y, at);
        store(point.z, facets.sites.z, at);
        store(exp2(coarseness), facets.sites.spacing, at);
        store(coarseness, facets.coarseness, at);
    }
}

/// The net of light that the ripples focus on the bed, as a factor of its albedo.
HWY_NOINLINE Floats caustics_at(const ShadeJob& job, const Facets& facets, std::size_t at,
                                const Floats& depth) {
    const WaveMap& net = job.place.waters.patterns.caustics;
    const Floats x =
        fused(fused(load(facets.to_eye.x, at), splat(-0.9F), load(facets.slope_x, at) * splat(0.7F)), depth,
              load(facets.position.x, at));
    const Floats z =
        fused(fused(load(facets.to_eye.z, at), splat(-0.9F), load(facets.slope_z, at) * splat(0.7F)), depth,
              load(facets.position.z, at));
    const Floats level = level_in(facets, at, job.caustic_log_texel);
    const Floats first = read_share(net, through(job.to_caustics[0], x, z), level);
    const Floats second = read_share(net, through(job.to_caustics[1], x, z), level);
    return fused(first + second, splat(0.6F), fused(first * second, splat(1.5F), splat(-0.58F)));
}

/// The albedo of what is under the surface: the bed, and the water's own colour as that goes from sight.
HWY_NOINLINE void color_body(const ShadeJob& job, const Facets& facets, const Sheen& sheen,
                             atmos::Colors& body) {
    const Sites& sites = facets.sites;
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        Vectors shallows = splat(job.sea.shallows);
        Vectors deeps = splat(job.sea.deeps);
        Vectors extinction = splat(job.sea.extinction);
        Floats deepening = splat(job.sea.deepening);
        Floats charted = load(sites.depth, at) + (load(facets.position.y, at) - splat(job.place.level));
        charted = hn::Max(charted, splat(0.05F));
        Floats trust = splat(job.place.waters.shore.cells.empty() ? 0.0F : 1.0F);
        if (sites.any_fresh) {
            const Floats fresh = load(sites.fresh, at);
            shallows = lerp(shallows, splat(job.fresh.shallows), fresh);
            deeps = lerp(deeps, splat(job.fresh.deeps), fresh);
            extinction = lerp(extinction, splat(job.fresh.extinction), fresh);
            deepening = lerp(deepening, splat(job.fresh.deepening), fresh);
            charted = charted / hn::Max(splat(1.0F) - fresh, splat(1e-4F));
            trust = hn::NegMulAdd(trust, fresh, trust);
        }
        // What is nearer than the charted bed is a thing in the water. It fades by the whole way to it, and
        // the water before it keeps the colour of the depth.
        const Floats behind = hn::Min(load(facets.depth, at), charted);
        const Floats way = behind / hn::Max(load(facets.to_eye.y, at), splat(least_dive));
        const Floats depth = lerp(behind, hn::Min(way, charted), trust);
        const Floats sounding = lerp(behind, hn::Min(charted, splat(open_sea)), trust * trust);
        const Vectors clear = halved(extinction * depth);
        const Vectors own = lerp(deeps, shallows, exp2(hn::Neg(deepening * sounding)));
        Vectors floor = load(facets.bed, at);
        const Floats focus = hn::Max(clear.y - splat(0.3F), splat(0.0F)) * splat(job.focus) *
                             load(sheen.key, at) * saturate(depth * splat(3.0F)) *
                             falling(load(sites.spacing, at), 0.06F, 0.2F);
        if (any(focus > splat(0.0F))) {
            floor = floor * fused(caustics_at(job, facets, at, depth), focus, splat(1.0F));
        }
        store(own + product(floor - own, clear), body, at);
    }
}

/// Light that has come in at the back of a crest comes out of its face, in the shallows' colour.
HWY_NOINLINE void light_crests(const ShadeJob& job, const Facets& facets, const Sheen& sheen,
                               atmos::Colors& body) {
    const Vectors to_key = splat(job.surroundings.light.to_key);
    for (std::size_t at = 0; at < facets.position.count; at += float_lanes) {
        const Vectors to_eye = load(facets.to_eye, at);
        const Vectors normal = load(sheen.normal, at);
        const Floats rise = saturate(fused(load(facets.position.y, at) - splat(job.place.level),
                                           splat(job.per_crest_height), splat(0.25F)));
        const Floats face =
            saturate(fused(fused(normal.x, to_eye.x, normal.z * to_eye.z), splat(3.0F), splat(0.25F)));
        const Floats against = saturate(hn::Neg(dot(to_eye, to_key)));
        const Floats glow = rise * face * fused(against * against, load(sheen.key, at), splat(0.35F)) *
                            (splat(1.0F) - load(facets.sites.fresh, at)) * saturate(load(facets.depth, at));
        store(fused(splat(job.crest_color), glow, load(body, at)), body, at);
    }
}

/// `body` becomes the whole diffuse albedo, and what is mirrored becomes all the light.
HWY_NOINLINE void join_layers(const ShadeJob& job, const Facets& facets, Sheen& sheen, atmos::Colors& body) {
    const glm::vec3 to_key = job.surroundings.light.to_key;
    for (std::size_t at = 0; at < facets.position.count; at += float_lanes) {
        const Floats foam = load(facets.foam, at);
        const Floats reflectance = load(sheen.reflectance, at);
        const Floats openness = load(facets.openness, at);
        // Foam shades itself in its hollows, on steep faces, and away from the bright side of the sky.
        const Vectors normal = load(sheen.normal, at);
        const Floats aslant = fused(normal.x, splat(0.5F * to_key.x), normal.z * splat(0.5F * to_key.z));
        const Floats white = clamp(fused(normal.y, splat(2.2F),
                                         fused(load(facets.hollow, at), splat(-0.3F), aslant - splat(1.2F))),
                                   splat(0.4F), splat(1.0F)) *
                             splat(foam_albedo);
        const Vectors diffuse = lerp(load(body, at) * hn::NegMulAdd(reflectance, openness, openness),
                                     Vectors{white, white, white}, foam);
        store(diffuse, body, at);
        store(hn::NegMulAdd(reflectance, foam, reflectance), sheen.reflectance, at);
        store(fused(load(sheen.mirrored, at), hn::NegMulAdd(foam, openness, openness),
                    product(diffuse, load(sheen.irradiance, at))),
              sheen.mirrored, at);
    }
}

/// Takes each pixel of a plane towards the facets' value, as far as it has water. A facet's second pixel lies
/// halfway to the next facet.
HWY_NOINLINE void lay_over(const Facets& facets, const Values& values, Values& pixels) {
    const auto own = hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(0)));
    const auto next = hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(1)));
    for (std::size_t at = 0; at < 2 * facets.position.count; at += float_lanes) {
        const Floats some = load(values, at / 2);
        const Floats here = hn::TableLookupLanes(some, own);
        const FloatMask goes_on =
            hn::And(hn::TableLookupLanes(load(facets.depth, at / 2), next) > splat(0.0F),
                    lanes_before(row_length - 1, at % row_length));
        const Floats value =
            hn::IfThenElse(goes_on, (here + hn::TableLookupLanes(some, next)) * splat(0.5F), here);
        const Floats share = hn::Min(load(facets.pixel_depth, at) * splat(1 / film_depth), splat(1.0F));
        store(fused(value, share, load(pixels, facets.first + at) * (splat(1.0F) - share)), pixels,
              facets.first + at);
    }
}

HWY_INLINE void lay_over(const Facets& facets, const atmos::Triples& values, atmos::Triples& pixels) {
    lay_over(facets, values.x, pixels.x);
    lay_over(facets, values.y, pixels.y);
    lay_over(facets, values.z, pixels.z);
}

void shade_water(const ShadeJob& job, atmos::SurfaceTile& tile, const atmos::Colors& bed,
                 atmos::Colors& light, WaterFinish* finish) {
    Facets facets;
    Sheen sheen;
    atmos::Colors body;
    take_water(job, tile, bed, facets);
    shape_facets(job, facets);
    if (job.submerged) {
        aim_through(job, facets, sheen);
        job.sky->add_light(sheen.lobes, sheen.to_sky, sheen.mirrored);
    } else {
        spread_foam(job, facets);
        light_facets(job, facets, sheen);
        color_body(job, facets, sheen, body);
        light_crests(job, facets, sheen, body);
        join_layers(job, facets, sheen, body);
    }
    lay_over(facets, sheen.mirrored, light);
    if (finish != nullptr && !job.submerged) {
        lay_over(facets, sheen.normal, finish->normal);
        lay_over(facets, body, finish->diffuse);
        lay_over(facets, sheen.reflectance, finish->glossy.x);
        lay_over(facets, sheen.lobes.roughness, finish->roughness);
        finish->glossy.y = finish->glossy.z = finish->glossy.x;
    }
}

void drown_tile(const ShadeJob& job, atmos::LightTile& tile) {
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        const Vectors clear = halved(splat(job.murk_density) * load(tile.rays.limit, at));
        const Vectors murk = splat(job.murk) * fused(load(tile.rays.y, at), splat(0.7F), splat(1.0F));
        store(murk + product(load(tile.light, at) - murk, clear), tile.light, at);
    }
}

}  // namespace
}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather::ocean {

ShadeKernels shade_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, soak_tile), RR_KERNEL_FOR(isa, shade_water), RR_KERNEL_FOR(isa, drown_tile)};
}

}  // namespace rr::fx::weather::ocean
#endif
