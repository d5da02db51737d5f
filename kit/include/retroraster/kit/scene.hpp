#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/light.hpp>
#include <retroraster/kit/material.hpp>
#include <retroraster/kit/mesh.hpp>
#include <retroraster/kit/sprites.hpp>

namespace rr {

struct Model;
class ParticleSystem;
class Pose;

/// A line round a shape's silhouette.
struct Outline {
    float width = 1.5F;  ///< Pixels.
    Rgb8 color{};
};

/// A shape's silhouette, flattened on to a plane. It is of one tone however its triangles overlap.
struct PlanarShadow {
    Plane ground{};
    /// What casts it; by default the scene's first light, and without one, straight down.
    std::optional<Light> light{};
    float darkness = 0.5F;  ///< From 0 to 1.
};

/// Choices for one thing in a scene.
struct Style {
    Rgba8 tint = white;  ///< Multiplies its materials' colours. Alpha under 255 makes solid ones blend.
    std::optional<Outline> outline{};
    std::optional<PlanarShadow> shadow{};
    std::optional<glm::mat4> parent{};  ///< Applied after its transform; see Pose::attachment().
    /// Each layer is sorted by itself and drawn after the lower ones: a sky at -1, say.
    int layer = 0;
    float sort_bias = 0;  ///< Added to its materials'.
    /// Its draw id in a pixel's history; by default its place among the scene's things, from 1.
    std::optional<std::uint32_t> id{};
};

/// What a frame shows, for any renderer. Fill it, draw it, clear() it and fill it again: once it has grown,
/// it allocates nothing. It keeps its own copy of what it is given, so arguments can change or go at once.
/// Each add() returns the draw id, and throws Error if arrays disagree or an index is out of range.
class Scene {
public:
    Camera camera{};
    /// The part of the frame to draw in; all of it by default.
    std::optional<Rect> viewport{};
    /// The pixels that sprites, text and outlines count in, stretched over the viewport; by default its own.
    /// With {320, 240} they are as large on either console.
    std::optional<Size> canvas{};
    Rgb8 background{24, 26, 38};
    Rgb8 ambient{104, 104, 112};
    std::vector<Light> lights{{.intensity = 0.75F}};
    std::optional<Fog> fog{};

    Scene();
    Scene(Scene&& other) noexcept;
    Scene& operator=(Scene&& other) noexcept;
    ~Scene();

    /// Removes what was added. The camera, lights and other members stay.
    void clear();

    /// At rest.
    std::uint32_t add(const Model& model, const Transform& transform = {}, const Style& style = {});
    /// The pose's model, in that pose.
    std::uint32_t add(const Pose& pose, const Transform& transform = {}, const Style& style = {});
    std::uint32_t add(const Mesh& mesh, const Material& material = {}, const Transform& transform = {},
                      const Style& style = {});
    /// Triangles made for this frame.
    std::uint32_t add(const Geometry& geometry, const Material& material, const Transform& transform = {},
                      const Style& style = {});

    /// Billboards show from both sides, and are lit as level ground is. They have no outline or
    /// shadow.
    std::uint32_t add(const Billboard& billboard, const Material& material, const Style& style = {});
    std::uint32_t add(std::span<const Billboard> billboards, const Material& material,
                      const Style& style = {});
    std::uint32_t add(const ParticleSystem& particles, const Style& style = {});
    std::uint32_t add(const BlobShadow& shadow, const Style& style = {});

    /// Sprites and text go over everything else, in the order that they were added.
    std::uint32_t add(const Sprite& sprite);
    /// UTF-8, laid out as text.hpp says, with its anchor at `position`.
    std::uint32_t add_text(std::string_view text, Point position, const TextStyle& style = {});

    /// The library's own form of what was added.
    struct Contents;
    [[nodiscard]] const Contents& contents() const { return *contents_; }
    [[nodiscard]] Contents& contents() { return *contents_; }

private:
    std::unique_ptr<Contents> contents_;
};

}  // namespace rr
