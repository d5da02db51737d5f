#include <doctest/doctest.h>

#include <glm/geometric.hpp>

#include <retroraster/kit/pose.hpp>

#include "support/errors.hpp"
#include "support/model_files.hpp"

namespace rr::test {
namespace {

Model load_scene(const std::string& members, const GltfText& gltf = gltf_triangle()) {
    return ModelFolder().load("a.gltf", gltf.json(members));
}

std::string node_names(const Model& model) {
    std::string names;
    for (const Node& node : model.nodes) {
        names += node.name;
    }
    return names;
}

TEST_CASE("a glTF gives the nodes of its default scene, parents first") {
    const std::string nodes =
        "'nodes':[{'name':'c'},{'name':'b','children':[0]},{'name':'x'},{'name':'a','children':[1]}]";
    const std::string scenes = ",'scenes':[{'nodes':[2]},{'nodes':[3]}]";
    const Model model = load_scene(nodes + scenes + ",'scene':1");
    CHECK(node_names(model) == "abc");
    CHECK(model.nodes.at(2).parent == 1);
    CHECK(!model.nodes[0].parent);
    CHECK(node_names(load_scene(nodes + scenes)) == "x");
    CHECK(node_names(load_scene(nodes)) == "xabc");
    CHECK_REFUSED(load_scene(nodes + scenes + ",'scene':2"), "scene 2");
    CHECK_REFUSED(load_scene("'nodes':[{'children':[1]},{'children':[0]}]"), "cycle");
    CHECK_REFUSED(load_scene("'nodes':[{'children':[0]}]"), "cycle");
    CHECK_REFUSED(load_scene("'nodes':[{'children':[2]},{'children':[2]},{}]"), "two parents");
}

TEST_CASE("a glTF node's matrix and its parts give the same place") {
    const Model model = load_scene(R"('nodes':[{'matrix':[0,-2,0,0, -3,0,0,0, 0,0,4,0, 5,6,7,1]},
        {'translation':[5,6,7],'rotation':[0,0,0.70710678,0.70710678],'scale':[-2,3,4]}])");
    for (const Node& node : model.nodes) {
        CHECK(glm::distance(node.transform.matrix() * glm::vec4(1, 1, 1, 1), glm::vec4(2, 4, 11, 1)) < 1e-5F);
    }
}

TEST_CASE("a glTF skin keeps each vertex's four heaviest joints, even from outside the scene") {
    GltfText gltf = gltf_triangle();
    gltf.accessor(packed<std::uint8_t>({0, 1, 2, 3, 0, 99, 0, 0, 1, 0, 0, 0}), 5121,
                  "'type':'VEC4','count':3");
    gltf.floats({0.05F, 0.3F, 0.01F, 0.2F, 1, 0, 0, 0, 1, 0, 0, 0}, "VEC4", 3);
    gltf.accessor(packed<std::uint16_t>({4, 5, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}), 5123,
                  "'type':'VEC4','count':3");
    gltf.floats({0.4F, 0.04F, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, "VEC4", 3);
    const std::string scene = R"('scenes':[{'nodes':[0]}],'skins':[{'joints':[1]},{'joints':[6,5,4,3,2,1]}],
        'nodes':[{'mesh':0,'skin':1},{},{},{},{},{},{'name':'first'},{'name':'rig','children':[6],'mesh':0}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}])";
    const Model model = load_scene(scene, gltf);
    CHECK(first_mesh(model).joints.at(0) == JointWeights{{0, 1, 4, 3}, {0.05F, 0.3F, 0.4F, 0.2F}});
    const Skin& skin = model.skins.at(model.nodes[0].skin.value());
    CHECK(skin.joints.at(0) == model.node("first"));
    CHECK(model.nodes[skin.joints[0]].parent == model.node("rig"));
    CHECK(skin.inverse_binds == std::vector<glm::mat4>(6, glm::mat4(1)));
    CHECK(model.triangle_count() == 1);
    CHECK_REFUSED(load_scene(replaced(scene, "'skin':1", "'skin':0"), gltf), "joint 4");
}

TEST_CASE("glTF clips play with all three interpolations, and move morph targets") {
    GltfText gltf = gltf_triangle();
    gltf.floats({0, 2}, "SCALAR", 2);
    gltf.floats({0, 0, 0, 8, 0, 0}, "VEC3", 2);
    gltf.floats({0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0}, "VEC3", 6);
    gltf.accessor(packed<std::uint8_t>({0, 255, 255, 0}), 5121,
                  "'type':'SCALAR','count':4,'normalized':true");
    gltf.floats({2, 0}, "SCALAR", 2);
    const std::string scene = R"('nodes':[{'mesh':0},{},{'mesh':0,'weights':[1,0]}],
        'meshes':[{'weights':[0.5,0.25],'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':0},{}]}]}],
        'animations':[{'samplers':[{'input':1,'output':2,'interpolation':'STEP'},{'input':1,'output':2},
                                   {'input':1,'output':3,'interpolation':'CUBICSPLINE'},{'input':1,'output':4}],
            'channels':[{'sampler':0,'target':{'node':0,'path':'translation'}},
                        {'sampler':1,'target':{'node':1,'path':'translation'}},
                        {'sampler':2,'target':{'node':2,'path':'scale'}},
                        {'sampler':3,'target':{'node':0,'path':'weights'}}]}])";
    const Model model = load_scene(scene, gltf);
    CHECK(model.nodes[0].morph_weights == std::vector<float>{0.5F, 0.25F});
    CHECK(model.nodes[2].morph_weights == std::vector<float>{1, 0});
    Pose pose(model);
    pose.play(model.clip("clip0"), 0.5);
    CHECK(pose.transform(0).position.x == 0);
    CHECK(pose.transform(1).position.x == doctest::Approx(2));
    CHECK(pose.transform(2).scale.x == doctest::Approx(1.25));
    CHECK(pose.morph_weights(0)[1] == doctest::Approx(0.75));
    CHECK_REFUSED(load_scene(replaced(scene, "'input':1", "'input':5"), gltf), "out of order");
    CHECK_REFUSED(load_scene(replaced(scene, "'output':3", "'output':2"), gltf), "need 18");
    CHECK_REFUSED(load_scene(replaced(scene, "'sampler':3", "'sampler':4"), gltf), "sampler 4");
    CHECK_REFUSED(load_scene(replaced(scene, "'node':2", "'node':3"), gltf), "node 3");
}

TEST_CASE("glTF cameras and lights stand where their nodes do") {
    const Model model = load_scene(R"('nodes':[{'translation':[0,5,0],'children':[1,2,3]},
            {'translation':[1,0,0],'rotation':[0,0.70710678,0,0.70710678],'camera':0,
             'extensions':{'KHR_lights_punctual':{'light':0}}},
            {'camera':1,'extensions':{'KHR_lights_punctual':{'light':1}}},
            {'extensions':{'KHR_lights_punctual':{'light':2}}}],
        'cameras':[{'type':'perspective','perspective':{'yfov':0.5235988,'znear':0.5}},
                   {'type':'orthographic','orthographic':{'xmag':2,'ymag':1.5,'znear':0,'zfar':9}}],
        'extensions':{'KHR_lights_punctual':{'lights':[
            {'type':'spot','intensity':4000,'color':[1,0.5,0],'spot':{'outerConeAngle':0.3490659}},
            {'type':'directional','intensity':1000},{'type':'point','intensity':9000,'range':3}]}})");
    const Camera& camera = model.cameras.at(0);
    CHECK(camera.position == glm::vec3(1, 5, 0));
    CHECK(glm::normalize(camera.target - camera.position).x == doctest::Approx(-1));
    CHECK(camera.field_of_view == doctest::Approx(30));
    CHECK(camera.near_depth == 0.5F);
    CHECK(!camera.far_depth);
    CHECK(model.cameras.at(1).orthographic_height == 3.0F);
    CHECK_NOTHROW(View(model.cameras[1], {0, 0, 4, 3}));

    const Light& spot = model.lights.at(0);
    CHECK(spot.kind == Light::Kind::spot);
    CHECK(spot.position == glm::vec3(1, 5, 0));
    CHECK(spot.direction.x == doctest::Approx(-1));
    CHECK(spot.color == Rgb8{255, 188, 0});
    CHECK(spot.cone == doctest::Approx(20));
    CHECK(spot.half_distance == 2);
    CHECK(model.lights.at(1).kind == Light::Kind::directional);
    CHECK(model.lights[1].intensity == 1);
    CHECK(model.lights.at(2).half_distance == 1);
}

TEST_CASE("a glTF material keeps all its data") {
    GltfText gltf = gltf_triangle();
    gltf.floats({0, 0, 0, 0, 0, 0}, "VEC2", 3);
    gltf.floats({1, 2, 3, 4, 5, 6}, "VEC2", 3);
    gltf.view(png_bytes({{1, 2, 3}}));
    const Model model = load_scene(R"('nodes':[{'mesh':0}],
        'meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1,'TEXCOORD_1':2},'material':0}]}],
        'samplers':[{'wrapS':33071,'wrapT':33648,'magFilter':9728}],
        'textures':[{'source':0,'sampler':0},{'source':1},{'source':0}],
        'materials':[{'name':'all','alphaMode':'MASK','alphaCutoff':0.25,'doubleSided':true,
            'pbrMetallicRoughness':{'baseColorFactor':[0.5,0.2,1,0.5],'metallicFactor':0.25,'roughnessFactor':0.5,
                'baseColorTexture':{'index':0,'extensions':{'KHR_texture_transform':
                    {'offset':[0.5,1],'rotation':2,'scale':[3,4],'texCoord':1}}},
                'metallicRoughnessTexture':{'index':1,'texCoord':1}},
            'normalTexture':{'index':2,'scale':2,'texCoord':1},
            'occlusionTexture':{'index':1,'strength':0.75,'texCoord':1},
            'emissiveFactor':[0,0.5,1],'emissiveTexture':{'index':1,'texCoord':1},
            'extensions':{'KHR_materials_emissive_strength':{'emissiveStrength':5}}},
            {'alphaMode':'BLEND','extensions':{'KHR_materials_unlit':{}}}],
        'images':[{'bufferView':3,'mimeType':'image/png'},{'uri':')" +
                                       data_uri("image/png", png_bytes({{4, 5, 6}})) + "'}]",
                                   gltf);
    const Texture first = model.materials.at(0).material.map.texture;
    const Texture second = model.materials[0].material.emissive_map.texture;
    REQUIRE((first && second));
    CHECK(first.image()(0, 0) == Rgba8{1, 2, 3});
    CHECK(second.image()(0, 0) == Rgba8{4, 5, 6});
    CHECK(model.materials[0].name == "all");
    CHECK(model.materials[0].material ==
          Material{.color = {188, 124, 255, 128},
                   .map = {first, Wrap::clamp, Wrap::mirror, false, {{0.5F, 1}, 2, {3, 4}}},
                   .blending = Blending::cutout,
                   .cutoff = 64,
                   .two_sided = true,
                   .emissive = {0, 188, 255},
                   .emissive_map = {second},
                   .emissive_strength = 5,
                   .physical = {0.25F, 0.5F, {second}, {first}, 2, {second}, 0.75F}});
    CHECK(model.materials.at(1).material ==
          Material{.blending = Blending::alpha, .lit = false, .physical = {.metallic = 1}});
    CHECK(first_mesh(model).uvs.at(2) == glm::vec2(5, 6));
    CHECK(model.warnings.empty());
}

TEST_CASE("a map that needs a second set of coordinates is left out, and named") {
    ModelFolder folder;
    folder.write_png("a.png", {white});
    const Model model = folder.load("a.gltf", gltf_triangle().json(R"('textures':[{'source':0}],
        'images':[{'uri':'a.png'}],
        'materials':[{'name':'hull','normalTexture':{'index':0},'occlusionTexture':{'index':0,'texCoord':1}}])"));
    CHECK(model.materials.at(0).material.physical.normal.texture);
    CHECK(!model.materials[0].material.physical.occlusion.texture);
    check_warning(model, R"(occlusion texture of the material "hull" is left out)");
}

TEST_CASE("maps that no console reads can be left undecoded, and are still looked for") {
    ModelFolder folder;
    folder.write_png("a.png", {white});
    const auto file =
        folder.write("a.gltf", gltf_triangle().json(R"('textures':[{'source':0},{'source':1},{'source':2}],
        'images':[{'uri':'a.png'},{'uri':'a.png'},{'uri':'gone.png'}],
        'materials':[{'normalTexture':{'index':0},'occlusionTexture':{'index':1}},
                     {'normalTexture':{'index':2},'emissiveTexture':{'index':1}}])"));
    const Model model = load_model(file, {.physical_maps = false});
    CHECK(!model.materials.at(0).material.physical.normal.texture);
    CHECK(model.materials.at(1).material.emissive_map.texture);
    check_warning(model, "gone.png");
}

TEST_CASE("a glTF whose texture is missing or broken still loads, and says which") {
    ModelFolder folder;
    folder.write("cut.png", png_bytes({white, white}).substr(0, 40));
    folder.write("empty.png", "");
    folder.write("folder.png/inside", "");
    const auto check_image = [&](const std::string& image, const std::string& mention) {
        const Model model = folder.load("a.gltf", gltf_triangle().json(R"('nodes':[{'mesh':0}],
            'meshes':[{'primitives':[{'attributes':{'POSITION':0},'material':0}]}],'textures':[{'source':0}],
            'materials':[{'pbrMetallicRoughness':{'baseColorTexture':{'index':0}},
                          'emissiveFactor':[1,1,1],'emissiveTexture':{'index':0}}],'images':[{)" +
                                                                       image + "}]"));
        check_warning(model, mention);
        CHECK(model.triangle_count() == 1);
        CHECK(!model.materials.at(0).material.map.texture);
        CHECK(model.materials[0].material.emissive == Rgb8{});
    };
    check_image("'uri':'not%20here.png'", "\"not here.png\" is missing");
    check_image("'uri':'cut.png'", "\"cut.png\" is left out");
    check_image("'uri':'empty.png'", "\"empty.png\" is left out");
    check_image("'uri':'folder.png'", "\"folder.png\" is missing");
    check_image("'uri':'data:image/png;base64,!'", "\"image 0\" is left out");
    check_image("'name':'bark','bufferView':5", "\"bark\" is left out");
}

}  // namespace
}  // namespace rr::test
