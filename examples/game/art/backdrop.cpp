// Sky, sea and the small things that move by themselves.

#include <algorithm>

#include <glm/geometric.hpp>

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "art/scenery.hpp"
#include "art/sculpt.hpp"

namespace game {
namespace {

using glm::vec2;
using glm::vec3;
using shapes::SurfacePoint;

constexpr vec3 middle_of_cove{0, 0, -13};

/// A ball round the eye. Its lower half is what the sea reflects.
rr::MeshData sky() {
    return shapes::flipped(shapes::surface({16, 20}, [](vec2 at) {
        const float rise = (1 - 2 * at.y) * std::abs(1 - 2 * at.y);  // Rings crowd to the horizon.
        const float height = std::abs(rise);
        const glm::vec4 low = fade(horizon_color, rise > 0 ? 0xffb0b0 : 0xc0c0d0, height * 14);
        const glm::vec4 high =
            fade(rise > 0 ? 0x88a8e8 : 0x48a8d8, rise > 0 ? 0x3858c0 : 0x1870b8, height * 2.6F - 0.5F);
        return SurfacePoint{(around(at.x) * (1 - height) + up * rise) * 200.0F,
                            rr::to_rgba8(fade(low, high, height * 5.5F - 0.1F))};
    }));
}

/// Fine among the islands, where its colour tells the depth, and coarse far out.
rr::MeshData sea(const Level& level) {
    return draped(shapes::surface({32, 32},
                                  [&](vec2 at) {
                                      const vec2 out = at * 2.0F - 1.0F;
                                      const vec2 place = out * 30.0F + out * out * out * out * out * 110.0F;
                                      const vec3 point = middle_of_cove + vec3(place.x, 0, place.y);
                                      float shore = 100;
                                      for (const Piece& piece : level.pieces) {
                                          shore = std::min(shore, piece.distance(on_map(point)));
                                      }
                                      return SurfacePoint{
                                          point, rr::to_rgba8(fade(0x58ffd0, 0x10a0d8, shore / 5.5F))};
                                  }),
                  7);
}

void add_far_isles(Scenery& scenery) {
    rr::Random random(9);
    for (int isle = 0; isle < 11; ++isle) {
        const vec3 way = around((float(isle) + random.unit() * 0.8F) / 11);
        const vec3 foot = middle_of_cove + way * random.between(76, 98);
        const vec2 size{random.between(9, 16), random.between(4, 10)};
        scenery.add(Stuff::distance, shapes::faceted(shapes::surface({12, 5}, [&](vec2 at) {
                        const vec3 out = around(at.x) * at.y;
                        const float crag =
                            1 + 0.7F * rr::Noise{std::uint32_t(isle)}.fractal(out.x * 2.3F, out.z * 2.3F, 2);
                        return SurfacePoint{
                            foot + out * size.x * crag + up * size.y * crag * (1 - at.y) * (1 + 0.3F * at.y),
                            rr::to_rgba8(fade(0x50b870, 0x8878c8, at.y * 3 - 1.3F))};
                    })));
    }
}

rr::MeshData solid_star() {
    return shapes::faceted(shapes::surface({10, 2}, [](vec2 at) {
        const vec3 spoke =
            around(at.x) * (0.33F + 0.11F * wave(at.x * 5 + 0.25F)) * (1 - std::abs(2 * at.y - 1));
        return SurfacePoint{{-spoke.x, spoke.z, 0.42F * (0.5F - at.y)},
                            rr::to_rgba8(fade(0xfff880, 0xffb818, length(spoke) * 2.2F))};
    }));
}

rr::MeshData boat() {
    const rr::MeshData hull = shapes::lathe({{0.7F, 0}, {1, 0.45F}, {1, 0.45F}, {0, 0.35F}}, 8);
    return joined({placed(hull, 0xe85850, {.scale = {0.6F, 1, 1.6F}}),
                   placed(shapes::cylinder(0.05F, 3, 4), 0x805048, {{0, 1.9F, 0.2F}}),
                   placed({.positions = {{0, 3.3F, 0.1F}, {0.3F, 0.8F, -1.5F}, {0, 0.8F, 0.1F}}}, 0xfff8e8),
                   placed({.positions = {{0, 3, 0.3F}, {0.2F, 0.7F, 0.3F}, {0, 0.6F, 1.5F}}}, 0xffd860)});
}

}  // namespace

void build_backdrop(Scenery& scenery, const Level& level) {
    scenery.sky = rr::Mesh(sky());
    scenery.sea = rr::Mesh(sea(level));
    scenery.star = rr::Mesh(solid_star());
    scenery.boat = rr::Mesh(boat());
    add_far_isles(scenery);

    rr::Random random(2);
    for (int cloud = 0; cloud < 20; ++cloud) {
        const bool banked = cloud % 2 == 0;
        const vec3 place = around((float(cloud) + random.unit()) / 20) * (banked ? 190.0F : 170.0F);
        const float width = banked ? random.between(50, 85) : random.between(22, 40);
        scenery.clouds.push_back({.position = place + up * (banked ? -2 : random.between(20, 60)),
                                  .size = {width, width * (banked ? 0.42F : 0.32F)},
                                  .anchor = {0.5F, 0.95F},
                                  .facing = rr::Billboard::Facing::about_axis});
    }

    const vec3 spring{9.4F, 5.2F, -23};
    const auto fall = [&](vec2 at) {
        return SurfacePoint{spring + vec3((at.x - 0.5F) * (1.1F + at.y), -spring.y * at.y * at.y,
                                          1.4F * at.y + 0.25F * wave(at.x / 2)),
                            rr::to_rgba8(fade(0x78e0f8, 0xffffff, at.y * at.y))};
    };
    scenery.waterfall = rr::Mesh(repeated(shapes::surface({3, 7}, fall), {0.9F, 0.5F}));
    scenery.waterfall_foot = fall({0.5F, 1}).position;

    // Its wings flap by being scaled in y.
    scenery.gull = rr::Mesh(shapes::surface({4, 1}, [](vec2 at) {
        const float out = std::abs(at.x - 0.5F);
        return SurfacePoint{{1.2F * (at.x - 0.5F), wave(out * 0.7F) * 0.3F,
                             (at.y - 0.5F) * (0.5F - out) * 1.1F - out * 0.3F}};
    }));
    // Two crossed sheets, over which a round glow is stretched.
    const rr::MeshData ray = shapes::surface({4, 12}, [](vec2 at) {
        const float width = 1.6F + 24 * std::abs(at.y - 0.5F);
        return SurfacePoint{{width * (at.x - 0.5F), 0, 60 * (at.y - 0.5F)}, rr::Rgba8::from_hex(0x887008)};
    });
    scenery.beam = rr::Mesh(joined({ray, shapes::transformed(ray, {.rotation = rr::turn(tau / 4, z_axis)})}));
}

}  // namespace game
