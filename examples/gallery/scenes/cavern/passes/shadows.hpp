#pragma once

#include <retroraster/classic/blob_shadows.hpp>
#include <retroraster/classic/cast_shadows.hpp>

#include "frame/gx_scene.hpp"
#include "scenes/cavern/rules/walker.hpp"

namespace gallery::cavern {

/// The jars' shadows and the robot's. Each draw follows its own switches and parameters.
class Shadows {
public:
    /// `level` must outlive it.
    explicit Shadows(const Level& level);

    /// `robot` holds it alone.
    void draw_silhouette(const Shot& shot, rr::GxRenderer& renderer, rr::Scene& robot, const Stance& stance,
                         const rr::Light& light);
    void draw_cast(const Shot& shot, const rr::fx::Canvas& canvas) const;
    void draw_blobs(const Shot& shot, const rr::fx::Canvas& canvas);

private:
    const Level& level_;
    std::vector<rr::fx::CollisionTriangle> floors_;
    rr::fx::CastShadows cast_;
    rr::fx::BlobShadows blobs_;
};

}  // namespace gallery::cavern
