#pragma once

#include <array>
#include <bitset>
#include <span>
#include <vector>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/space.hpp>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::weather {

/// Cones of directions in which to look for light.
struct Lobes {
    atmos::Triples direction;  ///< Of length 1.
    atmos::Values roughness;   ///< A material's, from 0 to 1.
    std::size_t count = 0;
};

struct alignas(16) CubeTexel {
    glm::vec3 light{0, 0, 0};
    float nearness = 0;  ///< 1 over the metres to what shows; 0 for the sky.
};

inline constexpr int cube_faces = 6;
using CubeFaces = std::bitset<cube_faces>;

/// Light by direction. Each level is blurred twice as widely as the one before, for rougher surfaces. The
/// outermost texels of a face lie on the cube's edges and equal their neighbours', so nothing has a seam.
class CubeMap {
public:
    static constexpr int levels = 6;

    /// `side` is the sharpest level's, and at least 2.
    CubeMap(Isa isa, int side);

    [[nodiscard]] int side(int level) const { return sides_[level]; }
    /// Six faces, as cube_direction() orders them.
    [[nodiscard]] const CubeTexel* texels(int level) const { return &texels_[starts_[level]]; }
    [[nodiscard]] std::span<CubeTexel> face(int level, int face);

    /// Call it once the sharpest level of these faces has been written.
    void blur(CubeFaces faces);
    /// Adds each lobe's light times its weight. What has no weight costs little. Any thread may ask at once.
    void add_light(const Lobes& lobes, const atmos::Values& weights, atmos::Colors& radiance) const {
        add_light_(*this, lobes, weights, radiance);
    }

private:
    void weld(int level, int face);

    std::array<int, levels> sides_;
    std::array<std::size_t, levels> starts_{};
    std::vector<CubeTexel> texels_;
    void (*blur_face_)(CubeMap& map, int level, int face);
    void (*add_light_)(const CubeMap& map, const Lobes& lobes, const atmos::Values& weights,
                       atmos::Colors& radiance);
};

}  // namespace rr::fx::weather
