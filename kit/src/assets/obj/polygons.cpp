#include "assets/obj/polygons.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <sstream>

#include <tiny_obj_loader.h>

#include <retroraster/assets/model_file.hpp>

#include "assets/obj/statements.hpp"
#include "kit/vectors.hpp"

namespace rr::assets {
namespace {

/// Numbers names in the order of their first use.
class NameList {
public:
    void select(std::string_view name) {
        selected_ = name;
        index_.reset();
    }

    /// Of the selected name.
    int index() {
        if (!index_) {
            const auto [entry, is_new] = indices_.try_emplace(selected_, static_cast<int>(names_.size()));
            if (is_new) {
                names_.push_back(selected_);
            }
            index_ = entry->second;
        }
        return *index_;
    }

    [[nodiscard]] const std::vector<std::string>& names() const { return names_; }

private:
    std::string selected_;
    std::optional<int> index_;
    std::map<std::string, int> indices_;
    std::vector<std::string> names_;
};

/// How many of the indices in a corner such as "4//-2" are given. Throws Error unless each is a whole number
/// other than 0, of up to 9 digits.
int count_indices(std::string_view corner, int line) {
    int given = 0;
    int slashes = 0;
    int digits = 0;  // Of the index so far, without leading zeros.
    bool started = false;
    bool sound = !corner.starts_with('/');
    for (const char c : corner) {
        if (c == '/') {
            sound = sound && (!started || digits > 0) && ++slashes <= 2;
            started = false;
            digits = 0;
            continue;
        }
        const bool is_digit = c >= '0' && c <= '9';
        digits += is_digit && (c != '0' || digits > 0) ? 1 : 0;
        sound = sound && digits <= 9 && (is_digit || (c == '-' && !started));
        given += started ? 0 : 1;
        started = true;
    }
    if (!sound || digits == 0) {
        fail("line {}: {} is not a face's corner; write indices from 1, such as 4 or 4/2/7", line,
             cited(corner));
    }
    return given;
}

/// Sorts an OBJ's statements into geometry for tinyobjloader, and what it would lose.
class ObjSurvey {
public:
    ObjSurvey(std::string_view text, Polygons& polygons, Loading& loading)
        : polygons_(&polygons), loading_(&loading) {
        geometry_.reserve(text.size() + 1);
        for_each_statement(text, [this](const Statement& statement) { add(statement); });
        polygons.objects = objects_.names();
        polygons.materials = materials_.names();
    }

    std::string take_geometry() { return std::move(geometry_); }
    /// For each face, how many indices its corners give.
    [[nodiscard]] const std::vector<int>& index_counts() const { return index_counts_; }
    [[nodiscard]] bool has_colors() const { return has_colors_; }

private:
    void add(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            const int count = count_numbers(statement, keyword == "vt" ? 1 : 3);
            has_colors_ = has_colors_ || (keyword == "v" && count >= 6);
            pass_on(statement);
        } else if (keyword == "f") {
            add_face(statement);
        } else if (keyword == "s") {
            pass_on(statement.rest == "on" ? Statement{statement.line, keyword, "1"} : statement);
        } else if (keyword == "o" || (keyword == "g" && !has_objects_)) {
            has_objects_ = keyword == "o";
            objects_.select(statement.rest);
        } else if (keyword == "usemtl") {
            materials_.select(statement.rest);
        } else if (keyword == "mtllib") {
            polygons_->libraries.emplace_back(statement.rest);
        } else if (keyword == "l" || keyword == "p" || keyword == "curv" || keyword == "surf") {
            loading_->warn("its lines, points and free-form shapes are left out; only faces are drawn");
        }
    }

    void pass_on(const Statement& statement) {
        geometry_.append(statement.keyword)
            .append(1, ' ')
            .append(without_comment(statement.rest))
            .append(1, '\n');
    }

    void add_face(const Statement& statement) {
        const std::size_t start = geometry_.size();
        geometry_ += 'f';
        int corners = 0;
        int indices = 0;
        for (std::string_view rest = without_comment(statement.rest); !rest.empty(); ++corners) {
            std::string_view corner = take_word(rest);
            corner = corner.substr(0, corner.find_last_not_of('/') + 1);
            indices += count_indices(corner, statement.line);
            geometry_.append(1, ' ').append(corner);
        }
        geometry_ += '\n';
        if (corners > max_face_corners) {
            fail("line {}: a face has {} corners, and the limit is {}; triangulate it when exporting",
                 statement.line, corners, max_face_corners);
        }
        if (corners < 3) {
            loading_->warn("its faces with fewer than 3 corners are left out");
            geometry_.resize(start);
            return;
        }
        // In the three forms that a corner passes through, and as a vertex.
        loading_->reserve(corners, 3 * sizeof(FaceCorner) + 9 * sizeof(float));
        polygons_->faces.push_back(
            {statement.line, corner_total_, corners, objects_.index(), materials_.index()});
        index_counts_.push_back(indices);
        corner_total_ += corners;
    }

    Polygons* polygons_;
    Loading* loading_;
    std::string geometry_;
    std::vector<int> index_counts_;
    NameList objects_;
    NameList materials_;
    int corner_total_ = 0;
    bool has_objects_ = false;
    bool has_colors_ = false;
};

std::vector<glm::vec3> in_threes(const std::vector<float>& numbers) {
    std::vector<glm::vec3> vectors(numbers.size() / 3);
    for (std::size_t i = 0; i < vectors.size(); ++i) {
        vectors[i] = {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
    }
    return vectors;
}

std::vector<Rgba8> vertex_colors(const std::vector<float>& numbers) {
    // Scanners write levels up to 255. A highlight may pass 1 by a little.
    const float full = std::ranges::any_of(numbers, [](float number) { return number > 4; }) ? 255 : 1;
    std::vector<Rgba8> colors;
    for (const glm::vec3 color : in_threes(numbers)) {
        colors.push_back(Rgba8::from_rgb(to_rgb8(color / full)));
    }
    return colors;
}

void check_face(Polygons& polygons, const Face& face, int index_count) {
    const auto check = [&](int index, std::size_t count, std::string_view kind) {
        if (index >= static_cast<int>(count)) {
            fail("line {}: a face refers to {} {}, but the file has {}; it may be cut short", face.line, kind,
                 index + 1, count);
        }
        index_count -= index >= 0 ? 1 : 0;
    };
    for (const FaceCorner& corner : polygons.corners_of(face)) {
        check(corner.position, polygons.positions.size(), "vertex");
        check(corner.uv, polygons.uvs.size(), "texture coordinate");
        check(corner.normal, polygons.normals.size(), "normal");
    }
    if (index_count != 0) {
        fail("line {}: a face has a negative index that reaches back past the file's start", face.line);
    }
}

}  // namespace

Polygons read_polygons(std::string_view text, Loading& loading) {
    Polygons polygons;
    ObjSurvey survey(text, polygons, loading);
    std::istringstream geometry(survey.take_geometry());
    tinyobj::attrib_t arrays;
    std::vector<tinyobj::shape_t> shapes;
    std::vector<tinyobj::material_t> no_materials;
    const bool parsed =
        tinyobj::LoadObj(&arrays, &shapes, &no_materials, nullptr, nullptr, &geometry, nullptr, false);
    if (!parsed || arrays.vertices.empty()) {
        fail("it has no vertices, so it is not an OBJ model; export it again");
    }
    for (const std::vector<float>* numbers : {&arrays.vertices, &arrays.texcoords, &arrays.normals}) {
        if (!std::ranges::all_of(*numbers, [](float number) { return std::isfinite(number); })) {
            fail("it holds a number that is too large; export it again");
        }
    }

    polygons.positions = in_threes(arrays.vertices);
    polygons.normals = in_threes(arrays.normals);
    polygons.colors = survey.has_colors() ? vertex_colors(arrays.colors) : std::vector<Rgba8>();
    for (std::size_t i = 0; i < arrays.texcoords.size(); i += 2) {
        polygons.uvs.emplace_back(arrays.texcoords[i], 1 - arrays.texcoords[i + 1]);
    }
    if (shapes.empty()) {
        return polygons;
    }
    const tinyobj::mesh_t& all = shapes.front().mesh;
    polygons.corners.reserve(all.indices.size());
    for (const tinyobj::index_t& corner : all.indices) {
        polygons.corners.push_back({corner.vertex_index, corner.texcoord_index, corner.normal_index});
    }
    for (std::size_t face = 0; face < polygons.faces.size(); ++face) {
        polygons.faces[face].smoothing_group = all.smoothing_group_ids[face];
        check_face(polygons, polygons.faces[face], survey.index_counts()[face]);
    }
    return polygons;
}

}  // namespace rr::assets
