#include "atmosphere/frame/vista.hpp"

namespace rr::fx::atmos {
namespace {

CloudBounds cloud_bounds_of(const Moment& moment) {
    constexpr float margin = 20;
    const CloudLayer& layer = moment.conditions.clouds;
    const Cirrus& cirrus = moment.conditions.cirrus;
    const float bottom = layer.bottom - moment.view.eye().y;
    return {.layer = moment.techniques.clouds && layer.cover > 0 && layer.density > 0,
            .bottom = bottom - margin,
            .top = bottom + layer.thickness + margin,
            .sky = moment.techniques.cirrus && (cirrus.overhead > 0 || cirrus.horizon > 0)};
}

}  // namespace

Vista::Vista(const Workers& workers, std::uint32_t seed)
    : workers_(workers),
      composite_(composite_kernel(workers.isa)),
      froxels_(workers, seed),
      far_air_(workers),
      veils_(workers) {}

CompositeJob Vista::bare_job(const Moment& moment, const Outlook& outlook) const {
    return {.lens = Lens::of(moment.view),
            .distances = distances(),
            .columns = columns_,
            .surfaces = outlook.surfaces,
            .heavens = nullptr,
            .far_air = no_air_,
            .sky = {},
            .clouds = veils_.picture(),
            .cloud_scale = 1,
            .cloud_exposure = 1,
            .cloud_detail = VeilDetail::none,
            .froxels = no_air_,
            .beams = nullptr,
            .overlays = outlook.overlays};
}

CompositeJob Vista::survey(const Moment& moment, const World& world, const Outlook& outlook,
                           StageClock& clock) {
    clock.start();
    const CloudBounds bounds = outlook.bare ? CloudBounds{} : cloud_bounds_of(moment);
    if (!moment.previous) {
        // Both are made ready now, so that the frame after a cut allocates nothing.
        measure_distances(workers_, moment.view, outlook.depths, bounds, distances_[current_]);
    }
    current_ = 1 - current_;
    measure_distances(workers_, moment.view, outlook.depths, bounds, distances_[current_]);
    if (outlook.bare) {
        clock.finish(Stage::columns);
        return bare_job(moment, outlook);
    }
    place_columns(moment.view, distances(), columns_, outlook.least_column_spacing);
    clock.finish(Stage::columns);

    world.clouds.sample_near(columns_, near_cloud_);
    froxels_.update(moment, columns_, world.fog, near_cloud_, outlook.lighting);
    clock.finish(Stage::froxels);

    far_air_.update(moment, columns_, world.sky, world.fog, world.light, outlook.lighting.occluders);
    clock.finish(Stage::far_air);

    veils_.trace(moment, distances(),
                 {bounds.layer ? &world.clouds : nullptr, bounds.sky ? &world.sky : nullptr, columns_,
                  far_air_.volume(), far_air_.sky().data(), world.noise, world.exposure},
                 outlook.every_pixel);
    clock.finish(Stage::cloud_march);

    const bool overlaid = !outlook.overlays.empty() || froxels_.beams() != nullptr;
    const VeilDetail least_detail = overlaid ? VeilDetail::nearness : VeilDetail::none;
    const VeilDetail detail = outlook.cloud_scattering ? VeilDetail::scattering : least_detail;
    veils_.reconstruct(moment, distances(), outlook.cloud_travel, detail);
    clock.finish(Stage::reconstruction);

    return {.lens = Lens::of(moment.view),
            .distances = distances(),
            .columns = columns_,
            .surfaces = outlook.surfaces,
            .heavens = outlook.heavens ? &world.sky : nullptr,
            .far_air = far_air_.volume(),
            .sky = far_air_.sky(),
            .clouds = veils_.picture(),
            .cloud_scale = veils_.scale(),
            .cloud_exposure = world.exposure,
            .cloud_detail = detail,
            .froxels = froxels_.volume(),
            .beams = froxels_.beams(),
            .overlays = outlook.overlays};
}

}  // namespace rr::fx::atmos
