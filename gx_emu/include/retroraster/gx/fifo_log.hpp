#pragma once

// Dolphin's FIFO logs (.dff): the commands that a game sent, and the RAM that they read.

#include <array>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <retroraster/gx/memory_sizes.hpp>

namespace rr::gx {

/// Bytes to write to RAM before the command at `position` in the frame's commands.
struct MemoryUpdate {
    enum class Kind : std::uint8_t { texture = 1, xf = 2, vertex = 4, tmem = 8 };

    std::uint32_t position = 0;
    std::uint32_t address = 0;
    Kind kind = Kind::texture;
    std::vector<std::byte> bytes{};

    bool operator==(const MemoryUpdate&) const = default;
};

struct FifoFrame {
    std::vector<std::byte> commands{};    ///< Dolphin expects the last to be an EFB copy.
    std::vector<MemoryUpdate> updates{};  ///< In order of position.
    /// The RAM through which Dolphin streams the commands. Nothing else may lie there.
    std::uint32_t fifo_start = 0x1700000;
    std::uint32_t fifo_end = 0x17FFFE0;

    bool operator==(const FifoFrame&) const = default;
};

/// The registers as they were when recording began, by address.
struct StartingRegisters {
    std::array<std::uint32_t, 256> bp{};
    std::array<std::uint32_t, 256> cp{};
    std::array<std::uint32_t, 4096> xf_memory{};
    std::array<std::uint32_t, 88> xf{};  ///< From 0x1000.

    bool operator==(const StartingRegisters&) const = default;
};

/// The contents of a .dff file. To write one, add frames and save it.
struct FifoLog {
    static constexpr int newest_version = 5;

    /// From 1 to 5. Only 4 and later hold `tmem`, which makes a file 1 MiB longer, and only 5 holds sizes of
    /// RAM other than a retail console's.
    int version = 3;
    MemorySizes memory{};
    StartingRegisters registers{};
    std::vector<std::byte> tmem{};  ///< What TMEM holds at the start: up to tmem_size bytes, then zeros.
    std::vector<FifoFrame> frames{};

    /// Whether the bytes begin as a .dff file does.
    static bool recognizes(std::span<const std::byte> bytes);
    /// Throws Error if the bytes are foreign, cut short or inconsistent, or need a later version than 5.
    static FifoLog parse(std::span<const std::byte> bytes);
    /// The same from a file; the message begins with its path.
    static FifoLog load(const std::filesystem::path& path);

    /// The bytes of a file. Throws Error if `version` cannot hold the log.
    [[nodiscard]] std::vector<std::byte> serialize() const;
    /// Writes them in one step. Throws Error with the path and the cause.
    void save(const std::filesystem::path& path) const;

    bool operator==(const FifoLog&) const = default;
};

}  // namespace rr::gx
