#pragma once

// A tree of nodes with meshes, materials, skins and animation: what a glTF file holds, as plain structs.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/light.hpp>
#include <retroraster/kit/material.hpp>
#include <retroraster/kit/mesh.hpp>

namespace rr {

struct ModelMaterial {
    std::string name{};
    Material material{};
};

struct ModelPart {
    Mesh mesh{};
    std::optional<int> material{};  ///< Of the model's. Without one, a default Material.
};

struct Node {
    std::string name{};
    std::optional<int> parent{};  ///< It comes before this node.
    Transform transform{};        ///< Within the parent, at rest.
    std::vector<ModelPart> parts{};
    /// With a skin, the joints alone place the parts that have joint weights.
    std::optional<int> skin{};
    std::vector<float> morph_weights{};  ///< At rest; one for each morph target of the parts.
};

struct Skin {
    std::vector<int> joints{};  ///< Nodes.
    /// For each joint, from the mesh's space to the joint's.
    std::vector<glm::mat4> inverse_binds{};
};

/// How one property of one node changes.
struct Track {
    enum class Property : std::uint8_t { position, rotation, scale, morph_weights };
    enum class Interpolation : std::uint8_t { step, linear, cubic };

    int node = 0;
    Property property = Property::position;
    Interpolation interpolation = Interpolation::linear;
    std::vector<float> times{};  ///< Seconds, in rising order.
    /// For each time: x, y, z; a quaternion's x, y, z, w; or the node's weights. Cubic tracks have three such
    /// values for each time: the tangent in, the value and the tangent out.
    std::vector<float> values{};
};

struct Clip {
    std::string name{};
    std::vector<Track> tracks{};

    /// Seconds to the last time of any track.
    [[nodiscard]] float duration() const;
};

struct Model {
    std::vector<Node> nodes{};
    std::vector<ModelMaterial> materials{};
    std::vector<Skin> skins{};
    std::vector<Clip> clips{};
    /// As they stand in the model's space at rest. Adding the model to a scene does not add them.
    std::vector<Camera> cameras{};
    std::vector<Light> lights{};
    /// What a loader could not use, such as a missing texture; a line each.
    std::vector<std::string> warnings{};

    /// By name. Each throws Error, listing the names, if there is none.
    [[nodiscard]] int node(std::string_view name) const;
    [[nodiscard]] const Clip& clip(std::string_view name) const;
    [[nodiscard]] Material& material(std::string_view name);

    /// Around all parts at rest, skinned and morphed.
    [[nodiscard]] Bounds bounds() const;
    [[nodiscard]] std::size_t triangle_count() const;
};

}  // namespace rr
