#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/wet_stage.hpp"

namespace rr::test {
namespace {

using doctest::Approx;

float mirror_share(const WetStage& stage) {
    return stage.mean([](const WetPixel& pixel) { return pixel.roughness < 0.05F; });
}

float water_tilt(const WetStage& stage) {
    return stage.mean(
        [](const WetPixel& pixel) { return std::abs(pixel.normal.x) + std::abs(pixel.normal.z); });
}

/// The shift in pixels that best turns one picture's normals into the other's.
Point wave_travel(const std::vector<WetPixel>& before, const std::vector<WetPixel>& after) {
    constexpr int side = WetStage::side;
    Point best;
    float least = Bounds::infinity;
    for (int trial = 0; trial < 81; ++trial) {
        const Point shift{trial % 9 - 4, trial / 9 - 4};
        float error = 0;
        for (int i = 8 * side; i < (side - 8) * side; i += 7) {
            error += glm::distance(before[i].normal, after[i + shift.y * side + shift.x].normal);
        }
        best = error < least ? shift : best;
        least = std::min(least, error);
    }
    return best;
}

/// With a little of everything.
void furnish_wet_yard(WetStage& stage, glm::vec3 place) {
    stage.add_floor(made_of(Substance::terrain), place);
    stage.add_box({1, 0.1F, 1}, place + glm::vec3(-1, 1, -1), made_of(Substance::metal));
    stage.add_box({1, 1, 1}, place + glm::vec3(1, 0.5F, -1), made_of(Substance::vehicle, 0.3F));
    stage.wetting.set_ground({.decals = {{.center = {place.x, place.z}, .extent = {2, 9}, .turn = 0.3F}},
                              .puddles = {{.center = place + glm::vec3(0, 0, 1)}}});
    stage.weather = {
        .parameters = {.rain = 0.8F}, .seconds = 36000, .wind = {5, 0, 2}, .wetness = 0.6F, .puddles = 1};
    stage.look(place, {0, 2, 3}, 4);
}

TEST_CASE("ground under a roof stays dry, with a soft edge that the steady wind moves and gusts do not") {
    WetStage& stage = WetStage::fresh();
    const glm::vec3 far{10000, 0, -10000};
    stage.add_floor(made_of(Substance::soil), far);
    stage.add_box({20, 0.05F, 20}, far + glm::vec3(-10, 3, 0), made_of(Substance::metal));
    stage.look(far, {0, 2, 0}, 4);
    stage.shoot();
    CHECK(stage.at(far + glm::vec3(-0.4F, 0, 0)).untouched);
    CHECK(stage.at(far + glm::vec3(0.4F, 0, 0)).wetness == 1);
    CHECK(stage.mean(&WetPixel::wetness) == Approx(0.5).epsilon(0.02));
    const float edge =
        4 * stage.mean([](const WetPixel& pixel) { return pixel.wetness > 0 && pixel.wetness < 1; });
    CHECK(edge > 0.1F);
    CHECK(edge < 0.5F);

    stage.weather.parameters.wind_from = 270;
    stage.weather.parameters.wind_speed = 9;
    const std::vector<WetPixel> slanted = stage.shoot();
    // A slope of a third, from 3 m up, moves the edge 1 m east.
    CHECK(stage.mean(&WetPixel::wetness) == Approx(0.25).epsilon(0.025));
    stage.weather.wind = {-20, 0, 7};
    CHECK(stage.shoot(1) == slanted);

    stage.techniques.rain_shadow = false;
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) == 1);
}

TEST_CASE("the rain shadow follows a changed scene at once, and holds still as the eye walks") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::soil));
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) == 1);
    stage.add_box({30, 0.05F, 20}, {0, 3, -10}, made_of(Substance::metal));
    stage.shoot();
    const float wet = stage.mean(&WetPixel::wetness);
    CHECK(wet == Approx(0.5).epsilon(0.02));
    stage.look({5.03F, 0, 0}, {0, 2, 0}, 4);
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) == Approx(wet).epsilon(0.001));
}

TEST_CASE("open ground is wholly wet in any wind, near and far, with or without perspective") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::soil));
    stage.weather.parameters.wind_speed = 30;
    for (const float height : {2.0F, 15.0F, 20.0F, 60.0F}) {
        stage.look({0, 0, 0}, {0, height, 0}, 2 * height);
        stage.cut();
        stage.shoot();
        CHECK(stage.mean(&WetPixel::wetness) > 0.995F);
    }
    stage.weather.parameters.wind_speed = 0;
    stage.add_box({20, 0.05F, 20}, {-10, 3, 0}, made_of(Substance::metal));
    stage.look({0, 0, 0}, {0, 2, 0}, 4);
    stage.scene.camera.orthographic_height = 4.0F;
    stage.cut();
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) == Approx(0.5).epsilon(0.02));
}

TEST_CASE("walls are wet outside, damp in the lee, and dry inside") {
    WetStage& stage = WetStage::fresh();
    Material walls = made_of(Substance::stone);
    walls.two_sided = true;
    stage.add_box({6, 3, 6}, {0, 1.5F, 0}, walls);
    stage.weather.parameters.wind_from = 270;
    stage.weather.parameters.wind_speed = 8;
    const auto wall = [&](float x, float from) {
        stage.look({x, 1.2F, 0}, {from, 0, 0}, 1);
        stage.shoot();
        return stage.mean(&WetPixel::wetness);
    };
    CHECK(wall(-3, -2) > 0.95F);
    CHECK(wall(3, 2) > 0.3F);
    CHECK(wall(3, 2) < 0.8F);
    CHECK(wall(-3, 2) < 0.02F);
    CHECK(wall(3, -2) < 0.02F);
}

TEST_CASE("porous things darken and sealed ones get glossy, in step with the wetness") {
    WetStage& stage = WetStage::fresh();
    struct Change {
        float light, roughness;
    };
    const auto soak = [&](const Material& material, float wetness) {
        stage.scene.clear();
        stage.add_floor(material);
        stage.weather.wetness = wetness;
        const WetPixel& pixel = stage.shoot()[0];
        return Change{pixel.albedo.x / fx::atmos::linear_of(material.color.r),
                      pixel.roughness / material.physical.roughness};
    };
    Material unmarked_metal = made_of(Substance::automatic, 0.7F);
    unmarked_metal.physical.metallic = 1;
    float dullest = 0;
    for (const Material& sealed :
         {made_of(Substance::plastic, 0.7F), made_of(Substance::stone, 0.3F), unmarked_metal,
          made_of(Substance::metal, 0.7F), made_of(Substance::automatic, 0.35F)}) {
        const Change change = soak(sealed, 1);
        CHECK(change.light > 0.9F);
        CHECK(change.roughness < 0.3F);
        dullest = std::max(dullest, change.roughness * sealed.physical.roughness);
    }
    for (const Substance porous :
         {Substance::soil, Substance::cloth, Substance::wood, Substance::automatic}) {
        const Change damp = soak(made_of(porous), 0.5F);
        const Change soaked = soak(made_of(porous), 1);
        CHECK(damp.light < 0.8F);
        CHECK(soaked.light < 0.7F * damp.light);
        CHECK(soaked.roughness < damp.roughness);
        CHECK(soaked.roughness * 0.9F > 2 * dullest);
    }
}

TEST_CASE("a wetness of 0 changes no bit of any substance") {
    WetStage& stage = WetStage::fresh();
    rr::Random random(1);
    for (int i = 0; i <= static_cast<int>(Substance::terrain); ++i) {
        Material material = made_of(static_cast<Substance>(i), random.unit());
        material.physical.metallic = random.unit();
        stage.scene.add(Mesh(shapes::sphere(0.3F)), material,
                        {.position = glm::vec3(i % 4 - 1.5, 0, i / 4 - 1) * 0.8F});
    }
    stage.shoot();
    CHECK(stage.mean(&WetPixel::untouched) < 0.85F);
    // With a puddle somewhere, no step is skipped.
    stage.wetting.set_ground({.puddles = {{.center = {50, 0, 0}}}});
    stage.weather = {.parameters = {.rain = 1}, .wetness = 0, .puddles = 1};
    stage.shoot();
    CHECK(stage.mean(&WetPixel::untouched) == 1);
}

TEST_CASE("half-wet ground is speckled, and as wet on the whole as the weather says") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::terrain));
    stage.look({0, 0, 0}, {0, 2, 0}, 0.6F);
    stage.weather.wetness = 0.5F;
    const auto share = [&](float low, float high) {
        return stage.mean(
            [&](const WetPixel& pixel) { return pixel.wetness >= low && pixel.wetness <= high; });
    };
    stage.shoot();
    CHECK(share(0, 0.25F) > 0.2F);
    CHECK(share(0.75F, 1) > 0.2F);
    stage.look({0, 0, 0}, {0, 20, 0}, 32);
    for (const float wetness : {0.2F, 0.5F, 0.8F}) {
        stage.weather.wetness = wetness;
        stage.shoot();
        CHECK(std::abs(stage.mean(&WetPixel::wetness) - wetness) < 0.05F);
    }
    stage.techniques.splash_spots = false;
    stage.shoot();
    CHECK(share(0.8F, 0.8F) == 1);
}

TEST_CASE("damp sand is much darker than dry, and soaked sand is still the colour of sand") {
    WetStage& stage = WetStage::fresh();
    Material sand = made_of(Substance::terrain);
    sand.color = {220, 200, 160, 255};
    stage.add_floor(sand);
    stage.look({0, 0, 0}, {0, 20, 0}, 32);
    const auto color_at = [&](float wetness) {
        stage.weather.wetness = wetness;
        stage.shoot();
        return glm::vec2(stage.mean([](const WetPixel& pixel) { return pixel.albedo.x; }),
                         stage.mean([](const WetPixel& pixel) { return pixel.albedo.z; }));
    };
    const glm::vec2 dry = color_at(0);
    const glm::vec2 damp = color_at(0.5F);
    const glm::vec2 soaked = color_at(1);
    CHECK(damp.x < 0.55F * dry.x);
    CHECK(soaked.x < damp.x);
    CHECK(soaked.x > 0.33F * dry.x);
    CHECK(soaked.x / soaked.y > 1.3F * dry.x / dry.y);
}

TEST_CASE("decals carry their colour and porosity, in order, wherever the eye goes") {
    WetStage& stage = WetStage::fresh();
    const glm::vec3 far{-10240, 0, 9000};
    Image<Rgba8> halves({16, 16}, {255, 0, 0, 255});
    std::fill_n(&halves(0, 8), 128, Rgba8{0, 0, 255, 0});
    Texture texture(halves);
    stage.add_floor(made_of(Substance::terrain), far);
    stage.weather.wetness = 0;
    stage.wetting.set_ground(
        {.porosity = 0.9F,
         .decals = {{.center = {far.x, far.z}, .extent = {300, 2}, .roughness = 0.5F, .porosity = 0.2F},
                    {.texture = texture,
                     .center = {far.x, far.z},
                     .extent = {3, 2},
                     .turn = 1.5708F,
                     .porosity = 0.6F}}});
    stage.look(far, {0, 2, 0}, 4);
    stage.shoot();
    // A quarter turn brings the top of the picture to the west.
    CHECK(stage.at(far + glm::vec3(-0.5F, 0, 1.3F)).albedo == glm::vec3(1, 0, 0));
    CHECK(stage.at(far + glm::vec3(-0.5F, 0, 0)).porosity == Approx(0.6).epsilon(0.002));
    CHECK(stage.at(far + glm::vec3(0.5F, 0, 0)).porosity == Approx(0.2).epsilon(0.002));
    CHECK(stage.at(far + glm::vec3(0.5F, 0, 0)).roughness == Approx(0.5).epsilon(0.002));
    CHECK(stage.at(far + glm::vec3(0.5F, 0, 1.3F)).porosity == 0.9F);
    texture.update(Image<Rgba8>({2, 2}, {0, 255, 0, 255}).view());
    stage.shoot();
    CHECK(stage.at(far).albedo == glm::vec3(0, 1, 0));
    for (const float east : {7.0F, 33.0F, 140.0F}) {
        for (const float height : {2.0F, 60.0F}) {
            stage.look(far + glm::vec3(east, 0, 0), {0, height, 0}, 8);
            stage.shoot();
            CHECK(stage.mean(&WetPixel::porosity) == Approx(0.25 * 0.2 + 0.75 * 0.9).epsilon(0.005));
        }
    }
    stage.techniques.ground_decals = false;
    stage.shoot();
    CHECK(stage.mean(&WetPixel::untouched) == 1);
}

TEST_CASE("puddles grow within their hollows, as muddy mirrors with uneven outlines and damp rims") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::terrain));
    stage.wetting.set_ground({.puddles = {{.extent = {3, 3}, .mud = {60, 40, 20}}}});
    stage.weather.wetness = 0;
    float last = 0;
    for (const float fill : {0.35F, 0.7F, 1.0F}) {
        stage.weather.puddles = fill;
        stage.shoot();
        CHECK(mirror_share(stage) > last + 0.02F);
        last = mirror_share(stage);
    }
    CHECK(water_tilt(stage) == 0);
    CHECK(stage.at({0, 0, 0}).albedo.z < 0.04F);
    CHECK(stage.mean([](const WetPixel& pixel) { return pixel.wetness > 0.3F && pixel.roughness > 0.2F; }) >
          0.05F);
    CHECK(stage.mean([](const WetPixel& pixel) {
        return pixel.roughness > 0.05F && pixel.roughness < 0.7F;
    }) < 0.03F);
    float farthest_water = 0;
    float nearest_land = 9;
    for (const WetPixel& pixel : stage.pixels) {
        const float radius = glm::length(glm::vec2(pixel.position.x, pixel.position.z));
        farthest_water = std::max(farthest_water, pixel.roughness < 0.05F ? radius : 0);
        nearest_land = std::min(nearest_land, pixel.roughness < 0.05F ? 9 : radius);
    }
    CHECK(farthest_water <= 1.5F);
    CHECK(nearest_land < 0.85F * farthest_water);

    stage.add_box({9, 0.1F, 9}, {0, 0.5F, 0}, made_of(Substance::wood));
    stage.shoot();
    CHECK(mirror_share(stage) == 0);
}

TEST_CASE("puddles ring only where rain falls, and their waves run downwind") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::terrain));
    stage.wetting.set_ground({.puddles = {{.extent = {30, 30}}}});
    stage.look({0, 0, 0}, {0, 2, 0}, 1.92F);
    stage.weather = {.parameters = {.rain = 0.1F}, .seconds = 36000, .wetness = 1, .puddles = 1};
    const std::vector<WetPixel> earlier = stage.shoot();
    const float drizzle = water_tilt(stage);
    CHECK(drizzle > 0.003F);
    CHECK(stage.shoot(0.1) != earlier);
    stage.weather.parameters.rain = 1;
    stage.shoot();
    CHECK(water_tilt(stage) > 2 * drizzle);
    stage.techniques.ripples = false;
    stage.shoot();
    CHECK(water_tilt(stage) == 0);
    stage.techniques.ripples = true;
    stage.add_box({9, 0.1F, 9}, {0, 3, 0}, made_of(Substance::wood));
    stage.cut();
    stage.shoot();
    CHECK(water_tilt(stage) == 0);

    // In 0.15 s they travel 6 cm, which is three pixels.
    for (const auto& [wind, travel] :
         {std::pair{glm::vec3(9, 0, 0), Point{3, 0}}, std::pair{glm::vec3(0, 0, -9), Point{0, -3}},
          std::pair{glm::vec3(-6, 0, 6), Point{-2, 2}}}) {
        stage.weather.wind = wind;
        const std::vector<WetPixel> before = stage.shoot();
        CHECK(wave_travel(before, stage.shoot(0.15)) == travel);
    }
}

TEST_CASE("wetting is the same on any number of threads, and a steady frame allocates nothing") {
    WetStage& stage = WetStage::fresh();
    WetStage other({.threads = 3});
    furnish_wet_yard(stage, {10000, 0, 300});
    furnish_wet_yard(other, {10000, 0, 300});
    CHECK(stage.shoot() == other.shoot());
    CHECK(std::isfinite(
        stage.mean([](const WetPixel& pixel) { return pixel.normal.x + pixel.albedo.x + pixel.roughness; })));
    const std::array bodies{fx::WetBody{.id = 7, .bounds = {{0, 0, 0}, {1, 1, 1}}}};
    const auto frame = [&] {
        stage.wetting.set_bodies(bodies);
        stage.shoot(1.0 / 60);
    };
    frame();
    frame();
    const std::size_t allocations = allocations_in([&] {
        for (int i = 0; i < 50; ++i) {
            frame();
        }
    });
    CHECK(allocations == 0);
}

TEST_CASE("a wrong ground is refused by name, and the last one stays") {
    WetStage& stage = WetStage::fresh();
    furnish_wet_yard(stage, {0, 0, 0});
    const std::vector<WetPixel> before = stage.shoot();
    const auto refused = [&](const fx::Ground& ground, const char* field) {
        CHECK_REFUSED(stage.wetting.set_ground(ground), field);
    };
    refused({.porosity = 2}, "Ground::porosity");
    refused({.decals = {{.extent = {1, 0}}}}, "GroundDecal::extent");
    refused({.decals = {{.roughness = -1}}}, "GroundDecal::roughness");
    refused({.decals = {{}}, .puddles = {{.center = {0, Bounds::infinity, 0}}}}, "Puddle::center");
    refused({.puddles = std::vector<fx::Puddle>(fx::max_puddles + 1)}, "Ground::puddles");
    CHECK(stage.shoot() == before);
}

}  // namespace
}  // namespace rr::test
