#include "command/transport.hpp"

#include <fmt/format.h>

namespace rr::cli {

Transport::Transport(Playback& playback) : playback_(&playback) {
    advance();
}

void Transport::update(const Buttons<Key>& keys, float seconds) {
    if (keys.pressed(Key::space)) {
        paused_ = !paused_;
    }
    if (keys.pressed(Key::v)) {
        chosen_view_ = view() == View::television ? View::video_memory : View::television;
    }
    if (keys.pressed(Key::r)) {
        restart();
        advance();
    } else if (keys.typed(Key::n) || keys.typed(Key::right)) {
        paused_ = true;
        advance();
    } else if (!still()) {
        frames_due_ += seconds * playback_->frames_per_second();
        while (frames_due_ >= 1) {
            frames_due_ -= 1;
            advance();
        }
    }
}

View Transport::view() const {
    return chosen_view_.value_or(playback_->has_signal() ? View::television : View::video_memory);
}

std::string Transport::status() const {
    return fmt::format("frame {} of {}{}{}", frame_, playback_->frame_count(), paused_ ? ", paused" : "",
                       playback_->has_signal() ? "" : ", display off");
}

void Transport::restart() {
    playback_->rewind();
    frame_ = 0;
}

void Transport::advance() {
    if (frame_ == playback_->frame_count()) {
        restart();
    }
    ++frame_;
    // Whatever follows the last vertical sync belongs to the last frame.
    if (frame_ == playback_->frame_count()) {
        playback_->play_rest();
    } else {
        playback_->play_frame();
    }
}

}  // namespace rr::cli
