#include "scenes/storm/art/van.hpp"

namespace gallery::storm {
namespace {

constexpr std::uint32_t van_red = 0xDC4430;
constexpr std::uint32_t van_cream = 0xF2EAD4;
constexpr std::uint32_t van_teal = 0x20A0A8;
constexpr std::uint32_t van_gold = 0xF8B830;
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

/// From this point on the glass is tinted, and solid.
constexpr std::size_t first_tinted = 5;

/// The outline at one height, and the paint from there to the next.
struct BodyRing {
    float height;
    float scale;
    std::uint32_t paint;
    float nose = 0;  ///< How far the middle of the front swells.
};

constexpr auto van_rings = std::to_array<BodyRing>({
    {0.34F, 0.95F, van_red, 0.08F},
    {0.5F, 0.985F, van_red, 0.12F},
    {0.8F, 1, van_red, 0.14F},
    {0.98F, 0.999F, van_gold, 0.11F},
    {1.04F, 0.998F, van_teal, 0.09F},
    {1.1F, 0.997F, van_chrome, 0.07F},
    {1.13F, 1.01F, van_cream, 0.06F},
    {1.17F, 0.993F, van_cream, 0.04F},
    {1.25F, 0.985F, van_cream},
    {1.74F, 0.915F, van_cream},
    {1.8F, 0.91F, van_cream},
    {1.9F, 0.86F, van_cream},
    {1.97F, 0.7F, van_cream},
    {2.01F, 0.02F, van_cream},
});
constexpr std::size_t window_ring = 8;

vec3 shell_point(std::size_t ring, std::size_t point) {
    const vec2 place = van_plan[point].place;
    const float swell = place.y > 0 ? van_rings[ring].nose * (1 - place.x * place.x / 0.78F) : 0;
    return raised(place * van_rings[ring].scale + vec2(0, swell), van_rings[ring].height);
}

MeshData with_mirror_image(const MeshData& half) {
    return joined({half, shapes::transformed(half, {.scale = {-1, 1, 1}})});
}

void add_shell(Workbench& body) {
    MeshData panels;
    MeshData glass;
    MeshData seals;
    for (std::size_t ring = 0; ring + 1 < van_rings.size(); ++ring) {
        for (std::size_t point = 0; point + 1 < van_plan.size(); ++point) {
            const std::array corners{shell_point(ring + 1, point), shell_point(ring, point),
                                     shell_point(ring, point + 1), shell_point(ring + 1, point + 1)};
            const bool window = ring == window_ring && van_plan[point].glazed;
            add_face(window && point < first_tinted ? glass : panels,
                     {corners[0], corners[1], corners[2], corners[3]},
                     hex(window ? 0x203840 : van_rings[ring].paint));
            for (std::size_t edge = 0; window && edge < 4; ++edge) {
                if (const vec3 from = corners[edge], to = corners[(edge + 1) % 4]; from.x + to.x > 0) {
                    shapes::append(seals, beam(from, to, 0.028F, van_chrome));
                }
            }
        }
    }
    for (std::size_t vertex = 0; vertex < panels.positions.size(); ++vertex) {
        const float mud = 0.75F * math::smoothstep(0.7F, 0.3F, panels.positions[vertex].y);
        panels.colors[vertex] =
            to_rgba8(glm::mix(vec3(rr::to_vector(panels.colors[vertex])), hex(0x886444), mud));
    }
    body.add(Stuff::coachwork, shapes::smoothed(with_mirror_image(panels), 0.9F));
    body.add(Stuff::windscreen, with_mirror_image(glass));
    body.add(Stuff::coachwork, with_mirror_image(seals));
}

MeshData disc_towards(vec3 axis, vec3 place, const std::vector<vec2>& outline, std::uint32_t color) {
    return placed(shapes::lathe(outline, 12), color,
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
    const vec3 headlamp = Van::headlamp - z_axis * 0.02F;
    shapes::append(bright, disc_towards(z_axis, headlamp, {{0.145F, -0.06F}, {0.125F, 0.05F}, {0.1F, 0.045F}},
                                        van_chrome));
    body.add(Stuff::bulb,
             with_mirror_image(disc_towards(z_axis, headlamp, {{0.1F, 0.04F}, {0, 0.075F}}, 0xFFFCE8)));
    shapes::append(bright, joined({ball({0.62F, 0.62F, 2.15F}, {0.05F, 0.03F, 0.03F}, 0xF89820, 6),
                                   ball({0.68F, 0.85F, -2.07F}, {0.05F, 0.09F, 0.04F}, 0x901010, 6),
                                   ball({1.04F, 1.42F, 1.85F}, {0.06F, 0.09F, 0.02F}, van_chrome, 6),
                                   spar({0.86F, 1.2F, 1.85F}, {1.04F, 1.38F, 1.85F}, 0.01F, van_chrome, 3),
                                   block({0.89F, 1.02F, 1.08F}, {0.03F, 0.025F, 0.14F}, van_chrome)}));
    for (const float z : {0.97F, 0.09F, -0.78F}) {
        shapes::append(dull, block({0.876F, 0.84F, z}, {0.012F, 0.52F, 0.012F}, 0x501810));
    }
    shapes::append(dull, plaque({0.17F, 0.76F, 2.22F}, {0.34F, 0.3F, 0.04F}, van_rubber));
    for (const float height : {0.61F, 0.685F, 0.76F, 0.835F, 0.91F}) {
        shapes::append(bright, beam({0, height, 2.245F}, {0.36F, height, 2.235F}, 0.03F, van_chrome));
    }
    shapes::append(bright, block({0.42F, 0.5F, 2.32F}, {0.06F, 0.26F, 0.06F}, van_chrome));
    shapes::append(bright,
                   beam(shell_point(window_ring, 0), shell_point(window_ring + 1, 0), 0.02F, van_chrome));
    shapes::append(dull, beam({0.6F, 2.1F, -1.5F}, {0.6F, 2.1F, 1.4F}, 0.035F, van_chrome));
    for (const float z : {-1.4F, 0.0F, 1.3F}) {
        shapes::append(dull, joined({beam({0, 2.1F, z}, {0.6F, 2.1F, z}, 0.03F, van_chrome),
                                     beam({0.6F, 2.1F, z}, {0.74F, 1.88F, z}, 0.03F, van_chrome)}));
    }
    body.add(Stuff::coachwork, with_mirror_image(bright));
    body.add(Stuff::enamel, with_mirror_image(dull));
}

/// A sun that sets in the sea, on the right side.
MeshData paint_livery() {
    constexpr float x = 0.886F;
    MeshData livery = disc_towards(x_axis, {x - 0.002F, 0.76F, -0.02F}, {{0.2F, 0}, {0, 0}}, van_gold);
    constexpr int strokes = 14;
    const auto crest = [](int stroke) {
        return vec3(x, 0.7F + 0.035F * wave(ratio(stroke * 2, 7)), 0.68F - 1.4F * ratio(stroke, strokes));
    };
    for (int stroke = 0; stroke < strokes; ++stroke) {
        const vec3 from = crest(stroke);
        const vec3 to = crest(stroke + 1);
        add_face(livery, {from, {x, 0.55F, from.z}, {x, 0.55F, to.z}, to}, hex(van_teal));
    }
    return livery;
}

void load_roof(Workbench& body) {
    body.add(Stuff::coachwork,
             ball({0.33F, 2.17F, -0.1F}, {0.27F, 0.045F, 1.5F}, van_teal, 10));  // A surfboard.
    body.add(Stuff::enamel,
             joined({bevelled({-0.28F, 2.24F, 0.8F}, {0.55F, 0.24F, 0.8F}, 0xB87038, 0.04F),
                     bevelled({-0.27F, 2.44F, 0.75F}, {0.42F, 0.16F, 0.55F}, 0x3868A8, 0.03F),
                     block({-0.28F, 2.24F, 0.8F}, {0.06F, 0.25F, 0.81F}, 0x503020),
                     placed(shapes::torus(0.24F, 0.1F, 10, 5), van_rubber, {{-0.26F, 2.21F, -0.7F}})}));
}

/// Only the front of it shows.
void furnish_cabin(Workbench& cabin) {
    cabin.add(Stuff::enamel, joined({plaque({0, 1.1F, 0.85F}, {1.6F, 1.4F, 0.02F}, 0xE0D0B0),
                                     block({0, 1.79F, 1.35F}, {1.5F, 0.02F, 1}, 0xE0D0B0),
                                     block({0, 0.8F, 1.4F}, {1.66F, 0.7F, 1.1F}, 0x584838),
                                     plaque({0, 1.66F, 1.86F}, {0.2F, 0.06F, 0.02F}, van_rubber)}));
    for (const float x : {-0.4F, 0.4F}) {
        cabin.add(Stuff::enamel, bevelled({x, 1.25F, 1}, {0.62F, 0.56F, 0.16F}, van_teal, 0.06F));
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
    add_shell(outside);
    add_fittings(outside);
    for (const float z : {-2.1F, 2.2F}) {
        outside.add(Stuff::coachwork, bevelled({0, 0.45F, z}, {1.74F, 0.13F, 0.22F}, van_cream, 0.05F));
    }
    outside.add(Stuff::enamel, block({0, 0.46F, 2.315F}, {0.36F, 0.12F, 0.01F}, 0xF0C030));
    outside.add(Stuff::coachwork, with_mirror_image(paint_livery()));
    load_roof(outside);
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
    wipers = {wiper_at(-0.52F), wiper_at(0.18F)};
    Workbench arm;
    arm.add(Stuff::enamel,
            joined({spar({0, 0, 0.02F}, {0.3F, 0, 0.035F}, 0.007F, van_chrome, 4),
                    beam({wipers[0].inner, 0, 0.018F}, {wipers[0].outer, 0, 0.018F}, 0.016F, van_rubber)}));
    blade = arm.finish();
}

}  // namespace gallery::storm
