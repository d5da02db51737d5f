#include <doctest/doctest.h>

#include <algorithm>
#include <numbers>

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

#include "support/errors.hpp"
#include "support/model_files.hpp"

namespace rr::test {
namespace {

const std::string three_vertices = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";

Model load_obj(const std::string& text) {
    return ModelFolder().load("a.obj", text);
}

/// Checks that the triangles add up to the area of the polygon. They would exceed it if any lay outside.
void check_triangulation(const std::vector<glm::dvec2>& outline, int facing_axis, double offset) {
    std::string vertices;
    std::string face = "f";
    double area = 0;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        glm::dvec3 position(offset);
        position[(facing_axis + 1) % 3] += outline[i].x;
        position[(facing_axis + 2) % 3] += outline[i].y;
        vertices += fmt::format("v {} {} {}\n", position.x, position.y, position.z);
        face += fmt::format(" {}", i + 1);
        const glm::dvec2 next = outline[(i + 1) % outline.size()];
        area += outline[i].x * next.y - outline[i].y * next.x;
    }
    const Model model = load_obj(vertices + face);
    const MeshData& mesh = first_mesh(model);
    REQUIRE(model.triangle_count() == outline.size() - 2);
    double covered = 0;
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) {
        const auto corner = [&](int which) { return glm::dvec3(mesh.positions[mesh.indices[i + which]]); };
        covered += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0)));
    }
    CHECK_MESSAGE(covered == std::abs(area), vertices);
    CHECK(mesh.normals[0][facing_axis] == (area > 0 ? 1 : -1));
}

TEST_CASE("concave OBJ faces are covered exactly, in any plane and far from the origin") {
    Random random(4);
    for (int round = 0; round < 120; ++round) {
        const int corners = round == 0 ? 700 : 4 + random.below(30);
        std::vector<glm::dvec2> star;
        for (int corner = 0; corner < corners; ++corner) {
            const float angle =
                2 * std::numbers::pi_v<float> * static_cast<float>(corner) / static_cast<float>(corners);
            const float radius = random.between(500, 4000);
            star.emplace_back(std::round(radius * math::cos(angle)), std::round(radius * math::sin(angle)));
        }
        if (round % 2 == 1) {
            std::ranges::reverse(star);
        }
        check_triangulation(star, round % 3, round % 5 == 0 ? 8'000'000 : 0);
    }
}

TEST_CASE("OBJ faces with holes, corners in line and repeated corners are covered exactly") {
    const std::vector<std::vector<glm::dvec2>> outlines{
        {{0, 0}, {2, 1}, {4, 0}, {2, 4}},
        {{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},
        {{0, 0}, {3, 0}, {3, 0}, {3, 3}, {2, 1}, {2, 1}, {0, 3}, {0, 0}},
        {{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}},
        {{0, 0},
         {5, 0},
         {5, 3},
         {4, 2},
         {4, 1},
         {3, 1},
         {3, 2},
         {4, 2},
         {5, 3},
         {0, 3},
         {0, 0},
         {1, 1},
         {1, 2},
         {2, 2},
         {2, 1},
         {1, 1}},
        {{0, 0}, {5, 0}, {5, 5}, {0, 5}, {0, 2}, {3, 2}, {3, 3}, {1, 3}, {1, 4}, {4, 4}, {4, 1}, {0, 1}},
    };
    for (std::vector<glm::dvec2> outline : outlines) {
        for (std::size_t start = 0; start < outline.size(); ++start) {
            std::ranges::rotate(outline, outline.begin() + 1);
            check_triangulation(outline, 2, 0);
        }
    }
    CHECK(load_obj(three_vertices + "v 1 1 0\nf 1 2 3 4\nf 1 1 1 1 1").triangle_count() == 5);
}

TEST_CASE("an OBJ's indices may be negative or left out, and its v is flipped") {
    const Model model = load_obj("v 9 9 9\n" + three_vertices +
                                 "vt 0.25 0.125\nvt 1\nvn 0 1 0\nf -3/-2/-1 3/2/ -1//1\nv 8 8 8\n");
    const MeshData& mesh = first_mesh(model);
    CHECK(mesh.positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    CHECK(mesh.uvs == std::vector<glm::vec2>{{0.25F, 0.875F}, {1, 1}, {0, 1}});
    CHECK(mesh.normals == std::vector<glm::vec3>{{0, 1, 0}, {0, 0, 1}, {0, 1, 0}});
    CHECK(mesh.colors.empty());
}

TEST_CASE("OBJ vertex colours run to 1 or to 255") {
    const std::vector<Rgba8> expected{{255, 51, 0}, white, {0, 0, 0}};
    CHECK(first_mesh(load_obj("v 0 0 0 1 0.2 0\nv 1 0 0 1\nv 0 1 0 0 0 0\nf 1 2 3")).colors == expected);
    CHECK(first_mesh(load_obj("v 0 0 0 255 51 0\nv 1 0 0 255 255 255\nv 0 1 0 0 0 0\nf 1 2 3")).colors ==
          expected);
}

TEST_CASE("OBJ faces without normals are smooth only within a smoothing group") {
    const auto ridge = [](const std::string& first, const std::string& second) {
        return first_mesh(
            load_obj(three_vertices + "v 0 0 1\n" + first + "\nf 1 2 3\n" + second + "\nf 1 4 2\n"));
    };
    const MeshData smooth = ridge("s 1", "");
    CHECK(smooth.positions.size() == 4);
    CHECK(glm::distance(smooth.normals[0], glm::normalize(glm::vec3(0, 1, 1))) < 1e-6F);
    CHECK(smooth.normals[2] == glm::vec3(0, 0, 1));
    for (const MeshData& flat :
         {ridge("", ""), ridge("s 1", "s 2"), ridge("s 1", "s off"), ridge("s 0", "")}) {
        CHECK(flat.positions.size() == 6);
        CHECK(flat.normals[0] == glm::vec3(0, 0, 1));
        CHECK(flat.normals[3] == glm::vec3(0, 1, 0));
    }
}

TEST_CASE("an OBJ's objects, or else its groups, are nodes with a part for each material") {
    ModelFolder folder;
    folder.write("a b.mtl", "newmtl Material\nKd 1 0 0\nnewmtl Material #2\nKd 0 1 0\n");
    folder.write("c.mtl", "newmtl sky blue\nKd 0 0 1\n");
    const std::string faces = three_vertices +
                              "usemtl Material #2\nf 1 2 3\ng inner\nusemtl Material # plain\nf 1 2 3\n"
                              "usemtl Material #2\nf 1 2 3\n";
    Model model = folder.load("a.obj", "mtllib a b.mtl # ours\no old door\n" + faces + "o key\nf 1 2 3\n");
    CHECK(model.warnings.empty());
    REQUIRE(model.nodes.size() == 2);
    const Node& door = model.nodes[model.node("old door")];
    REQUIRE(door.parts.size() == 2);
    CHECK(door.parts[0].mesh.triangle_count() == 2);
    CHECK(model.materials.at(door.parts[0].material.value()).material.color == Rgba8{0, 255, 0});
    CHECK(model.materials.at(door.parts[1].material.value()).material.color == Rgba8{255, 0, 0});
    CHECK(load_obj("g outer\n" + faces).node("inner") == 1);

    folder.write("d.mtl", "newmtl other\n");
    model = folder.load("b.obj", "mtllib d.mtl c.mtl\nusemtl sky blue\n" + three_vertices + "f 1 2 3");
    CHECK(model.material("sky blue").color == Rgba8{0, 0, 255});
}

TEST_CASE("a wrong OBJ is refused with its line") {
    CHECK_REFUSED(load_obj(three_vertices + "f 1 2 4"), "a.obj: line 4: a face refers to vertex 4");
    CHECK_REFUSED(load_obj(three_vertices + "\r\nf 1/1 2/1 3/1"),
                  "line 5: a face refers to texture coordinate 1");
    CHECK_REFUSED(load_obj(three_vertices + "f 1//2 2 3"), "normal 2");
    CHECK_REFUSED(load_obj(three_vertices + "f 1 2 -4"), "line 4: a face has a negative index");
    CHECK_REFUSED(load_obj(three_vertices + "f 1/-1 2 3"), "negative index");
    for (const std::string corner : {"0", "1/0/1", "4294967297", "x", "1.5", "/1", "1/1/1/1", "-"}) {
        CHECK_REFUSED(load_obj(fmt::format("{}f 2 3 {}", three_vertices, corner)), "line 4: \"" + corner);
    }
    CHECK_REFUSED(load_obj("v 0,5 0 0"), "line 1: \"0,5\" is not a number");
    CHECK_REFUSED(load_obj("v nan 0 0"), "\"nan\" is not a number");
    CHECK_REFUSED(load_obj("v 1e99 0 0"), "too large");
    CHECK_REFUSED(load_obj("v 1 2"), "needs 3 numbers");
    CHECK_REFUSED(load_obj("Dear reader,\n"), "not an OBJ");
    CHECK_REFUSED(load_obj(std::string("\xFF\xFEv\0 \0", 6)), "UTF-8");
    CHECK_REFUSED(
        load_obj(three_vertices + "f" + replaced(std::string(max_face_corners + 1, '1'), "1", " 1")),
        "limit is 16384");
    CHECK_REFUSED(ModelFolder().load("a.fbx", three_vertices), ".gltf, .glb or .obj");
    check_warning(load_obj(three_vertices + "l 1 2\np 1\nf 1 2 3"), "lines, points");
}

/// A triangle whose material is "m" of `mtl`, beside some textures.
Model with_mtl(const std::string& mtl) {
    ModelFolder folder;
    folder.write_png("solid one.png", {{10, 20, 30}, {40, 50, 60}});
    folder.write_png("holes.png", {{10, 20, 30}, {0, 0, 0, 0}});
    folder.write_png("glass.png", {{10, 20, 30, 128}});
    folder.write_png("mask.png", {white, {0, 0, 0}, white, white});
    folder.write("broken.png", "not a picture");
    folder.write("a.mtl", mtl);
    return folder.load("a.obj", "mtllib a.mtl\nusemtl m\n" + three_vertices + "f 1 2 3");
}

Material mtl_material(const std::string& statements, const std::string& header = "") {
    return with_mtl(header + "newmtl m\n" + statements).material("m");
}

TEST_CASE("an MTL gives colour, opacity and glow") {
    CHECK(mtl_material("") == Material{.two_sided = true});
    CHECK(mtl_material("Kd 0.2 0.4 1 # blue\nKe 1 0.2 0\nd 0.6\nPm 0.5\nPr 0.25") ==
          Material{.color = {51, 102, 255, 153},
                   .blending = Blending::alpha,
                   .two_sided = true,
                   .emissive = {255, 51, 0},
                   .physical = {.metallic = 0.5F, .roughness = 0.25F}});
    CHECK(mtl_material("kd 0.2\nTr 0.2").color == Rgba8{51, 51, 51, 204});
    CHECK(mtl_material("norm -bm 2 mask.png").physical.normal.texture);
    CHECK(mtl_material("d 1\nTr 1").blending == Blending::opaque);
    CHECK(mtl_material("Kd 0.5 0.2 1", "# Blender 4.1.0 MTL File: 'None'\n").color == Rgba8{188, 124, 255});
}

TEST_CASE("beside an MTL's map, only a colour that was meant tints it") {
    const std::string map = "\nmap_Kd solid one.png";
    CHECK(mtl_material(map).color == white);
    CHECK(mtl_material("Kd 0.8 0.8 0.8" + map).color == white);
    CHECK(mtl_material("Kd 0 0 0" + map).color == white);
    CHECK(mtl_material("Kd 1 0.2 0" + map).color == Rgba8{255, 51, 0});
    CHECK(mtl_material("Kd 1 0.2 0" + map, "# Blender MTL File: 'a.blend'\n").color == white);
    CHECK(mtl_material("Ke 0 0 0\nmap_Ke solid one.png").emissive == white.rgb());
}

TEST_CASE("an MTL's map options may leave numbers out") {
    const TextureMap map = mtl_material("map_Kd -clamp on -o 0.25 0.5 -mm 0 1 -s 2 4 solid one.png").map;
    REQUIRE(map.texture);
    CHECK(map.wrap_v == Wrap::clamp);
    // The file's (1, 1) goes to (2.25, 4.5), and v is flipped before and after.
    CHECK(glm::vec2(1, 0) * map.transform.scale + map.transform.offset == glm::vec2(2.25F, -3.5F));
    CHECK(mtl_material("map_kd -s 2 \"solid one.png\" # wall").map.transform.scale == glm::vec2(2, 1));
}

TEST_CASE("an MTL's alpha comes from its texture or from map_d") {
    CHECK(mtl_material("map_Kd solid one.png").blending == Blending::opaque);
    CHECK(mtl_material("map_Kd holes.png\nmap_d holes.png").blending == Blending::cutout);
    CHECK(mtl_material("map_Kd glass.png").blending == Blending::alpha);
    const Material masked = mtl_material("map_Kd solid one.png\nmap_d mask.png");
    CHECK(masked.blending == Blending::cutout);
    CHECK(std::ranges::equal(masked.map.texture.image().row(0),
                             std::vector<Rgba8>{{10, 20, 30}, {10, 20, 30, 0}, {40, 50, 60}, {40, 50, 60}}));
    CHECK(mtl_material("map_d glass.png").map.texture.image()(0, 0) == Rgba8{255, 255, 255, 128});
}

TEST_CASE("an OBJ whose MTL or texture is missing or broken still loads, and says which") {
    const auto check_shown = [](const Model& model, const std::string& mention) {
        CHECK(model.triangle_count() == 1);
        check_warning(model, mention);
    };
    check_shown(load_obj("mtllib gone.mtl\nusemtl m\n" + three_vertices + "f 1 2 3"),
                "\"gone.mtl\" is missing");
    check_shown(with_mtl("newmtl other"), "material \"m\"");
    check_shown(with_mtl(png_bytes({white})), "\"a.mtl\" is left out");
    check_shown(with_mtl("newmtl m\nKd 0,5 0 0"), "line 2: \"0,5\"");
    check_shown(with_mtl("newmtl m\nmap_Kd gone.png"), "\"gone.png\" is missing");
    check_shown(with_mtl("newmtl m\nmap_Kd broken.png"), "\"broken.png\" is left out");
    CHECK(mtl_material("Kd 0.2\nmap_Kd gone.png").color == Rgba8{51, 51, 51});
}

}  // namespace
}  // namespace rr::test
