#pragma once

#include <retroraster/classic/depth_light.hpp>
#include <retroraster/classic/light_capture.hpp>
#include <retroraster/classic/light_volumes.hpp>

#include "frame/gx_scene.hpp"
#include "scenes/cavern/rules/script.hpp"

namespace gallery::cavern {

/// The torches and the crystal, as they light the rock and the actors. Each draw follows its own switches and
/// parameters.
class Lights {
public:
    explicit Lights(const Level& level);

    /// Hands the robot from light to light. After a jump in time, `script` tells where it has been.
    void capture(const Shot& shot, vec3 feet, const Script& script);
    /// What shades the robot and casts its shadow.
    [[nodiscard]] rr::Light robot_light() const;
    /// The nearest to something that stands still.
    [[nodiscard]] rr::Light light_on(vec3 position) const;

    void draw_volumes(const Shot& shot, const rr::fx::Canvas& canvas);
    void draw_crystal_light(const Shot& shot, const rr::fx::Canvas& canvas);

private:
    std::vector<rr::fx::LightVolume> torches_;
    rr::fx::LightVolumes volumes_;
    rr::fx::LightVolume crystal_;
    rr::fx::DepthLight crystal_light_;
    std::vector<rr::fx::CapturingLight> captors_;
    const rr::fx::LightCapture unused_capture_;
    rr::fx::LightCapture capture_;
    std::optional<double> captured_at_;
};

}  // namespace gallery::cavern
