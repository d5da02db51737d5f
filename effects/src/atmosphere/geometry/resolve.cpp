// From triangles' ids to the planes of a SurfaceTile.

#include <bit>
#include <cstring>

#include "atmosphere/geometry/surface_set.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "atmosphere/geometry/resolve.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>
#include <retroraster/simd/masks-inl.hpp>

#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/frame/film-inl.hpp"
#include "atmosphere/geometry/hits-inl.hpp"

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
    fragments.count = batch_capacity;
    for (int at = 0; at < static_cast<int>(batch_capacity); at += pixel_lanes) {
        const Point pixel = corner + Point{at % LightTile::width, at / LightTile::width};
        hn::StoreU(counting_from(at), ints, &fragments.places[at]);
        hn::StoreU(hn::LoadU(ints, &target.ids()(pixel.x, pixel.y)), ints, &fragments.ids[at]);
        store(load(&target.depths()(pixel.x, pixel.y)), &fragments.depths[at]);
    }
}

/// The lanes of one surface, in one vector of a tile.
struct Patch {
    SurfaceTile& tile;
    std::size_t at;
    FloatMask own;

    HWY_INLINE void put(Floats lanes, Values& plane) const {
        store(hn::IfThenElse(own, lanes, load(plane, at)), plane, at);
    }
    HWY_INLINE void put(const Vectors& lanes, Triples& planes) const {
        store(select(own, lanes, load(planes, at)), planes, at);
    }
    HWY_INLINE void scale(Floats factor, Values& plane) const { put(load(plane, at) * factor, plane); }
    HWY_INLINE void scale(const Vectors& factor, Triples& planes) const {
        put(product(load(planes, at), factor), planes);
    }
};

HWY_INLINE float unit_share(float value) {
    return value > 0 ? std::min(value, 1.0F) : 0;
}

HWY_INLINE void bend_normal(const Patch& patch, const Paint& paint, const Hits& hits,
                            const Mapping& mapping) {
    const glm::mat3& axes = patch.tile.set->settings().from.axes;
    const Vectors bend =
        fused(sample(paint.normal, mapping.footprint, patch.own).color, splat(2.0F), splat(glm::vec3(-1)));
    const Vectors normal = load(patch.tile.normal, patch.at);
    const auto on_surface = [&](const Vectors& in_eye_space) HWY_ATTR {
        const Vectors way = transformed(axes, in_eye_space);
        return unit_or(way - normal * dot(way, normal), splat(glm::vec3(0)));
    };
    const auto [across, up] = mapping.tangents(hits, paint.normal.rows);
    const Vectors tilt = fused(on_surface(across), bend.x, on_surface(up) * bend.y);
    patch.put(
        unit_or(fused(tilt, splat(paint.surface.material->physical.normal_scale), normal * bend.z), normal),
        patch.tile.normal);
}

HWY_NOINLINE void apply_maps(const Patch& patch, const Paint& paint, const Hits& hits) {
    SurfaceTile& tile = patch.tile;
    const SurfaceSet::Settings& settings = tile.set->settings();
    const Mapping mapping(hits, paint, patch.own, settings.from.projection);
    if (settings.planes.uv) {
        patch.put(mapping.footprint.here[0], tile.u);
        patch.put(mapping.footprint.here[1], tile.v);
    }
    if (paint.map.texture != nullptr) {
        const Texels texels = sample(paint.map, mapping.footprint, patch.own);
        patch.scale(texels.color, tile.albedo);
        if (!is_solid(paint.surface.blending)) {
            patch.scale(texels.alpha, tile.alpha);
        }
    }
    if (paint.emissive.texture != nullptr) {
        patch.scale(sample(paint.emissive, mapping.footprint, patch.own).color, tile.emission);
    }
    if (paint.normal.texture != nullptr) {
        bend_normal(patch, paint, hits, mapping);
    }
    if (paint.finish.texture != nullptr) {
        const Vectors finish = sample(paint.finish, mapping.footprint, patch.own).color;
        patch.scale(finish.y, tile.roughness);
        patch.scale(finish.z, tile.metallic);
    }
    if (paint.occlusion.texture != nullptr) {
        patch.put(lerp(splat(1.0F), sample(paint.occlusion, mapping.footprint, patch.own).color.x,
                       splat(unit_share(paint.surface.material->physical.occlusion_strength))),
                  tile.occlusion);
    }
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
                            const Vectors& vertex_color) {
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
        patch.put(splat(unit_share(surface.material->physical.roughness)), tile.roughness);
        patch.put(splat(unit_share(surface.material->physical.metallic)), tile.metallic);
    }
    if (paint.has_maps() || (planes.uv && !surface.geometry.uvs.empty())) {
        apply_maps(patch, paint, hits);
    }
    if (planes.model_position) {
        place_in_model(patch, paint, hits);
    }
    if (!paint.lit) {
        show_unlit(patch, paint);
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

/// Writes the normals and the vertices' alpha, and returns their colour.
HWY_INLINE Vectors interpolate(const Hits& hits, FloatMask covered, SurfaceTile& tile, std::size_t at) {
    const SurfaceSet::Settings& settings = tile.set->settings();
    const Vectors face =
        cross(hits.edge_to(1), hits.edge_to(2)) * hn::CopySign(splat(1.0F), hn::Neg(hits.turning));
    const Vectors geometric = unit_or(transformed(settings.from.axes, face), splat(glm::vec3(0, 1, 0)));
    std::array<Vectors, 3> normals;
    std::array<Vectors, 3> colors;
    Thirds alphas;
    for (std::size_t i = 0; i < 3; ++i) {
        const auto vertex = records_at(tile.set->vertices(), hits.vertices[i]);
        normals[i] = {vertex[0], vertex[1], vertex[2]};
        colors[i] = channels_of(bits_in(vertex[3]));
        alphas[i] = hn::ConvertTo(floats, hn::ShiftRight<24>(bits_in(vertex[3])) & splat_int(0xFF));
    }
    store(geometric, tile.geometric_normal, at);
    store(unit_or(mixed(normals, hits.weights), geometric), tile.normal, at);
    store(hn::IfThenElseZero(covered, mixed(alphas, hits.weights) * splat(1.0F / 255)), tile.vertex_alpha,
          at);
    const Vectors color = mixed(colors, hits.weights);
    return settings.encoded ? color * splat(1.0F / 255)
                            : Vectors{linear_of(color.x), linear_of(color.y), linear_of(color.z)};
}

void resolve(const SurfaceSet& set, const raster::Fragments& fragments, SurfaceTile& tile) {
    const SurfaceSet::Settings& settings = set.settings();
    const raster::Projection& projection = settings.from.projection;
    const raster::TriangleSource* const sources = set.rasterizer().sources();
    const raster::EyeVertex* const eye_vertices = set.rasterizer().vertices().data();
    const glm::vec3 origin(settings.from.origin - glm::dvec3(settings.eye));
    for (std::size_t at = 0; at < fragments.count; at += float_lanes) {
        const FloatMask counted = lanes_before(fragments.count, at);
        const Ints place =
            hn::IfThenElseZero(hn::RebindMask(ints, counted), hn::LoadU(ints, &fragments.places[at]));
        const Ints ids = hn::LoadU(ints, &fragments.ids[at]);
        const FloatMask covered =
            hn::And(counted, hn::RebindMask(floats, ids > splat_int(raster::no_triangle)));
        const Floats stored = load(&fragments.depths[at]);
        const Floats depth = hn::IfThenElseZero(hn::And(counted, stored < splat(raster::no_depth)), stored);
        const auto ray = [&](Ints pixel, int corner, std::size_t axis) HWY_ATTR {
            return (hn::ConvertTo(floats, pixel + splat_int(corner)) +
                    splat(0.5F - projection.center[axis])) *
                   splat(1 / projection.focal[axis]);
        };
        Hits hits;
        hits.x = ray(place & splat_int(LightTile::width - 1), tile.corner.x, 0);
        hits.y = ray(hn::ShiftRight<5>(place), tile.corner.y, 1);
        const Floats spread = projection.orthographic ? splat(1.0F) : depth;
        store(transformed(settings.from.axes, {hits.x * spread, hits.y * spread, depth}, origin),
              tile.position, at);
        hn::StoreU(place, ints, &tile.place[at]);
        clear_planes(settings.planes, tile, at);

        std::uint64_t left = bits_of(floats, covered);
        if (left == 0) {
            hn::StoreU(splat_int(no_surface), ints, &tile.surface[at]);
            store(splat(glm::vec3(0, 1, 0)), tile.geometric_normal, at);
            store(splat(glm::vec3(0, 1, 0)), tile.normal, at);
            store(splat(0.0F), tile.vertex_alpha, at);
            continue;
        }
        const auto has_triangle = hn::RebindMask(ints, covered);
        const auto source = records_at(
            sources,
            hn::IfThenElse(has_triangle, ids, splat_int(fragments.ids[at + std::countr_zero(left)])));
        const Ints surfaces = hn::IfThenElse(has_triangle, bits_in(source[3]), splat_int(no_surface));
        hn::StoreU(surfaces, ints, &tile.surface[at]);
        hits.vertices = {bits_in(source[0]), bits_in(source[1]), bits_in(source[2])};
        hits.meet(eye_vertices);
        const Vectors color = interpolate(hits, covered, tile, at);
        while (left != 0) {
            const std::int32_t surface = tile.surface[at + std::countr_zero(left)];
            const FloatMask own = hn::RebindMask(floats, surfaces == splat_int(surface));
            apply_paint({tile, at, own}, set.paints()[surface], hits, color);
            left &= ~bits_of(floats, own);
        }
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
