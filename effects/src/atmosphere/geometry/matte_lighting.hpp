#pragma once

#include <vector>

#include "atmosphere/geometry/surface_lamps.hpp"

namespace rr::fx::atmos {

/// Lambert's, from the key light with its shadows, the sky and the lamps.
class MatteLighting final : public Lighting {
public:
    explicit MatteLighting(Isa isa);

    [[nodiscard]] SurfacePlanes planes() const override { return {.normal_maps = true, .occlusion = true}; }
    LightingAdditions prepare(const UnlitScene& scene) override;
    void shade(SurfaceTile& tile, Colors& light) const override {
        kernel_(*surroundings_, lamps_, tile, light);
    }

private:
    void (*kernel_)(const Surroundings& surroundings, std::span<const ShadowedLamp> lamps,
                    const SurfaceTile& tile, Colors& light);
    const Surroundings* surroundings_ = nullptr;
    std::vector<ShadowedLamp> lamps_;
};

}  // namespace rr::fx::atmos
