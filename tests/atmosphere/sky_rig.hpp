#pragma once

#include <cmath>
#include <numbers>

#include <glm/geometric.hpp>

#include "atmosphere/sky/air_tables.hpp"
#include "atmosphere/sky/clear_sky.hpp"

namespace rr::test::sky {

using namespace fx;
using namespace fx::atmos;

/// Degrees above the horizontal, and east of north.
inline glm::vec3 bearing_at(double elevation, double azimuth = 0) {
    const double up = elevation * std::numbers::pi / 180;
    const double round = azimuth * std::numbers::pi / 180;
    return glm::dvec3(std::cos(up) * std::sin(round), std::sin(up), -std::cos(up) * std::cos(round));
}

inline const Workers& sky_workers() {
    static raster::Scheduler scheduler({.threads = 1});
    static const Workers workers{scheduler, Execution{}.isa};
    return workers;
}

/// One for all the tests, since its tables take a while. A moment with no previous view resets it.
inline ClearSky& shared_sky() {
    static ClearSky sky(sky_workers(), 0);
    return sky;
}

inline View sky_view(float height, glm::vec3 forward, Size size = {128, 64}, float field_of_view = 50) {
    const glm::vec3 eye(0, height, 0);
    return {
        {.position = eye, .target = eye + forward * (100 + std::abs(height)), .field_of_view = field_of_view},
        Rect::at({}, size)};
}

/// With no cloud and no moon, and the sun in the north.
inline Moment sky_moment(double sun_elevation, const View& view = sky_view(100, bearing_at(10))) {
    Moment moment{.view = view};
    moment.conditions.heavens.sun = bearing_at(sun_elevation);
    moment.conditions.heavens.moon = bearing_at(-60);
    moment.conditions.clouds.cover = 0;
    return moment;
}

inline Rays one_ray(glm::vec3 direction) {
    Rays rays{};
    rays.x.fill(direction.x);
    rays.y.fill(direction.y);
    rays.z.fill(direction.z);
    rays.limit.fill(endless);
    rays.count = 1;
    return rays;
}

/// Of the moment that the shared sky was last given.
inline glm::vec3 sky_color(glm::vec3 direction) {
    SkyLight light;
    shared_sky().air().look(one_ray(direction), light);
    return radiance_of(light, 0);
}

/// The largest difference between channels, as a share of the largest expected.
inline double color_error(glm::dvec3 found, glm::dvec3 expected) {
    const glm::dvec3 off = glm::abs(found - expected);
    return std::max({off.x, off.y, off.z}) / std::max({expected.x, expected.y, expected.z});
}

}  // namespace rr::test::sky
