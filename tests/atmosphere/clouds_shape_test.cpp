#include <algorithm>
#include <functional>
#include <limits>
#include <numeric>

#include <doctest/doctest.h>

#include "clouds_rig.hpp"

namespace rr::fx::atmos {
namespace {

/// Of the points that are in cloud in either, the share that are in only one.
float outline_change(const std::vector<float>& a, const std::vector<float>& b) {
    float either = 0;
    float one = 0;
    for (std::size_t i = 0; i < a.size(); ++i) {
        either += a[i] > 0 || b[i] > 0 ? 1.0F : 0.0F;
        one += (a[i] > 0) != (b[i] > 0) ? 1.0F : 0.0F;
    }
    return one / either;
}

/// Counts the points in cloud where `is_bare` says that there may be none, and those elsewhere.
std::array<int, 2> count_cloud(const CloudRig& rig, const std::vector<glm::vec3>& points,
                               const std::function<bool(glm::vec3)>& is_bare) {
    std::array<int, 2> counts{};
    const std::vector<float> extinctions = rig.extinctions(points);
    for (std::size_t i = 0; i < points.size(); ++i) {
        counts[is_bare(points[i]) ? 0 : 1] += extinctions[i] > 0 ? 1 : 0;
    }
    return counts;
}

TEST_CASE("there is no cloud where a map of any size has no coverage or no density") {
    CloudRig rig;
    rig.layer = {.cover = 1, .billows = 0, .detail = 0};
    for (const Size size : {Size{5, 3}, Size{301, 77}, Size{1100, 9}}) {
        Image<Rgba8> map(size);
        for (int y = 0; y < size.height; ++y) {
            for (int x = 0; x < size.width; ++x) {
                constexpr std::array<Rgba8, 3> kinds{
                    {{255, 255, 0, 255}, {0, 255, 0, 255}, {255, 0, 0, 255}}};
                map(x, y) = kinds[(x * 5 / size.width + y * 3 / size.height) % 3];
            }
        }
        rig.clouds.set_maps({.map = map, .map_side = 5000});
        rig.update();
        const auto [stray, wanted] =
            count_cloud(rig, cloud_test_points(20000, 6000, 1200, 1600), [&](glm::vec3 point) {
                const auto pixel = [](float metres, int side) {
                    return static_cast<int>((metres / 5000 + 2.5F) * static_cast<float>(side)) % side;
                };
                const Rgba8 texel = map(pixel(point.x, size.width), pixel(point.z, size.height));
                return texel.r == 0 || texel.g == 0;
            });
        CHECK(stray == 0);
        CHECK(wanted > 4000);
    }
}

TEST_CASE("there is no cloud at heights or coverages where the height table is zero") {
    CloudRig rig;
    Image<Rgba8> table({2, 7}, {255, 0, 0, 255});
    table(1, 1) = table(1, 4) = {};
    for (int y = 0; y < 7; ++y) {
        table(0, y) = {};
    }
    const Image<Rgba8> white({1, 1}, {255, 255, 255, 255});
    rig.clouds.set_maps({.map = white, .height_table = table});
    rig.layer = {.cover = 0.8F, .bottom = 1000, .thickness = 1400, .billows = 0, .detail = 0};
    rig.eye.y = 0;
    rig.update();
    const std::vector<glm::vec3> points = cloud_test_points(5000, 300, 1000, 2400);
    const auto [stray, wanted] = count_cloud(rig, points, [&](glm::vec3 point) {
        return table(1, static_cast<int>((2400 - point.y) / 200)).r == 0;
    });
    CHECK(stray == 0);
    CHECK(wanted > 3000);

    rig.layer.cover = 0.24F;  // A coverage just under a half.
    rig.update();
    CHECK(std::ranges::max(rig.extinctions(points)) == 0);
}

TEST_CASE("each noise only removes cloud, and it and the curl change the outline") {
    CloudRig rig;
    const std::vector<glm::vec3> points = cloud_test_points(20000, 9000, 1200, 3000);
    const auto field_with = [&](float billows, float detail, float curl) {
        rig.layer = {.cover = 0.5F, .billows = billows, .detail = detail, .curl = curl};
        rig.update();
        return rig.extinctions(points);
    };
    const std::vector<float> envelope = field_with(0, 0, 0);
    const std::vector<float> billowed = field_with(1, 0, 0);
    const std::vector<float> detailed = field_with(1, 1, 0);
    CHECK(std::ranges::equal(billowed, envelope, std::less_equal()));
    CHECK(std::ranges::equal(detailed, billowed, std::less_equal()));
    CHECK(outline_change(envelope, billowed) > 0.2F);
    CHECK(outline_change(billowed, detailed) > 0.1F);
    CHECK(outline_change(detailed, field_with(1, 1, 1)) > 0.03F);
}

TEST_CASE("clouds travel with the wind and slowly change, ten hours on as at first") {
    CloudRig rig;
    rig.moment.time = 36000;
    rig.moment.cloud_drift = {432000, 0, -108000};
    std::vector<glm::vec3> points = cloud_test_points(20000, 9000, 1200, 2500);
    rig.update();
    const std::vector<float> before = rig.extinctions(points);

    rig.moment.cloud_drift.x += 700;
    rig.update();
    CHECK(outline_change(before, rig.extinctions(points)) > 0.3F);
    for (glm::vec3& point : points) {
        point.x += 700;
    }
    rig.eye.x += 700;
    rig.moment.time += 1.0 / 60;
    rig.update();
    CHECK(outline_change(before, rig.extinctions(points)) < 0.004F);
    rig.moment.time += 120;
    rig.update();
    CHECK(outline_change(before, rig.extinctions(points)) > 0.1F);
}

TEST_CASE("cover is about the share of the ground that is under cloud, and changes smoothly") {
    CloudRig rig;
    rig.eye.y = 60000;
    rig.moment.techniques.cloud_shadows = false;
    const std::vector<glm::vec3> feet = cloud_test_points(400, 25000, 1150, 1150);
    for (const float kind : {0.0F, 0.5F, 1.0F}) {
        for (const float cover : {0.0F, 0.2F, 0.5F, 0.8F, 1.0F}) {
            rig.layer = {.cover = cover, .kind = kind};
            rig.update();
            float hidden = 0;
            for (const glm::vec3 foot : feet) {
                hidden += (1 - rig.dense_transmittance(foot, {0, 40, 0}, 60)) / 400;
            }
            CAPTURE(kind);
            CHECK(std::abs(hidden - cover) < (cover == 0 || cover == 1 ? 0.01F : 0.17F));
        }
    }
    const std::vector<glm::vec3> points = cloud_test_points(2000, 25000, 1200, 2200);
    float last = 0;
    for (int step = 0; step <= 200; ++step) {
        rig.layer = {.cover = static_cast<float>(step) / 200, .kind = static_cast<float>(step) / 200};
        rig.update();
        const std::vector<float> extinctions = rig.extinctions(points);
        const float fullness = std::accumulate(extinctions.begin(), extinctions.end(), 0.0F) / 2000 / 0.075F;
        CHECK(std::abs(fullness - last) < 0.015F);
        last = fullness;
    }
}

TEST_CASE("a bad cloud layer is refused by the name of its field") {
    const auto refuses = [](float CloudLayer::* field, const char* name) {
        for (const float value : {-5000.0F, 1e6F, std::numeric_limits<float>::quiet_NaN()}) {
            CloudLayer layer;
            layer.*field = value;
            CHECK_THROWS_WITH_AS(check(layer), doctest::Contains(name), Error);
        }
    };
    refuses(&CloudLayer::cover, "cover");
    refuses(&CloudLayer::bottom, "bottom");
    refuses(&CloudLayer::thickness, "thickness");
    refuses(&CloudLayer::kind, "kind");
    refuses(&CloudLayer::density, "density");
    refuses(&CloudLayer::billows, "billows");
    refuses(&CloudLayer::detail, "detail");
    refuses(&CloudLayer::curl, "curl");
    refuses(&CloudLayer::gloom, "gloom");
}

TEST_CASE("a bad cloud map is refused by name and changes nothing") {
    CloudRig rig;
    rig.update();
    const Image<Rgba8> before = rig.clouds.picture_of_map();
    const Image<Rgba8> white({4, 4}, {255, 255, 255, 255});
    const auto refuses = [&](const CloudMaps& maps, const char* name) {
        CHECK_THROWS_WITH_AS(rig.clouds.set_maps(maps), doctest::Contains(name), Error);
    };
    refuses({.map = white, .map_side = 0}, "map_side");
    refuses({.map = {white.pixels().data(), {4, -4}}}, "map is 4x-4");
    refuses({.map = white, .height_table = {white.pixels().data(), {100000, 1}}}, "height_table");
    refuses({.map = white, .height_table = {nullptr, {4, 4}}}, "height_table");
    rig.update();
    CHECK(rig.clouds.picture_of_map() == before);

    rig.clouds.set_maps({.map = white});
    rig.update();
    CHECK(rig.clouds.picture_of_map() != before);
    rig.clouds.set_maps({});
    rig.update();
    CHECK(rig.clouds.picture_of_map() == before);
}

}  // namespace
}  // namespace rr::fx::atmos
