#include "weather/lightning/bolt.hpp"

#include <algorithm>
#include <array>

#include <glm/ext/vector_float2.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::weather {
namespace {

glm::vec3 bolt_jolt(Random& dice) {
    return {dice.between(-1, 1), dice.between(-1, 1), dice.between(-1, 1)};
}

glm::vec3 within_cylinder(glm::vec3 point, float radius) {
    const float scale = radius / std::max(glm::length(glm::vec2(point.x, point.z)), radius);
    return {point.x * scale, point.y, point.z * scale};
}

/// Adds a run of pieces between two nodes. `next` has those nodes, and the weight and arrival at the first.
void add_bolt_run(const BoltPiece& next, float last_weight, float widest, Random& dice,
                  std::vector<BoltPiece>& pieces) {
    std::array<glm::vec3, Bolt::run + 1> points{};
    points.front() = next.from;
    points.back() = next.to;
    for (std::size_t half = Bolt::run / 2; half > 0; half /= 2) {
        for (std::size_t at = half; at < Bolt::run; at += 2 * half) {
            const glm::vec3 from = points[at - half];
            const glm::vec3 to = points[at + half];
            // Mostly slight bends, and now and then a sharp one.
            const float kink = dice.unit();
            const float reach = glm::distance(from, to) * (0.1F + 0.36F * kink * kink);
            points[at] = within_cylinder(
                (from + to) / 2.0F + bolt_jolt(dice) * glm::vec3(reach, reach / 2, reach), widest);
        }
    }
    const float length = glm::distance(next.from, next.to);
    for (std::size_t at = 0; at < Bolt::run; ++at) {
        const float along = static_cast<float>(at) / Bolt::run;
        pieces.push_back({points[at], points[at + 1], math::lerp(next.weight, last_weight, along),
                          std::min(next.arrival + 0.8F * length * along, 1.0F)});
    }
}

void add_bolt_trunk(Random& dice, std::vector<BoltPiece>& pieces) {
    constexpr std::size_t runs = Bolt::trunk_pieces / Bolt::run;
    std::array<glm::vec3, runs + 1> nodes{};
    glm::vec3 velocity = bolt_jolt(dice) * 0.05F;
    const glm::vec3 lean = bolt_jolt(dice) * 0.012F;
    for (std::size_t node = 1; node <= runs; ++node) {
        velocity = velocity * 0.4F + bolt_jolt(dice) * 0.04F + lean;
        nodes[node] = nodes[node - 1] + velocity;
    }
    const glm::vec3 foot = nodes.back();
    for (std::size_t node = 0; node <= runs; ++node) {
        nodes[node] = within_cylinder(nodes[node] - foot, 0.93F * Bolt::radius);
        nodes[node].y = 1 - static_cast<float>(node) / runs;
    }
    for (std::size_t node = 0; node < runs; ++node) {
        add_bolt_run({nodes[node], nodes[node + 1], 1, 1 - nodes[node].y}, 1, Bolt::radius, dice, pieces);
    }
}

/// It fades to nothing at its tip, and stops short of the ground.
void add_bolt_fork(BoltPiece parent, float weight, int runs, Random& dice, std::vector<BoltPiece>& pieces) {
    constexpr float stride = 0.085F;
    const float bearing = dice.between(0, 6.2831853F);
    // High forks crawl along under the cloud.
    const float droop = dice.between(0.1F, 0.5F) + 0.6F * math::smoothstep(0.9F, 0.6F, parent.to.y);
    glm::vec3 heading = glm::normalize(glm::vec3(math::cos(bearing), -droop, math::sin(bearing)));
    const auto weight_at = [&](int node) {
        const float left = 1 - static_cast<float>(node) / static_cast<float>(runs);
        return weight * left * (0.35F + 0.65F * left);
    };
    for (int node = 0; node < runs && pieces.size() < Bolt::most_pieces; ++node) {
        const glm::vec3 to = parent.to + heading * stride;
        if (to.y < 0.04F) {
            return;
        }
        add_bolt_run({parent.to, to, weight_at(node), parent.arrival}, weight_at(node + 1), 1, dice, pieces);
        parent = pieces.back();
        heading = glm::normalize(heading + bolt_jolt(dice) * 0.5F + glm::vec3(0, -0.14F, 0));
    }
}

}  // namespace

void Bolt::shape(std::uint32_t seed) {
    Random dice(seed, 1);
    pieces_.clear();
    add_bolt_trunk(dice, pieces_);
    const int limbs = 7 + dice.below(4);
    for (int limb = 0; limb < limbs; ++limb) {
        const BoltPiece parent =
            pieces_[2 * run + dice.below(limb < 3 ? trunk_pieces / 4 : trunk_pieces / 2)];
        const float vigour = limb < 3 ? dice.between(0.75F, 1) : dice.between(0.2F, 0.7F);
        add_bolt_fork(parent, 0.3F * vigour * vigour + 0.03F, 2 + static_cast<int>(7 * vigour), dice,
                      pieces_);
    }
    for (int twig = 0; twig < 36; ++twig) {
        const BoltPiece parent = pieces_[dice.below(static_cast<int>(pieces_.size()))];
        add_bolt_fork(parent, std::min(0.55F * parent.weight, 0.06F), 1 + dice.below(3), dice, pieces_);
    }
}

}  // namespace rr::fx::weather
