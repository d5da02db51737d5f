// The command processor's own work: cutting up the stream, registers, display lists, and its memories.

#include <doctest/doctest.h>

#include "gx_emu/random_state.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/gx_commands.hpp"
#include "support/same_pictures.hpp"

namespace rr::test {
namespace {

using gx::ColorInput;

constexpr std::uint32_t list_address = 0x10000;

GxCommands busy_frame() {
    Random random(1);
    GxCommands commands;
    commands.set_up().show_texture(0, {4, 4}, gx::TextureFormat::rgb565).rect({0, 0, 9, 9});
    commands.show(ColorInput::raster).bp(0x22, 12 << 8 | 12);
    for (int shape = 0; shape < 60; ++shape) {
        const int count = random.between(0, 9);
        commands.primitive(0x80 + 8 * random.between(0, 7), count);
        for (int vertex = 0; vertex < count; ++vertex) {
            commands.vertex({random.between(0, 64), random.between(0, 64)}, any_color(random));
        }
    }
    return commands;
}

TEST_CASE("GX commands draw the same wherever they are split") {
    const Bytes bytes = busy_frame().bytes();
    CommandRig whole;
    whole.processor.write(bytes);
    REQUIRE(!painted_area(whole.context.read_colors()).empty());
    for (const std::size_t piece : {1, 2, 7, 32, 333}) {
        CommandRig split;
        for (std::size_t at = 0; at < bytes.size(); at += piece) {
            split.processor.write(std::span(bytes).subspan(at, std::min(piece, bytes.size() - at)));
        }
        CHECK_SAME_EFB(picture_of(split.context), picture_of(whole.context));
        CHECK(!split.processor.in_command());
    }
}

TEST_CASE_FIXTURE(CommandRig, "a frame of GX commands in steady state allocates nothing") {
    const Bytes bytes = busy_frame().end_frame().bytes();
    const std::array tiles{solid_tile(red), solid_tile(blue)};
    const auto frames = [&] {
        for (int frame = 0; frame < 4; ++frame) {
            processor.write_ram(0, tiles[frame % 2]);
            processor.write(std::span(bytes).first(1001));
            processor.write(std::span(bytes).subspan(1001));
        }
    };
    frames();
    CHECK(allocations_in(frames) == 0);
}

TEST_CASE_FIXTURE(CommandRig, "the BP mask limits the next write only") {
    run(GxCommands().bp(0xF2, 0x112233).bp(0xFE, 0x00FF0F).bp(0xF2, 0xAABBCC));
    CHECK(context.state().fog.color == Rgb8::from_hex(0x11BB3C));
    run(GxCommands().bp(0xF2, 0x445566));
    CHECK(context.state().fog.color == Rgb8::from_hex(0x445566));
}

TEST_CASE_FIXTURE(CommandRig, "a TEV register and the konst at its address are kept apart") {
    run(GxCommands().bp(0xE2, 0x7FF | 40 << 12).bp(0xE3, 30 | 20 << 12));
    run(GxCommands().bp(0xE2, 1 << 23 | 1 | 4 << 12).bp(0xE3, 1 << 23 | 3 | 2 << 12));
    CHECK(context.state().tev_constants.registers[1] == gx::TevColor{-1, 20, 30, 40});
    CHECK(context.state().tev_constants.konsts[1] == Rgba8{1, 2, 3, 4});
}

TEST_CASE_FIXTURE(CommandRig, "a masked or partial register keeps what a typed call set") {
    context.set(gx::ZMode{.compare = gx::Compare::greater, .write = false});
    context.set_texgen(0, {.scale = Size{100, 200}});
    run(GxCommands().bp(0xFE, 1 << 4).bp(0x40, 1 << 4).bp(0x30, 49));
    CHECK(context.state().z_mode == gx::ZMode{.compare = gx::Compare::greater, .write = true});
    CHECK(context.state().texgens[0].scale == Size{50, 200});
}

TEST_CASE_FIXTURE(CommandRig, "a register written again undoes a typed call") {
    context.set(gx::WriteMode{.color = false});
    run(GxCommands().bp(0x41, 3 << 3).rect({0, 0, 8, 8}, red));
    CHECK(context.peek_color({4, 4}) == red);
}

TEST_CASE_FIXTURE(CommandRig, "typed draws and GX commands keep their order") {
    run(GxCommands().rect({0, 0, 24, 8}, red));
    draw_rect(context, {8, 0, 24, 8}, green, 0);
    run(GxCommands().rect({16, 0, 24, 8}, blue));
    CHECK(context.peek_color({4, 4}) == red);
    CHECK(context.peek_color({12, 4}) == green);
    CHECK(context.peek_color({20, 4}) == blue);
}

TEST_CASE("a scissor offset wraps around every 1024 pixels") {
    // An offset of -400 is past what the register holds, which has 624 instead.
    GxCommands commands;
    commands.bp(0x59, 171 << 10 | (624 + 342) / 2).bp(0x20, 342).xf_floats(0x101D, {342 - 400 + 32});
    gx::Context context({.efb_size = {128, 64}});
    gx::CommandProcessor processor(context);
    processor.write(GxCommands().set_up().append(commands.rect(GxCommands::screen).bytes()).bytes());
    // The scissor cannot start before -342.
    CHECK(painted_area(context.read_colors()) == Rect{58, 0, 64, 64});
}

TEST_CASE_FIXTURE(CommandRig, "a display list draws, and what it sets stays set") {
    const Bytes list = GxCommands().rect({0, 0, 8, 8}, red).show(ColorInput::one).list();
    processor.write_ram(list_address, list);
    run(GxCommands().call(0x80000000 | list_address, list.size()).rect({8, 0, 16, 8}, green));
    CHECK(context.peek_color({4, 4}) == red);
    CHECK(context.peek_color({12, 4}) == white);
    CHECK(processor.faults().count == 0);
}

TEST_CASE_FIXTURE(CommandRig, "what is wrong with a display list is skipped and named") {
    GxCommands list;
    list.rect({0, 0, 8, 8}, red);
    GxCommands calls;
    std::string cause;
    SUBCASE("it calls itself") {
        calls.call(list_address, list.call(list_address, 64).list().size());
        cause = "calls another";
    }
    SUBCASE("its last command is cut short") {
        calls.call(list_address, list.primitive(0x80, 1000).list().size());
        cause = "ends inside a command";
    }
    SUBCASE("it is longer than RAM") {
        calls.call(list_address, list.list().size()).call(gx::MemorySizes{}.mem1 - 32, 0xFFFFFFFF);
        cause = "end of RAM";
    }
    SUBCASE("it is called too often") {
        for (int call = 0; call < 10'000; ++call) {
            calls.call(list_address, 16 << 20);
        }
        cause = "limit";
    }
    processor.write_ram(list_address, list.list());
    run(calls.rect({8, 0, 16, 8}, green));
    CHECK(context.peek_color({4, 4}) == red);
    CHECK(context.peek_color({12, 4}) == green);
    CHECK_MESSAGE(processor.faults().first.find(cause) != std::string::npos, processor.faults().first);
}

TEST_CASE_FIXTURE(CommandRig, "bytes that are no GX command are skipped and counted") {
    run(GxCommands().numbers(1, {0x00, 0x44, 0x48, 0xF3, 0x18}).rect({0, 0, 8, 8}, red));
    CHECK(context.peek_color({4, 4}) == red);
    CHECK(processor.faults().count == 2);
    CHECK(processor.faults().first == "0xf3 is not a command");
}

TEST_CASE_FIXTURE(CommandRig, "a display copy writes the XFB, and tells the caller before it clears") {
    std::vector<gx::DisplayFrame> frames;
    processor.on_display_copy([&](const gx::DisplayFrame& frame) {
        frames.push_back(frame);
        CHECK(context.copy_to_display(frame.copy)(0, 0) == red);
        CHECK_REFUSED(processor.write({}), "listener");
    });
    const Rect source{8, 4, 24, 6};
    constexpr std::uint32_t doubled_and_cleared = 1 << 14 | 1 << 11 | 1 << 10 | 3;
    run(GxCommands().rect({0, 0, 64, 5}, red).rect({0, 5, 64, 8}, white));
    run(GxCommands().bp(0x4E, 128).copy(source, 0x2000, 64, doubled_and_cleared));

    REQUIRE(frames.size() == 1);
    CHECK(frames[0].copy.source == source);
    CHECK(frames[0].xfb_size == Size{16, 3});
    const auto pair_at = [&](std::uint32_t offset) {
        std::array<std::uint8_t, 4> pair{};
        processor.read_ram(frames[0].xfb_address + offset, std::as_writable_bytes(std::span(pair)));
        return pair;
    };
    // Red and white in BT.601, and the gap between rows.
    CHECK(pair_at(28) == std::array<std::uint8_t, 4>{82, 90, 82, 240});
    CHECK(pair_at(2 * frames[0].xfb_stride) == std::array<std::uint8_t, 4>{235, 128, 235, 128});
    CHECK(pair_at(32) == std::array<std::uint8_t, 4>{});
    CHECK(context.peek_color({8, 4}) == black);
    CHECK(context.peek_color({7, 4}) == red);
}

TEST_CASE_FIXTURE(CommandRig, "a GX command processor goes on after its listener throws") {
    processor.on_display_copy([](const gx::DisplayFrame&) { throw Error("stop"); });
    CHECK_REFUSED(run(GxCommands().end_frame().rect({0, 0, 8, 8}, red)), "stop");
    run(GxCommands().rect({8, 0, 16, 8}, green));
    CHECK(painted_area(context.read_colors()) == Rect{8, 0, 16, 8});
}

TEST_CASE_FIXTURE(CommandRig, "a copy clears only what the write masks allow") {
    run(GxCommands().rect({0, 0, 8, 8}, red).bp(0x41, 0).bp(0x51, 1234).end_frame());
    CHECK(context.peek_color({4, 4}) == red);
    CHECK(context.peek_depth({4, 4}) == 1234);
}

TEST_CASE("the GameCube's and Wii's RAM is read and written at any of its addresses, and nowhere else") {
    CommandRig wii(gx::MemorySizes::wii());
    const Bytes tile = solid_tile(red);
    Bytes read(tile.size());
    wii.processor.write_ram(0x93FFFFE0, tile);
    wii.processor.read_ram(0x13FFFFE0, read);
    CHECK(read == tile);
    wii.processor.read_ram(0xC17FFFE0, read);
    CHECK(read == Bytes(tile.size()));

    CommandRig cube;
    CHECK_REFUSED(cube.processor.write_ram(0x10000000, tile), "0x10000000");
    CHECK_REFUSED(cube.processor.read_ram(0x017FFFE1, read), "RAM");
    CHECK_REFUSED(cube.processor.write_tmem(gx::tmem_size - 1, tile), "TMEM");
    CHECK_REFUSED(gx::CommandProcessor(cube.context, {.mem1 = 0}), "mem1");
}

TEST_CASE("arbitrary GX commands and register values are survived, alike on every instruction set") {
    for (std::uint32_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Random random(seed);
        Bytes noise(1 << 15);
        std::ranges::generate(noise, [&] { return random.bits<std::byte>(); });
        GxCommands commands;
        for (int step = 0; step < 400; ++step) {
            // Most steps keep the geometry sane, so that the odd values reach pixels.
            if (step % 16 == 0) {
                commands.set_up().bp(0x00, (random.bits() & 0x073C00) | 0x11);
            }
            commands.bp(random.between(1, 255), random.bits()).bp(random.between(0xC0, 0xFD), random.bits());
            commands.xf(random.between(0x1000, 0x1060), random.bits())
                .xf(random.between(0, 0x700), random.bits());
            commands.rect({random.between(0, 32), random.between(0, 32), 64, 64}, any_color(random));
        }
        for (int step = 0; step < 100; ++step) {
            commands.cp(random.between(0x50, 0xBF), random.bits() & (random.one_in(2) ? ~0U : 0x7FFF));
            commands.primitive(random.between(0x80, 0xBF), random.between(0, 4));
            commands.append({noise.begin() + step * 300, noise.begin() + step * 300 + 300});
        }
        commands.append(noise);

        std::vector<GxPicture> pictures;
        for (const Isa isa : {Isa::portable, Isa::best}) {
            gx::Context context({.efb_size = {64, 64}, .execution = {.threads = 2, .isa = isa}});
            gx::CommandProcessor processor(
                context, seed % 2 == 0 ? gx::MemorySizes{.mem1 = 40'000} : gx::MemorySizes::wii());
            processor.write_ram(0, noise);
            processor.write(commands.bytes());
            pictures.push_back(picture_of(context));
        }
        CHECK_SAME_EFB(pictures[0], pictures[1]);
    }
}

}  // namespace
}  // namespace rr::test
