#pragma once

// The steps of a bake, in order.

#include <span>
#include <vector>

#include <retroraster/raster/scheduler.hpp>

#include "weather/bake/kernels.hpp"

namespace rr::fx::weather {

/// What every step works with.
struct Oven {
    const RayTracer& world;
    const LightBakeDescription& description;
    raster::Scheduler& scheduler;
    BakeKernels kernels;

    /// Whatever the tracer gives, these hits are finite and in range.
    void trace(std::span<const Ray> rays, float reach, std::span<RayHit> hits) const;
    /// A ray in each direction, of which there are at most `most_directions`.
    void look(glm::vec3 from, std::span<const glm::vec3> directions, float reach,
              std::span<RayHit> hits) const;

    static constexpr std::size_t most_directions = 384;
};

/// Spread evenly over the sphere, from the top down.
std::vector<glm::vec3> even_directions(std::size_t count);

/// Splits the blocks that are near walls, and their eighths that are under roofs.
ProbeGrid plan_grid(const Oven& oven);

/// A piece of surface that stands for all the hits near it, so that it is lit once for every probe.
struct Patch {
    glm::vec3 position{0, 0, 0};  ///< Just off the surface.
    glm::vec3 normal{0, 1, 0};
    glm::vec3 albedo{0, 0, 0};
    float side = 0;
    float hits = 0;
    bool outdoors = true;
};

/// What each probe's rays hit.
struct Survey {
    /// The patches of rays that hit nothing, going up and going down.
    static constexpr std::uint32_t sky = 0;
    static constexpr std::uint32_t planet = 1;

    /// Indoors light comes through small openings, so it takes more rays.
    std::vector<glm::vec3> outdoor_directions = even_directions(96);
    std::vector<glm::vec3> indoor_directions = even_directions(Oven::most_directions);

    std::vector<glm::vec3> positions;              ///< Of the probes, some of which have left their sites.
    std::vector<Sight> sights;                     ///< Without their walls.
    std::vector<std::vector<std::uint32_t>> seen;  ///< A patch for each ray of each live probe.
    std::vector<Patch> patches;

    [[nodiscard]] std::span<const glm::vec3> directions_of(std::size_t probe) const {
        return seen[probe].size() == indoor_directions.size() ? indoor_directions : outdoor_directions;
    }
};

Survey survey_from_sites(const Oven& oven, const Lattice& lattice);

/// Gives each sight the walls between its probe and those that it shares a voxel with.
void find_walls(const Oven& oven, const Lattice& lattice, Survey& survey);

/// The frames. The lattice has settled.
std::vector<std::vector<PackedLight>> light_probes(const Oven& oven, const Lattice& lattice,
                                                   const Survey& survey, std::span<const glm::vec3> suns);

}  // namespace rr::fx::weather
