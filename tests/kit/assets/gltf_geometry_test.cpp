#include <doctest/doctest.h>

#include <limits>

#include "support/errors.hpp"
#include "support/model_files.hpp"

namespace rr::test {
namespace {

using Points = std::vector<glm::vec3>;
using VertexIndices = std::vector<std::uint32_t>;

std::string one_primitive(const std::string& members) {
    return "'nodes':[{'mesh':0}],'meshes':[{'primitives':[{" + members + "}]}]";
}

Model load_primitive(const GltfText& gltf, const std::string& members) {
    return ModelFolder().load("a.gltf", gltf.json(one_primitive(members)));
}

TEST_CASE("a glTF's buffer may be a data URI, a padded file or a GLB's chunk") {
    const GltfText gltf = gltf_triangle();
    const std::string scene = one_primitive("'attributes':{'POSITION':0}");
    ModelFolder folder;
    folder.write("a+b c.bin", gltf.buffer() + "padding");
    for (const std::string& file : {gltf.json(scene), gltf.json(scene, "a+b%20c.bin"), gltf.glb(scene),
                                    gltf.json(scene, data_uri("", gltf.buffer()))}) {
        const Model model = folder.load("a.glb", file);
        CHECK(first_mesh(model).positions == Points{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}});
        CHECK(model.warnings.empty());
    }
}

TEST_CASE("glTF accessors are converted from every component type") {
    GltfText gltf;
    const auto positions = [&gltf](const std::string& bytes, int type, const char* normalized) {
        gltf = {};
        gltf.accessor(bytes, type, std::string("'type':'VEC3','count':3,'normalized':") + normalized);
        return first_mesh(load_primitive(gltf, "'attributes':{'POSITION':0}")).positions[0];
    };
    const std::string others(24, '\0');
    CHECK(positions(packed<std::int8_t>({-128, -127, 127}) + others, 5120, "true") == glm::vec3(-1, -1, 1));
    CHECK(positions(packed<std::uint8_t>({0, 51, 255}) + others, 5121, "true") == glm::vec3(0, 0.2F, 1));
    CHECK(positions(packed<std::int16_t>({-32768, 0, 32767}) + others, 5122, "true") == glm::vec3(-1, 0, 1));
    CHECK(positions(packed<std::uint16_t>({0, 13107, 65535}) + others, 5123, "true") ==
          glm::vec3(0, 0.2F, 1));
    CHECK(positions(packed<std::int16_t>({-300, 0, 7}) + others, 5122, "false") == glm::vec3(-300, 0, 7));
    CHECK(positions(packed<std::uint32_t>({1, 2, 70000}) + others, 5125, "false") == glm::vec3(1, 2, 70000));
}

TEST_CASE("glTF attributes may be interleaved, and the last needs no padding") {
    GltfText gltf;
    gltf.view(packed<std::uint8_t>({1, 2, 3, 0, 10, 11, 0, 0, 4, 5, 6, 0, 12, 13, 0, 0, 7, 8, 9, 0, 14, 15}),
              "'byteStride':8");
    gltf.accessor("'bufferView':0,'componentType':5121,'type':'VEC3','count':3");
    gltf.accessor("'bufferView':0,'byteOffset':4,'componentType':5121,'type':'VEC2','count':3");
    const Model model = load_primitive(gltf, "'attributes':{'POSITION':0,'TEXCOORD_0':1}");
    CHECK(first_mesh(model).positions == Points{{1, 2, 3}, {4, 5, 6}, {7, 8, 9}});
    CHECK(first_mesh(model).uvs == std::vector<glm::vec2>{{10, 11}, {12, 13}, {14, 15}});
}

TEST_CASE("a sparse accessor replaces elements of its view, or of zeros") {
    GltfText gltf = gltf_triangle();
    gltf.view(packed<std::uint8_t>({2, 3}));
    gltf.view(packed<float>({5, 6, 7}));
    const std::string sparse =
        "'componentType':5126,'type':'VEC3','count':3,'sparse':{'count':1,"
        "'values':{'bufferView':2},'indices':{'bufferView':1,'componentType':5121";
    gltf.accessor("'bufferView':0," + sparse + "}}");
    gltf.accessor(sparse + "}}");
    gltf.accessor(sparse + ",'byteOffset':1}}");
    const Model model = load_primitive(gltf, "'attributes':{'POSITION':1},'targets':[{'POSITION':2}]");
    CHECK(first_mesh(model).positions == Points{{0, 0, 0}, {1, 0, 0}, {5, 6, 7}});
    CHECK(first_mesh(model).targets.at(0).positions == Points{{0, 0, 0}, {0, 0, 0}, {5, 6, 7}});
    CHECK_REFUSED(load_primitive(gltf, "'attributes':{'POSITION':3}"), "sparse value for element 3");
}

TEST_CASE("glTF strips and fans keep their winding, and lines and points give a warning") {
    GltfText gltf;
    gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0}, "VEC3", 5);
    const auto in_mode = [&](int mode) {
        return load_primitive(gltf, "'attributes':{'POSITION':0},'mode':" + std::to_string(mode));
    };
    CHECK(first_mesh(in_mode(4)).indices == VertexIndices{0, 1, 2});
    CHECK(first_mesh(in_mode(5)).indices == VertexIndices{0, 1, 2, 1, 3, 2, 2, 3, 4});
    CHECK(first_mesh(in_mode(6)).indices == VertexIndices{1, 2, 0, 2, 3, 0, 3, 4, 0});
    for (int mode = 0; mode < 4; ++mode) {
        CHECK(in_mode(mode).triangle_count() == 0);
        check_warning(in_mode(mode), "lines and points");
    }
    CHECK_REFUSED(in_mode(7), "mode 7");
}

TEST_CASE("glTF meshes are shared, and parts take only their own of shared vertices") {
    GltfText gltf;
    gltf.floats({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0}, "VEC3", 4);
    gltf.accessor(packed<std::uint8_t>({0, 1, 2}), 5121, "'type':'SCALAR','count':3");
    gltf.accessor(packed<std::uint32_t>({3, 2, 1}), 5125, "'type':'SCALAR','count':3");
    const Model model = ModelFolder().load("a.gltf", gltf.json(R"(
        'nodes':[{'mesh':0},{'mesh':0},{'mesh':1}],'materials':[{}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':0},'indices':1},{'attributes':{'POSITION':0},'indices':2}]},
                  {'primitives':[{'attributes':{'POSITION':0},'indices':1,'material':0}]}])"));
    CHECK(model.nodes.at(0).parts.at(0).mesh == model.nodes.at(1).parts.at(0).mesh);
    CHECK(model.nodes.at(0).parts.at(0).mesh == model.nodes.at(2).parts.at(0).mesh);
    const MeshData& second = model.nodes[0].parts.at(1).mesh.data();
    CHECK(second.positions == Points{{1, 0, 0}, {0, 1, 0}, {1, 1, 0}});
    CHECK(second.indices == VertexIndices{2, 1, 0});
}

TEST_CASE("glTF vertex colours become sRGB, and their alpha stays linear") {
    GltfText gltf = gltf_triangle();
    gltf.floats({0.5F, 0.002F, 1, 0.5F, 0.2F, -1, 9, 1, 0, 0, 0, 0}, "VEC4", 3);
    CHECK(first_mesh(load_primitive(gltf, "'attributes':{'POSITION':0,'COLOR_0':1}")).colors ==
          std::vector<Rgba8>{{188, 7, 255, 128}, {124, 0, 255, 255}, {0, 0, 0, 0}});
    CHECK(first_mesh(load_primitive(gltf, "'attributes':{'POSITION':0,'COLOR_0':0}")).colors[1] ==
          Rgba8{255, 0, 0});
}

TEST_CASE("a glTF normal that is not a number is mended, but such a position is refused") {
    GltfText gltf = gltf_triangle();
    gltf.floats({0, 0, 1, 0, 0, 1, std::numeric_limits<float>::quiet_NaN(), 0, 1}, "VEC3", 3);
    const Model model = load_primitive(gltf, "'attributes':{'POSITION':0,'NORMAL':1}");
    CHECK(first_mesh(model).normals[2] == glm::vec3(0, 0, 1));
    check_warning(model, "not finite");
    CHECK_REFUSED(load_primitive(gltf, "'attributes':{'POSITION':1}"), "not finite");
}

TEST_CASE("a glTF that refers to what it lacks is refused") {
    GltfText gltf = gltf_triangle();
    gltf.accessor(packed<std::uint16_t>({0, 1, 3}), 5123, "'type':'SCALAR','count':3");
    gltf.floats({0, 0, 1, 0, 0, 1}, "VEC3", 2);
    const std::string sound = gltf.json(one_primitive("'attributes':{'POSITION':0}"));
    const auto with = [&](const std::string& from, const std::string& to) {
        return ModelFolder().load("a.gltf",
                                  replaced(sound, replaced(from, "'", "\""), replaced(to, "'", "\"")));
    };
    CHECK_REFUSED(with("'mesh':0", "'mesh':1"), "mesh 1");
    CHECK_REFUSED(with("'mesh':0", "'mesh':-2"), "mesh -2");
    CHECK_REFUSED(with("'mesh':0", "'mesh':0,'skin':0"), "skin 0");
    CHECK_REFUSED(with("'mesh':0", "'camera':0"), "camera 0");
    CHECK_REFUSED(with("'mesh':0", "'children':[4]"), "node 4");
    CHECK_REFUSED(with("'mesh':0", "'scale':[1,1]"), "2 numbers instead of 3");
    CHECK_REFUSED(with("'POSITION':0", "'POSITION':9"), "accessor 9");
    CHECK_REFUSED(with("'POSITION':0", "'POSITION':1"), "components");
    CHECK_REFUSED(with("'POSITION':0", "'POSITION':0,'NORMAL':2"), "2 elements of NORMAL for 3");
    CHECK_REFUSED(with("'attributes'", "'indices':1,'attributes'"), "vertex 3");
    CHECK_REFUSED(with("'attributes'", "'material':0,'attributes'"), "material 0");
    CHECK_REFUSED(with("'bufferView':0", "'bufferView':7"), "buffer view 7");
    CHECK_REFUSED(with("'buffer':0", "'buffer':1"), "buffer 1");
    CHECK_REFUSED(with("'count':3", "'count':4"), "promises 4 elements");
    CHECK_REFUSED(with("'count':3", "'count':4611686018427387904"), "promises");
    CHECK_REFUSED(with("'bufferView':0,'componentType':5126,'type':'VEC3','count':3",
                       "'componentType':5126,'type':'VEC3','count':4000000000"),
                  "no buffer view");
    CHECK_REFUSED(with("'bufferView':0", "'bufferView':0,'byteOffset':40"), "holds 0");
    CHECK_REFUSED(with("'byteOffset':0", "'byteOffset':18446744073709551615"), "its buffer holds 68");
    CHECK_REFUSED(with("'byteLength':36", "'byteLength':36,'byteStride':4"), "byteStride");
    CHECK_REFUSED(with("'byteLength':68", "'byteLength':2000000000"), "holds 68 bytes");
    CHECK_REFUSED(with("'2.0'", "'1.0'"), "version \"1.0\"");
    CHECK_REFUSED(with("'nodes':", "'nodes'"), "line 10");
    CHECK_REFUSED(with("'mesh':0", "'extras':" + std::string(5000, '[') + std::string(5000, ']')), "nested");
    CHECK_REFUSED(ModelFolder().load("a.gltf", gltf.json("'nodes':[]", "gone.bin")),
                  "\"gone.bin\" is missing");
}

TEST_CASE("a glTF or GLB that is cut short anywhere is refused") {
    const std::string scene = one_primitive("'attributes':{'POSITION':0}");
    ModelFolder folder;
    for (const std::string& whole : {gltf_triangle().glb(scene), gltf_triangle().json(scene)}) {
        for (std::size_t length = 0; length + 1 < whole.size(); length += 3) {
            CHECK_REFUSED(folder.load("cut.glb", whole.substr(0, length)), "cut.glb: ");
        }
    }
}

TEST_CASE("an extension that a glTF requires and we lack is refused by name") {
    GltfText gltf = gltf_triangle();
    gltf.accessor("'componentType':5123,'type':'SCALAR','count':3");
    const auto load = [&](const std::string& members) {
        return ModelFolder().load("a.gltf", gltf.json(members));
    };
    CHECK_REFUSED(load("'extensionsRequired':['KHR_texture_transform','KHR_draco_mesh_compression']," +
                       one_primitive("'attributes':{'POSITION':0},'indices':1")),
                  "extension \"KHR_draco_mesh_compression\";");
    CHECK(load("'extensionsRequired':['KHR_mesh_quantization'],'extensionsUsed':['KHR_materials_ior']")
              .warnings.empty());
    check_warning(load("'extensionsUsed':['EXT_mesh_gpu_instancing']"), "EXT_mesh_gpu_instancing");
}

}  // namespace
}  // namespace rr::test
