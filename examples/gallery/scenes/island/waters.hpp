#pragma once

// The sea, and the effects that lie on it.

#include <vector>

#include <retroraster/classic/sea.hpp>
#include <retroraster/classic/shore.hpp>
#include <retroraster/classic/water_edge.hpp>
#include <retroraster/classic/wave_particles.hpp>

#include "scenes/island/moment.hpp"
#include "scenes/island/world/land.hpp"

namespace gallery::island {

class Waters {
public:
    /// `land` must outlive it.
    explicit Waters(const Land& land);

    [[nodiscard]] const rr::fx::Sea& sea() const { return sea_; }

    /// It comes first in a frame, since the others lie on its swell.
    void draw_sea(const Moment& now);
    void draw_wake(const Moment& now);
    void draw_shore(const Moment& now);
    void draw_edges(const Moment& now);

private:
    struct Edge {
        rr::fx::WaterEdgeDescription description;
        rr::fx::WaterEdge effect;
        vec3 middle;
        float radius;
    };

    // Descriptions that hold vectors are kept, since to copy one would allocate.
    rr::fx::SeaDescription sea_description_;
    rr::fx::ShoreDescription shore_description_;
    rr::fx::Sea sea_;
    rr::fx::Shore shore_;
    rr::fx::WaveParticles wake_;
    rr::fx::WaterEdgeDescription hull_edge_description_;
    rr::fx::WaterEdge hull_edge_;
    std::vector<Edge> edges_;
};

}  // namespace gallery::island
