#include "frame/settings.hpp"

#include <cmath>

#include "frame/named.hpp"

namespace gallery {

char key_of_switch(std::span<const Switch> switches, std::size_t index) {
    constexpr std::string_view digits = "1234567890";
    return switches[index].key == 0 && index < digits.size() ? digits[index] : switches[index].key;
}

Settings::Settings(std::span<const Switch> switches, std::span<const Parameter> parameters)
    : switches_(switches), parameters_(parameters) {
    for (const Switch& which : switches) {
        on_.push_back(which.initial);
    }
    for (const Parameter& parameter : parameters) {
        values_.push_back(parameter.initial);
    }
}

bool Settings::on(std::string_view name) const {
    return on_[index_of(switches_, name, "switch")];
}

void Settings::turn(std::string_view name, bool on) {
    on_[index_of(switches_, name, "switch")] = on;
}

float Settings::value(std::string_view name) const {
    return values_[index_of(parameters_, name, "parameter")];
}

void Settings::set(std::string_view name, float value) {
    const std::size_t index = index_of(parameters_, name, "parameter");
    const Parameter& parameter = parameters_[index];
    if (std::isnan(value) || value < parameter.least || value > parameter.most) {
        throw rr::Error(
            fmt::format("{} cannot be {}; use {} to {}", name, value, parameter.least, parameter.most));
    }
    if (!parameter.choices.empty() && value != std::floor(value)) {
        throw rr::Error(fmt::format("{} cannot be {}; use a whole number", name, value));
    }
    values_[index] = value;
}

}  // namespace gallery
