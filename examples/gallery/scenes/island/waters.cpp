#include "scenes/island/waters.hpp"

#include <array>

#include "scenes/island/world/life.hpp"

namespace gallery::island {

Waters::Waters(const Land& land)
    : sea_description_{.calm = {{{-36, -46}, {44, 36}, 20}},
                       .cells = 36,
                       .border_cells = 5,
                       .reach = 1400,  // Its corners are within the far plane, where Dolphin would not cut.
                       .crests = {.distance = 130}},
      shore_description_{
          .line = {.points = {land.coast().begin(), land.coast().end()}}, .width = 5.5F, .period = 8},
      sea_(sea_description_),
      shore_(shore_description_, [&land](vec2 place) { return land.sand_height(place); }),
      wake_({.size = {13, 13}, .cells = 32, .count = 0, .height = 0.045F, .opacity = 0}),
      hull_edge_description_{.line = rr::fx::Waterline::ellipse({0, 0}, {0.72F, 1.95F}),
                             .width = 0.9F,
                             .repeat = 4,
                             .speed = 0.8F},
      hull_edge_(hull_edge_description_) {
    const auto ring = [&](const Mesa& mesa) {
        const rr::fx::WaterEdgeDescription description{.line = {.points = mesa.waterline()}};
        edges_.push_back({description, rr::fx::WaterEdge(description), raised(mesa.middle, 0),
                          2 * std::max(mesa.radii.x, mesa.radii.y) + 8});
    };
    ring(hills().front());
    std::ranges::for_each(sea_stacks(), ring);
}

void Waters::draw_sea(const Moment& now) {
    const rr::fx::SkyPalette& colors = now.day.colors;
    const bool swell = now.settings.on("sea-grid");
    rr::fx::SeaDescription& sea = sea_description_;
    sea.color = colors.sea;
    sea.state = swell ? now.settings.value("sea-state") : 0;
    sea.crests.count = swell ? 120 : 0;
    sea.foam.enabled = now.settings.on("foam");
    sea.foam.color = colors.foam;
    sea.foam.cell_size = now.settings.value("foam-size");
    sea.horizon = {now.settings.on("horizon"), now.day.fog.color, now.day.fog.start / 3, now.day.fog.end};
    sea_.set(sea);
    sea_.update(now.time, now.followed);
    sea_.draw({now.canvas.renderer, now.view});
}

void Waters::draw_wake(const Moment& now) {
    constexpr int pairs = 14;
    constexpr double interval = 0.25;
    const float height = now.settings.value("wake-height");
    // The skiff drops a pair of bumps at each interval, which part and sink.
    std::array<rr::fx::WaveParticle, 2 * pairs> wake{};
    for (int pair = 0; pair < pairs; ++pair) {
        const float age = (static_cast<float>(pair) + cycle(now.time, interval)) / pairs;
        const double dropped = now.time - age * pairs * interval;
        const vec2 ahead = skiff_heading(dropped);
        const vec2 place = skiff_course(dropped) + ahead;
        const vec2 aside = vec2(-ahead.y, ahead.x) * (0.6F + 2.2F * age);
        const float rise = height * math::smoothstep(0, 0.08F, age) * (1 - age);
        wake[2 * pair] = {place + aside, 0.62F, rise};
        wake[2 * pair + 1] = {place - aside, 0.62F, rise};
    }
    adjust(wake_, [&](rr::fx::WaveParticlesDescription& patch) {
        patch.center = raised(skiff_course(now.time - 1), 0);
        patch.color = now.day.colors.sea;
        patch.lit = rr::blend(now.day.colors.sea, now.lit(0x6FDCF5), 0.16F);
        patch.shade = rr::blend(now.day.colors.sea, {}, 0.08F);
        // Seen from ahead, solid foam would stand out from the hull like wings.
        patch.foam = rr::blend(now.day.colors.sea, now.day.colors.foam, 0.35F);
    });
    wake_.update(now.time, wake, &sea_);
    wake_.draw(now.canvas);
}

void Waters::draw_shore(const Moment& now) {
    rr::fx::ShoreDescription& shore = shore_description_;
    shore.run_up = now.settings.value("run-up");
    shore.water = to_rgb8(hex(0x4FD8DC) * now.shallows_light());
    shore.sand = to_rgb8(hex(0xF4E3A1) * now.ground_light());
    shore.foam = now.day.colors.foam;
    shore.wet = to_rgba8(hex(0xB87C20) * now.ground_light(), 0.3F);
    shore_.set(shore);
    shore_.update(now.time);
    shore_.draw(now.canvas);
}

void Waters::draw_edges(const Moment& now) {
    const auto draw_edge = [&](rr::fx::WaterEdge& effect, rr::fx::WaterEdgeDescription& description,
                               const glm::mat4& to_world) {
        description.foam = rr::Rgba8::from_rgb(now.day.colors.foam);
        description.reflection = rr::Rgba8::from_rgb(rr::blend(now.day.colors.sea, {}, 0.3F), 170);
        effect.set(description);
        effect.update(now.time, &sea_, to_world);
        effect.draw(now.canvas);
    };
    for (Edge& edge : edges_) {
        // Farther off, a strip would be under a pixel tall.
        if (now.view.sees(edge.middle, edge.radius) && glm::distance(edge.middle, now.view.eye()) < 160) {
            edge.description.width = now.settings.value("edge-width");
            draw_edge(edge.effect, edge.description, glm::mat4(1));
        }
    }
    const rr::Transform skiff{raised(skiff_course(now.time), 0),
                              rr::facing(raised(skiff_heading(now.time), 0))};
    draw_edge(hull_edge_, hull_edge_description_, skiff.matrix());
}

}  // namespace gallery::island
