#pragma once

// Each plant stands on the origin. Fronds are shaped by their triangles, and small leaves are cut out in
// sprigs.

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

/// Cut-outs are slow to cast shadows with. So the dark shapes inside it cast them, and those stand still.
struct Bush {
    rr::fx::Tree leaves;
    Thing hearts;
};

/// About a metre high and twice as wide, with some of its sprigs in the colour of `bloom`.
Bush grow_shrub(const Materials& materials, std::uint32_t bloom);
/// The same, coarser, to be seen from afar.
Bush grow_thicket(const Materials& materials);
/// A broad tree, about 8 m high.
Bush grow_tree(const Materials& materials, std::uint32_t bloom);

/// A cord across the street.
struct Bunting {
    vec3 from;
    vec3 to;
    float sag = 0.7F;
};

/// Its pennants, about `from`. The wind blows them as it does leaves.
rr::fx::Tree sew_pennants(const Materials& materials, const Bunting& bunting);

}  // namespace gallery::storm
