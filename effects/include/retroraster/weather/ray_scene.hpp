#pragma once

// In retroraster::weather_rays, which needs Embree.

#include <cstddef>
#include <memory>
#include <span>

#include <retroraster/kit/scene.hpp>
#include <retroraster/weather/ray_tracer.hpp>

namespace rr::fx {

/// A copy of a scene's solid surfaces, as they stand, that rays can hit. It leaves out what blends, decals,
/// billboards, backdrops and layers below 0.
class RayScene final : public RayTracer {
public:
    /// A mesh counts each time that it was added.
    static constexpr std::size_t max_triangles = std::size_t{1} << 24;
    /// Larger textures are shrunk to it.
    static constexpr int max_texture_side = 512;

    /// Throws Error if there are too many triangles, or Embree fails.
    explicit RayScene(const Scene& scene);
    ~RayScene() override;

    /// A ray that is not finite hits nothing.
    void trace(std::span<const Ray> rays, float reach, std::span<RayHit> hits) const override;

    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] std::size_t triangle_count() const;

private:
    struct Parts;
    std::unique_ptr<const Parts> parts_;
};

}  // namespace rr::fx
