#pragma once

// The parts of a Model, each from a Document.

#include <cmath>
#include <optional>
#include <span>
#include <vector>

#include "assets/gltf/document.hpp"

namespace rr::assets {

/// `values` as a vector of floats, or `fallback` if there are none. Throws Error, naming the `property`, if
/// they are too few, too many or too large.
template <typename Vector>
Vector vector_or(const std::vector<double>& values, Vector fallback, std::string_view property) {
    if (!values.empty() && values.size() != static_cast<std::size_t>(Vector::length())) {
        fail("a {} has {} numbers instead of {}; export it again", property, values.size(), Vector::length());
    }
    for (int i = 0; i < static_cast<int>(values.size()); ++i) {
        fallback[i] = static_cast<float>(values[i]);
        if (!std::isfinite(fallback[i])) {
            fail("a {} holds {}, which is too large; export it again", property, values[i]);
        }
    }
    return fallback;
}

/// For each of the file's nodes, its index in the model, if it is there.
using NodePlaces = std::vector<std::optional<int>>;

std::vector<ModelMaterial> read_materials(const Document& document);
/// The set of texture coordinates that a mesh with this material keeps.
int uv_set_of(const tinygltf::Material& material);

/// For each of the file's meshes, its parts if it is `wanted`.
std::vector<std::vector<ModelPart>> read_meshes(const Document& document, const std::vector<bool>& wanted);

std::vector<Clip> read_clips(const Document& document, const NodePlaces& places, std::span<const Node> nodes);

/// A node of the scene, and where it stands at rest.
struct PlacedNode {
    const tinygltf::Node* node;
    glm::mat4 to_model;
};

std::vector<Camera> read_cameras(const Document& document, std::span<const PlacedNode> nodes);
std::vector<Light> read_lights(const Document& document, std::span<const PlacedNode> nodes);

}  // namespace rr::assets
