#include <algorithm>

#include <doctest/doctest.h>

#include "clouds_rig.hpp"

namespace rr::fx::atmos {
namespace {

/// Times 4 pi.
float expected_cloud_phase(float cosine) {
    const auto lobe = [cosine](float g) { return (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5F); };
    return 0.7F * lobe(0.7F) + 0.3F * lobe(-0.25F);
}

bool within_share(float value, float expected, float share) {
    return std::abs(value - expected) <= share * expected;
}

TEST_CASE("uniform cloud transmits and scatters as the closed forms say") {
    CloudRig rig;
    rig.moment.techniques.multiple_scattering = false;
    for (const float density : {0.002F, 0.01F}) {
        const float extinction = rig.make_uniform(density);
        rig.update();
        for (const float sine : {1.0F, 0.8F, 0.6F}) {
            const Veils veils = rig.march(cloud_test_rays(sine, sine));
            const float depth = extinction * rig.layer.thickness;
            CHECK(within_share(1 - mean_of_batch(veils.opacity), std::exp(-depth / sine), 0.01F));
            // The integral over height of the light that comes straight down and leaves along the ray.
            const float gathered = sine == 1 ? depth * std::exp(-depth)
                                             : (std::exp(-depth) - std::exp(-depth / sine)) / (1 - sine);
            CHECK(
                within_share(mean_of_batch(veils.light.x), gathered * expected_cloud_phase(sine) / 4, 0.02F));
        }
        const Veils stopped = rig.march(cloud_test_rays(1, 1), 1490);
        CHECK(within_share(mean_of_batch(stopped.opacity), 1 - std::exp(-extinction * 500), 0.01F));
        rig.march(cloud_test_rays(1, 1), 900);
        CHECK(rig.samples == 0);
    }
}

TEST_CASE("the clouds' phase function integrates to one") {
    CloudRig rig;
    rig.moment.techniques.multiple_scattering = false;
    const float extinction = rig.make_uniform(0.001F);
    rig.eye.y = 1900;
    rig.update();
    const Veils veils = rig.march(cloud_test_rays(-1, 1), 400);
    const float lit = std::exp(-extinction * 900) * mean_of_batch(veils.opacity);
    CHECK(within_share(mean_of_batch(veils.light.x) * 4 / lit, 1, 0.02F));
}

TEST_CASE("backlit rims glow, and multiple scattering lifts thick cores") {
    CloudRig rig;
    rig.layer.cover = 0.5F;
    struct Glow {
        float rims = 0, cores = 0;
    };
    // Each ray looks 11 degrees under the sun, or away from it.
    const auto glow = [&](bool backlit) {
        glm::vec2 rims{0};
        glm::vec2 cores{0};
        rig.to_key = {backlit ? 1 : -1, 0.75F, 0};
        rig.moment.techniques.cloud_shadows = false;
        for (const glm::vec3 eye : cloud_test_points(400, 20000, 10, 10)) {
            rig.eye = eye;
            rig.update();
            const Veils veils = rig.march(std::array{glm::vec3(1, 0.48F, 0)});
            (veils.opacity[0] < 0.9F ? rims : cores) += glm::vec2(veils.light.x[0], veils.opacity[0]);
        }
        return Glow{rims.x / rims.y, cores.x / cores.y};
    };
    const Glow backlit = glow(true);
    CHECK(backlit.rims > 2 * backlit.cores);
    CHECK(backlit.rims > 2 * glow(false).rims);

    rig.make_uniform(0.2F);
    rig.eye = {0, 10, 0};
    rig.update();
    CHECK(mean_of_batch(rig.march(cloud_test_rays(0.5F, 1)).light.x) > 0.03F);
    rig.moment.techniques.multiple_scattering = false;
    rig.update();
    CHECK(mean_of_batch(rig.march(cloud_test_rays(0.5F, 1)).light.x) < 1e-4F);
}

TEST_CASE("the adaptive march is within 3% of a fine one for under a third of the samples") {
    CloudRig rig;
    constexpr float fine_step = 15;
    constexpr int fine_steps = 600;
    for (const float height : {1050.0F, 1700.0F, 3000.0F}) {
        rig.eye = {2500, height, 0};
        rig.update();
        // All but the steepest stay within the layer's heights to the end, or the count would flatter.
        const std::vector<glm::vec3> rays =
            height < 2000 ? cloud_test_rays(0.02F, 0.16F) : cloud_test_rays(-0.2F, -0.05F);
        const Veils veils = rig.march(rays, froxel_reach + fine_step * fine_steps);
        float error = 0;
        float opacity = 0;
        for (std::size_t i = 0; i < rays.size(); ++i) {
            const float fine = 1 - rig.dense_transmittance(rig.eye + rays[i] * froxel_reach,
                                                           rays[i] * fine_step, fine_steps);
            error += std::abs(veils.opacity[i] - fine);
            opacity += fine;
        }
        CHECK(opacity > 60);
        CHECK(within_share(mean_of_batch(veils.opacity) * batch_capacity, opacity, 0.03F));
        CHECK(error / batch_capacity < 0.03F);
        const std::size_t adaptive = rig.samples;
        CHECK(adaptive < rays.size() * fine_steps / 10);

        rig.moment.step_scale = 0.25F;
        rig.update();
        const Veils quartered = rig.march(rays, froxel_reach + fine_step * fine_steps);
        rig.moment.step_scale = 1;
        CHECK(adaptive * 3 < rig.samples);
        CHECK(within_share(mean_of_batch(veils.light.x), mean_of_batch(quartered.light.x), 0.03F));
    }
}

TEST_CASE("cloud near the eye has the extinction and light of the march that follows it") {
    CloudRig rig;
    rig.light.above = {0.1F, 0.2F, 0.3F};
    rig.layer = {.cover = 1, .density = 0.1F};
    rig.eye.y = 1750;
    rig.update();
    const std::vector<glm::vec3> rays = cloud_test_rays(-0.5F, 0.9F);
    Columns columns{
        .count = {256, 1}, .stride = 256, .x = {}, .y = {}, .z = {}, .farthest = {}, .nearest = {}};
    for (const glm::vec3 ray : rays) {
        columns.x.push_back(ray.x);
        columns.y.push_back(ray.y);
        columns.z.push_back(ray.z);
    }
    NearCloud near_cloud;
    rig.clouds.sample_near(columns, near_cloud);
    REQUIRE(near_cloud.samples > 0);
    const float stretch = froxel_reach / static_cast<float>(near_cloud.samples);
    Values opacity{};
    Values blue{};
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const std::size_t last = (near_cloud.samples - 1) * rays.size() + i;
        opacity[i] = 1 - std::exp(-near_cloud.extinction[last] * stretch);
        blue[i] = near_cloud.blue[last] * opacity[i];
    }
    const Veils veils = rig.march(rays, froxel_reach + stretch);
    CHECK(mean_of_batch(opacity) > 0.02F);
    CHECK(within_share(mean_of_batch(opacity), mean_of_batch(veils.opacity), 0.05F));
    CHECK(within_share(mean_of_batch(blue), mean_of_batch(veils.light.z), 0.05F));

    rig.eye.y = 10;
    rig.update();
    rig.clouds.sample_near(columns, near_cloud);
    CHECK(near_cloud.samples == 0);
}

TEST_CASE("the land's shadow falls on cloud") {
    struct EasternShade final : Occluder {
        void shade(const Points& points, Values& visibility) const override {
            for (std::size_t i = 0; i < points.count; ++i) {
                visibility[i] *= points.x[i] > 0 && points.y[i] < 0 ? 0.0F : 1.0F;
            }
        }
    };
    const EasternShade terrain;
    CloudRig rig;
    rig.layer.cover = 1;
    rig.eye.y = 5000;
    rig.update(&terrain);
    const std::vector<glm::vec3> rays = cloud_test_rays(-0.9F, -0.3F);
    const Veils veils = rig.march(rays);
    for (std::size_t i = 0; i < rays.size(); ++i) {
        CHECK((veils.light.x[i] == 0) == (rays[i].x > 0));
    }
}

TEST_CASE("an overcast is closed to the horizon, keeps its contrast, and gives a dim grey light") {
    CloudRig rig;
    rig.light = {.direct = {0.9F, 0.87F, 0.8F},
                 .above = {0.05F, 0.09F, 0.2F},
                 .sunward = {0.05F, 0.09F, 0.2F},
                 .leeward = {0.04F, 0.07F, 0.16F}};
    rig.to_key = {1, 1, 0};
    const auto contrast = [&] {
        rig.update();
        Values green = rig.march(cloud_test_rays(0.1F, 1)).light.y;
        std::sort(green.begin(), green.begin() + batch_capacity);
        return green[batch_capacity * 9 / 10] / green[batch_capacity / 10];
    };
    rig.layer.cover = 1;
    const float with_relief = contrast();
    CHECK(with_relief > 2);
    const Veils horizon = rig.march(cloud_test_rays(0, 0.05F));
    CHECK(mean_of_batch(horizon.opacity) > 0.999F);
    CHECK(mean_of_batch(horizon.light.z) < 1.25F * mean_of_batch(horizon.light.x));

    const OutdoorLight under = rig.update();
    CHECK(under.overcast > 0.99F);
    CHECK(under.key_through_clouds < 0.01F);
    CHECK(under.at_ground.above.y < 0.25F);
    CHECK(under.at_ground.leeward.z < 1.25F * under.at_ground.leeward.x);
    CHECK(within_share(under.at_ground.above.y, mean_of_batch(rig.march(cloud_test_rays(0.1F, 1)).light.y),
                       0.3F));

    rig.moment.techniques.overcast_contrast = false;
    CHECK(contrast() < with_relief * 0.9F);
    rig.layer.gloom = 1;
    CHECK(rig.update().at_ground.above.y < under.at_ground.above.y / 3);
    rig.eye.y = 6000;
    CHECK(rig.update().at_eye.above == rig.light.above);
}

bool veils_are_sound(const Veils& veils) {
    for (std::size_t i = 0; i < batch_capacity; ++i) {
        if (!(std::isfinite(veils.light.x[i] + veils.distance[i]) && veils.light.x[i] >= 0 &&
              veils.scattering[i] >= 0 && veils.scattering[i] <= veils.opacity[i] && veils.opacity[i] <= 1)) {
            return false;
        }
    }
    return true;
}

TEST_CASE("clouds stay finite from underground to orbit, whatever the layer and the sun") {
    CloudRig rig;
    constexpr std::array<CloudLayer, 4> layers{{{.cover = 1,
                                                 .bottom = -1000,
                                                 .thickness = 20000,
                                                 .kind = 1,
                                                 .density = 10,
                                                 .billows = 2,
                                                 .detail = 2},
                                                {.cover = 0.5F, .bottom = 20000, .thickness = 50, .kind = 0},
                                                {.cover = 1e-6F, .density = 1e-6F},
                                                {.density = 0}}};
    constexpr std::array<glm::vec3, 3> suns{{{0, -1, 0}, {1, 0, 0}, {0, 1, 0}}};
    for (std::size_t turn = 0; const CloudLayer& layer : layers) {
        for (const float height : {-5000.0F, 1200.0F, 20020.0F, 1e7F}) {
            rig.layer = layer;
            rig.eye = {1e4F, height, 0};
            rig.to_key = suns[turn++ % suns.size()];
            const OutdoorLight light = rig.update();
            CHECK(std::isfinite(light.at_eye.above.x + light.at_eye.below.x + light.key_through_clouds));
            CHECK(veils_are_sound(rig.march(cloud_test_rays(-1, 1))));
            CHECK(std::abs(rig.visibility({0, 0, 0}) - 0.5F) <= 0.5F);
        }
    }
    rig.layer = {.cover = 1};
    rig.update();
    const Veils planet = rig.march(cloud_test_rays(-1, -0.99F));
    CHECK(mean_of_batch(planet.opacity) > 0.95F);
    CHECK(mean_of_batch(planet.distance) > 1e7F);
}

TEST_CASE("every instruction set marches the same clouds") {
    const auto veils_with = [](Isa isa) {
        CloudRig rig({.threads = 1, .isa = isa});
        rig.moment.techniques.cloud_shadows = false;
        rig.update();
        return rig.march(cloud_test_rays(0, 1));
    };
    const Veils best = veils_with(Isa::best);
    for (const Isa isa : available_isas()) {
        const Veils other = veils_with(isa);
        Values differences{};
        std::ranges::transform(best.light.x, other.light.x, differences.begin(),
                               [](float a, float b) { return std::abs(a - b); });
        CHECK(mean_of_batch(differences) < 5e-4F);
    }
}

}  // namespace
}  // namespace rr::fx::atmos
