#include "art/fox.hpp"

#include <glm/geometric.hpp>

#include "art/sculpt.hpp"

namespace game {
namespace {

// In the order of the model's arrays.
enum Bone : std::uint8_t {
    body,
    head,
    tail,
    left_leg,
    right_leg,
    left_arm,
    right_arm,
    scarf,
    lantern,
    flame
};
enum Coat : std::uint8_t { fur, painted_face, fire };

constexpr std::uint32_t orange = 0xff8c30;
constexpr std::uint32_t cream = 0xfff4e0;
constexpr std::uint32_t cocoa = 0x583048;
constexpr std::uint32_t teal = 0x28a8e0;

rr::MeshData ear(float side) {
    const rr::MeshData shape = shapes::lathe({{0.1F, 0}, {0.15F, 0.1F}, {0.1F, 0.24F}, {0, 0.4F}}, 6);
    const auto fur_at = [](glm::vec3 at) {
        const bool inside = at.z > 0.09F && at.y > 0.05F;
        return at.y > 0.2F ? fade(orange, cocoa, at.y * 3 - 0.3F) : paint(inside ? 0xffd8c8 : orange);
    };
    return shapes::transformed(brushed(shape, fur_at),
                               {{0.17F * side, 0.42F, -0.02F}, rr::turn(-0.4F * side, z_axis), {1, 1, 0.6F}});
}

std::vector<rr::Node> bones() {
    const auto bone = [](const char* name, std::optional<int> parent, glm::vec3 at, rr::MeshData shape) {
        return rr::Node{name, parent, {at}, {{rr::Mesh(std::move(shape)), fur}}};
    };
    const rr::MeshData belly = brushed(ball({0, 0.1F, 0}, {0.21F, 0.24F, 0.19F}, orange),
                                       [](glm::vec3 at) { return fade(orange, cream, at.z * 12 - 0.6F); });
    const rr::MeshData brush = shapes::tube({7, 6}, [](float along) {
        return shapes::TubeSection{{0, 0.62F * along * along, -0.6F * along * (1 - 0.25F * along)},
                                   0.18F * wave(0.03F + 0.46F * along * (0.5F + along / 2)),
                                   rr::Rgba8::from_hex(along > 0.7F ? cream : orange)};
    });
    const rr::MeshData leg = joined({ball({0, -0.09F, 0}, {0.075F, 0.13F, 0.075F}, orange, 6),
                                     ball({0, -0.22F, 0.04F}, {0.09F, 0.065F, 0.13F}, cocoa, 6)});
    const auto arm = [](float side) {
        return joined({ball({0.08F * side, 0, 0}, {0.12F, 0.055F, 0.055F}, orange, 6),
                       ball({0.2F * side, 0, 0}, glm::vec3(0.07F), cocoa, 6)});
    };
    std::vector<rr::Node> nodes{
        bone("body", {}, {0, 0.34F, 0},
             joined({belly, placed(shapes::torus(0.15F, 0.07F, 8, 4), teal, {{0, 0.29F, 0}})})),
        bone("head", body, {0, 0.33F, 0},
             joined({ear(1), ear(-1), ball({0, 0.16F, 0.29F}, {0.11F, 0.075F, 0.13F}, cream, 6),
                     ball({0, 0.2F, 0.41F}, {0.045F, 0.035F, 0.035F}, cocoa, 5)})),
        bone("tail", body, {0, -0.02F, -0.14F}, brush),
        bone("left leg", body, {0.11F, -0.06F, 0}, leg),
        bone("right leg", body, {-0.11F, -0.06F, 0}, leg),
        bone("left arm", body, {0.17F, 0.19F, 0}, arm(1)),
        bone("right arm", body, {-0.17F, 0.19F, 0}, arm(-1)),
        bone("scarf", body, {0.08F, 0.29F, -0.15F}, ball({0.05F, 0, -0.17F}, {0.08F, 0.03F, 0.2F}, teal, 6)),
        bone("lantern", right_arm, {-0.25F, 0, 0},
             joined({placed(shapes::cone(0.11F, 0.09F, 6), cocoa, {{0, -0.06F, 0}}),
                     placed(shapes::cylinder(0.07F, 0.03F, 6), cocoa, {{0, -0.27F, 0}})})),
        bone("flame", lantern, {0, -0.18F, 0}, ball({}, {0.095F, 0.1F, 0.095F}, 0xfff098, 6))};
    nodes[head].parts.push_back(
        {rr::Mesh(ball({0, 0.24F, 0}, {0.35F, 0.28F, 0.3F}, 0xffffff, 12)), painted_face});
    nodes[flame].parts[0].material = fire;
    return nodes;
}

/// A bone's turn about an axis: `rest` radians, and `reach` to either side once in a clip.
struct Swing {
    Bone bone;
    glm::vec3 axis;
    float rest = 0;
    float reach = 0;
    float lag = 0;  ///< The part of the clip by which it comes late.
};

/// A looping clip in which the body also hops twice, by `hop`.
rr::Clip clip(const char* name, float seconds, float hop, std::initializer_list<Swing> swings) {
    constexpr int keys = 12;
    rr::Clip clip{name, {{.node = body}}};
    for (const Swing& swing : swings) {
        clip.tracks.push_back({.node = swing.bone, .property = rr::Track::Property::rotation});
    }
    for (int key = 0; key <= keys; ++key) {
        const float phase = float(key) / keys;
        auto track = clip.tracks.begin();
        const auto add = [&](std::initializer_list<float> values) {
            track->times.push_back(phase * seconds);
            track->values.insert(track->values.end(), values);
            ++track;
        };
        add({0, 0.34F + hop * std::abs(wave(phase)), 0});
        for (const Swing& swing : swings) {
            const glm::quat turn = rr::turn(swing.rest + swing.reach * wave(phase - swing.lag), swing.axis);
            add({turn.x, turn.y, turn.z, turn.w});
        }
    }
    return clip;
}

}  // namespace

rr::Model make_fox(const Textures& textures) {
    return {.nodes = bones(),
            .materials = {{"fur", {.emissive = {22, 14, 6}}},
                          {"face", {.map = {textures.face}, .emissive = {22, 14, 6}}},
                          {"fire", {.lit = false}}},
            .clips = {clip("idle", 2.4F, 0.015F,
                           {{head, z_axis, 0, 0.08F},
                            {tail, z_axis, 0, 0.6F, 0.2F},
                            {left_arm, z_axis, -0.9F, 0.08F},
                            {right_arm, z_axis, -0.1F, 0.08F},
                            {scarf, x_axis, -0.8F, 0.15F}}),
                      clip("run", 0.42F, 0.08F,
                           {{body, x_axis, 0.25F},
                            {head, x_axis, -0.2F},
                            {left_leg, x_axis, 0, 1.1F},
                            {right_leg, x_axis, 0, -1.1F},
                            {left_arm, up, 0, -0.9F},
                            {right_arm, up, 0.2F, -0.4F},
                            {tail, z_axis, 0, 0.55F, 0.2F},
                            {scarf, x_axis, 0.2F, 0.4F},
                            {lantern, x_axis, 0.2F, 0.4F}}),
                      clip("jump", 0.3F, 0,
                           {{left_leg, x_axis, -1},
                            {right_leg, x_axis, 0.8F},
                            {left_arm, z_axis, 0.7F, 0.1F},
                            {right_arm, z_axis, -0.4F},
                            {tail, x_axis, -0.5F},
                            {scarf, x_axis, 0.3F, 0.3F}}),
                      clip("cheer", 0.9F, 0.3F,
                           {{body, z_axis, 0, 0.12F},
                            {head, x_axis, -0.15F},
                            {left_arm, z_axis, 0.6F, 0.4F},
                            {right_arm, z_axis, -0.6F, 0.2F},
                            {lantern, z_axis, 0.5F, 0.3F},
                            {tail, z_axis, 0, 0.9F},
                            {left_leg, z_axis, 0.3F, 0.3F},
                            {right_leg, z_axis, -0.3F, 0.3F}})}};
}

}  // namespace game
