#pragma once

// Everything that moves, as a function of time.

#include <array>

#include <retroraster/classic/blob_shadows.hpp>
#include <retroraster/classic/sea.hpp>
#include <retroraster/kit/scene.hpp>

#include "scenes/island/art/models.hpp"
#include "scenes/island/moment.hpp"
#include "scenes/island/world/scenery.hpp"

namespace gallery::island {

/// From 0 to under 1, once in `period` seconds.
float cycle(double time, double period);

/// Where the skiff is on the map.
vec2 skiff_course(double time);
/// Of length 1.
vec2 skiff_heading(double time);

/// A puffin in the middle of a hop.
struct Hop {
    vec3 ground;
    float height;
    float flap;  ///< Radians by which its wings are spread.
    rr::Transform body;
};

/// The first is the parent, and its chicks follow it.
std::array<Hop, 3> puffins_at(double time, const Land& land);

class Life {
public:
    Life();

    void add_palms(rr::Scene& scene, std::span<const Palm> palms, const Moment& now) const;
    void add_puffin(rr::Scene& scene, const Hop& hop, Detail detail, rr::Style style) const;
    void add_boats(rr::Scene& scene, const rr::fx::Sea& sea, const Moment& now) const;
    void add_gulls(rr::Scene& scene, const Moment& now) const;

private:
    rr::Mesh frond_;
    rr::Mesh coarse_puffin_;
    rr::Mesh fine_puffin_;
    rr::Mesh puffin_wing_;
    rr::Mesh skiff_;
    rr::Mesh buoy_;
    rr::Mesh gull_;
    rr::Mesh gull_wing_;
};

}  // namespace gallery::island
