// Lays a surface's maps on its pixels, one map at a time.

#if defined(RETRORASTER_ATMOSPHERE_PATCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_ATMOSPHERE_PATCH_INL
#undef RETRORASTER_ATMOSPHERE_PATCH_INL
#else
#define RETRORASTER_ATMOSPHERE_PATCH_INL
#endif

#include "atmosphere/geometry/hits-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE {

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

/// `tangents` are a Mapping's, and `bend` is the map's normal.
HWY_INLINE void bend_normal(const Patch& patch, const Paint& paint, const std::array<Vectors, 2>& tangents,
                            const Vectors& bend) {
    const glm::mat3& axes = patch.tile.set->settings().from.axes;
    const Vectors normal = load(patch.tile.normal, patch.at);
    const auto on_surface = [&](const Vectors& in_eye_space) HWY_ATTR {
        const Vectors way = transformed(axes, in_eye_space);
        return unit_or(way - normal * dot(way, normal), splat(glm::vec3(0)));
    };
    const Vectors tilt = fused(on_surface(tangents[0]), bend.x, on_surface(tangents[1]) * bend.y);
    patch.put(
        unit_or(fused(tilt, splat(paint.surface.material->physical.normal_scale), normal * bend.z), normal),
        patch.tile.normal);
}

HWY_INLINE void occlude(const Patch& patch, const Paint& paint, Floats openness) {
    patch.put(
        lerp(splat(1.0F), openness, splat(unit_share(paint.surface.material->physical.occlusion_strength))),
        patch.tile.occlusion);
}

inline HWY_NOINLINE void apply_maps(const Patch& patch, const Paint& paint, const Hits& hits) {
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
        const Vectors levels = sample(paint.normal, mapping.footprint, patch.own).color;
        bend_normal(patch, paint, mapping.tangents(hits, paint.normal.rows),
                    fused(levels, splat(2.0F), splat(glm::vec3(-1))));
    }
    if (paint.finish.texture != nullptr) {
        const Vectors finish = sample(paint.finish, mapping.footprint, patch.own).color;
        patch.scale(finish.y, tile.roughness);
        patch.scale(finish.z, tile.metallic);
    }
    if (paint.occlusion.texture != nullptr) {
        occlude(patch, paint, sample(paint.occlusion, mapping.footprint, patch.own).color.x);
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
