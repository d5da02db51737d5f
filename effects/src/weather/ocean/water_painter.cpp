#include "weather/ocean/water_painter.hpp"

#include "atmosphere/geometry/surface_set.hpp"
#include "weather/ocean/waters.hpp"

namespace rr::fx::weather::ocean {

WaterPainter::WaterPainter(const atmos::Workers& workers)
    : workers_(workers),
      mesh_kernels_(mesh_kernels_for(workers.isa)),
      kernels_(shade_kernels_for(workers.isa)),
      rasterizer_(workers.scheduler, workers.isa),
      lids_(workers.scheduler, workers.isa) {}

void WaterPainter::flood(const WetFrame& frame, std::unique_ptr<WaterMesh>& mesh) {
    job_.reset();
    if (!ocean || !frame.scene.has_sky) {
        return;
    }
    const atmos::Moment& moment = frame.scene.surroundings.moment;
    const atmos::Viewpoint& from = frame.scene.solids.settings().from;
    gaps_.resize(from.projection.size, false);
    const ShadeJob& job = job_.emplace(shade_job_for(frame, ocean->waters(), gaps_.depths()));
    if (!mesh) {
        mesh = std::make_unique<WaterMesh>(workers_);
    }
    mesh->build(job.place, from, moment.quality, moment.previous.has_value());

    // The sea goes on to the horizon, however near the camera's far depth is.
    raster::Projection projection = from.projection;
    projection.far_depth = atmos::endless;
    rasterizer_.begin(projection);
    mesh->add_to(rasterizer_, from, job.aloft);
    const bool shows = rasterizer_.set_up() > 0;
    if (shows) {
        rasterizer_.draw(gaps_.depths());
    }

    lids_.set_up(job.place.waters.hulls, from);

    const FloodJob flood_job{gaps_.depths(), frame.scene.target, job.lens,
                             job.submerged ? film_depth / least_dive : job.see_through,
                             job.place.level + 1.25F * job.place.swash};
    tiles_ = atmos::tiles_over(projection.size);
    covers_.assign(static_cast<std::size_t>(tiles_.area()), {});
    workers_.scheduler.for_each(shows ? tiles_.height : 0, true, [&](int task, int /*thread*/) {
        // The water is mostly at the bottom, so neighbouring rows go to different threads.
        const int half = (tiles_.height + 1) / 2;
        const int row = task < half ? 2 * task : 2 * (task - half) + 1;
        if (!rasterizer_.may_touch(
                Rect::at({0, row * atmos::LightTile::height}, {projection.size.width, 1}))) {
            return;
        }
        for (int index = row * tiles_.width; index < (row + 1) * tiles_.width; ++index) {
            const Point corner = atmos::tile_corner(tiles_, index);
            lids_.bail(
                {corner.x, corner.y, std::min(corner.x + atmos::LightTile::width, projection.size.width),
                 std::min(corner.y + atmos::LightTile::height, projection.size.height)},
                frame.scene.target.depths(), gaps_);
            covers_[index] = mesh_kernels_.flood(flood_job, corner);
        }
    });
}

void WaterPainter::light_by(const Reflections& reflections, std::span<const atmos::ShadowedLamp> lamps) {
    if (job_) {
        job_->sky = &reflections.sky();
        job_->screen = ocean->waters().techniques.reflections ? reflections.screen() : nullptr;
        job_->lamps = lamps;
    }
}

TileCover WaterPainter::cover_of(const atmos::SurfaceTile& tile) const {
    if (!job_ || !tile.whole) {
        return {};
    }
    return covers_[tile.corner.y / atmos::LightTile::height * tiles_.width +
                   tile.corner.x / atmos::LightTile::width];
}

void WaterPainter::shade_water(atmos::SurfaceTile& tile, const atmos::Colors& bed, const FlashLight& flash,
                               atmos::Colors& light) const {
    if (!flash.shines()) {
        kernels_.shade(*job_, tile, bed, light, nullptr);
        return;
    }
    WaterFinish finish{};
    kernels_.shade(*job_, tile, bed, light, &finish);
    flash.light_tile(tile.corner,
                     {tile.position, finish.normal, finish.diffuse, finish.glossy, finish.roughness});
}

}  // namespace rr::fx::weather::ocean
