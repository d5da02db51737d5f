#include "scenes/storm/world/world.hpp"

#include <utility>

#include <glm/ext/quaternion_common.hpp>

#include <retroraster/weather/ray_scene.hpp>

#include "frame/parallel.hpp"
#include "scenes/storm/art/textures.hpp"
#include "scenes/storm/tour.hpp"
#include "scenes/storm/world/hills.hpp"
#include "scenes/storm/world/land.hpp"

namespace gallery::storm {
namespace {

rr::Transform parked_van() {
    const vec2 place(-9.2F, 3.3F);
    const vec2 half_wheelbase(1.2F, -0.2F);
    const vec3 front = on_ground(place + half_wheelbase);
    const vec3 back = on_ground(place - half_wheelbase);
    return {(front + back) / 2.0F - upwards * 0.02F, rr::facing(front - back)};
}

/// The van is left out of the bake, whose probes are too coarse for the gap under it.
rr::fx::GroundDecal shade_under_van(float porosity) {
    const rr::Transform van = parked_van();
    const vec3 forward = van.rotation * z_axis;
    return {.texture = texture_of(patterns::shade, {32, 32}, "shade"),
            .center = on_map(van.position),
            .extent = {5.8F, 3.4F},
            .turn = math::atan2(-forward.z, forward.x),
            .porosity = porosity};
}

/// Things in it cast no shadows.
constexpr int shadowless_layer = -1;

rr::fx::Lamp headlamps() {
    const rr::Transform van = parked_van();
    return {.position = van.position + van.rotation * vec3(0, Van::headlamp.y, Van::headlamp.z + 0.2F),
            .color = vec3(1, 0.8F, 0.5F) * 0.05F,
            .range = 7,
            .direction = van.rotation * vec3(0, -0.3F, 1),
            .cone = 38};
}

}  // namespace

World::World(rr::fx::WeatherRenderer& renderer, const rr::fx::Almanac& almanac,
             const rr::Execution& execution, Report& names)
    : renderer_(&renderer), names_(&names), materials_(execution) {
    rr::fx::Ground dressing;
    const std::array<std::function<void()>, 6> jobs{
        [&] { village_.emplace(); },        [&] { grove_.emplace(materials_); },
        [&] { ground_ = shape_ground(); },  [&] { hills_ = shape_hills(); },
        [&] { dressing = dress_ground(); }, [&] { ocean_ = fill_sea(execution); }};
    in_parallel(execution, jobs.size(), [&](std::size_t job) { jobs[job](); });
    dressing.decals.push_back(shade_under_van(dressing.porosity));
    renderer.set_ground(dressing);
    renderer.set_ocean(ocean_);
    village_->lamps.push_back(headlamps());
    grove_->hang(village_->bunting);

    rr::Scene still;
    materials_.animate(0, 0);
    add_what_stands_still(still, 0);
    grove_->add_at_rest(still, names);
    const auto rays = std::make_shared<rr::fx::RayScene>(still);
    renderer.set_ray_tracer(rays);
    renderer.set_bake({*rays,
                       {.bounds = {{-44, 0, -16}, {8, 12, 16}},
                        .interiors = {{{-0.5F, porch_level, -4}, {3.2F, porch_level + 3, 4}}},
                        .night_lamps = village_->lamps,
                        .cube_maps = {on_ground({-7, 0}, 1.5F), on_ground({-22, -0.5F}, 1.5F)},
                        .almanac = almanac,
                        .execution = execution}});
}

void World::add_to(rr::Scene& scene, const rr::fx::Weather& weather, const Lighting& lighting) {
    materials_.animate(lighting.lit, lighting.fill);
    switch_on(lighting.lamps);
    add_what_stands_still(scene, shadowless_layer);
    wires_.add_to(scene, village_->wires, renderer_->view(scene), materials_[Stuff::enamel],
                  {.layer = shadowless_layer, .id = names_->id_of("wires")});
    work_wipers(weather);
    grove_->add_to(scene, weather, *names_);
    add_bodies(scene, weather);
}

void World::add_what_stands_still(rr::Scene& scene, int low_layer) {
    for (const Fixture& fixture : village_->fixtures) {
        fixture.thing.add_to(scene, materials_, {},
                             {.layer = fixture.shadows ? 0 : low_layer, .id = names_->id_of(fixture.name)});
    }
    ground_.add_to(scene, materials_, {}, {.layer = low_layer, .id = names_->id_of("ground")});
    hills_.add_to(scene, materials_, {}, named("hills"));
}

/// They start and stop only between strokes, when they are parked.
void World::work_wipers(const rr::fx::Weather& weather) {
    const double strokes = std::floor(weather.seconds / double{van_.wipers[0].period});
    if (std::exchange(wiper_strokes_, strokes) != strokes) {
        for (rr::fx::Wiper& wiper : van_.wipers) {
            wiper.running = weather.parameters.rain > 0.05F;
        }
    }
}

void World::add_bodies(rr::Scene& scene, const rr::fx::Weather& weather) {
    const rr::Transform van = parked_van();
    van_.body.add_to(scene, materials_, van, named("van"));
    van_.cabin.add_to(scene, materials_, van, named("cabin"));
    for (const rr::fx::Wiper& wiper : van_.wipers) {
        const glm::quat swung =
            rr::turn(rr::fx::blade_angle(wiper, weather.seconds), wiper.normal) * rr::facing(wiper.normal);
        van_.blade.add_to(scene, materials_,
                          {van.position + van.rotation * wiper.pivot, van.rotation * swung}, named("wiper"));
    }
    launch(village_->boats, *ocean_, hulls_);
    for (std::size_t i = 0; i < hulls_.size(); ++i) {
        village_->boats[i].hull.add_to(scene, materials_, hulls_[i].transform, named("boat"));
    }
    const Stroll stroll = stroll_at(weather.seconds);
    figure_.move(stroll.gait, weather.seconds, glm::conjugate(stroll.place.rotation) * weather.wind);
    scene.add(figure_.pose(), stroll.place, named("figure"));
    // Under cloud she casts no other shadow, and would seem to hover.
    scene.add(
        rr::BlobShadow{
            .position = stroll.place.position + upwards * 0.03F, .radius = 0.42F, .darkness = 0.6F},
        named("figure's shade"));
    renderer_->set_bodies(std::to_array<rr::fx::WetBody>({
        {.id = names_->id_of("van"),
         .bounds = Van::bounds,
         .transform = van,
         .wipers = van_.wipers,
         .dry_seconds = 20,
         .shelters = true},
        {.id = names_->id_of("figure"),
         .bounds = Figure::bounds,
         .transform = stroll.place,
         .water_level = ocean_->at(on_map(stroll.place.position)).height,
         .dry_seconds = 40},
    }));
}

void World::switch_on(float lit) {
    lamps_.clear();
    windows_.clear();
    if (lit > 0) {
        lamps_ = village_->lamps;
        windows_ = village_->windows;
    }
    for (rr::fx::Lamp& lamp : lamps_) {
        lamp.color *= lit;
    }
    for (rr::fx::AreaLight& window : windows_) {
        window.radiance *= lit;
    }
    renderer_->atmosphere().set_lamps(lamps_);
    renderer_->set_area_lights(windows_);
}

}  // namespace gallery::storm
