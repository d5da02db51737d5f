#pragma once

// The gallery's camera. The world is in metres, right-handed, with y up.

#include <optional>
#include <span>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <retroraster/kit/camera.hpp>
#include <retroraster/sdl/input.hpp>

namespace gallery {

/// In radians. Straight up or down, a camera would have no right.
inline constexpr float steepest_pitch = 1.55F;

struct Pose {
    glm::vec3 eye{};
    float yaw = 0;    ///< Radians to the right of looking along -z.
    float pitch = 0;  ///< Radians above the horizon.

    static Pose looking(glm::vec3 eye, glm::vec3 target);

    [[nodiscard]] glm::vec3 forward() const;
    [[nodiscard]] glm::vec3 right() const;
    /// `field_of_view` is as the kit's: degrees from bottom to top.
    [[nodiscard]] rr::Camera camera(float field_of_view) const;

    bool operator==(const Pose&) const = default;
};

/// What makes a Pose a camera.
struct Lens {
    float field_of_view = 50;  ///< Degrees from bottom to top.
    float near_depth = 0.2F;
    float far_depth = 1000;

    [[nodiscard]] rr::Camera camera_at(const Pose& pose) const;
};

/// A place that a tour passes, and what it looks at there.
struct Waypoint {
    glm::vec3 eye;
    glm::vec3 target;
};

/// The pose on a smooth closed path through `waypoints`, where `progress` grows by 1 from each to the next.
Pose along(std::span<const Waypoint> waypoints, double progress);

/// A waypoint of a flight, whose legs take different times.
struct TimedWaypoint {
    float time;  ///< Seconds. The first is 0, and each is later than the last.
    glm::vec3 eye;
    float yaw;  ///< Degrees, as Pose has them. The camera turns the shorter way.
    float pitch;
};

/// The pose on a closed path that takes `lap_seconds`, with no jump in its speed or its rate of turn.
Pose flying(std::span<const TimedWaypoint> waypoints, double lap_seconds, double time);

/// A flat picture about the origin, which faces +z. The eye moves along the axes whichever way it looks, so
/// the scene is free to give yaw and pitch another meaning.
struct Easel {
    glm::vec2 half_size;
    float nearest;
    float farthest;  ///< From here the picture just fills the view.

    /// The closest place to `eye` from which the view stays on the picture.
    [[nodiscard]] glm::vec3 confine(glm::vec3 eye) const;
};

/// Where the user may fly: an upright cylinder about the origin, or else in front of an easel.
struct Airspace {
    float radius = 20;
    float floor = 0.2F;
    float ceiling = 20;
    std::optional<Easel> easel{};
    float pace = 1;  ///< Multiplies the speed of flight, for a large world.
};

/// Whether `input` would move or turn the camera.
bool steers(const rr::Input& input);

/// Follows a scene's tour until the user steers, and glides back to it on request.
class Pilot {
public:
    explicit Pilot(const Airspace& airspace) : airspace_(airspace) {}

    /// Moves on by `seconds`. `tour` is where the tour is now.
    void update(const rr::Input& input, const Pose& tour, float seconds);
    void resume_tour();
    /// Leaves the tour, and stays at `pose` until steered.
    void hold(const Pose& pose);

    [[nodiscard]] const Pose& pose() const { return pose_; }
    [[nodiscard]] bool touring() const { return touring_; }
    /// Whether the next update will move the camera even if no event arrives and the tour stands still.
    [[nodiscard]] bool moving() const { return steered_ || (touring_ && rejoined_ < 1); }

private:
    Airspace airspace_;
    Pose pose_;
    Pose left_at_;        ///< Where the glide back to the tour began.
    float rejoined_ = 1;  ///< How much of that glide is done, from 0 to 1.
    bool touring_ = true;
    bool steered_ = false;
};

}  // namespace gallery
