#include <cmath>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/kit/scene.hpp>
#include <retroraster/kit/shapes.hpp>

#include "atmosphere/shadows/object_shadows.hpp"
#include "atmosphere/shadows/terrain_shadow.hpp"
#include "support/errors.hpp"

namespace rr::fx::atmos {
namespace {

glm::vec3 light_from_west(float elevation, float azimuth = 0) {
    return {-std::cos(elevation) * std::cos(azimuth), std::sin(elevation),
            std::cos(elevation) * std::sin(azimuth)};
}

/// The shadows without the rest of the atmosphere, about `home`.
struct ShadowYard {
    explicit ShadowYard(glm::vec3 center = {0, 0, 0}) : home(center) { stand_at({0, 2, 6}); }

    void stand_at(glm::vec3 eye) {
        moment.view = View({home + eye, home + eye + glm::vec3(0, -20, -100)}, {0, 0, 64, 36});
    }
    void add_box(glm::vec3 middle, glm::vec3 size, const Material& material = {}, const Style& style = {}) {
        scene.add(cube, material, {.position = home + middle, .scale = size}, style);
    }
    void step(glm::vec3 to_key, std::span<const Lamp> lamps = {}) {
        objects.update(moment, &scene, to_key, lamps);
        moment.previous = moment.view;
        ++moment.index;
    }
    [[nodiscard]] float lit(const Occluder* occluder, glm::vec3 place) const {
        Points points{};
        points.count = 1;
        const glm::vec3 from_eye = home - moment.view.eye() + place;
        points.x[0] = from_eye.x;
        points.y[0] = from_eye.y;
        points.z[0] = from_eye.z;
        Values visibility;
        Occluders{occluder}.visibility(points, visibility);
        return visibility[0];
    }
    [[nodiscard]] float sunlit(glm::vec3 place) const { return lit(objects.on_surfaces(), place); }

    glm::vec3 home;
    Execution execution{.executor = make_thread_pool(2)};
    raster::Scheduler scheduler{execution};
    Workers workers{scheduler, Isa::best};
    Moment moment{.view = View({}, {0, 0, 64, 36}), .quality = Quality::low};
    Mesh cube{shapes::box()};
    Scene scene;
    ObjectShadows objects{workers, execution};
    TerrainShadow terrain{workers};
};

TEST_CASE("a wall's shadow starts at its foot and ends where the sun says, and open ground has none") {
    for (const glm::vec3 home : {glm::vec3(0), glm::vec3(10000, 0, -10000)}) {
        for (const float elevation : {0.15F, 0.6F, 1.1F}) {
            CAPTURE(elevation);
            ShadowYard yard(home);
            yard.add_box({0, -1, 0}, {2000, 2, 2000});
            yard.add_box({-0.1F, 1, 0}, {0.2F, 2, 2});
            yard.step(light_from_west(elevation));
            const float length = 2 / std::tan(elevation);
            CHECK(yard.sunlit({0.05F, 0, 0}) < 0.1F);
            CHECK(yard.sunlit({length * 0.85F, 0, 0}) < 0.05F);
            CHECK(yard.sunlit({length * 1.15F, 0, 0}) > 0.95F);
            float darkest = 1;
            for (int i = 0; i < 1000; ++i) {
                darkest = std::min(darkest, yard.sunlit({-8, 0, 5 - 0.61F * static_cast<float>(i)}));
            }
            CHECK(darkest > 0.999F);
        }
    }
}

TEST_CASE("a long shadow runs unbroken through the cascades, from a caster out of view") {
    ShadowYard yard;
    yard.add_box({-300, 300, -200}, {24, 1, 1000});
    yard.step(light_from_west(std::atan(1.0F)));
    float brightest = 0;
    for (int i = 0; i < 1000; ++i) {
        brightest = std::max(brightest, yard.sunlit({0, 0, 5 - 0.5F * static_cast<float>(i)}));
    }
    CHECK(brightest < 0.01F);
    CHECK(yard.sunlit({20, 0, -30}) == 1);
}

TEST_CASE("a shadow's soft edge stays put while the camera moves") {
    ShadowYard yard({5000, 0, 0});
    yard.add_box({0, 3, 0}, {2, 0.01F, 2});
    const glm::vec3 to_key = light_from_west(1.2F, 0.4F);
    const glm::vec3 edge = glm::vec3(1, 3, 0) - to_key * (3 / to_key.y);
    yard.step(to_key);
    const float first = yard.sunlit(edge);
    CHECK(std::abs(first - 0.5F) < 0.35F);
    for (int frame = 1; frame < 8; ++frame) {
        yard.stand_at(glm::vec3(0, 2, 6) + glm::vec3(0.137F, 0.05F, -0.21F) * static_cast<float>(frame));
        yard.step(to_key);
        CHECK(std::abs(yard.sunlit(edge) - first) < 0.02F);
    }
}

TEST_CASE("holes, glass, backdrops and scenery below layer 0 cast no shadow") {
    ShadowYard yard;
    const Texture clear(Image<Rgba8>({2, 2}, {255, 255, 255, 0}));
    yard.add_box({0, 3, 0}, {1, 1, 1}, {.map = {clear}, .blending = Blending::cutout});
    yard.add_box({0, 3, 0}, {1, 1, 1}, {.blending = Blending::alpha});
    yard.add_box({0, 3, 0}, {1, 1, 1}, {.depth_test = false});
    yard.add_box({0, 3, 0}, {1, 1, 1}, {}, {.layer = -1});
    yard.add_box({3, 3, 0}, {1, 1, 1}, {.map = {clear}});
    yard.step({0, 1, 0});
    CHECK(yard.sunlit({0, 0, 0}) == 1);
    CHECK(yard.sunlit({3, 0, 0}) < 0.001F);
    yard.moment.techniques.cascaded_shadows = false;
    yard.step({0, 1, 0});
    CHECK(yard.objects.on_surfaces() == nullptr);
}

TEST_CASE("the fog's blurred maps halve the steepest step across a shaft, and keep its place") {
    const auto steepest_step = [](bool soft) {
        ShadowYard yard;
        yard.moment.techniques.soft_shafts = soft;
        yard.add_box({0, -1, 0}, {100, 2, 100});
        yard.add_box({-2, 5, 0}, {4, 0.1F, 8});
        yard.step({0, 1, 0});
        const auto at = [&](float x) { return yard.lit(yard.objects.on_fog(), {x, 1, 0}); };
        CHECK(at(-0.5F) < 0.01F);
        CHECK(at(0.5F) > 0.99F);
        CHECK(std::abs(at(0) - 0.5F) < 0.2F);
        CHECK(yard.lit(yard.objects.on_fog(), {-2, 6, 0}) == 1);
        float steepest = 0;
        for (int i = -50; i < 50; ++i) {
            steepest =
                std::max(steepest, at(static_cast<float>(i + 1) / 100) - at(static_cast<float>(i) / 100));
        }
        return steepest;
    };
    CHECK(steepest_step(true) < steepest_step(false) / 2);
}

TEST_CASE("a shadowed lamp is hidden behind casters in every direction, but not by its own bulb") {
    ShadowYard yard;
    const std::array<glm::vec3, 7> ways{
        {{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}, {0.7F, 0.7F, 0.3F}}};
    for (const glm::vec3 way : ways) {
        yard.add_box(way * 2.0F, glm::vec3(0.4F));
    }
    yard.add_box({0, 0, 0}, glm::vec3(0.5F), {.emissive = {255, 255, 255}});
    const std::array lamps{Lamp{}, Lamp{.direction = {1, -2, 0.5F}, .shadowed = true}};
    yard.step({0, 1, 0}, lamps);
    REQUIRE(yard.objects.of_lamps().size() == 2);
    CHECK(yard.objects.of_lamps()[0] == nullptr);
    const Occluder* const shadow = yard.objects.of_lamps()[1];
    for (const glm::vec3 way : ways) {
        CHECK(yard.lit(shadow, way * 4.0F) < 0.01F);
        CHECK(yard.lit(shadow, way * 1.5F) == 1);
    }
    CHECK(yard.lit(shadow, {-3, 3, 1}) == 1);
}

/// A cone 600 m tall, in a field 4 km across whose centre is 1 km to the north.
float cone_height(float x, float z) {
    return std::max(600 - 0.5F * std::hypot(x, z + 1000), 0.0F);
}

void raise_cone(TerrainShadow& terrain) {
    Image<float> heights({201, 201});
    for (int y = 0; y < 201; ++y) {
        for (int x = 0; x < 201; ++x) {
            heights(x, y) = cone_height(static_cast<float>(20 * x - 2000), static_cast<float>(20 * y - 3000));
        }
    }
    terrain.set_terrain({heights, {0, -1000}, {4000, 4000}});
}

/// The least slope of a ray towards the light that clears the cone.
float horizon_slope(glm::vec3 place, glm::vec3 to_key) {
    const glm::vec2 way = glm::normalize(glm::vec2(to_key.x, to_key.z));
    float slope = -1;
    for (int step = 4; step < 2000; ++step) {
        const auto distance = static_cast<float>(10 * step);
        slope =
            std::max(slope, (cone_height(place.x + way.x * distance, place.z + way.y * distance) - place.y) /
                                distance);
    }
    return slope;
}

TEST_CASE(
    "the terrain's shadow agrees with marching its heights, on the ground, in the air and far past its "
    "edge") {
    ShadowYard yard;
    raise_cone(yard.terrain);
    for (const glm::vec3 to_key :
         {light_from_west(0.06F), light_from_west(0.2F, 0.8F), light_from_west(0.1F, 4)}) {
        const Occluder* const shadow = yard.terrain.update(yard.moment, to_key);
        const float slope = to_key.y / std::hypot(to_key.x, to_key.z);
        int dark = 0;
        int wrong = 0;
        for (int i = 0; i < 900; ++i) {
            glm::vec3 place = glm::vec3(0, 0, -1000) - to_key * static_cast<float>(i % 30 * 250 - 1500) +
                              glm::vec3(to_key.z, 0, -to_key.x) * static_cast<float>(i / 30 % 10 * 130 - 600);
            const int level = i / 300;
            place.y = cone_height(place.x, place.z) + static_cast<float>(level * 120);
            // The edge is soft, and lies up to half a cell low so that the land does not shade itself.
            const bool deep = horizon_slope(place + glm::vec3(0, 10, 0), to_key) > slope + 0.02F;
            const bool clear = horizon_slope(place, to_key) < slope - 0.02F;
            const float lit = yard.lit(shadow, place);
            dark += deep ? 1 : 0;
            wrong += (deep && lit > 0.05F) || (clear && lit < 0.95F) ? 1 : 0;
        }
        CHECK(dark > 40);
        CHECK(wrong == 0);
    }
    CHECK(yard.lit(yard.terrain.update(yard.moment, light_from_west(0.02F)), {15000, 0, -1000}) < 0.01F);
    yard.moment.techniques.terrain_shadows = false;
    CHECK(yard.terrain.update(yard.moment, {0, 1, 0}) == nullptr);
}

TEST_CASE("the terrain's shadow softens with distance, and follows the sun without a jump") {
    ShadowYard yard;
    raise_cone(yard.terrain);
    const Occluder* const shadow = yard.terrain.update(yard.moment, light_from_west(0.05F));
    const auto edge_width = [&](float x) {
        int metres = 0;
        for (int y = 0; y < 800; ++y) {
            metres += std::abs(yard.lit(shadow, {x, static_cast<float>(y), -1000}) - 0.5F) < 0.45F ? 1 : 0;
        }
        return metres;
    };
    CHECK(edge_width(6000) > 3 * edge_width(1000));

    float last = 0;
    float largest_step = 0;
    for (int step = 0; step <= 100; ++step) {
        const glm::vec3 to_key = light_from_west(0.1F, 0.785F + static_cast<float>(step) * 0.001F);
        const float now = yard.lit(yard.terrain.update(yard.moment, to_key), {3500, 0, -4500});
        largest_step = std::max(largest_step, now - last);
        last = now;
    }
    CHECK(last == 1);
    CHECK(largest_step < 0.06F);
}

TEST_CASE("a bad height field is refused, and the last one stays") {
    ShadowYard yard;
    raise_cone(yard.terrain);
    Image<float> heights({3, 3});
    CHECK_REFUSED(yard.terrain.set_terrain({heights, {0, 0}, {0, 10}}), "HeightField::extent");
    CHECK_REFUSED(yard.terrain.set_terrain({heights, {std::nanf(""), 0}}), "HeightField::center");
    CHECK_REFUSED(yard.terrain.set_terrain({heights.view().crop({0, 0, 1, 3})}),
                  "HeightField::heights is 1x3");
    heights(2, 1) = std::nanf("");
    CHECK_REFUSED(yard.terrain.set_terrain({heights}), "at (2, 1)");
    CHECK(yard.lit(yard.terrain.update(yard.moment, light_from_west(0.1F)), {2000, 0, -1000}) == 0);
    yard.terrain.set_terrain({});
    CHECK(yard.terrain.update(yard.moment, {0, 1, 0}) == nullptr);
}

}  // namespace
}  // namespace rr::fx::atmos
