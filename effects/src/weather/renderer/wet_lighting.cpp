#include "weather/renderer/wet_lighting.hpp"

#include <algorithm>

#include "atmosphere/geometry/surface_set.hpp"

namespace rr::fx::weather {
namespace {

/// Beyond this many atmospheres, the one that has gone unused longest loses its reflections' history.
constexpr std::size_t most_cameras = 8;

Onlooker onlooker_of(const atmos::SurfaceSet::Settings& settings) {
    const atmos::Viewpoint& from = settings.from;
    const Onlooker usual;
    if (from.projection.orthographic) {
        return {.position = -from.axes[2], .nearness = 0};
    }
    // A reflection turns twice as far as the facet does.
    const float half_pixel = 0.5F / std::min(from.projection.focal[0], from.projection.focal[1]);
    return {.position = glm::vec3(from.origin) - settings.eye,
            .least_width = std::clamp(half_pixel, usual.least_width, 0.05F)};
}

/// Flames and sparks come in tiles of their own, which need none of the stages.
bool any_lit(const atmos::SurfaceTile& tile) {
    const std::span<const atmos::Paint> paints = tile.set->paints();
    return std::ranges::any_of(std::span(tile.surface).first(tile.position.count), [&](std::int32_t surface) {
        return surface != atmos::no_surface && paints[surface].lit;
    });
}

/// The clock is too slow to read for every tile, so one in a few stands for them all.
float timing_weight(Point corner, int threads) {
    constexpr int period = 4;
    const bool timed =
        (corner.x / atmos::LightTile::width + corner.y / atmos::LightTile::height) % period == 0;
    return timed ? period / static_cast<float>(threads) : 0;
}

}  // namespace

WetLighting::WetLighting(const atmos::Workers& workers, const Execution& execution)
    : wetting(workers, execution),
      tempest(workers),
      water(workers),
      workers_(workers),
      tables_(workers.scheduler),
      model_(model_kernels_for(workers.isa)),
      sources_(source_kernels_for(workers.isa)),
      probes_(workers) {
    settings.area_lights.reserve(max_area_lights);
    areas_.reserve(max_area_lights);
    lamps_.reserve(max_lamps);
    overlays_.reserve(8);
}

atmos::SurfacePlanes WetLighting::planes() const {
    atmos::SurfacePlanes planes = Wetting::planes();
    planes.geometric_normal = planes.normal_maps = planes.finish = planes.occlusion = true;
    return planes;
}

Reflections& WetLighting::reflections_for(const atmos::Stages& stages) {
    const auto known = std::ranges::find(mirrors_, &stages, &Mirrors::stages);
    if (known != mirrors_.end()) {
        std::rotate(known, known + 1, mirrors_.end());
    } else {
        if (mirrors_.size() == most_cameras) {
            mirrors_.erase(mirrors_.begin());
        }
        mirrors_.push_back({&stages, std::make_unique<Reflections>(workers_)});
    }
    return *mirrors_.back().reflections;
}

void WetLighting::gather_areas(const atmos::UnlitScene& scene) {
    const View& view = scene.surroundings.moment.view;
    areas_.clear();
    for (const AreaLight& light : settings.area_lights) {
        const PlacedArea area(light, view.eye());
        if (settings.techniques.area_lights && light.radiance != glm::vec3(0) &&
            (!scene.has_sky || view.sees(light.center, area.radius))) {
            areas_.push_back(area);
        }
    }
}

atmos::LightingAdditions WetLighting::prepare(const atmos::UnlitScene& scene) {
    const WetFrame& frame = frame_.emplace(WetFrame{
        scene_.emplace(scene), settings.weather, settings.techniques, settings.bake, settings.tracer.get()});
    if (scene.has_sky || scene.solids.settings().from.projection.orthographic) {
        clock_.reset();
        tempest.flash.rest();
    }
    PassClock::Lap lap(clock_, 1);
    wetting.show_rain_shadow(settings.view == SurfaceView::rain_shadow ||
                             settings.weather.parameters.rain > 0 || tempest.shower.falls());
    wetting.prepare(frame);
    lap.finish(WetPass::wetness_upkeep);
    probes_.prepare(frame);
    lap.finish(WetPass::probe_upkeep);
    Reflections& reflections = reflections_for(scene.stages);
    water.flood(frame, mirrors_.back().water_mesh);
    lap.finish(WetPass::water_mesh);
    reflections.prepare(frame, probes_);
    lap.finish(WetPass::reflection_upkeep);
    onlooker_ = onlooker_of(scene.solids.settings());
    atmos::gather_lamps(scene, lamps_, highlight_reach);
    gather_areas(scene);
    lap.finish(WetPass::lighting_model);
    water.light_by(reflections, lamps_);
    reflections.trace(frame, *this);
    water.light_by(reflections, lamps_);
    lap.finish(WetPass::reflection_upkeep);

    overlays_.clear();
    if (const atmos::Overlay* const recorder = reflections.recorder()) {
        overlays_.push_back(recorder);
    }
    bool cloud_scattering = false;
    if (settings.view != SurfaceView::lit) {
        overlays_.push_back(this);
    } else if (scene.has_sky) {
        cloud_scattering = tempest.prepare({scene.stages, scene.surroundings, settings.weather,
                                            scene.target.depths(), wetting.rain_shadow()},
                                           overlays_);
    }
    if (const atmos::Overlay* const murk = water.murk()) {
        overlays_.push_back(murk);
    }
    return {probes_.on_fog(), overlays_, cloud_scattering};
}

void WetLighting::surround(atmos::SurfaceTile& tile, SurfaceView view, WetPlanes& wet, Ambience& ambience,
                           PassClock::Lap& lap) const {
    wetting.apply(tile, wet);
    lap.finish(WetPass::wetting);
    model_.steady_highlights(onlooker_, tile);
    sources_.open_sky(scene_->surroundings, tile, ambience.ambient);
    lap.finish(WetPass::lighting_model);
    probes_.light(tile, wet.scouts, ambience.ambient, ambience.openness);
    lap.finish(WetPass::probes);
    mirrors_.back().reflections->gather(tile, ambience.openness, view, ambience.mirrored);
    lap.finish(WetPass::reflections);
}

void WetLighting::shade(atmos::SurfaceTile& tile, atmos::Colors& light) const {
    water.shade(tile, tempest.flash, light, [&] { shade_solids(tile, light); });
}

void WetLighting::shade_solids(atmos::SurfaceTile& tile, atmos::Colors& light) const {
    if (settings.view != SurfaceView::lit && !scene_->has_sky) {
        light = {};
        show_view(tile, light);
        return;
    }
    if (!any_lit(tile)) {
        light = {};
        sources_.glow(tile, scene_->surroundings.exposure, light);
        return;
    }
    PassClock::Lap lap(clock_, timing_weight(tile.corner, workers_.scheduler.thread_count()));
    WetPlanes wet;
    Ambience ambience;
    surround(tile, SurfaceView::lit, wet, ambience, lap);

    const WetTechniques& techniques = settings.techniques;
    Response response;
    model_.describe(tables_, onlooker_, {techniques.multiple_scattering, techniques.translucent_foliage},
                    wet.foliage, tile, response);
    const Receiver receiver{tables_, model_, tile, response};
    sources_.outdoors(receiver, scene_->surroundings, ambience, light);
    sources_.lamps(receiver, lamps_, light);
    sources_.areas(receiver, areas_, light);
    if (tempest.flash.shines()) {
        const FlashedSurfaces flashed{tile.position,          tile.normal,       response.diffuse_albedo,
                                      response.glossy_albedo, tile.roughness,    &ambience.openness,
                                      &wet.exposure,          &ambience.mirrored};
        if (!scene_->has_sky) {
            tempest.flash.add_light(flashed, light);
        } else if (tile.whole) {
            tempest.flash.light_tile(tile.corner, flashed);
        }
    }
    sources_.glow(tile, scene_->surroundings.exposure, light);
    lap.finish(WetPass::lighting_model);
}

void WetLighting::show_view(atmos::SurfaceTile& tile, atmos::Colors& light) const {
    PassClock::Lap untimed(clock_, 0);
    WetPlanes wet;
    Ambience ambience;
    surround(tile, settings.view, wet, ambience, untimed);
    const auto show_grey = [&](const atmos::Values& grey) {
        sources_.show_grey(tile, grey, scene_->surroundings.exposure, light);
    };
    switch (settings.view) {
    case SurfaceView::wetness:
        show_grey(wet.wetness);
        break;
    case SurfaceView::rain_shadow:
        show_grey(wet.exposure);
        break;
    case SurfaceView::porosity:
        show_grey(wet.porosity);
        break;
    case SurfaceView::roughness:
        show_grey(tile.roughness);
        break;
    case SurfaceView::bounced_light:
        sources_.show_light(tile, ambience.ambient, light);
        break;
    default:
        sources_.show_light(tile, ambience.mirrored, light);
    }
}

void WetLighting::draw(atmos::LightTile& tile) const {
    atmos::SurfaceTile surfaces;
    scene_->solids.resolve(scene_->target, {tile.left, tile.top}, surfaces);
    show_view(surfaces, tile.light);
}

}  // namespace rr::fx::weather
