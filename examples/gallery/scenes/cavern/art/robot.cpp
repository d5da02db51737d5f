#include "scenes/cavern/art/robot.hpp"

#include "scenes/cavern/art/works.hpp"

namespace gallery::cavern {
namespace {

// The glazes are cool, since all that the robot stands before is warm.
constexpr std::uint32_t blue_glaze = 0x6CC4FF;
constexpr std::uint32_t white_glaze = 0xF4FAFF;
constexpr std::uint32_t dark_clay = 0x4A2A30;
constexpr std::uint32_t brass = 0xF8C040;
constexpr float hip_height = 0.4F;

rr::MeshData thrown(const std::vector<vec2>& outline, std::uint32_t color) {
    return placed(shapes::lathe(outline, 12), color);
}

rr::MeshData robot_body() {
    return joined({shapes::smoothed(joined({
                       thrown({{0, -0.07F}, {0.2F, -0.04F}, {0.3F, 0.08F}}, white_glaze),
                       thrown({{0.3F, 0.08F}, {0.325F, 0.2F}, {0.3F, 0.33F}, {0.24F, 0.43F}}, blue_glaze),
                       thrown({{0.24F, 0.43F}, {0.2F, 0.5F}, {0, 0.52F}}, white_glaze),
                   })),
                   placed(shapes::torus(0.085F, 0.028F, 8, 3), brass,
                          {.position = {0, 0.24F, 0.315F}, .rotation = rr::turn(1.45F, x_axis)})});
}

rr::MeshData robot_head() {
    return joined({
        shapes::smoothed(joined({
            thrown({{0, 0}, {0.24F, 0.02F}, {0.32F, 0.12F}, {0.33F, 0.24F}, {0.29F, 0.35F}}, blue_glaze),
            thrown({{0.29F, 0.35F}, {0.19F, 0.44F}, {0, 0.48F}}, white_glaze),
        })),
        ball({0, 0.19F, 0.2F}, {0.255F, 0.135F, 0.155F}, dark_clay, 12),
        ball({-0.33F, 0.2F, 0}, {0.06F, 0.1F, 0.1F}, white_glaze, 6),
        ball({0.33F, 0.2F, 0}, {0.06F, 0.1F, 0.1F}, white_glaze, 6),
        placed(shapes::cylinder(0.018F, 0.2F, 5), dark_clay, {.position = {0, 0.55F, 0}}),
    });
}

rr::MeshData robot_eyes() {
    constexpr std::uint32_t glow = 0x9CFFF4;
    return joined({ball({-0.1F, 0, 0.33F}, {0.048F, 0.066F, 0.03F}, glow),
                   ball({0.1F, 0, 0.33F}, {0.048F, 0.066F, 0.03F}, glow)});
}

rr::MeshData winding_key() {
    // Its bows are solid, since holes in them would show as cracks in the shadow.
    const rr::MeshData bow = shapes::cylinder(0.11F, 0.06F, 8);
    return joined({block({0, 0, -0.08F}, {0.05F, 0.05F, 0.24F}, brass),
                   placed(bow, brass, {.position = {-0.1F, 0, -0.22F}}),
                   placed(bow, brass, {.position = {0.1F, 0, -0.22F}})});
}

rr::MeshData limb(float length, const rr::MeshData& end) {
    return joined({ball({}, vec3(0.08F), white_glaze, 6),
                   placed(shapes::cylinder(0.045F, length, 6), dark_clay, {.position = {0, -length / 2, 0}}),
                   end});
}

}  // namespace

Robot::Robot()
    : body_(robot_body()),
      head_(joined({robot_head(), ball({0, 0.67F, 0}, vec3(0.055F), brass, 6)})),
      eyes_(robot_eyes()),
      key_(winding_key()),
      arm_(limb(0.26F, ball({0, -0.3F, 0}, {0.095F, 0.115F, 0.095F}, blue_glaze))),
      leg_(limb(0.3F, ball({0, -0.32F, 0.05F}, {0.11F, 0.085F, 0.16F}, white_glaze))) {}

void Robot::add_to(rr::Scene& scene, const Stance& stance, double time, const rr::Style& style) const {
    const auto clock = static_cast<float>(std::fmod(time, 60.0));
    const float swing = wave(stance.stride);
    const float walking = stance.pace * (1 - stance.airborne) * (1 - stance.climbing);
    const float idle = (1 - stance.pace) * (1 - stance.airborne) * (1 - stance.climbing);
    const float stretch = 0.07F * stance.airborne - 0.2F * stance.crouch + 0.012F * wave(clock / 2);
    const glm::mat4 root =
        rr::Transform{stance.feet, rr::turn(stance.yaw), {1 - stretch / 2, 1 + stretch, 1 - stretch / 2}}
            .matrix();
    const auto add = [&](const rr::Mesh& mesh, const glm::mat4& parent, const rr::Transform& joint,
                         bool lit = true) {
        rr::Style part = style;
        part.parent = parent;
        part.outline = lit ? style.outline : std::nullopt;
        scene.add(mesh, {.lit = lit}, joint, part);
        return parent * joint.matrix();
    };

    const float hips = hip_height + 0.03F * walking * wave(2 * stance.stride + 0.25F);
    const glm::mat4 body =
        add(body_, root,
            {upwards * hips, rr::turn(0.1F * walking, x_axis) * rr::turn(0.08F * walking * swing, z_axis)});
    const glm::mat4 head = add(head_, body,
                               {upwards * 0.48F, rr::turn(0.55F * idle * wave(clock / 5)) *
                                                     rr::turn(-0.12F - 0.25F * stance.climbing, x_axis)});
    const bool blinking = math::fract(clock / 4 + 0.2F) < 0.035F;
    add(eyes_, head, {.position = upwards * 0.2F, .scale = {1, blinking ? 0.15F : 1, 1}}, false);
    add(key_, body, {{0, 0.27F, -0.3F}, rr::turn(clock * full_turn / 3, z_axis)});

    for (const float side : {-1.0F, 1.0F}) {
        const float step = side * swing;
        const float reach = 0.8F * walking * step + stance.climbing * (0.45F * step - 2.2F);
        const float spread = side * (0.35F + 1.7F * stance.airborne - 0.5F * stance.climbing);
        add(arm_, body, {{side * 0.31F, 0.36F, 0}, rr::turn(reach, x_axis) * rr::turn(spread, z_axis)});
        const float kick =
            -0.75F * walking * step + 0.55F * side * stance.airborne - stance.climbing * (0.6F + 0.5F * step);
        add(leg_, root, {{side * 0.15F, hips, 0}, rr::turn(kick, x_axis)});
    }
}

}  // namespace gallery::cavern
