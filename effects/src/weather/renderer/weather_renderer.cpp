#include <retroraster/weather/weather_renderer.hpp>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "atmosphere/frame/stage_parts.hpp"
#include "weather/manager/parameters.hpp"
#include "weather/renderer/wet_lighting.hpp"

namespace rr::fx {

struct WeatherRenderer::Parts {
    explicit Parts(const atmos::Stages& stages) : lighting(stages.workers(), stages.parts().execution) {}

    weather::WetLighting lighting;
};

WeatherRenderer::WeatherRenderer(const RendererDescription& description,
                                 const AtmosphereDescription& atmosphere)
    : OutdoorRenderer(description, atmosphere), parts_(std::make_unique<Parts>(this->atmosphere().stages())) {
    set_lighting(parts_->lighting);
}

WeatherRenderer::~WeatherRenderer() = default;

void WeatherRenderer::update(const Weather& weather, const Almanac& almanac) {
    weather::check(weather);
    atmosphere().update(weather.seconds, conditions_of(weather, almanac));
    parts_->lighting.settings.weather = weather;
    lightning().update(weather);
    if (const std::shared_ptr<Ocean>& ocean = parts_->lighting.water.ocean) {
        ocean->update(weather);
    }
}

void WeatherRenderer::set_ocean(std::shared_ptr<Ocean> ocean) {
    parts_->lighting.water.ocean = std::move(ocean);
}

Lightning& WeatherRenderer::lightning() {
    return parts_->lighting.tempest.lightning;
}

void WeatherRenderer::set_techniques(const WetTechniques& techniques) {
    parts_->lighting.settings.techniques = techniques;
}

void WeatherRenderer::set_surface_view(SurfaceView view) {
    if (view > SurfaceView::cube_reflections) {
        fail("the surface view is {}, which is not a SurfaceView", static_cast<int>(view));
    }
    parts_->lighting.settings.view = view;
}

void WeatherRenderer::set_ground(const Ground& ground) {
    parts_->lighting.wetting.set_ground(ground);
}

void WeatherRenderer::set_bodies(std::span<const WetBody> bodies) {
    parts_->lighting.wetting.set_bodies(bodies);
}

void WeatherRenderer::set_area_lights(std::span<const AreaLight> lights) {
    weather::check(lights);
    parts_->lighting.settings.area_lights.assign(lights.begin(), lights.end());
}

void WeatherRenderer::set_bake(LightBake bake) {
    parts_->lighting.settings.bake = std::move(bake);
}

void WeatherRenderer::set_ray_tracer(std::shared_ptr<const RayTracer> tracer) {
    parts_->lighting.settings.tracer = std::move(tracer);
}

void WeatherRenderer::set_rainfall(const Rainfall& rainfall) {
    parts_->lighting.tempest.shower.set(rainfall);
}

std::optional<BodyWetness> WeatherRenderer::wetness_of(std::uint32_t id) const {
    return parts_->lighting.wetting.wetness_of(id);
}

std::span<const StageTime> WeatherRenderer::pass_times() const {
    return parts_->lighting.times();
}

}  // namespace rr::fx
