#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

namespace rr::psx {

class Gpu;

/// The traffic on a GPU's ports, as held in a .psxgpu file (the ps1dev GPU dump format, v1r1), which
/// emulators such as DuckStation also record and play.
class Recording {
public:
    /// A packet's type. Files may hold others, which are kept and skipped.
    enum class Type : std::uint8_t {
        gp0 = 0x00,
        gp1 = 0x01,
        vsync = 0x02,
        discard_read = 0x03,     ///< One word: how many words to read from GPUREAD.
        report_read = 0x04,      ///< The same, and a player hands them to its caller.
        trace_begin = 0x05,      ///< Packets before it only restore VRAM and state.
        gpu_version = 0x06,      ///< One word: 1 or 2. Both play as version 2.
        interlace_field = 0x07,  ///< One word, whose bit 0 is GPUSTAT bit 31 from here on.
        game_id = 0x10,
        video_format = 0x11,
        comment = 0x12,
    };

    /// Throws Error if the bytes are foreign, cut short, of another version or for 2 MB of VRAM.
    static Recording parse(std::span<const std::byte> bytes);
    /// The same from a file; the message begins with its path.
    static Recording load(const std::filesystem::path& path);

    /// The bytes of a file. Emulators expect a GPU version and a trace-begin packet, so one that is missing
    /// is added ahead of the traffic.
    [[nodiscard]] std::vector<std::byte> serialize() const;
    /// Writes them in one step. Throws Error with the path and the cause. load() refuses a file of over
    /// max_file_size.
    void save(const std::filesystem::path& path) const;

    /// Adds a packet. GP0 words join the packet before them if that is GP0 too, and are split if too many;
    /// reads join likewise, and each GP1 word gets a packet of its own. Throws Error if the payload does not
    /// suit the type.
    void append(Type type, std::span<const std::uint32_t> payload = {});

    /// How many vsync packets it has, after the trace-begin packet if there is one.
    [[nodiscard]] int frame_count() const;

private:
    friend class Player;

    void push_packet(Type type, std::span<const std::uint32_t> payload);
    void append_gp0(std::span<const std::uint32_t> words);
    void append_read(Type type, std::uint32_t count);
    [[nodiscard]] bool ends_with(Type type) const;

    std::vector<std::uint32_t> words_;  ///< Packets as in the file: a header word, then the payload.
    std::size_t last_packet_ = 0;       ///< Where the last header is.
};

/// Sends a recording to a GPU, in parts or whole. Both must outlive it.
class Player {
public:
    /// The most words that reads() holds: 64 times all of VRAM. Playing a packet that asks for more throws
    /// Error. Discarded reads have no limit.
    static constexpr std::size_t max_reported_words = std::size_t{1} << 24;

    Player(const Recording& recording, Gpu& gpu) : recording_(&recording), gpu_(&gpu) {}

    /// Plays up to the trace-begin packet, if there is one ahead.
    void play_setup();
    /// Plays through the next vsync, or to the end. Returns false if nothing was left.
    bool play_frame();
    /// Plays all that is left, and finishes the drawing.
    void play_rest();

    /// The words that report_read packets have read so far.
    [[nodiscard]] std::span<const std::uint32_t> reads() const { return reads_; }

private:
    Recording::Type play_packet();
    void discard_reads(std::uint32_t count);
    void report_reads(std::uint32_t count);
    void restore_field();

    const Recording* recording_;
    Gpu* gpu_;
    std::size_t position_ = 0;
    std::vector<std::uint32_t> reads_;
    std::optional<bool> odd_field_;  ///< From the last interlace_field packet.
};

}  // namespace rr::psx
