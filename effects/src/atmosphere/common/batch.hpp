#pragma once

// What stages hand one another: a few hundred points or rays, an array to a component. A batch stays in the
// first-level cache, so a call through a pointer costs little and no stage compiles another's kernel.

#include <array>
#include <cstddef>

namespace rr::fx::atmos {

inline constexpr std::size_t batch_capacity = 256;
/// The most floats in a vector. Kernels read and write whole vectors, so up to this many past a count.
inline constexpr std::size_t widest_vector = 16;

/// Entries past the count hold anything, NaN included, and must do no harm.
struct alignas(64) Values : std::array<float, batch_capacity + widest_vector> {};

struct Triples {
    Values x, y, z;
};

/// Red, green and blue as x, y and z.
using Colors = Triples;

/// Metres from the eye, along the world's axes. So they stay precise far from the origin.
struct Points : Triples {
    std::size_t count = 0;
};

/// From the eye, of length 1.
struct Rays : Triples {
    Values limit;   ///< Metres to the surface that ends each; `endless` if none does.
    Values jitter;  ///< From 0 to 1.
    std::size_t count = 0;
};

/// Stands for an infinite distance, and is safe to square.
inline constexpr float endless = 1e9F;

/// What covers the far end of each of a batch's rays.
struct Veils {
    Colors light;  ///< Already multiplied by the opacity.
    Values opacity;
    Values distance;  ///< Metres, weighted by what shows. Finite even where nothing does.
    /// How much light from within the cloud, such as lightning's, would get out; from 0 to the opacity.
    Values scattering;
};

/// A piece of the picture in linear light, one row after another.
struct LightTile {
    static constexpr int width = 32;
    static constexpr int height = 8;

    int left = 0;  ///< Within the viewport, which the tile may overhang.
    int top = 0;
    Rays rays;  ///< Through the pixels' centres.
    Colors light;
    /// Of the cloud in each pixel.
    Values cloud_opacity;
    Values cloud_distance;    ///< This and the next are filled only for overlays.
    Values cloud_scattering;  ///< As in Veils, after the far air in front.
    float nearest = 0;        ///< Of the rays' limits.
    float farthest = 0;
    /// If it has any, the number in Movers of what each pixel shows.
    bool has_movers = false;
    std::array<std::uint8_t, batch_capacity> movers;
};

}  // namespace rr::fx::atmos
