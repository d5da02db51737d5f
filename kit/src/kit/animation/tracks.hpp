#pragma once

// Reading a track between its keys, as glTF 2.0 defines it.

#include <cstddef>

#include <retroraster/kit/pose.hpp>

namespace rr {

/// `seconds` brought within the clip's length. It is exact, however large they are.
double time_within(const Clip& clip, double seconds, Playback playback);

/// Throws Error unless the track has keys, and values for each to suit a node with this many morph weights.
void check_track_size(const Clip& clip, const Track& track, std::size_t morph_weights);

/// One moment of a track that has passed check_track_size().
class TrackSample {
public:
    TrackSample(const Track& track, float seconds);

    [[nodiscard]] glm::vec3 vector() const;
    /// Of length 1.
    [[nodiscard]] glm::quat rotation() const;
    /// One of the `width` numbers that each key has.
    [[nodiscard]] float number(std::size_t index, std::size_t width) const;

private:
    const float* values_;
    bool cubic_;
    std::size_t key_ = 0;
    float amount_ = 0;  ///< Of the way to the next key. Where there is none, it is 0.
    float gap_ = 0;     ///< Seconds from this key to the next.
};

}  // namespace rr
