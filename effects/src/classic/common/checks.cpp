#include "classic/common/checks.hpp"

#include <cmath>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

namespace rr::fx {

void require_within(std::string_view field, double value, double low, double high) {
    if (!(value >= low && value <= high)) {
        fail("{} is {:g}, but must be from {:g} to {:g}", field, value, low, high);
    }
}

void require_positive(std::string_view field, double value) {
    require_within(field, value, 1e-6, largest_quantity);
}

void require_not_negative(std::string_view field, double value) {
    require_within(field, value, 0, largest_quantity);
}

void require_finite(std::string_view field, double value) {
    require_within(field, value, -largest_quantity, largest_quantity);
}

void require_finite(std::string_view field, glm::vec3 value) {
    for (int axis = 0; axis < 3; ++axis) {
        require_finite(field, value[axis]);
    }
}

float phase_of(double time, double period) {
    const double cycles = time / period;
    return math::fract(static_cast<float>(cycles - std::floor(cycles)));
}

}  // namespace rr::fx
