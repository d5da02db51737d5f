#include <array>

#include "scenes/island/art/models.hpp"

namespace gallery::island {
namespace {

constexpr std::uint32_t signal_red = 0xE8483A;
constexpr std::uint32_t whitewash = 0xFFFAF0;
constexpr std::uint32_t ironwork = 0x33405C;
constexpr std::uint32_t masonry = 0xC4B8A8;
constexpr std::uint32_t timber = 0x9A6238;
constexpr std::uint32_t door_blue = 0x2A6FB8;
constexpr std::uint32_t clear_glass = 0xFFFFFF;

/// An arched slab in the plane z = 0, whose foot is at the origin.
MeshData arched(float width, float height, float depth, std::uint32_t color) {
    const float spring = height - width / 2;
    return joined({block({0, spring / 2, 0}, {width, spring, depth}, color),
                   spar({0, spring, -depth / 2}, {0, spring, depth / 2}, width / 2, color, 8)});
}

void add_window(Building& building, const rr::Transform& where) {
    shapes::append(building.walls, shapes::transformed(arched(0.78F, 1.1F, 0.24F, ironwork), where));
    const MeshData pane =
        placed(arched(0.54F, 0.86F, 0.32F, clear_glass), clear_glass, {.position = {0, 0.12F, 0}});
    shapes::append(building.panes, shapes::transformed(pane, where));
}

float tower_radius(float height) {
    const float below = 1 - height / 10;
    return 1.3F + below * (0.6F + 0.35F * below);
}

MeshData lantern_room() {
    MeshData mesh = joined({
        turned({{1.3F, 9.4F}, {2, 10}, {2, 10}, {2, 10.25F}, {2, 10.25F}, {0, 10.25F}}, ironwork),
        turned({{1.1F, 10.25F}, {1.1F, 10.7F}}, whitewash),
        turned({{0, 12.1F},
                {1.55F, 12.1F},
                {1.55F, 12.1F},
                {1.2F, 12.6F},
                {0.7F, 13.1F},
                {0.12F, 13.4F},
                {0, 14.3F}},
               signal_red),
        ball({0, 13.65F, 0}, vec3(0.24F), 0xFFD24A),
        placed(shapes::torus(1.9F, 0.06F, 12, 3), ironwork, {.position = {0, 11, 0}}),
    });
    for (int post = 0; post < 12; ++post) {
        const vec3 out = heading(ratio(post, 12));
        shapes::append(
            mesh, spar(out * 1.9F + upwards * 10.25F, out * 1.9F + upwards * 11.0F, 0.045F, ironwork, 3));
        if (post % 2 == 0) {
            shapes::append(
                mesh, spar(out * 1.05F + upwards * 10.7F, out * 1.05F + upwards * 12.1F, 0.07F, ironwork, 3));
        }
    }
    return mesh;
}

}  // namespace

Building lighthouse() {
    Building tower{
        joined({turned({{2.7F, -0.5F}, {2.55F, 0.7F}, {2.55F, 0.7F}, {2, 0.9F}}, masonry), lantern_room(),
                placed(arched(1.4F, 2.3F, 1.2F, 0), masonry, {.position = {0, 0, 2.1F}}),
                placed(arched(1, 2.05F, 1.3F, 0), door_blue, {.position = {0, 0, 2.1F}})}),
        turned({{1, 10.7F}, {1, 12.1F}}, clear_glass, 12)};
    for (int stripe = 0; stripe < 5; ++stripe) {
        const float low = math::lerp(0.8F, 9.6F, ratio(stripe, 5));
        const float high = math::lerp(0.8F, 9.6F, ratio(stripe + 1, 5));
        shapes::append(tower.walls, turned({{tower_radius(low), low}, {tower_radius(high), high}},
                                           stripe % 2 == 0 ? signal_red : whitewash));
    }
    for (const vec2 window : {vec2{0.03F, 2.9F}, {-0.04F, 6.4F}, {0.4F, 2.9F}, {0.62F, 6.4F}}) {
        add_window(tower,
                   {.position = heading(window.x) * (tower_radius(window.y) - 0.1F) + upwards * window.y,
                    .rotation = rr::turn(window.x * full_turn)});
    }
    return tower;
}

Building cottage() {
    // A cylinder of three sides, on its side, is a gable.
    const MeshData gable =
        placed(shapes::faceted(shapes::transformed(
                   shapes::cylinder(1, 4.6F, 3),
                   {.rotation = rr::turn(full_turn / 4) * rr::turn(full_turn / 4, x_axis)})),
               whitewash, {.position = {0, 2.85F, 0}, .scale = {1, 1.1F, 1.95F}});
    Building house{joined({block({0, 0.9F, 0}, {4.6F, 2.8F, 3.4F}, whitewash), gable,
                           block({0, -0.1F, 0}, {4.8F, 0.9F, 3.6F}, masonry),
                           block({1.3F, 3.9F, -0.3F}, {0.65F, 1.5F, 0.65F}, masonry),
                           block({1.3F, 4.65F, -0.3F}, {0.85F, 0.2F, 0.85F}, signal_red),
                           placed(arched(0.9F, 1.9F, 0.3F, 0), timber, {.position = {0, 0, 1.72F}})}),
                   {}};
    for (const float side : {-1.0F, 1.0F}) {
        shapes::append(house.walls, placed(shapes::box({5.3F, 0.2F, 2.95F}), door_blue,
                                           {.position = {0, 3.08F, side * 1.02F},
                                            .rotation = rr::turn(side * 0.77F, x_axis)}));
        add_window(house, {.position = {side * 1.45F, 0.8F, 1.65F}});
        add_window(house, {.position = {side * 2.25F, 1, 0}, .rotation = rr::turn(full_turn / 4)});
    }
    return house;
}

Building lamp_post() {
    const rr::Transform hung{.position = lantern_flame};
    return {
        joined({spar({0, -0.4F, 0}, {0, 2.6F, 0}, 0.075F, timber),
                spar({0, 2.45F, -0.15F}, {0, 2.45F, 0.65F}, 0.05F, timber),
                placed(shapes::lathe({{0, 0.2F}, {0.28F, 0.2F}, {0.28F, 0.2F}, {0.04F, 0.38F}, {0, 0.5F}}, 6),
                       ironwork, hung),
                placed(shapes::lathe({{0, -0.28F}, {0.16F, -0.2F}, {0, -0.2F}}, 6), ironwork, hung)}),
        placed(shapes::lathe({{0.13F, -0.2F}, {0.2F, 0.2F}}, 6), clear_glass, hung)};
}

MeshData jetty(float length) {
    rr::Random random(4);
    // From afar the planks are too thin to see, and this frame under them is the deck.
    MeshData mesh = block({0, -0.24F, length / 2}, {2.2F, 0.36F, length + 0.3F}, 0x7A4A2C);
    const int planks = nearest(length / 0.45F);
    for (int plank = 0; plank <= planks; ++plank) {
        const float along_it = length * ratio(plank, planks);
        const vec3 chance{random.unit(), random.unit(), random.unit()};
        const rr::Transform laid{.position = {0.12F * chance.x - 0.06F, -0.05F, along_it},
                                 .rotation = rr::turn(0.08F * chance.y - 0.04F)};
        shapes::append(mesh, shapes::colored(shapes::transformed(shapes::box({2.3F, 0.1F, 0.43F}), laid),
                                             to_rgba8(gradient({0xA86438, 0xC4824A}, chance.z))));
        if ((planks - plank) % 5 == 0) {
            for (const float side : {-1.15F, 1.15F}) {
                shapes::append(mesh,
                               spar({side, -1.5F, along_it}, {side, 0.22F, along_it}, 0.12F, timber, 6));
            }
        }
    }
    return mesh;
}

MeshData bunting(vec3 from, vec3 to) {
    static constexpr std::array<std::uint32_t, 4> dyes{signal_red, 0xFFD24A, whitewash, door_blue};
    const auto line = [&](float share) {
        return glm::mix(from, to, share) - upwards * (3.6F * share * (1 - share));
    };
    const int flags = nearest(glm::distance(from, to) / 0.8F);
    MeshData mesh;
    for (int flag = 0; flag < flags; ++flag) {
        const vec3 start = line(ratio(flag, flags));
        const vec3 end = line(ratio(flag + 1, flags));
        const MeshData cloth{.positions = {start, (start + end) / 2.0F - upwards * 0.75F, end}};
        shapes::append(mesh, placed(always_lit(both_sides(shapes::faceted(cloth))), dyes[flag % 4]));
    }
    return mesh;
}

MeshData beacon_beams() {
    const MeshData beam = shapes::tube({10, 4}, [](float share) {
        const float strength = (1 - share) * (1 - share);
        return shapes::TubeSection{
            {0, 0, 0.8F + 46 * share}, 0.5F + 3.6F * share, to_rgba8(hex(0xFFE0A0), 0.5F * strength)};
    });
    return joined({beam, shapes::transformed(beam, {.rotation = rr::turn(full_turn / 2)})});
}

}  // namespace gallery::island
