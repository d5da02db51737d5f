#include "scenes/storm/world/hills.hpp"

#include <retroraster/kit/noise.hpp>

#include "scenes/storm/world/land.hpp"

namespace gallery::storm {
namespace {

struct Summit {
    vec2 place;
    vec2 reach;  ///< To where it meets the sea, along x and z.
    float height;
};

/// The sun rises through the gap between the last two.
constexpr auto summits = std::to_array<Summit>({
    {{-960, -20}, {110, 100}, 112},
    {{-900, -185}, {210, 190}, 215},
    {{-690, -370}, {300, 220}, 135},
    {{-380, -420}, {330, 240}, 110},
    {{-90, -330}, {230, 250}, 75},
    {{-1100, 420}, {90, 110}, 52},
    {{-1130, 560}, {70, 90}, 24},
    {{330, -190}, {290, 380}, 150},
    {{50, 300}, {150, 200}, 58},
    {{-10, 430}, {120, 130}, 74},
    {{-70, 520}, {75, 80}, 36},
});

/// A mesh covers each of these.
struct Upland {
    vec2 low;
    vec2 high;
    rr::Size cells;
};

constexpr auto uplands = std::to_array<Upland>({
    {{-1130, -620}, {-560, 100}, {34, 48}},
    {{-600, -680}, {160, -60}, {36, 20}},
    {{-1220, 290}, {-990, 670}, {9, 20}},
    {{30, -600}, {640, 220}, {18, 28}},
    {{-155, 90}, {210, 610}, {20, 26}},
});

/// From 0 in a gully to 1 on a spur.
float spur_at(vec2 place) {
    return std::max(1 - 3.4F * std::abs(rr::Noise{8}.fractal(place.x / 120, place.y / 120, 2)), 0.0F);
}

float hill_height(vec2 place) {
    constexpr float foot = 30;
    float height = -foot;
    for (const Summit& summit : summits) {
        const float rise = 1 - glm::length((place - summit.place) / summit.reach);
        const float cone = rise > 0 ? rise * (0.55F + rise * (1.35F - 0.9F * rise)) : rise * 0.6F;
        height = std::max(height, summit.height * cone);
    }
    const float gully = 1 - spur_at(place);
    return height > 0 ? height - gully * std::min(0.45F * height, 14 + 0.14F * height) : height;
}

shapes::SurfacePoint hillside(vec2 place) {
    const float height = hill_height(place);
    const float steepness =
        glm::length(vec2(hill_height(place + vec2(8, 0)), hill_height(place + vec2(0, 8))) - height) / 8;
    const float patches = rr::Noise{10}.fractal(place.x / 45, place.y / 45, 2);
    const vec3 forest =
        gradient({0x18402C, 0x245830, 0x387034, 0x5C8C3C}, 0.7F * spur_at(place) + 0.8F * patches);
    const vec3 cliff = glm::mix(forest, hex(0x7C8068), math::smoothstep(1.35F, 2, steepness + patches));
    const float treetops =
        5 * rr::Noise{9}.smooth(place.x / 11, place.y / 11) * math::smoothstep(2, 12, height);
    return {raised(place, height + treetops),
            to_rgba8(glm::mix(hex(0xE0D0B0), cliff, math::smoothstep(-3, 1, height)))};
}

/// Without the triangles that the sea or the ground hides.
MeshData above_water(MeshData mesh) {
    std::vector<std::uint32_t> kept;
    for (std::size_t first = 0; first < mesh.indices.size(); first += 3) {
        const std::span corners(&mesh.indices[first], 3);
        if (std::ranges::any_of(corners,
                                [&](std::uint32_t corner) { return mesh.positions[corner].y > -3; })) {
            kept.insert(kept.end(), corners.begin(), corners.end());
        }
    }
    mesh.indices = std::move(kept);
    return mesh;
}

/// The forest is laid on as the village sees it. Laid on from above, it would smear into stripes.
MeshData forested(MeshData mesh, vec2 middle) {
    const float range = glm::length(middle);
    const float tile = 60 + 0.2F * range;
    std::ranges::transform(mesh.positions, mesh.uvs.begin(), [&](vec3 point) {
        const vec2 place = on_map(point);
        const float bearing = math::atan2(middle.x * place.y - middle.y * place.x, glm::dot(middle, place));
        return vec2(bearing * range, -point.y - 0.06F * glm::length(place)) / tile;
    });
    return mesh;
}

}  // namespace

float land_height(vec2 place) {
    return std::max(ground_height(place), hill_height(place));
}

Thing shape_hills() {
    Thing hills;
    for (const Upland& upland : uplands) {
        const MeshData sheet = shapes::surface(
            upland.cells, [&](vec2 at) { return hillside(glm::mix(upland.low, upland.high, at)); });
        hills.parts.emplace_back(Stuff::jungle,
                                 rr::Mesh(above_water(forested(sheet, (upland.low + upland.high) / 2.0F))));
    }
    return hills;
}

}  // namespace gallery::storm
