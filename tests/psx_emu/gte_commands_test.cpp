// The coprocessor's quirks, with results worked out from psx-spx, so that they hold without the outside data.

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <type_traits>

#include <doctest/doctest.h>

#include <retroraster/core/error.hpp>
#include <retroraster/psx/gte.hpp>

#include "psx_emu/gte_inputs.hpp"

namespace rr::psx {
namespace {

namespace reg = gte_register;
namespace word = test::gte_word;

static_assert(std::is_trivially_copyable_v<Gte> && sizeof(Gte) <= 256 + sizeof(void*));

std::int32_t read_signed(const Gte& gte, int index) {
    return static_cast<std::int32_t>(gte.read(index));
}

/// What the divider makes of `distance / depth`, read from MAC0.
std::int32_t quotient(Gte& gte, int distance, int depth) {
    gte.set_projection_distance(distance);
    gte.set_translation({0, 0, depth});
    gte.write(reg::dqa, 1);
    gte.execute(word::rtps);
    return read_signed(gte, reg::mac0);
}

TEST_CASE("a register index outside 0 to 63 is refused") {
    Gte gte;
    CHECK_THROWS_WITH_AS(gte.write(64, 0),
                         "the GTE has no register 64; use 0 to 31 for data and 32 to 63 for control", Error);
    CHECK_THROWS_AS(static_cast<void>(gte.read(-1)), Error);
    CHECK(gte == Gte{});
}

TEST_CASE("16-bit registers read back with or without their sign") {
    Gte gte;
    for (const int index : {reg::vz0, reg::ir0, reg::ir3, reg::rt + 4, reg::h, reg::dqa, reg::zsf4}) {
        gte.write(index, 0x12008900);
        CHECK(gte.read(index) == 0xFFFF8900);
    }
    for (const int index : {reg::otz, reg::sz0, reg::sz3}) {
        gte.write(index, 0x12008900);
        CHECK(gte.read(index) == 0x8900);
    }
}

TEST_CASE("writing SXYP pushes the FIFO") {
    Gte gte;
    for (const std::uint32_t value : {1, 2, 3, 4}) {
        gte.write(reg::sxyp, value);
    }
    CHECK(std::array{gte.read(reg::sxy0), gte.read(reg::sxy1), gte.read(reg::sxy2), gte.read(reg::sxyp)} ==
          std::array{2U, 3U, 4U, 4U});
}

TEST_CASE("IRGB expands into IR, and ORGB clamps it back") {
    Gte gte;
    gte.write(reg::irgb, 31 | 1 << 5 | 2 << 10);
    CHECK(gte.read(reg::ir1) == 0xF80);
    gte.write(reg::ir1, -1);
    gte.write(reg::ir2, 0x7FFF);
    CHECK(gte.read(reg::orgb) == (31 << 5 | 2 << 10));
}

TEST_CASE("LZCR counts leading sign bits") {
    Gte gte;
    CHECK(gte.read(reg::lzcr) == 32);
    gte.write(reg::lzcs, 0xFFF00000);
    CHECK(gte.read(reg::lzcr) == 12);
    gte.write(reg::lzcs, 1);
    CHECK(gte.read(reg::lzcr) == 31);
}

TEST_CASE("bit 31 of FLAG sums up the errors alone") {
    Gte gte;
    for (int position = 0; position < 32; ++position) {
        gte.write(reg::flag, 1U << position);
        const bool error = (position >= 13 && position <= 18) || (position >= 23 && position <= 30);
        CHECK(gte.flags().has(GteFlag::error) == error);
    }
}

TEST_CASE("the divider is within 3 units of true division") {
    Gte gte;
    test::GteInputs inputs(test::Regime::arbitrary, 2);
    std::int64_t worst = 0;
    for (int depth = 1; depth <= 0xFFFF; ++depth) {
        const int greatest = std::min(2 * depth - 1, 0xFFFF);
        for (const int distance : {greatest, inputs.between(0, greatest), inputs.between(0, greatest)}) {
            const std::int64_t nearest = ((std::int64_t{distance} << 17) / depth + 1) / 2;
            worst = std::max(worst, std::abs(quotient(gte, distance, depth) - nearest));
        }
    }
    CHECK(worst <= 3);
}

TEST_CASE(
    "the divider flags a vertex at half the projection distance, but not a quotient that rounds up to 2") {
    Gte gte;
    CHECK(quotient(gte, 200, 100) == 0x1FFFF);
    CHECK(gte.flags().has(GteFlag::divide_overflow));
    CHECK(quotient(gte, 0, 0) == 0x1FFFF);
    CHECK(gte.flags().has(GteFlag::divide_overflow));
    CHECK(quotient(gte, 0xFE3F, 0x7F20) == 0x1FFFF);
    CHECK_FALSE(gte.flags().has(GteFlag::divide_overflow));
}

TEST_CASE("without the shift, RTPS saturates IR3 but flags it by the shifted z") {
    Gte gte;
    gte.set_translation({0, 0, 100});
    gte.execute(word::rtps & ~word::sf);
    CHECK(gte.read(reg::ir3) == 0x7FFF);
    CHECK(gte.read(reg::sz3) == 100);
    CHECK_FALSE(gte.flags().has(GteFlag::ir3_saturated));
}

TEST_CASE("an accumulator that wraps and comes back sets both overflow flags") {
    constexpr std::int32_t top = std::numeric_limits<std::int32_t>::max();
    Gte gte;
    gte.set_transform({Matrix::from_raw({4096, -4096}), {top, 0, 0}});
    CHECK(gte.multiply(GteMatrix::rotation, {1, 1, 0}, GteOffset::translation).x == top);
    CHECK(gte.flags().has(GteFlag::mac1_positive_overflow));
    CHECK(gte.flags().has(GteFlag::mac1_negative_overflow));
}

TEST_CASE("MVMVA with the far colour loses it and the first column, but for their flags") {
    Gte gte;
    gte.set_rotation(Matrix::from_raw({4096, 4096, 4096}));
    gte.write(reg::vxy0, 100 | 20 << 16);
    gte.write(reg::vz0, 3);
    gte.write(reg::fc, 0x7FFF);
    gte.execute(word::mvmva | 2 << 13);
    CHECK(gte.read(reg::mac1) == 23);
    CHECK(gte.flags().has(GteFlag::ir1_saturated));
}

TEST_CASE("MVMVA's fourth matrix is made of red, IR0, RT13 and RT22") {
    Gte gte;
    gte.set_rotation(Matrix::from_raw({0, 0, 5, 0, 7}));
    gte.write(reg::rgbc, 2);
    gte.write(reg::ir0, 3);
    gte.write(reg::vxy0, 1 | 10 << 16);
    gte.write(reg::vz0, 100);
    gte.execute((word::mvmva & ~word::sf) | 3 << 17);
    CHECK(gte.read(reg::mac1) == -32 + 320 + 300);
    CHECK(gte.read(reg::mac2) == 555);
    CHECK(gte.read(reg::mac3) == 777);
}

TEST_CASE("an undefined command only clears FLAG") {
    Gte gte = test::GteInputs(test::Regime::arbitrary, 3).gte();
    Gte expected = gte;
    expected.write(reg::flag, 0);
    REQUIRE(gte != expected);
    gte.execute(0x4A000002);
    CHECK(gte == expected);
}

TEST_CASE("any command word ignores its unused bits and leaves the settings alone") {
    constexpr std::uint32_t used_bits = 0x000FE43F;
    for (const test::Regime regime : test::regimes) {
        test::GteInputs inputs(regime, 4);
        for (int round = 0; round < 4000; ++round) {
            const Gte before = inputs.gte();
            const std::uint32_t command = inputs.bits();
            Gte gte = before;
            Gte twin = before;
            gte.execute(command);
            twin.execute(command & used_bits);
            REQUIRE(gte == twin);
            for (int index = reg::rt; index < reg::flag; ++index) {
                twin.write(index, before.read(index));
            }
            REQUIRE(gte == twin);
        }
    }
}

}  // namespace
}  // namespace rr::psx
