#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include <retroraster/gx/context.hpp>
#include <retroraster/gx/memory_sizes.hpp>

namespace rr::gx {

class Interpreter;

/// A copy to the display that the commands asked for.
struct DisplayFrame {
    /// Its source is always given, and it never clears. Context::copy_to_display() turns it into a picture.
    DisplayCopy copy;
    /// The XFB that was written to RAM, with Y, U, Y, V for each two pixels.
    std::uint32_t xfb_address = 0;
    std::uint32_t xfb_stride = 0;  ///< Bytes from one row to the next.
    Size xfb_size;
};

/// The commands that were skipped.
struct CommandFaults {
    std::uint64_t count = 0;
    std::string first{};  ///< What was wrong with the first, in one line.
};

/// Feeds the GameCube's command stream to a Context, and holds the RAM and TMEM that it refers to.
///
/// Commands and typed calls set the same State, and can be mixed between any two calls here. No bytes are an
/// error: what the console would choke on is skipped, and counted in faults(). The Context must outlive this.
class CommandProcessor {
public:
    /// The most work that display lists may cause in one write(), between two display copies: a unit for each
    /// byte that they read, and for each pixel that they copy. It is more than a console does in a frame.
    static constexpr std::size_t max_display_list_work = std::size_t{1} << 25;

    /// RAM starts as zeros, and takes up memory only where it is used. Throws Error if `mem1` is 0 or
    /// either is over MemorySizes::max_size.
    explicit CommandProcessor(Context& context, const MemorySizes& memory = {});
    CommandProcessor(CommandProcessor&& other) noexcept;
    CommandProcessor& operator=(CommandProcessor&& other) noexcept;
    ~CommandProcessor();

    /// Runs commands, which may be split anywhere. Primitives within one call are drawn together, so larger
    /// calls are faster.
    void write(std::span<const std::byte> commands);
    /// Whether the bytes so far end inside a command.
    [[nodiscard]] bool in_command() const;
    [[nodiscard]] const CommandFaults& faults() const;

    /// `listener` is called at each display copy, once the XFB is written and before the EFB is cleared. It
    /// may use the Context and the RAM, but not write() or this. If it throws, the rest of that write() is
    /// dropped.
    void on_display_copy(std::function<void(const DisplayFrame&)> listener);

    /// Textures are read from memory when a command draws. Call this for a typed draw to use them too.
    void bind_textures();

    /// Addresses are physical, or the processor's from 0x80000000 or 0xC0000000. Later draws see what is
    /// written, with no need to invalidate anything. All four throw Error unless the range is inside.
    void write_ram(std::uint32_t address, std::span<const std::byte> bytes);
    void read_ram(std::uint32_t address, std::span<std::byte> bytes);
    void write_tmem(std::uint32_t address, std::span<const std::byte> bytes);
    void read_tmem(std::uint32_t address, std::span<std::byte> bytes);

private:
    friend class FifoPlayer;

    std::unique_ptr<Interpreter> interpreter_;
};

}  // namespace rr::gx
