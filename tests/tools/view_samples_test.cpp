// The sample assets of the outside data, loaded and drawn as `retroraster view` does.

#include <doctest/doctest.h>

#include <algorithm>
#include <array>
#include <set>

#include <retroraster/assets/image_file.hpp>
#include <retroraster/assets/model_file.hpp>
#include <retroraster/testing/doctest.hpp>

#include "command/view/model_viewer.hpp"
#include "support/shared_data.hpp"
#include "support/silhouette.hpp"

namespace rr::test {
namespace {

struct SampleModel {
    const char* file;
    std::size_t triangles;
    std::size_t clips;
    std::size_t color_textures;
};

/// Counted from the files' own JSON and face statements, without the loaders.
constexpr auto sample_models = std::to_array<SampleModel>({
    {"gltf/fox/Fox.gltf", 576, 3, 1},
    {"gltf/graveyard/arch_gate.gltf", 868, 0, 1},
    {"gltf/graveyard/crypt.gltf", 952, 0, 1},
    {"gltf/graveyard/fence.gltf", 380, 0, 1},
    {"gltf/graveyard/floor_dirt.gltf", 120, 0, 1},
    {"gltf/graveyard/gravestone.gltf", 271, 0, 1},
    {"gltf/graveyard/lantern_standing.gltf", 264, 0, 1},
    {"gltf/graveyard/tree_dead_large.gltf", 256, 0, 1},
    {"gltf/greenman/greenman.glb", 356, 4, 1},
    {"gltf/greenman/greenman_sword.glb", 74, 0, 1},
    {"gltf/kenney/character.glb", 550, 4, 1},
    {"gltf/kenney/cloud.glb", 204, 0, 1},
    {"gltf/kenney/flag.glb", 132, 0, 1},
    {"gltf/kenney/platform-grass-large-round.glb", 124, 0, 1},
    {"gltf/khronos/AlphaBlendModeTest.glb", 61, 0, 2},
    {"gltf/khronos/AnimatedMorphCube.glb", 12, 1, 0},
    {"gltf/khronos/BoxInterleaved.glb", 12, 0, 0},
    {"gltf/khronos/Cameras.gltf", 2, 0, 0},
    {"gltf/khronos/InterpolationTest.glb", 110, 9, 1},
    {"gltf/khronos/NegativeScaleTest.glb", 7724, 0, 2},
    {"gltf/khronos/RiggedFigure.glb", 256, 1, 0},
    {"gltf/khronos/SimpleSparseAccessor.gltf", 12, 0, 0},
    {"gltf/khronos/TextureCoordinateTest.glb", 10, 0, 1},
    {"gltf/khronos/TextureSettingsTest.glb", 72, 0, 3},
    {"gltf/khronos/TextureTransformTest/TextureTransformTest.gltf", 24, 0, 5},
    {"gltf/khronos/TriangleWithoutIndices.gltf", 1, 0, 0},
    {"gltf/khronos/VertexColorTest.glb", 36, 0, 2},
    {"gltf/primitive_modes/Mesh_PrimitiveMode_04.gltf", 2, 0, 0},
    {"gltf/primitive_modes/Mesh_PrimitiveMode_12.gltf", 2, 0, 0},
    {"gltf/psx_style/crystal.gltf", 91, 0, 0},
    {"gltf/robot/robot.glb", 3238, 14, 0},
    {"gltf/uri_spaces/CubeImageUriSpaces.gltf", 12, 0, 1},
    {"obj/cube-vertexcol.obj", 12, 0, 0},
    {"obj/graveyard/crypt.obj", 952, 0, 1},
    {"obj/issue-319-002.obj", 14, 0, 0},
    {"obj/negative_indices.obj", 12, 0, 0},
    {"obj/rabbit.obj", 1252, 0, 0},
    {"obj/spaces/cube with white spaces.obj", 12, 0, 1},
    {"obj/wallhole.obj", 66, 0, 0},
});

cli::Exhibit load_sample(const std::filesystem::path& file) {
    return cli::Exhibit::load(shared_path("assets") / file, {});
}

Image<Rgba8> draw_sample(const cli::Exhibit& sample, Console console, Look look = cli::ViewOptions{}.look) {
    cli::ModelViewer viewer(
        sample, {.file = {}, .console = console, .size = Size{320, 240}, .look = look, .clip = "none"},
        {.threads = 1});
    return Image<Rgba8>(viewer.draw());
}

std::ptrdiff_t count_pixels(const Image<Rgba8>& frame, auto matches) {
    return std::ranges::count_if(frame.pixels(), matches);
}

void change_materials(Model& model, auto change) {
    for (ModelMaterial& entry : model.materials) {
        change(entry.material);
    }
}

/// The pixels of `psx` that resemble none of `gx` nearby. The PlayStation moves vertices by up to a pixel and
/// texels by up to half their size, and rounds alpha to halves.
int count_unlike_pixels(const Image<Rgba8>& psx, const Image<Rgba8>& gx) {
    constexpr int reach = 3;
    constexpr int levels = 64;
    int count = 0;
    for (int y = 0; y < psx.height(); ++y) {
        for (int x = 0; x < psx.width(); ++x) {
            const auto resembles = [own = psx(x, y)](Rgba8 other) {
                return std::max({std::abs(own.r - other.r), std::abs(own.g - other.g),
                                 std::abs(own.b - other.b)}) <= levels;
            };
            const auto nearby = gx.view().crop({x - reach, y - reach, x + reach + 1, y + reach + 1});
            bool found = false;
            for (int row = 0; row < nearby.height() && !found; ++row) {
                found = std::ranges::any_of(nearby.row(row), resembles);
            }
            count += found ? 0 : 1;
        }
    }
    return count;
}

/// The two consoles draw in wholly different ways, so each checks the other.
void check_both_consoles(cli::Exhibit sample) {
    change_materials(sample.model, [](Material& material) { material.map.smooth = false; });
    const Image<Rgba8> gx = draw_sample(sample, Console::gx);
    const Image<Rgba8> psx = draw_sample(sample, Console::psx);
    for (const Rect& shown : {silhouette(gx), silhouette(psx)}) {
        CHECK(Rect{4, 4, 316, 236}.contains(shown));
        CHECK((shown.width() > 270 || shown.height() > 200));
    }
    const auto covered = count_pixels(gx, [&](Rgba8 pixel) { return pixel != gx(0, 0); });
    CHECK(count_unlike_pixels(psx, gx) <= covered / 50);
}

TEST_CASE("every sample model holds what its file says, and shows alike on both consoles" *
          needs_shared("assets")) {
    for (const SampleModel& expected : sample_models) {
        const std::string file = expected.file;
        CAPTURE(file);
        const cli::Exhibit sample = load_sample(file);
        const Model& model = sample.model;
        CHECK(model.triangle_count() == expected.triangles);
        CHECK(model.clips.size() == expected.clips);
        CHECK(model.warnings.size() == (file == "obj/wallhole.obj" ? 1 : 0));
        std::set<const void*> textures{nullptr};
        for (const ModelMaterial& material : model.materials) {
            textures.insert(material.material.map.texture.identity());
        }
        CHECK(textures.size() - 1 == expected.color_textures);
        check_both_consoles(sample);
    }
}

TEST_CASE("every sample picture shows alike on both consoles" * needs_shared("assets")) {
    int count = 0;
    for (const char* folder : {"png", "tim"}) {
        for (const auto& entry : std::filesystem::directory_iterator(shared_path("assets") / folder)) {
            CAPTURE(entry.path().string());
            check_both_consoles(load_sample(entry.path()));
            ++count;
        }
    }
    CHECK(count >= 19);
}

TEST_CASE("the sample TIMs match the PNG that they were made from" * needs_shared("assets")) {
    const auto solid_part = [original =
                                 load_image(shared_path("assets/tim/image.png"))](const std::string& file) {
        Image<Rgba8> image = load_image(shared_path("assets/tim") / file);
        REQUIRE(image.size() == original.size());
        std::ranges::transform(image.pixels(), original.pixels(), image.pixels().begin(),
                               [](Rgba8 pixel, Rgba8 source) { return source.a == 255 ? pixel : Rgba8{}; });
        return image;
    };
    CHECK_SAME_PIXELS(solid_part("24bpp.tim"), solid_part("image.png"));
    CHECK_SAME_PIXELS(solid_part("16bpp.tim"), solid_part("image.png"), {.levels = 7});
}

TEST_CASE("one model as OBJ and as glTF gives one picture" * needs_shared("assets")) {
    cli::Exhibit obj = load_sample("obj/graveyard/crypt.obj");
    cli::Exhibit gltf = load_sample("gltf/graveyard/crypt.gltf");
    // The files themselves differ in 92 normals, and only the glTF can say that it is one-sided.
    for (Model* model : {&obj.model, &gltf.model}) {
        change_materials(*model, [](Material& material) {
            material.lit = false;
            material.two_sided = false;
        });
    }
    for (const Console console : {Console::psx, Console::gx}) {
        // The OBJ's numbers have six decimals, which can tip a pixel at an edge.
        CHECK_SAME_PIXELS(draw_sample(obj, console), draw_sample(gltf, console), {.levels = 8, .pixels = 20});
    }
}

TEST_CASE("Khronos's test cards show their green marks of success, and no red ones" *
          needs_shared("assets")) {
    for (const std::string card : {"NegativeScaleTest.glb", "TextureSettingsTest.glb"}) {
        CAPTURE(card);
        const cli::Exhibit sample = load_sample("gltf/khronos/" + card);
        for (const Image<Rgba8>& frame : {draw_sample(sample, Console::gx), draw_sample(sample, Console::psx),
                                          draw_sample(sample, Console::psx, {})}) {
            CHECK(count_pixels(frame, [](Rgba8 pixel) {
                      return pixel.g > pixel.r + 80 && pixel.g > pixel.b + 80;
                  }) > 200);
            CHECK(count_pixels(frame, [](Rgba8 pixel) { return pixel.r > pixel.g + 60; }) == 0);
        }
    }
}

TEST_CASE("Khronos's texture transform card shows its offset squares without a seam" *
          needs_shared("assets")) {
    const cli::Exhibit sample = load_sample("gltf/khronos/TextureTransformTest/TextureTransformTest.gltf");
    for (const Image<Rgba8>& frame : {draw_sample(sample, Console::gx), draw_sample(sample, Console::psx),
                                      draw_sample(sample, Console::psx, {})}) {
        // Near the top left corners, which are green, blue and cyan if the offsets are applied.
        CHECK((frame(24, 30).g > 150 && frame(24, 30).r < 30 && frame(24, 30).b < 30));
        CHECK((frame(124, 30).b > 150 && frame(124, 30).g < 30));
        const Image<Rgba8> corner(frame.view().crop({220, 28, 244, 48}));
        CHECK(count_pixels(corner,
                           [](Rgba8 pixel) { return pixel.r > 30 || pixel.g < 150 || pixel.b < 150; }) == 0);
    }
}

}  // namespace
}  // namespace rr::test
