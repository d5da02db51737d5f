#pragma once

// How a surface looks. Colours are as a screen shows them (sRGB), and multiply as they are, as on consoles.

#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/kit/space.hpp>
#include <retroraster/kit/texture.hpp>

namespace rr {

inline constexpr Rgba8 white{255, 255, 255, 255};

/// What a texture shows beyond 0 to 1.
enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// Scales texture coordinates, then rotates, then moves them, as glTF's KHR_texture_transform does.
struct UvTransform {
    glm::vec2 offset{0, 0};
    float rotation = 0;  ///< Radians.
    glm::vec2 scale{1, 1};

    bool operator==(const UvTransform&) const = default;
};

/// A texture and how it is read. (0, 0) is its top left corner and (1, 1) its bottom right.
struct TextureMap {
    Texture texture{};
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool smooth = true;  ///< Filter it, with mipmaps. The PlayStation never does.
    UvTransform transform{};

    bool operator==(const TextureMap&) const = default;
};

/// What alpha does: the product of the material's, the tint's, the vertex's and the texel's.
enum class Blending : std::uint8_t {
    opaque,  ///< Nothing.
    cutout,  ///< Texels whose alpha is under the material's cutoff are holes.
    alpha,   ///< It mixes the surface with what is behind. The PlayStation has only none, half and all.
    add,     ///< Colour times alpha is added, as by fire.
    subtract,
    shadow,  ///< Alpha darkens what is behind: by multiplying, or on the PlayStation by subtracting.
};

/// Which of a triangle's depths gives its place in the PlayStation's ordering table.
enum class SortBy : std::uint8_t {
    automatic,  ///< Floors by their back, so that nothing sinks into them, and the rest by their middle.
    back,
    middle,
    front,
};

/// What a surface is made of, which decides how it takes water and light.
enum class Substance : std::uint8_t {
    automatic,  ///< Judged from the rest of the material.
    soil,
    stone,
    wood,
    cloth,
    plastic,
    metal,
    hair,
    skin,
    plant,
    vehicle,  ///< And tools: paint or glass on which rain beads and runs.
    terrain,
};

/// glTF's data for physically based renderers. The consoles do not read it.
struct PhysicalMaterial {
    float metallic = 0;  ///< From 0 to 1, as is `roughness`.
    float roughness = 1;
    TextureMap metallic_roughness{};  ///< Blue multiplies `metallic`, and green `roughness`.
    TextureMap normal{};              ///< In tangent space.
    float normal_scale = 1;
    TextureMap occlusion{};  ///< Red is the share of ambient light that is left.
    float occlusion_strength = 1;
    Substance substance = Substance::automatic;

    bool operator==(const PhysicalMaterial&) const = default;
};

struct Material {
    Rgba8 color = white;  ///< Multiplies the vertex colours and the texture.
    TextureMap map{};
    Blending blending = Blending::opaque;
    std::uint8_t cutoff = 128;  ///< For Blending::cutout.
    bool two_sided = false;     ///< If not, a triangle shows only from where it runs anticlockwise.

    bool lit = true;
    float brightness = 1;  ///< From 0 to 2. It multiplies the light, or if unlit stands for it.
    bool fogged = true;
    Rgb8 emissive{};  ///< Added whatever the light, times `emissive_map` if that has a texture.
    TextureMap emissive_map{};
    float emissive_strength = 1;  ///< The consoles stop at full white.

    /// Off, it is a backdrop, such as a sky: drawn first in its layer, unsorted, and hiding nothing that
    /// follows.
    bool depth_test = true;
    bool decal = false;  ///< It lies on another surface, and shows in front of that.
    SortBy sort_by = SortBy::automatic;
    /// The distance by which it is sorted nearer than it is. A Z buffer still tests its true depth.
    float sort_bias = 0;
    /// Cuts eye-space positions to steps of 1 / jitter units; 0 is off. Look::jitter is for the rest.
    float jitter = 0;

    PhysicalMaterial physical{};

    bool operator==(const Material&) const = default;
};

}  // namespace rr
