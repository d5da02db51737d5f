#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string>

#include <retroraster/core/color.hpp>
#include <retroraster/core/executor.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/sdl/window.hpp>

namespace rr::cli {

/// What the window can show of a console.
enum class View : std::uint8_t { television, video_memory };

inline constexpr Aspect television_aspect{4, 3};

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
    /// One line on what could not be played since the rewind, if anything.
    [[nodiscard]] virtual std::string warning() { return {}; }

    /// It lasts until the next call.
    [[nodiscard]] virtual Picture picture(View view) = 0;
    /// Plays what is left and saves the result, in the way that suits the console. Throws UsageError, before
    /// playing, if `path` does not.
    virtual void play_into(const std::filesystem::path& path) = 0;
};

/// Calls `play`, whose errors do not know the file's name.
void naming_errors(const std::string& name, const auto& play) {
    try {
        play();
    } catch (const Error& error) {
        throw Error(name + ": " + error.what());
    }
}

/// Throws Error, naming the file, unless it holds a PlayStation GPU dump.
std::unique_ptr<Playback> open_psx_playback(const std::filesystem::path& path, const Execution& execution);

/// Whether picture() will be called. A GameCube's has to be taken before the frame ends.
enum class Audience : std::uint8_t { none, window };

/// The same for a GameCube FIFO log.
std::unique_ptr<Playback> open_gx_playback(const std::filesystem::path& path, const Execution& execution,
                                           Audience audience);

}  // namespace rr::cli
