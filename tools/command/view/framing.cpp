#include "command/view/framing.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/pose.hpp>
#include <retroraster/kit/renderer.hpp>

namespace rr::cli {
namespace {

constexpr float degree = std::numbers::pi_v<float> / 180;

/// The way that a model's triangles face at rest, by area. Its length is 1 if they all agree, and 0 for a
/// closed shape.
glm::vec3 mean_facing(const Model& model) {
    const Pose rest(model);
    glm::dvec3 sum(0);
    double area = 0;
    for (std::size_t node = 0; node < model.nodes.size(); ++node) {
        const glm::dmat3 axes(glm::mat3(rest.matrices()[node]));
        const double handedness = glm::dot(glm::cross(axes[0], axes[1]), axes[2]) < 0 ? -1 : 1;
        for (const ModelPart& part : model.nodes[node].parts) {
            const MeshData& mesh = part.mesh.data();
            const auto corner = [&mesh](std::size_t i) {
                return glm::dvec3(mesh.positions[mesh.indices.empty() ? i : mesh.indices[i]]);
            };
            for (std::size_t i = 0; i < 3 * part.mesh.triangle_count(); i += 3) {
                const glm::dvec3 normal =
                    glm::cross(axes * (corner(i + 1) - corner(i)), axes * (corner(i + 2) - corner(i)));
                sum += normal * handedness;
                area += glm::length(normal);
            }
        }
    }
    return area > 0 ? sum / area : sum;
}

Orbit orbit_from(glm::vec3 direction) {
    const float level = glm::length(glm::vec2(direction.x, direction.z));
    const bool overhead = level < 0.001F * std::abs(direction.y);
    return {.yaw = overhead ? 0 : math::atan2(direction.x, direction.z) / degree,
            .pitch = math::atan2(direction.y, level) / degree};
}

/// Finds the nearest place from which a camera of a given direction and shape sees some points.
class CameraFit {
public:
    /// `slopes` are the tangents of half the angles across and up.
    explicit CameraFit(glm::vec2 slopes) : slopes_(slopes) {}

    /// `point` has x to the right, y up and z towards the eye.
    void include(glm::vec3 point) {
        const glm::vec2 nearness = slopes_ * point.z;
        high_ = glm::max(high_, nearness + glm::vec2(point));
        low_ = glm::max(low_, nearness - glm::vec2(point));
    }

    [[nodiscard]] bool empty() const { return std::isinf(high_.x); }

    [[nodiscard]] glm::vec3 eye() const {
        const glm::vec2 depths = (high_ + low_) / (2.0F * slopes_);
        return {(high_ - low_) / 2.0F, std::max(depths.x, depths.y)};
    }

private:
    glm::vec2 slopes_;
    // How far out each side of the view must be where z is 0.
    glm::vec2 high_{-Bounds::infinity};
    glm::vec2 low_{-Bounds::infinity};
};

/// The same shape, solid from every side and without textures.
Model plaster_cast(const Model& model) {
    Model cast{.nodes = model.nodes,
               .materials = {{.material = {.two_sided = true, .lit = false}}},
               .skins = model.skins};
    for (Node& node : cast.nodes) {
        for (ModelPart& part : node.parts) {
            part.material = 0;
        }
    }
    return cast;
}

/// Calls `visit` with `pose` at times spread over the whole clip.
void for_each_moment(Pose& pose, const Clip* clip, auto visit) {
    const int steps = clip != nullptr && clip->duration() > 0 ? 16 : 0;
    for (int step = 0; step <= steps; ++step) {
        if (clip != nullptr) {
            pose.play(*clip, double{clip->duration()} * step / std::max(steps, 1), rr::Playback::once);
        }
        visit();
    }
}

}  // namespace

Camera Orbit::camera() const {
    const glm::vec3 level{math::sin(yaw * degree), 0, math::cos(yaw * degree)};
    const glm::vec3 sky{0, 1, 0};
    const float sine = math::sin(pitch * degree);
    const float cosine = math::cos(pitch * degree);
    return {.position = target + (level * cosine + sky * sine) * distance,
            .target = target,
            .up = sky * cosine - level * sine,
            .field_of_view = field_of_view,
            .near_depth = distance / 50,
            .far_depth = distance * 200};
}

Orbit best_side(const Model& model) {
    const glm::vec3 facing = mean_facing(model);
    if (glm::length(facing) > 0.8F) {
        return orbit_from(facing);
    }
    const Bounds bounds = model.bounds();
    const glm::vec3 extent = bounds.high - bounds.low;
    const int thinnest =
        std::ranges::min(std::array{2, 0, 1}, {}, [&extent](int axis) { return extent[axis]; });
    const float thickness =
        extent[thinnest] / std::sqrt(extent[(thinnest + 1) % 3] * extent[(thinnest + 2) % 3]);
    if (!(thickness < 0.35F)) {
        return {.yaw = glm::length(facing) > 0.4F ? orbit_from(facing).yaw + 15 : 35, .pitch = 24};
    }
    const float side = facing[thinnest] < -0.2F ? -1 : 1;
    if (thinnest == 1) {
        return {.yaw = 30, .pitch = 40 * side};
    }
    // A card is seen square on. The thicker a slab is, the more of its edge shows.
    const float slant = 110 * std::max(thickness - 0.12F, 0.0F);
    const float yaw = thinnest == 0 ? (90 - 2 * slant) * side : 90 - 90 * side + slant;
    return {.yaw = yaw, .pitch = 0.8F * slant};
}

// Boxes fit skinned and slanting shapes loosely, so the surface itself is measured, from a depth buffer.
Orbit fitted(Orbit orbit, const Model& model, const Clip* clip, Size size, const Execution& execution) {
    const Model cast = plaster_cast(model);
    Pose pose(cast);
    Bounds bounds;
    for_each_moment(pose, clip, [&] { bounds.include(pose.bounds()); });
    const float radius = bounds.radius() > 0 ? bounds.radius() : 1;
    orbit.target = bounds.center();
    orbit.distance = 2 * radius;

    constexpr int side = 256;
    const auto renderer = make_renderer(Console::gx, {.size = Size{side, side}, .execution = execution});
    Scene scene;
    scene.camera = orbit.camera();
    scene.camera.orthographic_height = 2 * radius;
    scene.camera.far_depth = 4 * radius;

    constexpr float filled = 0.9F;
    const float slope = filled * math::tan(Orbit::field_of_view / 2 * degree);
    CameraFit fit({slope * static_cast<float>(size.width) / static_cast<float>(size.height), slope});
    const float pixel = 2 * radius / side;
    for_each_moment(pose, clip, [&] {
        scene.clear();
        scene.add(pose);
        renderer->render(scene);
        const Image<float> depths = renderer->read_depth();
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                if (std::isfinite(depths(x, y))) {
                    const glm::vec2 across = (glm::vec2(x - side / 2, side / 2 - 1 - y) + 0.5F) * pixel;
                    fit.include({across, orbit.distance - depths(x, y)});
                }
            }
        }
    });

    // What is too thin to measure is at least within its sphere.
    const glm::vec3 eye = fit.empty() ? glm::vec3(0, 0, radius / slope) : fit.eye();
    const rr::View view = renderer->view(scene);
    orbit.target += view.right() * eye.x + view.up() * eye.y;
    orbit.distance = std::max(eye.z + pixel / slope, radius);
    return orbit;
}

}  // namespace rr::cli
