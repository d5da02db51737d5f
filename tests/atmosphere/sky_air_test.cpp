#include <limits>

#include <doctest/doctest.h>
#include <glm/exponential.hpp>

#include "atmosphere/sky_rig.hpp"
#include "support/errors.hpp"

namespace rr::test::sky {
namespace {

/// The air by direct integration, in doubles, about the planet's centre.
struct DenseAir {
    static constexpr double radius = planet_radius;

    AirMix mix;
    glm::dvec3 to_sun;

    struct Medium {
        glm::dvec3 gas, aerosol, extinction;
    };

    [[nodiscard]] Medium at(glm::dvec3 point) const {
        const double height = glm::length(point) - radius;
        const glm::dvec3 gas = glm::dvec3(mix.gas) * std::exp(-height / 8000);
        const glm::dvec3 aerosol = glm::dvec3(mix.dust) * std::exp(-height / 2000) +
                                   glm::dvec3(mix.vapour) * std::exp(-height / 1000);
        const double ozone = std::max(1 - std::abs(height - 25e3) / 15e3, 0.0);
        return {gas, aerosol, gas + aerosol + glm::dvec3(mix.ozone) * ozone};
    }

    /// Metres to the planet, or a negative number.
    static double to_ground(glm::dvec3 from, glm::dvec3 way) {
        const double along = glm::dot(from, way);
        const double square = along * along - glm::dot(from, from) + radius * radius;
        return square > 0 && along < 0 ? std::max(-along - std::sqrt(square), 0.0) : -1;
    }

    /// Calls `visit(point, metres)` for each step to the planet or to space.
    static void walk(glm::dvec3 from, glm::dvec3 way, int steps, const auto& visit) {
        const double along = glm::dot(from, way);
        const double top = radius + air_top;
        const double ground = to_ground(from, way);
        const double length =
            ground >= 0 ? ground : std::sqrt(along * along - glm::dot(from, from) + top * top) - along;
        for (int step = 0; step < steps; ++step) {
            const double share = (step + 0.5) / steps;
            visit(from + way * (length * share * share), length * 2 * share / steps);
        }
    }

    [[nodiscard]] glm::dvec3 sunlight(glm::dvec3 point, int steps = 40) const {
        if (to_ground(point, to_sun) >= 0) {
            return glm::dvec3(0);
        }
        glm::dvec3 depth(0);
        walk(point, to_sun, steps,
             [&](glm::dvec3 on, double metres) { depth += at(on).extinction * metres; });
        return glm::exp(-depth);
    }

    struct Seen {
        glm::dvec3 light{0};
        glm::dvec3 through{1};
        glm::dvec3 scattered{0};  ///< The share of the ray that was not absorbed, and did not get through.
    };

    /// Scattered once. The phases have a mean of 1.
    [[nodiscard]] Seen along(glm::dvec3 from, glm::dvec3 way, double gas_phase, double aerosol_phase,
                             int steps) const {
        Seen seen;
        walk(from, way, steps, [&](glm::dvec3 on, double metres) {
            const Medium medium = at(on);
            const glm::dvec3 half = glm::exp(medium.extinction * (-metres / 2));
            seen.light += seen.through * half * sunlight(on, 24) *
                          (medium.gas * gas_phase + medium.aerosol * aerosol_phase) * (metres / 4);
            seen.scattered +=
                seen.through * (1.0 - half * half) * (medium.gas + medium.aerosol) / medium.extinction;
            seen.through *= half * half;
        });
        return seen;
    }

    [[nodiscard]] glm::dvec3 once(glm::dvec3 from, glm::dvec3 way) const {
        const double cosine = glm::dot(way, to_sun);
        const auto lobe = [&](double g) { return (1 - g * g) / std::pow(1 + g * g - 2 * g * cosine, 1.5); };
        return along(from, way, 0.75 * (1 + cosine * cosine), 0.45 * lobe(mix.forwardness) + 0.55 * lobe(0.3),
                     400)
            .light;
    }

    /// The mean radiance of every bounce, if each returns the same share of the last.
    [[nodiscard]] glm::dvec3 bounced(glm::dvec3 from) const {
        constexpr int rings = 48;
        glm::dvec3 light(0);
        glm::dvec3 returned(0);
        for (int index = 0; index < 3 * rings; ++index) {
            const int ring = index / 3;
            const double elevation = (ring + 0.5) * 180 / rings - 90;
            const glm::dvec3 way = bearing_at(elevation, 30 + 60 * (index % 3));
            const double weight =
                std::cos(elevation * std::numbers::pi / 180) * std::numbers::pi / (6 * rings);
            const Seen seen = along(from, way, 1, 1, 30);
            light += seen.light * weight;
            returned += seen.scattered * weight;
            if (const double distance = to_ground(from, way); distance >= 0) {
                const glm::dvec3 up = glm::normalize(from + way * distance);
                light += seen.through * sunlight(up * (radius + 1)) *
                         (planet_albedo * glm::dot(up, to_sun) * weight);
            }
        }
        return light / (1.0 - returned);
    }
};

/// The tables' own figure for the light that is scattered once, ungraded.
glm::vec3 tabled_once(Skies& skies, glm::vec3 way) {
    SkyLight light;
    AirKernels::of(sky_workers().isa).look(skies, one_ray(way), light);
    return radiance_of(light, 0);
}

Skies skies_without_bounces(const AirTables& tables) {
    Skies skies = tables.skies();
    for (SkyTable::Cell& cell : skies.tables[0].cells) {
        cell.bounced = {0, 0, 0, cell.bounced[3]};
    }
    return skies;
}

TEST_CASE("the sky's tables match direct integration") {
    AirTables tables(sky_workers());
    for (const glm::vec2 air : {glm::vec2(0, 0), {1, 0}, {0, 1}, {1, 1}, {0.1F, 0.1F}, {0.6F, 0.3F}}) {
        tables.set_air(air.x, air.y, true);
        for (const glm::vec2 scene : {glm::vec2(50, 65), {50, 12}, {3000, 3}, {20e3F, 30}}) {
            const float height = scene.x;
            const glm::vec3 sun = bearing_at(scene.y);
            CAPTURE(air.x);
            CAPTURE(air.y);
            CAPTURE(height);
            CAPTURE(scene.y);
            const DenseAir dense{AirMix::of(air.x, air.y), glm::normalize(glm::dvec3(sun))};
            const glm::dvec3 eye(0, DenseAir::radius + height, 0);
            CHECK(color_error(tables.shine(height, sun.y).direct, dense.sunlight(eye, 400)) < 0.03);

            tables.set_eye(height, {Luminary{sun, glm::vec3(1), 1}, Luminary{}}, true);
            Skies skies = skies_without_bounces(tables);
            for (const glm::vec2 look : {glm::vec2(88, 0), {25, 10}, {8, 100}, {1.5F, 170}}) {
                CAPTURE(look.x);
                const glm::vec3 way = bearing_at(look.x, look.y);
                CHECK(color_error(tabled_once(skies, way), dense.once(eye, way)) < 0.03);
            }
        }
        const glm::vec3 sun = bearing_at(40);
        const DenseAir dense{AirMix::of(air.x, air.y), sun};
        CHECK(color_error(tables.shine(1500, sun.y).scattered,
                          dense.bounced({0, DenseAir::radius + 1500, 0})) < 0.03);
    }
}

TEST_CASE("noon's zenith is blue and a low sun is red") {
    const OutdoorLight noon = shared_sky().update(sky_moment(60));
    const glm::vec3 zenith = sky_color(bearing_at(90));
    CHECK(zenith.z > 2 * zenith.y);
    CHECK(zenith.y > 2 * zenith.x);
    CHECK(noon.at_eye.direct.z > 0.7F * noon.at_eye.direct.x);
    const glm::vec3 sea = sky_color(bearing_at(-30));
    CHECK(sea.z > 0.2F * zenith.z);

    const OutdoorLight dawn = shared_sky().update(sky_moment(2));
    CHECK(dawn.at_eye.direct.x > 2 * dawn.at_eye.direct.y);
    CHECK(dawn.at_eye.direct.y > 2 * dawn.at_eye.direct.z);
    CHECK(dawn.at_cloud_top.direct.y > 2 * dawn.at_ground.direct.y);
    CHECK(dawn.at_eye.sunward.x > dawn.at_eye.leeward.x);
    for (int elevation = 0; elevation < 40; ++elevation) {
        const glm::vec3 color = sky_color(bearing_at(elevation, 60));
        CHECK(color.y < std::max(color.x, color.z));
    }
}

TEST_CASE("turbidity swells the sun's halo and humidity pales the low sky") {
    const auto under = [](const Air& air) {
        Moment moment = sky_moment(45);
        moment.conditions.air = air;
        shared_sky().update(moment);
    };
    float last = 0;
    for (const float turbidity : {0.0F, 0.3F, 1.0F}) {
        under({turbidity, 0});
        const float halo = sky_color(bearing_at(62)).x - sky_color(bearing_at(62, 180)).x;
        CHECK(halo > 1.2F * last);
        last = halo;
    }
    const auto paleness = [&](float humidity) {
        under({0, humidity});
        const glm::vec3 color = sky_color(bearing_at(8, 120));
        return color.x / color.z;
    };
    CHECK(paleness(1) > 1.5F * paleness(0));
}

TEST_CASE("after sunset a rosy belt stands over the planet's blue shadow") {
    shared_sky().update(sky_moment(-1.5));
    const glm::vec3 shadow = sky_color(bearing_at(0.5, 180));
    const glm::vec3 belt = sky_color(bearing_at(6, 180));
    CHECK(shadow.z > shadow.x);
    CHECK(belt.x > belt.z);
    CHECK(belt.x > 2 * shadow.x);
}

TEST_CASE("the key light passes from the sun to the moon without a jump") {
    const auto light_at = [](double elevation, bool moon) {
        Moment moment = sky_moment(elevation);
        moment.conditions.heavens.moon = moon ? bearing_at(-elevation + 15, 180) : bearing_at(-60);
        return shared_sky().update(moment);
    };
    OutdoorLight last = light_at(2, true);
    int changes = 0;
    for (int tenths = 19; tenths > -130; --tenths) {
        CAPTURE(tenths);
        const OutdoorLight light = light_at(tenths / 10.0, true);
        if (glm::dot(light.to_key, last.to_key) < 0.99F) {
            ++changes;
            CHECK(light.at_cloud_top.direct.x + last.at_cloud_top.direct.x < 0.02F * light.at_eye.above.x);
            CHECK(color_error(light.at_eye.sunward, last.at_eye.sunward) < 0.1);
        }
        CHECK(color_error(light.at_eye.above, last.at_eye.above) < 0.1);
        CHECK(light.at_eye.above.y < 1.02F * last.at_eye.above.y);
        last = light;
    }
    CHECK(changes == 1);
    const float moonlight = light_at(-45, true).at_eye.direct.y / light_at(60, false).at_eye.direct.y;
    CHECK(moonlight * 150 == doctest::Approx(1).epsilon(0.1));
    const OutdoorLight moonless = light_at(-45, false);
    CHECK(moonless.at_eye.direct == glm::vec3(0));
    CHECK(moonless.at_eye.above.y > 1e-4F);
    CHECK(sky_color(bearing_at(60)).z > 1e-5F);
}

TEST_CASE("the almanac puts the sun, moon and stars where astronomy does") {
    const auto near = [](glm::vec3 found, glm::vec3 expected) {
        return glm::distance(found, expected) < 0.02F;
    };
    const Almanac equinox{.latitude = 40, .day_of_year = 78.5F, .moon_age = 0.5F};
    CHECK(near(heavens_at(12, equinox).sun, bearing_at(50, 180)));
    CHECK(near(heavens_at(6, equinox).sun, bearing_at(0, 90)));
    CHECK(near(heavens_at(18 + 24e4, equinox).sun, bearing_at(0, 270)));
    CHECK(near(heavens_at(0, equinox).moon, bearing_at(50, 180)));
    CHECK(near(heavens_at(-3, equinox).star_turn * glm::vec3(0, 1, 0), bearing_at(40)));
    CHECK(near(heavens_at(12, {.latitude = 40, .day_of_year = 171}).sun, bearing_at(73.4, 180)));
    CHECK(near(heavens_at(12, {.latitude = -34, .day_of_year = 171}).sun, bearing_at(32.6)));
    // The first quarter stands in the south at sunset.
    CHECK(near(heavens_at(18, {40, 78.5F, 0.25F}).moon, bearing_at(73.4, 180)));
}

TEST_CASE("a bad sky is refused by name") {
    constexpr float nan = std::numeric_limits<float>::quiet_NaN();
    CHECK_REFUSED(check(Air{.turbidity = 2}), "air.turbidity");
    CHECK_REFUSED(check(Air{.humidity = nan}), "air.humidity");
    CHECK_REFUSED(check(Air{.haze = -1}), "air.haze");
    CHECK_REFUSED(check(Heavens{.sun = {0, 0, 0}}), "heavens.sun");
    CHECK_REFUSED(check(Heavens{.moon = {nan, 1, 0}}), "heavens.moon");
    CHECK_REFUSED(check(Heavens{.star_turn = {0, 0, 0, 0}}), "heavens.star_turn");
    CHECK_REFUSED(check(Heavens{.disc_scale = 11}), "heavens.disc_scale");
    CHECK_REFUSED(check(Heavens{.star_brightness = -1}), "heavens.star_brightness");
    CHECK_REFUSED(check(Cirrus{.overhead = 2}), "cirrus.overhead");
    CHECK_REFUSED(check(Cirrus{.horizon = nan}), "cirrus.horizon");
    CHECK_REFUSED(heavens_at(nan), "hour");
    CHECK_REFUSED(heavens_at(12, {.latitude = 91}), "almanac.latitude");
    CHECK_REFUSED(heavens_at(12, {.day_of_year = 400}), "almanac.day_of_year");
    CHECK_REFUSED(heavens_at(12, {.moon_age = 2}), "almanac.moon_age");
}

}  // namespace
}  // namespace rr::test::sky
