#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>

#include <doctest/doctest.h>

#include <retroraster/psx/gte.hpp>

#include "psx_emu/gte_inputs.hpp"

namespace rr::psx {
namespace {

constexpr Angle right_angle{Angle::turn / 4};

TEST_CASE("sines and cosines are the nearest 4.12 values") {
    for (int units = -Angle::turn; units <= Angle::turn; ++units) {
        const double radians = 2 * std::numbers::pi * units / Angle::turn;
        REQUIRE(sine({units}).raw() == std::lround(4096 * std::sin(radians)));
        REQUIRE(cosine({units}).raw() == std::lround(4096 * std::cos(radians)));
    }
    CHECK(cosine({std::numeric_limits<std::int32_t>::max()}) == cosine({-1}));
}

TEST_CASE("rotations turn x to y to z to x") {
    CHECK(Matrix::rotation_z(right_angle) * LongVector{7, 0, 0} == LongVector{0, 7, 0});
    CHECK(Matrix::rotation_x(right_angle) * LongVector{0, 7, 0} == LongVector{0, 0, 7});
    CHECK(Matrix::rotation_y(right_angle) * LongVector{0, 0, 7} == LongVector{7, 0, 0});
    CHECK(Matrix::rotation(right_angle, {}, right_angle) * LongVector{7, 0, 0} == LongVector{0, 0, 7});
}

TEST_CASE("a rotation's transpose undoes it") {
    test::GteInputs inputs(test::Regime::arbitrary, 7);
    for (int round = 0; round < 500; ++round) {
        const std::array<Angle, 3> angles{{{inputs.word(0, 0)}, {inputs.word(0, 0)}, {inputs.word(0, 0)}}};
        const Matrix rotation = Matrix::rotation(angles[0], angles[1], angles[2]);
        const Matrix product = rotation.transposed() * rotation;
        for (int i = 0; i < 9; ++i) {
            const Fixed12 error =
                product.rows.at(i / 3).at(i % 3) - Matrix::identity().rows.at(i / 3).at(i % 3);
            REQUIRE(std::abs(error.raw()) <= 8);
        }
    }
}

TEST_CASE("matrix products round and saturate as MVMVA does") {
    for (const test::Regime regime : test::regimes) {
        test::GteInputs inputs(regime, 8);
        for (int round = 0; round < 500; ++round) {
            Gte gte = inputs.gte();
            const ShortVector v = inputs.vertex();
            REQUIRE(gte.transform() * LongVector{v.x, v.y, v.z} ==
                    gte.multiply(GteMatrix::rotation, v, GteOffset::translation));

            const Matrix product = gte.transform().rotation * Matrix::from_raw({v.x, 0, 0, v.y, 0, 0, v.z});
            gte.multiply(GteMatrix::rotation, v);
            for (int row = 0; row < 3; ++row) {
                REQUIRE(product.rows.at(row)[0] == Fixed12::from_raw(gte.read(gte_register::ir1 + row)));
            }
        }
    }
}

TEST_CASE("transforms compose inner first") {
    const Transform outer{Matrix::rotation_z(right_angle), {100, 0, 0}};
    const Transform inner{Matrix::rotation_x(right_angle), {10, 0, 0}};
    CHECK((outer * inner) * LongVector{0, 1, 0} == LongVector{100, 10, 1});
}

TEST_CASE("normalized vectors are the nearest of length 1, however long they were") {
    CHECK(normalized({}) == Normal{});
    for (const test::Regime regime : test::regimes) {
        test::GteInputs inputs(regime, 9);
        for (int round = 0; round < 1000; ++round) {
            const LongVector v{inputs.word(-5, 5), inputs.word(-5, 5), inputs.word(1, 5)};
            const double scale = 4096 / std::max(1.0, std::hypot(v.x, v.y, v.z));
            const Normal normal = normalized(v);
            REQUIRE(std::abs(normal.x.raw() - v.x * scale) < 0.501);
            REQUIRE(std::abs(normal.y.raw() - v.y * scale) < 0.501);
            REQUIRE(std::abs(normal.z.raw() - v.z * scale) < 0.501);
        }
    }
}

}  // namespace
}  // namespace rr::psx
