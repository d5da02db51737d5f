#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "support/wet_stage.hpp"

namespace rr::test {
namespace {

using doctest::Approx;

/// A roof 3 m up, over all that is west of the origin.
class WesternRoof final : public fx::RayTracer {
public:
    void trace(std::span<const Ray> rays, float /*reach*/, std::span<fx::RayHit> hits) const override {
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const float distance = (3 - rays[i].origin.y) / rays[i].direction.y;
            hits[i] =
                rays[i].origin.x + distance * rays[i].direction.x < 0 ? fx::RayHit{distance} : fx::RayHit{};
        }
    }
};

/// Adds a box that stands on the ground, and makes it the only body.
fx::WetBody stand_wet_box(WetStage& stage, glm::vec3 size, float x, const Material& material) {
    const fx::WetBody body{
        .id = 5, .bounds = {size / -2.0F, size / 2.0F}, .transform = {.position = {x, size.y / 2, 0}}};
    stage.add_box(size, body.transform.position, material, body.id);
    stage.wetting.set_bodies({&body, 1});
    return body;
}

float beaded_share(const WetStage& stage, glm::vec3 face) {
    return stage.mean([&](const WetPixel& pixel) { return glm::distance(pixel.normal, face) > 0.1F; });
}

/// How far one picture's normals are from the other's, so many rows lower.
float bead_mismatch(const std::vector<WetPixel>& before, const std::vector<WetPixel>& after, int rows) {
    float sum = 0;
    for (int i = 12 * WetStage::side; i < 84 * WetStage::side; ++i) {
        sum += glm::distance(before[i].normal, after[i + rows * WetStage::side].normal);
    }
    return sum;
}

/// Above 0 if the pattern of colour has moved down the picture, and below 0 if up.
float streak_descent(const std::vector<WetPixel>& before, const std::vector<WetPixel>& after) {
    constexpr int side = WetStage::side;
    float sum = 0;
    for (int i = side; i < (side - 1) * side; ++i) {
        // A pattern that moves down grows where there is more of it above than below.
        sum +=
            (after[i].albedo.x - before[i].albedo.x) * (before[i - side].albedo.x + after[i - side].albedo.x -
                                                        before[i + side].albedo.x - after[i + side].albedo.x);
    }
    return sum;
}

TEST_CASE("a body soaks in the open and dries under cover, by rays or by the rain shadow") {
    const WesternRoof roof;
    for (const bool rays : {false, true}) {
        CAPTURE(rays);
        WetStage& stage = WetStage::fresh();
        stage.techniques.splash_spots = false;
        stage.tracer = rays ? &roof : nullptr;
        const auto stand_at = [&](float x, float length) {
            stage.scene.clear();
            if (!rays) {
                stage.add_box({20, 0.1F, 20}, {-10, 3, 0}, made_of(Substance::metal));
            }
            stand_wet_box(stage, {length, 1.8F, 0.6F}, x, made_of(Substance::cloth));
            stage.look({x, 1, 0.3F}, {0, 0, 3}, 6);
        };
        const auto wetness_after = [&](double seconds) {
            stage.shoot(seconds);
            return stage.wetting.wetness_of(5).value().wetness;
        };
        stage.weather = {.parameters = {.rain = 1, .wind_speed = 0}};
        stand_at(2, 0.6F);
        CHECK(!stage.wetting.wetness_of(5));
        CHECK(wetness_after(0) == 0);
        CHECK(wetness_after(2) == Approx(0.25));
        CHECK(stage.at({2, 1, 0.3F}).wetness == Approx(0.25));
        CHECK(wetness_after(10) == 1);

        stand_at(-2, 0.6F);
        CHECK(wetness_after(45) == Approx(0.5));
        CHECK(stage.wetting.wetness_of(5)->exposure == 0);
        CHECK(stage.at({-2, 1, 0.3F}).wetness == Approx(0.5));
        CHECK(wetness_after(46) == 0);

        stand_at(-0.6F, 5);
        CHECK(wetness_after(20) == Approx(1.0 / 3));
        CHECK(stage.at({-2.5F, 1, 0.3F}).wetness == 0);
        CHECK(stage.at({1.5F, 1, 0.3F}).wetness == 1);
    }
}

TEST_CASE("half-wet clothes are blotched, and wettest on top") {
    WetStage& stage = WetStage::fresh();
    stage.weather.wetness = 0.5F;
    stand_wet_box(stage, {1, 1, 1}, 0, made_of(Substance::cloth));
    stage.look({0, 0.5F, 0.5F}, {0, 0, 1}, 0.9F);
    stage.shoot();
    CHECK(std::abs(stage.mean(&WetPixel::wetness) - 0.5F) < 0.05F);
    CHECK(stage.mean([](const WetPixel& pixel) { return std::abs(pixel.wetness - 0.5F); }) > 0.07F);
    stage.look({0, 1, 0}, {0, 1, 0}, 0.9F);
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) > 0.7F);
}

TEST_CASE("only a body that shelters keeps the ground dry, and it never shelters itself") {
    WetStage& stage = WetStage::fresh();
    stage.add_floor(made_of(Substance::soil));
    stage.weather.parameters.wind_speed = 5;
    fx::WetBody body{
        .id = 5, .bounds = {{-2, -0.5F, -2}, {2, 0.5F, 2}}, .transform = {.position = {0, 3, 0}}};
    stage.add_box({4, 1, 4}, body.transform.position, made_of(Substance::vehicle), body.id);
    for (const bool shelters : {false, true, false}) {
        body.shelters = shelters;
        stage.wetting.set_bodies({&body, 1});
        stage.shoot();
        CHECK(stage.at({0, 0, 0}).wetness == (shelters ? 0 : 1));
        CHECK(stage.wetting.wetness_of(5)->exposure == Approx(1));
    }
}

TEST_CASE("a thing whose place in the scene is a body's id is not that body") {
    WetStage& stage = WetStage::fresh();
    const std::uint32_t roof = stage.scene.add(Mesh(shapes::box({4, 1, 4})), {}, {.position = {0, 3, 0}});
    stage.add_floor(made_of(Substance::soil));
    const fx::WetBody elsewhere{
        .id = roof, .bounds = {{0, 0, 0}, {1, 1, 1}}, .transform = {.position = {50, 0, 0}}};
    stage.wetting.set_bodies({&elsewhere, 1});
    stage.shoot();
    CHECK(stage.at({0, 0, 0}).wetness == 0);
}

TEST_CASE("a pane keeps the ground dry, and a glow does not") {
    for (const bool lit : {true, false}) {
        WetStage& stage = WetStage::fresh();
        stage.add_floor(made_of(Substance::soil));
        stage.add_box({4, 0.1F, 4}, {0, 3, 0},
                      {.color = {200, 220, 255, 60}, .blending = Blending::alpha, .lit = lit});
        stage.shoot();
        CHECK(stage.at({0, 0, 0}).wetness == (lit ? 0 : 1));
    }
}

TEST_CASE("a dry patch keeps up with a roof that moves") {
    WetStage& stage = WetStage::fresh();
    for (const float x : {0.0F, 9.0F, 0.0F}) {
        stage.scene.clear();
        stage.add_floor(made_of(Substance::soil));
        stage.add_box({4, 0.1F, 4}, {x, 3, 0}, {});
        for (int map = 0; map < 3; ++map) {
            stage.shoot();
        }
        CHECK(stage.at({0, 0, 0}).wetness == (x == 0 ? 0 : 1));
    }
}

TEST_CASE("wading leaves a waterline that moves with the body, and dries") {
    WetStage& stage = WetStage::fresh();
    stage.weather.wetness = 0;
    fx::WetBody body = stand_wet_box(stage, {1, 2, 1}, 0, made_of(Substance::cloth));
    body.water_level = 0.75F;
    stage.wetting.set_bodies({&body, 1});
    stage.shoot();

    body.water_level.reset();
    body.transform.position.y += 10;
    stage.scene.clear();
    stage.add_box({1, 2, 1}, body.transform.position, made_of(Substance::cloth), body.id);
    stage.wetting.set_bodies({&body, 1});
    stage.look({0, 11, 0.5F}, {0, 0, 3}, 2.2F);
    stage.shoot(1);
    CHECK(stage.wetting.wetness_of(5)->waterline == -0.25F);
    CHECK(stage.at({0, 10.68F, 0.5F}).wetness > 0.95F);
    CHECK(stage.at({0, 10.82F, 0.5F}).untouched);
    stage.shoot(40);
    CHECK(stage.at({0, 10.68F, 0.5F}).wetness < stage.at({0, 10.1F, 0.5F}).wetness);
    CHECK(stage.wetting.wetness_of(5)->soaking == Approx(0.54).epsilon(0.01));
    stage.shoot(50);
    CHECK(!stage.wetting.wetness_of(5)->waterline);
    CHECK(stage.mean(&WetPixel::untouched) == 1);
}

TEST_CASE("cloth stays dull, hair darkens, and skin and leaves bead") {
    WetStage& stage = WetStage::fresh();
    stage.look({0, 0, 0}, {0, 1, 0}, 0.4F);
    const auto wet_floor = [&](Substance substance, float roughness) {
        stage.scene.clear();
        stage.add_floor(made_of(substance, roughness));
        return stage.shoot()[0];
    };
    for (const float roughness : {0.4F, 0.6F, 1.0F}) {
        CHECK(wet_floor(Substance::cloth, roughness).roughness == Approx(std::min(roughness, 0.42F)));
    }
    const WetPixel hair = wet_floor(Substance::hair, 0.6F);
    CHECK(hair.albedo.x < 0.55F * fx::atmos::linear_of(180));
    CHECK(hair.roughness < 0.35F);
    CHECK(beaded_share(stage, {0, 1, 0}) == 0);
    for (const Substance substance : {Substance::skin, Substance::plant}) {
        stage.techniques.droplets = true;
        wet_floor(substance, 0.7F);
        CHECK(beaded_share(stage, {0, 1, 0}) > 0.05F);
        stage.techniques.droplets = false;
        CHECK(wet_floor(substance, 0.7F).roughness > 0.15F);
        CHECK(beaded_share(stage, {0, 1, 0}) == 0);
    }
}

TEST_CASE("undergrowth gets wet, leaves shelter nothing, and unmarked cut-outs count as leaves") {
    WetStage& stage = WetStage::fresh();
    Material leaves = made_of(Substance::automatic);
    leaves.blending = Blending::cutout;
    leaves.two_sided = true;
    stage.add_floor(made_of(Substance::soil));
    stage.add_box({9, 0.1F, 9}, {0, 4, 0}, leaves);
    stage.add_box({4, 0.1F, 9}, {-2, 3, 0}, made_of(Substance::wood));
    stage.add_box({1, 0.1F, 1}, {-1, 0, -1}, leaves);
    stage.shoot();
    CHECK(stage.at({-1, 0, -1}).wetness == 1);
    CHECK(stage.at({-1, 0, -1}).foliage == 1);
    CHECK(stage.at({-1, 0, 1}).wetness == 0);
    CHECK(stage.at({1, 0, 1}).wetness == 1);
    CHECK(stage.at({1, 0, 1}).foliage == 0);
}

TEST_CASE("streaks run down a vehicle, while drops stay put on it, come and go, and build up") {
    WetStage& stage = WetStage::fresh();
    stage.weather = {.parameters = {.rain = 1, .wind_speed = 0}, .seconds = 36000, .wetness = 1};
    Material paint = made_of(Substance::automatic, 0.3F);
    paint.color = white;
    stand_wet_box(stage, {2, 2, 2}, 0, paint);
    stage.look({0, 1, 1}, {0, 0, 1}, 0.9F);
    const std::vector<WetPixel> side = stage.shoot();
    CHECK(streak_descent(side, stage.shoot(0.03)) > 0.3F);

    stage.look({0, 2, 0}, {0, 1, 0}, 0.5F);
    const std::vector<WetPixel> top = stage.shoot();
    const float many = beaded_share(stage, {0, 1, 0});
    stage.shoot(0.5);
    CHECK(bead_mismatch(top, stage.pixels, 0) > 0);
    CHECK(bead_mismatch(top, stage.pixels, 0) < 0.3F * bead_mismatch(top, stage.pixels, 3));

    const std::vector<WetPixel> parked = stage.pixels;
    stage.scene.clear();
    stand_wet_box(stage, {2, 2, 2}, 10000.25F, paint);
    stage.look({10000.25F, 2, 0}, {0, 1, 0}, 0.5F);
    CHECK(bead_mismatch(parked, stage.shoot(), 0) < 0.01F * bead_mismatch(parked, parked, 3));

    stage.weather.wetness = 0.3F;
    stage.shoot();
    CHECK(beaded_share(stage, {0, 1, 0}) > 0);
    CHECK(beaded_share(stage, {0, 1, 0}) < many / 2);
    stage.techniques.streaks = false;
    stage.shoot();
    CHECK(beaded_share(stage, {0, 1, 0}) == 0);
}

TEST_CASE("vertex alpha keeps a cabin dry, but on glass it is only opacity") {
    WetStage& stage = WetStage::fresh();
    stage.look({0, 0, 0}, {0, 1, 0}, 0.5F);
    Material material = made_of(Substance::vehicle, 0.1F);
    stage.scene.add(Mesh(shapes::colored(shapes::plane(), {255, 255, 255, 0})), material);
    stage.shoot();
    CHECK(stage.mean(&WetPixel::untouched) == 1);
    material.blending = Blending::alpha;
    stage.scene.add(Mesh(shapes::colored(shapes::plane(), {255, 255, 255, 51})), material,
                    {.position = {0, 0.01F, 0}});
    stage.shoot();
    CHECK(stage.mean(&WetPixel::wetness) == 1);
    CHECK(stage.mean(&WetPixel::alpha) > 0.25F);
    CHECK(beaded_share(stage, {0, 1, 0}) > 0.05F);
}

TEST_CASE("a wiper clears the arc behind its blade, which refills") {
    WetStage& stage = WetStage::fresh();
    stage.weather = {.parameters = {.rain = 1, .wind_speed = 0}, .seconds = 36000, .wetness = 1};
    fx::Wiper wiper{.pivot = {0, 0, 1}, .sweep = 120, .period = 4};
    CHECK(fx::blade_angle(wiper, 36000) == 0);
    CHECK(fx::blade_angle(wiper, 36001) == Approx(60 * radians_per_degree));
    CHECK(fx::blade_angle(wiper, 36002) == Approx(120 * radians_per_degree));
    fx::WetBody body = stand_wet_box(stage, {2, 2, 2}, 0, made_of(Substance::vehicle, 0.02F));
    body.wipers = {&wiper, 1};
    stage.wetting.set_bodies({&body, 1});
    stage.look({0, 1.3F, 1}, {0, 0, 2}, 1.4F);
    // The mean roughness along a spoke, which rises with the water on it.
    const auto water = [&](float degrees, float from = 0.2F) {
        const glm::vec3 way = turn(degrees * radians_per_degree, wiper.normal) * wiper.rest;
        float sum = 0;
        for (int i = 0; i < 10; ++i) {
            sum += stage.at(glm::vec3(0, 1, 1) + way * (from + 0.02F * static_cast<float>(i))).roughness;
        }
        return sum / 10;
    };
    stage.shoot(1);
    CHECK(water(53) < 0.03F);
    CHECK(water(67) > 0.11F);
    CHECK(water(140) > 0.11F);
    CHECK(water(53, 0.65F) > 0.11F);
    stage.shoot(0.6);
    CHECK(water(53) > 0.06F);
    CHECK(water(53) < 0.11F);
    CHECK(water(103) < 0.03F);

    wiper.running = false;
    stage.wetting.set_bodies({&body, 1});
    stage.shoot(0.01);
    CHECK(water(103) < 0.04F);
    stage.shoot(2);
    CHECK(water(103) > 0.11F);
}

TEST_CASE("wrong bodies are refused by name, and the last ones stay") {
    WetStage& stage = WetStage::fresh();
    const fx::WetBody good = stand_wet_box(stage, {1, 1, 1}, 0, made_of(Substance::cloth));
    stage.shoot();
    const auto refused = [&](const fx::WetBody& body, const char* field) {
        CHECK_REFUSED(stage.wetting.set_bodies(std::array{good, body}), field);
    };
    refused({}, "WetBody::bounds");
    refused(good, "WetBody::id");
    refused({.bounds = good.bounds, .transform = {.scale = {1, 0, 1}}}, "WetBody::transform.scale");
    refused({.bounds = good.bounds, .water_level = Bounds::infinity}, "WetBody::water_level");
    refused({.bounds = good.bounds, .dry_seconds = 0}, "WetBody::dry_seconds");
    refused({.bounds = good.bounds, .wipers = std::array<fx::Wiper, 5>{}}, "WetBody::wipers");
    refused({.bounds = good.bounds, .wipers = std::array{fx::Wiper{.rest = {0, 0, 2}}}}, "Wiper::rest");
    refused({.bounds = good.bounds, .wipers = std::array{fx::Wiper{.sweep = 200}}}, "Wiper::sweep");
    CHECK(stage.wetting.wetness_of(good.id).value().wetness == 1);
    CHECK(!stage.wetting.wetness_of(0));
}

}  // namespace
}  // namespace rr::test
