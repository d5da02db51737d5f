#pragma once

#include <numbers>

namespace rr::gx {

/// Of 0 to 90 degrees. It sums the Taylor series, because the C library's last bit differs between machines.
constexpr double sine_of_degrees(double degrees) {
    const double angle = degrees * std::numbers::pi / 180;
    double sum = 1;
    for (int power = 21; power > 1; power -= 2) {
        sum = 1 - sum * angle * angle / (power * (power - 1));
    }
    return sum * angle;
}

constexpr double cosine_of_degrees(double degrees) {
    return sine_of_degrees(90 - degrees);
}

}  // namespace rr::gx
