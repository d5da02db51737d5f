#pragma once

#include "atmosphere/common/blue_noise.hpp"
#include "weather/wetness/bodies.hpp"
#include "weather/wetness/ground_tiles.hpp"
#include "weather/wetness/puddles.hpp"
#include "weather/wetness/water_maps.hpp"
#include "weather/wetness/wetting.hpp"

namespace rr::fx::weather {

/// What the tiles of a frame are wetted with.
struct WetJob {
    explicit WetJob(const atmos::Workers& workers) : bodies(workers.scheduler), tiles(workers) {}

    WaterMaps maps;
    atmos::BlueNoise noise;
    Bodies bodies;
    GroundTiles tiles;
    Puddles puddles;
    float ground_porosity = Ground{}.porosity;

    WetTechniques techniques{};
    bool any_water = false;
    bool any_puddles = false;
    bool any_probes = false;
    float wetness = 0;
    float rain = 0;
    glm::vec3 fall{0, -1, 0};
    const atmos::Occluder* shadow = nullptr;
    glm::vec2 eye_in_maps{0, 0};  ///< x and z, within WaterMaps::mottle_span.
    float dither_shift = 0;
    /// How far each is through its cycle, from 0 to under 1.
    float drop_phase = 0;
    float streak_phase = 0;
    float ripple_phase = 0;
};

using WetKernel = void (*)(const WetJob& job, atmos::SurfaceTile& tile, WetPlanes& planes);
WetKernel wet_kernel_for(Isa isa);

}  // namespace rr::fx::weather
