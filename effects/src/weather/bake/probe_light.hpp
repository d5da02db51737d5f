#pragma once

#include <memory>

#include "weather/common/wet_frame.hpp"
#include "weather/wetness/scouts.hpp"

namespace rr::fx::weather {

/// The baked probes, at the frame's hour and under its clouds.
class ProbeLight {
public:
    explicit ProbeLight(const atmos::Workers& workers);
    ~ProbeLight();

    void prepare(const WetFrame& frame);
    /// What that comes to. Points then count from the eye of the surroundings' view.
    void prepare(const LightBake& bake, const atmos::Surroundings& surroundings);

    /// `ambient` comes in as the radiance that a white matte surface with each normal has under the open sky,
    /// and leaves as the place's own. `openness` gets the share of the sky that shows. Without probes the
    /// first stays and the second is 1. Any thread may ask at once.
    void light(const atmos::Points& points, const atmos::Triples& normals, atmos::Colors& ambient,
               atmos::Values& openness) const;
    /// The same for a tile, whose pixels share what their scouts find.
    void light(const atmos::SurfaceTile& tile, const Scouts& scouts, atmos::Colors& ambient,
               atmos::Values& openness) const;
    /// Null without probes.
    [[nodiscard]] const atmos::AmbientSource* on_fog() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace rr::fx::weather
