#include <numbers>

#include <retroraster/weather/wet_body.hpp>

#include "common/cycles.hpp"

namespace rr::fx {

float blade_angle(const Wiper& wiper, double seconds) {
    constexpr float pi = std::numbers::pi_v<float>;
    return wiper.running ? wiper.sweep * pi / 360 * (1 - math::cos(2 * pi * phase_of(seconds, wiper.period)))
                         : 0;
}

}  // namespace rr::fx
