#pragma once

#include <retroraster/weather/rainfall.hpp>

#include "weather/tempest/tempest_frame.hpp"

namespace rr::fx::weather {

/// The rain round the viewer.
class Shower {
public:
    explicit Shower(const atmos::Workers& /*workers*/) {}

    void set(const Rainfall& rainfall) { rainfall_ = rainfall; }
    /// `flash` is the radiance that lightning gives a white surface. Null if there is nothing to draw.
    const atmos::Overlay* prepare(const TempestFrame& /*frame*/, glm::vec3 /*flash*/) { return nullptr; }

private:
    Rainfall rainfall_;
};

}  // namespace rr::fx::weather
