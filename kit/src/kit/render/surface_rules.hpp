#pragma once

// What both consoles read from a surface in the same way.

#include <algorithm>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/surface.hpp>

#include "kit/vectors.hpp"

namespace rr {

inline bool is_textured(const Surface& surface) {
    return static_cast<bool>(surface.material->map.texture) && !surface.geometry.uvs.empty();
}

/// The texels that stand for its whole texture.
inline Rect crop_of(const Surface& surface) {
    return surface.crop.empty() ? surface.material->map.texture.image().bounds() : surface.crop;
}

/// An opaque material has no use for the alpha of vertices and texels, even while a tint fades it.
inline bool uses_own_alpha(const Surface& surface) {
    return surface.material->blending != Blending::opaque;
}

inline float brightness_of(const Material& material) {
    return math::saturate(material.brightness, 2);
}

/// What all its light is multiplied by.
inline glm::vec3 light_factor(const Surface& surface) {
    return to_vector(surface.color.rgb()) * brightness_of(*surface.material);
}

/// The fog that it is in, in the colour that it fades to. What is added or subtracted fades to nothing.
inline std::optional<Fog> fog_of(const Pass& pass, const Surface& surface) {
    if (!pass.fog || !surface.material->fogged) {
        return std::nullopt;
    }
    const bool fades_out = surface.blending == Blending::add || surface.blending == Blending::subtract;
    return Fog{fades_out ? Rgb8{} : pass.fog->color, pass.fog->start, pass.fog->end};
}

/// A spot's light is `offset + slope * cosine` of that on its axis, where that is above 0.
struct SpotRamp {
    float offset = 1;
    float slope = 0;
};

inline SpotRamp spot_ramp(const Light& light) {
    if (light.kind != Light::Kind::spot) {
        return {};
    }
    const float edge = std::max(math::cos(light.cone * radians_per_degree), 0.0F);
    return {-edge / (1 - edge), 1 / (1 - edge)};
}

/// u and v are the products of these with (u, v, 1). Numbers that are not finite leave coordinates alone.
struct UvRows {
    glm::vec3 u{1, 0, 0};
    glm::vec3 v{0, 1, 0};
};

inline UvRows uv_rows(const UvTransform& transform) {
    if (transform == UvTransform{}) {
        return {};
    }
    const glm::vec2 cosine = transform.scale * math::cos(transform.rotation);
    const glm::vec2 sine = transform.scale * math::sin(transform.rotation);
    const UvRows rows{{cosine.x, sine.y, transform.offset.x}, {-sine.x, cosine.y, transform.offset.y}};
    return is_finite(rows.u) && is_finite(rows.v) ? rows : UvRows{};
}

}  // namespace rr
