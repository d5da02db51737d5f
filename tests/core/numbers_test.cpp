// Fixed-point numbers and bit fields.

#include <cmath>
#include <limits>
#include <type_traits>

#include <doctest/doctest.h>

#include <retroraster/core/bits.hpp>
#include <retroraster/core/fixed.hpp>

#include "support/random.hpp"

namespace rr {
namespace {

using Coarse = Fixed<4>;
using Fine = Fixed<12>;

template <typename A, typename B>
concept Addable = requires(A a, B b) { a + b; };

static_assert(Addable<Fine, Fine> && !Addable<Fine, Coarse> && !Addable<Fine, int>);
static_assert(!std::is_convertible_v<Fine, Coarse> && !std::is_convertible_v<int, Fine>);
static_assert(sizeof(Fixed<12, std::int16_t>) == 2);

TEST_CASE("a fixed-point number rounds down, up and to nearest with halves going up") {
    for (int raw = -40; raw <= 40; ++raw) {
        CAPTURE(raw);
        const Coarse number = Coarse::from_raw(raw);
        CHECK(number.floor() == std::floor(raw / 16.0));
        CHECK(number.ceil() == std::ceil(raw / 16.0));
        CHECK(number.round() == std::floor(raw / 16.0 + 0.5));
    }
    CHECK(Coarse::from_raw(std::numeric_limits<std::int32_t>::max()).ceil() == 1 << 27);
}

TEST_CASE("a fixed-point ratio rounds towards zero") {
    CHECK(Fine::from_ratio(1, 3).raw() == 1365);
    CHECK(Fine::from_ratio(-1, 3).raw() == -1365);
    CHECK(Fine::from_ratio(2'000'000'000, 1'000'000'000) == Fine::from_int(2));
}

TEST_CASE("changing the fixed-point format keeps the value, or rounds it down") {
    CHECK(Coarse::from_raw(-23).to<Fine>().raw() == -23 * 256);
    CHECK(Fine::from_raw(511).to<Coarse>().raw() == 1);
    CHECK(Fine::from_raw(-1).to<Coarse>().raw() == -1);
}

TEST_CASE("fixed-point arithmetic is exact but for a product's lowest bits") {
    test::Random random(1);
    for (int round = 0; round < 200; ++round) {
        const int a = random.between(-1'000'000, 1'000'000);
        const int b = random.between(-20'000, 20'000);
        CHECK((Fine::from_raw(a) + Fine::from_raw(b)).raw() == a + b);
        CHECK((Fine::from_raw(a) - Fine::from_raw(b)).raw() == a - b);
        CHECK((-Fine::from_raw(a) * 3).raw() == -3 * a);
        CHECK((Fine::from_raw(a) * Coarse::from_raw(b)).raw() == std::floor(a / 16.0 * b));
        CHECK((Fine::from_raw(a) < Fine::from_raw(b)) == (a < b));
    }
}

TEST_CASE("fixed-point results that do not fit wrap") {
    using Short = Fixed<12, std::int16_t>;
    Short number = Short::from_int(7);
    CHECK((number += Short::one()) == Short::from_int(-8));
    CHECK((number -= Short::one()) == Short::from_int(7));
    const Fine least = Fine::from_raw(std::numeric_limits<std::int32_t>::min());
    CHECK(-least == least);
}

TEST_CASE("bit fields are read unsigned or signed, up to a whole word") {
    constexpr std::uint32_t word = 0x89ABCDEF;
    CHECK(field<4, 8>(word) == 0xDE);
    CHECK(field<0, 32>(word) == word);
    CHECK(signed_field<4, 8>(word) == 0xDE - 0x100);
    CHECK(signed_field<4, 5>(word) == -2);
    CHECK(signed_field<8, 5>(word) == 13);
    CHECK(bit<31>(word));
    CHECK_FALSE(bit<4>(word));
}

TEST_CASE("placing a bit field drops what does not fit") {
    CHECK(place<4, 8>(0x1234) == 0x340);
    CHECK(place<11, 11>(-1) == 0x3FF800);
    CHECK(signed_field<11, 11>(place<11, 11>(-1024)) == -1024);
}

}  // namespace
}  // namespace rr
