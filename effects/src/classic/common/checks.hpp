#pragma once

// The checks of descriptions and arguments. Each throws Error that names the field. NaN passes none.

#include <string_view>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

/// Far more metres, seconds or metres a second than any scene has, yet safe to square in a float.
inline constexpr double largest_quantity = 1e9;

void require_within(std::string_view field, double value, double low, double high);
/// From a millionth to largest_quantity.
void require_positive(std::string_view field, double value);
void require_not_negative(std::string_view field, double value);
/// Within largest_quantity of 0.
void require_finite(std::string_view field, double value);
void require_finite(std::string_view field, glm::vec3 value);

/// How far `time` is through a cycle of `period` seconds, from 0 to under 1. It stays exact after years.
float phase_of(double time, double period);

}  // namespace rr::fx
