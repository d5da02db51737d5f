#include "weather/reflections/screen_kernels.hpp"

#include "atmosphere/geometry/surface_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "weather/reflections/screen_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

#include "weather/reflections/coarse_cells-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {
namespace {

constexpr std::size_t mirror_tile_width = atmos::LightTile::width;
constexpr std::size_t mirror_tile_height = atmos::LightTile::height;
constexpr int sharp_steps = 32;

HWY_INLINE Point pixel_of_entry(Point corner, std::size_t at, int step = 1) {
    const int across = static_cast<int>(at) * step;
    return corner + Point{across % atmos::LightTile::width, across / atmos::LightTile::width * step};
}

/// The entries at `at` of a tile that has only every second pixel of every second row.
HWY_INLINE Floats load_thinned(const atmos::Values& values, std::size_t at) {
    const std::size_t first = 2 * at + 2 * at / mirror_tile_width * mirror_tile_width;
    return hn::ConcatEven(floats, load(values, first + float_lanes), load(values, first));
}

HWY_NOINLINE void thin_plane(const atmos::Values& values, atmos::Values& thinned) {
    for (std::size_t at = 0; at < atmos::batch_capacity / 4; at += float_lanes) {
        store(load_thinned(values, at), thinned, at);
    }
}

bool thin_tile(const atmos::SurfaceTile& tile, const atmos::Values& openness, atmos::SurfaceTile& thinned,
               atmos::Values& thinned_openness) {
    // Stray droplets do not count. An outline against the sky does, since its pixels have nothing to lend.
    constexpr std::size_t most_strays = 10;
    std::size_t smooth = 0;
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        smooth += hn::CountTrue(floats, load(tile.roughness, at) < splat(sharp_roughness));
        if (smooth > most_strays || any(load(tile.alpha, at) == splat(0.0F))) {
            return false;
        }
    }
    thinned.set = tile.set;
    thinned.corner = tile.corner;
    thinned.whole = true;
    thinned.position.count = atmos::batch_capacity / 4;
    for (const auto axis : {&atmos::Triples::x, &atmos::Triples::y, &atmos::Triples::z}) {
        thin_plane(tile.position.*axis, thinned.position.*axis);
        thin_plane(tile.normal.*axis, thinned.normal.*axis);
        thin_plane(tile.geometric_normal.*axis, thinned.geometric_normal.*axis);
    }
    thin_plane(tile.alpha, thinned.alpha);
    for (std::size_t at = 0; at < thinned.position.count; at += float_lanes) {
        store(hn::Max(load_thinned(tile.roughness, at), splat(sharp_roughness)), thinned.roughness, at);
    }
    thin_plane(openness, thinned_openness);
    return true;
}

void spread_tile(const atmos::Colors& thinned, atmos::Colors& radiance) {
    const auto doubled = hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(0)));
    for (const auto axis : {&atmos::Triples::x, &atmos::Triples::y, &atmos::Triples::z}) {
        for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
            const std::size_t first =
                (at / (2 * mirror_tile_width) * mirror_tile_width + at % mirror_tile_width) / 2;
            store(hn::TableLookupLanes(load(thinned.*axis, first), doubled), radiance.*axis, at);
        }
    }
}

void record_tile(const atmos::Colors& light, const atmos::Values& marks, float sky_mark, Point corner,
                 Picture& picture) {
    atmos::prefetch_tile(picture.view(), atmos::tile_after(corner), prefetch_to_write);
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        const Point pixel = pixel_of_entry(corner, at);
        hn::StoreU(picture_word(load(light, at), load(marks, at) >= splat(sky_mark)), ints,
                   picture.at(pixel.x, pixel.y));
    }
}

void look_along_tile(const atmos::SurfaceTile& tile, atmos::Values& lengths, Lobes& lobes,
                     atmos::Values& open) {
    lobes.count = atmos::batch_capacity;
    for (std::size_t at = 0; at < lobes.count; at += float_lanes) {
        const Vectors point = load(tile.position, at);
        store(length_of(point) * load(tile.alpha, at), lengths, at);
        store(unit_or(point, splat(glm::vec3(0, 1, 0))), lobes.direction, at);
        store(splat(0.0F), lobes.roughness, at);
        store(splat(1.0F) - load(tile.alpha, at), open, at);
    }
}

void aim_mirrors(const atmos::SurfaceTile& tile, Mirrors& mirrors, atmos::Colors& radiance) {
    const atmos::Viewpoint& from = tile.set->settings().from;
    const Vectors forward = splat(from.axes[2]);
    Floats least = splat(1.0F);
    mirrors.lobes.count = tile.position.count;
    mirrors.step = tile.position.count < atmos::batch_capacity ? 2 : 1;
    for (std::size_t at = 0; at < tile.position.count; at += float_lanes) {
        const FloatMask shows =
            hn::And(load(tile.alpha, at) > splat(0.0F), lanes_before(tile.position.count, at));
        const Floats roughness = hn::IfThenElse(shows, load(tile.roughness, at), splat(1.0F));
        const Vectors way = from.projection.orthographic ? forward : load(tile.position, at);
        const Floats length = length_of(way);
        const Vectors normal = load(tile.normal, at);
        const Vectors plane = load(tile.geometric_normal, at);
        // A wide lobe leans towards the normal, and no ripple sends a ray into its own surface.
        const Vectors leaving =
            lerp(mirrored(way, normal), normal * length, roughness * roughness * roughness);
        const Vectors clear =
            fused(plane, hn::Max(splat(0.005F) * length - dot(leaving, plane), splat(0.0F)), leaving);
        store(unit_or(clear, normal), mirrors.lobes.direction, at);
        store(roughness, mirrors.lobes.roughness, at);
        store(hn::IfThenElseZero(shows, splat(1.0F)), mirrors.unfilled, at);
        store(splat(0.0F), mirrors.to_sky, at);
        store(splat(glm::vec3(0)), radiance, at);
        least = hn::Min(least, roughness);
    }
    mirrors.least_roughness = hn::GetLane(hn::MinOfLanes(floats, least));
}

/// Metres to what each ray hits, and 0 for the surfaces that are too rough. `read(values)` picks the lanes.
HWY_INLINE Floats trace_smooth(const Screen& screen, const atmos::SurfaceTile& tile, const Lobes& lobes,
                               const auto& read) {
    // Some room over the limit, since a ray serves its neighbours too.
    const FloatMask wanted = read(lobes.roughness) < splat(sharp_roughness + 0.03F);
    if (!any(wanted)) {
        return splat(0.0F);
    }
    const auto read_triples = [&](const atmos::Triples& triples) HWY_ATTR {
        return Vectors{read(triples.x), read(triples.y), read(triples.z)};
    };
    const Vectors point = read_triples(tile.position);
    const MarchRays rays{
        fused(read_triples(tile.geometric_normal), length_of(point) * splat(screen.pixel_size), point),
        read_triples(lobes.direction), wanted, splat(0.0F)};
    return hn::IfThenElseZero(wanted, march(screen, rays, sharp_steps));
}

/// Traces every second pixel of every second row. Each pixel then takes the length of a neighbour's ray along
/// its own direction, so the mirror image and its ripples keep the frame's resolution.
HWY_NOINLINE void measure_smooth_tile(const Screen& screen, const atmos::SurfaceTile& tile,
                                      const Lobes& lobes, atmos::Values& lengths) {
    constexpr std::size_t columns = mirror_tile_width / 2;
    std::array<std::array<float, columns + 2 * atmos::widest_vector>, mirror_tile_height / 2> traced{};
    for (std::size_t row = 0; row < traced.size(); ++row) {
        for (std::size_t column = 0; column < columns; column += float_lanes) {
            store(trace_smooth(screen, tile, lobes,
                               [&](const atmos::Values& values)
                                   HWY_ATTR { return load_thinned(values, row * columns + column); }),
                  &traced[row][column]);
        }
    }
    const auto leftwards = hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(0)));
    const auto rightwards = hn::IndicesFromVec(floats, hn::ShiftRight<1>(counting_from(1)));
    for (std::size_t at = 0; at < atmos::batch_capacity; at += float_lanes) {
        if (!any(load(lobes.roughness, at) < splat(sharp_roughness))) {
            continue;
        }
        const std::size_t y = at / mirror_tile_width;
        Floats shortest = splat(skyward);
        Floats longest = splat(0.0F);
        for (const std::size_t row : {y / 2, std::min((y + 1) / 2, traced.size() - 1)}) {
            const Floats four = load(&traced[row][at % mirror_tile_width / 2]);
            for (const Floats length :
                 {hn::TableLookupLanes(four, leftwards), hn::TableLookupLanes(four, rightwards)}) {
                shortest = hn::IfThenElse(length > splat(0.0F), hn::Min(shortest, length), shortest);
                longest = hn::Max(longest, length);
            }
        }
        // At an outline, the nearer thing has the pixel only if it is really there.
        const FloatMask outline = longest > shortest * splat(1.3F);
        Floats length = hn::IfThenElseZero(longest > splat(0.0F), (shortest + longest) * splat(0.5F));
        if (any(outline)) {
            const Vectors nearer = fused(load(lobes.direction, at), shortest, load(tile.position, at));
            const FloatMask there = touches(screen.depths, seen_by(screen.now, nearer), 0.08F);
            length = hn::IfThenElse(outline, hn::IfThenElse(there, shortest, longest), length);
        }
        store(length, lengths, at);
        prefetch_light(screen, load(tile.position, at), load(lobes.direction, at), length);
    }
}

HWY_NOINLINE void measure_smooth_fragments(const Screen& screen, const atmos::SurfaceTile& tile,
                                           const Lobes& lobes, atmos::Values& lengths) {
    for (std::size_t at = 0; at < lobes.count; at += float_lanes) {
        store(trace_smooth(screen, tile, lobes,
                           [&](const atmos::Values& values) HWY_ATTR { return load(values, at); }),
              lengths, at);
    }
}

HWY_INLINE Floats depth_of_entries(const atmos::SurfaceTile& tile, std::size_t at) {
    return hn::Max(dot(load(tile.position, at), splat(tile.set->settings().from.axes[2])), splat(1e-6F));
}

void add_screen_light(const Screen& screen, const CellLayers* sums, const atmos::SurfaceTile& tile,
                      Mirrors& mirrors, atmos::Colors& radiance) {
    if (mirrors.least_roughness >= glossy_roughness) {
        return;
    }
    const Lobes& lobes = mirrors.lobes;
    atmos::Values lengths;
    if (mirrors.least_roughness < sharp_roughness) {
        (tile.whole ? measure_smooth_tile : measure_smooth_fragments)(screen, tile, lobes, lengths);
    }
    for (std::size_t at = 0; at < lobes.count; at += float_lanes) {
        const Floats roughness = load(lobes.roughness, at);
        Floats sharp = sharp_share(roughness);
        ScreenLight sum{splat(glm::vec3(0)), splat(0.0F)};
        if (any(roughness < splat(sharp_roughness))) {
            const Floats length = load(lengths, at);
            sharp = hn::IfThenElseZero(length > splat(0.0F), sharp);
            const ScreenLight seen =
                light_on_screen(screen, load(tile.position, at), load(lobes.direction, at), length);
            sum = {seen.light * sharp, seen.share * sharp};
        }
        const Floats blurred = glossy_share(roughness) - sharp;
        if (sums != nullptr && any(blurred > splat(1e-3F))) {
            const CellLight cells =
                light_of_cells(sums->screen, sums->depth, pixel_of_entry(tile.corner, at, mirrors.step),
                               mirrors.step, depth_of_entries(tile, at));
            sum = {fused(cells.light, blurred, sum.light), fused(cells.found, blurred, sum.share)};
        }
        store(load(radiance, at) + sum.light, radiance, at);
        // What is all but filled is done with, so that the later sources are spared.
        store(load(mirrors.unfilled, at) * falling(sum.share, 0, 0.999F), mirrors.unfilled, at);
    }
}

void add_ray_light(const CellLayers& sums, const atmos::SurfaceTile& tile, Mirrors& mirrors,
                   atmos::Colors& radiance) {
    if (mirrors.least_roughness >= glossy_roughness) {
        return;
    }
    for (std::size_t at = 0; at < mirrors.lobes.count; at += float_lanes) {
        const Floats unfilled = load(mirrors.unfilled, at);
        const Floats glossy = glossy_share(load(mirrors.lobes.roughness, at));
        const Floats share = unfilled * glossy;
        if (!any(share > splat(0.0F))) {
            continue;
        }
        const CellLight cells =
            light_of_cells(sums.rays, sums.depth, pixel_of_entry(tile.corner, at, mirrors.step), mirrors.step,
                           depth_of_entries(tile, at));
        store(fused(cells.light, share, load(radiance, at)), radiance, at);
        store(share * (cells.known - cells.found), mirrors.to_sky, at);
        store(unfilled * falling(glossy * cells.known, 0, 0.999F), mirrors.unfilled, at);
    }
}

}  // namespace
}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::weather {

ScreenKernels screen_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, record_tile),   RR_KERNEL_FOR(isa, look_along_tile),
            RR_KERNEL_FOR(isa, thin_tile),     RR_KERNEL_FOR(isa, spread_tile),
            RR_KERNEL_FOR(isa, aim_mirrors),   RR_KERNEL_FOR(isa, add_screen_light),
            RR_KERNEL_FOR(isa, add_ray_light), RR_KERNEL_FOR(isa, trace_cell_row),
            RR_KERNEL_FOR(isa, sum_cell_row)};
}

}  // namespace rr::fx::weather
#endif
