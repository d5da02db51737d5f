#include "weather/wetness/wetting.hpp"

namespace rr::fx::weather {

struct Wetting::Parts {
    float wetness = 0;
};

Wetting::Wetting(const atmos::Workers& /*workers*/, const Execution& /*execution*/)
    : parts_(std::make_unique<Parts>()) {}

Wetting::~Wetting() = default;

void Wetting::set_ground(const Ground& /*ground*/) {}

void Wetting::set_bodies(std::span<const WetBody> /*bodies*/) {}

std::optional<BodyWetness> Wetting::wetness_of(std::uint32_t /*id*/) const {
    return {};
}

void Wetting::keep_rain_shadow(bool /*keep*/) {}

const atmos::Occluder* Wetting::rain_shadow() const {
    return nullptr;
}

atmos::SurfacePlanes Wetting::planes() const {
    return {.geometric_normal = true, .finish = true};
}

void Wetting::prepare(const WetFrame& frame) {
    parts_->wetness = frame.techniques.wetness ? frame.weather.wetness : 0;
}

void Wetting::apply(atmos::SurfaceTile& tile, WetPlanes& planes) const {
    planes.wetness.fill(parts_->wetness);
    planes.exposure.fill(1);
    planes.foliage.fill(0);
    planes.porosity = tile.roughness;
    for (std::size_t i = 0; i < tile.position.count; ++i) {
        const float kept = 1 - 0.6F * parts_->wetness * planes.porosity[i];
        tile.albedo.x[i] *= kept;
        tile.albedo.y[i] *= kept;
        tile.albedo.z[i] *= kept;
        tile.roughness[i] *= 1 - 0.75F * parts_->wetness;
    }
}

}  // namespace rr::fx::weather
