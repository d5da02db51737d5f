#pragma once

// Each plant stands on the origin. Leaves are shaped by their triangles, since cut-outs are slow to draw.

#include <retroraster/kit/random.hpp>
#include <retroraster/weather/tree.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// Of a circle, from each leaf to the next.
inline constexpr float golden_turn = 0.382F;

/// It leans towards +z.
rr::fx::Tree grow_palm(const Materials& materials, std::uint32_t seed, float height, float lean);
rr::fx::Tree grow_banana(const Materials& materials, std::uint32_t seed);
Workbench grow_fern(rr::Random& random);

/// About a metre high and twice as wide, with some of its sprigs in the colour of `bloom`.
rr::fx::Tree grow_shrub(const Materials& materials, std::uint32_t bloom);
/// The same, coarser, to be seen from afar.
rr::fx::Tree grow_thicket(const Materials& materials);
/// A broad tree, about 8 m high.
rr::fx::Tree grow_tree(const Materials& materials, std::uint32_t bloom);

/// A cord across the street.
struct Bunting {
    vec3 from;
    vec3 to;
    float sag = 0.7F;
};

/// Its pennants, about `from`. The wind blows them as it does leaves.
rr::fx::Tree sew_pennants(const Materials& materials, const Bunting& bunting);

}  // namespace gallery::storm
