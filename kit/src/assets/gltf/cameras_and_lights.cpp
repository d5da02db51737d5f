#include <algorithm>

#include "assets/gltf/readers.hpp"
#include "assets/srgb.hpp"

namespace rr::assets {
namespace {

/// Cameras and lights both point down their node's -z.
glm::vec3 pointing_of(const glm::mat4& to_model) {
    return unit_or(-glm::vec3(to_model[2]), {0, 0, -1});
}

std::optional<float> depth_if_given(double depth) {
    return depth > 0 ? std::optional(static_cast<float>(depth)) : std::nullopt;
}

Camera camera_of(const tinygltf::Camera& given, const glm::mat4& to_model) {
    const glm::vec3 position(to_model[3]);
    // The file has no target. One as far away as the origin keeps the direction precise.
    Camera camera{.position = position,
                  .target = position + pointing_of(to_model) * std::max(glm::length(position), 1.0F),
                  .up = unit_or(to_model[1], {0, 1, 0})};
    if (given.type == "orthographic") {
        camera.orthographic_height = static_cast<float>(2 * std::abs(given.orthographic.ymag));
        camera.near_depth = depth_if_given(given.orthographic.znear);
        camera.far_depth = depth_if_given(given.orthographic.zfar);
    } else {
        camera.field_of_view = static_cast<float>(given.perspective.yfov) / radians_per_degree;
        camera.near_depth = depth_if_given(given.perspective.znear);
        camera.far_depth = depth_if_given(given.perspective.zfar);
    }
    return camera;
}

/// The lux that count as full brightness. Files hold anything from 1 to daylight's 100,000 and leave exposure
/// to the viewer, so it is set by the brightest sun, or by the brightest lamp at a distance of 10.
double full_brightness(const std::vector<tinygltf::Light>& lights) {
    double lux = 1;
    for (const tinygltf::Light& light : lights) {
        lux = std::max(lux, light.type == "directional" ? light.intensity : light.intensity / 100);
    }
    return lux;
}

Light light_of(const tinygltf::Light& given, const glm::mat4& to_model, double full) {
    Light light{.color = linear_to_srgb(vector_or(given.color, glm::vec3(1), "light's color")),
                .position = to_model[3],
                .direction = pointing_of(to_model)};
    const auto strength = static_cast<float>(std::max(given.intensity, 0.0) / full);
    if (given.type == "directional") {
        light.intensity = strength;
        return light;
    }
    light.kind = given.type == "spot" ? Light::Kind::spot : Light::Kind::point;
    light.cone = std::clamp(static_cast<float>(given.spot.outerConeAngle) / radians_per_degree, 0.1F, 90.0F);
    if (strength > 0) {
        // Far away it then follows the inverse square, and at its range a tenth is left at most.
        light.half_distance =
            std::min(std::sqrt(strength), depth_if_given(given.range / 3).value_or(Bounds::infinity));
    } else {
        light.intensity = 0;
    }
    return light;
}

}  // namespace

std::vector<Camera> read_cameras(const Document& document, std::span<const PlacedNode> nodes) {
    std::vector<Camera> cameras;
    for (const auto& [node, to_model] : nodes) {
        if (node->camera != -1) {
            cameras.push_back(camera_of(listed(document.json().cameras, node->camera, "camera"), to_model));
        }
    }
    return cameras;
}

std::vector<Light> read_lights(const Document& document, std::span<const PlacedNode> nodes) {
    const double full = full_brightness(document.json().lights);
    std::vector<Light> lights;
    for (const auto& [node, to_model] : nodes) {
        const int light = integer_or(member(member(node->extensions, "KHR_lights_punctual"), "light"), -1);
        if (light != -1) {
            lights.push_back(light_of(listed(document.json().lights, light, "light"), to_model, full));
        }
    }
    return lights;
}

}  // namespace rr::assets
