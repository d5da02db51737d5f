#pragma once

// A View as the PlayStation's vertex stage needs it.
//
// The GTE takes 16-bit vectors, and no one unit suits both a landscape and a coin. But a point's place on the
// screen depends only on its direction from the eye. So each vertex becomes a ray of one fixed length along
// the world's axes, which the GTE turns and projects. Every vertex is then as precise as any other, and a
// point that two meshes share lands on one pixel.

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>

#include <retroraster/kit/camera.hpp>
#include <retroraster/psx/gte.hpp>

#include "kit/render/distances.hpp"

namespace rr {

/// The largest frame that the GTE and the GPU's own triangles can cover.
inline constexpr Size largest_native_frame{640, 480};

constexpr bool is_native(Size frame) {
    return frame.width <= largest_native_frame.width && frame.height <= largest_native_frame.height;
}

/// The nearest that the GTE can hold.
psx::Normal to_fixed12(glm::vec3 vector);

/// Bits that say what a vertex lies beyond.
namespace beyond {
inline constexpr int visible_sides = 0;  ///< The first of four bits: left, top, right, bottom.
inline constexpr int guard_sides = 6;
inline constexpr std::uint32_t sides = 0x0F;
inline constexpr std::uint32_t near_depth = 0x10;
inline constexpr std::uint32_t far_depth = 0x20;
/// A triangle whose corners share one of these cannot be seen.
inline constexpr std::uint32_t view = 0x3F;
/// A triangle with any of these must be clipped.
inline constexpr std::uint32_t reach = 0x3F0;
}  // namespace beyond

/// Spreads depths over the ordering table so that each bucket is the same share of its depth: a float's bits
/// are nearly its logarithm.
struct BucketScale {
    static constexpr int sorted_buckets = 16384;
    /// Behind those: solid triangles when there is a Z buffer, and then backdrops.
    static constexpr int unsorted_bucket = sorted_buckets;
    static constexpr int backdrop_bucket = sorted_buckets + 1;
    static constexpr int bucket_count = sorted_buckets + 2;

    explicit BucketScale(const View& view)
        : near_bits(std::bit_cast<std::int32_t>(view.near_depth())),
          far_bits(std::bit_cast<std::int32_t>(view.far_depth())),
          buckets_to_a_step((sorted_buckets - 3) / static_cast<float>(far_bits - near_bits)) {}

    std::int32_t near_bits;
    std::int32_t far_bits;
    float buckets_to_a_step;
};

/// An edge is halved if its far end is farther than its near end by the share `least_recession`, and its
/// length times the difference of their depths, over the square of their sum, is more than `tolerated_bend`.
struct Subdivision {
    float least_recession = std::numeric_limits<float>::infinity();
    float tolerated_bend = 0;
};

/// Positions count from the eye, along the world's axes.
struct Lens {
    /// Without perspective, the GTE is given pixels with this many fraction bits, at a fixed depth.
    static constexpr int flat_bits = 5;
    static constexpr int flat_depth = 16384;

    Lens(const View& view, Size frame, bool snap_vertices, bool subdivide);

    /// Loads the rotation and the projection.
    void configure(psx::Gte& gte) const;

    /// A value of the depth plane, and back.
    [[nodiscard]] std::uint32_t stored_depth(float depth) const;
    [[nodiscard]] DistanceCurve distance_curve() const;

    /// Their products with a position are its pixels from `center` times its w, and its depth. w is the
    /// depth, or without perspective 1.
    glm::vec3 across;
    glm::vec3 down;
    glm::vec3 forward;
    glm::vec2 center;
    float near_depth;
    float far_depth;
    bool orthographic;

    /// Left, top, right and bottom, in pixels from `center`. Within the guard band nothing need be clipped.
    glm::vec4 visible;
    glm::vec4 guard;

    bool snap;
    bool uses_gte;
    int projection_distance;
    float ray_length;

    Subdivision subdivision;
    /// At depth 1: the longer side of a pixel, and the distance to a corner of the guard band.
    float widest_pixel;
    float longest_ray;
};

}  // namespace rr
