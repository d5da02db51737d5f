#pragma once

#include <array>
#include <optional>

#include <retroraster/core/geometry.hpp>
#include <retroraster/kit/space.hpp>

namespace rr {

struct Camera {
    glm::vec3 position{0, 0, 5};
    glm::vec3 target{0, 0, 0};
    glm::vec3 up{0, 1, 0};
    float field_of_view = 50;  ///< Degrees from the bottom of the picture to the top.
    /// If given, there is no perspective, and the picture is this many units tall.
    std::optional<float> orthographic_height{};
    /// Only what lies between these depths is drawn. By default the nearest is a fiftieth of the way to the
    /// target and at most 0.1, and the farthest is a million times that. Without perspective the farthest is
    /// 100 times the larger of the distance to the target and the height.
    std::optional<float> near_depth{};
    std::optional<float> far_depth{};

    /// A camera that shows all of `bounds` from the direction `from`, in a picture at least as wide as tall.
    static Camera framing(const Bounds& bounds, glm::vec3 from = {0.55F, 0.4F, 1});

    bool operator==(const Camera&) const = default;
};

/// A camera as it applies to an area of a frame. Eye space has x to the right, y up, and looks down -z; a
/// depth is a distance along the view. Pixel (0, 0) is the square from (0, 0) to (1, 1) at the top left.
class View {
public:
    /// `pixel_aspect` is a pixel's width over its height. Throws Error, naming the field, if the camera is
    /// not finite, stands on its target, or sees nothing.
    View(const Camera& camera, const Rect& viewport, float pixel_aspect = 1);

    [[nodiscard]] const Rect& viewport() const { return viewport_; }
    [[nodiscard]] glm::vec3 eye() const { return eye_; }
    [[nodiscard]] glm::vec3 right() const { return right_; }
    [[nodiscard]] glm::vec3 up() const { return up_; }
    [[nodiscard]] glm::vec3 forward() const { return forward_; }
    [[nodiscard]] bool orthographic() const { return orthographic_; }
    [[nodiscard]] float near_depth() const { return near_; }
    [[nodiscard]] float far_depth() const { return far_; }
    /// Pixels across and down to a unit of length: at depth 1, or without perspective at any depth.
    [[nodiscard]] glm::vec2 focal_length() const { return focal_; }
    /// Where the view axis meets the frame.
    [[nodiscard]] glm::vec2 center() const;

    /// From a model's space to eye space. It stays precise far from the origin.
    [[nodiscard]] glm::mat4 to_eye(const glm::mat4& to_world = glm::mat4(1)) const;
    [[nodiscard]] float depth_of(glm::vec3 point) const;
    /// The height of a pixel at that depth, in units of length.
    [[nodiscard]] float pixel_size(float depth) const;
    /// Where `point` lands in the frame, on it or not. Nothing if it is nearer than the near depth.
    [[nodiscard]] std::optional<glm::vec2> project(glm::vec3 point) const;
    /// The points that land at `position`.
    [[nodiscard]] Ray ray_through(glm::vec2 position) const;
    /// False only if nothing within the box, placed by `to_world`, can show.
    [[nodiscard]] bool sees(const Bounds& bounds, const glm::mat4& to_world = glm::mat4(1)) const;
    /// The same for a sphere.
    [[nodiscard]] bool sees(glm::vec3 center, float radius) const;

private:
    Rect viewport_;
    glm::vec3 eye_;
    glm::vec3 right_;
    glm::vec3 up_;
    glm::vec3 forward_;
    glm::vec2 focal_;
    float near_;
    float far_;
    bool orthographic_;
    std::array<glm::vec4, 6> sides_;  ///< Inward planes about the eye, with normals of length 1.
};

}  // namespace rr
