#include <retroraster/checks.hpp>

#include <retroraster/fail.hpp>

namespace rr {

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

}  // namespace rr
