#pragma once

// Round pools of light that fade with distance. The console could not do this: each pixel's position is
// rebuilt from the depth buffer. Draw it after the terrain.

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/classic/light_volumes.hpp>

namespace rr::fx {

struct DepthLightDescription {
    Rgb8 color{79, 216, 224};
    /// The share of `color` that is added at the centre, up to 4. At the distance d it is
    /// (1 - (d / radius)^2)^2 of that. All the lights together add at most `color`.
    float brightness = 0.8F;
    float flicker = 0;  ///< How far brightness strays, as a share of it, up to 1.
    std::uint32_t seed = 0;
};

class DepthLight {
public:
    explicit DepthLight(const DepthLightDescription& description = {});

    void set(const DepthLightDescription& description);
    [[nodiscard]] const DepthLightDescription& description() const { return description_; }

    void update(double time, std::span<const LightVolume> lights);
    /// If a light is in view, this waits for the drawing so far.
    void draw(const Canvas& canvas);

private:
    /// A light that is in view.
    struct Lamp {
        Rect area;
        glm::vec3 position;  ///< In eye space.
        float radius;
        float brightness;
    };
    class Meter;

    DepthLightDescription description_;
    double time_ = 0;
    std::vector<LightVolume> lights_;
    std::vector<Lamp> lamps_;
    /// The light on squares of the frame, a texel to a pixel. One size serves however the camera moves.
    std::vector<gx::Texture> patches_;
    std::vector<std::byte> texels_;  ///< For a grid of them.
};

}  // namespace rr::fx
