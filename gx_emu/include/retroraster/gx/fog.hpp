#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/color.hpp>
#include <retroraster/core/fixed.hpp>
#include <retroraster/gx/transform.hpp>

namespace rr::gx {

/// How much fog there is at f, which runs from 0 where fog starts to 1 where it ends.
enum class FogCurve : std::uint8_t {
    off = 0,
    linear = 2,
    exp = 4,       ///< 1 - 2^(-8 f)
    exp2,          ///< 1 - 2^(-8 f^2)
    reverse_exp,   ///< 2^(-8 (1 - f))
    reverse_exp2,  ///< 2^(-8 (1 - f)^2)
};

/// Makes fog depend on distance from the eye instead of depth, across the screen, so that it stays put when
/// the camera turns.
struct FogRange {
    /// From 0 to just under 16.
    using Factor = Fixed<8, std::uint16_t>;
    static constexpr int pixels_per_factor = 32;

    int centre = 320;  ///< The screen column that the camera looks along.
    /// What depth is multiplied by 32, 64 and so on pixels from the centre. Past the last, it goes on growing
    /// at the same rate.
    std::array<Factor, 10> factors{};

    static FogRange of(const Projection& projection, const Viewport& viewport);

    bool operator==(const FogRange&) const = default;
};

/// Fog as the hardware holds it. For a pixel of depth z, f is `a * max_depth / (b - (z >> shift)) - c` in
/// perspective, and else `a * z / max_depth - c`.
struct Fog {
    FogCurve curve = FogCurve::off;
    Rgb8 color{};
    Projection::Type projection = Projection::Type::perspective;
    float a = 0;  ///< The hardware keeps 11 bits of the mantissas of a and c.
    float c = 0;
    std::uint32_t b = 0;     ///< 24 bits.
    std::uint8_t shift = 0;  ///< 5 bits.
    std::optional<FogRange> range{};

    /// Fog from `start` to `end`, distances along the view, for a viewport with the whole range of depths.
    static Fog between(FogCurve curve, float start, float end, Rgb8 color, const Projection& projection);

    bool operator==(const Fog&) const = default;
};

}  // namespace rr::gx
