#include <retroraster/kit/pose.hpp>

#include <array>
#include <cmath>

#include <retroraster/kit/animator.hpp>
#include <retroraster/kit/shapes.hpp>

#include "support/allocations.hpp"
#include "support/errors.hpp"
#include "support/space.hpp"

namespace rr::test {
namespace {

using Property = Track::Property;
using Interpolation = Track::Interpolation;

/// Moves `node` along `way` for each second, for two seconds.
Track slide(int node, glm::vec3 way) {
    return {.node = node, .times = {0, 2}, .values = {0, 0, 0, 2 * way.x, 2 * way.y, 2 * way.z}};
}

/// Hips with a spine and a leg, and a hand on the spine. The hand has two morph weights.
Model stick_figure() {
    return {.nodes = {{.name = "hips"},
                      {.name = "spine", .parent = 0, .transform = {.position = {0, 1, 0}}},
                      {.name = "leg", .parent = 0},
                      {.name = "hand", .parent = 1, .morph_weights = {0.25F, 0}}},
            .clips = {{"east", {slide(0, {1, 0, 0})}},
                      {"north", {slide(0, {0, 0, -1})}},
                      {"wave",
                       {slide(1, {1, 0, 0}),
                        slide(2, {1, 0, 0}),
                        slide(3, {1, 0, 0}),
                        {3, Property::morph_weights, Interpolation::linear, {0, 2}, {0, 1, 1, 0}}}}}};
}

Transform sampled(const Track& track, double seconds, Playback playback = Playback::once) {
    const Model model{.nodes = {{}}};
    Pose pose(model);
    pose.play({"", {track}}, seconds, playback);
    return pose.transform(0);
}

TEST_CASE("step and linear tracks find their keys, however those are spaced") {
    rr::Random random(2);
    Track track{.property = Property::scale};
    for (int key = 0; key < 50; ++key) {
        track.times.push_back(1 + static_cast<float>(key * key) / 64);
        track.values.insert(track.values.end(), {static_cast<float>(key), track.times.back(), 7});
    }
    for (int trial = 0; trial < 300; ++trial) {
        const float time = trial < 50 ? track.times[trial] : random.between(0, 45);
        const float within = std::clamp(time, 1.0F, track.times.back());
        track.interpolation = Interpolation::linear;
        REQUIRE(sampled(track, time).scale.y == doctest::Approx(within));
        track.interpolation = Interpolation::step;
        REQUIRE(sampled(track, time).scale.x == std::floor(std::sqrt((within - 1.0) * 64)));
    }
}

TEST_CASE("a cubic track reproduces a cubic from its values and slopes") {
    const auto curve = [](float t) { return ((t - 4) * t + 2) * t + 1; };
    const auto slope = [](float t) { return (3 * t - 8) * t + 2; };
    Track track{.interpolation = Interpolation::cubic, .times = {0, 0.5F, 3}};
    for (const float time : track.times) {
        // The tangents that face away from the curve must not be used.
        const float in = time == 0 ? 99 : slope(time);
        const float out = time == 3 ? 99 : slope(time);
        track.values.insert(track.values.end(), {in, 0, 0, curve(time), 5, 0, out, 0, 0});
    }
    for (int step = 0; step <= 30; ++step) {
        const float time = static_cast<float>(step) / 10;
        REQUIRE(gap(sampled(track, time).position, {curve(time), 5, 0}) < 1e-5);
    }
}

TEST_CASE("rotations turn evenly and by the shorter way, and cubic ones have length 1") {
    const glm::vec3 axis{1, 2, -1};
    const glm::quat end = -turn(2.5F, axis);
    const Track linear{
        0, Property::rotation, Interpolation::linear, {0, 1}, {0, 0, 0, 1, end.x, end.y, end.z, end.w}};
    for (const float time : {0.0F, 0.1F, 0.5F, 0.8F, 1.0F}) {
        CHECK(turn_gap(sampled(linear, time).rotation, turn(2.5F * time, axis)) < 1e-6);
    }
    Track cubic{0, Property::rotation, Interpolation::cubic, {0, 1}, std::vector<float>(24)};
    cubic.values[7] = 1;
    cubic.values[17] = 1;
    CHECK(turn_gap(sampled(cubic, 0.5).rotation, turn(std::numbers::pi_v<float> / 2)) < 1e-6);
}

TEST_CASE("a clip loops or holds, and is exact after a year") {
    const Track track = slide(0, {1, 0, 0});
    CHECK(sampled(track, 365 * 86400 + 0.125, Playback::loop).position.x == 0.125F);
    CHECK(sampled(track, -0.5, Playback::loop).position.x == 1.5F);
    CHECK(sampled(track, 7).position.x == 2);
    CHECK(sampled(track, -7).position.x == 0);
    CHECK(sampled({.times = {0}, .values = {3, 0, 0}}, 9, Playback::loop).position.x == 3);
}

TEST_CASE("matrices follow every change, and carry attachments") {
    rr::Random random(4);
    Model model;
    for (int node = 0; node < 12; ++node) {
        model.nodes.push_back({.transform = any_transform(random)});
        if (node % 7 != 0) {
            model.nodes.back().parent = random.below(node);
        }
    }
    Pose pose(model);
    for (int change = 0; change < 20; ++change) {
        const int changed = random.below(12);
        pose.set_transform(changed, any_transform(random));
        const Transform placement = any_transform(random);
        for (int node = 0; node < 12; ++node) {
            glm::mat4 chain(1);
            for (std::optional<int> link = node; link; link = model.nodes[*link].parent) {
                chain = pose.transform(*link).matrix() * chain;
            }
            REQUIRE(gap(pose.matrices()[node], chain) < 1e-5);
            REQUIRE(gap(pose.attachment(node, placement), placement.matrix() * chain) < 1e-5);
        }
    }
}

TEST_CASE("a grip is where its node is, and has only the placement's scale") {
    const Model model{
        .nodes = {{.transform = {.position = {1, 2, 3}, .rotation = turn(1), .scale = glm::vec3(0.01F)}}}};
    const Transform placement{.position = {5, 0, 0}, .scale = glm::vec3(2)};
    const Transform unscaled{.position = {1, 2, 3}, .rotation = turn(1)};
    CHECK(gap(Pose(model).grip(0, placement), placement.matrix() * unscaled.matrix()) < 1e-5);
}

TEST_CASE("a clip or a pose blends in by weight, and can be kept to one branch") {
    const Model model = stick_figure();
    Pose waving(model);
    waving.play(model.clip("wave"), 1);
    Pose by_clip(model);
    by_clip.play(model.clip("east"), 1);
    Pose by_pose = by_clip;
    by_clip.blend(model.clip("wave"), 1, {.weight = 0.5F, .branch = model.node("spine")});
    by_pose.blend(waving, 0.5F, model.node("spine"));
    for (const Pose* pose : {&by_clip, &by_pose}) {
        CHECK(pose->matrices()[2][3] == glm::vec4(1, 0, 0, 1));
        CHECK(pose->matrices()[3][3] == glm::vec4(2, 0.5F, 0, 1));
        CHECK(std::ranges::equal(pose->morph_weights(3), std::array{0.375F, 0.25F}));
    }
    by_pose.blend(waving, 1);
    CHECK(std::ranges::equal(by_pose.matrices(), waving.matrices()));

    waving.set_morph_weight(3, 1, 2);
    CHECK(waving.morph_weights(3)[1] == 2);
    waving.play(model.clip("north"), 1);
    CHECK(waving.transform(1) == model.nodes[1].transform);
    CHECK(std::ranges::equal(waving.morph_weights(3), model.nodes[3].morph_weights));
}

TEST_CASE("a model's bounds are skinned and morphed, and ignore a skinned node's own place") {
    MeshData ball = shapes::sphere(1);
    ball.joints.assign(ball.positions.size(), {{}, {1}});
    ball.targets = {{.positions = std::vector<glm::vec3>(ball.positions.size(), {0, 4, 0})}};
    const Model model{
        .nodes = {{.transform = {.position = {10, 0, 0}, .rotation = turn(std::numbers::pi_v<float> / 4)}},
                  {.transform = {.position = {0, 0, 99}},
                   .parts = {{Mesh(ball)}, {}},
                   .skin = 0,
                   .morph_weights = {0.5F}}},
        .skins = {{{0}, {glm::mat4(1)}}}};
    CHECK(gap(model.bounds().low, {9, 1, -1}) < 1e-5);
    CHECK(gap(model.bounds().high, {11, 3, 1}) < 1e-5);
    CHECK(gap(Pose(model).bounds().high, {10 + std::sqrt(2), 3, std::sqrt(2)}) < 1e-5);
    CHECK(model.triangle_count() == ball.indices.size() / 3);
}

TEST_CASE("a model that refers to what it lacks is refused") {
    const auto spoilt = [](const auto& spoil) {
        Model model = stick_figure();
        spoil(model);
        return Pose(model).bounds();
    };
    CHECK_REFUSED(spoilt([](Model& model) { model.nodes[1].parent = 1; }), "before its children");
    CHECK_REFUSED(spoilt([](Model& model) { model.nodes[1].parent = -1; }), "before its children");
    CHECK_REFUSED(spoilt([](Model& model) { model.nodes[1].skin = 0; }), "0 skins");
    CHECK_REFUSED(spoilt([](Model& model) { model.nodes[1].parts = {{.material = 0}}; }), "0 materials");
    CHECK_REFUSED(spoilt([](Model& model) { model.skins = {{{4}, {glm::mat4(1)}}}; }), "node 4");
    CHECK_REFUSED(spoilt([](Model& model) { model.skins = {{{1}, {}}}; }), "inverse_binds");
    CHECK_REFUSED(spoilt([](Model& model) { model.clips[0].tracks[0].node = 4; }), "moves node 4");
    CHECK_REFUSED(spoilt([](Model& model) { model.clips[0].tracks[0].values.pop_back(); }), "5 values");
    CHECK_REFUSED(spoilt([](Model& model) { model.clips[0].tracks[0] = {}; }), "0 times");
    CHECK_REFUSED(spoilt([](Model& model) { model.clips[0].tracks[0].times = {2, 1}; }), "rising order");
    CHECK_REFUSED(spoilt([](Model& model) { model.clips[2].tracks[3].node = 0; }), "0 values for each");
    CHECK_REFUSED(spoilt([](Model& model) {
                      model.skins = {{{0}, {glm::mat4(1)}}};
                      model.nodes[0].skin = 0;
                      model.nodes[0].parts = {
                          {Mesh({.positions = {{0, 0, 0}}, .indices = {0, 0, 0}, .joints = {{{1}, {1}}}})}};
                  }),
                  "weight on joint 1");
}

TEST_CASE("a pose refuses what is not its model's") {
    Model model = stick_figure();
    const Model other = stick_figure();
    Pose pose(model);
    CHECK_REFUSED(model.clip("run"), R"(no clip named "run"; it has "east", "north", "wave")");
    CHECK_REFUSED(model.material("skin"), "it has none");
    CHECK_REFUSED(pose.transform(4), "no node 4");
    CHECK_REFUSED(pose.set_morph_weight(3, 2, 1), "no morph target 2");
    CHECK_REFUSED(pose.play({"stray", {slide(9, {})}}, 0), "\"stray\" moves node 9");
    CHECK_REFUSED(pose.play(model.clips[0], NAN), "finite");
    CHECK_REFUSED(pose.blend(Pose(other), 0.5F), "different models");
    CHECK_REFUSED(pose.blend(model.clips[0], 0, {.branch = -1}), "no node -1");
    model.nodes.pop_back();
    CHECK_REFUSED(pose.reset(), "make a new pose");
}

glm::vec3 hips_of(const Animator& animator) {
    return animator.pose().transform(0).position;
}

TEST_CASE("an animator fades between clips while both run on") {
    const Model model = stick_figure();
    Animator animator(model);
    animator.play("east");
    animator.update(0.5);
    CHECK(hips_of(animator) == glm::vec3(0.5F, 0, 0));
    for (int frame = 0; frame < 4; ++frame) {
        animator.play("north", {.fade = 1, .speed = 2});
        animator.update(0.125);
    }
    CHECK(animator.fading());
    CHECK(hips_of(animator) == glm::vec3(0.5F, 0, -0.5F));
    animator.update(0.75);
    CHECK_FALSE(animator.fading());
    CHECK(hips_of(animator) == glm::vec3(0, 0, -0.5F));
    animator.stop(0.5F);
    animator.update(0.5);
    CHECK(hips_of(animator) == glm::vec3(0));
    CHECK(animator.clip() == nullptr);
    CHECK_REFUSED(animator.update(-1), "step");
    CHECK_REFUSED(animator.play("east", {.speed = NAN}), "speed");
}

TEST_CASE("an animator never jumps or allocates, however often its fades are cut short") {
    const Model model = stick_figure();
    Animator animator(model);
    rr::Random random(8);
    animator.play("east", {.playback = Playback::once});
    double furthest = 0;
    const std::size_t allocations = allocations_in([&] {
        for (int frame = 0; frame < 500; ++frame) {
            const glm::vec3 before = hips_of(animator);
            if (random.below(12) == 0) {
                animator.play(model.clips[random.below(3)],
                              {.playback = Playback::once, .start = 1, .restart = true});
            }
            animator.update(0.01);
            furthest = std::max(furthest, gap(before, hips_of(animator)));
        }
    });
    CHECK(allocations == 0);
    CHECK(furthest > 0.01);
    CHECK(furthest < 0.2);
}

TEST_CASE("a clip that plays once finishes at either end") {
    const Model model = stick_figure();
    for (const float speed : {1.0F, -1.0F}) {
        Animator animator(model);
        animator.play("east", {.speed = speed, .playback = Playback::once});
        animator.update(1.75);
        CHECK_FALSE(animator.finished());
        animator.update(5);
        CHECK(animator.finished());
        CHECK(hips_of(animator).x == 1 + speed);
        animator.play("east", {.speed = speed, .restart = true});
        animator.update(5);
        CHECK_FALSE(animator.finished());
        CHECK(animator.time() == 1);
    }
}

}  // namespace
}  // namespace rr::test
