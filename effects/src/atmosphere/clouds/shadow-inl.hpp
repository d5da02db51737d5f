// Fills and reads the map of the clouds' shadow.

#if defined(RETRORASTER_CLOUDS_SHADOW_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_CLOUDS_SHADOW_INL
#undef RETRORASTER_CLOUDS_SHADOW_INL
#else
#define RETRORASTER_CLOUDS_SHADOW_INL
#endif

#include <algorithm>

#include "atmosphere/clouds/field-inl.hpp"
#include "atmosphere/clouds/shadow.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::atmos::HWY_NAMESPACE::clouds {

/// Texels from the window's centre to the one that is kept at `index`.
HWY_INLINE Floats from_window_center(Floats index, float center) {
    const Floats offset = index - splat(center);
    return hn::NegMulAdd(hn::Round(offset * splat(1.0F / CloudShadowMap::side)), splat(CloudShadowMap::side),
                         offset);
}

inline void cast_shadow(const CloudShape& shape, int level, int row, CloudShadowMap& map) {
    constexpr std::size_t side = CloudShadowMap::side;
    const float texel = CloudShadowMap::texel_size(level);
    const glm::vec2 center = map.centers[level];
    const Vectors per_height = splat(map.to_key / map.to_key.y);
    const Vectors row_start =
        fused(splat(map.down), from_window_center(splat(static_cast<float>(row)), center.y) * splat(texel),
              splat(map.anchor));
    Triples feet;
    Values left;
    Values moment;
    Values fill;
    for (std::size_t at = 0; at < side; at += float_lanes) {
        const Floats across =
            from_window_center(hn::Iota(floats, static_cast<float>(at)), center.x) * splat(texel);
        const Vectors point = fused(splat(map.across), across, row_start);
        store(fused(per_height, hn::Neg(point.y), point), feet, at);
        store(splat(1.0F), left, at);
        store(splat(0.0F), moment, at);
    }

    Probes probes;
    probes.places.count = side;
    const float drop = shape.top * std::clamp(map.to_key.y / 10, 1.0F / 24, 1.0F / 12);
    float above = shape.top;
    for (int step = 0; above > 0; ++step) {
        const float height = std::max(shape.top - static_cast<float>(step) * drop, 0.0F);
        for (std::size_t at = 0; at < side; at += float_lanes) {
            store(fused(per_height, splat(height), load(feet, at)), probes.places, at);
        }
        read_field(shape, Grain::billows, probes);
        for (std::size_t at = 0; at < side; at += float_lanes) {
            const Floats next = fill_at(shape, Grain::billows, probes, at);
            const Floats before = step == 0 ? next : load(fill, at);
            store(next, fill, at);
            if (any(positive(hn::Max(before, next) * load(left, at)))) {
                const Floats depth = load(probes.full_extinction, at) * mean_fullness(before, next) *
                                     splat((above - height) / map.to_key.y);
                const Floats stopped = hn::NegMulAdd(load(left, at), transmitted(depth), load(left, at));
                const Floats enters = hn::IfThenElseZero(before < hn::Min(next, splat(0.0F)),
                                                         saturate(before / (before - next)));
                const Floats share = lerp(enters, splat(1.0F), splat(1.0F) / (depth + splat(2.0F)));
                store(fused(stopped, lerp(splat(above), splat(height), share), load(moment, at)), moment, at);
                store(load(left, at) - stopped, left, at);
            }
        }
        above = height;
    }
    for (std::size_t at = 0; at < side; at += float_lanes) {
        store(saturate(splat(1.0F) - load(left, at)), left, at);
        store(saturate(load(moment, at) * splat(1 / shape.thickness)), moment, at);
    }
    map.store_row(level, row, left, moment);
}

inline void read_shadow(const CloudShadowMap& map, const Points& points, Values& visibility) {
    constexpr int bits = CloudShadowMap::side_bits;
    const Floats one = splat(1.0F);
    Values heights;
    Values opacities;
    Values moments;
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        Vectors place = load(points, at);
        const Floats squared = fused(place.x, place.x, place.z * place.z);
        place.y = fused(squared, splat(0.5F / planet_radius), place.y + splat(map.eye_height));
        const Vectors offset = place - splat(map.anchor);
        const Floats across = dot(offset, splat(map.across));
        const Floats down = dot(offset, splat(map.down));
        const Floats reach = hn::Max(hn::Abs(across), hn::Abs(down));

        Floats unread = hn::IfThenElseZero(
            hn::And(place.y < splat(map.top), hn::FirstN(floats, std::min(points.count - at, float_lanes))),
            one);
        Floats opacity = splat(0.0F);
        Floats moment = splat(0.0F);
        for (int level = 0; level < CloudShadowMap::levels && any(positive(unread)); ++level) {
            const Floats per_metre = splat(1 / CloudShadowMap::texel_size(level));
            const Floats room = hn::NegMulAdd(reach, per_metre, splat(CloudShadowMap::trusted_reach));
            const Floats weight = unread * saturate(room * splat(1 / CloudShadowMap::blended_texels));
            if (!any(positive(weight))) {
                continue;
            }
            const FinePlace x(fused(across, per_metre, splat(map.centers[level].x)));
            const FinePlace y(fused(down, per_metre, splat(map.centers[level].y)));
            const auto corners = gather_close_pairs(
                map.cell_at(level, 0, 0), hn::ShiftLeft<3>(hn::ShiftLeft<bits>(y.cell(bits)) | x.cell(bits)));
            const Floats scaled = weight * splat(1 / (255 * blended_unit));
            opacity = fused(blend_bytes(corners[0], x, y), scaled, opacity);
            moment = fused(blend_bytes(corners[1], x, y), scaled, moment);
            unread = unread - weight;
        }
        store(place.y, heights, at);
        store(fused(unread, splat(map.mean_opacity), opacity), opacities, at);
        store(fused(unread, splat(map.mean_opacity * 0.5F * map.top / map.thickness), moment), moments, at);
    }
    for (std::size_t at = 0; at < points.count; at += float_lanes) {
        const Floats opacity = load(opacities, at);
        const Floats fitted = load(moments, at) * splat(map.thickness) / hn::Max(opacity, splat(1e-4F));
        const Floats past = transmitted(at_least_zero(fitted - load(heights, at)) * splat(map.falloff));
        store(load(visibility, at) * saturate(hn::NegMulAdd(opacity, one - past, one)), visibility, at);
    }
}

}  // namespace rr::fx::atmos::HWY_NAMESPACE::clouds
HWY_AFTER_NAMESPACE();

#endif
