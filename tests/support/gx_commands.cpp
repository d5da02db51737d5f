#include "support/gx_commands.hpp"

#include <bit>
#include <utility>

namespace rr::test {

GxCommands& GxCommands::numbers(int size, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) {
        for (int byte = size - 1; byte >= 0; --byte) {
            frame_.commands.push_back(static_cast<std::byte>(value >> (8 * byte)));
        }
    }
    return *this;
}

GxCommands& GxCommands::floats(std::initializer_list<float> values) {
    for (const float value : values) {
        numbers(4, {std::bit_cast<std::uint32_t>(value)});
    }
    return *this;
}

GxCommands& GxCommands::append(const Bytes& more) {
    frame_.commands.insert(frame_.commands.end(), more.begin(), more.end());
    return *this;
}

GxCommands& GxCommands::bp(int address, std::uint32_t value) {
    return numbers(1, {0x61, address}).numbers(3, {value});
}

GxCommands& GxCommands::cp(int address, std::uint32_t value) {
    return numbers(1, {0x08, address}).numbers(4, {value});
}

GxCommands& GxCommands::xf(int address, std::uint32_t value) {
    return numbers(1, {0x10}).numbers(4, {address, value});
}

GxCommands& GxCommands::xf_floats(int address, std::initializer_list<float> values) {
    return numbers(1, {0x10}).numbers(2, {std::ssize(values) - 1, address}).floats(values);
}

GxCommands& GxCommands::call(std::uint32_t address, std::size_t size) {
    return numbers(1, {0x40}).numbers(4, {address, static_cast<std::int64_t>(size)});
}

GxCommands& GxCommands::set_up() {
    // Transform: the identity for positions and texture coordinates, and one unlit channel.
    xf_floats(0, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0}).xf(0x1018, 0).xf(0x1012, 0);
    xf_floats(0x101A, {32, -32, 0xFFFFFF, 342 + 32, 342 + 32, 0xFFFFFF});
    xf_floats(0x1020, {1.0F / 32, -1, -1.0F / 32, 1, 1, -0.5F}).xf(0x1026, 1);
    xf(0x1009, 1).xf(0x100E, 1).xf(0x1010, 1).xf(0x103F, 1).xf(0x1040, 5 << 7);
    cp(0x50, 1 << 9 | 1 << 13).cp(0x60, 1).cp(0x70, 3 << 1 | 1 << 13 | 5 << 14 | 1 << 21 | 1 << 30);
    xf(0x1008, 1 | 1 << 4);
    // Rasterizer, TEV and pixel engine.
    bp(0x00, 1 | 1 << 4)
        .bp(0x20, 342 << 12 | 342)
        .bp(0x21, (342 + 63) << 12 | (342 + 63))
        .bp(0x59, 171 << 10 | 171);
    bp(0x28, 0).bp(0xF6, 1 << 2).bp(0xF7, 2 | 3 << 2).bp(0xC1, 0x08FFD0).show(gx::ColorInput::raster);
    bp(0xF3, 7 << 16 | 7 << 19).bp(0x40, 1 << 4).bp(0x41, 3 << 3).bp(0x43, 0);
    // Copies: no filter, and a clear to black at the far plane.
    bp(0x53, 21 << 12 | 22 << 18).bp(0x54, 21).bp(0x4E, 256).bp(0x4F, 0xFF00).bp(0x50, 0).bp(0x51, 0xFFFFFF);
    return copy(screen, xfb_address, 512, 1 << 11 | 3);
}

GxCommands& GxCommands::vertex(Point position, Rgba8 tint, Point texcoord) {
    return numbers(2, {position.x, position.y}).color(tint).numbers(1, {texcoord.x, texcoord.y});
}

GxCommands& GxCommands::rect(const Rect& area, Rgba8 tint) {
    primitive(0x80, 4)
        .vertex({area.left, area.top}, tint, {0, 0})
        .vertex({area.right, area.top}, tint, {1, 0});
    return vertex({area.right, area.bottom}, tint, {1, 1}).vertex({area.left, area.bottom}, tint, {0, 1});
}

GxCommands& GxCommands::show(gx::ColorInput input) {
    return bp(0xC0, 0x08FFF0 | static_cast<std::uint32_t>(input));
}

GxCommands& GxCommands::show_texture(std::uint32_t address, Size size, gx::TextureFormat format) {
    bp(0x80, 0).bp(0x84, 0).bp(0x8C, 0).bp(0x94, address >> 5);
    bp(0x88, (size.width - 1) | (size.height - 1) << 10 | static_cast<int>(format) << 20);
    return bp(0x30, size.width - 1).bp(0x31, size.height - 1).bp(0x28, 1 << 6).show(gx::ColorInput::texture);
}

GxCommands& GxCommands::copy(const Rect& source, std::uint32_t address, std::uint32_t stride,
                             std::uint32_t mode) {
    bp(0x49, source.left | source.top << 10).bp(0x4A, (source.width() - 1) | (source.height() - 1) << 10);
    return bp(0x4B, address >> 5).bp(0x4D, stride >> 5).bp(0x52, mode);
}

GxCommands& GxCommands::end_frame() {
    return copy(screen, xfb_address, 2 * screen.width(), 1 << 14 | 1 << 11 | 3);
}

GxCommands& GxCommands::update(std::uint32_t address, Bytes data, gx::MemoryUpdate::Kind kind) {
    frame_.updates.push_back({static_cast<std::uint32_t>(bytes().size()), address, kind, std::move(data)});
    return *this;
}

Bytes GxCommands::list() const {
    Bytes padded = bytes();
    padded.resize((padded.size() + 31) / 32 * 32);
    return padded;
}

Bytes solid_tile(Rgba8 color) {
    GxCommands tile;
    for (int texel = 0; texel < 16; ++texel) {
        tile.numbers(2, {color.r >> 3 << 11 | color.g >> 2 << 5 | color.b >> 3});
    }
    return tile.bytes();
}

std::vector<GxPicture> play_log(const gx::FifoLog& log, const Execution& execution, int tile_side) {
    gx::Context context(
        {.efb_size = gx::FifoPlayer::efb_size, .tile_side = tile_side, .execution = execution});
    gx::FifoPlayer player(log, context);
    std::vector<GxPicture> frames;
    player.processor().on_display_copy([&](const gx::DisplayFrame& frame) {
        const GxPicture efb = picture_of(context);
        frames.push_back({Image<Rgba8>(efb.colors.view().crop(*frame.copy.source)),
                          Image<std::uint32_t>(efb.depths.view().crop(*frame.copy.source))});
    });
    player.play_rest();
    return frames;
}

}  // namespace rr::test
