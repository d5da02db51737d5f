#include "weather/lighting/wet_lighting.hpp"

namespace rr::fx::weather {

WetLighting::WetLighting(const atmos::Workers& workers, const Execution& execution)
    : wetting(workers, execution), probes_(workers), reflections_(workers), matte_(workers.isa) {}

atmos::SurfacePlanes WetLighting::planes() const {
    atmos::SurfacePlanes planes = wetting.planes();
    planes.geometric_normal = planes.normal_maps = planes.finish = planes.occlusion = true;
    return planes;
}

atmos::LightingAdditions WetLighting::prepare(const atmos::UnlitScene& scene) {
    const WetFrame& frame = frame_.emplace(WetFrame{
        scene_.emplace(scene), settings.weather, settings.techniques, settings.bake, settings.tracer.get()});
    wetting.prepare(frame);
    probes_.prepare(frame);
    reflections_.prepare(frame, probes_);
    matte_.prepare(scene);
    recorder_ = reflections_.recorder();
    return {probes_.on_fog(), {&recorder_, recorder_ == nullptr ? 0U : 1U}};
}

void WetLighting::shade(atmos::SurfaceTile& tile, atmos::Colors& light) const {
    WetPlanes wet;
    wetting.apply(tile, wet);
    matte_.shade(tile, light);
}

}  // namespace rr::fx::weather
