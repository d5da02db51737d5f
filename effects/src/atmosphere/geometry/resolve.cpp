// From triangles' ids to the planes of a SurfaceTile.

#include <bit>
#include <cstring>

#include "atmosphere/common/pixel_plane.hpp"
#include "atmosphere/geometry/surface_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/geometry/resolve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/compress-inl.hpp>
#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/map_queue-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {
namespace {

using simd::HWY_NAMESPACE::bits_of;

static_assert(LightTile::width == raster::SurfaceTarget::tile_side &&
              batch_capacity == raster::Fragments::capacity);

void prepare_vertices(const Paint& paint, ShadingVertex* vertices) {
    const Geometry& geometry = paint.surface.geometry;
    const glm::mat3 turning = normal_matrix(paint.surface.to_world);
    const std::span normals(reinterpret_cast<const float*>(geometry.normals.data()),
                            3 * geometry.normals.size());
    for (std::size_t first = 0; first < geometry.positions.size(); first += float_lanes) {
        Vectors normal = splat(glm::vec3(0));
        if (paint.lit) {
            const auto own = raster::HWY_NAMESPACE::load_points(floats, normals, first);
            normal = unit_or(transformed(turning, {own[0], own[1], own[2]}), normal);
        }
        std::array<std::int32_t, float_lanes> colors;
        colors.fill(-1);
        if (first + float_lanes <= geometry.colors.size()) {
            std::memcpy(colors.data(), &geometry.colors[first], sizeof(colors));
        } else if (!geometry.colors.empty()) {
            std::memcpy(colors.data(), &geometry.colors[first], geometry.colors.subspan(first).size_bytes());
        }
        simd::HWY_NAMESPACE::store_records(
            floats, normal.x, normal.y, normal.z, hn::BitCast(floats, hn::LoadU(ints, colors.data())),
            [&](std::size_t lane) HWY_ATTR { return &vertices[first + lane].x; });
    }
}

void list_pixels(const raster::SurfaceTarget& target, Point corner, raster::Fragments& fragments) {
    prefetch_tile(target.ids(), tile_after(corner));
    prefetch_tile(target.depths(), tile_after(corner));
    fragments.count = batch_capacity;
    for (int at = 0; at < static_cast<int>(batch_capacity); at += pixel_lanes) {
        const Point pixel = corner + Point{at % LightTile::width, at / LightTile::width};
        hn::StoreU(counting_from(at), ints, &fragments.places[at]);
        hn::StoreU(hn::LoadU(ints, &target.ids()(pixel.x, pixel.y)), ints, &fragments.ids[at]);
        store(load(&target.depths()(pixel.x, pixel.y)), &fragments.depths[at]);
    }
}

/// A triangle's source and its corners lie in four arrays, none of which is in the cache. They are asked for
/// together, and about once for each triangle.
HWY_NOINLINE void prefetch_triangles(const SurfaceSet& set, const raster::Fragments& fragments) {
    Numbers listed;
    std::size_t count = 0;
    for (std::size_t at = 0; at < fragments.count; at += float_lanes) {
        const Ints ids = hn::LoadU(ints, &fragments.ids[at]);
        const Ints above = at < LightTile::width ? splat_int(raster::no_triangle)
                                                 : hn::LoadU(ints, &fragments.ids[at - LightTile::width]);
        const auto fresh = hn::And(hn::And(ids != above, ids != hn::LoadU(ints, &fragments.ids[at + 1])),
                                   hn::And(ids > splat_int(raster::no_triangle),
                                           hn::RebindMask(ints, lanes_before(fragments.count, at))));
        hn::StoreU(simd::HWY_NAMESPACE::compressed(ints, ids, fresh), ints, &listed[count]);
        count += hn::CountTrue(ints, fresh);
    }
    const raster::TriangleSource* const sources = set.rasterizer().sources();
    const raster::EyeVertex* const eye_vertices = set.rasterizer().vertices().data();
    for (const std::int32_t id : std::span(listed).first(count)) {
        const Paint& paint = set.paints()[sources[id].draw];
        const std::span<const glm::vec2> uvs = paint.surface.geometry.uvs;
        for (const std::int32_t vertex : sources[id].vertices) {
            prefetch_to_read(eye_vertices + vertex);
            prefetch_to_read(set.vertices() + vertex);
            prefetch_to_read(uvs.empty() ? nullptr : &uvs[vertex - paint.first_vertex]);
        }
    }
}

HWY_NOINLINE void place_in_maps(const Patch& patch, const Paint& paint, const Hits& hits) {
    const Mapping mapping(hits, paint, patch.own, patch.tile.set->settings().from.projection);
    patch.put(mapping.footprint.here[0], patch.tile.u);
    patch.put(mapping.footprint.here[1], patch.tile.v);
}

HWY_NOINLINE void place_in_model(const Patch& patch, const Paint& paint, const Hits& hits) {
    const auto* const values = reinterpret_cast<const float*>(paint.surface.geometry.positions.data());
    std::array<Vectors, 3> corners;
    for (std::size_t i = 0; i < 3; ++i) {
        const Ints first = hits.number_in(paint, i, patch.own) * splat_int(3);
        corners[i] = {hn::GatherIndex(floats, values, first), hn::GatherIndex(floats, values + 1, first),
                      hn::GatherIndex(floats, values + 2, first)};
    }
    patch.put(mixed(corners, hits.weights), patch.tile.model_position);
}

/// An unlit colour becomes emission. If it is solid, that is what the film turns back into the colour; but
/// the film's white is so bright that a faint wash of it would hide what is behind.
HWY_NOINLINE void show_unlit(const Patch& patch, const Paint& paint) {
    SurfaceTile& tile = patch.tile;
    Vectors color = load(tile.albedo, patch.at);
    if (!tile.set->settings().encoded && is_solid(paint.surface.blending)) {
        color = {undeveloped(level_of(color.x)), undeveloped(level_of(color.y)),
                 undeveloped(level_of(color.z))};
    }
    patch.put(load(tile.emission, patch.at) + color, tile.emission);
    patch.put(splat(glm::vec3(0)), tile.albedo);
}

HWY_INLINE void apply_paint(const Patch& patch, const Paint& paint, const Hits& hits,
                            const Vectors& vertex_color, MapQueue& maps) {
    SurfaceTile& tile = patch.tile;
    const SurfacePlanes& planes = tile.set->settings().planes;
    const Surface& surface = paint.surface;
    patch.put(product(vertex_color, splat(glm::vec3(paint.color))), tile.albedo);
    const Floats own_alpha = uses_own_alpha(surface) ? load(tile.vertex_alpha, patch.at) : splat(1.0F);
    patch.put(is_solid(surface.blending) ? splat(1.0F) : own_alpha * splat(paint.color.w), tile.alpha);
    if (paint.emission != glm::vec3(0)) {
        patch.put(splat(paint.emission), tile.emission);
    }
    if (paint.back != 0) {
        const Patch backs{tile, patch.at, hn::And(patch.own, hits.turning * splat(paint.back) > splat(0.0F))};
        backs.scale(splat(glm::vec3(-1)), tile.normal);
    }
    if (planes.finish) {
        patch.put(splat(math::saturate(surface.material->physical.roughness)), tile.roughness);
        patch.put(splat(math::saturate(surface.material->physical.metallic)), tile.metallic);
    }
    maps.add(patch, paint, hits);
    if (planes.uv && !surface.geometry.uvs.empty()) {
        place_in_maps(patch, paint, hits);
    }
    if (planes.model_position) {
        place_in_model(patch, paint, hits);
    }
    if (!paint.lit) {
        maps.flush();
        show_unlit(patch, paint);
    }
}

HWY_INLINE void apply_paints(const Hits& hits, const Vectors& levels, SurfaceTile& tile, std::size_t at,
                             MapQueue& maps) {
    const Vectors color = tile.set->settings().encoded
                              ? levels * splat(1.0F / 255)
                              : Vectors{linear_of(levels.x), linear_of(levels.y), linear_of(levels.z)};
    for (std::uint64_t left = bits_of(floats, hits.covered); left != 0;) {
        const std::int32_t surface = tile.surface[at + std::countr_zero(left)];
        const FloatMask own =
            hn::RebindMask(floats, hn::LoadU(ints, &tile.surface[at]) == splat_int(surface));
        apply_paint({tile, at, own}, tile.set->paints()[surface], hits, color, maps);
        left &= ~bits_of(floats, own);
    }
}

/// What stands in a vector where no surface says otherwise.
HWY_INLINE void clear_planes(const SurfacePlanes& planes, SurfaceTile& tile, std::size_t at) {
    const Floats zero = splat(0.0F);
    store({zero, zero, zero}, tile.albedo, at);
    store({zero, zero, zero}, tile.emission, at);
    store(zero, tile.alpha, at);
    store(splat(1.0F), tile.occlusion, at);
    if (planes.finish) {
        store(splat(1.0F), tile.roughness, at);
        store(zero, tile.metallic, at);
    }
    if (planes.uv) {
        store(zero, tile.u, at);
        store(zero, tile.v, at);
    }
    if (planes.model_position) {
        store({zero, zero, zero}, tile.model_position, at);
    }
}

/// Writes the positions and the surfaces, and returns false if no lane has one.
HWY_INLINE bool find_hits(const raster::Fragments& fragments, const raster::TriangleSource* sources,
                          SurfaceTile& tile, std::size_t at, Hits& hits) {
    const SurfaceSet::Settings& settings = tile.set->settings();
    const raster::Projection& projection = settings.from.projection;
    const FloatMask counted = lanes_before(fragments.count, at);
    const Ints place =
        hn::IfThenElseZero(hn::RebindMask(ints, counted), hn::LoadU(ints, &fragments.places[at]));
    const Floats stored = load(&fragments.depths[at]);
    const Floats depth = hn::IfThenElseZero(hn::And(counted, stored < splat(raster::no_depth)), stored);
    const auto ray = [&](Ints pixel, int corner, std::size_t axis) HWY_ATTR {
        return (hn::ConvertTo(floats, pixel + splat_int(corner)) + splat(0.5F - projection.center[axis])) *
               splat(1 / projection.focal[axis]);
    };
    hits.x = ray(place & splat_int(LightTile::width - 1), tile.corner.x, 0);
    hits.y = ray(hn::ShiftRight<5>(place), tile.corner.y, 1);
    const Floats spread = projection.orthographic ? splat(1.0F) : depth;
    store(transformed(settings.from.axes, {hits.x * spread, hits.y * spread, depth},
                      glm::vec3(settings.from.origin) - settings.eye),
          tile.position, at);
    hn::StoreU(place, ints, &tile.place[at]);
    clear_planes(settings.planes, tile, at);

    Ints ids = hn::LoadU(ints, &fragments.ids[at]);
    const auto has_triangle = hn::And(hn::RebindMask(ints, counted), ids > splat_int(raster::no_triangle));
    hits.covered = hn::RebindMask(floats, has_triangle);
    const std::uint64_t lanes = bits_of(ints, has_triangle);
    if (lanes == 0) {
        hn::StoreU(splat_int(no_surface), ints, &tile.surface[at]);
        store(splat(glm::vec3(0, 1, 0)), tile.geometric_normal, at);
        store(splat(glm::vec3(0, 1, 0)), tile.normal, at);
        store(splat(0.0F), tile.vertex_alpha, at);
        return false;
    }
    ids = hn::IfThenElse(has_triangle, ids, splat_int(fragments.ids[at + std::countr_zero(lanes)]));
    hits.one_triangle = all_alike(ids);
    const auto source = records_at(sources, ids, hits.one_triangle);
    hn::StoreU(hn::IfThenElse(has_triangle, bits_in(source[3]), splat_int(no_surface)), ints,
               &tile.surface[at]);
    hits.vertices = {bits_in(source[0]), bits_in(source[1]), bits_in(source[2])};
    return true;
}

/// Writes the normals and the vertices' alpha, and returns their colour. Neighbours read the normal of an
/// empty pixel, so that must not depend on what else is in its vector.
HWY_INLINE Vectors interpolate(const Hits& hits, SurfaceTile& tile, std::size_t at) {
    const SurfaceSet::Settings& settings = tile.set->settings();
    const Vectors up = splat(glm::vec3(0, 1, 0));
    if (settings.planes.geometric_normal) {
        const Vectors face =
            cross(hits.edge_to(1), hits.edge_to(2)) * hn::CopySign(splat(1.0F), hn::Neg(hits.turning));
        store(select(hits.covered, unit_or(transformed(settings.from.axes, face), up), up),
              tile.geometric_normal, at);
    }
    Vectors normal = splat(glm::vec3(0));
    Vectors color = normal;
    Floats alpha = normal.x;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto vertex = records_at(tile.set->vertices(), hits.vertices[i], hits.one_triangle);
        normal = fused({vertex[0], vertex[1], vertex[2]}, hits.weights[i], normal);
        color = fused(channels_of(bits_in(vertex[3])), hits.weights[i], color);
        alpha = fused(hn::ConvertTo(floats, hn::ShiftRight<24>(bits_in(vertex[3])) & splat_int(0xFF)),
                      hits.weights[i], alpha);
    }
    store(select(hits.covered, unit_or(normal, up), up), tile.normal, at);
    store(hn::IfThenElseZero(hits.covered, alpha * splat(1.0F / 255)), tile.vertex_alpha, at);
    return color;
}

/// Each step is one long chain of dependent instructions, so it goes over several vectors before the next.
void resolve(const SurfaceSet& set, const raster::Fragments& fragments, SurfaceTile& tile) {
    constexpr std::size_t group = 8;
    const raster::TriangleSource* const sources = set.rasterizer().sources();
    const raster::EyeVertex* const eye_vertices = set.rasterizer().vertices().data();
    std::array<Hits, group> hits;
    std::array<std::size_t, group> starts{};
    std::array<Vectors, group> colors;
    MapQueue maps(tile);
    prefetch_triangles(set, fragments);
    for (std::size_t at = 0; at < fragments.count;) {
        std::size_t count = 0;
        for (; count < group && at < fragments.count; at += float_lanes) {
            starts[count] = at;
            count += find_hits(fragments, sources, tile, at, hits[count]) ? 1 : 0;
        }
        for (Hits& some : std::span(hits).first(count)) {
            for (std::size_t corner = 0; corner < 3; ++corner) {
                some.corners[corner] = records_at(eye_vertices, some.vertices[corner], some.one_triangle);
            }
        }
        for (Hits& some : std::span(hits).first(count)) {
            some.weigh();
        }
        for (std::size_t i = 0; i < count; ++i) {
            colors[i] = interpolate(hits[i], tile, starts[i]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            apply_paints(hits[i], colors[i], tile, starts[i], maps);
        }
        maps.flush();
    }
}

}  // namespace
}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::fx::atmos {

ResolveKernels resolve_kernels_for(Isa isa) {
    return {RR_KERNEL_FOR(isa, prepare_vertices), RR_KERNEL_FOR(isa, list_pixels),
            RR_KERNEL_FOR(isa, resolve)};
}

}  // namespace rr::fx::atmos
#endif
