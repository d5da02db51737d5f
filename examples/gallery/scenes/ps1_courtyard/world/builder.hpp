#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "scenes/ps1_courtyard/render/finish.hpp"
#include "scenes/ps1_courtyard/render/quads.hpp"

namespace gallery::courtyard {

struct Material {
    Finish finish;
    vec3 tint = untinted;
    bool lit = true;    ///< If not, it shines by itself.
    bool casts = true;  ///< Whether it blocks light.
};

/// A face in the world, before it is lit and grouped into chunks.
struct Patch {
    Corners positions;
    Corners normals;
    Texels texels;
    Material material;
};

/// Where a part's own coordinates lie in the world: mirrored in x, then turned about y, then moved.
struct Placement {
    vec3 origin{};
    float turns = 0;
    bool mirrored = false;
};

/// A point of a lathe's profile, with the row of texels that it takes.
struct Ring {
    float radius;
    float height;
    float row;
};

struct Lathe {
    int sides = 8;
    int sides_per_repeat = 1;  ///< Of the texture's width.
    float first_turn = 0;      ///< Where the first side starts.
    int drawn_sides = sides;
};

/// Collects patches from a few kinds of shape. Lengths are in metres.
class Builder {
public:
    /// Applies to the shapes that follow.
    void place(const Placement& placement);
    [[nodiscard]] vec3 to_world(vec3 point) const { return origin_ + turned(point); }

    /// It is flat unless `normals` are given.
    void quad(const Corners& corners, const Texels& texels, const Material& material,
              const std::optional<Corners>& normals = {});
    /// A quad whose tiling texture lines up with that of its neighbours.
    void tiled(const Corners& corners, const Material& material);

    /// Calls `emit` with each quad between the points that `point` gives, from (0, 0) at the top left to
    /// (`cells.width`, `cells.height`).
    static void grid(rr::Size cells, const std::function<vec3(int, int)>& point,
                     const std::function<void(const Corners&)>& emit);
    /// A quad in `cells` pieces, with a tiling texture.
    void panel(const Corners& corners, rr::Size cells, const Material& material);
    /// The same with the whole texture stretched over it.
    void card(const Corners& corners, rr::Size cells, const Material& material);

    /// Turns a profile about the y axis. It faces outwards where the profile rises.
    void lathe(std::span<const Ring> profile, const Lathe& shape, const Material& material);

    [[nodiscard]] std::span<const Patch> patches() const { return patches_; }

private:
    [[nodiscard]] vec3 turned(vec3 direction) const;

    vec3 origin_{};
    vec3 x_axis_{1, 0, 0};
    vec3 z_axis_{0, 0, 1};
    bool mirrored_ = false;
    std::vector<Patch> patches_;
};

/// The point of a quad that is `share` of the way across and down.
template <typename Point>
Point within(const std::array<Point, 4>& corners, vec2 share) {
    return glm::mix(glm::mix(corners[0], corners[1], share.x), glm::mix(corners[2], corners[3], share.x),
                    share.y);
}

/// From the diagonals, so that a quad with a repeated corner has one too.
inline vec3 normal_of(const Corners& corners) {
    return glm::normalize(glm::cross(corners[2] - corners[1], corners[3] - corners[0]));
}

/// The same quad, facing the other way.
inline Corners turned_over(const Corners& corners) {
    return {corners[1], corners[0], corners[3], corners[2]};
}

/// An upright quad that faces +z, from its top left corner to its bottom right.
inline Corners upright(vec2 top_left, vec2 bottom_right, float z) {
    return {vec3(top_left, z), vec3(bottom_right.x, top_left.y, z), vec3(top_left.x, bottom_right.y, z),
            vec3(bottom_right, z)};
}

}  // namespace gallery::courtyard
