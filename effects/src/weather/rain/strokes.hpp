#pragma once

// Everything in the rain is drawn as a stroke: a rectangle on the screen with a profile.

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <retroraster/raster/scheduler.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::fx::weather {

/// In the order of drawing.
enum class RainPass : std::uint8_t {
    spray,
    rings,
    far_streaks,  ///< About a pixel wide at most, and so of one colour.
    crowns,
    droplets,
    near_drops,  ///< Shaded by each pixel's normal.
};
inline constexpr std::size_t rain_pass_count = 6;

/// Lengths are in pixels, whose centres are at whole numbers.
struct alignas(64) Stroke {
    glm::vec2 center;
    /// Dotted with an offset from the centre, these run from -1 to 1: tail to head, and side to side.
    glm::vec2 along;
    glm::vec2 across;
    glm::vec2 reach;  ///< Half of the box round it.
    /// A row crosses it within `span` of a line through the centre, which moves by `slope` a row.
    float slope;
    float span;
    float distance;  ///< Metres. Nearer surfaces hide it.
    float opacity;
    glm::vec3 color;  ///< The squares of a screen's levels, which are nearly linear in light.
    float variant;    ///< From 0 to 1. No two drops or crowns have the same profile.
};

/// Third-order spherical harmonics whose pole is a stroke's axis. Its normals lie on their equator, where
/// three of the nine vanish and two are constant. For a normal that points `u` aside and `w` towards the
/// eye, the five that are left multiply 1, u, w, u w and u u - w w.
inline constexpr std::size_t equator_terms = 5;

/// The light at a near drop's two vertices, in the unit of Stroke::color.
struct StrokeLight {
    std::array<glm::vec3, equator_terms> head;
    std::array<glm::vec3, equator_terms> tail;
};

/// What sorting reads of a stroke.
struct StrokeKey {
    float distance;
    std::int16_t top;  ///< Its first and last rows.
    std::int16_t bottom;
    RainPass pass;
};

/// A part of a StrokeList, which one task fills.
struct StrokeRun {
    std::size_t first = 0;
    std::size_t count = 0;
};

/// A frame's strokes. It takes all its memory when it is made.
class StrokeList {
public:
    /// A pass from far to near. A whole vector of rows can be read from any stroke on.
    struct Pass {
        std::span<const std::uint32_t> numbers;
        const std::int32_t* tops;
        const std::int32_t* bottoms;
    };

    explicit StrokeList(std::size_t capacity);

    /// By number. A vector's worth may be written past the end of a run.
    UnsetArray<Stroke> strokes;
    UnsetArray<StrokeLight> lights;  ///< Only near drops have theirs.
    UnsetArray<StrokeKey> keys;

    /// A stable radix sort by pass, and within each by distance to 2 mm.
    void sort(std::span<const StrokeRun> runs, raster::Scheduler& scheduler);
    [[nodiscard]] Pass pass(RainPass which) const;

private:
    struct Ranked {
        std::uint32_t rank;
        std::uint32_t number;
        std::int16_t top;
        std::int16_t bottom;
    };

    UnsetArray<Ranked> half_sorted_;
    std::array<std::size_t, rain_pass_count + 1> starts_{};
    std::vector<std::uint32_t> numbers_;
    std::vector<std::int32_t> tops_;
    std::vector<std::int32_t> bottoms_;
};

}  // namespace rr::fx::weather
