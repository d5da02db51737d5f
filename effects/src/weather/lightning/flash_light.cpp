#include "weather/lightning/flash_light.hpp"

#include "atmosphere/frame/stage_parts.hpp"
#include "weather/lightning/flash_planner.hpp"

namespace rr::fx::weather {

FlashLight::FlashLight(const atmos::Workers& workers)
    : workers_(workers), kernels_(flash_kernels_for(workers.isa)) {
    constexpr std::size_t most_pieces = Lightning::max_flashes * Bolt::most_pieces;
    plan_.pieces.reserve(most_pieces);
    plan_.runs.reserve(most_pieces / Bolt::run);
    plan_.spots.reserve(most_pieces / Bolt::run);
    plan_.lamps.reserve(Lightning::max_flashes);
}

bool FlashLight::prepare(const TempestFrame& frame, const Lightning& lightning) {
    shines_ = false;
    ++frame_;
    const std::span<const Flash> flashes = lightning.flashes();
    if (flashes.empty() && frame.weather.parameters.lightning <= 0) {
        return false;
    }
    tiles_ = atmos::tiles_over(frame.depths.size());
    kept_.resize(std::max(kept_.size(), static_cast<std::size_t>(tiles_.area())));
    constexpr int whole = atmos::widest_vector;
    const int columns = tiles_.width * atmos::LightTile::width / FlashPlan::halo_spacing + 1;
    plan_.halo.size = {(columns + whole - 1) / whole * whole, tiles_.height + 1};
    plan_.halo.values.resize(plan_.halo.size.area());
    if (flashes.empty()) {
        return false;
    }

    veils_ = &frame.stages.parts().vista.veils();
    FlashPlanner planner(frame, lightning.description(), plan_);
    for (std::size_t i = 0; i < flashes.size(); ++i) {
        ShapedBolt& shaped = bolts_[i];
        if (const std::uint32_t seed = flashes[i].strike.seed; shaped.seed != seed) {
            shaped.bolt.shape(seed);
            shaped.seed = seed;
        }
        planner.add(flashes[i], shaped.bolt);
    }
    planner.finish();
    shines_ = plan_.ambient > 0;
    if (plan_.air_depth > 0) {
        workers_.scheduler.for_each(plan_.halo.size.height, true,
                                    [&](int row, int /*thread*/) { kernels_.spread_halo(plan_, row); });
    }
    return true;
}

glm::vec3 FlashLight::on_white() const {
    return shines_ ? bolt_glow_color * (0.5F * plan_.ambient + 0.1F * plan_.direct) : glm::vec3(0);
}

FlashLight::KeptLight& FlashLight::kept_at(Point corner) const {
    return kept_[corner.y / atmos::LightTile::height * tiles_.width + corner.x / atmos::LightTile::width];
}

void FlashLight::light_tile(Point corner, const FlashedSurfaces& surfaces) const {
    KeptLight& kept = kept_at(corner);
    kernels_.light_surfaces(plan_, surfaces, kept.frame == frame_ ? &kept.light : nullptr, kept.light);
    kept.frame = frame_;
}

void FlashLight::draw(atmos::LightTile& tile) const {
    const KeptLight& kept = kept_at({tile.left, tile.top});
    kernels_.draw(plan_, kept.frame == frame_ ? &kept.light : nullptr, veils_->cell_rows(), tile);
}

}  // namespace rr::fx::weather
