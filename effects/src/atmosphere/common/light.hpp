#pragma once

#include <algorithm>
#include <array>

#include <retroraster/kit/space.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::atmos {

/// The light at one height, before any shadow. Each is the radiance of a white matte surface.
struct Illumination {
    glm::vec3 direct{0, 0, 0};  ///< Facing the key light.
    glm::vec3 above{0, 0, 0};   ///< Facing up, without the key light.
    glm::vec3 below{0, 0, 0};   ///< Facing down.
    /// Upright, without the key light: facing its way, and facing away.
    glm::vec3 sunward{0, 0, 0};
    glm::vec3 leeward{0, 0, 0};
};

/// The light of a frame. The key light is the sun, or at night the moon; it is dark when they change over.
struct OutdoorLight {
    glm::vec3 to_key{0, 1, 0};
    /// At the eye, or for an eye above the air, at its top. It allows for the clouds overhead, except in
    /// `direct`: their shadow does that.
    Illumination at_eye{};
    Illumination at_ground{};
    /// Without the clouds.
    Illumination at_cloud_bottom{};
    Illumination at_cloud_top{};
    /// The share of the sky that cloud hides from below the layer, and the mean share of the key light that
    /// gets through it.
    float overcast = 0;
    float key_through_clouds = 1;
};

/// Something that keeps the key light from places. Any thread may ask at once.
class Occluder {
public:
    /// Multiplies each point's visibility by what gets past, from 0 to 1.
    virtual void shade(const Points& points, Values& visibility) const = 0;

protected:
    ~Occluder() = default;
};

/// Each is null if it is off or has nothing to cast.
struct Occluders {
    const Occluder* objects = nullptr;
    const Occluder* terrain = nullptr;
    const Occluder* clouds = nullptr;

    void visibility(const Points& points, Values& result) const {
        std::ranges::fill(result, 1.0F);
        for (const Occluder* occluder : {objects, terrain, clouds}) {
            if (occluder != nullptr) {
                occluder->shade(points, result);
            }
        }
    }
};

/// Bounced light, such as baked probes give, which stands in for the sky's in the froxels.
class AmbientSource {
public:
    /// `radiance` comes in as the open sky's mean over all directions, and leaves as the place's own.
    virtual void adjust(const Points& points, Colors& radiance) const = 0;

protected:
    ~AmbientSource() = default;
};

/// Something that adds to the picture once the fog and clouds are in it. Tiles come on any thread.
class Overlay {
public:
    virtual void draw(LightTile& tile) const = 0;

protected:
    ~Overlay() = default;
};

}  // namespace rr::fx::atmos
