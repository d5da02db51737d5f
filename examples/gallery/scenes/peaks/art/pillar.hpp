#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/noise.hpp>

#include "frame/vectors.hpp"

namespace gallery::peaks {

/// Everything is modelled this many times, from the finest.
inline constexpr int detail_levels = 3;

/// The crown of a pillar that is built on.
inline constexpr float platform_crown = 0.12F;

struct PillarPlan {
    vec3 summit;
    float foot;    ///< The height at which it is under the ground.
    float radius;  ///< A few radii below the summit. It widens further down.
    vec2 splay;    ///< Metres that its axis moves for each metre down.
    float flare;   ///< Metres that it widens for each metre down.
    float crown;   ///< How pointed its top is, up to 1.
    std::uint32_t seed;
};

/// A place on a ledge or a summit where a tree can root.
struct Foothold {
    vec3 place;
    vec3 outwards;
};

/// A column of granite. It is bounded by a few upright joint planes, each of which steps out in ledges of its
/// own on the way down, and rain has cut flutes in them.
class Pillar {
public:
    explicit Pillar(const PillarPlan& plan);

    [[nodiscard]] const PillarPlan& plan() const { return plan_; }
    [[nodiscard]] vec2 axis_at(float height) const;
    /// Everything this near to the axis is rock.
    [[nodiscard]] float core_at(float height) const;
    [[nodiscard]] bool holds(vec3 point) const;

    /// With the occlusion of `neighbours` in its colours, and without what is buried in them. It may be among
    /// them itself.
    [[nodiscard]] rr::MeshData mesh(int level, std::span<const Pillar> neighbours) const;
    [[nodiscard]] std::vector<Foothold> footholds() const;

private:
    static constexpr int face_count = 6;
    using PerFace = std::array<float, face_count>;

    /// The rock from one ledge down to the next. Depths are metres below the summit.
    struct Tier {
        float depth;
        float height;
        PerFace reach;  ///< From the axis to each face, at the tier's top.
        PerFace ledge;  ///< How much further that is than the tier above.
    };
    struct Point {
        vec3 place;
        float groove;  ///< From 0 to 1, at the bottom of a flute.
    };

    /// `turns` go round from +z, and `share` runs from 0 at the tier's top to 1.
    [[nodiscard]] Point point(const Tier& tier, float turns, float share) const;
    [[nodiscard]] std::vector<Point> rings(int level) const;
    [[nodiscard]] float openness(vec3 place, vec3 normal, std::span<const Pillar> neighbours) const;

    PillarPlan plan_;
    rr::Noise flutes_;
    rr::Noise swells_;
    PerFace face_turns_{};
    std::array<vec3, face_count> face_normals_{};
    vec2 dip_{};  ///< The slope of its ledges.
    std::vector<Tier> tiers_;
};

}  // namespace gallery::peaks
