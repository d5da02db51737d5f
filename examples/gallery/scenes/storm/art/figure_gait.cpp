// How the figure walks and stands.

#include "scenes/storm/art/figure.hpp"

namespace gallery::storm {
namespace {

/// The share of a stride for which a foot is on the ground.
constexpr float stance_share = 0.6F;
/// Metres ahead of the hip at which it lands.
constexpr float footfall = 0.28F;

/// Of a limb that hangs, forwards by `swing` radians and towards +x by `splay`.
glm::quat swung(float swing, float splay = 0) {
    return rr::turn(splay, z_axis) * rr::turn(-swing, x_axis);
}

/// The sole's place along z, which keeps pace with the ground until it lifts.
float sole_at(float phase) {
    const float swing = math::smoothstep(stance_share, 1, phase);
    return footfall + Figure::stride_length * (swing - phase);
}

/// From -1 to 1, `lag` turns behind.
float sway_at(double seconds, double period, float lag = 0) {
    return wave(static_cast<float>(std::fmod(seconds, period) / period) - lag);
}

}  // namespace

rr::Transform Figure::hang(int joint, int parent, glm::quat turn) {
    const rr::Transform& above = pose_.transform(parent);
    const rr::Transform place{above.position + above.rotation * (rest_of(joint) - rest_of(parent)), turn};
    pose_.set_transform(joint, place);
    return place;
}

void Figure::step(int side, float phase, float vigour) {
    using math::smoothstep;
    // She stands on one leg, and rests the other on its toes.
    const float resting = (1 - vigour) * static_cast<float>(side);
    const float tiptoe =
        vigour * 0.85F * smoothstep(0.32F, 0.66F, phase) * smoothstep(0.95F, 0.66F, phase) + 0.4F * resting;
    const float on_heel = vigour * 0.25F * (smoothstep(0.8F, 1, phase) + smoothstep(0.12F, 0, phase));
    const float lift = vigour * 0.04F * wave(smoothstep(stance_share, 1, phase) / 2);
    const vec3 rest = rest_of(foot + side);
    const vec3 ankle(rest.x * (0.7F + 1.1F * resting), rest.y + lift + 0.125F * math::sin(tiptoe),
                     vigour * sole_at(phase) + 0.1F * tiptoe * tiptoe + 0.09F * resting);

    // The thigh and the shin are of one length.
    const vec3 reach = ankle - hang(thigh + side, pelvis, {1, 0, 0, 0}).position;
    const float stretch = std::min(glm::length(reach) / (rest_of(thigh).y - rest.y), 1.0F);
    const float bend = math::atan2(std::sqrt(1 - stretch * stretch), stretch);
    const float swing = math::atan2(reach.z, -reach.y);
    const float splay = math::atan2(reach.x, -reach.y);
    hang(thigh + side, pelvis, swung(swing + bend, splay));
    hang(shin + side, thigh + side, swung(swing - bend, splay));
    hang(foot + side, shin + side, rr::turn(rest.x * 1.5F) * swung(on_heel - tiptoe));
}

/// Ripples run round the hem and down the hair. To windward the skirt clings, and to leeward it flies.
void Figure::blow(double seconds, vec3 wind, float lead) {
    const vec3 blown = wind / (glm::length(wind) + 5) * (1 + 0.2F * sway_at(seconds, 2.3));
    const float force = glm::length(blown);
    for (int panel = 0; panel < hem_panels; ++panel) {
        const float round = ratio(panel, hem_panels);
        const vec3 outwards = heading(round - 0.5F);
        const float lee = math::smoothstep(-0.4F, 0.5F, glm::dot(outwards, blown));
        const float ripple =
            0.3F * sway_at(seconds, 0.83, 2 * round) + 0.14F * sway_at(seconds, 0.37, -3 * round);
        const vec3 lift = blown * (0.45F + 1.2F * lee) + outwards * (force * ripple * (0.4F + lee));
        hang(hem + panel, pelvis, swung(lift.z, lift.x - 0.08F * lead));
    }
    for (const int joint : {ponytail, ponytail_tip}) {
        const float along = joint == ponytail ? 1 : 1.7F;
        const float flutter = 0.3F * force * sway_at(seconds, 0.61, 0.4F * along);
        hang(joint, joint - 1,
             swung(std::min(along * (blown.z + flutter), 0.1F),
                   along * (1.1F * blown.x + flutter) + 0.2F * lead));
    }
}

void Figure::move(Gait gait, double seconds, vec3 wind) {
    const auto sway = [seconds](double period) { return sway_at(seconds, period); };
    const float vigour = gait.vigour;
    const float ease = 1 - vigour;
    // The first is 1 as the left foot lands, and the second as she passes over it.
    const float lead = vigour * wave(gait.strides + 0.25F);
    const float load = vigour * wave(gait.strides - 0.03F) + ease * (2 + 0.5F * sway(9));
    const float dip = vigour * 0.017F * (1 + wave(2 * gait.strides + 0.17F)) + 0.007F + 0.004F * ease;

    pose_.set_transform(pelvis, {rest_of(pelvis) - vec3(0.02F * load, dip, 0),
                                 rr::turn(0.13F * lead) * rr::turn(-0.06F * load, z_axis)});
    const glm::quat shoulders =
        hang(chest, pelvis,
             rr::turn(0.2F * ease - 0.09F * lead) *
                 swung(0.012F * sway(4) - 0.05F * vigour, 0.015F * load + 0.04F * ease))
            .rotation;
    hang(head, chest,
         rr::turn((0.1F + 0.3F * ease) * sway(11) * sway(17)) * swung(0.03F * sway(7), -0.09F * ease));

    blow(seconds, wind, lead);
    for (const int side : {0, 1}) {
        step(side, math::fract(gait.strides + 0.5F * static_cast<float>(side)), vigour);
        const float outwards = side == 0 ? -1 : 1;
        const float swing = 0.3F * outwards * lead - 0.06F;
        // At rest one hand is on her hip, and the other hangs loose. Each pair is a swing and a splay.
        const vec2 upper =
            glm::mix(vec2(swing, 0.15F), side == 0 ? vec2(-0.35F, 0.62F) : vec2(-0.1F, 0.1F), ease);
        const vec2 lower =
            glm::mix(vec2(1.5F * swing + 0.42F, 0.13F),
                     side == 0 ? vec2(0.55F, -0.55F) : vec2(0.45F + 0.08F * sway(5), 0.08F), ease);
        hang(upper_arm + side, chest, shoulders * swung(upper.x, outwards * upper.y));
        hang(forearm + side, upper_arm + side, shoulders * swung(lower.x, outwards * lower.y));
    }
}

}  // namespace gallery::storm
