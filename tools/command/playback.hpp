#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>

#include <retroraster/core/color.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/sdl/window.hpp>

namespace rr::cli {

/// What the window can show of a console.
enum class View : std::uint8_t { television, video_memory };

struct Picture {
    ImageView<const Rgba8> pixels;
    Aspect aspect{};
};

/// A recording and the console that plays it: all that `replay` needs to know of either. It starts rewound.
class Playback {
public:
    virtual ~Playback() = default;

    /// At least 1.
    [[nodiscard]] virtual int frame_count() const = 0;
    /// As the console is now set.
    [[nodiscard]] virtual float frames_per_second() const = 0;
    /// Whether the console now sends a picture to the television.
    [[nodiscard]] virtual bool has_signal() const = 0;

    /// Goes back to power-on, then restores the state in which the recording began.
    virtual void rewind() = 0;
    virtual void play_frame() = 0;
    /// Returns once the last pixel is drawn.
    virtual void play_rest() = 0;

    /// It lasts until the next call.
    [[nodiscard]] virtual Picture picture(View view) = 0;
    /// Plays what is left and saves the result, in the way that suits the console. Throws UsageError, before
    /// playing, if `path` does not.
    virtual void play_into(const std::filesystem::path& path) = 0;
};

/// Throws Error, naming the file, unless it holds a PlayStation GPU dump.
std::unique_ptr<Playback> open_psx_playback(const std::filesystem::path& path, const Execution& execution);

}  // namespace rr::cli
