#pragma once

#include <array>
#include <bitset>
#include <cstdint>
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

/// Light, and 1 over the metres to what shows, or 0 for the sky. Each is the upper half of a float: red and
/// green are in the first word, and blue and the nearness in the second.
struct alignas(8) CubeTexel {
    std::array<std::uint32_t, 2> words{};
};

inline constexpr int cube_faces = 6;
using CubeFaces = std::bitset<cube_faces>;

/// Light by direction. Each level is blurred twice as widely as the one before, for rougher surfaces. The
/// outermost texels of a face lie on the cube's edges and equal their neighbours', so nothing has a seam.
class CubeMap {
public:
    static constexpr int levels = 6;

    /// Six faces, as cube_direction() orders them.
    struct alignas(16) Level {
        std::int32_t side;
        std::int32_t first;
    };

    /// `side` is the sharpest level's, and at least 2.
    CubeMap(Isa isa, int side);

    [[nodiscard]] const std::array<Level, levels>& layout() const { return layout_; }
    [[nodiscard]] int side(int level) const { return layout_[level].side; }
    [[nodiscard]] const CubeTexel* texels() const { return texels_.data(); }
    [[nodiscard]] std::span<CubeTexel> face(int level, int face);

    /// Writes `count` texels of the sharpest level, from number `first` of a face on.
    void paint(int face, std::size_t first, std::size_t count, const atmos::Colors& light,
               const atmos::Values& nearness);
    /// Call it once those faces have been painted.
    void blur(CubeFaces faces);
    /// Adds each lobe's light times its weight. What has no weight costs little. Any thread may ask at once.
    void add_light(const Lobes& lobes, const atmos::Values& weights, atmos::Colors& radiance) const {
        add_light_(*this, lobes, weights, radiance);
    }

private:
    void weld(int level, int face);

    std::array<Level, levels> layout_{};
    std::vector<CubeTexel> texels_;
    void (*pack_)(const atmos::Colors& light, const atmos::Values& nearness, std::span<CubeTexel> texels);
    void (*blur_face_)(CubeMap& map, int level, int face);
    void (*add_light_)(const CubeMap& map, const Lobes& lobes, const atmos::Values& weights,
                       atmos::Colors& radiance);
};

}  // namespace rr::fx::weather
