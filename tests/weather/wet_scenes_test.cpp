#include <doctest/doctest.h>

#include <retroraster/kit/pose.hpp>

#include "support/model_files.hpp"
#include "support/wet_stage.hpp"

namespace rr::test {
namespace {

/// A level triangle round the origin, with a glTF material's members.
Model level_gltf(std::string_view material) {
    GltfText gltf = gltf_triangle();
    gltf.floats({0, 0, 1, 0, 0, 1}, "VEC2", 3);
    ModelFolder folder;
    return folder.load(
        "a.gltf",
        gltf.json(R"('meshes':[{'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':1},'material':0}]}],
        'nodes':[{'mesh':0,'translation':[-5,0,5],'rotation':[-0.70711,0,0,0.70711],'scale':[20,20,20]}],
        'textures':[{'source':0}],'images':[{'uri':')" +
                  data_uri("image/png", png_bytes({{0, 255, 0, 255}})) + "'}],'materials':[{" +
                  std::string(material) + "}]"));
}

TEST_CASE("a model from a glTF file gets wet as its materials suggest, with no authoring") {
    WetStage& stage = WetStage::fresh();
    struct Change {
        float light, roughness, foliage;
    };
    const auto soak = [&](std::string_view material) {
        stage.scene.clear();
        stage.scene.add(level_gltf(material));
        stage.weather.wetness = 0;
        const WetPixel dry = stage.shoot()[0];
        stage.weather.wetness = 1;
        stage.cut();
        const WetPixel wet = stage.shoot()[0];
        REQUIRE(wet.wetness == 1);
        return Change{wet.albedo.x / dry.albedo.x, wet.roughness / dry.roughness, wet.foliage};
    };
    const std::string grey = "'pbrMetallicRoughness':{'baseColorFactor':[0.4,0.4,0.4,1]";
    const Change plaster = soak(grey + ",'metallicFactor':0}");
    CHECK(plaster.light < 0.45F);
    CHECK(plaster.roughness < 0.4F);
    // Both factors are 1 unless they are given, and the map says that it is rough and no metal.
    CHECK(soak(grey + ",'metallicRoughnessTexture':{'index':0}}").light == doctest::Approx(plaster.light));
    for (const std::string& sealed : {grey + "}", grey + ",'metallicFactor':0,'roughnessFactor':0.3}"}) {
        const Change change = soak(sealed);
        CHECK(change.light > 0.95F);
        CHECK(change.roughness < 0.3F);
    }
    CHECK(plaster.foliage == 0);
    CHECK(soak(grey + ",'metallicFactor':0},'alphaMode':'MASK','doubleSided':true").foliage == 1);
}

TEST_CASE("a scene drawn over another is sheltered by the first, and shelters nothing") {
    for (const bool perspective : {true, false}) {
        CAPTURE(perspective);
        WetStage& stage = WetStage::fresh();
        stage.add_floor(made_of(Substance::soil));
        stage.add_box({20, 0.05F, 20}, {-10, 3, 0}, made_of(Substance::metal));
        if (!perspective) {
            stage.scene.camera.orthographic_height = 4.0F;
        }
        Scene guest;
        guest.camera = stage.scene.camera;
        guest.add(Mesh(shapes::plane({9, 1})), made_of(Substance::wood), {.position = {0, 0.2F, 1}});
        guest.add(Mesh(shapes::plane({20, 20})), made_of(Substance::metal), {.position = {10, 3, 0}});
        for (int frame = 0; frame < 2; ++frame) {
            stage.shoot_under(guest);
            CHECK(stage.at({1, 0.2F, 1}).position.y == doctest::Approx(-1.8F).epsilon(0.01));
            CHECK(stage.at({-1, 0.2F, 1}).untouched);
            CHECK(stage.at({1, 0.2F, 1}).wetness == 1);
            CHECK(stage.at({-1, 0, -1}).untouched);
            CHECK(stage.at({1, 0, -1}).wetness == 1);
        }
        // Nothing would average a dither that changed.
        Scene cover;
        cover.camera = guest.camera;
        cover.add(Mesh(shapes::plane({9, 9})), made_of(Substance::wood), {.position = {0, 0.2F, 0}});
        stage.antialias(true);
        const std::vector<WetPixel> first = stage.shoot_under(cover);
        CHECK(stage.shoot_under(cover) == first);
        stage.antialias(false);
    }
}

TEST_CASE(
    "rain gets beneath a lamp shade and up to the foot of a crate, but not beneath a stool or a porch") {
    WetStage& stage = WetStage::fresh();
    const auto wetness_beneath = [&](float side, float height) {
        stage.scene.clear();
        stage.add_floor(made_of(Substance::soil));
        stage.add_box({side, 0.1F, side}, {0, height, 0}, made_of(Substance::metal));
        stage.look({0, 0, 0}, {0, 0.3F, 0}, 0.2F);
        stage.cut();
        stage.shoot();
        return stage.mean(&WetPixel::wetness);
    };
    CHECK(wetness_beneath(0.6F, 4) > 0.98F);
    CHECK(wetness_beneath(0.6F, 0.5F) < 0.02F);
    CHECK(wetness_beneath(2, 4) < 0.02F);

    stage.scene.clear();
    stage.add_floor(made_of(Substance::soil));
    stage.add_box({1, 1, 1}, {-0.5F, 0.5F, 0}, made_of(Substance::wood));
    stage.look({0.05F, 0, 0}, {0, 0.3F, 0}, 0.09F);
    stage.cut();
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) > 0.9F);
}

TEST_CASE("a skinned character leaves no dry patch, but a skinned awning does") {
    WetStage& stage = WetStage::fresh();
    const auto wetness_beneath = [&](float side) {
        MeshData back = shapes::box({side, 0.1F, side});
        back.joints.assign(back.positions.size(), {.weights = {1, 0, 0, 0}});
        const Model model{.nodes = {{.parts = {{Mesh(back)}}, .skin = 0}},
                          .materials = {{}},
                          .skins = {{.joints = {0}, .inverse_binds = {glm::mat4(1)}}}};
        stage.scene.clear();
        stage.add_floor(made_of(Substance::soil));
        stage.scene.add(Pose(model), {.position = {0, 0.5F, 0}});
        stage.look({0, 0, 0}, {0, 0.3F, 0}, 0.2F);
        stage.cut();
        stage.shoot();
        return stage.mean(&WetPixel::wetness);
    };
    CHECK(wetness_beneath(1.5F) > 0.98F);
    CHECK(wetness_beneath(5) < 0.02F);
}

TEST_CASE("water seeps over the ground beneath a cart, but not beneath a roof") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::terrain));
    stage.add_box({4, 0.1F, 9}, {-2, 1, 0}, made_of(Substance::wood));
    stage.add_box({4, 0.1F, 9}, {2, 2.5F, 0}, made_of(Substance::wood));
    stage.look({0, 0, 0}, {0, 0.8F, 0}, 3);
    stage.shoot();
    CHECK(stage.at({-1, 0, 0}).exposure > 0.4F);
    CHECK(stage.at({-1, 0, 0}).exposure < 0.8F);
    CHECK(stage.at({1, 0, 0}).untouched);
}

TEST_CASE(
    "packed ground holds sheets of water and open ground drains, while a far hillside keeps its colour") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::terrain));
    stage.wetting.set_ground({.porosity = 0.5F});
    stage.look({0, 0, 0}, {0, 5, 0}, 10);
    const auto sheets = [&](float wetness) {
        stage.weather.wetness = wetness;
        stage.shoot();
        return stage.mean([](const WetPixel& pixel) { return pixel.roughness < 0.2F; });
    };
    CHECK(sheets(0.4F) < 0.02F);
    const float soaked = sheets(1);
    CHECK(soaked > 0.25F);
    CHECK(soaked < 0.75F);
    stage.wetting.set_ground({});
    stage.shoot();
    CHECK(stage.mean([](const WetPixel& pixel) { return pixel.roughness < 0.7F; }) == 0);

    stage.scene.clear();
    stage.add_floor(made_of(Substance::soil));
    const WetPixel near = stage.shoot()[0];
    stage.look({0, 0, 0}, {0, 300, 0}, 100);
    stage.scene.camera.far_depth = 1000;
    const WetPixel far = stage.shoot()[0];
    CHECK(far.wetness == 1);
    CHECK(far.albedo.y > 2 * near.albedo.y);
    CHECK(far.roughness == doctest::Approx(0.9F));
}

}  // namespace
}  // namespace rr::test
