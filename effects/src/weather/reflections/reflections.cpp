#include "weather/reflections/reflections.hpp"

#include <algorithm>
#include <utility>

#include "atmosphere/geometry/surface_set.hpp"
#include "weather/reflections/coarse_mirror.hpp"
#include "weather/reflections/relit_cubes.hpp"
#include "weather/reflections/sky_cube.hpp"

namespace rr::fx::weather {

struct Reflections::Parts final : atmos::Overlay {
    /// What gather() does besides reading the cube maps.
    enum class Duty : std::uint8_t { none, rehearse, trace };

    /// The frame whose tiles were last noted.
    struct Recording {
        atmos::Viewpoint from;
        std::uint32_t index = 0;
        bool pictured = false;
    };

    explicit Parts(const atmos::Workers& workers)
        : scheduler(workers.scheduler),
          cube_kernels(cube_kernels_for(workers.isa)),
          kernels(screen_kernels_for(workers.isa)),
          sky(workers.isa),
          hit_light(workers.isa),
          relit(workers),
          coarse(workers) {}

    void draw(atmos::LightTile& tile) const override {
        kernels.record(tile.light, tile.rays.limit, atmos::endless, {tile.left, tile.top}, *being_drawn);
    }

    /// Draws the frame without its traced reflections and with a plainer sky, to stand in for the last.
    void rehearse(const atmos::UnlitScene& scene, const atmos::Lighting& lighting) {
        duty = Duty::rehearse;
        const Size tiles = atmos::tiles_over(scene.target.depths().size());
        scheduler.for_each(static_cast<int>(tiles.area()), true, [&](int index, int /*thread*/) {
            atmos::SurfaceTile surfaces;
            scene.solids.resolve(scene.target, atmos::tile_corner(tiles, index), surfaces);
            atmos::Colors light;
            lighting.shade(surfaces, light);
            Lobes lobes;
            atmos::Values lengths;
            atmos::Values open;
            kernels.look_along(surfaces, lengths, lobes, open);
            hit_light.add_fog({surfaces.position, lobes.direction, lengths}, light);
            sky.map().add_light(lobes, open, light);
            kernels.record(light, open, 1, surfaces.corner, *being_drawn);
        });
    }

    void gather(const atmos::SurfaceTile& tile, const atmos::Values& openness, SurfaceView view,
                atmos::Colors& radiance) const {
        atmos::Colors unseen;
        const bool alone = view >= SurfaceView::screen_reflections;
        if (alone) {
            unseen = {};
        }
        const auto share_of = [&](SurfaceView source) -> atmos::Colors& {
            return alone && view != source ? unseen : radiance;
        };
        Mirrors mirrors;
        kernels.aim(tile, mirrors, radiance);
        if (duty == Duty::trace && tile.whole && mirrors.least_roughness < glossy_roughness) {
            coarse.prefetch(tile.corner);
        }
        if (duty == Duty::trace && on_screen) {
            kernels.add_screen(screen, tile.whole ? &coarse.sums() : nullptr, tile, mirrors,
                               share_of(SurfaceView::screen_reflections));
        }
        if (duty == Duty::trace && with_rays && tile.whole) {
            kernels.add_rays(coarse.sums(), tile, mirrors, share_of(SurfaceView::ray_reflections));
        }
        atmos::Colors& of_cubes = share_of(SurfaceView::cube_reflections);
        cube_kernels.add_relit(relit.cubes(), tile.position, mirrors.lobes, openness, mirrors.unfilled,
                               mirrors.to_sky, of_cubes);
        sky.map().add_light(mirrors.lobes, mirrors.to_sky, of_cubes);
    }

    raster::Scheduler& scheduler;
    CubeKernels cube_kernels;
    ScreenKernels kernels;
    SkyCube sky;
    HitLight hit_light;
    RelitCubes relit;
    CoarseMirror coarse;

    std::array<Picture, 2> pictures;
    Picture* being_drawn = &pictures.front();
    std::optional<Recording> recording;
    Screen screen;
    Duty duty = Duty::none;
    bool on_screen = false;
    bool with_rays = false;
};

Reflections::Reflections(const atmos::Workers& workers) : parts_(std::make_unique<Parts>(workers)) {}

Reflections::~Reflections() = default;

void Reflections::prepare(const WetFrame& frame, const ProbeLight& probes) {
    Parts& parts = *parts_;
    parts.duty = Parts::Duty::none;
    const bool afresh = parts.sky.update(frame.scene.stages, frame.scene.surroundings.moment);
    parts.hit_light.prepare(frame, probes);
    parts.relit.update(frame, parts.hit_light, parts.sky.map(), afresh);
}

void Reflections::trace(const WetFrame& frame, const atmos::Lighting& lighting) {
    Parts& parts = *parts_;
    const atmos::Moment& moment = frame.scene.surroundings.moment;
    const atmos::Viewpoint& from = frame.scene.solids.settings().from;
    const Size size = from.projection.size;
    if (!frame.scene.has_sky) {
        return;
    }
    const std::optional<Parts::Recording> last = std::exchange(parts.recording, std::nullopt);
    parts.on_screen = frame.techniques.screen_reflections;
    parts.with_rays = frame.techniques.ray_reflections && frame.tracer != nullptr;
    if (!(parts.on_screen || parts.with_rays) || std::min(size.width, size.height) < 2) {
        return;
    }

    const bool follows =
        moment.previous && last && last->index + 1 == moment.index && last->from.projection.size == size;
    if (!follows) {
        parts.pictures.front().resize(size);
        parts.pictures.back().resize(size);
        parts.coarse.restart(size);
    }
    const bool recorded = follows && (last->pictured || !parts.on_screen);
    if (!recorded) {
        parts.rehearse(frame.scene, lighting);
    }
    parts.screen = {.now = Projector::of(from, moment.view.eye()),
                    .depths = frame.scene.target.depths(),
                    .pixel_size = 1 / from.projection.focal[1],
                    .pictured = Projector::of(recorded ? last->from : from, moment.view.eye()),
                    .picture = parts.being_drawn};
    parts.being_drawn = &parts.pictures[parts.being_drawn == &parts.pictures.front() ? 1 : 0];
    parts.coarse.update(frame, parts.screen, parts.hit_light);
    parts.duty = Parts::Duty::trace;
    parts.recording = {from, moment.index, parts.on_screen};
}

void Reflections::gather(const atmos::SurfaceTile& tile, const atmos::Values& openness, SurfaceView view,
                         atmos::Colors& radiance) const {
    Parts& parts = *parts_;
    if (parts.duty != Parts::Duty::none && tile.whole) {
        parts.coarse.note(tile);
    }
    atmos::SurfaceTile thinned;
    atmos::Values thinned_openness;
    if (tile.whole && parts.kernels.thin_out(tile, openness, thinned, thinned_openness)) {
        atmos::Colors light;
        parts.gather(thinned, thinned_openness, view, light);
        parts.kernels.spread_out(light, radiance);
    } else {
        parts.gather(tile, openness, view, radiance);
    }
}

const atmos::Overlay* Reflections::recorder() const {
    return parts_->duty == Parts::Duty::trace && parts_->on_screen ? parts_.get() : nullptr;
}

std::span<const RelitCube> Reflections::cubes() const {
    return parts_->relit.cubes();
}

const Screen* Reflections::screen() const {
    return recorder() != nullptr ? &parts_->screen : nullptr;
}

const CubeMap& Reflections::sky() const {
    return parts_->sky.map();
}

}  // namespace rr::fx::weather
