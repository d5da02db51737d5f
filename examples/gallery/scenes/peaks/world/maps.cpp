#include "scenes/peaks/world/maps.hpp"

#include "frame/modelling.hpp"
#include "frame/tiling_noise.hpp"
#include "scenes/peaks/world/ground.hpp"
#include "scenes/peaks/world/layout.hpp"

namespace gallery::peaks {
namespace {

constexpr float surveyed_metres = 8000;
constexpr int height_map_side = 513;
/// The ground is smooth, so it is sampled this many times more coarsely. The fog map has that size.
constexpr int ground_stride = 4;
constexpr int fog_map_side = (height_map_side - 1) / ground_stride + 1;

vec2 surveyed_place(int x, int y, int side) {
    return (vec2(x, y) / static_cast<float>(side - 1) - 0.5F) * surveyed_metres;
}

rr::Image<float> enlarged_ground(const rr::Image<float>& ground) {
    rr::Image<float> heights({height_map_side, height_map_side});
    for (int y = 0; y < height_map_side; ++y) {
        for (int x = 0; x < height_map_side; ++x) {
            const glm::ivec2 first = glm::min(glm::ivec2(x, y) / ground_stride, fog_map_side - 2);
            const vec2 share = vec2(x, y) / float{ground_stride} - vec2(first);
            const auto along_row = [&](int row) {
                return math::lerp(ground(first.x, row), ground(first.x + 1, row), share.x);
            };
            heights(x, y) = math::lerp(along_row(first.y), along_row(first.y + 1), share.y);
        }
    }
    return heights;
}

/// Only its core, so that the field stays inside the mesh and does not shade its lit side.
void stamp_pillar(const Pillar& pillar, rr::Image<float>& heights) {
    constexpr float texel = surveyed_metres / (height_map_side - 1);
    const PillarPlan& plan = pillar.plan();
    for (float height = plan.summit.y; height > plan.foot; height -= plan.radius) {
        const vec2 middle = (pillar.axis_at(height) + surveyed_metres / 2) / texel;
        const float radius = pillar.core_at(height) / texel - 0.6F;
        const glm::ivec2 low = glm::max(glm::ivec2(middle - radius), 0);
        const glm::ivec2 high = glm::min(glm::ivec2(middle + radius) + 1, height_map_side - 1);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                if (glm::distance(vec2(x, y), middle) < radius) {
                    heights(x, y) = std::max(heights(x, y), height);
                }
            }
        }
    }
}

}  // namespace

void survey(const Landscape& landscape, rr::fx::Atmosphere& atmosphere) {
    constexpr float fog_lift = 800;
    constexpr float ground_margin = 12;
    rr::Image<float> ground({fog_map_side, fog_map_side});
    rr::Image<rr::Rgba8> fog(ground.size());
    for (int y = 0; y < fog_map_side; ++y) {
        for (int x = 0; x < fog_map_side; ++x) {
            const vec2 place = surveyed_place(x, y, fog_map_side);
            ground(x, y) = ground_height(place) - ground_margin;
            const float banks = rr::Noise{95}.smooth(place.x / 500, place.y / 500);
            // It thins towards the sun, whose light would otherwise never get up the valley.
            const float density =
                (0.85F + 0.3F * banks) * math::lerp(1, 0.1F, math::smoothstep(-750, -250, place.x));
            const vec3 valley_fog((ground(x, y) - 70) * 0.45F / fog_lift, 0.85F + 0.3F * banks, density);
            // A thin mist stands as high as the beacon, for its beam to show in.
            const vec3 high_mist(1, 1, 0.05F);
            const float from_beacon = glm::distance(place, massifs.front().place);
            vec3 texel = glm::mix(valley_fog, high_mist, math::smoothstep(850, 500, from_beacon));
            texel.z = math::lerp(valley_fog.z, high_mist.z, math::smoothstep(1000, 750, from_beacon));
            fog(x, y) = to_rgba8(texel);
        }
    }
    rr::Image<float> heights = enlarged_ground(ground);
    for (const Pillar& pillar : landscape.pillars()) {
        stamp_pillar(pillar, heights);
    }
    atmosphere.set_terrain({.heights = heights, .extent = vec2(surveyed_metres)});
    atmosphere.set_fog_map({.image = fog, .extent = vec2(surveyed_metres), .lift = fog_lift});
}

void spread_cloud_sea(rr::fx::Atmosphere& atmosphere) {
    constexpr int side = 256;
    constexpr float metres = 12000;
    rr::Image<rr::Rgba8> map({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const vec2 at = (vec2(x, y) + 0.5F) / float{side};
            const float swell = tiling_noise(96, at, {6, 6}, 3);
            const float heap = rr::Noise{97, {20, 20}}.cell(at.x * 20, at.y * 20).nearest;
            const float from_lane = std::abs(at.y - 0.5F) * metres;
            const float bank =
                math::smoothstep(20, 260, from_lane + 330 * std::min(0.45F - heap + swell, 0.0F));
            map(x, y) =
                to_rgba8({(0.9F + 0.4F * swell - 0.45F * heap * heap) * bank, 0.8F + 0.4F * swell, 0});
        }
    }
    atmosphere.set_cloud_maps({.map = map, .map_side = metres});
}

}  // namespace gallery::peaks
