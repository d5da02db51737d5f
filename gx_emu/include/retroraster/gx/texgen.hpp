#pragma once

// How each texture coordinate is made from a vertex.

#include <cstdint>
#include <optional>

#include <retroraster/gx/transform.hpp>

namespace rr::gx {

inline constexpr int max_texgens = 8;

enum class TexGenType : std::uint8_t {
    matrix2x4,  ///< (s, t) = matrix * source.
    matrix3x4,  ///< (s, t, q) = matrix * source, and each pixel divides by q.
    emboss,     ///< An earlier coordinate, moved towards a light along the tangent and binormal.
    color0,     ///< The red and green of a lit channel, as from 0 to 1: the way to toon shading.
    color1,
};

/// Sources are as the vertex gives them, before any transform.
enum class TexGenSource : std::uint8_t {
    position = 0,
    normal = 1,
    tangent = 3,
    binormal = 4,
    texcoord0 = 5,
    texcoord1,
    texcoord2,
    texcoord3,
    texcoord4,
    texcoord5,
    texcoord6,
    texcoord7,
};

struct TexGen {
    TexGenType type = TexGenType::matrix2x4;
    TexGenSource source = TexGenSource::texcoord0;
    bool ignore_z = false;                     ///< Takes the source as (x, y, 1, 1).
    MatrixSlot matrix = MatrixSlot::identity;  ///< Unless the vertex names its own.
    // The second half of a dual transform.
    bool normalize = false;
    PostMatrixSlot post_matrix = PostMatrixSlot::identity;
    // For `emboss`.
    std::uint8_t emboss_coordinate = 0;
    std::uint8_t emboss_light = 0;
    /// Texels from 0 to 1, up to 65,536. By default, the size of the texture that the last stage to use this
    /// coordinate samples.
    std::optional<Size> scale{};
    /// Whether lines and points spread this coordinate across their width.
    bool spread_on_lines = false;
    bool spread_on_points = false;

    bool operator==(const TexGen&) const = default;
};

}  // namespace rr::gx
