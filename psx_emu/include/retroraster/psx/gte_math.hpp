#pragma once

// The vectors and matrices that the GTE works on, and integer-only ways to build them. View space has x to
// the right, y down and z into the screen.

#include <array>
#include <cstdint>

#include <retroraster/core/fixed.hpp>

namespace rr::psx {

/// 4.12: from -8 to just under 8, and 4096 is 1.
using Fixed12 = Fixed<12, std::int16_t>;

template <typename T>
struct Vector3 {
    T x{};
    T y{};
    T z{};

    constexpr bool operator==(const Vector3&) const = default;
};

/// A model's vertex, in whole units.
using ShortVector = Vector3<std::int16_t>;
/// A translation or a full-width result.
using LongVector = Vector3<std::int32_t>;
/// A surface normal or another direction, usually of length 1.
using Normal = Vector3<Fixed12>;

/// An angle of 4096 units to a turn. Any value is valid.
struct Angle {
    std::int32_t units = 0;

    static constexpr std::int32_t turn = 4096;
    constexpr bool operator==(const Angle&) const = default;
};

/// The 4.12 value nearest to the true one.
Fixed12 sine(Angle angle);
Fixed12 cosine(Angle angle);

/// `direction` scaled to length 1. The zero vector stays zero.
Normal normalized(LongVector direction);

/// A 3x3 matrix that multiplies column vectors. The default is all zeros.
struct Matrix {
    std::array<std::array<Fixed12, 3>, 3> rows{};

    static Matrix identity();
    /// From nine 4.12 values, row by row.
    static Matrix from_raw(const std::array<std::int16_t, 9>& elements);
    /// For a light matrix, each row is the direction towards one light.
    static Matrix from_rows(Normal first, Normal second, Normal third);
    /// For a colour matrix, each column is the red, green and blue of one light.
    static Matrix from_columns(Vector3<Fixed12> first, Vector3<Fixed12> second, Vector3<Fixed12> third);
    /// Scales each axis by its own factor.
    static Matrix scaling(Vector3<Fixed12> factors);
    /// A positive angle turns y towards z.
    static Matrix rotation_x(Angle angle);
    /// A positive angle turns z towards x.
    static Matrix rotation_y(Angle angle);
    /// A positive angle turns x towards y.
    static Matrix rotation_z(Angle angle);
    /// rotation_x(x) * rotation_y(y) * rotation_z(z).
    static Matrix rotation(Angle x, Angle y, Angle z);

    /// Rows for columns: the inverse of a rotation.
    [[nodiscard]] Matrix transposed() const;

    constexpr bool operator==(const Matrix&) const = default;
};

/// Applies `b`, then `a`. Elements round down and saturate, as when the GTE multiplies.
Matrix operator*(const Matrix& a, const Matrix& b);
/// Rounds down. Results that do not fit 32 bits wrap.
LongVector operator*(const Matrix& matrix, LongVector vector);

/// A rotation followed by a translation, such as from a model's space to the camera's.
struct Transform {
    Matrix rotation = Matrix::identity();
    LongVector translation{};

    constexpr bool operator==(const Transform&) const = default;
};

/// Applies `inner`, then `outer`.
Transform operator*(const Transform& outer, const Transform& inner);
/// Rotates and translates a point.
LongVector operator*(const Transform& transform, LongVector point);

}  // namespace rr::psx
