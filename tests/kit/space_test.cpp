// Transforms, boxes, cameras and colours.

#include <cmath>
#include <limits>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

#include <retroraster/kit/camera.hpp>
#include <retroraster/kit/colors.hpp>
#include <retroraster/kit/random.hpp>

namespace rr {
namespace {

glm::vec3 point_within(Random& random, float reach) {
    return {random.between(-reach, reach), random.between(-reach, reach), random.between(-reach, reach)};
}

Transform any_transform(Random& random) {
    const float angle = random.between(-3, 3);
    return {point_within(random, 9), turn(angle, point_within(random, 1)), point_within(random, 2)};
}

TEST_CASE("a transform comes back from its matrix, mirrored or not, and a box holds what it held") {
    Random random(1);
    const Bounds box{{-1, 0, 2}, {3, 1, 5}};
    for (int i = 0; i < 200; ++i) {
        const glm::mat4 matrix = any_transform(random).matrix();
        const glm::vec4 point(glm::clamp(point_within(random, 6), box.low, box.high), 1);
        const glm::vec3 moved = matrix * point;
        CHECK(glm::distance(glm::vec3(Transform::of(matrix).matrix() * point), moved) < 1e-4F);
        const Bounds around = box.transformed(matrix);
        CHECK(glm::distance(glm::clamp(moved, around.low, around.high), moved) < 1e-4F);
    }
}

TEST_CASE("turns are anticlockwise, blend at an even speed, and face where they are told") {
    CHECK(glm::distance(turn(1.5707964F) * glm::vec3(0, 0, 1), glm::vec3(1, 0, 0)) < 1e-6F);
    Random random(2);
    for (int i = 0; i < 200; ++i) {
        const glm::vec3 axis = point_within(random, 1);
        const float angle = random.between(0, i % 2 == 0 ? 3.0F : 0.25F);
        const float amount = random.unit();
        const glm::vec3 blended = blend(turn(0, axis), -turn(angle, axis), amount) * glm::vec3(1, 0, 0);
        CHECK(glm::distance(blended, turn(angle * amount, axis) * glm::vec3(1, 0, 0)) < 1e-4F);
        CHECK(glm::distance(facing(axis) * glm::vec3(0, 0, 1), glm::normalize(axis)) < 1e-5F);
    }
}

TEST_CASE("a ray through a pixel projects back to it, and a framed box is all in the picture") {
    Random random(3);
    for (int i = 0; i < 100; ++i) {
        const Bounds box = Bounds{{-1, -1, -1}, {1, 1, 1}}.transformed(any_transform(random).matrix());
        Camera camera = Camera::framing(box, point_within(random, 1));
        camera.orthographic_height = i % 2 == 0 ? std::nullopt : std::optional(2 * box.radius());
        const View view(camera, {10, 20, 330, 260}, 1.25F);
        const glm::vec2 pixel{random.between(10, 330), random.between(20, 260)};
        const Ray ray = view.ray_through(pixel);
        CHECK(glm::distance(*view.project(ray.origin + ray.direction * 7.0F), pixel) < 0.01F);
        for (const glm::vec3 corner : {box.low, box.high, {box.low.x, box.high.y, box.low.z}}) {
            CHECK(glm::distance(*view.project(corner) * glm::vec2(1.25F, 1),
                                view.center() * glm::vec2(1.25F, 1)) <= 120.01F);
        }
        CHECK(!view.project(view.eye() - view.forward()));
    }
}

TEST_CASE("colours survive the trip through vectors, and stop at their ends") {
    for (int level = 0; level < 256; ++level) {
        const auto byte = static_cast<std::uint8_t>(level);
        CHECK(to_rgba8(to_vector(Rgba8{byte, 1, 2, byte})) == Rgba8{byte, 1, 2, byte});
    }
    CHECK(to_rgb8({-1, 7, std::numeric_limits<float>::quiet_NaN()}) == Rgb8{0, 255, 0});
    CHECK(blend(Rgb8{0, 100, 200}, Rgb8{100, 100, 0}, 0.25F) == Rgb8{25, 100, 150});
    CHECK(blend(Rgba8{9, 9, 9, 9}, Rgba8{1, 2, 3, 4}, 5) == Rgba8{1, 2, 3, 4});
}

}  // namespace
}  // namespace rr
