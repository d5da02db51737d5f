#include <doctest/doctest.h>

#include <functional>

#include <retroraster/core/file.hpp>

#include "support/model_files.hpp"

namespace rr::test {
namespace {

constexpr Rgba8 bark_color{90, 60, 30};

const std::string plain_obj =
    "mtllib looks/tree.mtl\no tree\nv 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 1\nusemtl bark\nf 1/1 2/1 3/1\n";
const std::string plain_mtl = "newmtl bark\nKd 1 0.2 0\nmap_Kd maps/bark.png\n";

std::string tree_gltf(const std::string& image) {
    return gltf_triangle().json(R"('nodes':[{'name':'tree','mesh':0}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],'textures':[{'source':0}],
        'materials':[{'name':'bark','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],
        'images':[{'uri':')" + image +
                                "'}]");
}

void check_tree(Model model) {
    CHECK(model.warnings.empty());
    CHECK(model.node("tree") == 0);
    CHECK(first_mesh(model).positions == std::vector<glm::vec3>{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
    const Texture texture = model.material("bark").map.texture;
    REQUIRE(texture);
    CHECK(texture.image()(0, 0) == bark_color);
}

TEST_CASE("a model's text may be saved in any usual way") {
    ModelFolder folder;
    folder.write_png("looks/maps/bark.png", {bark_color});
    const std::vector<std::function<std::string(const std::string&)>> ways{
        [](const std::string& text) { return text; },
        [](const std::string& text) { return "\xEF\xBB\xBF" + text; },
        [](const std::string& text) { return replaced(text, "\n", "\r\n"); },
        [](const std::string& text) { return replaced(text, "\n", "\r"); },
        [](const std::string& text) { return "\n\n" + replaced(text, "\n", " \t\n\n  "); },
        [](const std::string& text) { return replaced(text, " ", "\t "); },
        [](const std::string& text) { return text.substr(0, text.size() - 1); },
    };
    for (const auto& save : ways) {
        folder.write("looks/tree.mtl", save(plain_mtl));
        check_tree(folder.load("TREE.OBJ", save(plain_obj)));
        check_tree(folder.load("Tree.GlTF", save(tree_gltf("looks/maps/bark.png"))));
    }
    check_tree(folder.load("tree.gltf", replaced(tree_gltf("looks/maps/bark.png"), ":0", ":0.0")));
    check_tree(folder.load("tree.obj", replaced(plain_obj, " 2/1 3/1", " \\\r\n 2/1 3/1 # the trunk")));
}

TEST_CASE("a model finds its files however their paths are spelt") {
    ModelFolder folder;
    const std::filesystem::path home = u8"模型 ファイル";
    const std::filesystem::path texture = folder.write_png(home / u8"Карты/Bark 100%.png", {bark_color});
    for (const std::string& name : std::vector<std::string>{
             "Карты/Bark 100%.png", "Карты\\Bark 100%.png", ".\\Карты\\\\bark 100%.PNG",
             "../模型 ファイル/Карты/Bark 100%.png", "C:\\Users\\artist\\Карты\\Bark 100%.png",
             "/no such folder/Карты/Bark 100%.png", path_text(texture)}) {
        CAPTURE(name);
        folder.write(home / "Looks/Tree.MTL", replaced(plain_mtl, "maps/bark.png", name));
        check_tree(folder.load(home / "tree.obj", replaced(plain_obj, "looks/", "looks\\")));
        check_tree(folder.load(home / "tree.gltf", tree_gltf(replaced(name, "\\", "\\\\"))));
    }
    check_tree(
        folder.load(home / "tree.gltf", tree_gltf("%D0%9A%D0%B0%D1%80%D1%82%D1%8B%5CBark%20100%25.png")));
    check_warning(folder.load(home / "tree.gltf", tree_gltf("elsewhere/Карты/Bark 100%.png")), "is missing");
}

}  // namespace
}  // namespace rr::test
