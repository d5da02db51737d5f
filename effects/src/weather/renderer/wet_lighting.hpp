#pragma once

#include <optional>
#include <vector>

#include "weather/bake/probe_light.hpp"
#include "weather/lighting/light_sources.hpp"
#include "weather/ocean/water_painter.hpp"
#include "weather/reflections/reflections.hpp"
#include "weather/renderer/pass_clock.hpp"
#include "weather/tempest/tempest.hpp"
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
///
/// As an overlay it draws the views for study. They go over the finished picture, so that they have no fog
/// and the reflections still have the lit scene to mirror.
class WetLighting final : public atmos::Lighting, private atmos::Overlay {
public:
    WetLighting(const atmos::Workers& workers, const Execution& execution);

    WetSettings settings;
    Wetting wetting;
    Tempest tempest;
    ocean::WaterPainter water;

    [[nodiscard]] atmos::SurfacePlanes planes() const override;
    atmos::LightingAdditions prepare(const atmos::UnlitScene& scene) override;
    void shade(atmos::SurfaceTile& tile, atmos::Colors& light) const override;

    [[nodiscard]] std::span<const StageTime> times() const { return clock_.times(); }

private:
    /// Reflections keep the history of one camera, as an atmosphere does.
    struct Mirrors {
        const atmos::Stages* stages;  ///< Only to tell them apart: it may be gone.
        std::unique_ptr<Reflections> reflections;
        std::unique_ptr<ocean::WaterMesh> water_mesh{};
    };

    [[nodiscard]] Reflections& reflections_for(const atmos::Stages& stages);
    void gather_areas(const atmos::UnlitScene& scene);
    /// All the stages before the lighting model.
    void surround(atmos::SurfaceTile& tile, SurfaceView view, WetPlanes& wet, Ambience& ambience,
                  PassClock::Lap& lap) const;
    void shade_solids(atmos::SurfaceTile& tile, atmos::Colors& light) const;
    void show_view(atmos::SurfaceTile& tile, atmos::Colors& light) const;
    void draw(atmos::LightTile& tile) const override;

    atmos::Workers workers_;
    LobeTables tables_;
    ModelKernels model_;
    SourceKernels sources_;
    ProbeLight probes_;
    std::vector<Mirrors> mirrors_;  ///< The frame's own are last.
    mutable PassClock clock_;

    std::optional<atmos::UnlitScene> scene_;
    std::optional<WetFrame> frame_;
    Onlooker onlooker_;
    std::vector<atmos::ShadowedLamp> lamps_;
    std::vector<PlacedArea> areas_;
    std::vector<const atmos::Overlay*> overlays_;
};

}  // namespace rr::fx::weather
