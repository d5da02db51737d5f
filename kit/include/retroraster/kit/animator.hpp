#pragma once

#include <optional>
#include <string_view>

#include <retroraster/kit/pose.hpp>

namespace rr {

struct PlayOptions {
    float fade = 0.2F;  ///< Seconds to cross over from what was playing. The first clip starts at once.
    float speed = 1;    ///< Negative plays backwards.
    Playback playback = Playback::loop;
    std::optional<double>
        start{};           ///< Seconds into the clip; by default its beginning, or its end if backwards.
    bool restart = false;  ///< Starts again even if this clip is the one playing.
};

/// Plays one character's clips, fading from each to the next. Once made, it allocates nothing. Calls throw
/// Error for an unknown name, a number that is not finite, or a negative fade or step.
class Animator {
public:
    /// At rest. The model must outlive the animator, stay where it is, and keep its nodes, skins and clips.
    explicit Animator(const Model& model);
    explicit Animator(Model&&) = delete;

    /// If the clip is already the one playing, only its speed and playback change, so this can be called on
    /// every frame.
    void play(std::string_view name, const PlayOptions& options = {});
    /// The clip must last until another has replaced it and the fade is over.
    void play(const Clip& clip, const PlayOptions& options = {});
    void play(Clip&&, const PlayOptions& = {}) = delete;
    /// Fades to rest.
    void stop(float fade = 0.2F);

    /// Moves on by a step, not to a time.
    void update(double seconds);

    /// Null before the first play() and after stop().
    [[nodiscard]] const Clip* clip() const { return current_.clip; }
    /// Seconds into the clip.
    [[nodiscard]] double time() const { return current_.time; }
    /// Whether a clip that plays once has reached its end, or there is none.
    [[nodiscard]] bool finished() const;
    [[nodiscard]] bool fading() const;

    [[nodiscard]] const Pose& pose() const { return pose_; }
    /// To turn a head or lay another clip on top. Changes last until the next update.
    [[nodiscard]] Pose& pose() { return pose_; }

private:
    struct Playing {
        const Clip* clip = nullptr;
        double time = 0;
        float speed = 1;
        Playback playback = Playback::loop;

        void advance(double seconds);
        void show(Pose& pose) const;
    };

    void switch_to(const Playing& next, float fade);
    void refresh();

    Pose pose_;
    Pose outgoing_pose_;
    Playing current_;
    std::optional<Playing> outgoing_;  ///< Without it, a fade is from `outgoing_pose_` as it stands.
    double fade_ = 0;
    double faded_ = 0;
    bool started_ = false;
};

}  // namespace rr
