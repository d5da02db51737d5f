// The falloffs are those that the SDK documents for GXInitLightDistAttn (medium), GXInitLightSpot (cosine)
// and GXInitLightShininess.

#include <retroraster/gx/lighting.hpp>

#include <cmath>

#include <retroraster/fail.hpp>

#include "api/check.hpp"
#include "api/factories/angles.hpp"

namespace rr::gx {
namespace {

/// As far as a light can be while the square of its distance is still a float.
constexpr double far_away = 1e18;

/// `direction` at this length.
Vec3 resized(const char* name, Vec3 direction, double length) {
    check(name, direction);
    const double x = direction.x;
    const double y = direction.y;
    const double z = direction.z;
    const double present = std::sqrt(x * x + y * y + z * z);
    if (present == 0) {
        refuse(name, "is zero; give a direction");
    }
    return {static_cast<float>(x / present * length), static_cast<float>(y / present * length),
            static_cast<float>(z / present * length)};
}

void check_positive(const char* name, float value) {
    if (!(value > 0 && std::isfinite(value))) {
        fail("{} is {}; make it a finite number above 0", name, value);
    }
}

}  // namespace

Light Light::directional(Vec3 towards, Rgba8 color) {
    return {.color = color, .position = resized("towards", towards, far_away)};
}

Light Light::point(Vec3 position, Rgba8 color, float half_distance) {
    check_positive("half_distance", half_distance);
    const Light light{.color = color,
                      .position = position,
                      .distance_falloff = {1, 0.5F / half_distance, 0.5F / half_distance / half_distance}};
    check("light", light);
    return light;
}

Light Light::spot(Vec3 position, Vec3 shines_along, float cutoff, Rgba8 color, float half_distance) {
    // Any narrower, and a float cannot tell the cone's edge from its axis.
    if (!(cutoff >= 0.1F && cutoff <= 90)) {
        fail("cutoff is {}; give degrees from 0.1 to 90", cutoff);
    }
    Light light = point(position, color, half_distance);
    const double edge = cosine_of_degrees(cutoff);
    light.direction = resized("shines_along", shines_along, -1);
    light.angle_falloff = {static_cast<float>(-edge / (1 - edge)), static_cast<float>(1 / (1 - edge)), 0};
    return light;
}

Light Light::specular(Vec3 towards, Rgba8 color, float shininess) {
    check_positive("shininess", shininess);
    Light light = directional(towards, color);
    Vec3 between_light_and_eye = resized("towards", towards, 1);
    between_light_and_eye.z += 1;
    // A light straight ahead of the eye shines on nothing that the eye sees.
    light.direction = between_light_and_eye == Vec3{} ? Vec3{} : resized("towards", between_light_and_eye, 1);
    light.angle_falloff = {0, 0, 1};
    light.distance_falloff = {shininess / 2, 0, 1 - shininess / 2};
    return light;
}

}  // namespace rr::gx
