#pragma once

// The lie of the land. The sea is at height 0, and the bay opens to the north, which is -z.

#include <span>
#include <vector>

#include "frame/modelling.hpp"

namespace gallery::island {

/// The rise of the beach in a metre.
inline constexpr float beach_slope = 0.1F;

/// A circle that holds the island, without its sea stacks.
inline constexpr vec3 island_middle{4, 0, -7};
inline constexpr float island_radius = 42;

/// A rock with steep sides and grass on top: a lawn, the headland or a sea stack.
struct Mesa {
    vec2 middle;
    vec2 radii;
    float top;
    float flare = 0.1F;  ///< How much wider it is at the sea than at the top, as a share of that.
    float dome = 0.15F;  ///< How much higher its middle is than its rim.

    /// The point of its rim that lies `turns` round from +z towards +x, from its middle.
    [[nodiscard]] vec2 rim(float turns) const;
    /// Where it meets the sea, in the same order.
    [[nodiscard]] std::vector<vec2> waterline() const;
    [[nodiscard]] MeshData cliff() const;
    [[nodiscard]] MeshData turf() const;
};

std::span<const Mesa> hills();
std::span<const Mesa> sea_stacks();

class Land {
public:
    Land();

    /// A closed line, in the order of Mesa::rim().
    [[nodiscard]] std::span<const vec2> coast() const { return coast_; }
    /// Metres from the coast; negative at sea.
    [[nodiscard]] float inland(vec2 place) const;
    [[nodiscard]] float sand_height(vec2 place) const;
    /// The point of the sand or the grass.
    [[nodiscard]] vec3 ground(vec2 place) const;

    [[nodiscard]] MeshData sand() const;
    /// A band of pale water off the coast, which fades out to sea.
    [[nodiscard]] MeshData shallows() const;

private:
    std::vector<vec2> coast_;
};

}  // namespace gallery::island
