// The lighting model's lobes.

#if defined(RETRORASTER_WEATHER_LOBES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_LOBES_INL
#undef RETRORASTER_WEATHER_LOBES_INL
#else
#define RETRORASTER_WEATHER_LOBES_INL
#endif

#include <numbers>

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/lighting/lighting_model.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

HWY_INLINE Floats fused_dot(const Vectors& a, const Vectors& b) {
    return fused(a.x, b.x, fused(a.y, b.y, a.z * b.z));
}

/// In the axes of a Response, whose z is the normal.
HWY_INLINE Vectors on_surface(const Response& response, const atmos::Triples& normals, std::size_t at,
                              const Vectors& way) {
    return {fused_dot(way, load(response.tangent, at)), fused_dot(way, load(response.bitangent, at)),
            fused_dot(way, load(normals, at))};
}

/// A column or a row of the LobeTables, from the width or the cosine.
HWY_INLINE Floats lobe_node(Floats squared) {
    return hn::Sqrt(squared) * splat(lobe_table_side - 1.0F);
}

struct LobeAlbedo {
    Floats head_on, grazing;

    /// What the facets send at one another, even if they reflect everything.
    [[nodiscard]] HWY_INLINE Floats loss() const { return splat(1.0F) - head_on - grazing; }
};

HWY_INLINE LobeAlbedo lobe_albedo(const LobeTables& tables, Floats column, Floats row) {
    const auto held = [](Floats place, int last) HWY_ATTR {
        return FinePlace(hn::Min(hn::Max(FinePlace(place).steps, splat_int(0)), splat_int(128 * last)));
    };
    const FinePlace across = held(column, lobe_table_side - 1);
    const FinePlace down = held(row, LobeTables::mean_row);
    const auto rows =
        records_at(tables.albedos.data(), hn::ShiftRight<7>(down.steps) * splat_int(lobe_table_side) +
                                              hn::ShiftRight<7>(across.steps));
    const auto blended = [&](std::size_t upper) HWY_ATTR {
        return lerp(blend_halves(bits_in(rows[upper]), across.short_weights()),
                    blend_halves(bits_in(rows[upper + 1]), across.short_weights()), down.fraction()) *
               splat(1 / (128 * AlbedoCell::unit));
    };
    return {blended(0), blended(2)};
}

HWY_INLINE Floats fifth_power(Floats value) {
    const Floats square = value * value;
    return square * square * value;
}

HWY_INLINE Floats masking_root(Floats cosine, Floats width) {
    return hn::Sqrt(lerp(cosine * cosine, splat(1.0F), width * width));
}

/// The roughest Oren and Nayar surface, in Fujii's form, with its losses given back as Portsmouth and others
/// do in "EON: A Practical Energy-Preserving Rough Diffuse BRDF".
namespace rough_body {

inline constexpr float hollows = 0.5F - 2 / (3 * std::numbers::pi_v<float>);
inline constexpr float scale = 1 / (1 + hollows);
inline constexpr float mean_depth = 0.747F;  ///< Of depth_seen(), over all views.

/// Times `hollows * scale`, what one bounce loses. It is a cubic through the exact integral.
HWY_INLINE Floats depth_seen(Floats cosine) {
    return cosine * fused(fused(splat(-0.67F), cosine, splat(0.59F)), cosine, splat(1.08F));
}

}  // namespace rough_body

struct Highlight {
    Floats strength;  ///< With a reflectance of 1.
    Floats fresnel;   ///< From 0, head on, to 1.
};

/// The way to a light plus the way to the eye, on the surface.
struct Halfway {
    Vectors sum;
    Floats squared;

    HWY_INLINE Halfway(const Response& response, std::size_t at, const Vectors& way)
        : sum{way.x + load(response.view_sine, at), way.y, way.z + load(response.view_cosine, at)},
          squared(fused_dot(sum, sum)) {}
};

/// A highlight is GGX, with its peak cut open to a plateau the size of the light and scaled to keep its
/// energy. At a slant a facet must lean further sideways than forwards to move its reflection as far, so the
/// plateau is an ellipse. A mirror thus shows a disc, and a rough surface plain GGX.
struct Plateau {
    Floats length;   ///< Of the Halfway.
    Floats squeeze;  ///< Of the sideways lean.

    static HWY_INLINE Plateau of(const Halfway& halfway, Floats width, Floats half_radius) {
        const Floats length = hn::Sqrt(halfway.squared);
        return {length, (width + half_radius) * length / fused(width, length, half_radius + half_radius)};
    }
};

/// `way` is on the surface, with z at least 0.
HWY_INLINE Highlight highlight_of(const Response& response, std::size_t at, const Vectors& way,
                                  const Plateau& plateau, Floats half_radius) {
    const Floats width = load(response.width, at);
    const Halfway halfway(response, at, way);
    const Floats sideways = halfway.sum.y * plateau.squeeze;
    const Floats lean =
        hn::Max(hn::NegMulAdd(half_radius, plateau.length,
                              hn::Sqrt(fused(halfway.sum.x, halfway.sum.x, sideways * sideways))),
                splat(0.0F));
    const Floats upright = width * halfway.sum.z;
    const Floats below = fused(lean, lean, upright * upright);
    const Floats above = width * width * halfway.squared;
    const Floats area = fused(width, fused(half_radius, splat(std::numbers::pi_v<float> / 2), width),
                              half_radius * half_radius);
    const Floats masking = fused(way.z, load(response.view_masking, at),
                                 load(response.view_cosine, at) * masking_root(way.z, width));
    return {above * above * plateau.squeeze * way.z / (below * below * (area * (masking + masking))),
            fifth_power(hn::NegMulAdd(plateau.length, splat(0.5F), splat(1.0F)))};
}

/// What a white body returns after one bounce, the light's cosine included. A smooth one gets less light
/// through its coat at a slant, and a rough one sends more back towards the light.
HWY_INLINE Floats first_bounce(const Response& response, std::size_t at, const Vectors& way) {
    const Floats smooth = hn::NegMulAdd(fifth_power(splat(1.0F) - way.z), splat(1.05F), splat(1.05F));
    const Floats back = way.x * load(response.view_sine, at);
    const Floats steeper =
        hn::IfThenElse(back > splat(0.0F), hn::Max(way.z, load(response.view_cosine, at)), splat(1.0F));
    const Floats rough = fused(back / steeper, splat(rough_body::scale), splat(rough_body::scale));
    return lerp(smooth, rough, load(response.grain, at)) * way.z;
}

/// Lambert's lobe, wrapped round the terminator and scaled to keep its energy.
HWY_INLINE Floats wrapped_lobe(Floats cosine) {
    return hn::Max(cosine + splat(leaf_wrap), splat(0.0F)) * splat(1 / ((1 + leaf_wrap) * (1 + leaf_wrap)));
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
