#pragma once

// What the geometry stages know of a draw. Draws share these copies of the state until it changes.

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/arena.hpp>
#include <retroraster/gx/state.hpp>

#include "batch/triangle.hpp"

namespace rr::gx {

/// Vertices stay within these screen coordinates, which keeps coverage exact.
inline constexpr int lowest_coordinate = -2048;
inline constexpr int highest_coordinate = 6144;

struct View {
    Projection projection;
    Viewport viewport;  ///< In EFB pixels: the scissor's offset is taken out.
    /// The guard band, as the least and greatest x / w and y / w.
    Vec2 band_low;
    Vec2 band_high;
    Rect scissor;  ///< Within the EFB.
    RasterMode raster;
    LinesAndPoints lines_and_points;
    std::array<Channel, max_channels> channels;
    Plane frozen_depth;

    static View of(const State& state, Size efb_size, const Plane& last_depth);
};

using Lights = std::array<Light, max_lights>;

/// A bit for each colour channel and texture coordinate that pixels read.
struct Varyings {
    std::uint8_t channels = 0;
    std::uint8_t coordinates = 0;

    bool operator==(const Varyings&) const = default;
};

/// The inputs that a draw reads, besides positions.
struct InputSet {
    bool normals = false;
    bool tangents = false;       ///< And binormals.
    std::uint8_t texcoords = 0;  ///< A bit for each.
};

/// A texgen that is needed, with its matrices.
struct Coordinate {
    TexGen texgen;
    Matrix3x4 matrix;
    Matrix3x4 post_matrix;
    Vec2 scale;  ///< In 128ths of a texel.
    std::uint8_t index;
    bool has_post_matrix;  ///< If not, it is the identity, or dual transforms are off.
    bool interpolated;     ///< If not, it is only there for an emboss texgen.
    bool projective;       ///< Whether q can be other than 1.
};

/// Where each plane is among a triangle's.
struct PlaneLayout {
    static constexpr std::uint8_t depth = 0;
    static constexpr std::uint8_t inverse_w = 1;

    std::array<std::uint8_t, max_channels> red{};  ///< Green, blue and alpha follow.
    std::array<std::uint8_t, max_texgens> s{};     ///< t follows.
    std::array<std::uint8_t, max_texgens> divisor{};
    std::uint8_t count = 2;

    static constexpr int most = 2 + 4 * max_channels + 3 * max_texgens;

    /// A Triangle with its edges and planes, and so from one of a Shape's Triangles to the next.
    [[nodiscard]] std::size_t triangle_bytes() const {
        return sizeof(raster::Edges) + sizeof(Triangle) + (count * sizeof(Plane) + 15) / 16 * 16;
    }

    bool operator==(const PlaneLayout&) const = default;
};

struct Transform {
    Matrix3x4 position_matrix;
    Matrix3x3 normal_matrix;
    std::span<const Coordinate> coordinates;
    std::uint8_t lit_channels;  ///< A bit for each that pixels or texgens read.
    std::uint8_t interpolated_channels;
    InputSet inputs;
    PlaneLayout planes;
    int vertex_floats;  ///< From one transformed vertex to the next.

    static const Transform* make(const State& state, Varyings varyings, Arena& arena);
};

}  // namespace rr::gx
