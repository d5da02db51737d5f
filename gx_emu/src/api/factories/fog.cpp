#include <retroraster/gx/fog.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>

#include <retroraster/fail.hpp>

#include "api/check.hpp"

namespace rr::gx {
namespace {

/// The nearest float with 11 bits of mantissa after the leading one.
float nearest_held(double value) {
    int exponent = 0;
    const double mantissa = std::frexp(value, &exponent);
    return static_cast<float>(std::ldexp(std::round(std::ldexp(mantissa, 12)), exponent - 12));
}

}  // namespace

Fog Fog::between(FogCurve curve, float start, float end, Rgb8 color, const Projection& projection) {
    check("start", start);
    check("end", end);
    check("projection", projection);
    if (start == end) {
        fail("the fog's start and end are both {}; move them apart", start);
    }
    const double length = double{end} - start;
    const double scale = projection.scale.z;
    const double shift = projection.shift.z;
    Fog fog{.curve = curve, .color = color, .projection = projection.type};
    if (projection.type == Projection::Type::perspective) {
        // With z from 0 to 1, the distance is -shift / (1 - scale - z).
        double b = (1 - scale) * max_depth;
        for (; b > max_depth && fog.shift < 31; b /= 2) {
            ++fog.shift;
        }
        fog.a = nearest_held(std::ldexp(-shift / length, -fog.shift));
        fog.b = static_cast<std::uint32_t>(std::clamp<double>(std::round(b), 0, max_depth));
        fog.c = nearest_held(start / length);
    } else {
        // The distance is (1 + shift - z) / scale.
        if (scale == 0) {
            refuse("projection.scale.z",
                   "is 0, so depth tells nothing of distance; give the projection some depth");
        }
        fog.a = nearest_held(-1 / scale / length);
        fog.c = nearest_held((start - (1 + shift) / scale) / length);
    }
    check("fog", fog);
    return fog;
}

// Documented: the table of the SDK's GXInitFogAdjTable, which takes an orthographic view as 60 degrees wide.
FogRange FogRange::of(const Projection& projection, const Viewport& viewport) {
    check("projection", projection);
    check("viewport", viewport);
    const bool perspective = projection.type == Projection::Type::perspective;
    const double focal_length =
        (perspective ? double{projection.scale.x} : std::numbers::sqrt3) * viewport.scale.x;
    if (focal_length == 0) {
        throw Error("projection.scale.x or viewport.scale.x is 0; give the view some width");
    }
    const double axis = perspective ? -projection.shift.x : projection.shift.x;
    const double centre = std::round(viewport.centre.x + axis * viewport.scale.x);
    FogRange range{.centre =
                       static_cast<int>(std::clamp<double>(centre, screen_range.least, screen_range.most))};
    int pixels = 0;
    for (Factor& factor : range.factors) {
        pixels += pixels_per_factor;
        const double tangent = pixels / focal_length;
        const double secant = std::sqrt(1 + tangent * tangent);
        factor = Factor::from_raw(static_cast<std::int64_t>(std::min(secant * Factor::scale, 4095.0)));
    }
    return range;
}

}  // namespace rr::gx
