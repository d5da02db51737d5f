#include "assets/gltf/vertices.hpp"

#include <algorithm>

#include "assets/gltf/accessors.hpp"
#include "assets/srgb.hpp"

namespace rr::assets {
namespace {

/// Reads attributes that must all be of one length.
class AttributeReader {
public:
    AttributeReader(const Document& document, std::size_t vertex_count)
        : document_(&document), vertex_count_(vertex_count) {}

    /// The accessor of an attribute, if there is one.
    [[nodiscard]] std::optional<int> find(const Attributes& attributes, const std::string& name) const {
        const auto found = attributes.find(name);
        if (found == attributes.end()) {
            return std::nullopt;
        }
        const std::size_t count = listed(document_->json().accessors, found->second, "accessor").count;
        if (count != vertex_count_) {
            fail("accessor {} has {} elements of {} for {} vertices; export it again", found->second, count,
                 name, vertex_count_);
        }
        return found->second;
    }

    /// Exporters leave NaN in the normals and texture coordinates of collapsed faces.
    template <typename Element>
    [[nodiscard]] std::vector<Element> read(const Attributes& attributes, const std::string& name) const {
        const std::optional<int> accessor = find(attributes, name);
        return accessor ? read_elements<Element>(*document_, *accessor, true) : std::vector<Element>();
    }

    [[nodiscard]] std::vector<Rgba8> colors(const Attributes& attributes) const {
        const std::optional<int> accessor = find(attributes, "COLOR_0");
        if (!accessor) {
            return {};
        }
        const int width = document_->json().accessors[*accessor].type == TINYGLTF_TYPE_VEC3 ? 3 : 4;
        const std::vector<float> linear = read_floats(*document_, *accessor, width, true);
        std::vector<Rgba8> levels(vertex_count_);
        for (std::size_t vertex = 0; vertex < vertex_count_; ++vertex) {
            const float* color = &linear[vertex * width];
            levels[vertex] = Rgba8::from_rgb(linear_to_srgb({color[0], color[1], color[2]}),
                                             to_level(width == 4 ? color[3] : 1));
        }
        return levels;
    }

    /// The four heaviest of all sets.
    [[nodiscard]] std::vector<JointWeights> joints(const Attributes& attributes) const {
        std::vector<JointWeights> vertices;
        for (int set = 0;; ++set) {
            const std::optional<int> accessor = find(attributes, fmt::format("JOINTS_{}", set));
            const auto weights = read<glm::vec4>(attributes, fmt::format("WEIGHTS_{}", set));
            if (!accessor || weights.empty()) {
                return vertices;
            }
            const std::vector<std::uint32_t> indices = read_integers(*document_, *accessor, 4);
            vertices.resize(vertex_count_);
            for (std::size_t i = 0; i < indices.size(); ++i) {
                offer_joint(vertices[i / 4], indices[i], weights[i / 4][static_cast<int>(i % 4)]);
            }
        }
    }

private:
    static void offer_joint(JointWeights& vertex, std::uint32_t joint, float weight) {
        const auto lightest = std::ranges::min_element(vertex.weights) - vertex.weights.begin();
        if (weight > vertex.weights[lightest]) {
            if (joint > std::numeric_limits<std::uint16_t>::max()) {
                fail("a vertex refers to joint {}, which no skin can have; export it again", joint);
            }
            vertex.joints[lightest] = static_cast<std::uint16_t>(joint);
            vertex.weights[lightest] = weight;
        }
    }

    const Document* document_;
    std::size_t vertex_count_;
};

}  // namespace

MeshData read_vertices(const Document& document, const VertexSource& source) {
    const Attributes& attributes = source.attributes;
    MeshData mesh{.positions = read_elements<glm::vec3>(document, attributes.at("POSITION"))};
    const AttributeReader reader(document, mesh.positions.size());
    mesh.normals = reader.read<glm::vec3>(attributes, "NORMAL");
    mesh.uvs = reader.read<glm::vec2>(attributes, fmt::format("TEXCOORD_{}", source.uv_set));
    mesh.colors = reader.colors(attributes);
    mesh.joints = reader.joints(attributes);
    for (const Attributes& target : source.targets) {
        mesh.targets.push_back(
            {reader.read<glm::vec3>(target, "POSITION"),
             mesh.normals.empty() ? std::vector<glm::vec3>() : reader.read<glm::vec3>(target, "NORMAL")});
    }
    return mesh;
}

MeshData select_triangles(const MeshData& vertices, std::vector<std::uint32_t> indices, Loading& loading) {
    std::vector<std::uint32_t> used = indices;
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    for (std::uint32_t& index : indices) {
        index = static_cast<std::uint32_t>(std::ranges::lower_bound(used, index) - used.begin());
    }
    const auto select = [&]<typename Element>(const std::vector<Element>& all) {
        const std::size_t count = all.empty() ? 0 : used.size();
        loading.reserve(count, sizeof(Element));
        std::vector<Element> selected(count);
        for (std::size_t i = 0; i < count; ++i) {
            selected[i] = all[used[i]];
        }
        return selected;
    };
    MeshData mesh{.positions = select(vertices.positions),
                  .normals = select(vertices.normals),
                  .uvs = select(vertices.uvs),
                  .colors = select(vertices.colors),
                  .indices = std::move(indices),
                  .joints = select(vertices.joints)};
    for (const MorphTarget& target : vertices.targets) {
        mesh.targets.push_back({select(target.positions), select(target.normals)});
    }
    return mesh;
}

}  // namespace rr::assets
