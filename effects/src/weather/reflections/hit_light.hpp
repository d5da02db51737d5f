#pragma once

#include <span>

#include "atmosphere/geometry/matte_lighting.hpp"
#include "weather/bake/probe_light.hpp"
#include "weather/reflections/cube_kernels.hpp"

namespace rr::fx::weather {

/// Lights what rays have hit as matte surfaces: by the key light, the sky, the probes, the lamps and their
/// own emission. Any thread may ask at once.
class HitLight {
public:
    explicit HitLight(Isa isa);

    /// Both must last as long as the frame.
    void prepare(const WetFrame& frame, const ProbeLight& probes);

    /// The light that comes back along a batch of rays, through the fog; 0 where nothing was hit. The rays
    /// start from places relative to the eye.
    void shade(const atmos::Points& origins, const atmos::Triples& directions, std::span<const RayHit> hits,
               atmos::Colors& light) const;
    void add_fog(const Sightlines& lines, atmos::Colors& light) const;

private:
    CubeKernels kernels_;
    atmos::MatteLighting matte_;
    const atmos::Surroundings* surroundings_ = nullptr;
    const atmos::FogField* fog_ = nullptr;
    const ProbeLight* probes_ = nullptr;
};

inline glm::vec3 triple_at(const atmos::Triples& triples, std::size_t at) {
    return {triples.x[at], triples.y[at], triples.z[at]};
}

inline void set_triple(atmos::Triples& triples, std::size_t at, glm::vec3 value) {
    triples.x[at] = value.x;
    triples.y[at] = value.y;
    triples.z[at] = value.z;
}

inline bool has_hit(const RayHit& hit) {
    return hit.distance < atmos::endless;
}

}  // namespace rr::fx::weather
