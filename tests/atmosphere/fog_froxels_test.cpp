#include <doctest/doctest.h>

#include "atmosphere/fog_rig.hpp"
#include "atmosphere/sky/clear_sky.hpp"
#include "atmosphere/sky/far_air.hpp"
#include "support/allocations.hpp"

namespace rr::fx::atmos::fog_test {
namespace {

/// Single scattering of a white sun overhead in a layer with no patches, by small steps.
glm::dvec2 dense_fog_march(const FogLayer& layer, glm::vec3 ray, float distance,
                           const std::function<bool(glm::vec3)>& dark) {
    constexpr int steps = 1000;
    double light = 0;
    double through = 1;
    for (int i = 0; i < steps; ++i) {
        const glm::vec3 place = ray * (distance * (static_cast<float>(i) + 0.5F) / steps);
        const double thinning = std::min(1.0F, std::exp((layer.top - place.y) / layer.falloff));
        const double overhead =
            layer.density * (layer.falloff * thinning + std::max(layer.top - place.y, 0.0F));
        const double kept = std::exp(-layer.density * thinning * distance / steps);
        light +=
            dark(place) ? 0 : through * (1 - kept) * std::exp(-overhead) * reference_droplet_phase(ray.y) / 4;
        through *= kept;
    }
    return {light, through};
}

double mean_red_gap(const std::vector<glm::vec4>& a, const std::vector<glm::vec4>& b) {
    double sum = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        sum += std::abs(a[i].r - b[i].r);
    }
    return sum / static_cast<double>(a.size());
}

/// An even box, two metres deep and ten away, that covers the middle of the view.
Medium even_smoke_box() {
    return {.bounds = {{-4, -4, -12}, {4, 4, -10}},
            .cells = {16, 16, 16},
            .densities = std::vector<float>(4096, 1.0F),
            .extinction = 0.5F,
            .flow = {0, 0, 0},
            .turbulence = 0};
}

class RedProbes final : public AmbientSource {
public:
    void adjust(const Points& points, Colors& radiance) const override {
        for (std::size_t i = 0; i < points.count; ++i) {
            radiance.x[i] = points.x[i] < 0 ? 1.0F : 0.0F;
        }
    }
};

}  // namespace

TEST_CASE("froxels match a dense march through a layer with a shadow in it") {
    FogRig rig;
    rig.use_sunlit_layer();
    const auto dark = [](glm::vec3 place) { return place.z < -20 && place.z > -55; };
    const ShadowRule shadow(rig.moment, dark);
    rig.occluders.objects = &shadow;
    rig.run(24);
    for (int row = 0; row < 9; row += 2) {
        for (const float distance : {15.0F, 90.0F, 200.0F}) {
            CAPTURE(row);
            CAPTURE(distance);
            const glm::dvec2 expected =
                dense_fog_march(rig.moment.conditions.fog, rig.ray(7, row), distance, dark);
            CHECK(relative_gap(rig.seen(7, row, distance).r, expected.x) < 0.03);
            CHECK(relative_gap(rig.seen(7, row, distance).a, expected.y) < 0.01);
        }
    }
}

TEST_CASE("fog has no step where the far march takes over from the froxels") {
    FogRig rig;
    rig.use_sunlit_layer();
    rig.moment.conditions.fog.density = 0.004F;
    rig.moment.techniques.multiple_scattering = true;
    rig.moment.techniques.aerial_perspective = false;
    rig.depths = Image<float>(rig.depths.size(), 1000);
    ClearSky sky(rig.workers, 1);
    FarAir far_air(rig.workers);
    rig.light = sky.update(rig.moment);
    rig.run();
    far_air.update(rig.moment, rig.columns, sky, rig.fog, rig.light, {});
    const AirVolume& far = far_air.volume();
    const AirCell beyond = far.cells[far.locate(8, 4, 1)];
    const glm::vec4 near = rig.seen(8, 4);
    CHECK(relative_gap(std::log(near.a) / -froxel_reach, 0.004) < 0.01);
    CHECK(relative_gap(std::log(beyond.transmittance) / (far.scale * (1 - far.growth)), 0.004) < 0.01);
    CHECK(relative_gap(beyond.red / (1 - beyond.transmittance), near.r / (1 - near.a)) < 0.02);
}

TEST_CASE("near cloud enters the froxels with its own light, and no density gives more") {
    FogRig rig;
    rig.moment.conditions.fog.density = 0;
    rig.place_columns();
    const std::size_t count = rig.columns.x.size() * 10;
    for (const float extinction : {0.004F, 30.0F}) {
        rig.cloud = {10, std::vector(count, extinction), std::vector(count, 0.7F), std::vector(count, 0.5F),
                     std::vector(count, 0.2F)};
        std::fill_n(&rig.cloud.extinction[4 * 10 * rig.columns.stride], 3 * rig.columns.stride, 0.0F);
        rig.run();
        const double opacity = 1 - std::exp(-140.0 * extinction);
        CHECK(relative_gap(1 - rig.seen(8, 4).a, opacity) < 0.01);
        CHECK(relative_gap(rig.seen(8, 4).r, 0.7 * opacity) < 0.01);
        CHECK(relative_gap(rig.seen(8, 4).b, 0.2 * opacity) < 0.01);
        CHECK(rig.seen(8, 4, 40).a == 1);
    }
}

TEST_CASE("fog glows towards the sun, darkens with depth, and is lifted by multiple scattering") {
    FogRig rig;
    rig.use_sunlit_layer();
    rig.moment.conditions.fog.density = 0.05F;
    rig.light.to_key = glm::normalize(glm::vec3(0, 0.3F, -1));
    const auto brightness = [&](float height, float heading, bool multiple) {
        rig.moment.techniques.multiple_scattering = multiple;
        rig.look({0, height, 0}, {0, height, heading});
        rig.run();
        return rig.seen(8, 4).r;
    };
    CHECK(brightness(0, -1, true) > 2 * brightness(0, 1, true));
    CHECK(brightness(-200, -1, true) < 0.5F * brightness(0, -1, true));
    CHECK(brightness(-50, -1, true) > 10 * brightness(-50, -1, false));
}

TEST_CASE("probes stand in for the sky's light in fog") {
    FogRig rig;
    const RedProbes probes;
    rig.moment.conditions.fog.top = 0;
    rig.probes = &probes;
    rig.run();
    CHECK(rig.seen(2, 4).r > 0.5F);
    CHECK(rig.seen(14, 4).r == 0);
}

TEST_CASE("each occluder alone darkens fog, and a cut forgets its shadow at once") {
    FogRig rig;
    rig.use_sunlit_layer();
    bool present = true;
    const ShadowRule shadow(rig.moment, [&](glm::vec3 place) { return present && place.x < 0; });
    rig.run();
    const std::vector<glm::vec4> open = rig.picture();
    for (const auto occluder : {&Occluders::objects, &Occluders::terrain, &Occluders::clouds}) {
        rig.occluders = {};
        rig.occluders.*occluder = &shadow;
        rig.run();
        CHECK(rig.seen(2, 4).r == 0);
        CHECK(rig.seen(14, 4).r == open[4 * 17 + 14].r);
    }
    present = false;
    rig.moment.previous.reset();
    rig.run();
    CHECK(mean_red_gap(rig.picture(), open) < 1e-6);

    present = true;
    rig.moment.techniques.light_shafts = false;
    rig.run();
    CHECK(rig.picture() == open);
}

TEST_CASE("gathering shadows over time halves their flicker as the camera moves") {
    FogRig rig;
    rig.use_sunlit_layer();
    const ShadowRule slats(rig.moment, [](glm::vec3 place) { return std::sin(place.z * 2) > 0; });
    rig.occluders.objects = &slats;
    const auto flicker = [&](bool history) {
        rig.moment.techniques.shadow_history = history;
        std::vector<glm::vec4> last;
        double sum = 0;
        for (int frame = 0; frame < 24; ++frame) {
            const glm::vec3 eye{0, 0, -0.3F * static_cast<float>(frame)};
            rig.look(eye, eye + glm::vec3(0, 0, -1));
            rig.run();
            sum += frame >= 12 ? mean_red_gap(last, rig.picture()) : 0;
            last = rig.picture();
        }
        return sum;
    };
    CHECK(flicker(true) < 0.5 * flicker(false));
}

TEST_CASE("a gathered shadow stays in its place as the camera turns") {
    FogRig rig;
    rig.use_sunlit_layer();
    const ShadowRule shadow(rig.moment, [](glm::vec3 place) { return place.x < 0.3F; });
    rig.occluders.objects = &shadow;
    rig.run(12);
    const std::vector<glm::vec4> before = rig.picture();
    rig.look({0, 0, 0}, {0.35F, 0, -1});
    rig.run();
    const std::vector<glm::vec4> turned = rig.picture();
    rig.run(30);
    CHECK(mean_red_gap(turned, rig.picture()) < 0.15 * mean_red_gap(before, rig.picture()));
}

TEST_CASE("either filter halves the stair-steps of a shaft") {
    FogRig rig({256, 128});
    rig.use_sunlit_layer();
    rig.run();
    const std::vector<glm::vec4> open = rig.picture();
    const ShadowRule shadow(rig.moment, [](glm::vec3 place) { return place.y < 0.23F * place.x; });
    rig.occluders.objects = &shadow;
    // The biggest jump between neighbours along the rows that the edge slants through.
    const auto step = [&](FogFilter filter) {
        rig.moment.techniques.fog_filter = filter;
        rig.run(16);
        const std::vector<glm::vec4> shaded = rig.picture();
        float largest = 0;
        for (int at = 6 * 33; at < 11 * 33; ++at) {
            const float jump = shaded[at + 1].r / open[at + 1].r - shaded[at].r / open[at].r;
            largest = at % 33 == 32 ? largest : std::max(largest, std::abs(jump));
        }
        return largest;
    };
    const float raw = step(FogFilter::none);
    CHECK(raw > 0.9F);
    CHECK(step(FogFilter::bilateral) < raw / 2);
    CHECK(step(FogFilter::temporal) < raw / 2);
}

TEST_CASE("the blur carries no shadow across a depth edge") {
    FogRig rig;
    rig.use_sunlit_layer();
    for (int y = 0; y < 64; ++y) {
        std::ranges::fill(rig.depths.view().row(y).first(64), 0.5F);
    }
    rig.run();
    const float open = rig.seen(8, 4).r - rig.seen(8, 4, 5).r;
    const ShadowRule wall(rig.moment, [](glm::vec3 place) { return place.x < 0.05F * place.z; });
    rig.occluders.objects = &wall;
    rig.run(4);
    CHECK(rig.seen(7, 4, 0.5F).r < 0.5F * rig.seen(12, 4, 0.5F).r);
    CHECK(relative_gap(rig.seen(8, 4).r - rig.seen(8, 4, 5).r, open) < 1e-4);
}

TEST_CASE("an even medium hides and glows by the closed forms, and shades itself") {
    FogRig rig;
    rig.moment.conditions.fog.density = 0;
    Medium box = even_smoke_box();
    box.glow = {0, 2, 0};
    rig.froxels.set_media({&box, 1});
    rig.run();
    CHECK(relative_gap(rig.seen(8, 4).a, std::exp(-1.0)) < 0.01);
    CHECK(relative_gap(rig.seen(8, 4).g, 2 * (1 - std::exp(-1.0))) < 0.02);
    CHECK(rig.seen(8, 4, 8).a == 1);
    CHECK(rig.seen(0, 4).a == 1);

    rig.light.at_ground.direct = {1, 1, 1};
    rig.light.to_key = {1, 0, 0};
    rig.run();
    CHECK(rig.seen(11, 4).r > 1.5F * rig.seen(5, 4).r);

    rig.moment.techniques.media = false;
    rig.run();
    CHECK(rig.froxels.volume().slices == 0);
}

TEST_CASE("a medium's detail follows its flow, with no pop and no growing stretch") {
    FogRig rig({512, 16});
    rig.moment.view =
        View({.position = {0, 0, 0}, .target = {0, 0, -1}, .field_of_view = 1.6F}, {0, 0, 512, 16});
    rig.moment.conditions.fog.density = 0;
    // Stripes 1.8 m apart, on the face of a deep box.
    Medium box{.bounds = {{-4, -4, -18}, {4, 4, -10}},
               .cells = {64, 1, 8},
               .densities = std::vector<float>(512),
               .extinction = 0.5F,
               .flow = {2, 0, 0},
               .turbulence = 0.05F};
    for (int x = 0; x < 64; ++x) {
        box.densities[7 * 64 + x] = 0.5F + 0.5F * std::sin(static_cast<float>(x) * 0.44F);
    }
    rig.froxels.set_media({&box, 1});
    struct Motion {
        float along = 0;  ///< Positive if the stripes move to the right.
        float sharpness = 0;
        float largest_change = 0;
    };
    const auto watch = [&](double start) {
        Motion motion;
        std::vector<glm::vec4> last;
        for (int frame = 0; frame <= 40; ++frame) {
            rig.moment.time = start + frame * 0.05;
            rig.run();
            const std::vector<glm::vec4> now = rig.picture();
            for (int at = 65 + 16; frame > 0 && at <= 65 + 48; ++at) {
                const float slope = (now[at + 1].a - now[at - 1].a) / 2;
                motion.along -= slope * (now[at].a - last[at].a);
                motion.sharpness += slope * slope;
                motion.largest_change = std::max(motion.largest_change, std::abs(now[at].a - last[at].a));
            }
            last = now;
        }
        return motion;
    };
    const Motion early = watch(0);
    const Motion late = watch(36000);
    CHECK(early.largest_change > 0.005F);
    CHECK(std::max(early.largest_change, late.largest_change) < 0.1F);
    CHECK(relative_gap(late.sharpness, early.sharpness) < 0.15);
    const float columns_per_frame = 2 * 0.05F / (8 * rig.moment.view.pixel_size(10.5F));
    CHECK(relative_gap(late.along / late.sharpness, columns_per_frame) < 0.2);
}

TEST_CASE("froxels are the same at any thread count, and coming upon fog allocates nothing") {
    const auto busy = [](int threads) {
        FogRig rig({200, 120}, threads);
        rig.use_sunlit_layer();
        rig.moment.conditions.fog.patchiness = 1;
        const ShadowRule shadow(rig.moment, [](glm::vec3 place) { return std::sin(place.x + place.z) > 0; });
        rig.occluders.terrain = &shadow;
        rig.lamps = {{.position = {2, 1, -9}}, {.position = {-3, 4, -20}, .cone = 30, .preintegrated = true}};
        rig.lamp_shadows = {&shadow, nullptr};
        rig.froxels.set_media(std::vector{smoke_plume({0, -3, -15}, 8)});
        rig.look({0, 9000, 0}, {0, 9001, -1});
        rig.run();
        rig.look({0, 0, 0}, {0, 0, -1});
        rig.place_columns();
        rig.lamps[1].cone = 31;
        CHECK(test::allocations_in([&] {
                  rig.update();
                  rig.update();
              }) == 0);
        return rig.picture();
    };
    CHECK(busy(1) == busy(3));
}

TEST_CASE("froxels stay finite at every extreme") {
    for (const Size frame : {Size{1, 1}, Size{70, 9}}) {
        FogRig rig(frame);
        const ShadowRule shadow(rig.moment, [](glm::vec3 place) { return place.x < 0; });
        rig.occluders.clouds = &shadow;
        rig.light.at_ground = {.direct = {1, 1, 1}, .above = {1, 1, 1}};
        rig.light.to_key = {0, -1, 0};
        for (const float height : {0.0F, -5000.0F, 1e7F}) {
            for (const float density : {0.0F, 1e-30F, 1.0F}) {
                rig.moment.conditions.fog = {.density = density, .falloff = 0.01F, .patchiness = 1};
                rig.look({0, height, 0}, {0, height, -1000});
                rig.lamps = {{.position = {0, height, 0}, .color = {1e9F, 0, 0}, .range = 1e6F, .cone = 0.5F},
                             {.position = {0, height, -1}, .range = 1e-3F}};
                rig.lamp_shadows = {&shadow, &shadow};
                rig.depths(0, 0) = height < 0 ? 0 : Bounds::infinity;
                rig.run(2);
                CHECK(std::ranges::all_of(rig.picture(), [](glm::vec4 cell) {
                    return std::isfinite(cell.r + cell.g + cell.b) && cell.r >= 0 && cell.a >= 0 &&
                           cell.a <= 1;
                }));
            }
        }
    }
}

}  // namespace rr::fx::atmos::fog_test
