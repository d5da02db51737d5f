#pragma once

#include <retroraster/kit/scene.hpp>

#include "frame/report.hpp"
#include "scenes/cavern/rules/level.hpp"

namespace gallery::cavern {

/// All of the cavern but the robot and the effects, by the pass that draws it.
class Scenery {
public:
    /// `level` must outlive it.
    explicit Scenery(const Level& level);

    /// What shadows and pools of light fall on. `torchlit` paints all of it as if by a torch, for a dark room
    /// to dim.
    void add_terrain(rr::Scene& scene, Report& report, bool torchlit) const;
    /// They have normals, for the toon ramp.
    void add_jar(rr::Scene& scene, Report& report, std::size_t index) const;
    /// What shines by itself: the torches, the falls, the crystal and embers.
    void add_fires(rr::Scene& scene, Report& report, double time) const;

private:
    struct Part {
        std::string_view name;
        rr::Mesh mesh;
        rr::Material material;
    };

    void add_flames(rr::Scene& scene, Report& report, double time) const;
    void add_embers(rr::Scene& scene, Report& report, double time) const;

    const Level& level_;
    std::vector<Part> terrain_;
    Part lavafalls_;
    rr::Mesh unshaded_;
    std::array<rr::Mesh, 2> jars_;
    rr::Mesh crystal_;
    rr::Material flame_;
    rr::Material glow_;
};

}  // namespace gallery::cavern
