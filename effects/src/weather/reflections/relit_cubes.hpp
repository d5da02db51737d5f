#pragma once

#include <vector>

#include "weather/bake/baked_cube.hpp"
#include "weather/reflections/hit_light.hpp"

namespace rr::fx::weather {

/// The baked cube maps, lit for the hour and the weather, and merged with the sky's.
class RelitCubes {
public:
    explicit RelitCubes(const atmos::Workers& workers) : workers_(workers) {}

    /// Lights one face of the cube nearest to the eye, and one of the others in turn. If `afresh`, or with
    /// another bake, it lights them all.
    void update(const WetFrame& frame, const HitLight& light, const CubeMap& sky, bool afresh);
    [[nodiscard]] std::span<const RelitCube> cubes() const { return cubes_; }

private:
    struct Chore {
        std::size_t cube = 0;
        CubeFaces faces;
    };

    void adopt(const LightBake& bake);
    void choose_faces(std::uint32_t frame_index);

    atmos::Workers workers_;
    LightBake bake_;
    std::vector<RelitCube> cubes_;
    std::vector<Chore> chores_;
};

}  // namespace rr::fx::weather
