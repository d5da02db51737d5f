#include <retroraster/gx/fifo_player.hpp>

#include "fuzz/formats/damage.hpp"
#include "gx_emu/random_state.hpp"
#include "support/gx_commands.hpp"

namespace rr::fuzz {
namespace {

using test::GxCommands;

/// A frame in an arbitrary state, as the recorder writes it.
gx::FifoLog arbitrary_log(std::uint32_t seed) {
    constexpr Size size{20, 20};  // A recording begins with the EFB's pixels.
    test::Random random(seed);
    gx::Context context({.efb_size = size, .execution = {.threads = 1}});
    context.start_recording();
    test::draw_arbitrary_scene(context, random, 1);
    test::end_frame(context);
    return context.stop_recording();
}

/// Textures, display lists, indexed arrays and copies. They read the start of RAM.
GxCommands commands_on_ram() {
    GxCommands commands;
    commands.rect({2, 2, 30, 20}, {200, 80, 40, 255}).append(Bytes(32 - commands.bytes().size() % 32));
    const std::size_t list_size = commands.bytes().size();
    for (const auto format : {gx::TextureFormat::i4, gx::TextureFormat::cmpr, gx::TextureFormat::c8}) {
        commands.show_texture(0, {8, 8}, format).rect({8, 8, 40, 40});
    }
    commands.bp(0x64, 0).bp(0x65, 0x200 | 1 << 10).call(0, list_size);
    commands.copy({0, 0, 16, 16}, 0x1000, 128, 0).show_texture(0x1000, {16, 16}, gx::TextureFormat::rgba8);
    commands.rect({0, 0, 64, 64}).cp(0xAC, 0).cp(0xBC, 4).numbers(1, {0x20}).numbers(4, {0x0001000C});
    commands.cp(0x50, 2 << 9 | 1 << 13).cp(0xA0, 0).cp(0xB0, 4).primitive(0x98, 3);
    for (int vertex = 0; vertex < 3; ++vertex) {
        commands.numbers(1, {vertex}).color(test::white).numbers(1, {vertex, 1});
    }
    return commands.end_frame();
}

std::vector<Bytes> gx_seeds() {
    std::vector<Bytes> seeds{commands_on_ram().bytes()};
    for (std::uint32_t seed = 0; seed < 8; ++seed) {
        seeds.push_back(arbitrary_log(seed).frames.front().commands);
    }
    return seeds;
}

/// The input is both the commands and the start of RAM.
void use_gx(Input input) {
    const auto run = [&](std::size_t bytes_at_a_time) {
        test::CommandRig rig({.mem1 = 128U << 10});  // A display list may be all of RAM.
        rig.processor.write_ram(0, input);
        for (std::size_t at = 0; at < input.size(); at += bytes_at_a_time) {
            rig.processor.write(input.subspan(at, std::min(bytes_at_a_time, input.size() - at)));
        }
        return std::pair(test::picture_of(rig.context), rig.processor.faults().count);
    };
    const auto [whole, faults] = run(input.size());
    // Only faults, such as too much work in one call, may depend on how commands are split.
    if (faults == 0) {
        const test::GxPicture split = run(7).first;
        expect(split.colors == whole.colors && split.depths == whole.depths,
               "commands may be split anywhere");
    }
}

std::vector<Bytes> dff_seeds() {
    GxCommands by_hand;
    by_hand.set_up().update(0, commands_on_ram().list()).append(commands_on_ram().bytes());
    return {gx::FifoLog{.version = 1, .frames = {by_hand.frame(), by_hand.frame()}}.serialize(),
            arbitrary_log(1).serialize(), arbitrary_log(2).serialize()};
}

void use_dff(Input input) {
    const gx::FifoLog log = gx::FifoLog::parse(input);
    expect(gx::FifoLog::parse(log.serialize()) == log, "a log is saved whole");
    gx::Context context({.efb_size = GxCommands::screen.size(), .execution = {.threads = 1}});
    gx::FifoPlayer player(log, context);
    player.processor().on_display_copy([&](const gx::DisplayFrame& frame) {
        expect(!context.copy_to_display(frame.copy).size().empty(), "a display copy has a picture");
    });
    player.play_rest();
}

}  // namespace

const Format gx_format{"gx", gx_seeds, use_gx, damage_binary};
const Format dff_format{"dff", dff_seeds, use_dff, damage_binary};

}  // namespace rr::fuzz
