#pragma once

// The one light that shades an actor and casts its shadow. Keep a LightCapture for each actor.

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/kit/light.hpp>

namespace rr::fx {

/// A light that can take an actor over.
struct CapturingLight {
    glm::vec3 position{0, 0, 0};
    float range = 5;
    Rgb8 color{255, 255, 255};
    float intensity = 1;
};

struct LightCaptureDescription {
    enum class Form : std::uint8_t {
        game,     ///< The nearest light that has the actor in range, or else the sun.
        article,  ///< The last light whose range the actor entered, however far away it is by now.
    };

    Form form = Form::game;
    Light sun{};              ///< Only its direction, colour and intensity count.
    float sun_distance = 8;   ///< The sun is eased to and from as a light this far from the actor.
    float half_life = 0.12F;  ///< Seconds in which half the way to a new light is covered. 0 is at once.
};

class LightCapture {
public:
    explicit LightCapture(const LightCaptureDescription& description = {});

    void set(const LightCaptureDescription& description);
    [[nodiscard]] const LightCaptureDescription& description() const { return description_; }

    /// Lights are known by their place in the list. The first update does not ease, nor does one that goes
    /// back in time.
    void update(double time, glm::vec3 actor, std::span<const CapturingLight> lights);

    /// A directional light that shines from its eased `position` at the actor.
    [[nodiscard]] const Light& light() const { return light_; }
    /// The place in the list of the light that has the actor; nothing for the sun.
    [[nodiscard]] std::optional<std::size_t> captor() const { return captor_; }

private:
    /// What is eased.
    struct Source {
        glm::vec3 position{0, 0, 0};
        glm::vec4 color_and_intensity{0, 0, 0, 0};
    };

    [[nodiscard]] std::optional<std::size_t> choose(glm::vec3 actor, std::span<const CapturingLight> lights);

    LightCaptureDescription description_;
    std::optional<double> time_;
    std::optional<std::size_t> captor_;
    std::vector<bool> was_in_range_;
    Source eased_;
    Source gap_;  ///< From the captor to `eased_`.
    Light light_;
};

}  // namespace rr::fx
