#pragma once

// Each plant stands on the origin.

#include <retroraster/kit/random.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// In two pieces, so that each can move by itself.
struct Palm {
    Thing trunk;
    Thing fronds;  ///< About their own origin, which belongs at `crown`.
    vec3 crown;
};

/// It leans towards +z. Its fronds have `leaflets` a side.
Palm grow_palm(std::uint32_t seed, float height, float lean, int leaflets);

Workbench grow_banana(rr::Random& random);
Workbench grow_fern(rr::Random& random);
Workbench grow_grass(rr::Random& random);
/// Up to `radius` high and twice as wide, with some of its sprigs in the colour of `bloom`.
Workbench grow_shrub(rr::Random& random, float radius, std::uint32_t bloom);
/// A broad tree, about 8 m high.
Workbench grow_tree(rr::Random& random, std::uint32_t bloom);

}  // namespace gallery::storm
