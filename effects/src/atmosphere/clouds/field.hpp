#pragma once

// All that the clouds' kernels know of a frame.
//
// The cloud is a signed field, positive inside and roughly in metres. An envelope, read from the map through
// the height table, is eroded by two noises, and the extinction rises from 0 over the outermost metres of
// what is left. Places are x and z from the eye, and a height above the layer's bottom, which follows the
// planet's curve.

#include <array>
#include <cstdint>
#include <vector>

#include "atmosphere/common/grids.hpp"
#include "atmosphere/common/light.hpp"

namespace rr::fx::atmos {

/// A length for each of the map's levels and each height in the layer.
struct ProfileTable {
    static constexpr int side_bits = 6;
    static constexpr int side = 1 << side_bits;  ///< In cells. There is one more node than that.
    static constexpr int nodes = side + 1;
    static constexpr float levels_per_cell = 256.0F / side;
    static constexpr float units_per_metre = 2;

    /// Metres, by height and then by level.
    using Nodes = std::array<std::array<float, nodes>, nodes>;

    /// The four corners of each cell.
    alignas(8) std::array<std::array<std::int16_t, 4>, std::size_t{side} * side> cells{};

    void assign(const Nodes& metres);
};

/// A place is at `place * frequency + origin` cells of a tiling grid.
struct GridPlacement {
    float frequency = 1;
    glm::vec3 origin{0, 0, 0};
};

inline constexpr int cloud_noise_bits = 6;

/// What a noise is taken to be where it is not read.
inline constexpr float usual_erosion = 0.42F;
/// The same outside the cloud, where it sets the stride, and so errs towards cloud.
inline constexpr float slight_erosion = 0.25F;

/// Two channels of bytes that repeat in x and y. Each word holds the first at (x, y) and (x, y + 1), and then
/// the second. Each row ends with its first word again, so one load of two words gives a whole cell.
struct PairMap {
    int side_bits = 0;
    std::vector<std::array<std::uint8_t, 4>> words;
};

struct CloudShape {
    const PairMap* map = nullptr;
    /// The level, from 0 to 255, is a sum of the two channels and 1 by these weights. The share of the full
    /// extinction is one of the level, the second channel and 1.
    glm::vec3 level_weights{1, 0, 0}, density_weights{0, 0, 1};
    const ProfileTable* envelope = nullptr;
    const ProfileTable* overhead = nullptr;  ///< How much cloud lies straight above.
    const ByteVolume* billows = nullptr;
    const ByteVolume* detail = nullptr;
    GridPlacement map_placement{}, billow_placement{}, detail_placement{};
    /// Of weather systems, which bend the far field and thin it by these amounts to hide its repeats.
    GridPlacement system_placement{};
    float system_bend = 0, system_thinning = 0;

    float bottom = 0;      ///< Above sea level.
    float eye_height = 0;  ///< Above the bottom, as the next two are.
    float thickness = 1;
    float top = 0;  ///< Of the highest cloud that the envelope allows.
    /// The most metres that each noise takes away, and that the finer is moved by.
    float billow_depth = 0, detail_depth = 0, swirl = 0;
    /// The base is a second field, which the same noises erode. It rises this much with a metre of height,
    /// and is lifted by this many metres for each level that the map lacks. Kept apart, its steepness
    /// spoils no stride.
    float base_slope = 1, base_lift = 0;
    /// Cloud is wispy at its base and its shore. It is firm from this height and this many levels on.
    float firm_height = 1, shore_level = 0, firm_levels = 1;
    /// In either case, 1 over the metres across which the extinction rises.
    float wispy_sharpness = 1, firm_sharpness = 1;
    /// Metres from the eye at which firm edges are twice as wide, so that far ones do not sparkle.
    float softening_distance = 1;
    float close_distance = 1;  ///< Within which there is a third, finest erosion.
    float extinction = 0;      ///< A metre, at the full density.
    float light_reach = 1;     ///< Multiplies the distances of the samples towards the light.
};

struct CloudLighting {
    glm::vec3 to_key{0, 1, 0};
    glm::vec3 direct_at_bottom{0, 0, 0}, direct_at_top{0, 0, 0};
    /// What a thick white cloud gives back of the light from above, from round it and from below.
    glm::vec3 sky{0, 0, 0}, sides{0, 0, 0}, ground{0, 0, 0};
    float multiple = 1;    ///< 1 with multiple scattering, and 0 without.
    float seeping = 0;     ///< The share of the key light that sinks straight down through a closed deck.
    float burial = 0;      ///< How quickly the optical depth overhead makes that the only key light.
    float absorption = 0;  ///< Of diffuse light, for a unit of optical depth.
    /// Under a deck, a hollow in the billows and a level of the map change the depth overhead by these powers
    /// of 2.
    float billow_relief = 0, heap_relief = 0;
    const Occluder* terrain = nullptr;
};

/// The level of the map at which `heap_relief` changes nothing.
inline constexpr float neutral_heap_level = 115;

/// Diffuse light falls to a half over the optical depth 1 / this: the two-stream result for droplets.
inline constexpr float diffusion_loss = 0.11F;

struct CloudPace {
    /// Near cloud, a step is `nearest + growth * distance` metres.
    float nearest = 1, growth = 0;
    float longest = 1;
    float stride = 1;      ///< In empty air, it is longer by this share of the way to the cloud.
    float swelling = 0;    ///< Metres of field that steps miss on average, over their length.
    float lit_weight = 1;  ///< Steps share one march to the light until they show this much together.
};

struct CloudField {
    CloudShape shape;
    CloudLighting lighting;
    CloudPace pace;
};

}  // namespace rr::fx::atmos
