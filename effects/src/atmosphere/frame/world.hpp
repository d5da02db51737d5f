#pragma once

#include <vector>

#include "atmosphere/clouds/cloudscape.hpp"
#include "atmosphere/common/blue_noise.hpp"
#include "atmosphere/fog/fog_field.hpp"
#include "atmosphere/shadows/object_shadows.hpp"
#include "atmosphere/shadows/terrain_shadow.hpp"
#include "atmosphere/sky/clear_sky.hpp"

namespace rr::fx::atmos {

/// The stages that serve every direction from the eye, and what they make of a frame.
struct World {
    World(const Workers& workers, const Execution& execution, std::uint32_t seed)
        : sky(workers, seed),
          terrain(workers),
          clouds(workers, seed),
          fog(workers, seed),
          objects(workers, execution) {}

    ClearSky sky;
    TerrainShadow terrain;
    Cloudscape clouds;
    FogField fog;
    ObjectShadows objects;
    BlueNoise noise;

    OutdoorLight light;
    float exposure = 1;  ///< The automatic one.
    Occluders on_surfaces;
    Occluders on_fog;
    std::vector<Lamp> lamps;
};

}  // namespace rr::fx::atmos
