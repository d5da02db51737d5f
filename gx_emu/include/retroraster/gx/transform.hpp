#pragma once

// From a model's coordinates to the screen's: matrices, projection and viewport.

#include <array>
#include <cstdint>

#include <retroraster/core/geometry.hpp>

namespace rr::gx {

struct Vec2 {
    float x = 0;
    float y = 0;

    bool operator==(const Vec2&) const = default;
};

struct Vec3 {
    float x = 0;
    float y = 0;
    float z = 0;

    bool operator==(const Vec3&) const = default;
};

/// Matrices are arrays of rows, and multiply a column (x, y, z, 1).
using MatrixRow = std::array<float, 4>;
using Matrix3x4 = std::array<MatrixRow, 3>;
using Matrix3x3 = std::array<std::array<float, 3>, 3>;

/// The row, 0 to 63, at which a position or texture matrix starts in matrix memory.
enum class MatrixSlot : std::uint8_t { identity = 60 };
/// The same for the second matrix of a dual texture transform.
enum class PostMatrixSlot : std::uint8_t { identity = 61 };

inline constexpr Matrix3x4 identity{{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

/// The usual division of the memories: 10 position matrices, 10 texture matrices, and 20 second ones.
constexpr MatrixSlot position_slot(int index) {
    return static_cast<MatrixSlot>(3 * index);
}
constexpr MatrixSlot texture_slot(int index) {
    return static_cast<MatrixSlot>(30 + 3 * index);
}
constexpr PostMatrixSlot post_slot(int index) {
    return static_cast<PostMatrixSlot>(3 * index);
}

/// The transform unit's matrices. A matrix that runs past the last row goes on at the first.
struct MatrixMemory {
    /// Every usual slot holds the identity.
    MatrixMemory();

    std::array<MatrixRow, 64> rows{};
    /// A vertex's normal matrix starts at the row of its position matrix, modulo 32.
    std::array<std::array<float, 3>, 32> normal_rows{};
    std::array<MatrixRow, 64> post_rows{};

    bool operator==(const MatrixMemory&) const = default;
};

/// From eye space, where the camera looks down -z, to clip space, where z runs from -w (near) to 0 (far).
/// Each axis is `scale * coordinate + shift`. In perspective, x and y take `shift * z` instead, and w is -z.
struct Projection {
    enum class Type : std::uint8_t { perspective, orthographic };

    Type type = Type::orthographic;
    Vec3 scale{1, 1, 1};
    Vec3 shift{};

    /// `fov_y` is in degrees, and `aspect` is width over height. All three throw Error on an empty volume.
    static Projection perspective(float fov_y, float aspect, float near_z, float far_z);
    static Projection frustum(float top, float bottom, float left, float right, float near_z, float far_z);
    static Projection orthographic(float top, float bottom, float left, float right, float near_z,
                                   float far_z);

    bool operator==(const Projection&) const = default;
};

inline constexpr std::uint32_t max_depth = 0xFFFFFF;

/// From clip space to pixels and depth: `centre + scale * coordinate / w`. As on the console, a triangle that
/// crosses the viewport's edge is drawn on into a guard band of twice the size, so set the scissor as well.
struct Viewport {
    Vec3 scale{320, -240, max_depth};
    Vec3 centre{320, 240, max_depth};

    /// Covers `area`, with y up, and gives the near and far planes these depths, from 0 to 1.
    static Viewport over(const Rect& area, float near_depth = 0, float far_depth = 1);

    bool operator==(const Viewport&) const = default;
};

}  // namespace rr::gx
