#pragma once

#include <retroraster/kit/pose.hpp>

#include "scenes/storm/art/stuff.hpp"

namespace gallery::storm {

/// A woman in a sundress, who stands on the origin and faces +z.
class Figure {
public:
    struct Gait {
        float strides = 0;  ///< Of two steps each, so far.
        float vigour = 0;   ///< 0 when she stands, and 1 when she walks.
    };

    static constexpr int hem_panels = 12;

    /// The left and right of a limb are neighbours, with the one towards -x first. The hem's panels go round
    /// from the back.
    enum Joint : std::uint8_t {
        pelvis,
        chest,
        head,
        ponytail,
        ponytail_tip,
        hem,
        thigh = hem + hem_panels,
        shin = thigh + 2,
        foot = shin + 2,
        upper_arm = foot + 2,
        forearm = upper_arm + 2,
        joint_count = forearm + 2,
    };

    static constexpr rr::Bounds bounds{{-0.35F, 0, -0.45F}, {0.35F, 1.75F, 0.45F}};
    static constexpr float stride_length = 1.2F;

    explicit Figure(const Materials& materials);
    Figure(const Figure&) = delete;
    Figure& operator=(const Figure&) = delete;

    /// Where a joint is as she was modelled.
    static vec3 rest_of(int joint);

    /// `wind` is in her own space, in metres a second.
    void move(Gait gait, double seconds, vec3 wind);
    [[nodiscard]] const rr::Pose& pose() const { return pose_; }

private:
    /// Turns a joint that hangs from `parent`, and returns where that leaves it.
    rr::Transform hang(int joint, int parent, glm::quat turn);
    void step(int side, float phase, float vigour);
    void blow(double seconds, vec3 wind, float lead);

    rr::Model model_;
    rr::Pose pose_;
};

}  // namespace gallery::storm
