#pragma once

#include <cstdint>

namespace rr::fx {

enum class Quality : std::uint8_t { low, standard, high };

/// How a few rays become a picture of the clouds.
enum class Reconstruction : std::uint8_t {
    temporal,     ///< Far Cry 6's: history is reprojected and clamped.
    depth_aware,  ///< Moonlight Blade's: neighbours of like depth, from a pattern of nearest and farthest.
};

/// How the froxels' noise is smoothed.
enum class FogFilter : std::uint8_t { none, temporal, bilateral };

/// Each part of the atmosphere has a switch, to see what it does or to save its time.
struct Techniques {
    bool aerial_perspective = true;
    bool celestial_bodies = true;
    bool cirrus = true;
    bool clouds = true;
    bool multiple_scattering = true;  ///< In cloud and fog.
    bool froxel_fog = true;           ///< Up to 200 m.
    bool far_fog = true;
    bool fog_map = true;
    bool media = true;
    bool cascaded_shadows = true;
    bool terrain_shadows = true;
    bool cloud_shadows = true;
    bool light_shafts = true;  ///< Shadows fall on fog and air, and not only on surfaces.
    bool soft_shafts = true;   ///< They come from smaller, blurred shadow maps.
    bool shadow_history = true;
    bool binned_lamps = true;
    bool preintegrated_lamps = true;
    bool overcast_contrast = true;
    bool antialiasing = true;  ///< Temporal, of an OutdoorRenderer's edges.
    Reconstruction reconstruction = Reconstruction::temporal;
    FogFilter fog_filter = FogFilter::bilateral;

    bool operator==(const Techniques&) const = default;
};

}  // namespace rr::fx
