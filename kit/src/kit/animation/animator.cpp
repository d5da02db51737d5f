#include <retroraster/kit/animator.hpp>

#include <cmath>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>

#include "kit/animation/tracks.hpp"

namespace rr {
namespace {

void check_span_of_time(std::string_view name, double seconds) {
    if (!(seconds >= 0 && std::isfinite(seconds))) {
        fail("an animator's {} is {} seconds; it must be finite, and 0 or more", name, seconds);
    }
}

}  // namespace

void Animator::Playing::advance(double seconds) {
    if (clip != nullptr) {
        time = time_within(*clip, time + seconds * speed, playback);
    }
}

void Animator::Playing::show(Pose& pose) const {
    if (clip != nullptr) {
        pose.play(*clip, time, playback);
    } else {
        pose.reset();
    }
}

Animator::Animator(const Model& model) : pose_(model), outgoing_pose_(pose_) {}

void Animator::play(std::string_view name, const PlayOptions& options) {
    play(pose_.model().clip(name), options);
}

void Animator::play(const Clip& clip, const PlayOptions& options) {
    check_span_of_time("fade", options.fade);
    if (!std::isfinite(options.speed) || !std::isfinite(options.start.value_or(0))) {
        fail("clip \"{}\" cannot play at a speed of {} from {} seconds; both must be finite", clip.name,
             options.speed, options.start.value_or(0));
    }
    if (&clip == current_.clip && !options.restart) {
        current_.speed = options.speed;
        current_.playback = options.playback;
        return;
    }
    const double start = options.start.value_or(options.speed < 0 ? clip.duration() : 0);
    switch_to({&clip, time_within(clip, start, options.playback), options.speed, options.playback},
              started_ ? options.fade : 0);
    started_ = true;
}

void Animator::stop(float fade) {
    check_span_of_time("fade", fade);
    if (current_.clip != nullptr) {
        switch_to({}, fade);
    }
}

void Animator::update(double seconds) {
    check_span_of_time("step", seconds);
    current_.advance(seconds);
    faded_ += seconds;
    if (fading() && outgoing_) {
        outgoing_->advance(seconds);
    }
    refresh();
}

bool Animator::finished() const {
    if (current_.clip == nullptr) {
        return true;
    }
    return current_.playback == Playback::once &&
           (current_.speed < 0 ? current_.time <= 0 : current_.time >= current_.clip->duration());
}

bool Animator::fading() const {
    return faded_ < fade_;
}

void Animator::switch_to(const Playing& next, float fade) {
    if (fading()) {
        // The mix of two clips is held as it is, so that nothing jumps however often a player changes course.
        outgoing_pose_ = pose_;
        outgoing_.reset();
    } else {
        outgoing_ = current_;
    }
    current_ = next;
    fade_ = fade;
    faded_ = 0;
    refresh();
}

void Animator::refresh() {
    current_.show(pose_);
    if (fading()) {
        if (outgoing_) {
            outgoing_->show(outgoing_pose_);
        }
        pose_.blend(outgoing_pose_, 1 - math::smoothstep(0, 1, static_cast<float>(faded_ / fade_)));
    }
}

}  // namespace rr
