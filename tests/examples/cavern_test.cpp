// The rules that the cavern's robot moves by.

#include <limits>

#include <doctest/doctest.h>

#include <retroraster/kit/random.hpp>

#include "scenes/cavern/rules/player.hpp"
#include "scenes/cavern/rules/script.hpp"

namespace gallery::cavern {
namespace {

using Footing = Walker::Footing;

constexpr vec3 open_floor{-2.4F, ledge_height, 7};

void hold_for(Walker& walker, const Level& level, vec2 move, float seconds) {
    for (int tick = 0; tick < nearest(seconds / tick_seconds); ++tick) {
        walker.tick(level, {move});
    }
}

Walker standing_at(const Level& level, vec3 feet) {
    Walker walker({.feet = feet});
    hold_for(walker, level, {}, 0.1F);
    REQUIRE(walker.footing() == Footing::ground);
    return walker;
}

/// The farthest that `feet` are inside anything, ignoring what is low enough to step on.
float depth_in_rock(const Level& level, vec3 feet) {
    float depth = 0;
    for (const Slab& slab : level.slabs) {
        if (slab.height_at(on_map(feet)) > feet.y + 0.45F) {
            depth = std::max(depth, -slab.clearance(on_map(feet)).distance);
        }
    }
    return depth;
}

Player played_for_a_second(const Level& level, const rr::Input& input, int frames, float yaw = 0) {
    Player player(level, {.feet = open_floor}, {open_floor + vec3(0, 3, 4), yaw});
    for (int frame = 0; frame < frames; ++frame) {
        player.update(input, ratio(1, frames));
    }
    return player;
}

TEST_CASE("the robot walks over the hump of the bridge without leaving it") {
    const Level level;
    Walker walker = standing_at(level, Bridge::point(-1));
    float highest = 0;
    for (int tick = 0; tick < 330; ++tick) {
        walker.tick(level, {on_map(Bridge::forward)});
        REQUIRE(walker.footing() == Footing::ground);
        highest = std::max(highest, walker.stance().feet.y);
    }
    CHECK(highest > ledge_height + 0.7F);
    CHECK(glm::dot(walker.stance().feet - Bridge::start, Bridge::forward) > Bridge::length);
}

TEST_CASE("the robot jumps about a metre, and cannot jump again at the top") {
    const Level level;
    Walker walker = standing_at(level, open_floor);
    float highest = 0;
    for (int tick = 0; tick < 60; ++tick) {
        walker.tick(level, {.jump = tick == 0 || tick == 22});
        highest = std::max(highest, walker.stance().feet.y - ledge_height);
    }
    CHECK(highest > 1);
    CHECK(highest < 1.3F);
    CHECK(walker.stance().feet == open_floor);
}

TEST_CASE("the robot is put back on firm ground when it falls in the lava") {
    const Level level;
    Walker walker = standing_at(level, Bridge::point(7));
    const vec2 sideways = on_map(glm::cross(Bridge::forward, upwards));
    for (int tick = 0; tick < 120 && walker.falls() == 0; ++tick) {
        walker.tick(level, {sideways});
    }
    hold_for(walker, level, {}, 1);
    CHECK(walker.falls() == 1);
    CHECK(walker.footing() == Footing::ground);
    CHECK(glm::distance(walker.stance().feet, Bridge::point(7)) < Bridge::half_width);
}

TEST_CASE("the robot climbs the ladder while it pushes towards it") {
    const Level level;
    const Ladder& ladder = level.ladder;
    Walker walker = standing_at(level, level.stones.back());
    hold_for(walker, level, -ladder.outwards, 1.2F);
    REQUIRE(walker.footing() == Footing::ladder);
    const float height = walker.stance().feet.y;
    CHECK(height > ladder.foot.y + 0.8F);

    SUBCASE("and holds on when it stops") {
        hold_for(walker, level, {}, 1);
        CHECK(walker.stance().feet.y == height);
    }
    SUBCASE("and steps off at the top") {
        hold_for(walker, level, -ladder.outwards, 2);
        CHECK(walker.footing() == Footing::ground);
        CHECK(walker.stance().feet.y == ladder.top);
    }
    SUBCASE("and comes down when it pulls away") {
        hold_for(walker, level, ladder.outwards, 1.1F);
        CHECK(walker.footing() == Footing::ground);
        CHECK(walker.stance().feet.y == ladder.foot.y);
    }
    SUBCASE("and lets go when it jumps") {
        walker.tick(level, {-ladder.outwards, true});
        hold_for(walker, level, -ladder.outwards, 0.1F);
        CHECK(walker.footing() == Footing::air);
    }
}

TEST_CASE("no play takes the robot or its camera into rock or out of the cavern") {
    const Level level;
    const Script script(level);
    rr::Random random(5);
    for (int start = 0; start < 60; start += 3) {
        const Stance stance = script.at(start);
        Player player(level, stance, Pose::looking(stance.feet + vec3(0, 5, 1), stance.feet));
        rr::Input input;
        for (int frame = 0; frame < 400; ++frame) {
            input.keys.begin_frame();
            input.keys.set(rr::Key::space, random.below(30) == 0);
            if (frame % 40 == 0) {
                input.gamepad.left_stick = {random.between(-1, 1), random.between(-1, 1)};
                input.gamepad.right_stick = {random.between(-1, 1), random.between(-1, 1)};
            }
            player.update(input, random.between(0, 0.05F));
            const vec3 feet = player.walker().stance().feet;
            CAPTURE(start);
            CAPTURE(frame);
            REQUIRE(depth_in_rock(level, feet) == 0);
            REQUIRE(glm::length(on_map(feet)) < roaming_radius + 0.01F);
            REQUIRE_FALSE(level.blocked(player.camera().eye, 0));
        }
    }
}

TEST_CASE("keys and the stick walk the robot away from the camera, at any frame rate") {
    const Level level;
    rr::Input keys;
    keys.keys.set(rr::Key::w, true);
    rr::Input pad;
    pad.gamepad.left_stick.y = -1;
    const vec3 walked = played_for_a_second(level, keys, 60).stance().feet;
    CHECK(walked.z < open_floor.z - 2);
    CHECK(played_for_a_second(level, pad, 60).stance().feet == walked);
    for (const int frames : {10, 144}) {
        CHECK(glm::distance(played_for_a_second(level, keys, frames).stance().feet, walked) < 0.01F);
    }
    CHECK(played_for_a_second(level, keys, 60, -full_turn / 4).stance().feet.x < open_floor.x - 2);
}

TEST_CASE("a senseless or huge step of time does the player no harm") {
    const Level level;
    rr::Input input;
    input.keys.set(rr::Key::w, true);
    for (const float seconds : {0.0F, -1.0F, 1e30F, std::numeric_limits<float>::quiet_NaN()}) {
        Player player(level, {.feet = open_floor}, {open_floor + vec3(0, 3, 4)});
        player.update(input, seconds);
        CHECK(glm::distance(player.stance().feet, open_floor) < 1);
        CHECK(glm::distance(player.camera().eye, open_floor) < 10);
    }
}

TEST_CASE("left alone, the robot jumps every stone, climbs, and comes round without a break") {
    const Level level;
    const Script script(level);
    std::vector<bool> visited(level.stones.size());
    float climbed = 0;
    vec3 before = script.at(-3).feet;
    for (int tick = -179; tick < 3700; ++tick) {
        const Stance stance = script.at(tick / 60.0);
        CAPTURE(tick);
        REQUIRE(glm::distance(stance.feet, before) < 0.2F);
        REQUIRE(stance.feet.y > 1);
        for (std::size_t stone = 0; stone < visited.size(); ++stone) {
            visited[stone] = visited[stone] || glm::distance(stance.feet, level.stones[stone]) < 0.3F;
        }
        climbed += stance.climbing * (stance.feet.y - before.y);
        before = stance.feet;
    }
    CHECK(std::ranges::count(visited, false) == 0);
    CHECK(climbed > 2);
    CHECK(glm::distance(script.at(12.5).feet, script.at(12.5 + 1e6 * lap_seconds).feet) < 1e-3F);
}

}  // namespace
}  // namespace gallery::cavern
