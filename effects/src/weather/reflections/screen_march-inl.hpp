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

/// The share of a surface's reflection that is traced pixel by pixel, and the share that is traced at all.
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

template <typename Pixel>
HWY_INLINE Ints nearest_pixel(ImageView<const Pixel> plane, Floats x, Floats y) {
    const Ints column = hn::Min(hn::Max(round_to_int(x), splat_int(0)), splat_int(plane.width() - 1));
    const Ints row = hn::Min(hn::Max(round_to_int(y), splat_int(0)), splat_int(plane.height() - 1));
    return row * splat_int(static_cast<int>(plane.stride())) + column;
}

HWY_INLINE Floats depth_at(ImageView<const float> depths, Floats x, Floats y) {
    return hn::GatherIndex(floats, depths.data(), nearest_pixel(depths, x, y));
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

/// A place on a ray's image: the way along it from 0 to 1, and 1 over the ray's depth and the surface's.
struct MarchSample {
    Floats along, ray, surface;

    [[nodiscard]] HWY_INLINE FloatMask behind() const { return surface > ray; }
};

/// The straight line on the screen that a ray covers, flattened.
struct RayImage {
    ImageView<const float> depths;
    Vectors start;
    Vectors course;

    [[nodiscard]] HWY_INLINE MarchSample at(Floats along) const {
        const Vectors place = fused(course, along, start);
        return {along, place.z, splat(1.0F) / depth_at(depths, place.x, place.y)};
    }

    HWY_INLINE void prefetch(Floats along) const {
        const Vectors place = fused(course, along, start);
        RecordPlaces<float>(nearest_pixel(depths, place.x, place.y)).prefetch(depths.data());
    }
};

/// As a share of its depth, how thick every surface is taken to be.
inline constexpr float surface_thickness = 0.03F;
/// The ratio of depths at two steps that tells two surfaces from one.
inline constexpr float depth_cliff = 1.15F;

/// Where between two steps the `suspect` rays touch a surface; -1 for those that do not.
HWY_INLINE Floats find_touch(const RayImage& image, MarchSample before, MarchSample after,
                             FloatMask suspect) {
    const auto meeting = [&](Floats near_surface, Floats far_surface) HWY_ATTR {
        const Floats clearance = before.ray - near_surface;
        const Floats closing = clearance + far_surface - after.ray;
        return lerp(before.along, after.along,
                    saturate(hn::IfThenElseZero(closing != splat(0.0F), clearance / closing)));
    };
    // The first guess is exact for one plane, and for a thing that faces the eye and that one step saw.
    const FloatMask entered = hn::AndNot(before.behind(), after.behind());
    const FloatMask one_plane = hn::And(entered, after.surface < before.surface * splat(depth_cliff));
    const Floats thing = hn::IfThenElse(after.behind(), after.surface, before.surface);
    const MarchSample guess = image.at(meeting(hn::IfThenElse(one_plane, before.surface, thing), thing));
    const FloatMask right = hn::Abs(guess.surface - guess.ray) <
                            guess.ray * hn::IfThenElse(one_plane, splat(0.01F), splat(surface_thickness));
    Floats touch = hn::IfThenElse(hn::And(suspect, right), guess.along, splat(-1.0F));

    // Otherwise the answer must not depend on where the steps fell, or round things would come in stripes.
    const FloatMask doubtful = hn::AndNot(right, hn::And(suspect, entered));
    if (any(doubtful)) {
        for (int round = 0; round < 3; ++round) {
            const MarchSample middle = image.at((before.along + after.along) * splat(0.5F));
            const auto choose = [&](const MarchSample& yes, const MarchSample& no) HWY_ATTR {
                const Vectors both = select(middle.behind(), {yes.along, yes.ray, yes.surface},
                                            {no.along, no.ray, no.surface});
                return MarchSample{both.x, both.y, both.z};
            };
            before = choose(before, middle);
            after = choose(middle, after);
        }
        const FloatMask within =
            after.surface < hn::Max(before.ray, after.ray) * splat(1 + surface_thickness);
        touch = hn::IfThenElse(hn::And(doubtful, within), after.along, touch);
    }
    return touch;
}

/// Metres to what each ray hits, or `skyward`. A ray goes on behind whatever it does not touch; but
/// what looks large is taken to be deep too, and a ray that may be inside it gets 0.
HWY_NOINLINE inline Floats march(const Screen& screen, const MarchRays& rays, int most_steps) {
    constexpr float least_stride = 4;  // Pixels.
    const Floats zero = splat(0.0F);
    const Floats one = splat(1.0F);
    const Vectors from = transformed(screen.now.matrix, rays.origin);
    const Vectors heading = transformed(screen.now.matrix, rays.direction);
    // A ray that comes back stops short of the eye's plane.
    const Floats most_return = from.z * splat(-0.9F);
    const Floats reach =
        hn::IfThenElse(heading.z * splat(skyward) < most_return, most_return / heading.z, splat(skyward));
    const Vectors start = flattened(from);
    const Vectors end = flattened(fused(heading, reach, from));
    const RayImage image{screen.depths, start, end - start};
    const auto room = [&](Floats place, Floats change, int side) HWY_ATTR {
        const Floats gap = hn::IfThenElse(change > zero, splat(static_cast<float>(side - 1)) - place, place);
        return (gap + one) / hn::Max(hn::Abs(change), splat(1e-6F));
    };
    const Floats last = hn::Min(one, hn::Min(room(start.x, image.course.x, screen.depths.width()),
                                             room(start.y, image.course.y, screen.depths.height())));
    const Floats pixels = hn::Max(hn::Max(hn::Abs(image.course.x), hn::Abs(image.course.y)), splat(1e-6F));
    const Floats stride =
        hn::Max(last * splat(1 / static_cast<float>(most_steps)), splat(least_stride) / pixels);

    constexpr float depth_to_width = 0.7F;
    const Floats growth = stride * pixels * splat(screen.pixel_size * depth_to_width);

    FloatMask going = rays.wanted;
    FloatMask lost = hn::FirstN(floats, 0);
    Floats clearance = zero;  // Behind the thing that hides it, as a difference of nearness.
    Floats hit = splat(-1.0F);
    MarchSample before = image.at(zero);
    before.surface = hn::Min(before.surface, before.ray);
    Floats next = stride * (one - rays.lag);
    // Each step is in another row, and a branch waits for its depths.
    Floats ahead = next;
    for (int step = 0; step < 3; ++step, ahead = ahead + stride) {
        image.prefetch(hn::Min(ahead, last));
    }
    for (int step = 0; step <= most_steps && any(going); ++step, ahead = ahead + stride) {
        image.prefetch(hn::Min(ahead, last));
        const MarchSample after = image.at(hn::Min(next, last));
        // It is just behind a surface, or has passed the depth of a thing that it has now left.
        const Floats slack =
            hn::IfThenElse(before.behind(), splat(1 + surface_thickness), splat(depth_cliff));
        const FloatMask met = hn::And(after.behind(), after.surface < hn::Max(before.ray, after.ray) * slack);
        const FloatMask left = hn::AndNot(
            before.behind(),
            hn::And(after.surface * splat(depth_cliff) < before.surface, before.surface > after.ray));
        const FloatMask suspect = hn::And(going, hn::Or(met, left));
        if (any(suspect)) {
            hit = hn::Max(hit, find_touch(image, before, after, suspect));
            going = hn::And(going, hit < zero);
        }
        clearance = hn::IfThenElse(before.behind(), hn::NegMulAdd(after.surface, growth, clearance),
                                   after.surface - after.ray);
        lost = hn::Or(lost, hn::And(going, hn::And(after.behind(), clearance < zero)));
        going = hn::AndNot(lost, hn::And(going, next < last));
        before = after;
        next = next + stride;
    }
    return hn::IfThenElse(hit >= zero, reach * hit * end.z / lerp(start.z, end.z, hit),
                          hn::IfThenZeroElse(lost, splat(skyward)));
}

struct ScreenLight {
    Vectors light;  ///< Already multiplied by `share`.
    Floats share;   ///< How much of the ray's light the screen can give.
};

/// The light `length` metres along each ray. One that is `skyward` gets only what is sky, and one of 0
/// nothing.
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
    const FloatMask valid = hn::And(hn::Min(shown, length) > splat(0.0F), end.z < splat(1e3F));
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

/// Asks for most of what light_on_screen() will read.
HWY_INLINE void prefetch_light(const Screen& screen, const Vectors& origin, const Vectors& direction,
                               Floats length) {
    const Vectors end = seen_by(screen.pictured, fused(direction, length, origin));
    const ImageView<const std::int32_t> picture = screen.picture->view();
    const RecordPlaces<std::int32_t> places(nearest_pixel(picture, end.x, end.y - splat(0.5F)));
    places.prefetch(picture.data());
    places.prefetch(picture.data() + picture.stride());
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
