#pragma once

// The checks of descriptions and arguments. Each throws Error that names the field. NaN passes none.

#include <string_view>

namespace rr {

/// Far more metres, seconds or metres a second than any scene has, yet safe to square in a float.
inline constexpr double largest_quantity = 1e9;

void require_within(std::string_view field, double value, double low, double high);
/// From a millionth to largest_quantity.
void require_positive(std::string_view field, double value);
void require_not_negative(std::string_view field, double value);
/// Within largest_quantity of 0.
void require_finite(std::string_view field, double value);

template <typename Vector>
    requires requires { Vector::length(); }
void require_finite(std::string_view field, const Vector& value) {
    for (int axis = 0; axis < Vector::length(); ++axis) {
        require_finite(field, value[axis]);
    }
}

}  // namespace rr
