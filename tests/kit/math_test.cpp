#include <retroraster/kit/math.hpp>

#include <array>
#include <bit>
#include <cmath>
#include <limits>

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

namespace rr::test {
namespace {

constexpr float infinity = std::numeric_limits<float>::infinity();
constexpr std::array edge_cases{0.0F,   -0.0F,  1.0F,     -1.0F,     0.5F,
                                -0.5F,  2.0F,   -2.0F,    3.0F,      -3.0F,
                                200.0F, 1e-40F, infinity, -infinity, std::numeric_limits<float>::quiet_NaN()};

bool within_one_place(float ours, double truth) {
    const auto rounded = static_cast<float>(truth);
    if (std::isnan(rounded) || std::isnan(ours)) {
        return std::isnan(rounded) && std::isnan(ours);
    }
    return ours >= std::nextafter(rounded, -infinity) && ours <= std::nextafter(rounded, infinity);
}

/// The edge cases, then numbers of either sign from 2^-20 to 2^20.
float argument(int index, rr::Random& random) {
    const float mantissa = random.between(-1, 1);
    return index < std::ssize(edge_cases) ? edge_cases[index] : std::ldexp(mantissa, random.below(41) - 20);
}

TEST_CASE("functions of one argument are within one place of the C library's doubles") {
    struct Pair {
        const char* name;
        float (*ours)(float);
        double (*truth)(double);
    };
    const std::array<Pair, 10> pairs{{{"sin", math::sin, [](double x) { return std::sin(x); }},
                                      {"cos", math::cos, [](double x) { return std::cos(x); }},
                                      {"tan", math::tan, [](double x) { return std::tan(x); }},
                                      {"asin", math::asin, [](double x) { return std::asin(x); }},
                                      {"acos", math::acos, [](double x) { return std::acos(x); }},
                                      {"atan", math::atan, [](double x) { return std::atan(x); }},
                                      {"exp", math::exp, [](double x) { return std::exp(x); }},
                                      {"exp2", math::exp2, [](double x) { return std::exp2(x); }},
                                      {"log", math::log, [](double x) { return std::log(x); }},
                                      {"log2", math::log2, [](double x) { return std::log2(x); }}}};
    rr::Random random(2);
    for (const Pair& pair : pairs) {
        for (int i = 0; i < 20000; ++i) {
            const float x = argument(i, random);
            REQUIRE_MESSAGE(within_one_place(pair.ours(x), pair.truth(x)), doctest::String(pair.name), " of ",
                            x);
        }
    }
}

TEST_CASE("atan2 and pow are within one place of the C library's doubles") {
    rr::Random random(3);
    for (int i = 0; i < 150; ++i) {
        for (int j = 0; j < 150; ++j) {
            const float a = argument(i, random);
            const float b = argument(j, random);
            CAPTURE(a);
            CAPTURE(b);
            REQUIRE(within_one_place(math::atan2(a, b), std::atan2(double{a}, double{b})));
            REQUIRE(within_one_place(math::pow(a, b), std::pow(double{a}, double{b})));
        }
    }
}

TEST_CASE("the sine of a huge angle stays on the unit circle") {
    for (const float angle : {3e6F, -7e12F, 1e30F, std::numeric_limits<float>::max()}) {
        CHECK(std::hypot(math::sin(angle), math::cos(angle)) == doctest::Approx(1));
    }
}

TEST_CASE("an invalid argument gives the same NaN on every processor") {
    CHECK(std::bit_cast<std::uint32_t>(math::asin(2)) == 0x7FC00000);
    CHECK(std::bit_cast<std::uint32_t>(math::log(-1)) == 0x7FC00000);
}

TEST_CASE("saturate holds any value within its range") {
    CHECK(math::saturate(0.25F) == 0.25F);
    CHECK(math::saturate(-3) == 0);
    CHECK(math::saturate(7, 2) == 2);
    CHECK(math::saturate(std::numeric_limits<float>::infinity()) == 1);
    CHECK(math::saturate(std::numeric_limits<float>::quiet_NaN()) == 0);
}

TEST_CASE("fract never reaches 1") {
    CHECK(math::fract(-1e-20F) < 1);
    CHECK(math::fract(-1.25F) == 0.75F);
}

TEST_CASE("smoothstep and lerp meet their ends exactly") {
    CHECK(math::smoothstep(2, 4, 1) == 0);
    CHECK(math::smoothstep(2, 4, 3) == 0.5F);
    CHECK(math::smoothstep(4, 2, 1) == 1);
    CHECK(math::smoothstep(2, 2, 2) == 1);
    CHECK(math::lerp(1e8F, 0.1F, 1) == 0.1F);
}

}  // namespace
}  // namespace rr::test
