#pragma once

// The cavern as the robot feels it, which its art is then modelled on. The lava lies at height 0.

#include <cstdint>
#include <vector>

#include "frame/vectors.hpp"
#include "rules/map.hpp"

namespace gallery::cavern {

/// The wall is about this far from the origin, and no part of it is within `clear_radius`.
inline constexpr float wall_radius = 16;
inline constexpr float clear_radius = 14.6F;
inline constexpr float roaming_radius = 14.1F;  ///< The robot keeps within this.
inline constexpr float ledge_height = 2.4F;

using game::on_map;

inline vec3 at_height(vec2 place, float height) {
    return {place.x, height, place.y};
}

/// A convex pillar that rises from the lava.
struct Slab {
    enum class Kind : std::uint8_t { rock, masonry, prop };

    /// How far a place is beyond the side that it is farthest beyond, which is negative inside.
    struct Clearance {
        float distance;
        vec2 outwards;
    };

    Kind kind;
    vec3 top;                   ///< A point well inside its top face.
    std::vector<vec2> outline;  ///< Anticlockwise from above.
    vec2 slope{};

    [[nodiscard]] float height_at(vec2 place) const;
    [[nodiscard]] vec3 normal() const;
    [[nodiscard]] Clearance clearance(vec2 place) const;
};

struct Ladder {
    static constexpr float half_width = 0.45F;

    vec3 foot;  ///< On the face of the rock.
    vec2 outwards;
    float top;
};

struct Torch {
    vec3 flame;
    float post;  ///< How far below the flame its foot is.
};

struct Jar {
    vec3 foot;
    float height;
};

/// The bridge runs straight from the ledge towards the door.
struct Bridge {
    static constexpr float length = 13.5F;
    static constexpr float half_width = 1.1F;
    static constexpr int spans = 3;
    static constexpr int segments = 9;
    static constexpr float door_distance = 19.3F;
    static constexpr vec3 start{-1.6F, 0, 4.6F};
    static constexpr vec3 forward{0.5623F, 0, -0.8269F};

    /// The height of the deck, `along` metres from the ledge.
    static float deck(float along);
    /// In the world: `across` metres to the right of the middle, and `above` the deck.
    static vec3 point(float along, float across = 0, float above = 0);
};

struct Level {
    std::vector<Slab> slabs;
    Ladder ladder{};
    std::vector<Torch> torches;
    std::vector<Jar> jars;
    vec3 crystal{};  ///< Its foot.
    /// The middles of the stepping stones, from the door's landing to the foot of the ladder.
    std::vector<vec3> stones;

    Level();

    /// The highest slab that comes within `reach` of `point` on the map and is not above it. Null over lava.
    [[nodiscard]] const Slab* under(vec3 point, float reach = 0) const;
    /// Whether `point` is within `margin` of rock, the bridge or the wall.
    [[nodiscard]] bool blocked(vec3 point, float margin) const;
};

}  // namespace gallery::cavern
