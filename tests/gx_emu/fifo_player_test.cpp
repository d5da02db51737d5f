// Playing logs as Dolphin records them, and as Dolphin plays them.

#include <doctest/doctest.h>

#include "gx_emu/texture_inputs.hpp"
#include "support/dolphin.hpp"
#include "support/errors.hpp"
#include "support/gx_commands.hpp"
#include "support/same_pictures.hpp"

namespace rr::test {
namespace {

using gx::FifoLog;
using gx::TextureFormat;
using Kind = gx::MemoryUpdate::Kind;

constexpr std::uint32_t texture_address = 0x4000;

constexpr Rect cell(int column) {
    return Rect::at({8 * column, 0}, {8, 8});
}

std::vector<Rgba8> cell_colors(const GxPicture& picture, int count) {
    std::vector<Rgba8> colors(count);
    for (int column = 0; column < count; ++column) {
        colors[column] = picture.colors(cell(column).left + 4, 4);
    }
    return colors;
}

GxCommands textured() {
    return GxCommands().set_up().show_texture(texture_address, {4, 4}, TextureFormat::rgb565);
}

/// The registers as these commands leave them, for a log that begins in the middle of a game.
gx::StartingRegisters registers_after(const GxCommands& commands) {
    gx::StartingRegisters registers;
    const std::byte* at = commands.bytes().data();
    const auto next = [&](int size) {
        std::uint32_t number = 0;
        while (size-- > 0) {
            number = number << 8 | std::to_integer<std::uint32_t>(*at++);
        }
        return number;
    };
    while (at != commands.bytes().data() + commands.bytes().size()) {
        if (const std::uint32_t opcode = next(1); opcode != 0x10) {
            const std::uint32_t address = next(1);
            (opcode == 0x61 ? registers.bp : registers.cp)[address] = next(opcode == 0x61 ? 3 : 4);
            continue;
        }
        const std::uint32_t count = next(2) + 1;
        const std::uint32_t first = next(2);
        for (std::uint32_t address = first; address < first + count; ++address) {
            (address < 0x1000 ? registers.xf_memory[address] : registers.xf[address - 0x1000]) = next(4);
        }
    }
    registers.bp[0xFE] = 0xFFFFFF;
    return registers;
}

/// It begins with a palette in TMEM, registers that would load another over it, and a blue clear colour.
FifoLog log_from_mid_game(const gx::MemorySizes& memory) {
    const std::uint32_t address = texture_address + (memory.mem2 != 0 ? gx::MemorySizes::mem2_address : 0);
    GxCommands earlier;
    earlier.set_up().show_texture(address, {8, 8}, TextureFormat::c4).bp(0x98, 1 << 10);
    earlier.bp(0x65, 1 << 10).bp(0x63, 1 | 1 << 15).bp(0x50, 0x00FF).bp(0x51, 0x123456).end_frame();
    FifoLog log{
        .version = 5, .memory = memory, .registers = registers_after(earlier), .tmem = solid_tile(red)};
    log.tmem[2] = std::byte{0x07};
    log.tmem[3] = std::byte{0xE0};
    log.frames = {GxCommands().rect(cell(0)).end_frame().frame(),
                  GxCommands()
                      .update(address, Bytes(32, std::byte{0x11}))
                      .bp(0x66, 0)
                      .rect(cell(1))
                      .end_frame()
                      .frame()};
    return log;
}

/// A frame each of: masked writes, preloaded textures, skipped vertices, and a scissor that wraps.
FifoLog log_of_rare_commands() {
    Random random(1);
    GxCommands masks;
    masks.set_up().bp(0xE2, 1 << 23 | 200).bp(0xFE, 0x0FF000).bp(0xE2, 100 << 12).bp(0xE3, 1 << 23 | 50);
    masks.bp(0xFE, 0x1F << 4).bp(0xF6, 0xFFFE0F | 13 << 4).bp(0xFE, 0xF).bp(0xC0, 14).rect(cell(0));
    masks.bp(0xFE, 1 << 3).bp(0x41, 0).rect(cell(1)).bp(0x41, 3 << 3).end_frame();

    GxCommands preloads;
    for (const TextureFormat format : {TextureFormat::rgba8, TextureFormat::rgb5a3}) {
        const bool split = format == TextureFormat::rgba8;
        const std::uint32_t address = split ? 0x10000 : 0x20000;
        preloads.update(address, random_texture(random, {{16, 16}, format}).bytes, Kind::tmem);
        preloads.bp(0x60, address >> 5).bp(0x61, 0x100).bp(0x62, 0x5000).bp(0x63, 16 | (split ? 3 : 2) << 15);
        preloads.show_texture(0, {16, 16}, format).bp(0x8C, 1 << 21 | 0x100).bp(0x90, 0x5000);
        preloads.rect(Rect::at({split ? 0 : 16, 0}, {16, 16}));
    }
    preloads.end_frame();

    GxCommands skips;
    skips.set_up().update(0x30000, GxCommands().numbers(2, {0, 0, 8, 0, 8, 8, 0, 8}).list(), Kind::vertex);
    skips.cp(0x50, 2 << 9 | 1 << 15)
        .cp(0x70, 3 << 1 | 1 << 17 | 5 << 18 | 1 << 21 | 1 << 30)
        .cp(0xA0, 0x30000)
        .cp(0xB0, 4);
    skips.primitive(0x80, 5);
    for (const int index : {0, 1, 255, 2, 3}) {
        skips.numbers(1, {index}).color(green).numbers(1, {0, 0});
    }
    skips.end_frame();

    GxCommands wrapped;
    wrapped.set_up().bp(0x20, (342 + 1024 + 4) << 12 | 342).bp(0x21, (342 + 1024 + 40) << 12 | (342 + 63));
    wrapped.xf_floats(0x101D, {342 + 1024 + 32}).rect(GxCommands::screen, red).end_frame();
    return {.frames = {masks.frame(), preloads.frame(), skips.frame(), wrapped.frame()}};
}

void check_like_dolphin(const FifoLog& log) {
    const std::vector<GxPicture> expected = play_in_dolphin(log);
    const std::vector<GxPicture> actual = play_log(log);
    REQUIRE(actual.size() == expected.size());
    for (std::size_t frame = 0; frame < actual.size(); ++frame) {
        CAPTURE(frame);
        CHECK(!painted_area(expected[frame].colors).empty());
        CHECK_SAME_EFB(actual[frame], expected[frame]);
    }
}

TEST_CASE("a FIFO log starts from its registers and TMEM, with the EFB cleared as they say") {
    for (const gx::MemorySizes memory : {gx::MemorySizes{}, gx::MemorySizes::wii()}) {
        const std::vector<GxPicture> frames = play_log(log_from_mid_game(memory));
        REQUIRE(frames.size() == 2);
        CHECK(cell_colors(frames[0], 2) == std::vector{red, blue});
        CHECK(cell_colors(frames[1], 2) == std::vector{blue, green});
        CHECK(frames[0].depths(60, 60) == 0x123456);
    }
}

TEST_CASE("Dolphin starts a log in the same way" * needs_dolphin()) {
    check_like_dolphin(log_from_mid_game({}));
    check_like_dolphin(log_from_mid_game(gx::MemorySizes::wii()));
}

TEST_CASE("Dolphin agrees on masks, preloading, skipped vertices and a wrapped scissor" * needs_dolphin()) {
    check_like_dolphin(log_of_rare_commands());
}

TEST_CASE("a memory update takes effect at its place among the commands, in every version") {
    GxCommands commands = textured();
    commands.update(texture_address, solid_tile(red)).rect(cell(0));
    commands.update(texture_address, solid_tile(green)).rect(cell(1));
    commands.update(texture_address, solid_tile(blue)).end_frame();
    for (int version = 1; version <= FifoLog::newest_version; ++version) {
        const FifoLog log{.version = version,
                          .frames = {commands.frame(), GxCommands().rect(cell(1)).end_frame().frame()}};
        const std::vector<GxPicture> frames = play_log(FifoLog::parse(log.serialize()));
        CHECK(cell_colors(frames.at(0), 2) == std::vector{red, green});
        CHECK(cell_colors(frames.at(1), 2) == std::vector{black, blue});
    }
}

TEST_CASE("textures that a log lists after the draws that read them reach those draws") {
    GxCommands commands = textured();
    commands.rect(cell(0)).update(0x9000, Bytes(32), Kind::vertex).rect(cell(1));
    commands.update(texture_address, solid_tile(red)).bp(0x66, 0).bp(0x22, 1).rect(cell(2));
    commands.cp(0xA0, 64).update(texture_address, solid_tile(green)).end_frame();
    CHECK(cell_colors(play_log({.frames = {commands.frame()}}).at(0), 3) == std::vector{red, red, green});
}

TEST_CASE("a log of version 1 does not overwrite what its EFB copies made") {
    GxCommands commands = textured();
    commands.show(gx::ColorInput::one).rect(cell(0)).copy({0, 0, 4, 4}, texture_address, 32, 4 << 4 | 3);
    commands.update(texture_address, solid_tile(red)).show(gx::ColorInput::texture).rect(cell(1)).end_frame();
    CHECK(cell_colors(play_log({.version = 1, .frames = {commands.frame()}}).at(0), 2)[1] == white);
    CHECK(cell_colors(play_log({.version = 2, .frames = {commands.frame()}}).at(0), 2)[1] == red);
}

TEST_CASE("a rewound FIFO log plays as it did the first time") {
    const FifoLog log = log_from_mid_game({});
    gx::Context context({.efb_size = {64, 64}});
    gx::FifoPlayer player(log, context);
    std::vector<GxPicture> frames;
    player.processor().on_display_copy(
        [&](const gx::DisplayFrame&) { frames.push_back(picture_of(context)); });
    player.play_rest();
    CHECK(!player.play_frame());
    context.set(gx::Cull::all);
    player.rewind();
    CHECK(player.play_frame());
    REQUIRE(frames.size() == 3);
    CHECK_SAME_EFB(frames[2], frames[0]);
}

TEST_CASE("a command may span two frames of a FIFO log, but not its end") {
    const Bytes bytes = GxCommands().set_up().rect(cell(0), red).end_frame().bytes();
    const auto split = bytes.end() - 40;
    FifoLog log{.frames = {{.commands = {bytes.begin(), split}}, {.commands = {split, bytes.end()}}}};
    CHECK(cell_colors(play_log(log).at(0), 1)[0] == red);
    log.frames.pop_back();
    CHECK_REFUSED(play_log(log), "ends inside a command");
}

}  // namespace
}  // namespace rr::test
