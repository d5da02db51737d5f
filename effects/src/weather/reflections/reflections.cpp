#include "weather/reflections/reflections.hpp"

#include "weather/reflections/relit_cubes.hpp"
#include "weather/reflections/sky_cube.hpp"

namespace rr::fx::weather {

struct Reflections::Parts {
    explicit Parts(const atmos::Workers& workers)
        : kernels(cube_kernels_for(workers.isa)), sky(workers.isa), hit_light(workers.isa), relit(workers) {}

    CubeKernels kernels;
    SkyCube sky;
    HitLight hit_light;
    RelitCubes relit;
};

Reflections::Reflections(const atmos::Workers& workers) : parts_(std::make_unique<Parts>(workers)) {}

Reflections::~Reflections() = default;

void Reflections::prepare(const WetFrame& frame, const ProbeLight& probes) {
    parts_->sky.update(frame.scene.stages, frame.scene.surroundings.moment);
    parts_->hit_light.prepare(frame, probes);
    parts_->relit.update(frame, parts_->hit_light, parts_->sky.map());
}

void Reflections::gather(const atmos::SurfaceTile& tile, const atmos::Values& openness, SurfaceView /*view*/,
                         atmos::Colors& radiance) const {
    Lobes lobes{.direction = {}, .roughness = tile.roughness, .count = tile.position.count};
    for (std::size_t i = 0; i < lobes.count; ++i) {
        set_triple(lobes.direction, i,
                   glm::reflect(glm::normalize(triple_at(tile.position, i)), triple_at(tile.normal, i)));
    }
    radiance = {};
    atmos::Values weights = tile.alpha;
    parts_->kernels.add_relit(parts_->relit.cubes(), tile.position, lobes, openness, weights, radiance);
    parts_->sky.map().add_light(lobes, weights, radiance);
}

const atmos::Overlay* Reflections::recorder() const {
    return nullptr;
}

}  // namespace rr::fx::weather
