#pragma once

#include <optional>

#include "atmosphere/geometry/matte_lighting.hpp"
#include "weather/bake/probe_light.hpp"
#include "weather/reflections/reflections.hpp"
#include "weather/wetness/wetting.hpp"

namespace rr::fx::weather {

/// What a WeatherRenderer has been told, and has checked.
struct WetSettings {
    Weather weather{};
    WetTechniques techniques{};
    SurfaceView view = SurfaceView::lit;
    std::vector<AreaLight> area_lights{};
    LightBake bake{};
    std::shared_ptr<const RayTracer> tracer{};
};

/// Takes each tile through the stages: water, bounced light, reflections and the lighting model.
class WetLighting final : public atmos::Lighting {
public:
    WetLighting(const atmos::Workers& workers, const Execution& execution);

    WetSettings settings;
    Wetting wetting;

    [[nodiscard]] atmos::SurfacePlanes planes() const override;
    atmos::LightingAdditions prepare(const atmos::UnlitScene& scene) override;
    void shade(atmos::SurfaceTile& tile, atmos::Colors& light) const override;

private:
    ProbeLight probes_;
    Reflections reflections_;
    atmos::MatteLighting matte_;
    std::optional<atmos::UnlitScene> scene_;
    std::optional<WetFrame> frame_;
    const atmos::Overlay* recorder_ = nullptr;
};

}  // namespace rr::fx::weather
