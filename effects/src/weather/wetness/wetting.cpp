#include "weather/wetness/wetting.hpp"

#include <numbers>

#include <retroraster/checks.hpp>
#include <retroraster/fail.hpp>

#include "common/cycles.hpp"
#include "weather/wetness/rain_shadow.hpp"
#include "weather/wetness/wet_job.hpp"

namespace rr::fx::weather {
namespace {

void check_ground(const Ground& ground) {
    require_within("Ground::porosity", ground.porosity, 0, 1);
    if (ground.decals.size() > max_ground_decals) {
        fail("Ground::decals has {}, but may have at most {}", ground.decals.size(), max_ground_decals);
    }
    if (ground.puddles.size() > max_puddles) {
        fail("Ground::puddles has {}, but may have at most {}", ground.puddles.size(), max_puddles);
    }
    for (const GroundDecal& decal : ground.decals) {
        require_finite("GroundDecal::center", decal.center);
        for (int axis = 0; axis < 2; ++axis) {
            require_positive("GroundDecal::extent", decal.extent[axis]);
            require_positive("GroundDecal::repeats", decal.repeats[axis]);
        }
        require_finite("GroundDecal::turn", decal.turn);
        require_within("GroundDecal::roughness", decal.roughness, 0, 1);
        require_within("GroundDecal::porosity", decal.porosity, 0, 1);
        require_not_negative("GroundDecal::feather", decal.feather);
    }
    for (const Puddle& puddle : ground.puddles) {
        require_finite("Puddle::center", puddle.center);
        require_positive("Puddle::extent", puddle.extent.x);
        require_positive("Puddle::extent", puddle.extent.y);
        require_finite("Puddle::turn", puddle.turn);
    }
}

}  // namespace

struct Wetting::Parts {
    Parts(const atmos::Workers& workers, const Execution& execution)
        : kernel(wet_kernel_for(workers.isa)), job(workers), shadow(workers, execution) {}

    WetKernel kernel;
    WetJob job;
    RainShadow shadow;
    bool shows_shadow = false;
};

Wetting::Wetting(const atmos::Workers& workers, const Execution& execution)
    : parts_(std::make_unique<Parts>(workers, execution)) {}

Wetting::~Wetting() = default;

void Wetting::set_ground(const Ground& ground) {
    check_ground(ground);
    parts_->job.tiles.set(ground.decals);
    parts_->job.puddles.set(ground.puddles);
    parts_->job.ground_porosity = ground.porosity;
}

void Wetting::set_bodies(std::span<const WetBody> bodies) {
    if (parts_->job.bodies.set(bodies)) {
        parts_->shadow.forget();
    }
}

std::optional<BodyWetness> Wetting::wetness_of(std::uint32_t id) const {
    return parts_->job.bodies.wetness_of(id);
}

void Wetting::show_rain_shadow(bool show) {
    parts_->shows_shadow = show;
}

const atmos::Occluder* Wetting::rain_shadow() const {
    return parts_->shadow.casts() ? &parts_->shadow : nullptr;
}

atmos::SurfacePlanes Wetting::planes() {
    return {.geometric_normal = true, .finish = true};
}

void Wetting::prepare(const WetFrame& frame) {
    Parts& parts = *parts_;
    WetJob& job = parts.job;
    const atmos::Moment& moment = frame.scene.surroundings.moment;
    const Weather& weather = frame.weather;
    const WetTechniques& on = frame.techniques;
    const glm::vec3 eye = moment.view.eye();
    job.techniques = on;
    job.wetness = on.wetness ? weather.wetness : 0;
    job.rain = on.wetness ? weather.parameters.rain : 0;
    job.fall = rain_direction(weather.parameters);
    job.any_puddles = on.wetness && on.puddles && weather.puddles > 0 && !job.puddles.hollows.empty();
    job.any_probes = on.probes && frame.bake;
    job.eye_in_maps = wrapped_place(eye, WaterMaps::mottle_span);
    // Only antialiasing averages a dither that changes.
    job.dither_shift =
        moment.techniques.antialiasing && frame.scene.has_sky ? phase_of(moment.index, std::numbers::phi) : 0;
    job.drop_phase = phase_of(weather.seconds, 6);
    job.streak_phase = phase_of(weather.seconds, 2.4);
    job.ripple_phase = phase_of(weather.seconds, 0.75);

    // It is kept up in dry weather too. That costs little, and drawing all of it when the rain begins would
    // stall.
    if (!frame.scene.is_guest) {
        if (on.rain_shadow) {
            parts.shadow.update(moment, frame.scene.scene, job.fall, job.bodies.roaming());
        } else {
            parts.shadow.forget();
        }
    }
    const bool shadow_shows = parts.shows_shadow || job.wetness > 0 || job.rain > 0;
    job.shadow = shadow_shows ? rain_shadow() : nullptr;
    job.bodies.advance(frame, job.fall, parts.shadow);
    job.any_water =
        job.wetness > 0 || job.any_puddles || (on.wetness && on.body_wetness && job.bodies.any_wet());
    if (on.ground_decals) {
        job.tiles.update(eye);
    }
    if (job.any_puddles) {
        job.puddles.update(eye, weather, on.ripples);
    }
}

void Wetting::apply(atmos::SurfaceTile& tile, WetPlanes& planes) const {
    parts_->kernel(parts_->job, tile, planes);
}

}  // namespace rr::fx::weather
