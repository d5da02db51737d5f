#pragma once

#include <cstdint>
#include <string_view>

#include <retroraster/kit/material.hpp>

namespace gallery::courtyard {

using rr::Blending;
using rr::SortBy;

/// Whole groups whose order never changes, nearest first. Solids and the ground are sorted by depth, and the
/// rest are drawn in the order that they are added.
enum class Layer : std::uint8_t { solid, shadows, ground, hilltop, sky };

/// How a face is drawn when every switch is on. A Composer makes the kit's material and style from it.
struct Finish {
    const rr::Texture* texture = nullptr;
    Blending blend = Blending::cutout;
    Layer layer = Layer::solid;
    /// A wall sorts by its back and what hangs on it by its front, so the two never swap, whatever the angle.
    SortBy sort = SortBy::middle;
    float nearer = 0;  ///< Metres by which it is sorted nearer than it is.
    bool two_sided = false;
    std::string_view name{};  ///< In a pixel's history; by default the texture's.

    bool operator==(const Finish&) const = default;
};

}  // namespace gallery::courtyard
