#pragma once

// A frame described without reference to a renderer, so that retroraster and llvmpipe draw from the same
// data. The camera looks down -z with a field of view of 90 degrees both ways, and y grows with the picture's
// rows.

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/gx/vertices.hpp>

namespace rr::bench {

/// What all scenes have in common.
namespace look {
inline constexpr float near_z = 1;
inline constexpr float far_z = 100;
inline constexpr Rgba8 background{32, 32, 32, 255};
inline constexpr gx::Vec3 towards_light{0.48F, 0.6F, 0.64F};
inline constexpr float ambient = 0.3F;  ///< The light gives the rest.
inline constexpr Rgba8 tint{200, 160, 140, 240};
inline constexpr Rgba8 glow{40, 60, 30, 255};
inline constexpr Rgb8 fog_color{150, 170, 200};
inline constexpr float fog_start = 4;
inline constexpr float fog_end = 90;
inline constexpr std::uint8_t least_alpha = 64;  ///< That passes the alpha test.
inline constexpr float refraction = 1.0F / 32;   ///< Pixels of offset for each level of a texel.
}  // namespace look

struct SceneVertex {
    gx::Vec3 position{};
    Rgba8 color{};
    gx::Vec3 normal{};
    float padding = 0;  ///< To 48 bytes.
    gx::Vec2 uv0{};
    gx::Vec2 uv1{};
};

/// How a pixel's colour is made. The first texture is sampled at uv0, the second at uv1, and so on in turn.
enum class Shading : std::uint8_t {
    vertex_color,
    modulated,       ///< A texture times the vertex colour.
    four_stages,     ///< That under a second texture, tinted, with a glow, in fog.
    sixteen_stages,  ///< Four textures, each lit, laid over the others, added as a glow and tinted.
    refracted,       ///< The grabbed frame, offset by the first texture's alpha and blue, times the colour.
};

/// Only `opaque` writes depth. The two volume steps write alpha alone, and only where they are hidden.
enum class Blending : std::uint8_t {
    opaque,
    translucent,
    volume_back,   ///< Back faces add their alpha.
    volume_front,  ///< Front faces subtract it, which leaves it on whatever is inside the volume.
    volume_light,  ///< Adds its colour times the frame's alpha.
};

struct Surface {
    Shading shading = Shading::modulated;
    bool lit = false;
    bool alpha_tested = false;
    Blending blending = Blending::opaque;

    auto operator<=>(const Surface&) const = default;
};

/// How many of a draw's textures are sampled.
constexpr int texture_count(Shading shading) {
    constexpr std::array counts{0, 1, 2, 4, 1};
    return counts.at(static_cast<std::size_t>(shading));
}

/// How many of uv0 and uv1 are used. A refracted surface has its place in the grabbed frame in uv1.
constexpr int uv_count(Shading shading) {
    return shading == Shading::refracted ? 2 : std::min(texture_count(shading), 2);
}

constexpr bool marks_volume(Blending blending) {
    return blending == Blending::volume_back || blending == Blending::volume_front;
}

/// The texture unit of the grabbed frame, after those of a draw's own textures.
inline constexpr int grab_unit = 4;

struct Slice {
    std::uint32_t first = 0;
    std::uint32_t count = 0;
};

/// The frame is grabbed before the first refracted draw of a run.
struct SceneDraw {
    Surface surface;
    std::array<int, 4> textures{};
    Slice vertices;
    Slice indices;  ///< Which count from the draw's first vertex.
};

/// The levels of a repeating texture, largest first. One level is filtered bilinearly, and more trilinearly.
using MipChain = std::vector<Image<Rgba8>>;

struct Scene {
    Size size;
    bool keeps_alpha = false;  ///< Whether the frame needs an alpha channel.
    bool on_grid = true;       ///< Whether the corners of what is drawn lie on sixteenths of a pixel.
    gx::Primitive primitive = gx::Primitive::triangles;
    bool is_reel =
        false;  ///< Whether it is several frames, for each of which the first texture gets the next image.
    std::vector<MipChain> textures{};
    std::vector<SceneVertex> vertices{};
    std::vector<std::uint32_t> indices{};
    std::vector<SceneDraw> draws{};

    [[nodiscard]] int frames() const { return is_reel ? static_cast<int>(textures.size()) : 1; }
    [[nodiscard]] std::span<const SceneVertex> vertices_of(const SceneDraw& draw) const {
        return std::span(vertices).subspan(draw.vertices.first, draw.vertices.count);
    }
    [[nodiscard]] std::span<const std::uint32_t> indices_of(const SceneDraw& draw) const {
        return std::span(indices).subspan(draw.indices.first, draw.indices.count);
    }
};

}  // namespace rr::bench
