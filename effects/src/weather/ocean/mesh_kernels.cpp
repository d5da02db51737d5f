#include "weather/ocean/mesh_kernels.hpp"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/ocean/mesh_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "weather/ocean/surf-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::ocean::HWY_NAMESPACE {
namespace {

using simd::HWY_NAMESPACE::bits_of;

HWY_INLINE std::array<Floats, 4> load_wedges(const Wedge* first) {
    return simd::HWY_NAMESPACE::load_records(
        floats, [&](std::size_t lane) { return reinterpret_cast<const float*>(first + lane); });
}

/// Both triangles of a long side work out the same numbers, so they always agree. And each radius exceeds
/// its children's by more than they are apart, so no triangle wants to split unless its parents do, as in
/// Lindstrom and Pascucci's "Terrain simplification simplified".
std::size_t judge_leaves(std::span<const Wedge> leaves, const Focus& focus, Wish* wishes) {
    constexpr float least_half_side = 0.1F;
    const auto wants_split = [&](Floats x, Floats z, Floats squared_half) HWY_ATTR {
        const Floats half = hn::Sqrt(squared_half);
        const Floats radius =
            hn::Min(half * splat(focus.fineness), fused(half, splat(4.0F), splat(focus.wave_reach)));
        const Vectors way{x - splat(focus.eye.x), splat(focus.eye.y), z - splat(focus.eye.z)};
        return hn::And(dot(way, way) < radius * radius, half > splat(least_half_side));
    };
    std::size_t count = 0;
    for (std::size_t at = 0; at < leaves.size(); at += float_lanes) {
        const auto [x, z, apex_x, apex_z] = load_wedges(&leaves[at]);
        const Floats squared_half = (x - apex_x) * (x - apex_x) + (z - apex_z) * (z - apex_z);
        const FloatMask there = lanes_before(leaves.size(), at);
        const std::uint64_t splits = bits_of(floats, hn::And(there, wants_split(x, z, squared_half)));
        const std::uint64_t merges =
            bits_of(floats, hn::AndNot(wants_split(apex_x, apex_z, squared_half + squared_half), there));
        for (std::uint64_t left = splits | merges; left != 0; left &= left - 1) {
            const int lane = std::countr_zero(left);
            const bool split = (splits >> lane & 1) != 0;
            const Wedge& leaf = leaves[at + lane];
            wishes[count++] = {split ? leaf.middle : leaf.apex, static_cast<std::uint32_t>(at + lane), split};
        }
    }
    return count;
}

std::size_t cull_leaves(const Placement& place, const Sight& sight, std::span<const Wedge> leaves,
                        std::uint8_t* shown) {
    constexpr float steepest_beach = 0.3F;
    Sites sites;
    Values radii;
    FloatMask seen = hn::FirstN(floats, 0);
    sites.count = leaves.size();
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const auto [x, z, apex_x, apex_z] = load_wedges(&leaves[at]);
        const Vectors middle{x + splat(sight.sea_middle.x), splat(place.level),
                             z + splat(sight.sea_middle.y)};
        const Floats radius = length_of(Pair{x - apex_x, z - apex_z});
        FloatMask within = lanes_before(sites.count, at);
        for (const glm::vec3 side : sight.sides) {
            within = hn::And(within, dot(middle, splat(side)) + radius > splat(-place.farthest));
        }
        store(middle.x, sites.x, at);
        store(middle.z, sites.z, at);
        store(hn::IfThenElse(within, radius, splat(-atmos::endless)), radii, at);
        seen = hn::Or(seen, within);
    }
    if (!any(seen)) {
        return 0;
    }
    find_shore(place, sites);
    std::size_t count = 0;
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats radius = load(radii, at);
        const Floats offshore = load(sites.offshore, at) + radius;
        // Only a ray that runs inland needs water under high ground, to tell that the beach before it is
        // damp.
        const Floats outward = fused(load(sites.x, at), load(sites.seaward_x, at),
                                     load(sites.z, at) * load(sites.seaward_z, at));
        const FloatMask buried = hn::And(
            hn::And(outward > splat(0.0F), offshore < splat(-2.0F)),
            fused(radius, splat(steepest_beach), load(sites.depth, at)) < splat(-0.25F - 1.8F * place.swash));
        const FloatMask wet = hn::AndNot(buried, offshore > splat(-place.wash_reach));
        for (std::uint64_t left = bits_of(floats, wet); left != 0; left &= left - 1) {
            shown[count++] = static_cast<std::uint8_t>(at + std::countr_zero(left));
        }
    }
    return count;
}

/// After Johanson's projected grid. A ray that misses slides along its own track to the rim.
void cast_on_lake(const PlacedLake& lake, const atmos::Lens& lens, Sites& sites) {
    const Pair eye{splat(lake.to_circle.offset.x), splat(lake.to_circle.offset.y)};
    const FlatTransform turning{lake.to_circle.across, lake.to_circle.down};
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Vectors ray = atmos::HWY_NAMESPACE::through(lens, load(sites.x, at), load(sites.z, at));
        const Pair track = through(turning, ray.x, ray.z);
        const Floats pace = hn::Max(length_of(track), splat(1e-15F));
        const Pair way{track.x / pace, track.y / pace};
        const Floats closest = hn::Neg(fused(eye.x, way.x, eye.y * way.y));
        const Floats miss = eye.x * way.y - eye.y * way.x;
        const Floats half_chord = hn::Sqrt(hn::Max(hn::NegMulAdd(miss, miss, splat(1.0F)), splat(0.0F)));
        const Floats approach = hn::Max(lake.center.y < 0 ? hn::Neg(ray.y) : ray.y, splat(1e-9F));
        const Floats along = clamp(pace * splat(std::abs(lake.center.y)) / approach, closest - half_chord,
                                   closest + half_chord);
        const Pair point{fused(way.x, along, eye.x), fused(way.y, along, eye.y)};
        const Floats scale = splat(1.0F) / hn::Max(length_of(point), splat(1.0F));
        const Floats across = point.x * scale * splat(lake.radii.x);
        const Floats down = point.y * scale * splat(lake.radii.y);
        store(fused(across, splat(lake.axis.x), fused(down, splat(-lake.axis.y), splat(lake.center.x))),
              sites.x, at);
        store(fused(across, splat(lake.axis.y), fused(down, splat(lake.axis.x), splat(lake.center.z))),
              sites.z, at);
    }
}

void space_out(float y, float share, Sites& sites) {
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Vectors way{load(sites.x, at), splat(y), load(sites.z, at)};
        store(atmos::HWY_NAMESPACE::length_of(way) * splat(share), sites.spacing, at);
    }
}

HWY_NOINLINE void find_levels(const Placement& place, std::span<const PlacedLake> lakes, Sites& sites) {
    const Floats sea = splat(place.level);
    const Floats nothing = splat(-atmos::endless);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        Floats y = place.waters.description.sea ? sea : nothing;
        for (const PlacedLake& lake : lakes) {
            const Floats share = share_of_lake(lake, load(sites.x, at), load(sites.z, at));
            const Floats own = lake.joins ? lerp(sea, splat(lake.center.y), share) : splat(lake.center.y);
            y = hn::IfThenElse(share > splat(0.0F), hn::Max(y, own), y);
        }
        store(hn::IfThenElse(y > nothing, y, sea), sites.y, at);
    }
}

HWY_NOINLINE HWY_FLATTEN void add_offsets(const Placement& place, std::size_t index, const Sites& sites,
                                          atmos::Triples& moved) {
    const WaveLayer& layer = *place.layers[index].layer;
    const LayerLay lay(place, index);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats shown = falling(load(sites.spacing, at), layer.plan.span / 16, layer.plan.span / 5);
        if (!any(shown > splat(0.0F))) {
            continue;
        }
        const Pair texel = lay.texel(sites, at);
        const auto offset =
            blend_quartets(layer.offsets.data(), layer_side + 1, CellPlace::wrapped(texel.x, layer_side_bits),
                           CellPlace::wrapped(texel.y, layer_side_bits));
        store(fused({offset[0], offset[1], offset[2]}, lay.gain(sites, at) * shown, load(moved, at)), moved,
              at);
    }
}

void displace_sites(const Placement& place, std::span<const PlacedLake> lakes, Sites& sites,
                    atmos::Triples& moved) {
    find_levels(place, lakes, sites);
    survey(place, sites);
    Surf surf;
    raise_surf(place, sites, false, surf);
    for (std::size_t at = 0; at < sites.count; at += float_lanes) {
        const Floats sway = load(surf.sway, at);
        store({fused(load(sites.seaward_x, at), sway, load(sites.x, at)),
               load(sites.y, at) + load(surf.rise, at),
               fused(load(sites.seaward_z, at), sway, load(sites.z, at))},
              moved, at);
    }
    for (std::size_t index = 0; index < displacing_layers; ++index) {
        if (place.layers[index].layer != nullptr) {
            add_offsets(place, index, sites, moved);
        }
    }
}

HWY_INLINE bool has_no_water(ImageView<const float> depths, Point corner) {
    Floats nearest = splat(raster::no_depth);
    for (int y = corner.y; y < corner.y + atmos::LightTile::height; ++y) {
        for (int x = corner.x; x < corner.x + atmos::LightTile::width; x += pixel_lanes) {
            nearest = hn::Min(nearest, load(&depths(x, y)));
        }
    }
    return !any(nearest < splat(raster::no_depth));
}

TileCover flood_tile(const FloodJob& job, Point corner) {
    if (has_no_water(job.gaps, corner)) {
        return {};
    }
    const Floats zero = splat(0.0F);
    const ImageView<float> depths = job.target.depths();
    const ImageView<std::int32_t> ids = job.target.ids();
    atmos::prefetch_tile(depths, atmos::tile_after(corner), prefetch_to_write);
    atmos::prefetch_tile(ids, atmos::tile_after(corner), prefetch_to_write);
    FloatMask any_water = hn::FirstN(floats, 0);
    FloatMask any_solid = any_water;
    FloatMask any_damp = any_water;
    for (int y = corner.y; y < corner.y + atmos::LightTile::height; ++y) {
        for (int x = corner.x; x < corner.x + atmos::LightTile::width; x += pixel_lanes) {
            const Floats own = load(&job.gaps(x, y));
            const Floats solid = load(&depths(x, y));
            const Floats rise = atmos::HWY_NAMESPACE::through(job.lens, x, y).y;
            const Floats dive = hn::Max(hn::Abs(rise), splat(least_dive));
            const FloatMask water = own < solid;
            const Floats gap = hn::Min(solid - own, splat(1e6F));
            const Floats above =
                hn::Min(fused(solid, rise, splat(-job.damp_line)), (own - solid) * dive - splat(0.02F));
            const Floats damp = hn::IfThenElseZero(hn::AndNot(water, own < splat(raster::no_depth)),
                                                   falling(above, -0.02F, 0.05F));
            const FloatMask filmy = gap * dive < splat(film_depth);
            const auto hidden = hn::RebindMask(ints, hn::And(water, gap > splat(job.see_through)));
            store(hn::IfThenElse(water, gap, zero - damp), &job.gaps(x, y));
            store(hn::Min(own, solid), &depths(x, y));
            hn::StoreU(hn::IfThenElse(hidden, splat_int(raster::no_triangle), hn::LoadU(ints, &ids(x, y))),
                       ints, &ids(x, y));
            any_water = hn::Or(any_water, water);
            any_solid = hn::Or(
                any_solid, hn::Or(hn::And(water, filmy), hn::AndNot(water, solid < splat(raster::no_depth))));
            any_damp = hn::Or(any_damp, damp > zero);
        }
    }
    return {any(any_water), any(any_solid), any(any_damp)};
}

}  // namespace
}  // namespace rr::fx::weather::ocean::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather::ocean {

MeshKernels mesh_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, judge_leaves),   RR_KERNEL_FOR(isa, cull_leaves),
            RR_KERNEL_FOR(isa, cast_on_lake),   RR_KERNEL_FOR(isa, space_out),
            RR_KERNEL_FOR(isa, displace_sites), RR_KERNEL_FOR(isa, flood_tile)};
}

}  // namespace rr::fx::weather::ocean
#endif
