#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/kit/pose.hpp>

#include "kit/animation/deformer.hpp"

namespace rr::bench::kit {

/// 100 characters of one model, each at its own time in one clip. The model has 21 joints and 1,000
/// triangles, and its clip has a position, a rotation and a scale for every joint at 30 keys a second, as
/// Blender exports.
class Crowd {
public:
    Crowd(std::uint32_t seed, const Material& material, Isa isa = Isa::best);
    Crowd(const Crowd&) = delete;
    Crowd& operator=(const Crowd&) = delete;

    [[nodiscard]] std::span<const Pose> poses() const { return poses_; }
    [[nodiscard]] std::span<const Transform> places() const { return places_; }

    /// Works out every pose afresh.
    void pose();
    /// The character's triangles in its pose, until the next call.
    Geometry skin(std::size_t character);

private:
    Model model_;
    std::vector<Pose> poses_;
    std::vector<Transform> places_;
    std::vector<double> times_;
    Deformer deformer_;
    std::vector<glm::mat4> joints_;
    std::vector<glm::vec3> positions_;
    std::vector<glm::vec3> normals_;
};

}  // namespace rr::bench::kit
