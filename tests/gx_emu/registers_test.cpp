#include <doctest/doctest.h>

#include "gx_emu/random_state.hpp"
#include "registers/commands.hpp"
#include "registers/transfers.hpp"
#include "registers/vertex_format.hpp"
#include "support/errors.hpp"
#include "support/gx_commands.hpp"

namespace rr::gx {
namespace {

using test::Random;

State decoded(const Registers& registers) {
    State state;
    for (int address = 0; address < bp::end; ++address) {
        decode_bp(registers, address, state);
    }
    for (int address = 0; address < xf::end; ++address) {
        decode_xf(registers, address, state);
    }
    return state;
}

Registers encoded(const State& state) {
    Registers registers;
    encode(state, Change::all, registers);
    return registers;
}

/// Any bits, but that no float is infinite or NaN, which could not be compared.
Registers any_registers(Random& random) {
    Registers registers;
    std::ranges::generate(registers.bp, [&] { return random.bits() & bp::all_bits; });
    std::ranges::generate(registers.cp, [&] { return random.bits(); });
    std::ranges::generate(registers.xf, [&] { return random.bits() & ~(1U << 30); });
    registers.bp[0xEE] &= ~(3U << 17);
    registers.bp[0xF1] &= ~(3U << 17);
    return registers;
}

/// The same drawing state, in the form that registers give it: without textures or what has no effect.
State as_registers_hold(State state) {
    for (int index = 0; index < max_texgens; ++index) {
        TexGen& texgen = state.texgens[index];
        texgen.scale = texcoord_scale(state, index);
        texgen.source = texgen.type >= TexGenType::color0 ? TexGenSource::position : texgen.source;
    }
    for (TextureUnit& unit : state.texture_units) {
        unit.texture = {};
    }
    const auto simplify = [](auto& combiner) {
        if (combiner.op >= TevOp::r8_greater) {
            combiner.bias = TevBias::zero;
            combiner.scale = TevScale::one;
        }
    };
    for (TevStage& stage : state.tev.stages) {
        simplify(stage.color);
        simplify(stage.alpha);
        stage.indirect.matrix = stage.indirect.kind == IndirectMatrixKind::off ? 0 : stage.indirect.matrix;
    }
    state.scissor.area = intersection(state.scissor.area, Rect::at(state.scissor.offset, hardware_efb_size));
    return state;
}

/// As a Context holds it, with its floats rounded to the hardware's.
State any_held_state(Random& random) {
    Context context = test::make_gx_canvas();
    context.set(test::any_state(random, context.efb_size()));
    return context.state();
}

/// `target`, with these parts taken from `source`.
State with_parts(State target, const State& source, Change parts) {
    const auto take = [&](Change part, auto... members) {
        if ((static_cast<int>(parts) & static_cast<int>(part)) != 0) {
            ((target.*members = source.*members), ...);
        }
    };
    take(Change::matrices, &State::matrices, &State::position_matrix);
    take(Change::lights, &State::lights);
    take(Change::geometry, &State::projection, &State::viewport, &State::channels, &State::raster,
         &State::scissor, &State::lines_and_points);
    take(Change::textures, &State::texture_units);
    take(Change::constants, &State::tev_constants);
    take(Change::pixels, &State::fog, &State::z_texture, &State::alpha_test, &State::z_mode, &State::blend,
         &State::write, &State::format);
    take(Change::program, &State::tev, &State::channel_count, &State::texgen_count, &State::texgens,
         &State::dual_transform);
    return target;
}

TEST_CASE("a GX state comes back from its registers") {
    Random random(1);
    for (int round = 0; round < 100; ++round) {
        const State state = any_held_state(random);
        REQUIRE(decoded(encoded(state)) == as_registers_hold(state));
    }
}

TEST_CASE("a GX state comes back from the commands that load it, whole or as changes") {
    Random random(2);
    Context context({.efb_size = {8, 8}, .execution = {.threads = 1}});
    CommandProcessor processor(context);
    Registers sent;
    for (int round = 0; round < 30; ++round) {
        const State state = any_held_state(random);
        std::vector<std::byte> commands;
        if (round == 0) {
            append_registers(commands, sent = encoded(state));
        } else {
            append_changes(commands, encoded(state), sent);
        }
        processor.write(commands);
        REQUIRE(context.state() == as_registers_hold(state));
        commands.clear();
        append_changes(commands, encoded(state), sent);
        REQUIRE(commands.empty());
    }
}

TEST_CASE("any GX registers give a state that the typed calls accept") {
    Random random(3);
    Context context({.efb_size = {8, 8}, .execution = {.threads = 1}});
    for (int round = 0; round < 200; ++round) {
        REQUIRE_NOTHROW(context.set(decoded(any_registers(random))));
    }
}

TEST_CASE("each bit of a GX register changes only the parts of the state that it is said to") {
    Random random(4);
    Registers registers = any_registers(random);
    const State before = decoded(registers);
    const auto check_each_bit = [&](auto& words, auto decode, auto parts_of) {
        for (int address = 0; address < std::ssize(words); ++address) {
            const bool all_alike = address > bp::end && address < xf::registers;
            for (int bit = 0; bit < (all_alike ? 1 : 30); ++bit) {
                State after = before;
                words[address] ^= 1U << bit;
                decode(registers, address, after);
                words[address] ^= 1U << bit;
                REQUIRE_MESSAGE(with_parts(before, after, parts_of(address, 1U << bit)) == after, address,
                                " bit ", bit);
            }
        }
    };
    check_each_bit(registers.bp, decode_bp, bp_parts);
    check_each_bit(registers.xf, decode_xf, xf_parts);
}

TEST_CASE("only the channels and texgens that both GX units count arrive") {
    Registers registers;
    registers.bp[0x00] = 5 | 1 << 4;
    registers.xf[0x103F] = 3;
    registers.xf[0x1009] = 2;
    const State state = decoded(registers);
    CHECK(state.texgen_count == 3);
    CHECK(state.channel_count == 1);
}

TEST_CASE("the Z24 pixel format makes copies read depth, and leaves the EFB's format alone") {
    Registers registers;
    registers.bp[bp::pixel_format] = 3;
    State state;
    state.format = EfbFormat::rgba6;
    decode_bp(registers, bp::pixel_format, state);
    CHECK(state.format == EfbFormat::rgba6);
    CHECK(is_depth(read_copy(registers).copy.format));
}

TEST_CASE("GX vertex formats, texture sources and copies come back from their registers") {
    Random random(5);
    for (int round = 0; round < 100; ++round) {
        Registers source = any_registers(random);
        source.bp[0x49] &= 0xFF | 0xFF << 10;
        source.bp[0x4A] &= 0xFF | 0xFF << 10;
        const int number = round % 8;
        Registers registers;
        write_vertex_format(read_vertex_format(source, number), number, registers);
        write_texture(read_texture(source, number), {}, number, registers);
        write_palette_load(read_palette_load(source), registers);
        write_copy(read_copy(source), registers);
        REQUIRE(read_vertex_format(registers, number) == read_vertex_format(source, number));
        REQUIRE(read_texture(registers, number) == read_texture(source, number));
        REQUIRE(read_palette_load(registers) == read_palette_load(source));
        REQUIRE(read_copy(registers) == read_copy(source));
    }
}

TEST_CASE("what the GX registers cannot hold is named") {
    Registers registers;
    State state;
    CHECK_NOTHROW(check_hardware_limits(state));
    state.fog.range = FogRange{.centre = 900};
    CHECK_REFUSED(check_hardware_limits(state), "fog.range.centre");
    state.scissor.offset = {2000, 0};
    CHECK_REFUSED(check_hardware_limits(state), "scissor.offset");
    CHECK_REFUSED(write_texture({.layout = {.size = {2048, 8}}}, {}, 3, registers), "unit 3 is 2048x8");
    CHECK_REFUSED(write_copy({.copy = {.source = Rect{0, 0, 641, 8}}}, registers), "source is 641x8");
}

}  // namespace
}  // namespace rr::gx
