#pragma once

#include <cstdint>
#include <optional>

#include <glm/ext/vector_double3.hpp>

#include <retroraster/atmosphere/conditions.hpp>
#include <retroraster/atmosphere/techniques.hpp>
#include <retroraster/kit/camera.hpp>
#include <retroraster/raster/scheduler.hpp>

namespace rr::fx::atmos {

inline constexpr float planet_radius = 6360e3F;
/// Metres from the eye at which froxels end and the marches begin.
inline constexpr float froxel_reach = 200;

/// What every stage computes with. The scheduler outlives them.
struct Workers {
    raster::Scheduler& scheduler;
    Isa isa;
};

/// What every stage knows of the frame. Its values have been checked, and directions are of length 1.
struct Moment {
    /// With perspective, and its viewport at the origin.
    View view;
    /// The last frame's, at the same size. Without it, no history counts and whatever is spread over frames
    /// is finished now.
    std::optional<View> previous{};
    Conditions conditions{};
    Techniques techniques{};
    Quality quality = Quality::standard;
    double time = 0;
    float step = 0;  ///< Seconds since the last frame.
    /// Metres that the wind has carried the fog and the clouds.
    glm::dvec3 fog_drift{0, 0, 0};
    glm::dvec3 cloud_drift{0, 0, 0};
    std::uint32_t index = 0;  ///< Frames since the last cut, for patterns and jitter.
    /// Multiplies the lengths of the marches' steps. It is 1 except to make a reference.
    float step_scale = 1;
};

}  // namespace rr::fx::atmos
