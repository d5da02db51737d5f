// Follows rays over the screen's depths, and reads the light where they end. After McGuire and Mara,
// "Efficient GPU screen-space ray tracing" (2014).

#if defined(RETRORASTER_WEATHER_SCREEN_MARCH_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RETRORASTER_WEATHER_SCREEN_MARCH_INL
#undef RETRORASTER_WEATHER_SCREEN_MARCH_INL
#else
#define RETRORASTER_WEATHER_SCREEN_MARCH_INL
#endif

#include "atmosphere/common/grids-inl.hpp"
#include "atmosphere/common/lens-inl.hpp"
#include "atmosphere/geometry/records-inl.hpp"
#include "weather/reflections/screen.hpp"

HWY_BEFORE_NAMESPACE();
namespace rr::fx::weather::HWY_NAMESPACE {

using namespace atmos::HWY_NAMESPACE;

/// The metres that a ray is given if it hits nothing.
inline constexpr float skyward = 1e6F;

/// 1 up to `full`, and 0 from `none` on.
HWY_INLINE Floats falling(Floats value, float full, float none) {
    return saturate(fused(value, splat(1 / (full - none)), splat(none / (none - full))));
}

/// The share of a surface's reflection that is traced pixel by pixel, and the share that is traced at all.
inline constexpr float sharp_roughness = 0.2F;
inline constexpr float glossy_roughness = 0.55F;

HWY_INLINE Floats sharp_share(Floats roughness) {
    return falling(roughness, 0.1F, sharp_roughness);
}

HWY_INLINE Floats glossy_share(Floats roughness) {
    return falling(roughness, 0.4F, glossy_roughness);
}

HWY_INLINE Vectors mirrored(const Vectors& way, const Vectors& normal) {
    return fused(normal, dot(way, normal) * splat(-2.0F), way);
}

/// A point's pixel as x and y, and 1 over its depth as z. All three are linear along a ray's image.
HWY_INLINE Vectors flattened(const Vectors& projected) {
    const Floats nearness = splat(1.0F) / hn::Max(projected.z, splat(1e-6F));
    return {projected.x * nearness, projected.y * nearness, nearness};
}

HWY_INLINE Vectors seen_by(const Projector& projector, const Vectors& point) {
    return flattened(transformed(projector.matrix, point, projector.offset));
}

HWY_INLINE Floats depth_at(ImageView<const float> depths, Floats x, Floats y) {
    const Ints column = hn::Min(hn::Max(round_to_int(x), splat_int(0)), splat_int(depths.width() - 1));
    const Ints row = hn::Min(hn::Max(round_to_int(y), splat_int(0)), splat_int(depths.height() - 1));
    return hn::GatherIndex(floats, depths.data(),
                           row * splat_int(static_cast<int>(depths.stride())) + column);
}

/// Whether the surface that shows at a flattened point is there, and not in front or behind.
HWY_INLINE FloatMask touches(ImageView<const float> depths, const Vectors& place, float thickness) {
    return hn::Abs(fused(depth_at(depths, place.x, place.y), place.z, splat(-1.0F))) < splat(thickness);
}

struct MarchRays {
    Vectors origin;  ///< Clear of its surface.
    Vectors direction;
    FloatMask wanted;
    Floats lag;  ///< The share of a step by which the samples are held back.
};

/// Metres to what each ray hits, or `skyward`. A ray goes on behind whatever it does not touch.
HWY_NOINLINE inline Floats march(const Screen& screen, const MarchRays& rays, int most_steps) {
    constexpr float least_stride = 3;   // Pixels.
    constexpr float thickness = 0.03F;  // As a share of the depth.
    constexpr float cliff = 1.12F;      // The ratio of depths that tells two surfaces from one.
    const ImageView<const float> depths = screen.depths;
    const Floats zero = splat(0.0F);
    const Floats one = splat(1.0F);

    const Vectors from = transformed(screen.now.matrix, rays.origin);
    const Vectors heading = transformed(screen.now.matrix, rays.direction);
    const Floats reach = hn::IfThenElse(heading.z * splat(skyward) < from.z * splat(-0.9F),
                                        from.z * splat(-0.9F) / heading.z, splat(skyward));
    const Vectors start = flattened(from);
    const Vectors end = flattened(fused(heading, reach, from));
    const Vectors course = end - start;
    const auto room = [&](Floats place, Floats change, int side) HWY_ATTR {
        const Floats gap = hn::IfThenElse(change > zero, splat(static_cast<float>(side - 1)) - place, place);
        return (gap + one) / hn::Max(hn::Abs(change), splat(1e-6F));
    };
    const Floats last = hn::Min(
        one, hn::Min(room(start.x, course.x, depths.width()), room(start.y, course.y, depths.height())));
    const Floats pixels = hn::Max(hn::Max(hn::Abs(course.x), hn::Abs(course.y)), splat(1e-6F));
    const Floats stride =
        hn::Max(last * splat(1 / static_cast<float>(most_steps)), splat(least_stride) / pixels);

    FloatMask going = rays.wanted;
    Floats hit = splat(-1.0F);
    Floats before = zero;
    Floats ray_before = start.z;
    Floats surface_before = hn::Min(one / depth_at(depths, start.x, start.y), start.z);
    Floats next = stride * (one - rays.lag);
    for (int step = 0; step <= most_steps && any(going); ++step) {
        const Floats now = hn::Min(next, last);
        const Vectors place = fused(course, now, start);
        const Floats surface = one / depth_at(depths, place.x, place.y);
        const FloatMask behind = surface > place.z;
        const FloatMask was_clear = surface_before <= ray_before;
        const FloatMask fell = surface * splat(cliff) < surface_before;
        const FloatMask slid = hn::AndNot(fell, surface < surface_before * splat(cliff));
        // It has crossed one surface, or the depth of a thing that it has just met or just left.
        const FloatMask crossed = hn::And(hn::And(behind, was_clear), slid);
        const FloatMask met = hn::And(behind, surface < hn::Max(ray_before, place.z) * splat(1 + thickness));
        const FloatMask left = hn::And(hn::And(fell, was_clear), surface_before > place.z);
        const FloatMask suspect = hn::And(going, hn::Or(crossed, hn::Or(met, left)));
        if (any(suspect)) {
            const Floats edge = hn::IfThenElse(left, surface_before, surface);
            const Floats clearance = ray_before - hn::IfThenElse(crossed, surface_before, edge);
            const Floats closing = clearance + hn::IfThenElse(crossed, surface, edge) - place.z;
            const Floats exact =
                lerp(before, now, saturate(hn::IfThenElseZero(closing != zero, clearance / closing)));
            const FloatMask found =
                hn::And(suspect, hn::Or(crossed, touches(depths, fused(course, exact, start), thickness)));
            hit = hn::IfThenElse(found, exact, hit);
            going = hn::AndNot(found, going);
        }
        going = hn::And(going, now < last);
        before = now;
        ray_before = place.z;
        surface_before = surface;
        next = next + stride;
    }
    return hn::IfThenElse(hit >= zero, reach * hit * end.z / lerp(start.z, end.z, hit), splat(skyward));
}

struct ScreenLight {
    Vectors light;  ///< Already multiplied by `share`.
    Floats share;   ///< How much of the ray's light the screen can give.
};

/// The light `length` metres along each ray. One that is `skyward` gets only what is sky.
HWY_NOINLINE inline ScreenLight light_on_screen(const Screen& screen, const Vectors& origin,
                                                const Vectors& direction, const Floats& length) {
    const Vectors start = seen_by(screen.pictured, origin);
    const Vectors end = seen_by(screen.pictured, fused(direction, length, origin));
    const Size size = screen.depths.size();
    // It fades towards the edge that the ray makes for, so rays that run along an edge keep their light.
    const auto within = [](Floats from, Floats to, int side) HWY_ATTR {
        const Floats margin = hn::Min(to, splat(static_cast<float>(side - 1)) - to) + splat(3.0F);
        return ease(margin / hn::Min(fused(hn::Abs(to - from), splat(0.25F), splat(1.0F)),
                                     splat(0.12F * static_cast<float>(side))));
    };
    const Floats shown = within(start.x, end.x, size.width) * within(start.y, end.y, size.height);
    const FloatMask valid = hn::And(shown > splat(0.0F), end.z < splat(1e3F));
    ScreenLight sum{splat(glm::vec3(0)), splat(0.0F)};
    if (!any(valid)) {
        return sum;
    }
    const CellPlace across = CellPlace::clamped(hn::IfThenElseZero(valid, end.x), size.width);
    const CellPlace down = CellPlace::clamped(hn::IfThenElseZero(valid, end.y), size.height);
    const Ints offsets =
        hn::ShiftLeft<2>(down.cell * splat_int(static_cast<int>(screen.picture->stride())) + across.cell);
    const Ints solid = bits_in(hn::VecFromMask(floats, length < splat(skyward)));
    const auto add = [&](Ints word, Floats weight) HWY_ATTR {
        const Floats share = weight & hn::BitCast(floats, hn::ShiftRight<31>(word) | solid);
        const Floats scale = share * hn::BitCast(floats, word & splat_int(0x7F800000));
        const auto field = [&](int mask) HWY_ATTR { return hn::ConvertTo(floats, word & splat_int(mask)); };
        sum = {fused({field(0xFF), field(0xFF00), field(0x7F0000)}, scale, sum.light), sum.share + share};
    };
    const Floats whole = hn::IfThenElseZero(valid, shown);
    const Floats lower = whole * down.fraction;
    int row = 0;
    for (const Floats weight : {whole - lower, lower}) {
        const std::array<Ints, 2> words = gather_pairs(screen.picture->at(0, row++), offsets);
        add(words[0], weight - weight * across.fraction);
        add(words[1], weight * across.fraction);
    }
    return {product(sum.light, splat(glm::vec3(1.0F / 0xFF, 1.0F / 0xFF00, 1.0F / 0x7F0000))), sum.share};
}

/// The word of a Picture.
HWY_INLINE Ints picture_word(const Vectors& light, FloatMask sky) {
    const auto held = [](Floats value) HWY_ATTR {
        return hn::Min(hn::IfThenElseZero(value > splat(0.0F), value), splat(1e12F));
    };
    const Vectors safe{held(light.x), held(light.y), held(light.z)};
    const Floats most = hn::Max(hn::Max(safe.x, safe.y), hn::Max(safe.z, splat(1e-20F)));
    const Ints power = bits_in(most + most) & splat_int(0x7F800000);
    const Vectors levels = product(safe * hn::BitCast(floats, splat_int(0x7F000000) - power),
                                   splat(glm::vec3(0xFF, 0xFF, 0x7F)));
    return power | round_to_int(levels.x) | hn::ShiftLeft<8>(round_to_int(levels.y)) |
           hn::ShiftLeft<16>(round_to_int(levels.z)) | bits_in(hn::IfThenElseZero(sky, splat(-0.0F)));
}

}  // namespace rr::fx::weather::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
