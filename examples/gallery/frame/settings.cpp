#include "frame/settings.hpp"

#include <cmath>

#include "frame/named.hpp"

namespace gallery {

Settings::Settings(std::span<const Switch> switches, std::span<const Parameter> parameters)
    : switches_(switches), parameters_(parameters), on_(switches.size(), true) {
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
    values_[index] = value;
}

}  // namespace gallery
