#pragma once

#include <span>

#include <retroraster/core/isa.hpp>

#include "atmosphere/common/batch.hpp"
#include "atmosphere/fog/placed_lamp.hpp"
#include "weather/bake/bake_body.hpp"
#include "weather/wetness/scouts.hpp"

namespace rr::fx::weather {

/// A value for each frame, with room to fill the widest vectors.
struct alignas(64) FrameColors : std::array<glm::vec4, 16> {};
/// A constant and factors of a normal's x, y and z, as in PackedLight.
using FrameLights = std::array<FrameColors, 4>;

/// A PackedLight for the present moment.
struct alignas(64) BlendedLight : std::array<float, 16> {};

struct FrameFactor {
    std::size_t frame = 0;
    glm::vec4 factor{0};

    bool operator==(const FrameFactor&) const = default;
};

/// The sky, the lamps and two suns.
using FrameMix = std::array<FrameFactor, 4>;

/// The probes as a frame sees them.
struct ProbeView {
    const Lattice* lattice = nullptr;
    const BlendedLight* lights = nullptr;
    glm::vec3 eye{0, 0, 0};  ///< This and the bounds are in steps.
    Bounds bounds{};
    glm::vec3 below{0, 0, 0};  ///< The ground's light under the open sky, which the probes replace.
};

struct BakeKernels {
    /// As ProbeLight::light(). Without normals it is the mean over all directions.
    void (*look_up)(const ProbeView& view, const atmos::Points& points, const atmos::Triples* normals,
                    atmos::Colors& ambient, atmos::Values& openness);
    void (*look_up_scouted)(const ProbeView& view, const Scouts& scouts, const atmos::SurfaceTile& tile,
                            atmos::Colors& ambient, atmos::Values& openness);
    /// For the probes from `first` on.
    void (*blend)(const LightBake::Body& bake, const FrameMix& mix, std::size_t first,
                  std::span<BlendedLight> lights);

    /// A probe's light, from the radiance of the patch that it sees in each of some even directions.
    /// `tame` keeps its darkest side from going black, and takes twice as long.
    void (*gather)(std::span<const glm::vec3> directions, std::span<const std::uint32_t> patches,
                   const FrameColors* radiances, bool tame, FrameLights& lights);
    /// The probes' light on a surface. `place` is in steps, within the grid.
    void (*arrive)(const Lattice& lattice, const FrameLights* lights, glm::vec3 place, glm::vec3 normal,
                   FrameColors& arriving);
    /// Unshadowed, and without the lamp's colour.
    void (*shine)(const atmos::PlacedLamp& lamp, const atmos::Points& points, const atmos::Triples& normals,
                  atmos::Values& strengths);
    /// The emission that the film shows as a linear colour.
    glm::vec3 (*unlit_light)(glm::vec3 color);
};

BakeKernels bake_kernels_for(Isa isa);

}  // namespace rr::fx::weather
