#pragma once

// Each kind of light, on a tile whose Response is known.

#include <span>

#include "atmosphere/geometry/surface_lamps.hpp"
#include "weather/lighting/lighting_model.hpp"
#include "weather/lighting/placed_area.hpp"

namespace rr::fx::weather {

/// A lamp's highlights on smooth surfaces show out to this many times its range. They are far brighter than
/// its diffuse light, and on a wet street they lie nearer to the eye than to the lamp.
inline constexpr float highlight_reach = 3;

/// A tile, ready for light.
struct Receiver {
    const LobeTables& tables;
    const ModelKernels& model;
    const atmos::SurfaceTile& tile;
    const Response& response;
};

/// The light from all round each pixel of a tile.
struct Ambience {
    atmos::Colors ambient;   ///< On the normal.
    atmos::Values openness;  ///< The share of the sky that shows.
    atmos::Colors mirrored;  ///< Round the mirror direction.
};

struct SourceKernels {
    /// Adds what surfaces give off themselves.
    void (*glow)(const atmos::SurfaceTile& tile, float exposure, atmos::Colors& light);
    /// The open sky's light on each normal.
    void (*open_sky)(const atmos::Surroundings& surroundings, const atmos::SurfaceTile& tile,
                     atmos::Colors& ambient);
    /// Writes the light of the sun or moon and of the ambience. The next two add to it.
    void (*outdoors)(const Receiver& receiver, const atmos::Surroundings& surroundings,
                     const Ambience& ambience, atmos::Colors& light);
    void (*lamps)(const Receiver& receiver, std::span<const atmos::ShadowedLamp> lamps, atmos::Colors& light);
    void (*areas)(const Receiver& receiver, std::span<const PlacedArea> areas, atmos::Colors& light);

    /// Where the tile has a surface, these replace `light`: with a radiance, or with what the film shows as a
    /// grey from 0 to 1.
    void (*show_light)(const atmos::SurfaceTile& tile, const atmos::Colors& radiance, atmos::Colors& light);
    void (*show_grey)(const atmos::SurfaceTile& tile, const atmos::Values& grey, float exposure,
                      atmos::Colors& light);
};

SourceKernels source_kernels_for(Isa isa);

}  // namespace rr::fx::weather
