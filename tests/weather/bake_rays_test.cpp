#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/core/file.hpp>
#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/ray_scene.hpp>

#include "support/errors.hpp"
#include "support/scratch_folder.hpp"
#include "support/space.hpp"
#include "weather/bake/bake_body.hpp"
#include "weather/common/saved_numbers.hpp"

namespace rr::fx {
namespace {

RayHit first_hit(const RayTracer& world, const Ray& ray, float reach = 100) {
    RayHit hit;
    world.trace({&ray, 1}, reach, {&hit, 1});
    return hit;
}

RayHit hit_from_above(const Scene& scene, float x = 0.1F) {
    return first_hit(RayScene(scene), {{x, 5, 0.2F}, {0, -1, 0}});
}

Scene tile_of(const Material& material, const Style& style = {}) {
    Scene scene;
    scene.add(Mesh(shapes::plane({2, 2})), material, {}, style);
    return scene;
}

/// Red on the left, and clear green on the right.
Texture red_and_clear() {
    Image<Rgba8> image({2, 1}, {255, 0, 0, 255});
    image(1, 0) = {0, 255, 0, 0};
    return Texture(image);
}

Scene red_block_on_floor() {
    Scene scene;
    scene.add(Mesh(shapes::plane({40, 40})));
    scene.add(Mesh(shapes::box({1, 2, 2})), {.color = {255, 0, 0, 255}}, {.position = {1.5F, 1, 0}});
    return scene;
}

LightBakeDescription small_bake() {
    return {.bounds = {{-1, 0, -1}, {1, 1, 1}},
            .night_lamps = {{.position = {0, 2, 0}}},
            .cube_maps = {{0, 1, 0}},
            .cube_side = 8,
            .execution = {.threads = 1}};
}

void check_red_block_in_cube(const LightBake& bake) {
    REQUIRE(weather::cubes_of(bake).size() == 1);
    const weather::BakedCube& cube = weather::cubes_of(bake)[0];
    REQUIRE(cube.texels.size() == 6 * 8 * 8);
    const auto middle_of = [&](std::size_t face) { return cube.texels[face * 64 + 4 * 8 + 4]; };
    const float slant = glm::length(weather::cube_direction(0, 0.125F, 0.125F));
    CHECK(middle_of(0).distance == doctest::Approx(slant));
    CHECK(middle_of(0).albedo == glm::vec3(1, 0, 0));
    CHECK(middle_of(0).normal.x == doctest::Approx(-1));
    CHECK(middle_of(2).distance == Bounds::infinity);
    CHECK(middle_of(3).distance == doctest::Approx(slant));
    CHECK(middle_of(3).albedo == glm::vec3(1));
}

TEST_CASE("a ray gives the distance, side and look of what it hits") {
    Scene scene;
    scene.add(Mesh(shapes::colored(shapes::plane({2, 2}), {255, 128, 255, 255})),
              {.color = {128, 255, 255, 255},
               .emissive = {0, 0, 255},
               .emissive_strength = 3,
               .physical = {.roughness = 0.25F}},
              {.position = {0, 1, 0}, .scale = {-1, 1, 1}}, {.tint = {255, 255, 0, 255}});
    const RayScene world(scene);
    CHECK(world.triangle_count() == 2);
    CHECK(world.bounds() == Bounds{{-1, 1, -1}, {1, 1, 1}});
    const RayHit hit = hit_from_above(scene);
    CHECK(hit.distance == doctest::Approx(4));
    CHECK(hit.normal.y == doctest::Approx(1));
    CHECK_FALSE(hit.from_behind);
    CHECK(glm::distance(hit.albedo, {0.21586F, 0.21586F, 0}) < 1e-4F);
    CHECK(hit.emission == glm::vec3(0, 0, 3));
    CHECK(hit.roughness == 0.25F);

    const Ray from_below{{0, 0, 0.3F}, {0, 1, 0}};
    CHECK(first_hit(world, from_below).from_behind);
    CHECK(first_hit(world, from_below).normal.y == doctest::Approx(-1));
    CHECK(first_hit(world, from_below, 0.9F).distance == Bounds::infinity);
    CHECK_FALSE(first_hit(RayScene(tile_of({.two_sided = true})), {{0, -1, 0.3F}, {0, 1, 0}}).from_behind);

    const RayHit unlit = hit_from_above(tile_of({.color = {255, 0, 0, 255}, .lit = false}));
    CHECK(unlit.albedo == glm::vec3(0));
    CHECK(unlit.emission.x > 1);
    CHECK(unlit.emission.y == 0);
}

TEST_CASE("rays read textures, and pass through holes and what is not solid") {
    const TextureMap map{red_and_clear()};
    CHECK(hit_from_above(tile_of({.map = map}), -0.5F).albedo == glm::vec3(1, 0, 0));
    CHECK(hit_from_above(tile_of({.map = map}), 0.5F).albedo == glm::vec3(0, 1, 0));
    const TextureMap mirrored{
        .texture = map.texture, .wrap_u = Wrap::mirror, .transform = {.offset = {1, 0}}};
    CHECK(hit_from_above(tile_of({.map = mirrored}), 0.5F).albedo == glm::vec3(1, 0, 0));

    const Scene holed = tile_of({.map = map, .blending = Blending::cutout});
    CHECK(hit_from_above(holed, -0.5F).distance == doctest::Approx(5));
    CHECK(hit_from_above(holed, 0.5F).distance == Bounds::infinity);
    CHECK(hit_from_above(tile_of({.blending = Blending::alpha})).distance == Bounds::infinity);
    CHECK(hit_from_above(tile_of({}, {.layer = -1})).distance == Bounds::infinity);
    CHECK(hit_from_above(Scene{}).distance == Bounds::infinity);

    const RayScene world(tile_of({}));
    CHECK(first_hit(world, {{0, Bounds::infinity, 0}, {0, -1, 0}}).distance == Bounds::infinity);
    CHECK(first_hit(world, {{0, 1, 0}, {0, 0, 0}}).distance == Bounds::infinity);
}

TEST_CASE("no ray slips out of a closed mesh") {
    const MeshData ball = shapes::icosphere(3, 2);
    Scene scene;
    scene.add(Mesh(ball));
    const RayScene world(scene);
    Random random(1);
    int escaped = 0;
    for (const glm::vec3 corner : ball.positions) {
        const glm::vec3 from = test::any_vector(random);
        escaped += first_hit(world, {from, glm::normalize(corner - from)}).from_behind ? 0 : 1;
    }
    CHECK(escaped == 0);
}

TEST_CASE("of two faces back to back, a ray hits the one that is turned to it") {
    const MeshData outside = shapes::icosphere(3, 2);
    Scene scene;
    scene.add(Mesh(outside), {.color = {255, 0, 0, 255}});
    scene.add(Mesh(shapes::flipped(outside)), {.color = {0, 255, 0, 255}});
    const RayScene world(scene);
    Random random(2);
    for (int ray = 0; ray < 200; ++ray) {
        const glm::vec3 outwards = glm::normalize(test::any_vector(random));
        CHECK(first_hit(world, {{0, 0, 0}, outwards}).albedo == glm::vec3(0, 1, 0));
        CHECK(first_hit(world, {outwards * 40.0F, -outwards}).albedo == glm::vec3(1, 0, 0));
    }
}

TEST_CASE("a baked cube map holds the unlit surfaces round it") {
    check_red_block_in_cube(LightBake(RayScene(red_block_on_floor()), small_bake()));
}

TEST_CASE("a bake is the same at any thread count, and after saving and loading") {
    const RayScene world(red_block_on_floor());
    LightBakeDescription description = small_bake();
    description.spacing = 2;
    const LightBake bake(world, description);
    const std::vector<std::byte> bytes = bake.save();
    description.execution.threads = 3;
    CHECK((LightBake(world, description).save() == bytes));

    const test::ScratchFolder folder;
    bake.save(folder / "yard.bake");
    const LightBake loaded = LightBake::load(folder / "yard.bake");
    CHECK((loaded.save() == bytes));
    CHECK((loaded.body()->lattice.walls == bake.body()->lattice.walls));
    CHECK(loaded.body()->lattice.shares.size() == bake.body()->lattice.shares.size());

    write_file(folder / "half.bake", std::span(bytes).first(bytes.size() / 2));
    CHECK_REFUSED(LightBake::load(folder / "half.bake"), "half.bake: the light bake is damaged");
    CHECK_REFUSED(LightBake::load(folder / "absent.bake"), "absent.bake");
    std::filesystem::resize_file(folder / "half.bake", LightBake::max_bytes + 1);
    CHECK_REFUSED(LightBake::load(folder / "half.bake"), "half.bake");
    CHECK_REFUSED(LightBake().save(), "holds nothing");
}

TEST_CASE("a light bake of version 1 still opens, and is refused once it is damaged") {
    const std::vector<std::byte> bytes =
        read_file(std::filesystem::path(__FILE__).parent_path() / "saved/version-1.bake");
    const LightBake bake = LightBake::load(bytes);
    CHECK(bake.probe_count() > 8);
    CHECK(bake.body()->frames.size() == 13);
    check_red_block_in_cube(bake);

    const auto changed = [&](std::size_t at, std::uint8_t value) {
        std::vector<std::byte> copy = bytes;
        copy[at] = std::byte{value};
        return copy;
    };
    const auto with_new_hash = [](std::vector<std::byte> copy) {
        copy.resize(copy.size() - 8);
        weather::append_number(copy, weather::fnv_hash(copy));
        return copy;
    };
    constexpr std::size_t blocks_along_x = 56;
    CHECK_REFUSED(LightBake::load(std::span<const std::byte>{}), "cut short");
    CHECK_REFUSED(LightBake::load(changed(0, 'P')), "not a light bake");
    CHECK_REFUSED(LightBake::load(changed(4, 2)), "version 2");
    CHECK_REFUSED(LightBake::load(changed(blocks_along_x, 2)), "checksum");
    CHECK_REFUSED(LightBake::load(with_new_hash(changed(blocks_along_x + 2, 1))), "the grid's size");
    CHECK_REFUSED(LightBake::load(with_new_hash(changed(blocks_along_x, 200))), "damaged");
}

TEST_CASE("a bad description of a bake is refused by name") {
    const RayScene world{Scene{}};
    const Bounds box{{0, 0, 0}, {1, 1, 1}};
    const glm::vec3 lost{0, Bounds::infinity, 0};
    CHECK_REFUSED(LightBake(world, {}), "bounds is empty");
    CHECK_REFUSED(LightBake(world, {.bounds = {{0, 0, 0}, lost}}), "bounds");
    CHECK_REFUSED(LightBake(world, {.bounds = {{0, 0, 0}, {900, 900, 900}}}), "raise spacing");
    CHECK_REFUSED(LightBake(world, {.bounds = {{0, 0, 0}, {1e9F, 1e9F, 1e9F}}}), "raise spacing");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .spacing = 0}), "spacing");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .interiors = {Bounds{}}}), "interiors");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .night_lamps = {{.range = -1}}}), "night_lamps[0].range");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .cube_maps = {lost}}), "cube_maps");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .cube_maps = std::vector(65, box.low)}), "cube_maps");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .cube_side = 48}), "cube_side");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .almanac = {.latitude = 91}}), "latitude");
    CHECK_REFUSED(LightBake(world, {.bounds = box, .suns = {{0, -1, 0}}}), "suns");
}

}  // namespace
}  // namespace rr::fx
