#pragma once

#include <span>

#include <retroraster/kit/space.hpp>

namespace rr::fx {

struct RayHit {
    float distance = Bounds::infinity;  ///< Infinite if nothing was hit, and then the rest does not count.
    glm::vec3 normal{0, 1, 0};          ///< Of length 1, towards the ray's origin.
    glm::vec3 albedo{0, 0, 0};          ///< Linear.
    glm::vec3 emission{0, 0, 0};        ///< As a material's: what the screen shows, whatever the exposure.
    float roughness = 1;
    bool from_behind = false;  ///< It is the back of something one-sided.
};

/// Finds what rays hit, for bakes and reflections. RayScene is one; an engine can give its own.
class RayTracer {
public:
    virtual ~RayTracer() = default;

    /// Writes a hit for each ray, out to `reach` metres. Any thread may call at once; it must not throw.
    virtual void trace(std::span<const Ray> rays, float reach, std::span<RayHit> hits) const = 0;
};

}  // namespace rr::fx
