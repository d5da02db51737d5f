#pragma once

// The floating-point work that comes before the GTE's, one vertex to a lane.

#include <span>

#include <retroraster/core/isa.hpp>
#include <retroraster/kit/mesh.hpp>

#include "kit/psx/lens.hpp"
#include "kit/psx/vertex_store.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr {

/// A light that the GTE cannot take.
struct FloatLight {
    bool local = false;
    glm::vec3 color{};
    glm::vec3 position{};   ///< From the eye.
    glm::vec3 backwards{};  ///< Opposite to the way that it shines.
    float falloff = 0;      ///< 1 over the square of its half distance.
    SpotRamp ramp{};
};

/// What a vertex's alpha does to its colour.
enum class AlphaWeight : std::uint8_t { none, multiplies, replaces };

/// A surface's vertices, and what to do with them.
struct VertexJob {
    Geometry geometry;
    glm::mat4 to_eye_origin;  ///< To positions that count from the eye.
    glm::mat3 turning;        ///< For normals.
    AlphaWeight alpha_weight = AlphaWeight::none;
    glm::vec3 ambient{};
    std::span<const FloatLight> lights;
    bool feeds_gte = false;  ///< Whether to fill `normal` and `unlit`.
    bool textured = false;
    UvRows texels{};  ///< To TexelPoints.
};

/// The share of fog at a depth is `offset + slope * depth`.
struct FogRamp {
    float offset = 0;
    float slope = 0;
};

namespace psx_kernels {

struct VertexKernels {
    /// Fills position, lit, alpha and on_surface, from the first vertex on.
    void (*prepare)(const VertexJob& job, VertexStore& store);
    /// Fills ray, from vertex `first` on.
    void (*aim)(const Lens& lens, std::size_t first, VertexStore& store);
    /// Fills screen and fog, likewise, after the GTE if the lens uses it. Returns whether any is in the fog.
    bool (*place)(const Lens& lens, FogRamp fog, std::size_t first, VertexStore& store);
};

VertexKernels vertex_kernels_for(Isa isa);

}  // namespace psx_kernels
}  // namespace rr
