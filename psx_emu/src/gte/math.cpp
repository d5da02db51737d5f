#include <retroraster/psx/gte_math.hpp>

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdlib>
#include <limits>

namespace rr::psx {
namespace {

constexpr int quarter_turn = Angle::turn / 4;
constexpr Fixed12 zero{};
constexpr Fixed12 one = Fixed12::one();

/// Sines of the first quadrant, both ends included, from the Taylor series in 2.30.
constexpr auto quarter_sines = [] {
    constexpr int bits = 30;
    constexpr std::int64_t half_pi = 1'686'629'713;
    std::array<Fixed12, quarter_turn + 1> table{};
    for (int i = 0; i <= quarter_turn; ++i) {
        const std::int64_t x = half_pi * i / quarter_turn;
        std::int64_t sum = 0;
        for (std::int64_t power = 1, term = x; term != 0; power += 2) {
            sum += term;
            term = -(((term * x) >> bits) * x >> bits) / ((power + 1) * (power + 2));
        }
        table.at(i) = Fixed12::from_raw(Fixed<bits - Fixed12::fraction_bits>::from_raw(sum).round());
    }
    return table;
}();

/// The sine at `units`, wrapped into one turn.
Fixed12 sine_at(std::uint32_t units) {
    const std::uint32_t quadrant = units / quarter_turn % 4;
    const std::uint32_t within = units % quarter_turn;
    const Fixed12 size = quarter_sines[quadrant % 2 == 0 ? within : quarter_turn - within];
    return quadrant < 2 ? size : -size;
}

/// Rounded down, by Newton's method from above. `value` is not 0.
std::uint64_t square_root(std::uint64_t value) {
    std::uint64_t root = std::uint64_t{1} << ((std::bit_width(value) + 1) / 2);
    while (root > value / root) {
        root = (root + value / root) / 2;
    }
    return root;
}

/// Rounded down to the format of `x`, `y` and `z`.
std::int64_t dot(const std::array<Fixed12, 3>& row, std::int64_t x, std::int64_t y, std::int64_t z) {
    return (row[0].raw() * x + row[1].raw() * y + row[2].raw() * z) >> Fixed12::fraction_bits;
}

LongVector apply(const Matrix& matrix, LongVector vector, LongVector offset) {
    const auto axis = [&](std::size_t row, std::int32_t added) {
        return static_cast<std::int32_t>(dot(matrix.rows[row], vector.x, vector.y, vector.z) + added);
    };
    return {axis(0, offset.x), axis(1, offset.y), axis(2, offset.z)};
}

}  // namespace

Fixed12 sine(Angle angle) {
    return sine_at(static_cast<std::uint32_t>(angle.units));
}

Fixed12 cosine(Angle angle) {
    return sine_at(static_cast<std::uint32_t>(angle.units) + quarter_turn);
}

Normal normalized(LongVector direction) {
    const std::array<std::int64_t, 3> axes{direction.x, direction.y, direction.z};
    const auto largest =
        static_cast<std::uint64_t>(std::max({std::abs(axes[0]), std::abs(axes[1]), std::abs(axes[2])}));
    if (largest == 0) {
        return {};
    }
    // Scaled up to 31 bits first, so that a short vector's length is not rounded to a few units.
    const int shift = std::max(0, std::countl_zero(largest) - 33);
    std::uint64_t squared_length = 0;
    for (const std::int64_t axis : axes) {
        squared_length += static_cast<std::uint64_t>((axis << shift) * (axis << shift));
    }
    const auto length = static_cast<std::int64_t>(square_root(squared_length));
    const auto unit = [&](std::int64_t axis) {
        const std::int64_t half = axis < 0 ? -length / 2 : length / 2;
        return Fixed12::from_raw(((axis << shift) * Fixed12::scale + half) / length);
    };
    return {unit(axes[0]), unit(axes[1]), unit(axes[2])};
}

Matrix Matrix::identity() {
    return scaling({one, one, one});
}

Matrix Matrix::from_raw(const std::array<std::int16_t, 9>& elements) {
    Matrix matrix;
    for (std::size_t i = 0; i < elements.size(); ++i) {
        matrix.rows[i / 3][i % 3] = Fixed12::from_raw(elements[i]);
    }
    return matrix;
}

Matrix Matrix::from_rows(Normal first, Normal second, Normal third) {
    return {{{{first.x, first.y, first.z}, {second.x, second.y, second.z}, {third.x, third.y, third.z}}}};
}

Matrix Matrix::from_columns(Vector3<Fixed12> first, Vector3<Fixed12> second, Vector3<Fixed12> third) {
    return from_rows(first, second, third).transposed();
}

Matrix Matrix::scaling(Vector3<Fixed12> factors) {
    return from_rows({factors.x, zero, zero}, {zero, factors.y, zero}, {zero, zero, factors.z});
}

Matrix Matrix::rotation_x(Angle angle) {
    return from_rows({one, zero, zero}, {zero, cosine(angle), -sine(angle)},
                     {zero, sine(angle), cosine(angle)});
}

Matrix Matrix::rotation_y(Angle angle) {
    return from_rows({cosine(angle), zero, sine(angle)}, {zero, one, zero},
                     {-sine(angle), zero, cosine(angle)});
}

Matrix Matrix::rotation_z(Angle angle) {
    return from_rows({cosine(angle), -sine(angle), zero}, {sine(angle), cosine(angle), zero},
                     {zero, zero, one});
}

Matrix Matrix::rotation(Angle x, Angle y, Angle z) {
    return rotation_x(x) * rotation_y(y) * rotation_z(z);
}

Matrix Matrix::transposed() const {
    const auto column = [this](std::size_t i) { return Normal{rows[0][i], rows[1][i], rows[2][i]}; };
    return from_rows(column(0), column(1), column(2));
}

Matrix operator*(const Matrix& a, const Matrix& b) {
    using Limits = std::numeric_limits<std::int16_t>;
    Matrix product;
    for (std::size_t row = 0; row < 3; ++row) {
        for (std::size_t column = 0; column < 3; ++column) {
            const std::int64_t element =
                dot(a.rows[row], b.rows[0][column].raw(), b.rows[1][column].raw(), b.rows[2][column].raw());
            product.rows[row][column] =
                Fixed12::from_raw(std::clamp<std::int64_t>(element, Limits::min(), Limits::max()));
        }
    }
    return product;
}

LongVector operator*(const Matrix& matrix, LongVector vector) {
    return apply(matrix, vector, {});
}

Transform operator*(const Transform& outer, const Transform& inner) {
    return {outer.rotation * inner.rotation, outer * inner.translation};
}

LongVector operator*(const Transform& transform, LongVector point) {
    return apply(transform.rotation, point, transform.translation);
}

}  // namespace rr::psx
