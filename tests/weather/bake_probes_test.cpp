#include <doctest/doctest.h>

#include <mutex>

#include <retroraster/kit/random.hpp>
#include <retroraster/kit/shapes.hpp>
#include <retroraster/weather/ray_scene.hpp>

#include "kit/vectors.hpp"
#include "support/allocations.hpp"
#include "support/space.hpp"
#include "support/wet_stage.hpp"
#include "weather/bake/bake_body.hpp"
#include "weather/bake/probe_light.hpp"

namespace rr::fx {
namespace {

constexpr glm::vec3 skywards{0, 1, 0};
constexpr float probe_test_sky = 0.2F;
constexpr Rgba8 half_grey{188, 188, 188, 255};

struct ProbeReading {
    glm::vec3 light;
    float openness;
};

/// Reads a bake under an even sky, and a sun of strength 1.
struct ProbeReader {
    LightBake bake;
    glm::vec3 eye{0, 0, 0};
    Isa isa = Isa::best;
    raster::Scheduler scheduler{{.threads = 1}};
    weather::ProbeLight probes{{scheduler, isa}};
    float ground = 0;

    void shine(glm::vec3 sun, float through_clouds = 1, std::span<const Lamp> lamps = {}, bool cut = true) {
        const View view({.position = eye, .target = eye + glm::vec3(0, 0, -1)}, Rect::at({}, {8, 8}));
        const atmos::Moment moment{view, cut ? std::nullopt : std::optional(view)};
        ground = 0.15F * (probe_test_sky + sun.y * through_clouds);
        const atmos::OutdoorLight light{.to_key = sun,
                                        .at_ground = {.direct = glm::vec3(1),
                                                      .above = glm::vec3(probe_test_sky),
                                                      .below = glm::vec3(ground)},
                                        .key_through_clouds = through_clouds};
        probes.prepare(bake, {moment, light, {}, lamps, {}, 1});
    }

    [[nodiscard]] float open_light(glm::vec3 normal) const {
        return glm::mix(ground, probe_test_sky, (1 + normal.y) / 2);
    }

    /// `point` is from the eye.
    [[nodiscard]] ProbeReading at(glm::vec3 point, glm::vec3 normal = skywards) const {
        const auto all = [](glm::vec3 vector) {
            return atmos::Triples{{{vector.x}}, {{vector.y}}, {{vector.z}}};
        };
        atmos::Colors light = all(glm::vec3(open_light(normal)));
        atmos::Values openness;
        probes.light({all(point), 1}, all(normal), light, openness);
        return {{light.x[0], light.y[0], light.z[0]}, openness[0]};
    }
};

void add_slab(Scene& scene, glm::vec3 center, glm::vec3 size, Rgba8 color = half_grey,
              const Transform& place = {}) {
    scene.add(Mesh(shapes::transformed(shapes::box(size), {.position = center})), {.color = color}, place);
}

Scene grey_ground(const Transform& place = {}) {
    Scene scene;
    scene.add(Mesh(shapes::plane({600, 600})), {.color = half_grey}, place);
    return scene;
}

/// It faces east, from x = 0.
Scene red_wall_scene() {
    Scene scene = grey_ground();
    add_slab(scene, {-0.15F, 3, 0}, {0.3F, 6, 12}, {230, 20, 20, 255});
    return scene;
}

const LightBake& red_wall_bake() {
    static const LightBake bake(
        RayScene(red_wall_scene()),
        {.bounds = {{-4, 0, -3}, {10, 4, 3}}, .night_lamps = {{.position = {2, 3, 0}, .color = {4, 4, 4}}}});
    return bake;
}

/// 4 m square and 2.6 m high inside, with thin walls. Its south side may be missing.
Scene hut_scene(const Transform& place, bool open) {
    Scene scene = grey_ground(place);
    add_slab(scene, {0, 2.65F, 0}, {4.2F, 0.1F, 4.2F}, half_grey, place);
    for (const float side : {-2.05F, 2.05F}) {
        add_slab(scene, {side, 1.3F, 0}, {0.1F, 2.7F, 4.2F}, half_grey, place);
        if (!open || side < 0) {
            add_slab(scene, {0, 1.3F, side}, {4.2F, 2.7F, 0.1F}, half_grey, place);
        }
    }
    return scene;
}

glm::vec3 unit_sun_at(double hour) {
    return glm::normalize(heavens_at(hour).sun);
}

/// What a white surface gets from all but the sun itself, by following paths.
glm::vec3 path_traced(const RayTracer& world, glm::vec3 sun, glm::vec3 point, glm::vec3 normal) {
    constexpr int paths = 1500;
    Random random(5);
    const auto cast = [&](const Ray& ray) {
        RayHit hit;
        world.trace({&ray, 1}, 1000, {&hit, 1});
        return hit;
    };
    const auto scattered = [&](glm::vec3 about) {
        for (;;) {
            const glm::vec3 way = test::any_vector(random);
            if (glm::length(way) < 1) {
                return unit_or(about + unit_or(way, about), about);
            }
        }
    };
    glm::vec3 sum{0};
    for (int path = 0; path < paths; ++path) {
        glm::vec3 carried{1};
        Ray ray{point + normal * 0.002F, scattered(normal)};
        for (int bounce = 0; bounce < 6; ++bounce) {
            const RayHit hit = cast(ray);
            if (hit.distance == Bounds::infinity) {
                sum += carried * probe_test_sky;
                break;
            }
            carried *= hit.albedo;
            ray = {ray.origin + ray.direction * hit.distance + hit.normal * 0.002F, scattered(hit.normal)};
            if (cast({ray.origin, sun}).distance == Bounds::infinity) {
                sum += carried * std::max(glm::dot(hit.normal, sun), 0.0F);
            }
        }
    }
    return sum / float{paths};
}

TEST_CASE("a red wall tints the floor, differently by hour, and less when it is overcast") {
    ProbeReader reader{red_wall_bake()};
    const auto tint = [&](double hour, float through_clouds, float x = 0.8F) {
        reader.shine(unit_sun_at(hour), through_clouds);
        const glm::vec3 light = reader.at({x, 0, 0}).light;
        return light.x - light.z;
    };
    const float morning = tint(8, 1);
    CHECK(morning > 0.2F);
    CHECK(tint(8, 1, 9) < morning / 3);
    CHECK(tint(16, 1) < morning / 4);
    CHECK(tint(16, 1, -1.1F) > 0.2F);
    CHECK(tint(8, 0) < morning / 4);
    CHECK(tint(8, 0.5F) == doctest::Approx((morning + tint(8, 0)) / 2));
    for (int minute = 6 * 60; minute < 18 * 60; ++minute) {
        REQUIRE(std::abs(tint(minute / 60.0, 1) - tint((minute + 1) / 60.0, 1)) < 0.012F);
    }
}

/// Compares a bake with path tracing at random hours, at the places and normals that `pick(random, i)` gives.
void check_against_paths(const Scene& scene, const LightBake& bake, const auto& pick) {
    const RayScene world(scene);
    ProbeReader reader{bake};
    Random random(9);
    float true_sum = 0;
    float found_sum = 0;
    float error_sum = 0;
    for (int i = 0; i < 24; ++i) {
        const Ray place = pick(random, i);
        const glm::vec3 sun = unit_sun_at(random.between(8, 16));
        reader.shine(sun);
        const glm::vec3 truth = path_traced(world, sun, place.origin, place.direction);
        const glm::vec3 light = reader.at(place.origin, place.direction).light;
        true_sum += glm::length(truth);
        found_sum += glm::length(light);
        error_sum += glm::distance(light, truth);
    }
    CHECK(std::abs(found_sum / true_sum - 1) < 0.06F);
    // First harmonics blur some of the sky into a dark direction.
    CHECK(error_sum / true_sum < 0.15F);
}

TEST_CASE("probes agree with path tracing, beside a wall and in a hut") {
    check_against_paths(red_wall_scene(), red_wall_bake(), [](Random& random, int i) {
        const glm::vec3 at{random.between(0.1F, 6), random.between(0.1F, 3.5F), random.between(-2.5F, 2.5F)};
        return std::array{Ray{{at.x, 0, at.z}, skywards}, Ray{{0, at.y, at.z}, {1, 0, 0}},
                          Ray{at, {-1, 0, 0}}}[i % 3];
    });
    const Scene hut = hut_scene({}, true);
    check_against_paths(
        hut, LightBake(RayScene(hut), {.bounds = {{-3, 0, -3}, {3, 3, 3}}}), [](Random& random, int i) {
            const glm::vec3 at{random.between(-1.9F, 1.9F), random.between(0.1F, 2.5F),
                               random.between(-1.9F, 1.9F)};
            return std::array{Ray{{at.x, 0, at.z}, skywards}, Ray{{at.x, 2.6F, at.z}, -skywards},
                              Ray{{-2, at.y, at.z}, {1, 0, 0}}, Ray{{at.x, at.y, -2}, {0, 0, 1}}}[i % 4];
        });
}

/// Reads all its edges and corners, inside and out. The bake's grid lies round `middle`.
void check_closed_hut(const Transform& place, glm::vec3 middle = {0, 0, 0}) {
    const LightBake bake(
        RayScene(hut_scene(place, false)),
        {.bounds = {middle - glm::vec3(4, 0, 4), middle + glm::vec3(6)}, .suns = {unit_sun_at(10)}});
    ProbeReader reader{bake, place.position};
    reader.shine(unit_sun_at(10));
    const auto at = [&](glm::vec3 point, glm::vec3 normal) {
        return reader.at(place.rotation * (point * place.scale), place.rotation * normal);
    };
    Random random(3);
    float brightest_inside = 0;
    float least_open_outside = 1;
    for (int i = 0; i < 400; ++i) {
        const glm::quat side = turn(static_cast<float>(i % 4) * 90 * radians_per_degree);
        const glm::vec3 out = side * glm::vec3(1, 0, 0);
        const glm::vec3 foot = side * glm::vec3(0, 0, std::clamp(random.between(-2.5F, 2.5F), -1.99F, 1.99F));
        const glm::vec3 up = skywards * std::clamp(random.between(-0.4F, 3), 0.01F, 2.59F);
        brightest_inside = std::max({brightest_inside, at(foot + out * 1.99F, skywards).light.y,
                                     at(foot + up + out * 2.0F, -out).light.y,
                                     at(foot + out * 1.99F + skywards * 2.6F, -skywards).light.y});
        least_open_outside = std::min({least_open_outside, at(foot + out * 2.15F, skywards).openness,
                                       at(foot + up + out * 2.1F, out).openness,
                                       at(foot + out * 2.0F + skywards * 2.7F, skywards).openness});
    }
    CHECK(brightest_inside < 0.01F * probe_test_sky);
    CHECK(least_open_outside > 0.45F);
}

TEST_CASE("no light leaks into a closed hut, nor darkness out, however it stands") {
    check_closed_hut({});
    check_closed_hut({{10'001, 0.5F, 0.3F}, turn(0.7F)}, {10'000, 0, 0});
    // These put a corner alone in a voxel, or a probe under the foot of a wall.
    for (const int hut : {23, 30, 55, 103, 121, 213, 271, 333, 357}) {
        CAPTURE(hut);
        Random random(2, hut);
        check_closed_hut({test::any_vector(random, 0, 2), turn(random.between(0, 2))});
    }
    for (const int hut : {163, 198, 238, 250, 254}) {
        CAPTURE(hut);
        Random random(2, hut);
        check_closed_hut(
            {test::any_vector(random, 0, 2),
             turn(random.between(0, 2)),
             {random.between(0.5F, 1.4F), random.between(0.75F, 1.4F), random.between(0.5F, 1.4F)}});
    }
}

TEST_CASE("pixels that share a scout get nearly the light that each would find") {
    test::WetStage& stage = test::WetStage::fresh();
    stage.scene = hut_scene({}, true);
    stage.bake = LightBake(RayScene(stage.scene), {.bounds = {{-3, 0, -3}, {3, 3, 3}}});
    stage.weather.wetness = 0;
    stage.look({1.5F, 1.2F, 2}, {1, 0.6F, 4}, 3);
    ProbeReader reader{stage.bake, stage.scene.camera.position};
    reader.shine(unit_sun_at(10));
    std::mutex mutex;
    std::vector<float> errors;
    std::size_t scouts = 0;
    stage.on_tile = [&](const atmos::SurfaceTile& tile, const weather::WetPlanes& wet) {
        std::array<atmos::Colors, 2> lights{};
        std::array<atmos::Values, 2> openness{};
        reader.probes.light(tile, wet.scouts, lights[0], openness[0]);
        reader.probes.light(tile.position, tile.normal, lights[1], openness[1]);
        const std::scoped_lock lock(mutex);
        scouts += wet.scouts.position.count;
        for (std::size_t i = 0; i < tile.position.count; ++i) {
            if (tile.surface[i] != atmos::no_surface) {
                errors.push_back(std::abs(openness[0][i] - openness[1][i]) +
                                 std::abs(lights[0].y[i] - lights[1].y[i]));
            }
        }
    };
    stage.shoot();
    stage.on_tile = {};
    REQUIRE(errors.size() > 10 * scouts);
    std::ranges::sort(errors);
    CHECK(errors[errors.size() / 2] < 0.01F);
    CHECK(errors[errors.size() * 97 / 100] < 0.1F);
}

TEST_CASE("voxels are finer near walls, and finest under roofs and in interiors") {
    const LightBake bake(RayScene(hut_scene({}, true)),
                         {.bounds = {{-3, 0, -3}, {24, 3, 3}}, .interiors = {{{20, 0, 0}, {21, 1, 1}}}});
    const weather::Lattice& lattice = bake.body()->lattice;
    const auto side_at = [&](float x) {
        return 1 << lattice.voxel_at(lattice.grid.to_steps({x, 0.5F, 0.5F})).level;
    };
    CHECK(side_at(0) == 1);
    CHECK(side_at(4) == 2);
    CHECK(side_at(14) == 4);
    CHECK(side_at(20.5F) == 1);
    CHECK(bake.probe_count() < lattice.sites.size());
}

TEST_CASE("probes have no seams, and ease to the open sky past their bounds") {
    ProbeReader reader{red_wall_bake()};
    reader.shine(unit_sun_at(8));
    const glm::vec3 west{-1, 0, 0};
    float largest_step = 0;
    for (int i = 20; i < 1500; ++i) {
        const glm::vec3 point{static_cast<float>(i) / 100, 1.2F, 0.6F};
        largest_step = std::max(largest_step, glm::distance(reader.at(point, west).light,
                                                            reader.at(point + west * 0.01F, west).light));
    }
    CHECK(largest_step < 0.002F);
    CHECK(reader.at({9.9F, 1, 0}, west).light.x > 1.5F * reader.open_light(west));
    for (const float x : {14.2F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
        CHECK(reader.at({x, 1, 0}, west).light == glm::vec3(reader.open_light(west)));
        CHECK(reader.at({x, 1, 0}, west).openness == 1);
    }
}

TEST_CASE("probes with nothing round them give the open sky, for a game's own sun too") {
    const glm::vec3 sun = glm::normalize(glm::vec3(0, 1, -2));
    ProbeReader reader{LightBake(RayScene(Scene{}), {.bounds = {{0, 0, 0}, {1, 1, 1}}, .suns = {sun}})};
    reader.shine(sun);
    for (const glm::vec3 normal : {skywards, -skywards, glm::vec3(0.6F, 0, 0.8F)}) {
        CHECK(reader.at({0.5F, 0.5F, 0.5F}, normal).light.x ==
              doctest::Approx(reader.open_light(normal)).scale(0).epsilon(0.02));
        CHECK(reader.at({0.5F, 0.5F, 0.5F}, normal).openness > 0.97F);
    }
}

TEST_CASE("probes are baked and read alike by the portable kernels") {
    const RayScene world(red_wall_scene());
    const auto read_with = [&](Isa isa) {
        ProbeReader reader{
            LightBake(world, {.bounds = {{-1, 0, 0}, {2, 2, 2}}, .execution = {.isa = isa}}), {0, 0, 0}, isa};
        reader.shine(unit_sun_at(9));
        return reader.at({0.7F, 0.4F, 1.1F}, {-0.6F, 0.8F, 0}).light;
    };
    CHECK(test::gap(read_with(Isa::portable), read_with(Isa::best)) < 0.002);
}

TEST_CASE("baked lamplight follows the frame's lamps, at once and without allocating") {
    ProbeReader reader{red_wall_bake()};
    const auto glow = [&](const Lamp& lamp) {
        CHECK(test::allocations_in([&] { reader.shine(skywards, 0, {&lamp, 1}, false); }) == 0);
        return reader.at({0.8F, 0, 0}).light;
    };
    reader.shine(skywards, 0);
    const glm::vec3 unlit = reader.at({0.8F, 0, 0}).light;
    const glm::vec3 full = glow({.position = {2, 3, 0}, .color = {4, 4, 4}}) - unlit;
    CHECK(full.x > 0.05F);
    CHECK(full.z < full.x / 4);
    CHECK(glow({.position = {2, 3, 0}, .color = {2, 2, 2}}).x - unlit.x == doctest::Approx(full.x / 2));
    CHECK(glow({.position = {2, 3, 4}, .color = {4, 4, 4}}) == unlit);

    for (int frame = 0; frame < 8; ++frame) {
        reader.shine(skywards, 0.002F, {}, false);
    }
    const glm::vec3 followed = reader.at({0.8F, 0, 0}).light;
    reader.shine(skywards, 0.002F);
    CHECK(followed != unlit);
    CHECK(followed == reader.at({0.8F, 0, 0}).light);
}

TEST_CASE("fog in a closed hut is dark with probes, and glows with the sky without") {
    Scene scene = hut_scene({}, false);
    scene.camera = {.position = {0, 1.3F, 1.8F}, .target = {0, 1.3F, 0}};
    // Black walls leave only the fog to be seen.
    add_slab(scene, {0, 1.3F, -1.7F}, {3.9F, 2.5F, 0.1F}, {0, 0, 0, 255});
    WeatherRenderer renderer({.size = Size{32, 16}});
    renderer.atmosphere().update(
        0, {.clouds = {.cover = 0}, .fog = {.density = 0.1F, .top = 5, .falloff = 2, .patchiness = 0}});
    const int without = renderer.render(scene)(16, 8).b;
    renderer.set_bake(LightBake(RayScene(scene), {.bounds = {{-3, 0, -3}, {3, 3, 3}}}));
    renderer.set_techniques({.screen_reflections = false});
    renderer.atmosphere().cut();
    const int with = renderer.render(scene)(16, 8).b;
    CHECK(without > 60);
    CHECK(with < without / 2);
}

}  // namespace
}  // namespace rr::fx
