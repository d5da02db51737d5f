#include "scenes/storm/art/van.hpp"

namespace gallery::storm {
namespace {

constexpr std::uint32_t van_red = 0xC8382C;
constexpr std::uint32_t van_cream = 0xF2EAD4;
constexpr std::uint32_t van_chrome = 0xC8CCD0;
constexpr std::uint32_t van_rubber = 0x242426;

/// A point of the right half of the outline from above, and whether a window runs from it to the next.
struct PlanPoint {
    vec2 place;
    bool glazed = false;
};

constexpr auto van_plan = std::to_array<PlanPoint>({
    {{0, 2.1F}, true},
    {{0.69F, 2.1F}},
    {{0.79F, 2.04F}},
    {{0.86F, 1.92F}, true},
    {{0.88F, 1.05F}},
    {{0.88F, 0.9F}, true},
    {{0.88F, 0.15F}},
    {{0.88F, 0.03F}, true},
    {{0.88F, -0.72F}},
    {{0.88F, -0.84F}, true},
    {{0.88F, -1.55F}},
    {{0.85F, -1.88F}},
    {{0.74F, -2.05F}},
    {{0.55F, -2.1F}, true},
    {{0, -2.1F}},
});

/// The outline at one height, and the paint from there to the next.
struct BodyRing {
    float height;
    float scale;
    std::uint32_t paint;
};

constexpr auto van_rings = std::to_array<BodyRing>({
    {0.34F, 0.95F, van_red},
    {0.5F, 0.985F, van_red},
    {0.82F, 1, van_red},
    {1.1F, 0.997F, van_cream},
    {1.14F, 1.008F, van_cream},
    {1.19F, 0.992F, van_cream},
    {1.25F, 0.985F, van_cream},
    {1.74F, 0.915F, van_cream},
    {1.8F, 0.91F, van_cream},
    {1.9F, 0.86F, van_cream},
    {1.97F, 0.7F, van_cream},
    {2.01F, 0.02F, van_cream},
});
constexpr std::size_t window_ring = 6;

vec3 shell_point(std::size_t ring, std::size_t point) {
    return raised(van_plan[point].place * van_rings[ring].scale, van_rings[ring].height);
}

MeshData with_mirror_image(const MeshData& half) {
    return joined({half, shapes::transformed(half, {.scale = {-1, 1, 1}})});
}

void add_shell(Workbench& body, Workbench& cabin) {
    MeshData panels;
    MeshData glass;
    MeshData seals;
    for (std::size_t ring = 0; ring + 1 < van_rings.size(); ++ring) {
        for (std::size_t point = 0; point + 1 < van_plan.size(); ++point) {
            const std::array corners{shell_point(ring + 1, point), shell_point(ring, point),
                                     shell_point(ring, point + 1), shell_point(ring + 1, point + 1)};
            const bool window = ring == window_ring && van_plan[point].glazed;
            add_face(window ? glass : panels, {corners[0], corners[1], corners[2], corners[3]},
                     hex(window ? 0x305058 : van_rings[ring].paint));
            for (std::size_t edge = 0; window && edge < 4; ++edge) {
                if (const vec3 from = corners[edge], to = corners[(edge + 1) % 4]; from.x + to.x > 0) {
                    shapes::append(seals, spar(from, to, 0.014F, van_rubber, 3));
                }
            }
        }
    }
    const MeshData shell = shapes::smoothed(with_mirror_image(panels), 0.9F);
    body.add(Stuff::coachwork, shell);
    body.add(Stuff::windscreen, with_mirror_image(glass));
    body.add(Stuff::enamel, with_mirror_image(seals));
    cabin.add(Stuff::enamel, placed(shapes::flipped(shell), 0xC8BCA0, {.scale = vec3(0.98F)}));
}

MeshData disc_towards(vec3 axis, vec3 place, const std::vector<vec2>& outline, std::uint32_t color) {
    return placed(shapes::lathe(outline, 14), color,
                  {place, rr::facing(axis) * rr::turn(full_turn / 4, x_axis)});
}

/// Those of the right side.
void add_fittings(Workbench& body) {
    MeshData bright;
    MeshData dull;
    for (const float z : {-1.25F, 1.2F}) {
        const vec3 hub(0.8F, 0.35F, z);
        shapes::append(
            dull, disc_towards(x_axis, hub, {{0.35F, -0.12F}, {0.35F, 0.09F}, {0.3F, 0.13F}, {0.2F, 0.11F}},
                               van_rubber));
        shapes::append(bright,
                       disc_towards(x_axis, hub, {{0.21F, 0.12F}, {0.14F, 0.1F}, {0.11F, 0.15F}, {0, 0.17F}},
                                    van_cream));
        shapes::append(dull,
                       disc_towards(x_axis, hub + upwards * 0.08F, {{0.41F, 0.085F}, {0, 0.085F}}, 0x141414));
        shapes::append(bright, shapes::tube({4, 8}, [&](float along) {
                           const vec3 round = heading(along / 2);
                           return shapes::TubeSection{
                               hub + vec3(0.075F, 0.04F + round.x * 0.46F, round.z * 0.43F), 0.035F,
                               rr::Rgba8::from_hex(van_red)};
                       }));
    }
    const vec3 headlamp(0.56F, 0.86F, 2.09F);
    shapes::append(
        bright, disc_towards(z_axis, headlamp, {{0.135F, 0}, {0.125F, 0.05F}, {0.1F, 0.045F}}, van_chrome));
    shapes::append(bright,
                   disc_towards(z_axis, headlamp, {{0.1F, 0.04F}, {0.06F, 0.07F}, {0, 0.08F}}, 0xFFFCE8));
    shapes::append(bright, joined({ball({0.62F, 1.04F, 2.1F}, {0.05F, 0.03F, 0.03F}, 0xF89820, 6),
                                   ball({0.68F, 0.85F, -2.07F}, {0.05F, 0.09F, 0.04F}, 0x901010, 6),
                                   ball({1.04F, 1.42F, 1.85F}, {0.06F, 0.09F, 0.02F}, van_chrome, 6),
                                   spar({0.86F, 1.2F, 1.85F}, {1.04F, 1.38F, 1.85F}, 0.01F, van_chrome, 3),
                                   block({0.89F, 1.02F, 1.08F}, {0.03F, 0.025F, 0.14F}, van_chrome)}));
    for (const float z : {0.97F, 0.09F, -0.78F}) {
        shapes::append(dull, block({0.876F, 0.84F, z}, {0.012F, 0.52F, 0.012F}, 0x501810));
    }
    for (const float height : {0.72F, 0.78F, 0.84F, 0.9F, 0.96F}) {
        shapes::append(dull, block({0.16F, height, 2.095F}, {0.32F, 0.025F, 0.02F}, van_rubber));
    }
    shapes::append(dull, spar({0.6F, 2.1F, -1.5F}, {0.6F, 2.1F, 0.6F}, 0.018F, van_chrome, 4));
    for (const float z : {-1.4F, -0.45F, 0.5F}) {
        shapes::append(dull, joined({spar({0, 2.1F, z}, {0.6F, 2.1F, z}, 0.016F, van_chrome, 4),
                                     spar({0.6F, 2.1F, z}, {0.74F, 1.88F, z}, 0.016F, van_chrome, 4)}));
    }
    body.add(Stuff::coachwork, with_mirror_image(bright));
    body.add(Stuff::enamel, with_mirror_image(dull));
}

void furnish_cabin(Workbench& cabin) {
    for (const float z : {1.1F, -0.1F, -1.2F}) {
        cabin.clad(Stuff::cloth,
                   joined({bevelled({0, 0.85F, z + 0.2F}, {1.55F, 0.2F, 0.5F}, 0xC89858, 0.06F),
                           bevelled({-0.4F, 1.2F, z - 0.1F}, {0.66F, 0.62F, 0.16F}, 0xC89858, 0.06F),
                           bevelled({0.4F, 1.2F, z - 0.1F}, {0.66F, 0.62F, 0.16F}, 0xC89858, 0.06F)}));
    }
    cabin.add(Stuff::enamel, joined({bevelled({0, 1.16F, 1.88F}, {1.45F, 0.16F, 0.26F}, 0x483C34, 0.04F),
                                     block({0, 0.36F, 0}, {1.56F, 0.16F, 3.8F}, van_rubber),
                                     placed(shapes::torus(0.19F, 0.018F, 12, 4), van_cream,
                                            {{0.4F, 1.33F, 1.66F}, rr::turn(-0.8F, x_axis)})}));
}

}  // namespace

Van::Van() {
    Workbench outside;
    Workbench inside;
    add_shell(outside, inside);
    add_fittings(outside);
    for (const float z : {-2.1F, 2.1F}) {
        outside.add(Stuff::coachwork, bevelled({0, 0.45F, z}, {1.74F, 0.13F, 0.22F}, van_cream, 0.05F));
    }
    outside.add(Stuff::enamel, block({0, 0.46F, 2.215F}, {0.36F, 0.12F, 0.01F}, 0xF0C030));
    outside.add(Stuff::coachwork,
                ball({0.15F, 2.16F, -0.4F}, {0.3F, 0.045F, 1.35F}, 0x38B8C8, 12));  // A surfboard.
    furnish_cabin(inside);
    body = outside.finish();
    cabin = inside.finish();

    const vec3 sill = shell_point(window_ring, 0);
    const vec3 normal = glm::normalize(glm::cross(x_axis, shell_point(window_ring + 1, 0) - sill));
    const auto wiper_at = [&](float x) {
        return rr::fx::Wiper{.pivot = sill + x_axis * x,
                             .normal = normal,
                             .rest = x_axis,
                             .inner = 0.12F,
                             .outer = 0.47F,
                             .sweep = 115};
    };
    wipers = {wiper_at(-0.42F), wiper_at(0.16F)};
    Workbench arm;
    arm.add(Stuff::enamel,
            joined({spar({0, 0, 0.02F}, {0.3F, 0, 0.035F}, 0.007F, van_chrome, 4),
                    beam({wipers[0].inner, 0, 0.018F}, {wipers[0].outer, 0, 0.018F}, 0.016F, van_rubber)}));
    blade = arm.finish();
}

}  // namespace gallery::storm
