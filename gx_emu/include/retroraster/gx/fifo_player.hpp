#pragma once

#include <cstddef>

#include <retroraster/gx/command_processor.hpp>
#include <retroraster/gx/fifo_log.hpp>

namespace rr::gx {

/// Plays a FIFO log on a Context, as Dolphin does. Both must outlive it.
class FifoPlayer {
public:
    /// The console's EFB, which is the size to give the Context.
    static constexpr Size efb_size{640, 528};

    /// Starts rewound.
    FifoPlayer(const FifoLog& log, Context& context);

    /// For its display copies, RAM and faults.
    [[nodiscard]] CommandProcessor& processor() { return processor_; }

    /// Goes back to the start: the log's registers and TMEM, empty RAM, and an EFB of zeros that is then
    /// cleared as the registers say.
    void rewind();
    /// Plays the next frame. Returns false if none was left. Throws Error if the log ends inside a command.
    bool play_frame();
    /// Plays all that is left, and finishes the drawing.
    void play_rest();

private:
    void apply(const MemoryUpdate& update);

    const FifoLog* log_;
    Context* context_;
    CommandProcessor processor_;
    std::size_t next_frame_ = 0;
    bool late_textures_ = false;  ///< The log lists textures after the draws that read them.
};

}  // namespace rr::gx
