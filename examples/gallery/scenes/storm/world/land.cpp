#include "scenes/storm/world/land.hpp"

#include <retroraster/kit/noise.hpp>

#include "scenes/storm/art/textures.hpp"

namespace gallery::storm {
namespace {

using math::smoothstep;

constexpr float rut_offset = 0.8F;

struct Hollow {
    float x;
    float off_road;
    vec2 extent;
};

constexpr auto hollows = std::to_array<Hollow>({
    {-5.2F, -0.7F, {3.4F, 2.1F}},
    {-8.2F, 0.9F, {3.4F, 1.6F}},
    {-11.6F, -0.9F, {4.2F, 2.2F}},
    {-16.5F, 0.7F, {4.4F, 2.2F}},
    {-21.5F, -0.9F, {4, 1.9F}},
    {-27, 0.6F, {4.4F, 2.4F}},
    {-32.5F, -0.7F, {3.6F, 1.8F}},
});

vec2 middle_of(const Hollow& hollow) {
    return {hollow.x, road_at(hollow.x) + hollow.off_road};
}

float land_noise(std::uint32_t seed, vec2 place, float size, int octaves = 2) {
    return rr::Noise{seed}.fractal(place.x / size, place.y / size, octaves);
}

/// The x of the water's edge. A bay opens to the south, and to the north the coast runs out to the headland.
float shore_at(float z) {
    return -45 + 13 * smoothstep(0, 34, z) - 10 * smoothstep(-6, -60, z) + 0.7F * math::sin(z * 0.35F);
}

float slope_height(float from_water) {
    if (from_water < 0) {
        return 1.7F * (math::exp(from_water / 13) - 1);
    }
    return 0.7F * (1 - math::exp(-from_water / 7)) + 0.04F * std::min(from_water, 60.0F);
}

float off_road(vec2 place) {
    return std::abs(place.y - road_at(place.x));
}

float rut_depth(vec2 place) {
    return smoothstep(0.42F, 0.08F, std::abs(off_road(place) - rut_offset)) *
           smoothstep(4, 10, inland(place)) * smoothstep(-1, -4, place.x);
}

vec3 ground_color(vec2 place) {
    const float patches = land_noise(3, place, 3.5F, 3);
    const vec3 dirt = gradient({0xA87C50, 0xC89C68, 0xDCB888}, 0.6F + patches - 0.45F * rut_depth(place));
    const vec3 sand = gradient({0xC8BC94, 0xF4E4BC}, inland(place) / 1.6F);
    const vec3 grass = gradient({0x4C8034, 0x74A040, 0xA8B058}, 0.45F + 1.3F * patches);
    return glm::mix(glm::mix(sand, dirt, smoothstep(6, 15, inland(place) + 5 * patches)), grass,
                    verdure(place));
}

/// From -1 to 1 as `share` goes from 0 to 1, so slowly in the middle that a grid is fine there.
float spread(float share, float near, float far) {
    const float s = 2 * share - 1;
    const float cube = s * s * s;
    return near * s + (far - near) * cube * cube * s;
}

/// Higher in the middle of `extent`, and under the sea at its edges.
MeshData hill(vec2 middle, vec2 extent, float height, rr::Size cells) {
    const float crown = std::min(extent.x, extent.y) / 22;
    return draped(
        shapes::surface(
            cells,
            [&](vec2 at) {
                const vec2 place = middle + (at - 0.5F) * extent;
                const float dome = smoothstep(0.52F, 0.05F, glm::length(at - 0.5F));
                const float ridges = 1 - 2.2F * std::abs(land_noise(8, place, height * 2.6F, 3));
                const float y =
                    height * dome * (0.5F + 0.5F * ridges) +
                    crown * (0.4F * land_noise(9, place, crown * 0.7F, 1) * std::sqrt(dome) - 0.2F);
                const vec3 forest = gradient({0x285C30, 0x3C7C38, 0x649440},
                                             0.2F + 0.4F * ridges + land_noise(10, place, crown * 2));
                return shapes::SurfacePoint{raised(place, y),
                                            to_rgba8(glm::mix(hex(0xEAD9B0), forest, smoothstep(-1, 2, y)))};
            }),
        70);
}

}  // namespace

float road_at(float x) {
    return -0.9F * smoothstep(-4, -22, x) + 1.6F * smoothstep(-22, -44, x);
}

float inland(vec2 place) {
    return place.x - shore_at(place.y);
}

float ground_height(vec2 place) {
    float height = slope_height(inland(place)) - 0.085F * rut_depth(place) +
                   land_noise(1, place, 2.2F) * (0.04F + 0.12F * smoothstep(2, 5, off_road(place)));
    for (const Hollow& hollow : hollows) {
        const float reach = glm::length((place - middle_of(hollow)) / hollow.extent);
        if (reach < 0.85F) {
            height = math::lerp(height, slope_height(inland(middle_of(hollow))) - 0.08F,
                                smoothstep(0.85F, 0.42F, reach));
        }
    }
    return height;
}

float verdure(vec2 place) {
    const float ragged = land_noise(2, place, 1.6F);
    const float lay_by = smoothstep(4.2F, 2.4F, glm::distance(place, vec2(-9, 3)) + 2 * ragged);
    const float verge = smoothstep(1.8F, 2.7F, off_road(place) + 1.5F * ragged) * (1 - lay_by);
    const float crown = smoothstep(0.4F, 0.1F, off_road(place)) * smoothstep(-0.1F, 0.3F, ragged) * 0.6F;
    return std::max(verge, crown) * smoothstep(9, 14, inland(place) + 6 * ragged);
}

Thing shape_ground() {
    Workbench bench;
    bench.add(Stuff::ground, draped(shapes::surface({84, 60},
                                                    [](vec2 at) {
                                                        const float x = -16 + spread(at.x, 27, 90);
                                                        const vec2 place(
                                                            x, road_at(x) + spread(at.y, 6.5F, 150));
                                                        return shapes::SurfacePoint{
                                                            on_ground(place), to_rgba8(ground_color(place))};
                                                    }),
                                    2.4F));
    return bench.finish();
}

Thing shape_hills() {
    Thing hills;
    for (const MeshData& mesh :
         {hill({-760, -230}, {520, 760}, 125, {26, 48}), hill({-330, -400}, {760, 520}, 95, {26, 18}),
          hill({-1100, 520}, {170, 260}, 34, {10, 16}), hill({260, -80}, {520, 900}, 120, {18, 26}),
          hill({90, 290}, {330, 460}, 55, {14, 16})}) {
        hills.parts.emplace_back(Stuff::jungle, rr::Mesh(mesh));
    }
    return hills;
}

Thing shape_lagoon() {
    constexpr std::array<float, 16> offshore{30000, 4000, 900, 420, 260,  150,  80,   45,
                                             26,    15,   8,   4,   1.8F, 0.7F, 0.2F, -2};
    constexpr int last = offshore.size() - 1;
    MeshData water = shapes::surface({last, 44}, [&](vec2 at) {
        const float out = offshore[static_cast<std::size_t>(nearest(at.x * last))];
        const float z = spread(at.y, 45, 500) * (1 + out / 400);
        const vec2 place(shore_at(z) - out, z);
        const float depth = math::log2(1 + std::max(out, 0.0F)) / 10 +
                            0.12F * land_noise(5, place, 20) * smoothstep(4, 20, out);
        const vec3 color = gradient({0xC8DCBC, 0x98DCC4, 0x68D4C4, 0x40CCC0, 0x1FC2B8, 0x18B4B4, 0x14A8B4,
                                     0x1094AC, 0x0C6C98, 0x0C4C80},
                                    depth);
        return shapes::SurfacePoint{raised(place, 0), to_rgba8(out < 0.5F ? hex(0xF0F4EC) : color)};
    });
    Workbench bench;
    bench.add(Stuff::water, draped(always_lit(std::move(water)), 11));
    return bench.finish();
}

rr::fx::Ground dress_ground() {
    rr::fx::Ground ground;
    const rr::Texture tracks = texture_of(patterns::tyre_tracks, {256, 128}, "tyre tracks");
    const rr::Texture mud = texture_of(patterns::mud, {64, 64}, "mud");
    for (int stretch = 0; stretch < 5; ++stretch) {
        const float x = -5.5F - 7 * static_cast<float>(stretch);
        ground.decals.push_back({.texture = tracks,
                                 .center = {x, road_at(x)},
                                 .extent = {8, 5 * rut_offset},
                                 .turn = math::atan((road_at(x - 2) - road_at(x + 2)) / 4),
                                 .roughness = 0.75F,
                                 .porosity = 0.5F});
    }
    for (const Hollow& hollow : hollows) {
        ground.decals.push_back({.texture = mud,
                                 .center = middle_of(hollow),
                                 .extent = hollow.extent * 1.5F,
                                 .roughness = 0.7F,
                                 .porosity = 0.45F});
        ground.puddles.push_back({.center = on_ground(middle_of(hollow)), .extent = hollow.extent});
    }
    return ground;
}

}  // namespace gallery::storm
