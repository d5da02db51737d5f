// The switches of Look, each by itself.

#include <numbers>
#include <set>

#include <retroraster/kit/psx_renderer.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

void add_triangle(Scene& scene, const std::array<glm::vec3, 3>& corners, const Material& material,
                  const Transform& transform = {}) {
    const std::array<std::uint16_t, 3> indices{0, 1, 2};
    scene.add(Geometry{.positions = corners, .indices = indices}, material, transform);
}

/// How many of `steps` slides by `step` units change the picture of a triangle.
int changes_while_sliding(Stage& stage, const Material& material, int steps, float step, float behind = 0) {
    int changes = 0;
    Image<Rgba8> last;
    for (int i = 0; i <= steps; ++i) {
        stage.scene.clear();
        add_triangle(stage.scene, {{{64, -16, 0}, {17, -113, 0}, {131, -95, 0}}}, material,
                     {.position = {64.05F + static_cast<float>(i) * step, -64.2F, -behind}});
        Image<Rgba8> shot = stage.shot();
        changes += i > 0 && shot != last ? 1 : 0;
        last = std::move(shot);
    }
    return changes;
}

TEST_CASE("a snapped triangle stands still and then jumps, and an unsnapped one glides") {
    Stage stage(Console::psx);
    // Each of its three corners jumps once a pixel, and the GTE's rounding may part them by a frame.
    const int jumps = changes_while_sliding(stage, unlit(paint::red), 40, 0.1F);
    CHECK(jumps >= 4);
    CHECK(jumps <= 12);
    stage.renderer->set_look({.snap_vertices = false});
    CHECK(changes_while_sliding(stage, unlit(paint::red), 40, 0.1F) == 40);
}

TEST_CASE("jitter's jumps halve when its steps or the distance double") {
    for (const Console console : both_consoles) {
        Stage stage(console, {320, 240}, {.snap_vertices = false, .dither = false});
        const auto jump = [&](float jitter, float behind) {
            Material material = unlit(paint::red);
            material.jitter = jitter;
            std::set<int> left_edges;
            for (int x = 0; x < 64; x += 2) {
                stage.scene.clear();
                stage.scene.add(Mesh(shapes::box({64, 64, 0})), material,
                                {.position = {200 + x, -120, -behind}});
                const Image<Rgba8> shot = stage.shot();
                const auto row = shot.view().row(120);
                left_edges.insert(static_cast<int>(std::ranges::find(row, paint::red) - row.begin()));
            }
            return (*left_edges.rbegin() - *left_edges.begin()) / static_cast<double>(left_edges.size() - 1);
        };
        CHECK(jump(1.0F / 16, 0) == doctest::Approx(16).epsilon(0.05));
        CHECK(jump(1.0F / 8, 0) == doctest::Approx(8).epsilon(0.05));
        CHECK(jump(1.0F / 16, stage.distance()) == doctest::Approx(8).epsilon(0.05));
        stage.renderer->set_look({.snap_vertices = false, .dither = false, .jitter = 1.0F / 16});
        CHECK(jump(0, 0) == doctest::Approx(16).epsilon(0.05));
    }
}

TEST_CASE("midway along an edge from depth 1 to 3, u is a half, or in perspective a quarter") {
    Image<Rgba8> ramp({256, 32});
    for (int y = 0; y < 32; ++y) {
        for (int x = 0; x < 256; ++x) {
            ramp(x, y) = {static_cast<std::uint8_t>(x), 0, 0};
        }
    }
    const auto u_midway = [&](const Look& look) {
        Stage stage(Console::psx, {320, 240}, look);
        stage.scene.camera = {.position = {0, 0, 0}, .target = {0, 0, -1}};
        const std::array<glm::vec3, 4> corners{
            {{-0.5F, 0.2F, -1}, {1.5F, 0.6F, -3}, {-0.5F, -0.2F, -1}, {1.5F, -0.6F, -3}}};
        const std::array<glm::vec2, 4> uvs{{{0, 0}, {1, 0}, {0, 1}, {1, 1}}};
        const std::array<std::uint16_t, 6> indices{0, 2, 1, 1, 2, 3};
        stage.scene.add(Geometry{corners, {}, uvs, {}, indices}, unlit(Texture(ramp)));
        return stage.shot()(160, 120).r / 255.0;
    };
    CHECK(std::abs(u_midway({.subdivision = false, .dither = false}) - 0.5) < 0.04);
    CHECK(std::abs(u_midway({.affine_textures = false, .subdivision = false, .dither = false}) - 0.25) <
          0.04);
    CHECK(std::abs(u_midway({.dither = false}) - 0.25) < 0.04);
}

TEST_CASE("crossing triangles swap whole in the ordering table, and meet along a line with a Z buffer") {
    const auto pair_of = [](bool ordering_table, float shift) {
        Stage stage(Console::psx, {320, 240},
                    {.ordering_table = ordering_table, .subdivision = false, .dither = false});
        add_triangle(stage.scene, {{{40, -40, 20}, {160, -220, 0}, {280, -40, -20}}}, unlit(paint::red));
        add_triangle(stage.scene, {{{40, -40, -20}, {160, -220, 0}, {280, -40, 20}}}, unlit(paint::green),
                     {.position = {0, 0, shift}});
        const Image<Rgba8> shot = stage.shot();
        return std::array{shot(120, 80), shot(200, 80)};
    };
    CHECK(pair_of(true, -1) == std::array{paint::red, paint::red});
    CHECK(pair_of(true, 1) == std::array{paint::green, paint::green});
    CHECK(pair_of(false, 1) == std::array{paint::red, paint::green});
}

TEST_CASE("dither breaks up a level between two of the console's, but never a sprite's") {
    for (const bool dither : {false, true}) {
        Stage stage(Console::psx, {64, 32}, {.dither = dither});
        stage.add_card({0, 0, 32, 32}, unlit({128, 128, 128}));
        stage.scene.add(Sprite{.position = {32, 0}, .size = glm::vec2(32), .color = {128, 128, 128}});
        const Image<Rgba8> shot = stage.shot();
        CHECK(count_of(shot.view().crop({0, 0, 32, 32}), {132, 132, 132}) == (dither ? 512 : 1024));
        CHECK(count_of(shot.view().crop({32, 0, 64, 32}), {132, 132, 132}) == 1024);
    }
}

/// Cards on whole pixels, at their own depths, that do not overlap.
void add_patchwork(Stage& stage, std::uint32_t seed) {
    rr::Random random(seed);
    stage.scene.ambient = {90, 80, 70};
    stage.scene.lights = {{}, {.kind = Light::Kind::point, .position = {100, -80, 50}, .half_distance = 90}};
    stage.scene.fog = Fog{{90, 120, 200}, stage.distance() + 50, stage.distance() + 400};
    for (int cell = 0; cell < 20; ++cell) {
        Material material{.color = {255, 220, 200, static_cast<std::uint8_t>(cell % 7 == 0 ? 140 : 255)},
                          .blending = static_cast<Blending>(cell % 5)};
        if (cell % 4 != 0) {
            const Size size{8 << random.below(6), 20 + random.below(200)};
            material.map = {Texture(speckled(size, random.next())), static_cast<Wrap>(cell % 3)};
        }
        // The outer ones reach far past the screen, so that they are clipped.
        const Rect area{cell % 5 == 0 ? -900 : cell % 5 * 64 + random.below(9),
                        cell / 5 * 60 + random.below(9), cell % 5 * 64 + 64 - random.below(9),
                        cell / 5 * 60 + 60 - random.below(9)};
        stage.add_card(area, material, {0, 0}, {1, 1}, random.between(0, 300));
    }
}

TEST_CASE("on whole-pixel, screen-parallel cards the sub-pixel, perspective and Z switches change no byte") {
    for (std::uint32_t seed = 0; seed < 4; ++seed) {
        Stage stage(Console::psx, {320, 240}, {});
        add_patchwork(stage, seed);
        const Image<Rgba8> hardware = stage.shot();
        CHECK(count_of(hardware, paint::magenta) < 320 * 240 / 2);
        for (int switches = 1; switches < 8; ++switches) {
            INFO("seed ", seed, " switches ", switches);
            stage.renderer->set_look({(switches & 1) == 0, (switches & 2) == 0, (switches & 4) == 0});
            CHECK_SAME_PIXELS(stage.shot(), hardware);
        }
    }
}

TEST_CASE("any resolution and shape of pixel keeps the picture's proportions") {
    for (const Console console : both_consoles) {
        Stage stage(console);
        stage.scene.camera = {};
        stage.scene.add(Mesh(shapes::box({2, 2, 0})), unlit(paint::red));
        for (const auto& [size, aspect] : {std::pair<Size, Aspect>{{320, 240}, {16, 9}},
                                           {{512, 240}, {4, 3}},
                                           {{101, 77}, {}},
                                           {{640, 480}, {}},
                                           {{2600, 1100}, {}}}) {
            stage.renderer->resize(size, aspect);
            const Image<Rgba8> shot = stage.shot();
            REQUIRE(shot.size() == size);
            const double height = size.height / (5 * std::tan(25 * std::numbers::pi / 180));
            const double stretch =
                aspect.width == 0 ? 1 : 1.0 * aspect.width * size.height / aspect.height / size.width;
            const auto across = static_cast<double>(count_of(
                shot.view().crop({0, size.height / 2, size.width, size.height / 2 + 1}), paint::red));
            INFO(console_name(console), " ", size.width);
            CHECK(std::abs(across - height / stretch) <= 1);
            CHECK(std::abs(static_cast<double>(count_of(shot, paint::red)) / across - height) <= 1);
        }
    }
}

TEST_CASE("the default PlayStation frame is made of GP0 words that play back") {
    auto made = std::make_unique<PsxRenderer>();
    psx::Gpu& gpu = made->gpu();
    Stage stage(std::move(made));
    add_patchwork(stage, 1);
    stage.scene.add(Mesh(shapes::sphere(40)), {}, {.position = {160, -120, 30}}, {.outline = Outline{}});
    stage.scene.add_text("Recorded", {10, 10}, {.scale = 2});
    gpu.start_recording();
    const Image<Rgba8> shot = stage.shot();
    psx::Gpu other;
    const psx::Recording recording = gpu.stop_recording();
    psx::Player(recording, other).play_rest();
    CHECK_SAME_PIXELS(other.scan_out(), shot);
}

}  // namespace
}  // namespace rr::test
