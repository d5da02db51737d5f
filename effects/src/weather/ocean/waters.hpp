#pragma once

#include <retroraster/raster/scheduler.hpp>

#include "weather/ocean/hulls.hpp"
#include "weather/ocean/mesh_kernels.hpp"
#include "weather/ocean/patterns.hpp"
#include "weather/ocean/shore_map.hpp"

namespace rr::fx::weather::ocean {

/// All that an Ocean is. What it is given has been checked.
class Waters {
public:
    explicit Waters(const OceanDescription& checked);

    void update(const Weather& weather);
    /// Whether that layer is switched on.
    [[nodiscard]] bool shows(std::size_t layer) const;
    /// Metres, of a train of shore waves in this wind.
    [[nodiscard]] float amplitude_of(const ShoreWaves& waves) const;
    void find_points(std::span<const glm::vec2> places, std::span<WaterPoint> points) const;

    OceanDescription description;
    OceanTechniques techniques;
    ShoreMap shore;
    std::vector<LaunchedHull> hulls;
    WaveKernels wave_kernels;
    MeshKernels mesh_kernels;
    Patterns patterns;
    std::array<std::optional<WaveLayer>, layer_plans.size()> layers;
    SeaState sea;
    double seconds = 0;

private:
    struct Wind {
        float speed = 0;
        glm::vec2 heading{0, 0};

        bool operator==(const Wind&) const = default;
    };

    void stir(std::optional<float> step);

    raster::Scheduler scheduler_;
    std::optional<Wind> told_;  ///< By the last update().
    Wind felt_;
};

}  // namespace rr::fx::weather::ocean
