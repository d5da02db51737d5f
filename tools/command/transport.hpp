#pragma once

#include <optional>
#include <string>

#include <retroraster/sdl/input.hpp>

#include "command/playback.hpp"

namespace rr::cli {

/// The controls of the replay window: where in the recording it is, and what it shows.
class Transport {
public:
    static constexpr const char* key_help = "Space pause   N step   R restart   V VRAM   H help   Esc quit";

    /// Plays the first frame. `playback` must be rewound, and outlive this.
    explicit Transport(Playback& playback);

    /// Obeys the keys, then plays the frames that fall due in `seconds`. After the last comes the first.
    void update(const Buttons<Key>& keys, float seconds);

    /// Whether only a key can change the picture.
    [[nodiscard]] bool still() const { return paused_ || playback_->frame_count() == 1; }
    [[nodiscard]] View view() const;
    /// Such as "frame 3 of 120, paused".
    [[nodiscard]] std::string status() const;

private:
    void restart();
    void advance();

    Playback* playback_;
    int frame_ = 0;  ///< How many have been played since the rewind.
    /// Starts midway, so that rounding never drops or doubles a frame when the window's rate is the
    /// console's.
    float frames_due_ = 0.5F;
    bool paused_ = false;
    std::optional<View> chosen_view_;  ///< Until the user chooses: the television if it has a signal.
};

}  // namespace rr::cli
