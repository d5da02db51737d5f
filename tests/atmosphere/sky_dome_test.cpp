#include <algorithm>
#include <numeric>

#include <doctest/doctest.h>

#include "atmosphere/sky_rig.hpp"

namespace rr::test::sky {
namespace {

/// The heavens over the whole of a moment's view, whose size is whole tiles.
Image<glm::vec3> heavens_of(const Moment& moment, float limit = endless) {
    shared_sky().update(moment);
    Image<glm::vec3> picture(moment.view.viewport().size());
    LightTile tile{};
    tile.rays.count = batch_capacity;
    tile.rays.limit.fill(limit);
    const auto pixel_of = [&](int at) {
        return glm::ivec2(tile.left + at % LightTile::width, tile.top + at / LightTile::width);
    };
    for (tile.top = 0; tile.top < picture.height(); tile.top += LightTile::height) {
        for (tile.left = 0; tile.left < picture.width(); tile.left += LightTile::width) {
            for (int at = 0; at < 256; ++at) {
                const glm::vec3 ray = moment.view.ray_through(glm::vec2(pixel_of(at)) + 0.5F).direction;
                tile.rays.x[at] = ray.x;
                tile.rays.y[at] = ray.y;
                tile.rays.z[at] = ray.z;
            }
            shared_sky().draw_heavens(tile);
            for (int at = 0; at < 256; ++at) {
                picture(pixel_of(at).x, pixel_of(at).y) = {tile.light.x[at], tile.light.y[at],
                                                           tile.light.z[at]};
            }
        }
    }
    return picture;
}

float green_within(const Image<glm::vec3>& picture, const Rect& area) {
    float sum = 0;
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            sum += picture(x, y).y;
        }
    }
    return sum;
}

struct CirrusRing {
    glm::vec3 light{0};
    std::vector<float> opacities;

    [[nodiscard]] float thickest() const { return std::ranges::max(opacities); }
};

/// All round the sky at one elevation.
CirrusRing cirrus_ring(const Moment& moment, double elevation, float cloud = 0, float through_fog = 1) {
    shared_sky().update(moment);
    Rays rays = one_ray({});
    for (rays.count = 0; rays.count < batch_capacity; ++rays.count) {
        const glm::vec3 ray = bearing_at(elevation, static_cast<double>(rays.count) * 360 / batch_capacity);
        rays.x[rays.count] = ray.x;
        rays.y[rays.count] = ray.y;
        rays.z[rays.count] = ray.z;
    }
    Veils veils{};
    veils.opacity.fill(cloud);
    Values fog;
    fog.fill(through_fog);
    shared_sky().add_cirrus(rays, fog, veils);
    CirrusRing ring;
    for (std::size_t at = 0; at < rays.count; ++at) {
        ring.light += glm::vec3(veils.light.x[at], veils.light.y[at], veils.light.z[at]);
        ring.opacities.push_back(veils.opacity[at] - cloud);
    }
    return ring;
}

TEST_CASE("each cirrus map shows in a cloudless sky, and hides behind cloud and fog") {
    Moment moment = sky_moment(40);
    moment.conditions.cirrus = {.overhead = 0.6F, .horizon = 0};
    CHECK(cirrus_ring(moment, 30).thickest() > 0.05F);
    CHECK(cirrus_ring(moment, 1.5).thickest() == 0);
    const float open = cirrus_ring(moment, 30).light.y;
    CHECK(cirrus_ring(moment, 30, 0.75F).light.y / open == doctest::Approx(0.25));
    CHECK(cirrus_ring(moment, 30, 1).light.y == 0);
    CHECK(cirrus_ring(moment, 30, 0, 0).light.y == 0);

    moment.conditions.cirrus = {.overhead = 0, .horizon = 0.6F};
    CHECK(cirrus_ring(moment, 30).thickest() == 0);
    CHECK(cirrus_ring(moment, 3).thickest() > 0.05F);
    CHECK(cirrus_ring(moment, 3, 1).light.y == 0);
    CHECK(cirrus_ring(moment, -3).thickest() == 0);
    moment.techniques.cirrus = false;
    CHECK(cirrus_ring(moment, 3).thickest() == 0);
}

TEST_CASE("cirrus goes with the wind, and is pink after sunset") {
    Moment moment = sky_moment(40);
    const CirrusRing still = cirrus_ring(moment, 30);
    CHECK(still.light.z > 0.6F * still.light.x);
    moment.cloud_drift = {3000, 0, 0};
    CHECK(color_error(cirrus_ring(moment, 30).light, still.light) > 0.01);
    moment.view = View({.position = {3000, 100, 0}}, moment.view.viewport());
    CHECK(color_error(cirrus_ring(moment, 30).light, still.light) < 1e-4);

    const CirrusRing dusk = cirrus_ring(sky_moment(-1.5), 30);
    CHECK(dusk.light.x > 2.5F * dusk.light.y);
    const float cover = std::accumulate(dusk.opacities.begin(), dusk.opacities.end(), 0.0F);
    CHECK(dusk.light.x / cover > 5 * sky_color(bearing_at(30)).x);
}

TEST_CASE("the sun's disc darkens to its limb, reddens as it sets, and stays behind surfaces") {
    // The disc's radius is 17 pixels.
    const auto close_up = [](double elevation) {
        return sky_moment(elevation, sky_view(100, bearing_at(elevation), {64, 64}, 2));
    };
    const Image<glm::vec3> noon = heavens_of(close_up(50));
    CHECK(noon(47, 32).y < 0.75F * noon(32, 32).y);
    CHECK(noon(47, 32).y > 8 * noon(52, 32).y);
    const glm::vec3 setting = heavens_of(close_up(1))(32, 32);
    CHECK(setting.x > 4 * setting.y);
    CHECK(heavens_of(close_up(-2))(32, 32) == glm::vec3(0));
    CHECK(heavens_of(close_up(50), 5000)(32, 32) == glm::vec3(0));
    Moment off = close_up(50);
    off.techniques.celestial_bodies = false;
    CHECK(heavens_of(off)(32, 32) == glm::vec3(0));
}

TEST_CASE("the moon is lit from the sun's side, and has dark seas") {
    const auto moon_with = [](glm::vec3 sun) {
        Moment moment = sky_moment(0, sky_view(100, bearing_at(20), {64, 64}, 2));
        moment.conditions.heavens = {.sun = sun, .moon = bearing_at(20), .star_brightness = 0};
        return heavens_of(moment);
    };
    const Image<glm::vec3> half = moon_with(bearing_at(-15, 85));
    CHECK(green_within(half, {36, 26, 46, 38}) > 6 * green_within(half, {18, 26, 28, 38}));
    const Image<glm::vec3> full = moon_with(bearing_at(-20, 180));
    std::array<float, 400> face{};
    for (int at = 0; at < 400; ++at) {
        face[at] = full(22 + at % 20, 22 + at / 20).y;
    }
    CHECK(std::ranges::min(face) < 0.7F * std::ranges::max(face));
    CHECK(std::ranges::min(face) > 0.3F * std::ranges::max(face));
}

TEST_CASE("a star keeps its light and its place as the camera turns") {
    const auto night = [](double azimuth) {
        return sky_moment(-40, sky_view(100, bearing_at(40, azimuth), {256, 128}, 30));
    };
    const Image<glm::vec3> first = heavens_of(night(0));
    glm::ivec2 brightest(40, 20);
    for (int y = 20; y < 108; ++y) {
        for (int x = 40; x < 216; ++x) {
            brightest = first(x, y).y > first(brightest.x, brightest.y).y ? glm::ivec2(x, y) : brightest;
        }
    }
    const glm::vec3 way = night(0).view.ray_through(glm::vec2(brightest) + 0.5F).direction;
    const auto light_round = [&](double azimuth) {
        const Moment moment = night(azimuth);
        const glm::ivec2 at(*moment.view.project(moment.view.eye() + way * 1e5F));
        return green_within(heavens_of(moment), {at.x - 3, at.y - 3, at.x + 4, at.y + 4});
    };
    const float light = light_round(0);
    CHECK(light > 20 * sky_color(way).y);
    // Far enough to cross from tile to tile.
    for (int step = 1; step < 12; ++step) {
        CHECK(light_round(step * 0.93) / light == doctest::Approx(1).epsilon(0.03));
    }
    Moment day = night(0);
    day.conditions.heavens.sun = bearing_at(30, 180);
    CHECK(green_within(heavens_of(day), first.view().bounds()) == 0);
}

TEST_CASE("from orbit the planet has a thin blue limb against black") {
    // The horizon lies 19.8 degrees down, and a pixel is a quarter of a degree.
    Moment moment = sky_moment(50, sky_view(400e3F, bearing_at(-19.8), {32, 64}, 16));
    const Image<glm::vec3> picture = heavens_of(moment);
    CHECK(picture(16, 20).z < 1e-4F);
    CHECK(picture(16, 29).z > 2 * picture(16, 29).x);
    CHECK(picture(16, 29).z > 0.05F);
    CHECK(picture(16, 60).z > 0.05F);
}

}  // namespace
}  // namespace rr::test::sky
