#pragma once

// What is where on the poster. Its units are the pixels of a 640x480 frame, from the top left.

#include <span>
#include <string_view>

#include "scenes/gx_lab/specimens/specimens.hpp"

namespace gallery::lab {

inline constexpr vec2 poster_size{640, 480};

/// A word inside a porthole, placed in radii from its middle, with y up.
struct Label {
    vec2 top;
    std::string_view text;
};

struct Exhibit {
    std::string_view name;  ///< In a pixel's history.
    std::string_view title;
    std::string_view detail;
    std::unique_ptr<Specimen> (*make)();
    vec2 center;
    vec3 surface;  ///< The colour of the water at the top,
    vec3 depths;   ///< and at the bottom.
    std::span<const Label> labels{};
    float radius = 52;
    float stretch = 0;  ///< How far its two halves are drawn apart, each way.

    [[nodiscard]] vec2 half_size() const { return {radius, radius + stretch}; }
};

/// In the order that they are drawn.
std::span<const Exhibit> all_exhibits();

}  // namespace gallery::lab
