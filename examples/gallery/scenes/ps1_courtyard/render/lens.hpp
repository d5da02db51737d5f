#pragma once

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/psx/gte.hpp>
#include <retroraster/psx/primitives.hpp>

#include "frame/camera.hpp"
#include "scenes/ps1_courtyard/vectors.hpp"

namespace gallery::courtyard {

/// A corner of a polygon on its way to the screen.
struct Corner {
    psx::ShortVector position;
    psx::Vertex vertex;
    std::uint16_t depth = 0;
    std::uint8_t outside = 0;  ///< As Lens::classify() returns.
};

/// The camera as the GTE sees it, and the clipping that the console leaves to the program. The GTE's divide
/// saturates near the eye and the GPU drops triangles over 1023 by 511, so triangles that reach that far are
/// cut to a guard band around the screen.
class Lens {
public:
    /// Bits that say where a vertex is. A polygon whose corners share one of `off_screen` cannot be seen.
    static constexpr std::uint8_t off_screen = 0x1F;
    static constexpr std::uint8_t needs_clipping = 0x20;

    /// A triangle cut by five planes has up to eight corners.
    using Clipped = std::array<Corner, 8>;

    /// `field_of_view` is across a picture shown at 4:3, in degrees.
    Lens(const Pose& camera, rr::Size size, float field_of_view);

    /// Loads the camera into `gte`.
    void configure(psx::Gte& gte) const;
    [[nodiscard]] int projection_distance() const { return distance_; }
    /// In units.
    [[nodiscard]] vec3 eye() const { return eye_; }

    /// Whether any of a sphere, given in metres, may be on screen.
    [[nodiscard]] bool sees(vec3 center, float radius) const;
    [[nodiscard]] std::uint8_t classify(psx::ShortVector position, const psx::Projected& projected) const;

    /// The convex part of a triangle that is within the guard band, in `room`. Triangles that share an edge
    /// are cut at the same pixel.
    std::span<const Corner> clip(const std::array<Corner, 3>& triangle, Clipped& room) const;

private:
    /// As the GTE would work it out, but unrounded and never saturated.
    [[nodiscard]] vec3 to_view(vec3 units) const;
    [[nodiscard]] rr::Point to_screen(vec3 view) const;

    rr::Size size_;
    rr::Point middle_;
    int distance_;
    vec3 eye_;
    std::array<vec3, 3> axes_;   ///< The rows of the GTE's matrix.
    std::array<vec3, 4> sides_;  ///< Inward normals of the screen's edges, in the world.
    psx::Transform transform_;
};

}  // namespace gallery::courtyard
