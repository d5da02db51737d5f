#pragma once

// Conversions between the scene's vectors and the console's.

#include <retroraster/psx/gte_math.hpp>

#include "frame/vectors.hpp"

namespace gallery::courtyard {

namespace psx = rr::psx;

/// The GTE's 16-bit vertices then reach 64 m from the origin, in steps of 2 mm.
inline constexpr float units_per_metre = 512;

/// The vertex colour that leaves a texel as it is.
inline constexpr vec3 untinted = hex(0x808080);

inline psx::ShortVector to_units(vec3 metres) {
    const auto units = [](float length) {
        return static_cast<std::int16_t>(nearest(length * units_per_metre));
    };
    return {units(metres.x), units(metres.y), units(metres.z)};
}

inline psx::Vector3<psx::Fixed12> to_fixed(vec3 vector) {
    const auto fixed = [](float value) {
        return psx::Fixed12::from_raw(nearest(std::clamp(value, -7.99F, 7.99F) * psx::Fixed12::scale));
    };
    return {fixed(vector.x), fixed(vector.y), fixed(vector.z)};
}

/// The same numbers as floats: units stay units.
inline vec3 to_vec3(psx::ShortVector vector) {
    return {vector.x, vector.y, vector.z};
}

}  // namespace gallery::courtyard
