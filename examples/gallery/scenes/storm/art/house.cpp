#include "scenes/storm/art/house.hpp"

#include <retroraster/kit/random.hpp>

namespace gallery::storm {
namespace {

constexpr std::uint32_t trim_white = 0xF6F1E4;
constexpr std::uint32_t deck_brown = 0xD0B088;
constexpr float post_height = 2.5F;
constexpr vec2 pane_size{0.96F, 1.36F};
constexpr float pane_middle = 1.6F;

/// Overlapping sheets of tin from a ridge to its eave. From outside, `along` runs from left to right.
void lay_tin(Workbench& bench, vec3 ridge, vec3 eave, vec3 along, std::uint32_t color) {
    const int sheets = nearest(glm::length(along) / 0.87F);
    const vec3 step = along / static_cast<float>(sheets);
    rr::Random random(color, sheets, nearest(eave.z * 10));
    MeshData roof;
    for (int sheet = 0; sheet < sheets; ++sheet) {
        const vec3 top = ridge + along * (ratio(sheet, sheets) - 0.5F);
        const vec3 fall = (eave - ridge) * random.between(1, 1.03F);
        const vec3 lap = step * 1.04F + upwards * 0.02F;
        const vec3 paint = glm::mix(hex(color), hex(0xC4C8C8), random.below(6) == 0 ? 0.6F : 0.0F);
        add_face(roof, {top, top + fall, top + fall + lap, top + lap}, paint * random.between(0.88F, 1));
        const vec2 shift{ratio(random.below(12), 12), random.unit()};
        for (vec2& uv : std::span(roof.uvs).last(4)) {
            uv = uv * vec2(0.5F, glm::length(fall) / 3) + shift;
        }
    }
    bench.add(Stuff::tin, roof);
}

/// These two face +z, and stand on the origin.
Workbench shuttered_window(const HousePlan& plan) {
    Workbench bench;
    const vec2 half = pane_size / 2.0F;
    const float top = pane_middle + half.y;
    const float sill = pane_middle - half.y;
    MeshData pane;
    add_face(pane,
             {{-half.x, top, 0.025F}, {-half.x, sill, 0.025F}, {half.x, sill, 0.025F}, {half.x, top, 0.025F}},
             vec3(1));
    bench.add(Stuff::pane, pane);
    bench.add(Stuff::whitewash,
              joined({plaque({0, top + 0.08F, 0.04F}, {1.14F, 0.16F, 0.14F}, trim_white),
                      plaque({0, sill - 0.04F, 0.06F}, {1.14F, 0.08F, 0.22F}, trim_white)}));
    for (const float side : {-1.0F, 1.0F}) {
        const MeshData louvres =
            shapes::tiled(plaque({side * 0.22F, 0, 0}, {0.44F, pane_size.y, 0.05F}, plan.shutters), 0.7F);
        bench.add(Stuff::boards, shapes::transformed(louvres, {{side * half.x, pane_middle, 0.03F}}));
    }
    return bench;
}

Workbench panelled_door(const HousePlan& plan) {
    Workbench bench;
    bench.add(Stuff::whitewash, plaque({0, 1.2F, 0}, {1.36F, 2.4F, 0.1F}, trim_white));
    for (const float side : {-0.27F, 0.27F}) {
        bench.clad(Stuff::boards, joined({plaque({side, 1.12F, 0.03F}, {0.52F, 2.24F, 0.08F}, plan.shutters),
                                          plaque({side, 1.55F, 0.05F}, {0.32F, 1, 0.09F}, plan.dado),
                                          plaque({side, 0.5F, 0.05F}, {0.32F, 0.6F, 0.09F}, plan.dado)}));
    }
    return bench;
}

void add_railing(Workbench& bench, vec3 from, vec3 to, std::uint32_t color) {
    bench.clad(Stuff::plaster, beam(from + upwards * 0.88F, to + upwards * 0.88F, 0.075F, color));
    MeshData rails = beam(from + upwards * 0.14F, to + upwards * 0.14F, 0.05F, trim_white);
    const int gaps = nearest(glm::distance(from, to) / 0.22F);
    for (int gap = 1; gap < gaps; ++gap) {
        const vec3 foot = glm::mix(from, to, ratio(gap, gaps));
        shapes::append(rails,
                       placed(shapes::lathe({{0.034F, 0.14F}, {0.028F, 0.86F}}, 3), trim_white, {foot}));
    }
    bench.add(Stuff::whitewash, rails);
}

/// A scalloped board that hangs under an eave.
void add_fretwork(Workbench& bench, vec3 from, vec3 to) {
    const int teeth = nearest(glm::distance(from, to) / 0.21F);
    const vec3 step = (to - from) / static_cast<float>(teeth);
    MeshData lace;
    for (int tooth = 0; tooth < teeth; ++tooth) {
        const vec3 left = from + step * static_cast<float>(tooth);
        add_face(lace, {left, left + step * 0.5F - upwards * 0.1F, left + step}, hex(trim_white));
    }
    bench.add(Stuff::whitewash, both_sides(lace));
    bench.add(Stuff::whitewash, beam(from + upwards * 0.03F, to + upwards * 0.03F, 0.06F, trim_white));
}

Workbench veranda_of(const HousePlan& plan, bool on_ground) {
    Workbench bench;
    const float half = plan.width / 2 - 0.1F;
    const float front = plan.veranda - 0.1F;
    bench.clad(Stuff::boards,
               block({0, -0.07F, plan.veranda / 2}, {plan.width, 0.14F, plan.veranda}, deck_brown));
    bench.add(Stuff::whitewash,
              block({0, post_height + 0.07F, front}, {plan.width, 0.14F, 0.12F}, trim_white));
    for (const float side : {-1.0F, 1.0F}) {
        for (const float x : {side * 1.5F, side * half}) {
            const float tall = on_ground && plan.storeys > 1 ? storey_height - 0.1F : post_height;
            bench.add(Stuff::whitewash,
                      joined({beam({x, 0, front}, {x, tall, front}, 0.12F, trim_white),
                              beam({x, post_height - 0.42F, front}, {x - side * 0.42F, post_height, front},
                                   0.05F, trim_white)}));
        }
        const vec3 newel(on_ground ? side * 0.85F : 0, 0, front);
        add_railing(bench, newel, {side * half, 0, front}, plan.shutters);
        add_railing(bench, {side * half, 0, 0}, {side * half, 0, front}, plan.shutters);
        if (on_ground) {
            bench.add(
                Stuff::whitewash,
                joined({block(newel + upwards * 0.48F, {0.09F, 0.96F, 0.09F}, trim_white),
                        ball(newel + upwards * 1.0F, vec3(0.055F), trim_white, plan.veranda > 3 ? 10 : 5)}));
        }
    }
    return bench;
}

void add_footing(Workbench& bench, const HousePlan& plan) {
    bench.clad(Stuff::plaster, block({0, -0.35F, -plan.depth / 2},
                                     {plan.width + 0.06F, 2.3F, plan.depth + 0.04F}, plan.dado));
    bench.clad(Stuff::plaster, block({0, -0.8F, plan.veranda / 2},
                                     {plan.width - 0.1F, 1.35F, plan.veranda - 0.1F}, plan.dado));
    for (int step = 1; step <= 4; ++step) {
        const float down = ratio(step, 4);
        bench.clad(Stuff::plaster,
                   plaque({0, -0.3F - down * 0.6F, plan.veranda + (down - 0.125F) * steps_reach},
                          {1.8F, 0.6F, steps_reach / 4 + 0.04F}, 0xC8BCA8));
    }
}

void add_roofs(Workbench& bench, const HousePlan& plan) {
    const float wall_top = static_cast<float>(plan.storeys) * storey_height;
    const float half_depth = plan.depth / 2;
    const vec3 ridge(0, wall_top + half_depth * 0.62F + 0.08F, -half_depth);
    const vec3 along(plan.width + 0.8F, 0, 0);
    for (const float side : {-1.0F, 1.0F}) {
        const vec3 eave = ridge + vec3(0, -0.62F, side) * (half_depth + 0.35F);
        lay_tin(bench, ridge, eave, along * side, plan.roof);
        const float x = side * plan.width / 2;
        MeshData gable;
        add_face(gable,
                 {{x, ridge.y - 0.08F, ridge.z},
                  {x, wall_top, ridge.z + side * half_depth},
                  {x, wall_top, ridge.z - side * half_depth}},
                 hex(plan.walls));
        bench.clad(
            Stuff::boards,
            joined({gable, block({x, wall_top + 0.65F, ridge.z}, {0.08F, 0.55F, 0.5F}, plan.shutters)}));
        for (const float end : {-0.5F, 0.5F}) {
            add_fretwork(bench, ridge + along * end - upwards * 0.07F, eave + along * end - upwards * 0.07F);
        }
    }
    bench.clad(Stuff::plaster, beam(ridge - along / 2.0F, ridge + along / 2.0F, 0.1F, plan.roof));

    const float floor = wall_top - storey_height;
    const vec3 head(0, wall_top - 0.1F, 0);
    const vec3 eave(0, floor + post_height + 0.14F, plan.veranda + 0.35F);
    lay_tin(bench, head, eave, along, plan.roof);
    add_fretwork(bench, eave - along / 2.0F - upwards * 0.08F, eave + along / 2.0F - upwards * 0.08F);
    for (int rafter = 0; rafter <= 6; ++rafter) {
        const vec3 shift(plan.width * (ratio(rafter, 6) - 0.5F), -0.06F, 0);
        bench.add(Stuff::whitewash, beam(head + shift, eave + shift, 0.07F, trim_white));
    }
}

}  // namespace

House build_house(const HousePlan& plan) {
    House house;
    Workbench& bench = house.bench;
    const float height = static_cast<float>(plan.storeys) * storey_height;
    bench.clad(Stuff::plaster,
               block({0, height / 2, -plan.depth / 2}, {plan.width, height, plan.depth}, plan.walls));
    add_footing(bench, plan);
    add_roofs(bench, plan);
    const Workbench window = shuttered_window(plan);
    const Workbench door = panelled_door(plan);
    for (int storey = 0; storey < plan.storeys; ++storey) {
        const float floor = static_cast<float>(storey) * storey_height;
        bench.add(veranda_of(plan, storey == 0), {upwards * floor});
        bench.add(door, {upwards * floor});
        bench.add(Stuff::whitewash, block({0, floor + storey_height - 0.1F, -plan.depth / 2},
                                          {plan.width + 0.14F, 0.18F, plan.depth + 0.14F}, trim_white));
        for (const float side : {-1.0F, 1.0F}) {
            bench.add(window, {{side * plan.width * 0.3F, floor, 0}});
            for (const float back : {0.27F, 0.73F}) {
                bench.add(window, {{side * plan.width / 2, floor, -back * plan.depth},
                                   rr::turn(side * full_turn / 4)});
            }
        }
    }
    for (const float side : {-1.0F, 1.0F}) {
        for (const float z : {-0.1F, 0.1F - plan.depth}) {
            const vec3 foot(side * (plan.width / 2 - 0.1F), 0, z);
            bench.add(Stuff::whitewash, beam(foot, foot + upwards * (height - 0.1F), 0.3F, trim_white));
        }
        house.windows.push_back({.center = {side * plan.width * 0.3F, pane_middle, 0.1F},
                                 .right = x_axis * (pane_size.x / 2),
                                 .up = upwards * (pane_size.y / 2)});
    }
    return house;
}

}  // namespace gallery::storm
