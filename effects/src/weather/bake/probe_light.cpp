#include "weather/bake/probe_light.hpp"

namespace rr::fx::weather {

struct ProbeLight::Parts {};

ProbeLight::ProbeLight(const atmos::Workers& /*workers*/) {}

ProbeLight::~ProbeLight() = default;

void ProbeLight::prepare(const WetFrame& /*frame*/) {}

void ProbeLight::light(const atmos::Points& /*points*/, const atmos::Triples& /*normals*/,
                       atmos::Colors& /*ambient*/, atmos::Values& openness) const {
    openness.fill(1);
}

const atmos::AmbientSource* ProbeLight::on_fog() const {
    return nullptr;
}

}  // namespace rr::fx::weather
