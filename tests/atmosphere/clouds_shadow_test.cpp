#include <doctest/doctest.h>

#include "clouds_rig.hpp"
#include "support/allocations.hpp"

namespace rr::fx::atmos {
namespace {

TEST_CASE("a cloud's shadow lies along the sun's ray, moves with the wind, and cuts a shaft") {
    CloudRig rig;
    Image<Rgba8> map({64, 64}, {0, 255, 0, 255});
    for (int y = 30; y < 34; ++y) {
        std::ranges::fill(map.view().row(y).subspan(30, 4), Rgba8{255, 255, 0, 255});
    }
    rig.clouds.set_maps({.map = map, .map_side = 25600});
    rig.layer = {.cover = 1, .bottom = 2000, .thickness = 800};
    rig.to_key = {1, 1, 0};
    rig.update();
    CHECK(rig.visibility({-2300, 0, 0}) < 0.02F);
    CHECK(rig.visibility({0, 0, 0}) == 1);
    CHECK(rig.visibility({-2300, 0, 1200}) == 1);
    // In the air, it is dark under the cloud, and light beside the shaft and over the cloud.
    CHECK(rig.visibility({-1100, 1200, 0}) < 0.02F);
    CHECK(rig.visibility({-2600, 1200, 0}) == 1);
    CHECK(rig.visibility({0, 2150, 0}) < 0.1F);
    CHECK(rig.visibility({450, 2750, 0}) > 0.95F);

    rig.moment.previous = rig.moment.view;
    for (int frame = 0; frame < 100; ++frame) {
        rig.moment.cloud_drift.z += 15;
        rig.update();
    }
    CHECK(rig.visibility({-2300, 0, 1500}) < 0.02F);
    CHECK(rig.visibility({-2300, 0, 0}) == 1);

    rig.moment.techniques.cloud_shadows = false;
    rig.update();
    CHECK(rig.clouds.shadow() == nullptr);
}

TEST_CASE("the cloud shadow follows a dense march to the sun, on the ground and in the layer") {
    CloudRig rig;
    rig.to_key = glm::normalize(glm::vec3(0.5F, 0.8F, 0.3F));
    rig.eye = {9000, 10, -7000};
    rig.layer.cover = 0.5F;
    rig.update();
    for (const float height : {0.0F, 1700.0F}) {
        float error = 0;
        float lit = 0;
        for (glm::vec3 point : cloud_test_points(400, 5000, height, height)) {
            point += glm::vec3(rig.eye.x, 0, rig.eye.z);
            const float dense = rig.dense_transmittance(point, rig.to_key * 20.0F, 230);
            error += std::abs(rig.visibility(point) - dense) / 400;
            lit += dense / 400;
        }
        CHECK(lit > 0.15F);
        CHECK(lit < 0.9F);
        CHECK(error < 0.08F);
    }
}

TEST_CASE("the cloud shadow has no edge, and ends in the mean light") {
    CloudRig rig;
    const OutdoorLight light = rig.update();
    float last = rig.visibility({0, 0, 0});
    float worst = 0;
    for (float x = 0; x < 9e4F; x += 1 + x / 2500) {
        const float next = rig.visibility({x, -x * x / (2 * planet_radius), 0});
        worst = std::max(worst, std::abs(next - last));
        last = next;
    }
    CHECK(worst < 0.06F);
    CHECK(last == doctest::Approx(light.key_through_clouds).epsilon(0.01));
}

TEST_CASE("the cloud shadow keeps up with a changing day without allocating, on any number of threads") {
    CloudRig rig;
    CloudRig shared({.threads = 3});
    for (CloudRig* each : {&rig, &shared}) {
        each->to_key = {-0.05F, 1, 0.01F};
        each->update();
        const std::size_t allocations = test::allocations_in([each] {
            for (int frame = 0; frame < 40; ++frame) {
                each->moment.previous = each->moment.view;
                each->moment.cloud_drift.x += 1;
                each->eye.z += 20;
                each->to_key.x += 0.002F;
                each->layer.cover += 0.0005F;
                each->update();
            }
        });
        CHECK(allocations == 0);
    }
    CHECK(rig.clouds.picture_of_shadow() == shared.clouds.picture_of_shadow());

    shared.moment.previous.reset();
    shared.update();
    float error = 0;
    for (const glm::vec3 point : cloud_test_points(500, 5000, 0, 0)) {
        error += std::abs(rig.visibility(point) - shared.visibility(point)) / 500;
    }
    CHECK(error < 0.03F);
}

}  // namespace
}  // namespace rr::fx::atmos
