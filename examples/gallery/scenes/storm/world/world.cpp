#include "scenes/storm/world/world.hpp"

#include <retroraster/weather/ray_scene.hpp>

#include "frame/parallel.hpp"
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

}  // namespace

World::World(rr::fx::WeatherRenderer& renderer, const rr::fx::Almanac& almanac,
             const rr::Execution& execution, Report& names)
    : renderer_(&renderer), names_(&names), materials_(execution) {
    rr::fx::Ground dressing;
    const std::array<std::function<void()>, 6> jobs{
        [&] { village_.emplace(); },        [&] { grove_.emplace(materials_); },
        [&] { ground_ = shape_ground(); },  [&] { hills_ = shape_hills(); },
        [&] { dressing = dress_ground(); }, [&] { lagoon_ = shape_lagoon(); }};
    in_parallel(execution, jobs.size(), [&](std::size_t job) { jobs[job](); });
    renderer.set_ground(dressing);
    grove_->hang(village_->bunting);

    rr::Scene still;
    materials_.animate(0, 0);
    add_what_stands_still(still);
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

void World::add_to(rr::Scene& scene, const rr::fx::Weather& weather, float sun_height) {
    const float lit = math::smoothstep(0.08F, -0.04F, sun_height - 0.3F * weather.parameters.cloud_gloom);
    materials_.animate(weather.seconds, lit);
    // The exposure rises so far after dusk that lamps of one strength would either not show or blind.
    switch_on(lit * (1 + 2 * math::smoothstep(-0.05F, 0.2F, sun_height)));
    add_what_stands_still(scene);
    grove_->add_to(scene, weather, *names_);
    add_bodies(scene, weather);
}

void World::add_what_stands_still(rr::Scene& scene) {
    for (const Fixture& fixture : village_->fixtures) {
        fixture.thing.add_to(scene, materials_, {}, named(fixture.name));
    }
    for (const Boat& boat : village_->boats) {
        boat.hull.add_to(scene, materials_, boat.mooring, named("boat"));
    }
    van_.body.add_to(scene, materials_, parked_van(), named("van"));
    van_.cabin.add_to(scene, materials_, parked_van(), named("cabin"));
    ground_.add_to(scene, materials_, {}, named("ground"));
    hills_.add_to(scene, materials_, {}, named("hills"));
    lagoon_.add_to(scene, materials_, {}, named("lagoon"));
}

void World::add_bodies(rr::Scene& scene, const rr::fx::Weather& weather) {
    const rr::Transform van = parked_van();
    for (const rr::fx::Wiper& wiper : van_.wipers) {
        const glm::quat swung =
            rr::turn(rr::fx::blade_angle(wiper, weather.seconds), wiper.normal) * rr::facing(wiper.normal);
        van_.blade.add_to(scene, materials_,
                          {van.position + van.rotation * wiper.pivot, van.rotation * swung}, named("wiper"));
    }
    const Stroll stroll = stroll_at(weather.seconds);
    figure_.add_to(scene, materials_, stroll.place, stroll.gait, named("figure"));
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
         .water_level = 0.0F,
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
