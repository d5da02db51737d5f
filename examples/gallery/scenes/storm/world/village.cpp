#include "scenes/storm/world/village.hpp"

#include "scenes/storm/art/house.hpp"
#include "scenes/storm/art/props.hpp"
#include "scenes/storm/world/land.hpp"

namespace gallery::storm {
namespace {

constexpr vec3 lamp_light{1, 0.62F, 0.27F};
constexpr float jetty_level = 0.75F;

struct Plot {
    std::string_view name;
    vec2 place;
    float turns;
    HousePlan plan;
    std::size_t lit_windows = 1;
};

/// The paint is paler than it is meant to look, since the walls are mostly seen in shade, or wet.
constexpr auto plots = std::to_array<Plot>({
    {"home",
     {3.2F, 0},
     -0.25F,
     {.width = 7.4F,
      .veranda = 3.2F,
      .walls = 0xF0DCB0,
      .dado = 0xB86848,
      .shutters = 0x60D0D0,
      .roof = 0xB8BCBC},
     0},
    {"yellow house",
     {-12.4F, -7.2F},
     0.03F,
     {.walls = 0xFFDC68, .dado = 0xF8ECD0, .shutters = 0x2878A8, .roof = 0xC85040},
     2},
    {"coral house",
     {-21.6F, -7.2F},
     0.015F,
     {.width = 6.6F,
      .storeys = 2,
      .veranda = 1.6F,
      .walls = 0xFF9C84,
      .dado = 0xF0D8A8,
      .shutters = 0x2C8C78,
      .roof = 0xC0C8CC}},
    {"blue house",
     {-31, -6},
     0.04F,
     {.width = 6.2F,
      .depth = 5,
      .walls = 0x78D4EC,
      .dado = 0x306C9C,
      .shutters = 0xF4D060,
      .roof = 0xD06848}},
    {"pink house",
     {-16.5F, 12.6F},
     0.42F,
     {.width = 6.4F, .walls = 0xF0A0A8, .dado = 0xF4E8D0, .shutters = 0x58A878, .roof = 0x58A0A0}},
});

vec3 carried(const rr::Transform& place, vec3 point) {
    return place.position + place.rotation * point;
}

rr::Transform standing(vec2 place, float turns = 0, float size = 1) {
    return {on_ground(place), rr::turn(turns * full_turn), vec3(size)};
}

void build_houses(Village& village) {
    for (const Plot& plot : plots) {
        rr::Transform place = standing(plot.place, plot.turns);
        place.position.y = &plot == plots.data() ? porch_level : place.position.y + 0.55F;
        const House house = build_house(plot.plan);
        Workbench bench;
        bench.add(house.bench, place);
        village.fixtures.push_back({plot.name, bench.finish()});
        // Each light costs time. The porch is left dim, to frame the street.
        for (const rr::fx::AreaLight& window : std::span(house.windows).last(plot.lit_windows)) {
            village.windows.push_back({carried(place, window.center), place.rotation * window.right,
                                       window.up, lamp_light * 0.12F, 5});
        }
    }
}

rr::fx::Lamp street_lamp(vec3 place) {
    return {.position = place, .color = lamp_light * 0.11F, .range = 10, .cone = 80, .softness = 0.6F};
}

/// The lamp nearest the porch hangs from a wire, since a pole there would cut the view in two.
void hang_lamp(Village& village, Workbench& bench, const Wire& wire) {
    village.wires.push_back(wire);
    const vec3 place = hanging(wire.from, wire.to, wire.sag, 0.45F) - upwards * 0.35F;
    bench.add(make_street_lamp(), {place});
    village.lamps.push_back(street_lamp(place));
}

void light_street(Village& village) {
    Workbench bench;
    const Workbench pole = make_pole();
    const std::array poles{standing({-17.2F, -3.7F}), standing({-26.6F, -3.5F}), standing({-38, -2.4F})};
    for (std::size_t index = 0; index < poles.size(); ++index) {
        bench.add(pole, poles[index]);
        village.lamps.push_back(street_lamp(carried(poles[index], pole_lamp)));
        for (const float z : {-0.6F, 0.6F}) {
            if (const vec3 insulator = pole_crossarm + z_axis * z; index > 0) {
                village.wires.push_back({carried(poles[index - 1], insulator),
                                         carried(poles[index], insulator), 0.55F + z * 0.2F});
            }
        }
    }
    const rr::Transform over_van = standing({-12.2F, 5.2F}, 0.36F);
    bench.add(pole, over_van);
    village.lamps.push_back(street_lamp(carried(over_van, pole_lamp)));
    hang_lamp(village, bench,
              {carried(poles[0], pole_crossarm + z_axis * 0.6F), {0.4F, porch_level + 2.75F, -1.9F}, 0.5F});

    village.bunting = {carried(over_van, upwards * 5.4F), carried(poles[0], upwards * 5.6F)};
    village.wires.push_back({village.bunting.from, village.bunting.to, village.bunting.sag});
    const Wire festoon{carried(poles[1], upwards * 4.4F), carried(poles[2], upwards * 4.4F), 0.8F};
    village.wires.push_back(festoon);
    for (int bulb = 1; bulb < 12; ++bulb) {
        const vec3 socket = hanging(festoon.from, festoon.to, festoon.sag, ratio(bulb, 12));
        bench.add(Stuff::bulb, ball(socket - upwards * 0.07F, vec3(0.06F), 0xF8F0D8, 5));
    }

    const Workbench lantern = make_lantern();
    for (const vec3 place :
         {vec3(0.1F, porch_level + 2.02F, 1.02F), vec3(-60.9F, jetty_level + 2.1F, -0.9F)}) {
        bench.add(lantern, {place});
        village.lamps.push_back({.position = place, .color = lamp_light * 0.0014F, .range = 6});
    }
    bench.add(Stuff::bark, joined({spar({-60.9F, 0, -1.6F}, {-60.9F, 3.5F, -1.6F}, 0.07F, 0x7C6650),
                                   spar({-60.9F, 3.35F, -1.6F}, {-60.9F, 3.35F, -0.8F}, 0.035F, 0x7C6650)}));
    village.fixtures.push_back({"street lamps", bench.finish()});
}

Thing scatter_belongings() {
    Workbench bench;
    bench.add(make_drum(0x2868B0), standing({-8.3F, -4.6F}));
    bench.add(make_drum(0xD8DCE0, Stuff::zinc), standing({-7.3F, -3.9F}));
    bench.add(make_drum(0xC84830), standing({-17.4F, -4.9F}));
    bench.add(make_drum(0x389070), standing({-12.6F, 4.2F}));
    bench.add(make_fruit_crate(0xF89820), standing({-7.4F, 5.1F}, 0.1F));
    bench.add(make_fruit_crate(0x98C030), standing({-8.2F, 5.3F}, 0.02F));
    bench.add(make_fruit_crate(0xE8C830), standing({-19.4F, -4.6F}, 0.05F));
    add_fence(bench, on_ground({-1.2F, -4.4F}), on_ground({-7.2F, -4.9F}), 0xF4F0E4);
    add_fence(bench, on_ground({-14, 4.6F}), on_ground({-21, 3.9F}), 0x88C8C8);
    bench.add(make_chair(0x38989C), {{2.3F, porch_level, -2.7F}, rr::turn(-1.2F)});
    bench.add(make_chair(0xF4F0E4), standing({-24.9F, -3.9F}, 0.05F));
    rr::Random random(3);
    for (const vec3 place : {vec3(0.45F, porch_level, -1.62F), on_ground({-10.9F, -4.4F}),
                             on_ground({-13.4F, -4.2F}), on_ground({-23, -4.7F})}) {
        bench.add(make_pot(), {place});
        bench.add(grow_fern(random), {.position = place + upwards * 0.35F, .scale = vec3(0.8F)});
    }
    return bench.finish();
}

Thing strew_road() {
    rr::Random random(4);
    std::vector<vec3> places;
    for (int pebble = 0; pebble < 70; ++pebble) {
        const float along = random.unit();
        const float x = -1.5F - 24 * along * along;
        const float aside = pebble % 3 == 0 ? random.between(-0.3F, 0.3F) : random.between(1.3F, 2.1F);
        places.push_back(on_ground({x, road_at(x) + (pebble % 2 == 0 ? aside : -aside)}));
    }
    Workbench bench;
    bench.add(Stuff::plaster, pebbles_at(places));
    return bench.finish();
}

Thing furnish_shore() {
    Workbench bench;
    bench.add(make_jetty(21), {{-40, jetty_level, -0.6F}, rr::turn(-full_turn / 4)});

    bench.add(make_boat(0x2878B8), {on_ground({-37, 9}, 0.12F), rr::turn(1.1F) * rr::turn(0.2F, z_axis)});
    rr::Random random(5);
    for (std::uint32_t rock = 0; rock < 7; ++rock) {
        const vec2 place = vec2(-47, -12) + vec2{random.between(-1, 4), random.between(-5, 4)};
        const float size = random.between(0.5F, 1.4F);
        bench.add(make_boulder(rock), standing(place, random.unit(), size));
    }
    return bench.finish();
}

}  // namespace

Village::Village() {
    build_houses(*this);
    light_street(*this);
    fixtures.push_back({"belongings", scatter_belongings()});
    fixtures.push_back({"pebbles", strew_road(), false});
    fixtures.push_back({"shore", furnish_shore()});
    boats = {{make_boat(0xE84838).finish(), {{-57, 0, -4}, rr::turn(1.4F)}},
             {make_boat(0xF2B84B).finish(), {{-66, 0, 12}, rr::turn(0.5F)}}};
}

bool Village::covers(vec2 place) {
    return std::ranges::any_of(plots, [&](const Plot& plot) {
        const vec3 local = rr::turn(-plot.turns * full_turn) * raised(place - plot.place, 0);
        const float front = plot.plan.veranda + (std::abs(local.x) < 1.3F ? steps_reach + 1 : 0.2F);
        return std::abs(local.x) < plot.plan.width / 2 + 0.3F && local.z < front &&
               local.z > -plot.plan.depth - 0.3F;
    });
}

}  // namespace gallery::storm
