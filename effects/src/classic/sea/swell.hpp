#pragma once

#include <cstddef>
#include <span>
#include <vector>

#include <retroraster/classic/sea.hpp>

namespace rr::fx {

/// The heights of the sea's grid at one time. Its vertices keep to a lattice of the world, so the surface
/// does not swim when the grid moves.
class Swell {
public:
    void update(const SeaDescription& sea, double time, glm::vec3 eye);

    [[nodiscard]] int cells() const { return cells_; }
    [[nodiscard]] float cell_size() const { return cell_size_; }
    /// The corner with the least x and z, at the sea's level.
    [[nodiscard]] glm::vec3 origin() const { return origin_; }
    /// From the origin, row by row. Each cell is cut from its first corner to its last.
    [[nodiscard]] std::span<const glm::vec3> vertices() const { return vertices_; }
    /// No vertex is further from the level.
    [[nodiscard]] float amplitude() const { return amplitude_; }

    [[nodiscard]] float height_at(glm::vec2 place) const;

private:
    void add_wave(const SeaWave& wave, float state, double time);
    void flatten(const CalmArea& area);
    [[nodiscard]] std::size_t side() const { return static_cast<std::size_t>(cells_) + 1; }

    int cells_ = 0;
    float cell_size_ = 1;
    float amplitude_ = 0;
    glm::vec3 origin_{};
    std::vector<glm::vec3> vertices_;
    std::vector<glm::vec2> column_turns_;
};

/// 0 within the area, and 1 beyond its margin.
float roughness_near(const CalmArea& area, glm::vec2 place);

}  // namespace rr::fx
