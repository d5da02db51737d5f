#include <algorithm>
#include <numeric>

#include "assets/gltf/accessors.hpp"
#include "assets/gltf/readers.hpp"
#include "assets/gltf/vertices.hpp"

namespace rr::assets {
namespace {

/// Triangles of a set of vertices. Primitives that differ only in their material have the same.
struct TriangleSource {
    int indices;
    int mode;

    auto operator<=>(const TriangleSource&) const = default;
};

/// Three indices to a triangle.
std::vector<std::uint32_t> read_triangles(const Document& document, const TriangleSource& source,
                                          std::size_t vertex_count) {
    std::vector<std::uint32_t> order;
    if (source.indices != -1) {
        order = read_integers(document, source.indices, 1);
    } else {
        document.loading().reserve(vertex_count, sizeof(std::uint32_t));
        order.resize(vertex_count);
        std::iota(order.begin(), order.end(), 0);
    }
    if (const auto highest = std::ranges::max_element(order); !order.empty() && *highest >= vertex_count) {
        fail("accessor {} refers to vertex {}, but there are {}; export it again", source.indices, *highest,
             vertex_count);
    }
    if (source.mode == TINYGLTF_MODE_TRIANGLES) {
        order.resize(order.size() / 3 * 3);
        return order;
    }
    document.loading().reserve(order.size(), 3 * sizeof(std::uint32_t));
    std::vector<std::uint32_t> indices;
    for (std::size_t i = 0; i + 2 < order.size(); ++i) {
        if (source.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
            indices.insert(indices.end(), {order[i + 1], order[i + 2], order[0]});
        } else {
            indices.insert(indices.end(), {order[i], order[i + 1 + i % 2], order[i + 2 - i % 2]});
        }
    }
    return indices;
}

bool shows_triangles(const Document& document, int mesh, const tinygltf::Primitive& primitive) {
    if (primitive.mode < TINYGLTF_MODE_POINTS || primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        fail("mesh {} has the unknown mode {}; export it again", mesh, primitive.mode);
    }
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES) {
        document.loading().warn("its lines and points are left out; only triangles are drawn");
        return false;
    }
    if (!primitive.attributes.contains("POSITION")) {
        document.loading().warn(fmt::format("a part of mesh {} is left out: it has no positions", mesh));
        return false;
    }
    return true;
}

/// Gathers the distinct geometry of primitives, to read each once.
class MeshPlan {
public:
    /// Its place in what read() gives.
    std::size_t add(const Document& document, const tinygltf::Primitive& primitive) {
        const int uv_set = primitive.material == -1
                               ? 0
                               : uv_set_of(listed(document.json().materials, primitive.material, "material"));
        auto& users = places_[{primitive.attributes, primitive.targets, uv_set}];
        const auto [entry, is_new] = users.try_emplace({primitive.indices, primitive.mode}, count_);
        count_ += is_new ? 1 : 0;
        return entry->second;
    }

    [[nodiscard]] std::vector<MeshData> read(const Document& document) const {
        std::vector<MeshData> meshes(count_);
        for (const auto& [vertex_source, users] : places_) {
            MeshData vertices = read_vertices(document, vertex_source);
            const std::size_t vertex_count = vertices.positions.size();
            if (users.size() == 1) {
                const auto& [source, place] = *users.begin();
                vertices.indices = read_triangles(document, source, vertex_count);
                meshes[place] = vertices.indices.empty() ? MeshData() : std::move(vertices);
                continue;
            }
            // Some exporters give every primitive the vertices of the whole scene.
            for (const auto& [source, place] : users) {
                meshes[place] = select_triangles(vertices, read_triangles(document, source, vertex_count),
                                                 document.loading());
            }
        }
        return meshes;
    }

private:
    std::map<VertexSource, std::map<TriangleSource, std::size_t>> places_;
    std::size_t count_ = 0;
};

}  // namespace

std::vector<std::vector<ModelPart>> read_meshes(const Document& document, const std::vector<bool>& wanted) {
    struct PlannedPart {
        int mesh;
        int material;
        std::size_t place;
    };
    MeshPlan plan;
    std::vector<PlannedPart> planned;
    for (int mesh = 0; mesh < static_cast<int>(wanted.size()); ++mesh) {
        for (const tinygltf::Primitive& primitive : document.json().meshes[mesh].primitives) {
            if (wanted[mesh] && shows_triangles(document, mesh, primitive)) {
                planned.push_back({mesh, primitive.material, plan.add(document, primitive)});
            }
        }
    }
    const std::vector<Mesh> meshes = document.loading().make_meshes(plan.read(document));
    std::vector<std::vector<ModelPart>> parts(wanted.size());
    for (const auto& [mesh, material, place] : planned) {
        if (meshes[place].triangle_count() > 0) {
            parts[mesh].push_back({meshes[place], material == -1 ? std::nullopt : std::optional(material)});
        }
    }
    return parts;
}

}  // namespace rr::assets
