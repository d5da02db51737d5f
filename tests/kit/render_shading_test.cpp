// Lights, fog, glow, outlines and shadows on both consoles.

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/errors.hpp"
#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

/// The PlayStation drops 3 bits, which widen to up to 7 levels either way; the GameCube's doubled light
/// has 7.
int shading_tolerance(Console console) {
    return console == Console::psx ? 10 : 5;
}

glm::vec3 light_on(const Scene& scene, glm::vec3 point, glm::vec3 normal) {
    glm::vec3 sum(scene.ambient.r, scene.ambient.g, scene.ambient.b);
    for (const Light& light : scene.lights) {
        const glm::vec3 shining = glm::normalize(light.direction);
        glm::vec3 towards = -shining;
        float strength = light.intensity;
        if (light.kind != Light::Kind::directional) {
            towards = glm::normalize(light.position - point);
            strength /= 1 + std::pow(glm::distance(light.position, point) / light.half_distance, 2.0F);
        }
        if (light.kind == Light::Kind::spot) {
            const float edge = std::cos(light.cone * std::numbers::pi_v<float> / 180);
            strength *= std::max((glm::dot(-towards, shining) - edge) / (1 - edge), 0.0F);
        }
        sum += glm::vec3(light.color.r, light.color.g, light.color.b) * strength *
               std::max(glm::dot(towards, normal), 0.0F);
    }
    return sum / 255.0F;
}

Rgba8 clamped_color(glm::vec3 levels) {
    const glm::vec<3, std::uint8_t> held(glm::clamp(levels + 0.5F, 0.0F, 255.0F));
    return {held.x, held.y, held.z};
}

Light any_light(rr::Random& random) {
    const auto level = [&] { return static_cast<std::uint8_t>(random.below(256)); };
    return {static_cast<Light::Kind>(random.below(3)),
            {level(), level(), level()},
            random.between(0.1F, 0.5F),
            {random.between(0, 128), random.between(-96, 0), random.between(30, 60)},
            {random.between(-1, 1), random.between(-1, 1), -1},
            random.between(40, 90),
            random.between(40, 80)};
}

TEST_CASE("directional, point and spot lights follow their formulas") {
    rr::Random random(3);
    const Mesh wall(shapes::plane({1, 1}, {64, 48}));
    const Rgba8 base{198, 165, 132};
    const Texture texture(Image<Rgba8>({8, 8}, base));
    for (const Console console : both_consoles) {
        Stage stage(console, {128, 96});
        stage.scene.ambient = {30, 40, 50};
        for (int round = 0; round < 16; ++round) {
            stage.scene.lights.resize(1 + round % 8);
            std::ranges::generate(stage.scene.lights, [&] { return any_light(random); });
            const bool from_behind = round % 3 == 0;
            Material material = round % 2 == 0 ? Material{.color = base} : Material{.map = {texture}};
            material.two_sided = from_behind;
            stage.scene.clear();
            stage.scene.add(
                wall, material,
                {{64, -48, 0}, turn(from_behind ? -1.5707964F : 1.5707964F, {1, 0, 0}), {128, 3, 96}});
            const Image<Rgba8> shot = stage.shot();
            int worst = 0;
            for (int y = 2; y < 96; y += 6) {
                for (int x = 2; x < 128; x += 6) {
                    const glm::vec3 light = glm::min(light_on(stage.scene, {x, -y, 0}, {0, 0, 1}), 2.0F);
                    worst = std::max(
                        worst, distance_between(shot(x, y),
                                                clamped_color(light * glm::vec3(base.r, base.g, base.b))));
                }
            }
            INFO(console_name(console), " round ", round);
            CHECK(worst <= shading_tolerance(console));
        }
    }
}

TEST_CASE("normals follow a squashed shape") {
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 64});
        stage.scene.lights = {{.direction = {0, 0, -1}}};
        const Mesh slope(
            shapes::transformed(shapes::plane({20, 20}), {.rotation = turn(0.7853982F, {1, 0, 0})}));
        stage.scene.add(slope, {}, {.position = {32, -32, 0}, .scale = {1, 2, 1}});
        CHECK(distance_between(stage.shot()(32, 32), clamped_color(glm::vec3(255 * 2 / std::sqrt(5.0F)))) <=
              shading_tolerance(console));
    }
}

TEST_CASE("of many lights, each surface takes those that reach it most") {
    for (const Console console : both_consoles) {
        Stage stage(console, {320, 32});
        for (int i = 0; i < 20; ++i) {
            stage.scene.lights.push_back({Light::Kind::point,
                                          i % 2 == 0 ? paint::red.rgb() : paint::green.rgb(),
                                          9,
                                          {16 * i + 8, -16, 2},
                                          {},
                                          1});
            stage.add_card({16 * i + 7, 15, 16 * i + 9, 17}, {});
        }
        const Image<Rgba8> shot = stage.shot();
        for (int i = 0; i < 20; ++i) {
            CHECK(distance_between(shot(16 * i + 8, 16), i % 2 == 0 ? paint::red : paint::green) <= 16);
        }
    }
}

TEST_CASE("fog takes plain, textured and cut-out surfaces to its colour, however bright") {
    Image<Rgba8> leaf({32, 32}, {33, 99, 33});
    std::ranges::fill(leaf.pixels().first(32 * 16), Rgba8{0, 0, 0, 0});
    const Texture texture(leaf);
    for (const Console console : both_consoles) {
        for (const float share : {0.0F, 0.25F, 0.6F, 1.5F}) {
            Stage stage(console, {128, 32});
            stage.scene.fog = Fog{{206, 222, 255}, stage.distance(), stage.distance() + 100};
            stage.add_card({0, 0, 32, 32}, unlit({33, 99, 33}), {0, 0}, {1, 1}, 100 * share);
            stage.add_card({32, 0, 64, 32}, unlit(texture), {0, 0}, {1, 1}, 100 * share);
            stage.add_card({64, 0, 96, 32}, unlit(texture, Wrap::clamp, Blending::cutout), {0, 0}, {1, 1},
                           100 * share);
            stage.add_card({96, 0, 128, 32}, {.color = paint::red, .lit = false, .fogged = false}, {}, {},
                           100 * share);
            const Image<Rgba8> shot = stage.shot();
            const Rgba8 expected = clamped_color(
                glm::mix(glm::vec3(33, 99, 33), glm::vec3(206, 222, 255), std::min(share, 1.0F)));
            INFO(console_name(console), " ", share);
            // The PlayStation's two passes each drop 3 bits.
            for (const int x : {16, 48, 80}) {
                CHECK(distance_between(shot(x, 24), expected) <= (console == Console::psx ? 14 : 2));
            }
            CHECK(shot(80, 8) == paint::magenta);
            CHECK(shot(112, 8) == paint::red);
        }
    }
}

TEST_CASE("fog reaches a textured surface that blends, as far as it is there") {
    const Texture water(Image<Rgba8>({8, 8}, paint::blue));
    const Texture thin_water(Image<Rgba8>({8, 8}, {0, 0, 255, 128}));
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 32});
        stage.scene.background = {};
        stage.scene.fog = Fog{{255, 198, 132}, 1, 2};
        Material faded = unlit(water, Wrap::repeat, Blending::alpha);
        faded.color.a = 128;
        stage.add_card({0, 0, 32, 32}, faded);
        stage.add_card({32, 0, 64, 32}, unlit(thin_water, Wrap::repeat, Blending::alpha));
        const Image<Rgba8> shot = stage.shot();
        CHECK(distance_between(shot(16, 16), {128, 99, 66}) <= 8);
        CHECK(distance_between(shot(48, 16), {128, 99, 66}) <= 8);
    }
}

TEST_CASE("emissive colour and its map show in the dark") {
    const Image<Rgba8> glow = speckled({32, 32}, 8);
    for (const Console console : both_consoles) {
        Stage stage(console, {64, 32});
        stage.add_card({0, 0, 32, 32}, {.emissive = {255, 255, 255},
                                        .emissive_map = {.texture = Texture(glow), .smooth = false}});
        stage.add_card({32, 0, 64, 32}, {.emissive = {0, 255, 0}});
        const Image<Rgba8> shot = stage.shot();
        CHECK_SAME_PIXELS(shot.view().crop({0, 0, 32, 32}), glow);
        CHECK(shot(48, 16) == paint::green);
    }
}

TEST_CASE("an outline is a ring of its width at any distance, and leaves the shape alone") {
    const Mesh ball(shapes::faceted(shapes::icosphere(1, 3)));
    for (const Console console : both_consoles) {
        for (const float behind : {0.0F, 400.0F}) {
            Stage stage(console);
            const Transform place{.position = {160, -120, -behind}, .scale = glm::vec3(60)};
            stage.scene.add(ball, unlit(paint::red), place);
            const auto alone = static_cast<double>(count_of(stage.shot(), paint::red));
            stage.scene.clear();
            stage.scene.add(ball, unlit(paint::red), place, {.outline = Outline{3, {0, 0, 255}}});
            const Image<Rgba8> shot = stage.shot();
            INFO(console_name(console), " ", behind);
            CHECK(static_cast<double>(count_of(shot, paint::red)) == doctest::Approx(alone).epsilon(0.005));
            const double outer =
                std::sqrt((alone + static_cast<double>(count_of(shot, paint::blue))) / std::numbers::pi);
            CHECK(outer - std::sqrt(alone / std::numbers::pi) == doctest::Approx(3).epsilon(0.12));
        }
    }
}

TEST_CASE("a planar shadow falls along the light in one tone, even from a caster out of view") {
    const Mesh floor(shapes::plane({40, 40}));
    MeshData clump = shapes::sphere(1, 24, 12);
    shapes::append(clump, shapes::box({1.1F, 1.1F, 1.1F}));
    for (const Console console : both_consoles) {
        for (const bool ordering_table : {true, false}) {
            Stage stage(console, {320, 240}, {.ordering_table = ordering_table, .dither = false});
            stage.scene.camera = {.position = {0, 5, 4}};
            stage.scene.lights = {{.direction = {1, -2, 0}}};
            stage.scene.add(floor, unlit(white));
            stage.scene.add(Mesh(clump), {}, {.position = {-10, 20, 0}}, {.shadow = PlanarShadow{}});
            const Image<Rgba8> shot = stage.shot();
            const View view = stage.renderer->view(stage.scene);
            const Rgba8 tone = shot(160, 120);
            INFO(console_name(console), " ", ordering_table);
            CHECK(tone.r < 200);
            CHECK(tone.r > 100);
            CHECK(count_of(shot, tone) + count_of(shot, white) == 320 * 240);
            // A sphere's shadow is stretched along the light by 1 / sin(elevation).
            for (const glm::vec3 reach : {glm::vec3(1.118F, 0, 0), {-1.118F, 0, 0}, {0, 0, 1}, {0, 0, -1}}) {
                const glm::vec<2, int> inside(*view.project(reach * 0.92F));
                const glm::vec<2, int> outside(*view.project(reach * 1.08F));
                CHECK(shot(inside.x, inside.y) == tone);
                CHECK(shot(outside.x, outside.y) == white);
            }
        }
    }
}

TEST_CASE("a blob shadow darkens a slope most in its middle, and not what stands on it") {
    for (const Console console : both_consoles) {
        Stage stage(console);
        const glm::quat slope = turn(0.3F, {1, 0, 0});
        stage.scene.camera = {.position = {0, 3, 5}};
        stage.scene.add(Mesh(shapes::plane({30, 30})), unlit(white), {.rotation = slope});
        stage.scene.add(BlobShadow{.radius = 1.5F, .normal = slope * glm::vec3(0, 1, 0)});
        stage.scene.add(Mesh(shapes::sphere(0.3F)), unlit(paint::red), {.position = {0, 0.9F, 0}});
        const Image<Rgba8> shot = stage.shot();
        const View view = stage.renderer->view(stage.scene);
        const auto at = [&](glm::vec3 point) {
            const glm::vec<2, int> pixel(*view.project(point));
            return shot(pixel.x, pixel.y);
        };
        CHECK(at({0, 0, 0}).g < at({1.3F, 0, 0}).g);
        CHECK(at({1.3F, 0, 0}).g < 255);
        CHECK(at({1.6F, 0, 0}) == white);
        CHECK(at({0, 0.9F, 0}) == paint::red);
    }
}

TEST_CASE("malformed lights, fog and cameras are refused by name") {
    Stage stage(Console::psx);
    stage.scene.lights = {{}, {.direction = {0, 0, 0}}};
    CHECK_REFUSED(stage.shot(), "lights[1].direction");
    stage.scene.lights = {{.kind = Light::Kind::spot, .cone = 120}};
    CHECK_REFUSED(stage.shot(), "lights[0].cone");
    stage.scene.lights.clear();
    stage.scene.fog = Fog{.start = 5, .end = 5};
    CHECK_REFUSED(stage.shot(), "Scene::fog");
    stage.scene.fog.reset();
    stage.scene.camera.target = stage.scene.camera.position;
    CHECK_REFUSED(stage.shot(), "Camera::target");
    stage.scene.camera = {.near_depth = 0};
    CHECK_REFUSED(stage.shot(), "near_depth");
    stage.scene.camera = {.position = {0, 5, 0}};  // Straight down its own `up`.
    CHECK(count_of(stage.shot(), paint::magenta) == 320 * 240);
}

}  // namespace
}  // namespace rr::test
