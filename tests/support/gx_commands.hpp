#pragma once

// GameCube commands written out by number, with nothing of the library's register codec, and logs of them.

#include <cstdint>
#include <initializer_list>
#include <vector>

#include <retroraster/gx/fifo_player.hpp>

#include "support/bytes.hpp"
#include "support/gx_canvas.hpp"

namespace rr::test {

class GxCommands {
public:
    /// The corner of the EFB that set_up() draws in.
    static constexpr Rect screen{0, 0, 64, 64};
    static constexpr std::uint32_t xfb_address = 0x800000;

    /// Each of the values, big-endian, in `size` bytes.
    GxCommands& numbers(int size, std::initializer_list<std::int64_t> values);
    GxCommands& floats(std::initializer_list<float> values);
    GxCommands& color(Rgba8 color) { return numbers(1, {color.r, color.g, color.b, color.a}); }
    GxCommands& append(const Bytes& more);

    GxCommands& bp(int address, std::uint32_t value);
    GxCommands& cp(int address, std::uint32_t value);
    GxCommands& xf(int address, std::uint32_t value);
    GxCommands& xf_floats(int address, std::initializer_list<float> values);
    GxCommands& primitive(int opcode, int count) { return numbers(1, {opcode}).numbers(2, {count}); }
    GxCommands& call(std::uint32_t address, std::size_t size);

    /// From blank registers: positions in pixels, vertex colours with no depth test, and a clear to black.
    GxCommands& set_up();
    /// A vertex in set_up()'s format: x and y of 16 bits, a colour, and s and t of 8.
    GxCommands& vertex(Point position, Rgba8 tint = white, Point texcoord = {});
    /// A quad of those, over which the texture coordinate runs from 0 to 1.
    GxCommands& rect(const Rect& area, Rgba8 tint = white);
    /// Makes the one TEV stage give this ColorInput.
    GxCommands& show(gx::ColorInput input);
    /// Binds a texture in RAM to unit 0, unfiltered, and shows it.
    GxCommands& show_texture(std::uint32_t address, Size size, gx::TextureFormat format);
    /// `mode` is the value for BP 0x52.
    GxCommands& copy(const Rect& source, std::uint32_t address, std::uint32_t stride, std::uint32_t mode);
    /// Copies the screen to the display, and clears it.
    GxCommands& end_frame();

    /// Notes an update for the place that the commands have reached.
    GxCommands& update(std::uint32_t address, Bytes data,
                       gx::MemoryUpdate::Kind kind = gx::MemoryUpdate::Kind::texture);
    /// Padded to whole lines, as a display list must be.
    [[nodiscard]] Bytes list() const;
    [[nodiscard]] const Bytes& bytes() const { return frame_.commands; }
    [[nodiscard]] const gx::FifoFrame& frame() const { return frame_; }

private:
    gx::FifoFrame frame_;
};

/// A 4x4 texture of one colour, in RGB565.
Bytes solid_tile(Rgba8 color);

/// A context the size of GxCommands::screen, after set_up().
struct CommandRig {
    explicit CommandRig(const gx::MemorySizes& memory = {}) : processor(context, memory) {
        run(GxCommands().set_up());
    }

    void run(const GxCommands& commands) { processor.write(commands.bytes()); }

    gx::Context context{{.efb_size = GxCommands::screen.size(), .execution = {.threads = 1}}};
    gx::CommandProcessor processor;
};

/// The source of each display copy, just before it.
std::vector<GxPicture> play_log(const gx::FifoLog& log, const Execution& execution = {.threads = 1},
                                int tile_side = 64);

}  // namespace rr::test
