// Vertex lighting. The formulas are the SDK's; how the hardware rounds along the way is not known, except
// for the last product.

#if defined(RETRORASTER_GX_LIGHTING_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_GX_LIGHTING_INL
#undef RETRORASTER_GX_LIGHTING_INL
#else
#define RETRORASTER_GX_LIGHTING_INL
#endif

#include <bit>

#include "batch/geometry_state.hpp"
#include "geometry/vertex_math-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::gx::HWY_NAMESPACE {

/// In eye space.
struct Surface {
    Vectors position;
    Vectors normal;
};

HWY_INLINE Floats quadratic(const Vec3& coefficients, Floats x, Floats x_squared) {
    return floats(coefficients.x) + floats(coefficients.y) * x + floats(coefficients.z) * x_squared;
}

/// The angle's falloff over the distance's. With nothing to divide by, any light is whole (Dolphin's choice).
HWY_INLINE Floats falloff(const Light& light, Floats cosine, Floats distance, Floats distance_squared) {
    const Floats above = at_least(quadratic(light.angle_falloff, cosine, cosine * cosine), 0);
    const Floats below = quadratic(light.distance_falloff, distance, distance_squared);
    return hn::IfThenElse(below == floats(0), hn::IfThenElseZero(above > floats(0), floats(1)),
                          above / below);
}

/// How much of a light's colour reaches each vertex.
HWY_INLINE Floats intensity(const Light& light, const LightControl& control, const Surface& surface) {
    const Vectors to_light = vectors(light.position) - surface.position;
    const Floats distance_squared = dot(to_light, to_light);
    const Floats distance = hn::Sqrt(distance_squared);
    const Floats inverse_distance = floats(1) / distance;
    // A light that is on the vertex shines straight at it.
    const Floats facing =
        hn::IfThenElse(distance == floats(0), floats(1), dot(to_light, surface.normal) * inverse_distance);

    Floats strength = floats(1);
    if (control.attenuation == Attenuation::spot) {
        const Floats cosine = at_least(dot(to_light, vectors(light.direction)) * inverse_distance, 0);
        strength = falloff(light, cosine, distance, distance_squared);
    } else if (control.attenuation == Attenuation::specular) {
        const Floats cosine = hn::IfThenElseZero(facing >= floats(0),
                                                 at_least(dot(surface.normal, vectors(light.direction)), 0));
        strength = falloff(light, cosine, cosine, cosine * cosine);
    }
    if (control.diffuse == Diffuse::none) {
        return strength;
    }
    return strength * (control.diffuse == Diffuse::clamped_cosine ? at_least(facing, 0) : facing);
}

/// Bytes `First` to `First + Count - 1` of a channel's colour, and zero in the others.
template <int First, int Count>
HWY_INLINE Ints light_part(const Channel& channel, const LightControl& control, const Lights& lights,
                           const Surface& surface, Ints vertex_color) {
    const auto choose = [&](LightSource source, Rgba8 constant) HWY_ATTR {
        return source == LightSource::vertex ? vertex_color : ints(std::bit_cast<std::int32_t>(constant));
    };
    const Ints material = choose(control.material, channel.material);
    if (!control.lit) {
        return material & ints(static_cast<std::int32_t>(((1U << (8 * Count)) - 1) << (8 * First)));
    }

    const Ints ambient = choose(control.ambient, channel.ambient);
    std::array<Floats, Count> sum;
    for (int i = 0; i < Count; ++i) {
        sum[i] = hn::ConvertTo(df, byte_of(ambient, First + i));
    }
    for (unsigned rest = control.lights; rest != 0; rest &= rest - 1) {
        const Light& light = lights[std::countr_zero(rest)];
        const Floats share = intensity(light, control, surface);
        const auto color = std::bit_cast<std::array<std::uint8_t, 4>>(light.color);
        for (int i = 0; i < Count; ++i) {
            sum[i] += floats(color[First + i]) * share;
        }
    }

    Ints result = ints(0);
    for (int i = 0; i < Count; ++i) {
        // Measured: light of 255 counts as 256, and the product rounds down.
        const Ints level = ops::truncate_to_int(at_most(at_least(sum[i], 0), 255));
        const Ints product =
            hn::ShiftRight<8>(byte_of(material, First + i) * (level + hn::ShiftRight<7>(level)));
        result |= hn::ShiftLeftSame(product, 8 * (First + i));
    }
    return result;
}

/// Colours are Rgba8 as words.
HWY_INLINE Ints light_channel(const Channel& channel, const Lights& lights, const Surface& surface,
                              Ints vertex_color) {
    return light_part<0, 3>(channel, channel.color, lights, surface, vertex_color) |
           light_part<3, 1>(channel, channel.alpha, lights, surface, vertex_color);
}

}  // namespace rr::gx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
