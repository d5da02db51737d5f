// An OBJ's polygons as a Model: a node for each object, with a part for each of its materials.

#include <algorithm>
#include <map>
#include <unordered_map>

#include <glm/geometric.hpp>

#include "assets/obj/mtl_file.hpp"
#include "assets/obj/polygons.hpp"
#include "assets/obj/triangulate.hpp"

namespace rr::assets {
namespace {

void gather_outline(Polygons& polygons, const Face& face, std::vector<glm::vec3>& outline) {
    outline.clear();
    for (const FaceCorner& corner : polygons.corners_of(face)) {
        outline.push_back(polygons.positions[corner.position]);
    }
}

/// Gives a normal to each corner that has none: its face's, or in a smoothing group the mean, by area, of the
/// group's faces that meet there.
void complete_normals(Polygons& polygons) {
    const std::size_t first_new = polygons.normals.size();
    std::vector<glm::dvec3> sums;
    std::unordered_map<std::uint64_t, std::size_t> shared;  // By group and position.
    std::vector<glm::vec3> outline;
    for (const Face& face : polygons.faces) {
        const std::span<FaceCorner> corners = polygons.corners_of(face);
        if (std::ranges::all_of(corners, [](const FaceCorner& corner) { return corner.normal >= 0; })) {
            continue;
        }
        gather_outline(polygons, face, outline);
        const glm::dvec3 normal = area_normal(outline);
        const std::size_t own = sums.size();
        for (FaceCorner& corner : corners) {
            const std::uint64_t key = std::uint64_t{face.smoothing_group} << 32 | corner.position;
            const std::size_t sum =
                face.smoothing_group == 0 ? own : shared.try_emplace(key, sums.size()).first->second;
            sums.resize(std::max(sums.size(), sum + 1), glm::dvec3(0));
            sums[sum] += normal;
            corner.normal = corner.normal >= 0 ? corner.normal : static_cast<int>(first_new + sum);
        }
    }
    for (const glm::dvec3 sum : sums) {
        const double length = glm::length(sum);
        polygons.normals.emplace_back(length > 0 ? sum / length : glm::dvec3(0, 1, 0));
    }
}

/// Makes meshes in which corners that are alike share a vertex.
class FaceWelder {
public:
    explicit FaceWelder(Polygons& polygons)
        : polygons_(&polygons), latest_(polygons.positions.size(), none) {}

    MeshData weld(const std::vector<const Face*>& faces) {
        MeshData mesh;
        for (const Face* face : faces) {
            gather_outline(*polygons_, *face, outline_);
            const std::span<const FaceCorner> corners = polygons_->corners_of(*face);
            for (const Triangulator::Triangle& triangle : triangulator_.cut(outline_)) {
                for (const int corner : triangle) {
                    mesh.indices.push_back(vertex_for(corners[corner]));
                }
            }
        }
        const bool has_uvs =
            std::ranges::any_of(vertices_, [](const Welded& vertex) { return vertex.corner.uv >= 0; });
        for (const auto& [corner, earlier] : vertices_) {
            mesh.positions.push_back(polygons_->positions[corner.position]);
            mesh.normals.push_back(polygons_->normals[corner.normal]);
            if (has_uvs) {
                mesh.uvs.push_back(corner.uv >= 0 ? polygons_->uvs[corner.uv] : glm::vec2(0, 1));
            }
            if (!polygons_->colors.empty()) {
                mesh.colors.push_back(polygons_->colors[corner.position]);
            }
            latest_[corner.position] = none;
        }
        vertices_.clear();
        return mesh;
    }

private:
    static constexpr int none = -1;

    struct Welded {
        FaceCorner corner;
        int earlier;  ///< The vertex before it at the same position.
    };

    int vertex_for(const FaceCorner& corner) {
        // At the tip of a large cone, a spare vertex costs less than a long search.
        constexpr int longest_search = 16;
        int& latest = latest_[corner.position];
        for (int vertex = latest, step = 0; vertex != none && step < longest_search; ++step) {
            const auto& [other, earlier] = vertices_[vertex];
            if (other.uv == corner.uv && other.normal == corner.normal) {
                return vertex;
            }
            vertex = earlier;
        }
        vertices_.push_back({corner, latest});
        latest = static_cast<int>(vertices_.size()) - 1;
        return latest;
    }

    Polygons* polygons_;
    std::vector<int> latest_;  ///< For each position, the last vertex that was made there.
    std::vector<Welded> vertices_;
    std::vector<glm::vec3> outline_;
    Triangulator triangulator_;
};

}  // namespace

Model read_obj(Bytes bytes, Loading& loading) {
    Polygons polygons = read_polygons(checked_text(bytes), loading);
    complete_normals(polygons);

    std::map<std::pair<int, int>, std::vector<const Face*>> parts;  // By object and material.
    for (const Face& face : polygons.faces) {
        parts[{face.object, face.material}].push_back(&face);
    }
    FaceWelder welder(polygons);
    std::vector<MeshData> welded;
    welded.reserve(parts.size());
    for (const auto& [key, faces] : parts) {
        welded.push_back(welder.weld(faces));
    }
    const std::vector<Mesh> meshes = loading.make_meshes(std::move(welded));

    Model model{.materials = read_mtl_materials(polygons.libraries, polygons.materials, loading)};
    for (const std::string& name : polygons.objects) {
        model.nodes.push_back({.name = name});
    }
    auto mesh = meshes.begin();
    for (const auto& [key, faces] : parts) {
        model.nodes[key.first].parts.push_back({*mesh++, key.second});
    }
    return model;
}

}  // namespace rr::assets
