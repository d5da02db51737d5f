#pragma once

#include <memory>

#include <retroraster/weather/rainfall.hpp>

#include "weather/common/tempest_frame.hpp"

namespace rr::fx::weather {

/// The rain round the viewer. Its curtains are an overlay; its drops and splashes retouch the print.
class Shower {
public:
    explicit Shower(const atmos::Workers& workers);
    ~Shower();

    /// Throws Error, naming the field, and changes nothing, if a value is out of range.
    void set(const Rainfall& rainfall);
    /// `flash` is the radiance that lightning gives a white surface. Null if there are no curtains to draw.
    const atmos::Overlay* prepare(const TempestFrame& frame, glm::vec3 flash);
    /// Whether the last frame had drops. They go on for a moment after the weather has turned dry.
    [[nodiscard]] bool falls() const;

private:
    class Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::weather
