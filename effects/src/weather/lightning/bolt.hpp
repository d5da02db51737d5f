#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <glm/ext/vector_float3.hpp>

namespace rr::fx::weather {

/// A straight piece of a bolt, in heights of the bolt from its foot.
struct BoltPiece {
    glm::vec3 from, to;
    float weight;   ///< Its share of the trunk's current.
    float arrival;  ///< How far the leader has come when it gets here, from 0 to 1.
};

/// A bolt's shape. Particles go down a cylinder, and the path between the nodes that they leave is split and
/// perturbed.
class Bolt {
public:
    /// Of the cylinder, in heights.
    static constexpr float radius = 0.3F;
    /// Every channel is made of runs of this many pieces.
    static constexpr std::size_t run = 16;
    static constexpr std::size_t trunk_pieces = 16 * run;
    static constexpr std::size_t most_pieces = 128 * run;

    Bolt() { pieces_.reserve(most_pieces); }

    void shape(std::uint32_t seed);

    /// The trunk from the top down, and then the forks. Each starts at the end of an earlier piece.
    [[nodiscard]] std::span<const BoltPiece> pieces() const { return pieces_; }
    [[nodiscard]] std::span<const BoltPiece> trunk() const { return pieces().first(trunk_pieces); }

private:
    std::vector<BoltPiece> pieces_;
};

}  // namespace rr::fx::weather
