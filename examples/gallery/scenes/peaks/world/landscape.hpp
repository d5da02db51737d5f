#pragma once

#include <array>
#include <span>
#include <vector>

#include <retroraster/kit/scene.hpp>

#include "frame/report.hpp"
#include "scenes/peaks/art/pillar.hpp"

namespace gallery::peaks {

using Levels = std::array<rr::Mesh, detail_levels>;

/// A part of the land, in the world's space.
struct Chunk {
    Levels levels;
    /// Metres across its finest level's triangles. Each coarser level's are twice as large.
    float grain;
};

/// How much detail a camera can make out.
struct Eyesight {
    glm::vec3 eye;
    float focal_length;  ///< In pixels.
    float murk;          ///< One over the metres at which fog has taken half of it.

    /// Pixels to a metre, at the nearest point of `bounds`.
    [[nodiscard]] float magnification(const rr::Bounds& bounds) const;
};

/// The rock, the ground and the pines.
class Landscape {
public:
    explicit Landscape(const rr::Execution& execution);

    void add_to(rr::Scene& scene, const Eyesight& sight, Report& report) const;

    [[nodiscard]] std::span<const Pillar> pillars() const { return pillars_; }
    [[nodiscard]] std::span<const Chunk> rock() const { return rock_; }

private:
    struct Tree {
        std::size_t kind;
        rr::Transform transform;
    };
    /// Trees that are one mesh from afar.
    struct Grove {
        std::vector<Tree> trees;
        rr::Mesh together;
    };

    [[nodiscard]] Grove plant_massif(std::span<const Pillar> cluster) const;
    [[nodiscard]] Grove plant_valley(int plot) const;
    [[nodiscard]] Grove grove_of(std::vector<Tree> trees) const;

    rr::Material granite_;
    rr::Material turf_;
    rr::Material needles_;
    std::vector<Levels> pines_;
    std::vector<Pillar> pillars_;
    std::vector<Chunk> rock_;  ///< One for each pillar.
    std::vector<Chunk> ground_;
    std::vector<Grove> groves_;
    std::vector<rr::Mesh> boulders_;
};

}  // namespace gallery::peaks
