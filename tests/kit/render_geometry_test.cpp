// Clipping, scale, culling, sorting and depth on both consoles.

#include <cmath>
#include <limits>
#include <numbers>

#include <glm/geometric.hpp>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/testing/doctest.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/kit_stage.hpp"

namespace rr::test {
namespace {

glm::vec3 any_direction(rr::Random& random) {
    return glm::normalize(glm::vec3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
}

/// The colours of the six walls of a room, by axis and then by sign.
constexpr std::array<Rgba8, 6> wall_colors{
    {paint::red, paint::green, paint::blue, {255, 255, 0}, {0, 255, 255}, {255, 255, 255}}};

/// Each wall is a mesh of its own, with a texture that repeats many times.
void add_room(Scene& scene, float half_width) {
    const Mesh wall(shapes::plane(glm::vec2(2 * half_width), {1, 1}, {37, 37}));
    for (int side = 0; side < 6; ++side) {
        glm::vec3 outwards(0);
        outwards[side / 2] = side % 2 == 0 ? -1 : 1;
        const glm::vec3 across{outwards.y, outwards.z, outwards.x};
        const glm::mat4 placing{
            {across, 0}, {-outwards, 0}, {glm::cross(across, -outwards), 0}, {outwards * half_width, 1}};
        scene.add(wall, unlit(Texture(Image<Rgba8>({64, 64 << side % 3}, wall_colors[side]))), {},
                  {.parent = placing});
    }
}

Rgba8 wall_hit_by(const Ray& ray, float half_width) {
    float nearest = std::numeric_limits<float>::infinity();
    Rgba8 color;
    for (int axis = 0; axis < 3; ++axis) {
        const float distance =
            (std::copysign(half_width, ray.direction[axis]) - ray.origin[axis]) / ray.direction[axis];
        if (distance < nearest) {
            nearest = distance;
            color = wall_colors[2 * axis + (ray.direction[axis] < 0 ? 0 : 1)];
        }
    }
    return color;
}

/// Pixels whose colour no ray within `slack` pixels of them finds.
int misplaced_pixels(const Image<Rgba8>& shot, float slack, const auto& color_at) {
    int misplaced = 0;
    for (int y = 0; y < shot.height(); ++y) {
        for (int x = 0; x < shot.width(); ++x) {
            bool found = color_at(glm::vec2(x, y) + 0.5F) == shot(x, y);
            for (int i = 0; i < 49 && !found; ++i) {
                found = color_at(glm::vec2(x, y) + 0.5F + glm::vec2(i % 7 - 3, i / 7 - 3) * (slack / 3)) ==
                        shot(x, y);
            }
            misplaced += found ? 0 : 1;
        }
    }
    return misplaced;
}

struct Setup {
    Console console;
    Size size;
    Look look;
};

const std::array<Setup, 5> setups{{{Console::gx, {160, 120}, {.dither = false}},
                                   {Console::psx, {160, 120}, {.dither = false}},
                                   {Console::psx, {160, 120}, {.subdivision = false, .dither = false}},
                                   {Console::psx, {160, 120}, {false, false, false, true, false}},
                                   {Console::psx, {700, 61}, {.dither = false}}}};

TEST_CASE("a camera pushed against the walls of a room sees what rays do, at any scale") {
    rr::Random random(11);
    for (const Setup& setup : setups) {
        Stage stage(setup.console, setup.size, setup.look);
        for (const float half_width : {0.005F, 3.0F, 250.0F}) {
            stage.scene.clear();
            add_room(stage.scene, half_width);
            for (int view_number = 0; view_number < 6; ++view_number) {
                glm::vec3 eye = any_direction(random) * half_width * 0.9F;
                eye[view_number % 3] = half_width * (view_number < 3 ? 0.999F : -0.999F);
                stage.scene.camera = {.position = eye,
                                      .target = eye + any_direction(random) * half_width,
                                      .field_of_view = setup.size.width > 640 ? 12.0F : 60.0F,
                                      .near_depth = half_width / 2000};
                INFO(console_name(setup.console), " setup ", &setup - setups.data(), " room ", half_width,
                     " view ", view_number);
                const View view = stage.renderer->view(stage.scene);
                const Image<Rgba8> shot = stage.shot();
                CHECK(count_of(shot, paint::magenta) == 0);
                // Half a pixel for the PlayStation's sample point, half for snapping, and the GTE's rounding.
                CHECK(misplaced_pixels(shot, 1.5F, [&](glm::vec2 pixel) {
                          return wall_hit_by(view.ray_through(pixel), half_width);
                      }) == 0);
            }
        }
    }
}

TEST_CASE("a huge floor underfoot reaches the horizon, with its squares where rays find them") {
    Image<Rgba8> checker({64, 64}, paint::red);
    for (int y = 0; y < 64; ++y) {
        std::ranges::fill(checker.view().row(y).subspan(y < 32 ? 32 : 0, 32), paint::green);
    }
    const Texture texture(checker);
    for (const Setup& setup : setups) {
        Stage stage(setup.console, {320, 240}, setup.look);
        stage.scene.add(Mesh(shapes::plane({20000, 20000}, {1, 1}, {5000, 5000})), unlit(texture));
        stage.scene.camera = {.position = {0.3F, 1.6F, 0.7F}, .target = {2, 1.6F, -5}};
        const View view = stage.renderer->view(stage.scene);
        const Image<Rgba8> shot = stage.shot();
        INFO("setup ", &setup - setups.data());
        CHECK(count_of(shot.view().crop({0, 0, 320, 119}), paint::magenta) == 320 * 119);
        CHECK(count_of(shot.view().crop({0, 121, 320, 240}), paint::magenta) == 0);
        CHECK(stage.renderer->stats().primitives < 20'000);
        if (setup.look.subdivision) {
            const Image<Rgba8> near_part(shot.view().crop({0, 140, 320, 240}));
            // A texel is up to five pixels wide here, and subdivision leaves a bend of two and a half.
            CHECK(misplaced_pixels(
                      near_part, setup.look.affine_textures && setup.console == Console::psx ? 6 : 1.5F,
                      [&](glm::vec2 pixel) {
                          const Ray ray = view.ray_through(pixel + glm::vec2(0, 140));
                          const glm::vec3 hit = ray.origin - ray.direction * (ray.origin.y / ray.direction.y);
                          return static_cast<int>(std::floor(hit.x / 2) + std::floor(hit.z / 2)) % 2 == 0
                                     ? paint::red
                                     : paint::green;
                      }) == 0);
        }
    }
}

TEST_CASE("a prop 0.01 wide and a level 500 wide share a picture under the default camera") {
    for (const Console console : both_consoles) {
        Stage stage(console);
        const glm::vec3 place{200, 0.005F, -170};
        stage.scene.add(Mesh(shapes::plane({500, 500})), unlit(paint::green));
        stage.scene.add(Mesh(shapes::box({40, 40, 40})), unlit(paint::blue), {.position = {200, 20, -250}});
        stage.scene.add(Mesh(shapes::box(glm::vec3(0.01F))), unlit(paint::red), {.position = place});
        stage.scene.camera = {.position = place + glm::vec3(0, 0, 0.045F), .target = place};
        const Image<Rgba8> shot = stage.shot();
        const float side = stage.renderer->view(stage.scene).focal_length().x * 0.01F / 0.04F;
        INFO(console_name(console));
        CHECK(std::sqrt(count_of(shot, paint::red)) == doctest::Approx(side).epsilon(0.02));
        CHECK(shot(160, 40) == paint::blue);
        CHECK(shot(20, 125) == paint::green);
        CHECK(shot(160, 235) == paint::green);
    }
}

TEST_CASE("130,000 triangles in one mesh cover each pixel once") {
    const Mesh grid(shapes::plane({640, 480}, {300, 220}));
    REQUIRE(grid.triangle_count() == 132'000);
    for (const Console console : both_consoles) {
        Stage stage(console, {640, 480});
        stage.scene.background = {};
        stage.scene.add(grid, unlit({66, 66, 66}, Blending::add),
                        {.position = {320, -240, 0}, .rotation = turn(1.5707964F, {1, 0, 0})});
        CHECK(count_of(stage.shot(), {66, 66, 66}) == 640 * 480);
        CHECK(stage.renderer->stats().triangles == 132'000);
        CHECK(stage.renderer->stats().primitives == 132'000);
    }
}

TEST_CASE("what the camera cannot see is culled, by the part, and nothing else") {
    rr::Random random(2);
    const Mesh ball(shapes::icosphere(1));
    for (const Console console : both_consoles) {
        Stage stage(console, {96, 64});
        stage.scene.camera = {};
        stage.scene.add(Mesh(shapes::plane({400, 400}, {100, 100})), unlit(paint::green),
                        {.position = {0, -1, 100}});
        static_cast<void>(stage.shot());
        // Three quarters of it are behind the camera.
        CHECK(stage.renderer->stats().triangles < 10'000);
        CHECK(stage.renderer->stats().culled_surfaces > stage.renderer->stats().surfaces);

        const View view = stage.renderer->view(stage.scene);
        for (int i = 0; i < 200; ++i) {
            const Transform place{
                any_direction(random) * 6.0F, turn(random.unit(), any_direction(random)), {2, 0.5F, 1}};
            stage.scene.clear();
            stage.scene.add(ball, {.color = paint::red, .two_sided = true, .lit = false}, place);
            static_cast<void>(stage.shot());
            const bool any_in_view = std::ranges::any_of(ball.data().positions, [&](glm::vec3 position) {
                const std::optional<glm::vec2> at = view.project(place.matrix() * glm::vec4(position, 1));
                return at && at->x > 0 && at->x < 96 && at->y > 0 && at->y < 64;
            });
            CHECK((stage.renderer->stats().surfaces == 1 || !any_in_view));
        }
    }
}

TEST_CASE("only fronts show, also when mirrored, unless the material is two-sided") {
    const Mesh card(shapes::transformed(shapes::plane({20, 20}), {.rotation = turn(1.5707964F, {1, 0, 0})}));
    for (const Console console : both_consoles) {
        Stage stage(console, {96, 32});
        Material material = unlit(paint::red);
        stage.scene.add(card, material, {.position = {12, -16, 0}, .scale = {-1, 1, 1}});
        stage.scene.add(card, material, {.position = {36, -16, 0}, .scale = {1, 1, -1}});
        stage.scene.add(card, material,
                        {.position = {60, -16, 0}, .rotation = turn(std::numbers::pi_v<float>)});
        material.two_sided = true;
        stage.scene.add(card, material,
                        {.position = {84, -16, 0}, .rotation = turn(std::numbers::pi_v<float>)});
        const Image<Rgba8> shot = stage.shot();
        CHECK(std::array{shot(12, 16), shot(36, 16), shot(60, 16), shot(84, 16)} ==
              std::array{paint::red, paint::magenta, paint::magenta, paint::red});
    }
}

TEST_CASE("things that blend are drawn from far to near, in whatever order they were added") {
    const std::array<Rgba8, 3> colors{{{255, 0, 0, 128}, {0, 255, 0, 128}, {0, 0, 255, 128}}};
    for (const Setup& setup : setups) {
        std::array order{0, 1, 2};
        do {
            Stage stage(setup.console, {64, 32}, setup.look);
            stage.scene.background = {};
            MeshData layers;
            std::vector<Billboard> cards;
            for (const int i : order) {
                const auto depth = static_cast<float>(i);
                stage.add_card({0, 0, 20, 32}, unlit(colors[i], Blending::alpha), {}, {}, depth);
                shapes::append(
                    layers, shapes::colored(shapes::transformed(shapes::plane({12, 12}),
                                                                {{32, -16, -depth}, turn(1.57F, {1, 0, 0})}),
                                            colors[i]));
                cards.push_back({.position = {52, -16, -depth}, .size = {12, 12}, .color = colors[i]});
            }
            stage.scene.add(Mesh(layers), unlit(white, Blending::alpha));
            stage.scene.add(cards, unlit(white, Blending::alpha));
            const Image<Rgba8> shot = stage.shot();
            for (const int x : {10, 32, 51}) {
                CHECK(distance_between(shot(x, 16), {128, 64, 32}) <= 8);
            }
        } while (std::ranges::next_permutation(order).found);
    }
}

TEST_CASE("backdrops, layers, decals and sort bias decide what is in front") {
    for (const Console console : both_consoles) {
        Stage stage(console, {96, 32});
        stage.add_card({0, 0, 96, 32}, unlit(paint::green), {}, {}, 4);
        stage.add_card({0, 0, 24, 32}, {.color = paint::red, .lit = false, .depth_test = false});
        stage.add_card({24, 0, 48, 32}, {.color = paint::red, .lit = false, .depth_test = false}, {}, {}, 9,
                       {.layer = 1});
        stage.add_card({48, 0, 72, 32}, {.color = paint::red, .lit = false, .decal = true}, {}, {}, 4);
        stage.add_card({72, 0, 96, 32}, unlit(paint::red), {}, {}, 5, {.sort_bias = 2});
        const Image<Rgba8> shot = stage.shot();
        CHECK(std::array{shot(12, 16), shot(36, 16), shot(60, 16)} ==
              std::array{paint::green, paint::red, paint::red});
        CHECK(shot(84, 16) == (console == Console::psx ? paint::red : paint::green));
    }
}

TEST_CASE("a small thing does not sink into a large floor of the ordering table") {
    rr::Random random(6);
    Stage stage(Console::psx);
    const Mesh floor(shapes::plane({60, 60}));
    const Mesh crate(shapes::box(glm::vec3(0.4F)));
    for (int i = 0; i < 20; ++i) {
        stage.scene.camera = {.position = {random.between(-3, 3), random.between(1, 4), 6}};
        stage.scene.clear();
        stage.scene.add(crate, unlit(paint::red),
                        {.position = {random.between(-1, 1), 0.2F, random.between(-4, 1)}});
        const std::size_t alone = count_of(stage.shot(), paint::red);
        stage.scene.add(floor, unlit(paint::green));
        CHECK(count_of(stage.shot(), paint::red) == alone);
    }
}

TEST_CASE("a large decal covers its floor, and not what stands on it") {
    Stage stage(Console::psx);
    stage.scene.camera = {.position = {1, 3, 6}};
    stage.scene.add(Mesh(shapes::box({0.4F, 1, 0.4F})), unlit(paint::red), {.position = {0, 0.5F, 0}});
    const auto alone = static_cast<double>(count_of(stage.shot(), paint::red));
    stage.scene.add(Mesh(shapes::plane({8, 8})), {.color = paint::blue, .lit = false, .decal = true});
    stage.scene.add(Mesh(shapes::plane({7, 7}, {3, 2})), unlit(paint::green));
    const Image<Rgba8> shot = stage.shot();
    CHECK(count_of(shot, paint::green) == 0);
    CHECK(static_cast<double>(count_of(shot, paint::red)) > 0.97 * alone);
}

TEST_CASE("depth reads back as the distance along the view") {
    for (const Console console : both_consoles) {
        for (const bool flat : {false, true}) {
            Stage stage(make_renderer(console, {.size = Size{64, 48}, .keep_depth = true}));
            stage.scene.camera.orthographic_height = flat ? std::optional(48.0F) : std::nullopt;
            stage.add_card({4, 4, 30, 44}, unlit(paint::red));
            stage.add_card({34, 14, 50, 34}, unlit(paint::red), {}, {}, 10);
            stage.add_card({0, 0, 64, 48}, unlit({0, 0, 0, 128}, Blending::alpha), {}, {}, -5);
            stage.scene.add(Sprite{.size = glm::vec2(64, 48)});
            static_cast<void>(stage.shot());
            const Image<float> depths = stage.renderer->read_depth();
            CHECK(depths(10, 20) == doctest::Approx(stage.distance()).epsilon(1e-4));
            CHECK(depths(42, 24) == doctest::Approx(stage.distance() + 10).epsilon(1e-4));
            CHECK(std::isinf(depths(62, 2)));
            CHECK(stage.renderer->depth_at({42, 24}) == depths(42, 24));
            CHECK_REFUSED(stage.renderer->depth_at({64, 0}), "outside the frame");
        }
    }
    Stage plain(Console::psx);
    plain.add_card({4, 4, 30, 44}, unlit(paint::red));
    static_cast<void>(plain.shot());
    CHECK_REFUSED(plain.renderer->read_depth(), "keep_depth");
}

TEST_CASE("depth is read into the caller's image, view by view, with no allocation") {
    constexpr Size size{301, 170};
    constexpr float untouched = -1;
    for (const Console console : both_consoles) {
        Stage stage(make_renderer(console, {.size = size, .keep_depth = true, .execution = {.threads = 3}}));
        stage.add_card({-900, -900, 900, 900}, unlit(paint::red));
        const Rect viewport{7, 3, 298, 169};
        stage.scene.viewport = viewport;
        static_cast<void>(stage.shot());
        Image<float> target({size.width + 2, size.height + 1}, untouched);
        stage.renderer->read_depth(target);
        CHECK(allocations_in([&] { stage.renderer->read_depth(target); }) == 0);
        int wrong = 0;
        for (int y = 0; y < target.height(); ++y) {
            for (int x = 0; x < target.width(); ++x) {
                const float outside = Rect::at({}, size).contains(Point{x, y})
                                          ? std::numeric_limits<float>::infinity()
                                          : untouched;
                const bool right = viewport.contains(Point{x, y})
                                       ? std::abs(target(x, y) / stage.distance() - 1) < 1e-3F
                                       : target(x, y) == outside;
                wrong += right ? 0 : 1;
            }
        }
        CHECK(wrong == 0);
        CHECK_REFUSED(stage.renderer->read_depth(target.view().crop({0, 0, 300, 170})), "at least the frame");
    }
}

TEST_CASE("a resize forgets a watched pixel that falls outside, and keeps one inside") {
    for (const Console console : both_consoles) {
        Stage stage(make_renderer(console, {.size = Size{64, 48}}));
        stage.renderer->watch_pixel(Point{40, 10});
        stage.renderer->resize({48, 32});
        static_cast<void>(stage.shot());
        CHECK(!stage.renderer->pixel_history().empty());
        stage.renderer->resize({32, 32});
        CHECK_NOTHROW(static_cast<void>(stage.shot()));
        CHECK(stage.renderer->pixel_history().empty());
    }
}

TEST_CASE("numbers that are not finite drop their own triangles and no others") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    constexpr float endless = std::numeric_limits<float>::infinity();
    const Mesh ball(shapes::sphere(10));
    for (const Setup& setup : setups) {
        Stage stage(setup.console, {64, 48}, setup.look);
        stage.add_card({0, 0, 32, 48}, unlit(paint::red));
        const Image<Rgba8> expected = stage.shot();
        for (const float bad : {nan, endless, 3e38F}) {
            stage.scene.add(ball, {}, {.position = {bad, 0, 0}},
                            {.outline = Outline{}, .shadow = PlanarShadow{}});
            stage.scene.add(ball, {}, {.scale = glm::vec3(bad)});
            stage.scene.add(Billboard{.position = {bad, 0, 0}}, {});
            stage.scene.add(Sprite{.position = {bad, 0}});
            stage.add_card({0, 0, 32, 48}, unlit(Texture(speckled({32, 32}, 1))), {bad, 0}, {-bad, bad}, 9);
        }
        CHECK_SAME_PIXELS(stage.shot(), expected);
    }
}

}  // namespace
}  // namespace rr::test
