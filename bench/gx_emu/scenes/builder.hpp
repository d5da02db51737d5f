#pragma once

// Published times are for these very scenes, so the order of the random numbers and of the float operations
// must stay as it is.

#include <cstdint>

#include "gx_emu/scenes/scene.hpp"

namespace rr::bench {

/// A grid of quads that faces the camera, placed in pixels.
struct Patch {
    gx::Vec2 centre;
    gx::Vec2 extent;
    float turn = 0;  ///< In radians.
    Size cells{1, 1};
    float jitter = 0;  ///< How far each vertex may stray, in cells.
    /// The distances of its first and last rows.
    float near_w = 1;
    float far_w = near_w;
    gx::Vec2 repeats{1, 1};  ///< Of the texture.
    float texture_turn = 0;
    bool one_color = false;
    std::uint8_t alpha = 255;
};

/// A texture's alpha: a grid of soft holes, or a disc that fades outwards.
enum class AlphaShape : std::uint8_t { holes, disc };
enum class Mipmaps : std::uint8_t { none, all };

class SceneBuilder {
public:
    SceneBuilder(Size size, std::uint32_t seed);

    [[nodiscard]] Scene& scene() { return scene_; }
    /// The picture's size in pixels.
    [[nodiscard]] gx::Vec2 extent() const;

    float between(float low, float high);
    /// From 0 to `count` - 1.
    int below(int count);
    /// A point at least `margin` pixels inside the picture.
    gx::Vec2 place(float margin);
    /// A light, opaque colour.
    Rgba8 color();

    /// The point at distance `w` that is seen at `pixel`, rounded to a sixteenth of a pixel.
    [[nodiscard]] gx::Vec3 unproject(gx::Vec2 pixel, float w) const;
    /// One quad over the whole picture.
    [[nodiscard]] Patch full_screen(float near_w, float far_w) const;
    /// Up to 40x25 cells of 4x4 pixels, at any place, turn and distance.
    Patch fine_mesh(Size cells);

    /// Adds a noisy chequerboard.
    void add_texture(int side, AlphaShape shape, Mipmaps mipmaps);
    /// Adds the triangles between the vertices that are added next, row by row.
    void add_grid(Size cells);
    void add(const Patch& patch);
    /// Makes a draw of all that was added since the last.
    void end_draw(const Surface& surface, const std::array<int, 4>& textures = {});

private:
    SceneVertex patch_vertex(const Patch& patch, Point corner);

    Scene scene_;
    std::uint32_t random_state_;
    std::uint32_t first_vertex_ = 0;
    std::uint32_t first_index_ = 0;
};

/// Rounded to 16 fraction bits, which hides the differences between C libraries.
float coarse_sin(float angle);
float coarse_cos(float angle);

}  // namespace rr::bench
