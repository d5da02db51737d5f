#include "scenes/peaks/world/settlement.hpp"

#include <retroraster/kit/noise.hpp>

#include "frame/modelling.hpp"
#include "scenes/peaks/art/buildings.hpp"
#include "scenes/peaks/art/textures.hpp"
#include "scenes/peaks/world/ground.hpp"
#include "scenes/peaks/world/layout.hpp"

namespace gallery::peaks {
namespace {

constexpr vec3 flame_light{1, 0.46F, 0.14F};
constexpr vec3 beam_light{1, 0.5F, 0.16F};

struct Beacon {
    Massif crag;
    float scale;
    float power;
    float range;
    float first_turn;  ///< Where its beam points at time 0, as heading() has it.
    float dip;
};

constexpr std::array<Beacon, 2> beacons{
    {{massifs.front(), 1.25F, 1.5e6F, 600, 0.55F, 0.05F}, {crags.front(), 0.8F, 60000, 220, 0.3F, -0.06F}}};
/// A whole number of them fit in the tour.
constexpr double sweep_seconds = 15;

rr::Transform shrine_transform() {
    return {shrine_place(), rr::facing({-0.6F, 0, -0.8F})};
}

vec3 by_shrine(vec3 offset) {
    return vec3(shrine_transform().matrix() * glm::vec4(offset, 1));
}

}  // namespace

Settlement::Settlement() : paving_{.map = {paint_flagstones()}}, path_(make_path()) {
    const auto build = [&](std::string_view name, Building building, const rr::Transform& transform,
                           float seen_from) {
        works_.push_back({name, rr::Mesh(std::move(building.body)), rr::Mesh(std::move(building.paper)),
                          transform, seen_from});
    };
    for (const Beacon& beacon : beacons) {
        const vec3 foot = raised(beacon.crag.place, beacon.crag.top);
        build("tower", make_tower(), {foot, rr::turn(0.3F), vec3(beacon.scale)}, beacon.range * 5);
        lamps_.push_back({.position = foot + upwards * (tower_lamp_height * beacon.scale),
                          .color = beam_light * beacon.power,
                          .range = beacon.range,
                          .cone = 5,
                          .preintegrated = true});
    }
    build("shrine", make_shrine(), shrine_transform(), 600);
    build("gate", make_gate(), {on_path(gate_x), rr::facing(on_path(gate_x + 1) - on_path(gate_x))}, 500);
    for (const float x : {-3.4F, 3.4F}) {
        lamps_.push_back({.position = by_shrine({x, 3.6F, 2.7F}),
                          .color = flame_light * 7.0F,
                          .range = 22,
                          .shadowed = true});
    }
    lamps_.push_back(
        {.position = by_shrine(burner_mouth + upwards * 0.5F), .color = flame_light * 1.5F, .range = 10});
    lamps_.push_back({.position = on_path(gate_x + 2.5F) + upwards * 4.4F,
                      .color = flame_light * 3.0F,
                      .range = 18,
                      .shadowed = true});
    light_path();
}

void Settlement::light_path() {
    constexpr int count = 64;
    constexpr int in_a_row = 8;
    const Building lantern = make_lantern();
    for (int first = 0; first < count; first += in_a_row) {
        const auto x_of = [](int index) { return math::lerp(path_start, path_end, ratio(index, count - 1)); };
        const vec3 origin = on_path(x_of(first + in_a_row / 2));
        Building row;
        for (int index = first; index < first + in_a_row; ++index) {
            const float side = index % 2 == 0 ? 1 : -1;
            const rr::Transform post{on_path(x_of(index), side * 2.5F) - origin, rr::facing({0, 0, -side})};
            shapes::append(row.body, shapes::transformed(lantern.body, post));
            shapes::append(row.paper, shapes::transformed(lantern.paper, post));
            lamps_.push_back({.position = origin + vec3(post.matrix() * glm::vec4(lantern_flame, 1)),
                              .color = flame_light * 2.5F,
                              .range = 8});
        }
        works_.push_back(
            {"lantern", rr::Mesh(std::move(row.body)), rr::Mesh(std::move(row.paper)), {origin}, 420});
    }
}

void Settlement::add_to(rr::Scene& scene, Report& report) const {
    const rr::Material paper{.color = rr::Rgba8::from_hex(0x402010),
                             .emissive = rr::Rgb8::from_hex(0xFF8C30),
                             .emissive_strength = 6};
    scene.add(path_, paving_, {}, {.id = report.id_of("path")});
    for (const Work& work : works_) {
        if (glm::distance(scene.camera.position, work.transform.position) < work.seen_from) {
            const rr::Style style{.id = report.id_of(work.name)};
            scene.add(work.body, {}, work.transform, style);
            scene.add(work.paper, paper, work.transform, style);
        }
    }
}

std::span<const rr::fx::Lamp> Settlement::lamps_at(double time, float sun_height) {
    const float dawn = math::smoothstep(-0.15F, 0.04F, sun_height);
    lit_ = lamps_;
    for (rr::fx::Lamp& lamp : lit_) {
        lamp.color *= lamp.preintegrated
                          ? math::lerp(0.04F, 1, dawn * dawn) * math::smoothstep(0.3F, 0.15F, sun_height)
                          : math::lerp(0.2F, 1, dawn);
    }
    const auto swept = static_cast<float>(std::fmod(time / sweep_seconds, 1.0));
    for (std::size_t index = 0; index < beacons.size(); ++index) {
        lit_[index].direction =
            glm::normalize(heading(beacons[index].first_turn + swept) + upwards * beacons[index].dip);
    }
    return lit_;
}

rr::fx::Medium Settlement::smoke() {
    constexpr glm::ivec3 cells{24, 40, 24};
    constexpr vec3 size{14, 22, 14};
    const vec3 mouth = by_shrine(burner_mouth);
    const vec3 low = mouth - vec3(size.x / 2, 0.3F, size.z / 2);
    rr::fx::Medium smoke{.bounds = {low, low + size},
                         .cells = cells,
                         .extinction = 1.1F,
                         .albedo = {0.8F, 0.86F, 0.95F},
                         .flow = {-0.2F, 1.1F, 0},
                         .turbulence = 0.6F};
    for (int index = 0; index < cells.x * cells.y * cells.z; ++index) {
        const glm::ivec3 cell(index % cells.x, index / cells.x % cells.y, index / (cells.x * cells.y));
        const vec3 at = low + (vec3(cell) + 0.5F) / vec3(cells) * size - mouth;
        const float risen = std::max(at.y / size.y, 0.0F);
        const vec2 axis = on_map(heading(risen * 1.7F)) * (2.6F * risen);
        const float across = glm::distance(on_map(at), axis) / (0.9F + 3.4F * risen);
        const float puffs = 0.75F + rr::Noise{80}.smooth(at.y * 0.55F + at.z * 0.3F, at.x * 0.6F);
        smoke.densities.push_back(std::clamp(
            math::smoothstep(1, 0.2F, across) * puffs * (1 - risen) * (1 - risen * 0.6F), 0.0F, 1.0F));
    }
    return smoke;
}

}  // namespace gallery::peaks
