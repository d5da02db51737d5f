#include "frame/camera.hpp"

#include <array>

#include <doctest/doctest.h>
#include <glm/geometric.hpp>

namespace gallery {
namespace {

constexpr Pose on_tour{.eye = {0, 1, 5}};

rr::Input holding(rr::Key key) {
    rr::Input input;
    input.keys.set(key, true);
    return input;
}

TEST_CASE("a pose faces what it looks at") {
    const Pose pose = Pose::looking({1, 2, 3}, {-3, 6, 10});
    CHECK(glm::distance(pose.forward(), glm::vec3(-4, 4, 7) / 9.0F) < 1e-6F);
    const rr::View view(pose.camera(60), {0, 0, 200, 100});
    CHECK(glm::distance(view.project({-3, 6, 10}).value(), glm::vec2(100, 50)) < 0.01F);
    CHECK(glm::distance(view.right(), pose.right()) < 1e-5F);
}

TEST_CASE("a tour passes through its waypoints and closes without a jump") {
    const std::array<Waypoint, 3> path{{{{4, 1, 0}, {}}, {{0, 2, 4}, {}}, {{-4, 1, -2}, {}}}};
    CHECK(along(path, 1).eye == path[1].eye);
    CHECK(along(path, 5).eye == path[2].eye);
    CHECK(glm::distance(along(path, 2.999).eye, along(path, 3.001).eye) < 0.02F);
}

TEST_CASE("a flight meets its waypoints on time, and turns the shorter way") {
    const std::array<TimedWaypoint, 3> path{
        {{0, {4, 1, 0}, 350, 0}, {1, {0, 2, 4}, 10, 30}, {5, {-4, 1, -2}, 0, 0}}};
    CHECK(flying(path, 8, 1).eye == path[1].eye);
    CHECK(flying(path, 8, 13).eye == path[2].eye);
    CHECK(std::abs(flying(path, 8, 0.5).yaw) < 0.1F);
    for (const double time : {1, 5, 8}) {
        const glm::vec3 here = flying(path, 8, time).eye;
        const glm::vec3 arriving = here - flying(path, 8, time - 0.01).eye;
        CHECK(glm::distance(arriving, flying(path, 8, time + 0.01).eye - here) < 0.002F);
    }
}

TEST_CASE("before an easel, the eye moves along the axes and keeps the picture in view") {
    Pilot pilot({.easel = Easel{.half_size = {4, 3}, .nearest = 1, .farthest = 4}});
    const Pose turned_round{.eye = {0, 0, 4}, .yaw = 3};
    pilot.update(holding(rr::Key::d), turned_round, 10);
    CHECK(pilot.pose().eye == glm::vec3(0, 0, 4));
    pilot.update(holding(rr::Key::w), turned_round, 10);
    pilot.update(holding(rr::Key::d), turned_round, 10);
    CHECK(pilot.pose().eye == glm::vec3(3, 0, 1));
}

TEST_CASE("keys, a drag, the wheel and a stick each take the camera from the tour") {
    std::array<rr::Input, 4> inputs{holding(rr::Key::w)};
    inputs[1].mouse.buttons.set(rr::MouseButton::left, true);
    inputs[1].mouse.motion.x = 5;
    inputs[2].mouse.wheel = 1;
    inputs[3].gamepad.right_stick.y = 0.5F;
    for (const rr::Input& input : inputs) {
        Pilot pilot({});
        pilot.update(input, on_tour, 0.1F);
        const Pose taken = pilot.pose();
        CHECK(taken != on_tour);
        pilot.update({}, on_tour, 0.1F);
        CHECK(pilot.pose() == taken);
    }
}

TEST_CASE("a mouse that only passes over the window leaves the tour alone") {
    rr::Input input;
    input.mouse.motion = {30, 30};
    Pilot pilot({});
    pilot.update(input, on_tour, 0.1F);
    CHECK(pilot.pose() == on_tour);
}

TEST_CASE("the camera stays in its airspace") {
    Pilot pilot({.radius = 8, .floor = 0.5F});
    pilot.update(holding(rr::Key::q), on_tour, 100);
    pilot.update(holding(rr::Key::s), on_tour, 100);
    CHECK(glm::distance(pilot.pose().eye, {0, 0.5F, 8}) < 1e-4F);
}

TEST_CASE("the camera glides back to the tour") {
    Pilot pilot({});
    pilot.update(holding(rr::Key::d), on_tour, 2);
    pilot.resume_tour();
    for (int step = 0; step < 120; ++step) {
        const glm::vec3 before = pilot.pose().eye;
        pilot.update({}, on_tour, 1.0F / 60);
        REQUIRE(glm::distance(before, pilot.pose().eye) < 0.2F);
    }
    CHECK(pilot.pose() == on_tour);
    CHECK_FALSE(pilot.moving());
}

}  // namespace
}  // namespace gallery
