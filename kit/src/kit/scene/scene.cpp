#include <retroraster/kit/scene.hpp>

#include <algorithm>
#include <memory>

#include <retroraster/fail.hpp>
#include <retroraster/kit/particles.hpp>
#include <retroraster/kit/pose.hpp>

#include "kit/animation/deformer.hpp"
#include "kit/animation/model_checks.hpp"
#include "kit/mesh/mesh_body.hpp"
#include "kit/scene/blob_shadow.hpp"
#include "kit/scene/contents.hpp"
#include "kit/scene/text_sprites.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

using Contents = Scene::Contents;

template <typename T>
std::span<T> copy_into(Arena& arena, std::span<const T> values) {
    T* const first = arena.take<T>(values.size());
    std::uninitialized_copy(values.begin(), values.end(), first);
    return {first, values.size()};
}

/// Starts a thing, and returns its id.
std::uint32_t open_thing(Contents& contents, const Style& style) {
    const std::uint32_t id = style.id.value_or(contents.additions + 1);
    ++contents.additions;
    contents.things.push_back(
        {style.tint, style.outline, style.shadow, style.layer, style.sort_bias, id, style.id.has_value()});
    return id;
}

std::size_t keep_material(Contents& contents, const Material& material) {
    contents.materials.push_back(material);
    return contents.materials.size() - 1;
}

/// A shape of the latest thing.
SceneShape& open_shape(Contents& contents, const Material& material, const glm::mat4& to_world) {
    contents.things.back().origin = to_world[3];
    contents.shapes.push_back({contents.things.size() - 1, keep_material(contents, material), to_world});
    return contents.shapes.back();
}

glm::mat4 placement_of(const Transform& transform, const Style& style) {
    return style.parent ? *style.parent * transform.matrix() : transform.matrix();
}

const Material& material_of(const Model& model, const Node& node, const ModelPart& part) {
    static const Material plain;
    if (!part.material) {
        return plain;
    }
    if (*part.material < 0 || *part.material >= std::ssize(model.materials)) {
        fail("node \"{}\" uses material {}, but the model has {}", node.name, *part.material,
             model.materials.size());
    }
    return model.materials[*part.material].material;
}

/// From the mesh's space to the model's, by joint.
std::span<const glm::mat4> joint_matrices(Arena& arena, const Skin& skin, std::span<const glm::mat4> nodes) {
    auto* const matrices = arena.take<glm::mat4>(skin.joints.size());
    for (std::size_t joint = 0; joint < skin.joints.size(); ++joint) {
        matrices[joint] = nodes[skin.joints[joint]] * skin.inverse_binds[joint];
    }
    return {matrices, skin.joints.size()};
}

/// `weights_of(node)` gives a node's morph weights. The model has been checked.
void add_nodes(Contents& contents, const Model& model, std::span<const glm::mat4> matrices,
               const auto& weights_of, const glm::mat4& placement) {
    std::optional<int> last_skin;
    std::span<const glm::mat4> joints;
    for (int index = 0; index < std::ssize(model.nodes); ++index) {
        const Node& node = model.nodes[index];
        if (node.parts.empty()) {
            continue;
        }
        if (node.skin && node.skin != last_skin) {
            joints = joint_matrices(contents.arena, model.skins[*node.skin], matrices);
            last_skin = node.skin;
        }
        const std::span<const float> weights = copy_into<float>(contents.arena, weights_of(index));
        for (const ModelPart& part : node.parts) {
            if (!part.mesh) {
                continue;
            }
            const bool skinned = node.skin && part.mesh.body()->joint_count > 0;
            SceneShape& shape = open_shape(contents, material_of(model, node, part),
                                           skinned ? placement : placement * matrices[index]);
            shape.mesh = part.mesh;
            shape.joints = skinned ? joints : std::span<const glm::mat4>{};
            shape.morph_weights = part.mesh.data().targets.empty() ? std::span<const float>{} : weights;
            if (skinned || !shape.morph_weights.empty()) {
                shape.bounds = bounds_after(*part.mesh.body(), {shape.joints, shape.morph_weights});
            }
        }
    }
}

void check_geometry(const Geometry& geometry) {
    const std::size_t count = geometry.positions.size();
    constexpr std::size_t most_vertices = 65536;
    if (count > most_vertices) {
        fail("Geometry::positions has {} vertices, but at most {} fit; make a Mesh of them", count,
             most_vertices);
    }
    const auto check_length = [&](const char* name, std::size_t length) {
        if (length != 0 && length != count) {
            fail("Geometry::{} has {} values for {} positions; give one for each, or none", name, length,
                 count);
        }
    };
    check_length("normals", geometry.normals.size());
    check_length("uvs", geometry.uvs.size());
    check_length("colors", geometry.colors.size());
    if (geometry.indices.size() % 3 != 0 || (geometry.indices.empty() && count != 0)) {
        fail("Geometry::indices has {} values; give three for each triangle", geometry.indices.size());
    }
    if (!geometry.indices.empty() && std::ranges::max(geometry.indices) >= count) {
        fail("Geometry::indices names vertex {}, but there are {}", std::ranges::max(geometry.indices),
             count);
    }
}

std::uint32_t add_cards(Contents& contents, std::span<Billboard> kept, const Material& material,
                        const Style& style) {
    if (style.parent) {
        const glm::mat3 axes(*style.parent);
        for (Billboard& billboard : kept) {
            billboard.position = transform_point(*style.parent, billboard.position);
            billboard.axis = axes * billboard.axis;
            billboard.size *= glm::length(axes[0]);
        }
    }
    const std::uint32_t id = open_thing(contents, style);
    contents.cards.push_back({contents.things.size() - 1, keep_material(contents, material), kept});
    return id;
}

}  // namespace

Scene::Scene() : contents_(std::make_unique<Contents>()) {}
Scene::Scene(Scene&& other) noexcept = default;
Scene& Scene::operator=(Scene&& other) noexcept = default;
Scene::~Scene() = default;

void Scene::clear() {
    contents_->things.clear();
    contents_->materials.clear();
    contents_->shapes.clear();
    contents_->cards.clear();
    contents_->sprites.clear();
    contents_->arena.reset();
    contents_->additions = 0;
}

std::uint32_t Scene::add(const Model& model, const Transform& transform, const Style& style) {
    check_nodes_and_skins(model);
    auto* const matrices = contents_->arena.take<glm::mat4>(model.nodes.size());
    for (std::size_t index = 0; index < model.nodes.size(); ++index) {
        const Node& node = model.nodes[index];
        matrices[index] =
            node.parent ? matrices[*node.parent] * node.transform.matrix() : node.transform.matrix();
    }
    const std::uint32_t id = open_thing(*contents_, style);
    add_nodes(
        *contents_, model, {matrices, model.nodes.size()},
        [&](int node) { return std::span(model.nodes[node].morph_weights); }, placement_of(transform, style));
    return id;
}

std::uint32_t Scene::add(const Pose& pose, const Transform& transform, const Style& style) {
    const std::uint32_t id = open_thing(*contents_, style);
    add_nodes(
        *contents_, pose.model(), pose.matrices(), [&](int node) { return pose.morph_weights(node); },
        placement_of(transform, style));
    return id;
}

std::uint32_t Scene::add(const Mesh& mesh, const Material& material, const Transform& transform,
                         const Style& style) {
    const std::uint32_t id = open_thing(*contents_, style);
    if (mesh) {
        open_shape(*contents_, material, placement_of(transform, style)).mesh = mesh;
    }
    return id;
}

std::uint32_t Scene::add(const Geometry& geometry, const Material& material, const Transform& transform,
                         const Style& style) {
    check_geometry(geometry);
    Bounds bounds;
    for (const glm::vec3 position : geometry.positions) {
        if (!is_finite(position)) {
            fail("Geometry::positions has a value that is not a finite number");
        }
        bounds = {glm::min(bounds.low, position), glm::max(bounds.high, position)};
    }
    const std::uint32_t id = open_thing(*contents_, style);
    SceneShape& shape = open_shape(*contents_, material, placement_of(transform, style));
    Arena& arena = contents_->arena;
    shape.geometry = {copy_into(arena, geometry.positions), copy_into(arena, geometry.normals),
                      copy_into(arena, geometry.uvs), copy_into(arena, geometry.colors),
                      copy_into(arena, geometry.indices)};
    shape.bounds = bounds;
    return id;
}

std::uint32_t Scene::add(const Billboard& billboard, const Material& material, const Style& style) {
    return add(std::span(&billboard, 1), material, style);
}

std::uint32_t Scene::add(std::span<const Billboard> billboards, const Material& material,
                         const Style& style) {
    return add_cards(*contents_, copy_into(contents_->arena, billboards), material, style);
}

std::uint32_t Scene::add(const ParticleSystem& particles, const Style& style) {
    const std::span billboards(contents_->arena.take<Billboard>(particles.size()), particles.size());
    particles.write_billboards(billboards);
    return add_cards(*contents_, billboards, particles.material(), style);
}

std::uint32_t Scene::add(const BlobShadow& shadow, const Style& style) {
    return add(blob_shadow_mesh(), shadow_material(shadow.darkness), blob_shadow_transform(shadow), style);
}

std::uint32_t Scene::add(const Sprite& sprite) {
    if (sprite.source && sprite.texture && !sprite.texture.image().bounds().contains(*sprite.source)) {
        fail("Sprite::source runs from ({}, {}) to ({}, {}), but texture \"{}\" is {}x{}",
             sprite.source->left, sprite.source->top, sprite.source->right, sprite.source->bottom,
             sprite.texture.name(), sprite.texture.size().width, sprite.texture.size().height);
    }
    contents_->sprites.push_back({sprite, ++contents_->additions});
    return contents_->additions;
}

std::uint32_t Scene::add_text(std::string_view text, Point position, const TextStyle& style) {
    add_text_sprites(text, position, style, contents_->additions + 1, contents_->sprites);
    return ++contents_->additions;
}

}  // namespace rr
