#include <retroraster/gx/tev.hpp>

#include <cmath>

#include <retroraster/core/error.hpp>

#include "api/check.hpp"

namespace rr::gx {

TevStage TevStage::replace(std::uint8_t texture, std::uint8_t texcoord) {
    return {.color = {.d = ColorInput::texture},
            .alpha = {.d = AlphaInput::texture},
            .texture = texture,
            .texcoord = texcoord};
}

TevStage TevStage::modulate(std::uint8_t texture, std::uint8_t texcoord) {
    return {.color = {.b = ColorInput::texture, .c = ColorInput::raster},
            .alpha = {.b = AlphaInput::texture, .c = AlphaInput::raster},
            .texture = texture,
            .texcoord = texcoord};
}

TevStage TevStage::decal(std::uint8_t texture, std::uint8_t texcoord) {
    return {.color = {.a = ColorInput::raster, .b = ColorInput::texture, .c = ColorInput::texture_alpha},
            .texture = texture,
            .texcoord = texcoord};
}

IndirectMatrix IndirectMatrix::of(const std::array<std::array<float, 3>, 2>& rows) {
    check("rows", rows);
    // The smallest exponent at which every element fits keeps the most bits.
    for (IndirectMatrix matrix{.exponent = -17}; matrix.exponent <= 14; ++matrix.exponent) {
        bool fits = true;
        for (std::size_t index = 0; index < 6 && fits; ++index) {
            const double raw = std::round(
                std::ldexp(double{rows[index / 3][index % 3]}, Element::fraction_bits - matrix.exponent));
            fits = raw >= -Element::scale && raw < Element::scale;
            matrix.rows[index / 3][index % 3] = Element::from_raw(fits ? static_cast<std::int64_t>(raw) : 0);
        }
        if (fits) {
            return matrix;
        }
    }
    throw Error("rows has an element too large for an indirect matrix; keep each from -16384 to 16368");
}

}  // namespace rr::gx
