#include "atmosphere/fog/froxels.hpp"

#include <retroraster/kit/math.hpp>

#include "atmosphere/fog/fog_field.hpp"

namespace rr::fx::atmos {

struct Froxels::Parts {
    AirVolume volume;
};

Froxels::Froxels(const Workers&, std::uint32_t) : parts_(std::make_unique<Parts>()) {}
Froxels::~Froxels() = default;

void Froxels::set_media(std::span<const Medium>) {}

void Froxels::update(const Moment& moment, const Columns& columns, const FogField& fog, const NearCloud&,
                     const FroxelLighting&) {
    AirVolume& volume = parts_->volume;
    volume.slices = fog.empty() || !moment.techniques.froxel_fog ? 0 : 5;
    volume.scale = froxel_reach / 15;
    volume.stride = columns.stride;
    volume.cells.resize(static_cast<std::size_t>(columns.count.height) * volume.slices * volume.stride);
    Rays rays{};
    Points points{};
    Values rises{}, extinction{};
    Colors direct{}, ambient{};
    rays.count = points.count = 4;
    for (int at = 0; volume.slices > 0 && at < columns.count.height * columns.stride; ++at) {
        for (int k = 0; k < 4; ++k) {
            const float length = volume.scale * static_cast<float>(1 << k);
            const float middle = 1.5F * length - volume.scale;
            points.x[k] = (rays.x[k] = columns.x[at]) * middle;
            points.y[k] = (rays.y[k] = columns.y[at]) * middle;
            points.z[k] = (rays.z[k] = columns.z[at]) * middle;
            rises[k] = rays.y[k] * length;
        }
        fog.extinction(points, rises, extinction);
        fog.radiance(rays, direct, ambient);
        float through = 1;
        for (int k = 0; k < 4; ++k) {
            through *= math::exp(-extinction[k] * volume.scale * static_cast<float>(1 << k));
            volume.cells[volume.locate(at % columns.stride, at / columns.stride, k + 1)] = {
                (direct.x[k] + ambient.x[k]) * (1 - through), (direct.y[k] + ambient.y[k]) * (1 - through),
                (direct.z[k] + ambient.z[k]) * (1 - through), through};
        }
    }
}

const AirVolume& Froxels::volume() const {
    return parts_->volume;
}

const Overlay* Froxels::beams() const {
    return nullptr;
}

std::size_t Froxels::lamp_evaluations() const {
    return 0;
}

}  // namespace rr::fx::atmos
