#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include <retroraster/weather/light_bake.hpp>

#include "weather/bake/baked_cube.hpp"
#include "weather/bake/lattice.hpp"

namespace rr::fx::weather {

/// Frames are the light from each source alone. The sky's is for a radiance of 1 all over it, and a sun's for
/// a direct light of 1, so that a frame's own light can scale them.
inline constexpr std::size_t sky_frame = 0;
inline constexpr std::size_t lamp_frame = 1;
inline constexpr std::size_t first_sun_frame = 2;
inline constexpr std::size_t most_suns = 11;

inline constexpr int smallest_cube_side = 8;
inline constexpr int largest_cube_side = 128;
void check_cube_side(int side);

/// The radiance of a white matte surface, as a constant and factors of its normal's x, y and z. Each of the
/// four has red, green and blue, and in the sky's frame the sky that is seen directly. The numbers are the
/// top halves of floats.
using PackedLight = std::array<std::uint16_t, 16>;

constexpr std::uint16_t top_half_of(float value) {
    return static_cast<std::uint16_t>((std::bit_cast<std::uint32_t>(value) + 0x8000) >> 16);
}

struct BakedLamp {
    glm::vec3 position;
    glm::vec3 color;
};

}  // namespace rr::fx::weather

struct rr::fx::LightBake::Body {
    Bounds bounds;
    weather::Lattice lattice;
    std::vector<weather::Sight> sights{};
    std::vector<glm::vec3> suns{};                            ///< Of length 1.
    std::vector<weather::BakedLamp> lamps{};                  ///< In order of x.
    std::vector<std::vector<weather::PackedLight>> frames{};  ///< Each has all the sites.
    std::vector<weather::BakedCube> cubes{};
};
