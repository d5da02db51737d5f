#include <retroraster/gx/transform.hpp>

#include <retroraster/fail.hpp>

#include "api/check.hpp"
#include "api/factories/angles.hpp"

namespace rr::gx {
namespace {

/// The distance from one face of a view volume to the one opposite.
double extent(const char* from_name, float from, const char* to_name, float to) {
    check(from_name, from);
    check(to_name, to);
    if (from == to) {
        fail("{} and {} are both {}, which leaves nothing to see; move them apart", from_name, to_name, from);
    }
    return double{to} - from;
}

Vec3 rounded(double x, double y, double z) {
    return {static_cast<float>(x), static_cast<float>(y), static_cast<float>(z)};
}

Projection checked(const Projection& projection) {
    check("projection", projection);
    return projection;
}

}  // namespace

Projection Projection::perspective(float fov_y, float aspect, float near_z, float far_z) {
    if (!(fov_y > 0 && fov_y < 180)) {
        fail("fov_y is {}; give degrees above 0 and below 180", fov_y);
    }
    if (!(aspect > 0 && std::isfinite(aspect))) {
        fail("aspect is {}; give the picture's width over its height", aspect);
    }
    Projection projection = frustum(1, -1, -1, 1, near_z, far_z);
    const double cotangent = cosine_of_degrees(fov_y / 2.0) / sine_of_degrees(fov_y / 2.0);
    projection.scale = rounded(cotangent / aspect, cotangent, projection.scale.z);
    return checked(projection);
}

Projection Projection::frustum(float top, float bottom, float left, float right, float near_z, float far_z) {
    const double width = extent("left", left, "right", right);
    const double height = extent("bottom", bottom, "top", top);
    const double depth = extent("near_z", near_z, "far_z", far_z);
    if (near_z <= 0 || far_z <= 0) {
        fail("near_z is {} and far_z is {}; in perspective, make both distances above 0", near_z, far_z);
    }
    return checked({Type::perspective, rounded(2.0 * near_z / width, 2.0 * near_z / height, -near_z / depth),
                    rounded((double{right} + left) / width, (double{top} + bottom) / height,
                            -double{far_z} * near_z / depth)});
}

Projection Projection::orthographic(float top, float bottom, float left, float right, float near_z,
                                    float far_z) {
    const double width = extent("left", left, "right", right);
    const double height = extent("bottom", bottom, "top", top);
    const double depth = extent("near_z", near_z, "far_z", far_z);
    return checked(
        {Type::orthographic, rounded(2 / width, 2 / height, -1 / depth),
         rounded(-(double{right} + left) / width, -(double{top} + bottom) / height, -far_z / depth)});
}

Viewport Viewport::over(const Rect& area, float near_depth, float far_depth) {
    check("area", area);
    if (area.empty()) {
        fail("a viewport's area is {}x{}; make it at least 1x1", area.width(), area.height());
    }
    if (!(near_depth >= 0 && near_depth <= 1 && far_depth >= 0 && far_depth <= 1)) {
        fail("near_depth is {} and far_depth is {}; make both from 0 to 1", near_depth, far_depth);
    }
    return {rounded(area.width() / 2.0, area.height() / -2.0, (double{far_depth} - near_depth) * max_depth),
            rounded((area.left + area.right) / 2.0, (area.top + area.bottom) / 2.0,
                    double{far_depth} * max_depth)};
}

}  // namespace rr::gx
