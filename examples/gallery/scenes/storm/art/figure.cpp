#include "scenes/storm/art/figure.hpp"

namespace gallery::storm {
namespace {

constexpr std::uint32_t skin_tone = 0xC08458;
constexpr std::uint32_t hair_tone = 0x4C3020;
constexpr std::uint32_t shirt_dye = 0xF8C840;
constexpr std::uint32_t trouser_dye = 0xA8C4DC;
constexpr float hip_height = 0.9F;
constexpr float thigh_length = 0.41F;
constexpr float upper_arm_length = 0.27F;

MeshData oval(const std::vector<vec2>& outline, std::uint32_t color, float depth) {
    return placed(shapes::lathe(outline, 14), color, {.scale = {1, 1, depth}});
}

Workbench sculpt_head() {
    Workbench head;
    head.add(Stuff::skin, joined({ball({0, 0.015F, 0}, {0.076F, 0.095F, 0.09F}, skin_tone, 14),
                                  ball({0, -0.04F, 0.022F}, {0.058F, 0.068F, 0.064F}, skin_tone, 12),
                                  ball({0, -0.012F, 0.087F}, {0.013F, 0.022F, 0.015F}, skin_tone, 6),
                                  ball({0, -0.053F, 0.08F}, {0.022F, 0.008F, 0.01F}, 0x983C38, 6)}));
    for (const float side : {-1.0F, 1.0F}) {
        head.add(Stuff::skin, ball({side * 0.075F, -0.005F, 0}, {0.009F, 0.024F, 0.015F}, skin_tone, 6));
        head.add(Stuff::enamel,
                 joined({ball({side * 0.031F, 0.013F, 0.076F}, {0.016F, 0.008F, 0.008F}, 0xE8E0D8, 6),
                         ball({side * 0.03F, 0.013F, 0.081F}, {0.008F, 0.008F, 0.005F}, 0x20140C, 6),
                         ball({side * 0.079F, -0.042F, 0}, vec3(0.011F), 0xF0C040, 5)}));
        head.add(Stuff::hair, ball({side * 0.032F, 0.034F, 0.077F}, {0.02F, 0.004F, 0.007F}, hair_tone, 6));
    }
    head.add(Stuff::hair, ball({0, 0.04F, -0.02F}, {0.088F, 0.092F, 0.098F}, hair_tone, 14));
    head.add(Stuff::hair, shapes::tube({8, 8}, [](float along) {
                 return shapes::TubeSection{
                     {0, 0.08F - 0.4F * along * along, -0.09F - 0.085F * std::sqrt(along)},
                     0.02F * (1 - along) + 0.036F * wave(along / 2) + 0.002F,
                     rr::Rgba8::from_hex(hair_tone)};
             }));
    head.add(Stuff::cloth, ball({0, 0.08F, -0.11F}, {0.04F, 0.04F, 0.02F}, 0xE04838));
    return head;
}

Thing sculpt_trunk() {
    Workbench bench;
    bench.add(Stuff::cloth,
              oval({{0, 0.8F}, {0.15F, 0.84F}, {0.175F, 0.92F}, {0.14F, 1.04F}}, trouser_dye, 0.7F));
    bench.add(Stuff::cloth, oval({{0.178F, 0.96F},
                                  {0.138F, 1.09F},
                                  {0.15F, 1.19F},
                                  {0.168F, 1.28F},
                                  {0.165F, 1.37F},
                                  {0.12F, 1.42F},
                                  {0.05F, 1.45F}},
                                 shirt_dye, 0.7F));

    bench.add(Stuff::skin, oval({{0.075F, 1.42F}, {0.043F, 1.47F}, {0.04F, 1.55F}}, skin_tone, 1));
    bench.add(sculpt_head(), {{0, 1.595F, 0.012F}});
    return bench.finish();
}

/// From a parent's joint to that of a limb that swings forwards by `swing` radians.
rr::Transform jointed(const rr::Transform& parent, vec3 offset, float swing, float splay = 0) {
    return {parent.position + parent.rotation * offset,
            parent.rotation * rr::turn(splay, z_axis) * rr::turn(-swing, x_axis)};
}

}  // namespace

Figure::Figure() : trunk_(sculpt_trunk()) {
    Workbench upper_arm;
    upper_arm.add(Stuff::cloth,
                  turned({{0.054F, -0.13F}, {0.054F, -0.01F}, {0.036F, 0.035F}, {0, 0.048F}}, shirt_dye, 10));
    upper_arm.add(Stuff::skin, turned({{0, -0.3F}, {0.034F, -0.275F}, {0.044F, -0.1F}}, skin_tone, 10));
    upper_arm_ = upper_arm.finish();

    Workbench forearm;
    forearm.add(Stuff::skin,
                joined({turned({{0.021F, -0.24F}, {0.037F, -0.06F}, {0.033F, 0}, {0, 0.03F}}, skin_tone, 10),
                        ball({0, -0.295F, 0}, {0.018F, 0.078F, 0.036F}, skin_tone),
                        ball({0, -0.275F, 0.034F}, {0.011F, 0.036F, 0.012F}, skin_tone, 5)}));
    forearm_ = forearm.finish();

    Workbench thigh;
    thigh.add(Stuff::cloth,
              turned({{0, -0.47F}, {0.06F, -0.43F}, {0.082F, -0.18F}, {0.092F, -0.02F}, {0.05F, 0.07F}},
                     trouser_dye, 10));
    thigh_ = thigh.finish();

    Workbench shin;
    shin.add(Stuff::cloth,
             turned({{0.052F, -0.29F}, {0.062F, -0.12F}, {0.06F, 0}, {0, 0.05F}}, trouser_dye, 10));
    shin.add(Stuff::skin,
             joined({turned({{0.028F, -0.46F}, {0.029F, -0.39F}, {0.044F, -0.26F}}, skin_tone, 8),
                     ball({0, -0.457F, 0.05F}, {0.04F, 0.033F, 0.115F}, skin_tone)}));
    shin_ = shin.finish();
}

void Figure::add_to(rr::Scene& world, const Materials& materials, const rr::Transform& place, Gait gait,
                    const rr::Style& style) const {
    const float dip = 0.015F * gait.vigour * (wave(2 * gait.strides + 0.25F) - 1);
    const rr::Transform body{place.position + upwards * dip, place.rotation};
    trunk_.add_to(world, materials, body, style);
    for (const float side : {-1.0F, 1.0F}) {
        const float phase = gait.strides + side / 4 + 0.25F;
        const float swing = gait.vigour * wave(phase);
        const float lift = gait.vigour * std::max(wave(phase + 0.32F), 0.0F);
        const rr::Transform hip = jointed(body, {side * 0.085F, hip_height, 0}, 0.38F * swing + 0.15F * lift);
        thigh_.add_to(world, materials, hip, style);
        shin_.add_to(world, materials, jointed(hip, -upwards * thigh_length, -0.04F - 0.95F * lift * lift),
                     style);
        const rr::Transform shoulder =
            jointed(body, {side * 0.17F, 1.365F, 0}, -0.33F * swing - 0.05F, side * 0.14F);
        upper_arm_.add_to(world, materials, shoulder, style);
        forearm_.add_to(world, materials,
                        jointed(shoulder, -upwards * upper_arm_length, 0.32F - 0.18F * swing), style);
    }
}

}  // namespace gallery::storm
