#include <cstdlib>
#include <functional>

#include <doctest/doctest.h>

#include <retroraster/core/bits.hpp>
#include <retroraster/core/error.hpp>
#include <retroraster/psx/gte.hpp>

#include "psx_emu/gte_inputs.hpp"

namespace rr::psx {
namespace {

namespace reg = gte_register;
namespace word = test::gte_word;

/// A GTE's registers in the types that the typed calls take and return.
class View {
public:
    explicit View(const Gte& gte) : gte_(gte) {}

    [[nodiscard]] ShortVector vertex(int index) const {
        return {half(2 * index), half(2 * index, 16), half(2 * index + 1)};
    }
    [[nodiscard]] Normal normal(int index) const { return fixed(vertex(index)); }
    [[nodiscard]] ShortVector ir() const { return {half(reg::ir1), half(reg::ir2), half(reg::ir3)}; }
    [[nodiscard]] Vector3<Fixed12> fixed_ir() const { return fixed(ir()); }
    [[nodiscard]] ShortVector diagonal() const {
        return {half(reg::rt), half(reg::rt + 2), half(reg::rt + 4)};
    }
    [[nodiscard]] Fixed12 ir0() const { return Fixed12::from_raw(half(reg::ir0)); }
    [[nodiscard]] Point point(int index) const {
        return {half(reg::sxy0 + index), half(reg::sxy0 + index, 16)};
    }
    [[nodiscard]] std::uint16_t depth(int index) const {
        return field<0, 16, std::uint16_t>(gte_.read(reg::sz0 + index));
    }
    [[nodiscard]] GteFlags flags() const { return {gte_.read(reg::flag)}; }
    [[nodiscard]] std::int32_t whole(int index) const { return static_cast<std::int32_t>(gte_.read(index)); }
    [[nodiscard]] LongVector mac() const { return {whole(reg::mac1), whole(reg::mac2), whole(reg::mac3)}; }
    [[nodiscard]] Rgb8 color(int index = reg::rgbc) const {
        const Rgb8 swapped = Rgb8::from_hex(gte_.read(index));
        return {swapped.b, swapped.g, swapped.r};
    }
    [[nodiscard]] Rgb8 last_color() const { return color(reg::rgb2); }
    [[nodiscard]] std::array<Rgb8, 3> colors() const {
        return {color(reg::rgb0), color(reg::rgb1), last_color()};
    }

private:
    [[nodiscard]] std::int16_t half(int index, int shift = 0) const {
        return static_cast<std::int16_t>(gte_.read(index) >> shift);
    }
    static Vector3<Fixed12> fixed(ShortVector v) {
        return {Fixed12::from_raw(v.x), Fixed12::from_raw(v.y), Fixed12::from_raw(v.z)};
    }

    Gte gte_;
};

/// Runs raw commands on one set of registers, and hands typed calls a GTE with the same settings but no
/// operands.
struct Twins {
    Gte loaded;
    View in{loaded};

    [[nodiscard]] View raw(std::uint32_t command) const {
        Gte gte = loaded;
        gte.execute(command);
        return View(gte);
    }

    [[nodiscard]] Gte typed() const {
        Gte gte = loaded;
        for (int index = 0; index < reg::rt; ++index) {
            gte.write(index, 0);
        }
        return gte;
    }
};

void for_each_twins(const std::function<void(const Twins&, const View&)>& check) {
    for (const test::Regime regime : test::regimes) {
        test::GteInputs inputs(regime, 5);
        for (int round = 0; round < 100; ++round) {
            Gte gte = inputs.gte();
            for (int index = 0; index <= reg::vz2; ++index) {
                gte.write(index,
                          place<0, 16>(inputs.half(-4096, 4096)) | place<16, 16>(inputs.half(-4096, 4096)));
            }
            gte.write(reg::ir0, inputs.unit().raw());
            const Twins twins{gte};
            check(twins, twins.in);
        }
    }
}

TEST_CASE("typed geometry calls equal the raw commands") {
    for_each_twins([](const Twins& t, const View& in) {
        const View one = t.raw(word::rtps);
        REQUIRE(t.typed().project(in.vertex(0)) ==
                Projected{one.point(2), one.depth(3), one.ir0(), one.flags()});
        const View three = t.raw(word::rtpt);
        REQUIRE(t.typed().project(in.vertex(0), in.vertex(1), in.vertex(2)) ==
                ProjectedTriangle{{three.point(0), three.point(1), three.point(2)},
                                  {three.depth(1), three.depth(2), three.depth(3)},
                                  three.ir0(),
                                  three.flags()});
        REQUIRE(t.typed().normal_clip(in.point(0), in.point(1), in.point(2)) ==
                t.raw(word::nclip).whole(reg::mac0));
        REQUIRE(t.typed().average_z(in.depth(1), in.depth(2), in.depth(3)) ==
                t.raw(word::avsz3).whole(reg::otz));
        REQUIRE(t.typed().average_z(in.depth(0), in.depth(1), in.depth(2), in.depth(3)) ==
                t.raw(word::avsz4).whole(reg::otz));
    });
}

TEST_CASE("typed colour calls equal the raw commands") {
    for_each_twins([](const Twins& t, const View& in) {
        const Normal a = in.normal(0);
        const Normal b = in.normal(1);
        const Normal c = in.normal(2);
        REQUIRE(t.typed().light(a) == t.raw(word::ncs).last_color());
        REQUIRE(t.typed().light(a, b, c) == t.raw(word::nct).colors());
        REQUIRE(t.typed().light(a, in.color()) == t.raw(word::nccs).last_color());
        REQUIRE(t.typed().light(a, b, c, in.color()) == t.raw(word::ncct).colors());
        REQUIRE(t.typed().light(a, in.color(), in.ir0()) == t.raw(word::ncds).last_color());
        REQUIRE(t.typed().light(a, b, c, in.color(), in.ir0()) == t.raw(word::ncdt).colors());
        REQUIRE(t.typed().shade(in.fixed_ir(), in.color()) == t.raw(word::cc).last_color());
        REQUIRE(t.typed().shade(in.fixed_ir(), in.color(), in.ir0()) == t.raw(word::cdp).last_color());
        REQUIRE(t.typed().depth_cue(in.color(), in.ir0()) == t.raw(word::dpcs).last_color());
        REQUIRE(t.typed().depth_cue(in.fixed_ir(), in.color(), in.ir0()) == t.raw(word::dcpl).last_color());
        const auto fifo = in.colors();
        REQUIRE(t.typed().depth_cue(fifo[0], fifo[1], fifo[2], in.ir0()) == t.raw(word::dpct).colors());
    });
}

TEST_CASE("typed arithmetic equals the raw commands, with and without the shift") {
    for_each_twins([](const Twins& t, const View& in) {
        for (const GteMode mode : {GteMode{}, GteMode{.shift = false, .clamp_at_zero = true}}) {
            const auto raw = [&](std::uint32_t command) {
                return t.raw(mode.shift ? command : command ^ word::sf ^ word::lm).mac();
            };
            REQUIRE(t.typed().multiply(GteMatrix::rotation, in.vertex(0), GteOffset::translation, mode) ==
                    raw(word::mvmva));
            REQUIRE(t.typed().multiply(GteMatrix::light, in.vertex(0), GteOffset::none, mode) ==
                    raw(word::mvmva | 1 << 17 | 3 << 13));
            REQUIRE(t.typed().multiply(GteMatrix::color, in.vertex(0), GteOffset::background_color, mode) ==
                    raw(word::mvmva | 2 << 17 | 1 << 13));
            REQUIRE(t.typed().square(in.ir(), mode) == raw(word::sqr));
            REQUIRE(t.typed().cross(in.diagonal(), in.ir(), mode) == raw(word::op));
            REQUIRE(t.typed().interpolate(in.ir(), in.ir0(), mode) == raw(word::intpl));
            REQUIRE(t.typed().scale(in.ir(), in.ir0(), mode) == raw(word::gpf));
            REQUIRE(t.typed().scale_add(in.mac(), in.ir(), in.ir0(), mode) == raw(word::gpl));
        }
    });
}

TEST_CASE("a cross product leaves the rotation as it was") {
    const Transform transform{Matrix::rotation_y({300}), {1, 2, 3}};
    Gte gte;
    gte.set_transform(transform);
    CHECK(gte.cross({2, 0, 0}, {0, 3, 0}, {.shift = false}) == LongVector{0, 0, 6});
    CHECK(gte.transform() == transform);
}

TEST_CASE("settings land in their registers") {
    const Matrix matrix = Matrix::from_raw({1, 2, 3, 4, 5, 6, 7, 8, -9});
    Gte gte;
    gte.set_transform({matrix, {10, -11, 12}});
    gte.set_light_matrix(matrix.transposed());
    gte.set_background_color({1, 2, 255});
    gte.set_color_matrix(Matrix::identity());
    gte.set_far_color({3, 4, 5});
    gte.set_screen_offset({160, -120});
    gte.set_projection_distance(300);
    gte.set_depth_cue({Fixed<8, std::int16_t>::from_int(-2), Fixed<24>::one()});
    gte.set_z_scale(Fixed12::from_ratio(1, 3), Fixed12::from_ratio(1, 4));

    constexpr std::array<std::array<int, 8>, 4> expected{{
        {0x20001, 0x40003, 0x60005, 0x80007, -9, 10, -11, 12},
        {0x40001, 0x20007, 0x80005, 0x60003, -9, 0x10, 0x20, 0xFF0},
        {0x1000, 0, 0x1000, 0, 0x1000, 0x30, 0x40, 0x50},
        {160 << 16, -120 * 65536, 300, -512, 1 << 24, 1365, 1024, 0},
    }};
    for (int i = 0; i < 32; ++i) {
        CHECK(View(gte).whole(reg::rt + i) == expected.at(i / 8).at(i % 8));
    }
}

TEST_CASE("a clockwise triangle has a positive area") {
    CHECK(Gte().normal_clip({0, 0}, {10, 0}, {0, 10}) == 100);
}

TEST_CASE("fog is absent up to its near distance and complete from its far one") {
    test::GteInputs inputs(test::Regime::game, 6);
    for (int round = 0; round < 2000; ++round) {
        const int distance = inputs.between(200, 1000);
        const int near_z = inputs.between(distance, 8000);
        const int far_z = inputs.between(near_z * 3 / 2, 65535);
        INFO(near_z, " to ", far_z, " at ", distance);
        Gte gte;
        gte.set_projection_distance(distance);
        gte.set_depth_cue(DepthCue::between(near_z, far_z, distance));
        const auto cue_at = [&gte](int z) {
            gte.set_translation({0, 0, z});
            return gte.project({}).depth_cue.raw();
        };
        REQUIRE(cue_at(inputs.between(0, near_z)) == 0);
        REQUIRE(cue_at(near_z) == 0);
        REQUIRE(cue_at(far_z) == 4096);
        REQUIRE(cue_at(inputs.between(far_z, 65535)) == 4096);
        // The ramp is linear in 1 / z, so it is half way at the harmonic mean.
        REQUIRE(std::abs(cue_at(2 * near_z * far_z / (near_z + far_z)) - 2048) < 32);
    }
}

TEST_CASE("a Z range fills the ordering table without passing its end") {
    for (const auto [far_z, slots] : {std::array{4096, 1024}, {10000, 4096}, {65535, 2048}, {500, 4096}}) {
        Gte gte;
        gte.set_z_range(far_z, slots);
        const auto z = static_cast<std::uint16_t>(far_z);
        for (const int slot : {gte.average_z(z, z, z), gte.average_z(z, z, z, z)}) {
            CHECK(slot < slots);
            CHECK(slot > slots * 95 / 100);
        }
    }
}

TEST_CASE("settings that the registers cannot hold are refused") {
    Gte gte;
    CHECK_THROWS_AS(gte.set_projection_distance(65536), Error);
    CHECK_THROWS_AS(gte.set_z_range(0, 1024), Error);
    CHECK_THROWS_WITH_AS(gte.set_z_range(65535, 8),
                         "the GTE cannot spread depths up to 65535 over 8 slots; use 64 to 1572840", Error);
    CHECK_THROWS_AS(DepthCue::between(2000, 1000, 256), Error);
    CHECK_THROWS_AS(DepthCue::between(1000, 2000, 0), Error);
    CHECK_THROWS_WITH_AS(
        DepthCue::between(5000, 5001, 256),
        "fog from z = 5000 to 5001 is too steep for a projection distance of 256; start it nearer", Error);
    CHECK(gte == Gte{});
}

}  // namespace
}  // namespace rr::psx
