#pragma once

// The cloud map and the height table, built in or from a user's pictures.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "atmosphere/clouds/kernels.hpp"

namespace rr::fx::atmos {

struct CloudMap {
    /// In a user's map, levels up to this one have no coverage, and say how far off the nearest cloud is.
    static constexpr float bare_level = 64;
    static constexpr float metres_per_bare_level = 8;

    /// Small and broad heaps, or a user's levels and density.
    PairMap channels;
    float side = 1;  ///< Metres.
    /// Its levels are heaps that `cover` floods, and not a user's coverage.
    bool built_in = true;
    /// The share of the map that is nearest to each column of a ProfileTable.
    std::array<float, ProfileTable::nodes> shares{};
    float mean_density = 0.8F;  ///< Where there is any.
};

CloudMap built_in_cloud_map(const Workers& workers, std::uint32_t seed);
CloudMap import_cloud_map(ImageView<const Rgba8> picture, float side);

/// From 0 to 1, by height and then by coverage.
ProfileTable::Nodes import_height_table(ImageView<const Rgba8> picture);

/// Throws Error that names the field.
void check(const CloudMaps& maps);

}  // namespace rr::fx::atmos
