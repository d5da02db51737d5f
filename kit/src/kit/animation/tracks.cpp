#include "kit/animation/tracks.hpp"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include <retroraster/fail.hpp>

namespace rr {
namespace {

/// The last key at or before `seconds`, which lie from the first key's time to before the last's.
std::size_t key_before(const std::vector<float>& times, float seconds) {
    // Exporters space keys evenly, so a guess is nearly always right.
    const std::size_t last = times.size() - 1;
    const float guess = (seconds - times[0]) / (times[last] - times[0]) * static_cast<float>(last);
    if (guess >= 0 && guess < static_cast<float>(last)) {
        const std::size_t key = std::min(static_cast<std::size_t>(guess), last - 1);
        if (times[key] <= seconds && seconds < times[key + 1]) {
            return key;
        }
    }
    return std::upper_bound(times.begin() + 1, times.end() - 1, seconds) - times.begin() - 1;
}

}  // namespace

float Clip::duration() const {
    float last = 0;
    for (const Track& track : tracks) {
        if (!track.times.empty()) {
            last = std::max(last, track.times.back());
        }
    }
    return last;
}

double time_within(const Clip& clip, double seconds, Playback playback) {
    const double length = clip.duration();
    if (playback == Playback::once || length == 0) {
        return std::clamp(seconds, 0.0, length);
    }
    const double rest = std::fmod(seconds, length);
    return rest < 0 ? rest + length : rest;
}

void check_track_size(const Clip& clip, const Track& track, std::size_t morph_weights) {
    std::size_t width = track.property == Track::Property::rotation ? 4 : 3;
    width = track.property == Track::Property::morph_weights ? morph_weights : width;
    width *= track.interpolation == Track::Interpolation::cubic ? 3 : 1;
    if (track.times.empty() || track.values.size() != track.times.size() * width) {
        fail(
            "track {} of clip \"{}\" has {} times and {} values; it needs a time or more, and {} values for "
            "each",
            &track - clip.tracks.data(), clip.name, track.times.size(), track.values.size(), width);
    }
}

TrackSample::TrackSample(const Track& track, float seconds)
    : values_(track.values.data()), cubic_(track.interpolation == Track::Interpolation::cubic) {
    const std::vector<float>& times = track.times;
    if (seconds >= times.back()) {
        key_ = times.size() - 1;
    } else if (seconds >= times[0]) {
        key_ = key_before(times, seconds);
        gap_ = times[key_ + 1] - times[key_];
        if (track.interpolation != Track::Interpolation::step && gap_ > 0) {
            amount_ = (seconds - times[key_]) / gap_;
        }
    }
}

float TrackSample::number(std::size_t index, std::size_t width) const {
    const float* value = values_ + (cubic_ ? 3 * key_ + 1 : key_) * width + index;
    if (amount_ == 0) {
        return *value;
    }
    const float t = amount_;
    if (!cubic_) {
        return *value + (value[width] - *value) * t;
    }
    // A Hermite curve. After a value come its tangent out, and then the next key's tangent in and value.
    const float rest = 1 - t;
    return *value + (value[3 * width] - *value) * (t * t * (3 - 2 * t)) +
           (value[width] * rest - value[2 * width] * t) * (gap_ * t * rest);
}

glm::vec3 TrackSample::vector() const {
    return {number(0, 3), number(1, 3), number(2, 3)};
}

glm::quat TrackSample::rotation() const {
    if (cubic_ || amount_ == 0) {
        return glm::normalize(glm::quat(number(3, 4), number(0, 4), number(1, 4), number(2, 4)));
    }
    const float* keys = values_ + 4 * key_;
    return blend(glm::quat(keys[3], keys[0], keys[1], keys[2]), glm::quat(keys[7], keys[4], keys[5], keys[6]),
                 amount_);
}

}  // namespace rr
