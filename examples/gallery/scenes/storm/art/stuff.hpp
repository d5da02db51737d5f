#pragma once

// The scene's few materials, and things that are made of them. Vertex colours give the paint.

#include <array>
#include <vector>

#include <retroraster/core/executor.hpp>
#include <retroraster/kit/scene.hpp>

#include "frame/modelling.hpp"

namespace gallery::storm {

enum class Stuff : std::uint8_t {
    road,
    turf,
    sand,
    plaster,
    whitewash,
    boards,
    tin,
    zinc,
    bark,
    leaf,
    shrub,
    jungle,
    cloth,
    hair,
    skin,
    enamel,
    coachwork,
    windscreen,
    pane,
    bulb,
};
inline constexpr std::size_t stuff_count = static_cast<std::size_t>(Stuff::bulb) + 1;

class Materials {
public:
    explicit Materials(const rr::Execution& execution);

    /// Makes windows and bulbs glow by `lit`, and whitewash by `fill`. Both are from 0 to 1.
    void animate(float lit, float fill);
    const rr::Material& operator[](Stuff stuff) const { return all_[static_cast<std::size_t>(stuff)]; }

private:
    rr::Material& of(Stuff stuff) { return all_[static_cast<std::size_t>(stuff)]; }

    std::array<rr::Material, stuff_count> all_;
};

/// A mesh for each material that it has.
struct Thing {
    std::vector<std::pair<Stuff, rr::Mesh>> parts;

    void add_to(rr::Scene& world, const Materials& materials, const rr::Transform& transform,
                const rr::Style& style) const;
};

/// Gathers the shapes of a Thing.
class Workbench {
public:
    void add(Stuff stuff, const MeshData& shape);
    /// With the material's texture laid on at its true size.
    void clad(Stuff stuff, const MeshData& shape);
    /// What is on another bench.
    void add(const Workbench& other, const rr::Transform& transform);
    [[nodiscard]] Thing finish() const;

private:
    std::array<MeshData, stuff_count> shapes_;
};

/// A block whose edges are cut back by `bevel`, and shaded round.
MeshData bevelled(vec3 middle, vec3 size, std::uint32_t color, float bevel = 0.02F);
/// A block without its back, which is towards -z, to stand against a wall.
MeshData plaque(vec3 middle, vec3 size, std::uint32_t color);
/// A square timber, without the ends that nobody sees.
MeshData beam(vec3 from, vec3 to, float side, std::uint32_t color);
/// The point at `amount`, from 0 to 1, along a line that hangs `sag` below the straight one.
vec3 hanging(vec3 from, vec3 to, float sag, float amount);
/// Adds a flat face of three or four corners, anticlockwise from its top left.
void add_face(MeshData& mesh, std::initializer_list<vec3> corners, vec3 color);

}  // namespace gallery::storm
