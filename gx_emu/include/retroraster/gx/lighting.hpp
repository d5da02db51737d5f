#pragma once

// Vertex lighting. A channel's colour is material * clamp(ambient + the sum of its lights).

#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/gx/transform.hpp>

namespace rr::gx {

inline constexpr int max_lights = 8;
inline constexpr int max_channels = 2;

/// Positions and directions are in eye space. Each falloff holds the coefficients of 1, x and x squared.
struct Light {
    Rgba8 color{255, 255, 255, 255};
    Vec3 position{};
    /// For a spot, the unit vector opposite to where it shines. For specular light, the half-angle vector.
    Vec3 direction{0, 0, 1};
    Vec3 angle_falloff{1, 0, 0};     ///< Multiplies the light; x is the cosine to `direction`.
    Vec3 distance_falloff{1, 0, 0};  ///< Divides it; x is the distance, or for specular light that cosine.

    /// A light so far away, in the direction `towards`, that its rays are parallel.
    static Light directional(Vec3 towards, Rgba8 color);
    /// Half as bright at `half_distance` as at its own position.
    static Light point(Vec3 position, Rgba8 color, float half_distance);
    /// A point light that fades to nothing `cutoff` degrees away from `shines_along`.
    static Light spot(Vec3 position, Vec3 shines_along, float cutoff, Rgba8 color, float half_distance);
    /// The highlight of a directional light, for a channel with Attenuation::specular.
    static Light specular(Vec3 towards, Rgba8 color, float shininess);

    bool operator==(const Light&) const = default;
};

enum class LightSource : std::uint8_t { constant, vertex };

/// What a light is multiplied by: 1, the cosine to the normal, or that cosine where it is positive.
enum class Diffuse : std::uint8_t { none, signed_cosine, clamped_cosine };

/// How a light's falloffs are used.
enum class Attenuation : std::uint8_t { none, specular, spot };

struct LightControl {
    bool lit = false;                            ///< If not, the result is the material's.
    LightSource material = LightSource::vertex;  ///< A vertex without a colour is white.
    LightSource ambient = LightSource::constant;
    std::uint8_t lights = 0;  ///< A bit for each light.
    Diffuse diffuse = Diffuse::clamped_cosine;
    Attenuation attenuation = Attenuation::spot;

    bool operator==(const LightControl&) const = default;
};

/// Colour and alpha are lit separately.
struct Channel {
    LightControl color{};
    LightControl alpha{};
    Rgba8 material{255, 255, 255, 255};
    Rgba8 ambient{0, 0, 0, 0};

    bool operator==(const Channel&) const = default;
};

}  // namespace rr::gx
