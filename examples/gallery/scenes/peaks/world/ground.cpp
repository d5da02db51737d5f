#include "scenes/peaks/world/ground.hpp"

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "frame/modelling.hpp"
#include "scenes/peaks/world/layout.hpp"

namespace gallery::peaks {
namespace {

constexpr float turf_metres = 9;
constexpr float paving_half_width = 1.7F;

}  // namespace

float ground_height(vec2 place) {
    const rr::Noise hills{60};
    const float bend = valley_middle(place.x) * math::smoothstep(150, 30, std::abs(place.y));
    // Behind its head, the valley closes.
    const float aside = glm::length(vec2(std::min(place.x + 1350, 0.0F), place.y - bend));
    const float ridges = 1 - 2.2F * std::abs(hills.fractal(place.x / 420, place.y / 420, 4));
    const float walls = math::smoothstep(10, 420, aside) * (120 + 150 * ridges);
    const float hummocks = aside > 200
                               ? 0
                               : (hills.fractal(place.x / 23, place.y / 23, 2) + 0.35F) * 6 *
                                     math::smoothstep(4, 30, aside) * math::smoothstep(200, 100, aside);
    const float terrace = math::smoothstep(13, 30, glm::distance(place, on_map(shrine_place())));
    return valley_floor(place.x) - 0.25F + (walls + hummocks) * terrace;
}

MeshData make_ground(vec2 middle, float side, int cells) {
    // One more ring all round gives the slopes at the edge, and then becomes the skirt.
    const int row = cells + 3;
    const float cell = side / static_cast<float>(cells);
    const auto place_of = [&](int x, int y) { return middle + (vec2(x, y) - 1.0F) * cell - side / 2; };
    std::vector<float> heights;
    heights.reserve(static_cast<std::size_t>(row) * row);
    for (int index = 0; index < row * row; ++index) {
        heights.push_back(ground_height(place_of(index % row, index / row)));
    }
    MeshData mesh;
    for (int index = 0; index < row * row; ++index) {
        const int x = std::clamp(index % row, 1, row - 2);
        const int y = std::clamp(index / row, 1, row - 2);
        const int at = y * row + x;
        const vec2 place = place_of(x, y);
        const vec3 normal = glm::normalize(
            vec3(heights[at - 1] - heights[at + 1], 2 * cell, heights[at - row] - heights[at + row]));
        const float hollow =
            (heights[at - 1] + heights[at + 1] + heights[at - row] + heights[at + row] - 4 * heights[at]) /
            cell;
        const float patch = rr::Noise{61}.smooth(place.x / 37, place.y / 37);
        const vec3 color = glm::mix(gradient({0x38523C, 0x587044, 0x7C8050}, 0.4F + patch), hex(0x787874),
                                    math::smoothstep(0.74F, 0.6F, normal.y));
        mesh.positions.push_back(raised(place, heights[at] - (at == index ? 0 : cell)));
        mesh.normals.push_back(normal);
        mesh.uvs.push_back((place - glm::floor(middle / turf_metres) * turf_metres) / turf_metres);
        mesh.colors.push_back(to_rgba8(color * std::clamp(1 - hollow, 0.6F, 1.1F)));
        if (index % row + 1 < row && index / row + 1 < row) {
            const auto corner = static_cast<std::uint32_t>(index);
            const std::uint32_t below = corner + row;
            mesh.indices.insert(mesh.indices.end(),
                                {corner, below, below + 1, corner, below + 1, corner + 1});
        }
    }
    return mesh;
}

MeshData make_boulders(float start, float length) {
    rr::Random random(62, nearest(start));
    const MeshData pebble = shapes::icosphere(1, 0);
    MeshData all;
    for (int index = 0; index < nearest(length * 0.9F); ++index) {
        const float out = math::pow(random.unit(), 2.5F);
        const float size = random.between(0.35F, 1) * (0.9F + 5 * out);
        const float aside = (3 + size + 26 * out) * (index % 2 == 0 ? 1.0F : -1.0F);
        const vec2 place = on_map(on_path(start + random.unit() * length, aside));
        if (glm::distance(place, on_map(shrine_place())) < 12 + size) {
            continue;
        }
        MeshData boulder = pebble;
        const rr::Noise chips{random.next()};
        for (vec3& corner : boulder.positions) {
            corner *= 1 + 0.6F * chips.smooth(corner.x * 1.7F + corner.y, corner.z * 1.7F - corner.y);
        }
        boulder = brushed(std::move(boulder), [](vec3 at) {
            return glm::vec4(gradient({0x30382C, 0x585C50, 0x90908C, 0x8C9870}, 0.45F + at.y * 0.6F), 1);
        });
        shapes::append(
            all, shapes::transformed(
                     std::move(boulder),
                     rr::Transform{raised(place, ground_height(place)), rr::turn(random.unit() * full_turn),
                                   vec3(1.2F, random.between(0.6F, 1.1F), 0.85F) * size}));
    }
    return shapes::tiled(shapes::smoothed(all, 0.7F), 12);
}

MeshData make_path() {
    constexpr int slabs = 150;
    constexpr std::array<vec2, 4> section{{{-1.25F, -0.7F}, {-1, 0}, {1, 0}, {1.25F, -0.7F}}};
    MeshData path = shapes::surface({3, slabs}, [&](vec2 at) {
        const vec2 edge = section[nearest(at.x * 3)];
        return shapes::SurfacePoint{
            on_path(math::lerp(path_end, path_start, at.y), edge.x * paving_half_width) + upwards * edge.y,
            rr::Rgba8::from_hex(0xA8A49C)};
    });
    return draped(always_lit(std::move(path)), 4);
}

}  // namespace gallery::peaks
