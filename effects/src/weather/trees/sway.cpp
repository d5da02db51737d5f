#include "weather/trees/sway.hpp"

#include <glm/ext/vector_int4.hpp>
#include <glm/ext/vector_int4_sized.hpp>
#include <glm/gtc/quaternion.hpp>

#include <retroraster/kit/random.hpp>

namespace rr::fx::weather {
namespace {

/// Metres a second at which a trunk and a frond have leant half as far as they can.
constexpr float trunk_yield = 20;
constexpr float frond_yield = 10;
/// Of its lean, how much a frond is lifted. Those that point into the wind are thrown back over the crown.
constexpr float frond_lift = 0.28F;
/// Turns by which a frond's tip lags behind its base, so that it whips.
constexpr float whip_lag = 0.45F;
/// Of the limb's frequency, for each of Swing::phases. None is a multiple of another, so no path repeats.
constexpr glm::dvec4 swing_ratios{1, 0.83, 2.37, 3.11};

/// Like sines of period 1, for turns that are not negative: arcs of parabolas, which join with no kink.
glm::vec4 swing_waves(glm::vec4 turns) {
    const glm::vec4 centred = (turns - glm::vec4(glm::ivec4(turns))) * 2.0F - 1.0F;
    return 4.0F * centred * (1.0F - glm::abs(centred));
}

}  // namespace

Sway::Sway(const Model& model, const Skeleton& skeleton)
    : swings_(skeleton.limbs.size()), turned_(skeleton.hinges.size()) {
    for (const Node& node : model.nodes) {
        transforms_.push_back(node.transform);
    }
}

std::span<const Transform> Sway::bend(const Model& model, const Skeleton& skeleton, const Buffeting& wind) {
    Random random(wind.seed);
    for (std::size_t index = 0; index < swings_.size(); ++index) {
        const Limb& limb = skeleton.limbs[index];
        const float speed = wind.speed / glm::mix(trunk_yield, frond_yield, limb.softness);
        const float pressure = speed * speed / (1 + speed * speed);
        const double frequency{limb.frequency * wind.tempo * random.between(0.85F, 1.15F)};
        const glm::dvec4 turns = swing_ratios * (wind.seconds * frequency + 64 * double{random.unit()});
        swings_[index] = {.lean = wind.strength * pressure,
                          .width = wind.strength * (0.11F + 0.19F * wind.gustiness) * speed / (1 + speed),
                          .flutter = 0.55F * limb.softness * pressure,
                          .phases = glm::vec4(turns - glm::dvec4(glm::i64vec4(turns))) + 2.0F};
    }

    for (std::size_t index = 0; index < turned_.size(); ++index) {
        const Hinge& hinge = skeleton.hinges[index];
        const Swing& swing = swings_[hinge.limb];
        const float softness = skeleton.limbs[hinge.limb].softness;
        const glm::vec4 waves = swing_waves(swing.phases - whip_lag * softness * hinge.along);
        const glm::vec3 slow(waves.x, waves.y * 0.6F, waves.y * softness * 0.5F);
        const glm::vec3 quick(waves.w, waves.z, waves.w);
        const glm::vec3 push = glm::vec3(1, 0, frond_lift * softness) * swing.lean +
                               glm::mix(slow, quick, swing.flutter) * swing.width;

        // The push meets the joint as those below have left it, so a limb that streams downwind turns no
        // more.
        const glm::quat carried = hinge.parent ? turned_[*hinge.parent] : glm::quat(1, 0, 0, 0);
        const glm::vec3 half_turn =
            glm::cross(hinge.lever, glm::conjugate(carried) * (wind.axes * push)) / 2.0F;
        const float unit = 1 / std::sqrt(1 + glm::dot(half_turn, half_turn));
        turned_[index] = carried * glm::quat(unit, half_turn * unit);
        transforms_[hinge.node].rotation =
            glm::quat(unit, hinge.to_parent * half_turn * unit) * model.nodes[hinge.node].transform.rotation;
    }
    return transforms_;
}

}  // namespace rr::fx::weather
