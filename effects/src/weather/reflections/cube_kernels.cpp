#include "weather/reflections/cube_kernels.hpp"

#include "weather/bake/baked_cube.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/reflections/cube_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/common/live_vectors-inl.hpp"
#include "atmosphere/fog/fog_light-inl.hpp"
#include "atmosphere/geometry/arriving_light-inl.hpp"
#include "weather/reflections/cube_reader-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

/// Metres over which one cube gives way to the next; and from a cube, at which it starts and ends fading.
constexpr float cube_overlap = 2;
constexpr float cube_full_reach = 25;
constexpr float cube_reach = 45;

void pack_cube_texels(const atmos::Colors& light, const atmos::Values& nearness,
                      std::span<CubeTexel> texels) {
    for (std::size_t at = 0; at < texels.size(); at += float_lanes) {
        TexelLanes{load(light, at), load(nearness, at)}.store_in(texels.subspan(at));
    }
}

/// The mean of the level before, at each texel's direction and on a ring round it.
void blur_cube_face(CubeMap& map, int level, int face) {
    constexpr std::array<float, CubeMap::levels> ring_tangents{0, 0.045F, 0.1F, 0.2F, 0.45F, 1};
    constexpr std::array<glm::vec2, 7> ring{
        {{0, 0}, {1, 0}, {0.5F, 0.866F}, {-0.5F, 0.866F}, {-1, 0}, {-0.5F, -0.866F}, {0.5F, -0.866F}}};
    const auto side = static_cast<float>(map.side(level));
    const glm::vec3 right = cube_direction(face, 1, 0) - cube_direction(face, 0, 0);
    const glm::vec3 down = cube_direction(face, 0, 1) - cube_direction(face, 0, 0);
    const atmos::Lens lens{cube_direction(face, -1, -1), right * (2 / (side - 1)), down * (2 / (side - 1))};
    const std::span<CubeTexel> texels = map.face(level, face);
    for (std::size_t at = 0; at < texels.size(); at += float_lanes) {
        const Floats index = positions_from(static_cast<int>(at));
        const Floats y = hn::Floor((index + splat(0.5F)) / splat(side));
        const Vectors way = through(lens, index - y * splat(side), y);
        const Vectors axis = way * (splat(1.0F) / length_of(way));
        const Vectors aside = cross(axis, splat(down));
        const Vectors first = aside * (splat(ring_tangents[level]) / length_of(aside));
        const Vectors second = cross(axis, first);
        TexelLanes sum = TexelLanes::none();
        for (const glm::vec2 tap : ring) {
            add_texels(map, level - 1, fused(first, splat(tap.x), fused(second, splat(tap.y), axis)),
                       1.0F / ring.size(), sum);
        }
        sum.store_in(texels.subspan(at));
    }
}

HWY_NOINLINE void add_cube_light(const CubeMap& map, const Lobes& lobes, const atmos::Values& weights,
                                 atmos::Colors& radiance) {
    constexpr std::size_t vectors = atmos::batch_capacity / float_lanes;
    struct Read {
        FacePlace place;
        Floats weight;
        Ints level;
        std::size_t at;
    };
    const auto wanted_at = [&](std::size_t at) HWY_ATTR {
        return hn::And(load(weights, at) > splat(0.0F), lanes_before(lobes.count, at));
    };
    LiveVectors wanted;
    for (std::size_t at = 0; at < lobes.count; at += float_lanes) {
        wanted.add_if_any(at, wanted_at(at));
    }
    std::array<Read, 2 * vectors> reads;
    std::size_t count = 0;
    for (const std::size_t at : wanted) {
        // GGX's lobe is about 1.4 roughness squared radians wide, and level n is 0.025 x 2^n.
        const Floats roughness = load(lobes.roughness, at);
        const Floats blur = log2(clamp(roughness * roughness * splat(56.0F), splat(1.0F), splat(32.0F)));
        const FacePlace place(load(lobes.direction, at));
        const Floats weight = hn::IfThenElseZero(wanted_at(at), load(weights, at));
        // Near a level, it serves alone, which halves the reads.
        const Ints finer = index_within(blur + splat(0.25F), 0, CubeMap::levels - 1);
        const Floats coarser =
            saturate(fused(blur - hn::ConvertTo(floats, finer), splat(2.0F), splat(-0.5F))) * weight;
        reads[count++] = {place, weight - coarser, finer, at};
        reads[count] = {place, coarser, hn::Min(finer + splat_int(1), splat_int(CubeMap::levels - 1)), at};
        count += any(coarser > splat(0.0F)) ? 1 : 0;
    }
    std::array<CubeTaps, 2 * vectors> taps;
    for (std::size_t i = 0; i < count; ++i) {
        taps[i].aim(map, reads[i].level, reads[i].place, reads[i].weight);
    }
    for (std::size_t i = 0; i < count; ++i) {
        taps[std::min(i + 2, count - 1)].prefetch(map);
        TexelLanes sum = TexelLanes::none();
        taps[i].add_to(map, sum);
        const Vectors before = load(radiance, reads[i].at);
        store(select(reads[i].weight > splat(0.0F), before + sum.light, before), radiance, reads[i].at);
    }
}

/// Turns lobes from points into lobes from the cube's centre that end on the same things.
HWY_NOINLINE void correct_parallax(const RelitCube& cube, const atmos::Points& points, const Lobes& lobes,
                                   const atmos::Values& weights, Lobes& corrected) {
    const auto sharpness_at = [&](std::size_t at) HWY_ATTR {
        return saturate(fused(load(lobes.roughness, at), splat(-8.0F), splat(3.6F)));
    };
    corrected.count = lobes.count;
    // A second round shows only on the sharper half.
    std::array<LiveVectors, 2> rounds;
    for (std::size_t at = 0; at < lobes.count; at += float_lanes) {
        store(load(lobes.direction, at), corrected.direction, at);
        store(load(lobes.roughness, at), corrected.roughness, at);
        rounds[0].add_if_any(at, hn::Min(sharpness_at(at), load(weights, at)) > splat(0.0F));
        rounds[1].add_if_any(at, hn::Min(sharpness_at(at) - splat(0.5F), load(weights, at)) > splat(0.0F));
    }
    atmos::Values nearness;
    for (std::size_t round = 0; round < rounds.size(); ++round) {
        for (const std::size_t at : rounds[round]) {
            TexelLanes seen = TexelLanes::none();
            add_texels(cube.map, 2, load(corrected.direction, at), 1, seen);
            store(seen.nearness, nearness, at);
        }
        for (const std::size_t at : rounds[round]) {
            // Where the ray leaves the sphere that has the depth seen so far, in units of its radius.
            const Vectors direction = load(lobes.direction, at);
            const Vectors offset = (load(points, at) - splat(cube.center)) * sharpness_at(at);
            const Vectors start =
                offset * hn::Min(load(nearness, at), splat(0.95F) / (length_of(offset) + splat(1e-3F)));
            const Floats along = dot(start, direction);
            const Vectors way = fused(
                direction, hn::Sqrt(fused(along, along, splat(1.0F) - dot(start, start))) - along, start);
            store(select(sharpness_at(at) > splat(round == 0 ? 0.0F : 0.5F), way,
                         load(corrected.direction, at)),
                  corrected.direction, at);
        }
    }
}

HWY_INLINE Floats cube_share(const RelitCube& cube, const Vectors& point, Floats nearest) {
    return saturate(
        fused(nearest - length_of(point - splat(cube.center)), splat(1 / cube_overlap), splat(1.0F)));
}

void add_relit_cubes(std::span<const RelitCube> cubes, const atmos::Points& points, const Lobes& lobes,
                     const atmos::Values& openness, const atmos::Values& weights, atmos::Values& to_sky,
                     atmos::Colors& radiance) {
    const Bounds bounds = cubes.empty() ? Bounds{} : bounds_of(points, weights);
    const auto gap_to = [&](const RelitCube& cube) {
        return glm::distance(glm::min(glm::max(cube.center, bounds.low), bounds.high), cube.center);
    };
    float farthest = cube_reach;
    for (const RelitCube& cube : cubes) {
        farthest =
            std::min(farthest, glm::length(glm::max(cube.center - bounds.low, bounds.high - cube.center)));
    }
    const auto for_each_near = [&](const auto& action) HWY_ATTR {
        for (const RelitCube& cube : cubes) {
            if (gap_to(cube) < farthest + cube_overlap) {
                action(cube);
            }
        }
    };
    atmos::Values nearest;
    atmos::Values total;
    nearest.fill(cube_reach);
    total.fill(1e-6F);
    for_each_near([&](const RelitCube& cube) HWY_ATTR {
        for (std::size_t at = 0; at < points.count; at += float_lanes) {
            store(hn::Min(load(nearest, at), length_of(load(points, at) - splat(cube.center))), nearest, at);
        }
    });
    for_each_near([&](const RelitCube& cube) HWY_ATTR {
        for (std::size_t at = 0; at < points.count; at += float_lanes) {
            store(load(total, at) + cube_share(cube, load(points, at), load(nearest, at)), total, at);
        }
    });
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Floats within =
            saturate((splat(cube_reach) - load(nearest, at)) * splat(1 / (cube_reach - cube_full_reach)));
        const Floats taken = load(weights, at) * within;
        store(taken / load(total, at), total, at);
        store(fused(load(weights, at) - taken, load(openness, at), load(to_sky, at)), to_sky, at);
    }
    for_each_near([&](const RelitCube& cube) HWY_ATTR {
        atmos::Values shares;
        for (std::size_t at = 0; at < points.count; at += float_lanes) {
            // A place that sees less sky than the cube did gets less of its light.
            const Floats open = saturate((load(openness, at) + splat(0.05F)) / splat(cube.openness + 0.05F));
            store(load(total, at) * open * cube_share(cube, load(points, at), load(nearest, at)), shares, at);
        }
        Lobes corrected;
        correct_parallax(cube, points, lobes, shares, corrected);
        add_cube_light(cube.map, corrected, shares, radiance);
    });
}

void light_hits_by_sky(const atmos::Surroundings& surroundings, const atmos::SurfaceTile& surfaces,
                       atmos::Colors& ambient) {
    const OpenLight open(surroundings);
    for (std::size_t at = 0; at < surfaces.position.count; at += float_lanes) {
        store(open.sky(load(surfaces.position.y, at), load(surfaces.normal, at)), ambient, at);
    }
}

void add_hits_ambient(const atmos::SurfaceTile& surfaces, const atmos::Colors& ambient,
                      atmos::Colors& light) {
    for (std::size_t at = 0; at < surfaces.position.count; at += float_lanes) {
        store(load(light, at) + product(load(ambient, at), load(surfaces.albedo, at)), light, at);
    }
}

void fog_sightlines(const atmos::FogField& fog, float key_visibility, const Sightlines& lines,
                    atmos::Colors& light) {
    atmos::Points middles;
    atmos::Values rises;
    middles.count = lines.ends.count;
    for (std::size_t at = 0; at < middles.count; at += float_lanes) {
        const Vectors stretch = load(lines.directions, at) * load(lines.lengths, at);
        store(fused(stretch, splat(-0.5F), load(lines.ends, at)), middles, at);
        store(stretch.y, rises, at);
    }
    atmos::Values extinction;
    atmos::Values burial;
    fog.extinction(middles, rises, extinction, &burial, &lines.lengths);
    for (std::size_t at = 0; at < middles.count; at += float_lanes) {
        const Vectors direction = load(lines.directions, at);
        const FogShares shares =
            fog_shares(fog.light(), droplet_phase(dot(direction, splat(fog.light().to_key))), direction.y,
                       load(burial, at));
        store(lerp(fog_radiance(fog.light(), shares, splat(key_visibility), splat(fog.light().ambient)),
                   load(light, at), transmitted(load(extinction, at) * load(lines.lengths, at))),
              light, at);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

CubeKernels cube_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, pack_cube_texels),  RR_KERNEL_FOR(isa, blur_cube_face),
            RR_KERNEL_FOR(isa, add_cube_light),    RR_KERNEL_FOR(isa, add_relit_cubes),
            RR_KERNEL_FOR(isa, light_hits_by_sky), RR_KERNEL_FOR(isa, add_hits_ambient),
            RR_KERNEL_FOR(isa, fog_sightlines)};
}

}  // namespace rr::fx::weather
#endif
