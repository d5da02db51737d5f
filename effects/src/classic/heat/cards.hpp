#pragma once

// What the hazes, the mist and the lava make their moving parts from.

#include <array>
#include <cstdint>
#include <numbers>

#include <retroraster/core/image.hpp>
#include <retroraster/gx/texture.hpp>
#include <retroraster/gx/transform.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::heat {

inline constexpr int max_parts = 4096;
inline constexpr float half_turn = std::numbers::pi_v<float>;

/// A Life, and where it is spent.
struct PlacedLife {
    float age = 0;    ///< From 0 to under 1.
    glm::vec2 place;  ///< In a square of side 1 about the origin, which the living cover evenly.
    Random random;    ///< The same all through this life, and another in the next.
};

/// For part `index` of `count`, once `lives` lifetimes have passed. They are born in turn, at an even rate.
PlacedLife life_of(double lives, std::uint32_t seed, int index, int count);

/// Three quads that make the octagon round the unit circle, which has a sixth fewer pixels than a square.
inline constexpr std::array<glm::vec2, 12> octagon_quads = [] {
    constexpr float side = std::numbers::sqrt2_v<float> - 1;
    return std::array<glm::vec2, 12>{{{-1, side},
                                      {-side, 1},
                                      {side, 1},
                                      {1, side},
                                      {-1, side},
                                      {1, side},
                                      {1, -side},
                                      {-1, -side},
                                      {-1, -side},
                                      {1, -side},
                                      {side, -1},
                                      {-side, -1}}};
}();

/// The texture coordinate of a point of that octagon.
gx::Vec2 disc_coordinate(glm::vec2 corner);

/// The axes of a space, and its origin, as a matrix to the world.
glm::mat4 space_at(glm::vec3 origin, glm::vec3 x = {1, 0, 0}, glm::vec3 y = {0, 1, 0},
                   glm::vec3 z = {0, 0, 1});

/// A texture whose texels are `texel(uv)`, with channels and coordinates from 0 to 1.
gx::Texture painted_texture(Size size, const gx::TextureEncoding& encoding, const auto& texel) {
    Image<Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = to_rgba8(texel((glm::vec2(x, y) + 0.5F) / glm::vec2(size.width, size.height)));
        }
    }
    return gx::Texture(image, encoding);
}

}  // namespace rr::fx::heat
