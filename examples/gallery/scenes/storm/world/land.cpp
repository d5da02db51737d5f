#include "scenes/storm/world/land.hpp"

#include <retroraster/kit/noise.hpp>

#include "scenes/storm/art/textures.hpp"
#include "scenes/storm/world/sea.hpp"

namespace gallery::storm {
namespace {

using math::smoothstep;

/// Where the sand ends, as an x on the road.
constexpr float beach_head = -35;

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
        return 3.4F * (math::exp(from_water / 20) - 1) - 22 * smoothstep(-45, -320, from_water);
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

/// What multiplies the ground's textures, and hides how they repeat.
vec3 ground_tint(vec2 place) {
    const float patches = land_noise(3, place, 4.5F, 3);
    const vec3 land = gradient({0xC4D0CC, 0xECF0E8, 0xFFFCE0}, 0.55F + 1.5F * patches);
    const float weed = smoothstep(0.05F, 0.3F, land_noise(4, place, 11)) * smoothstep(-7, -16, inland(place));
    const vec3 shore = gradient({0xFFFFFF, 0xD0C8B8, 0xFFFFFF}, (inland(place) + 2.5F) / 5);
    return glm::mix(glm::mix(shore, hex(0x688870), weed), land, smoothstep(8, 13, inland(place)));
}

/// The ground's grid, whose columns bend with the shore and whose rows bend with the road.
struct GroundGrid {
    static constexpr auto beach_columns = std::to_array<float>(
        {-165, -130, -105, -88, -75, -66, -60, -55, -51, -48.5F, -46.5F, -45, -43.5F, -42, -40, -37.5F});
    static constexpr auto back_columns = std::to_array<float>({0, 3, 8, 15, 26, 45, 90});
    static constexpr int street_columns = 40;
    static constexpr int first_street = beach_columns.size();
    static constexpr int first_back = first_street + street_columns;
    static constexpr int last_column = first_back + back_columns.size() - 1;
    /// On each side of the road's middle.
    static constexpr auto rows = std::to_array<float>(
        {0, 0.42F, 0.8F, 1.2F, 1.7F, 2.4F, 3.3F, road_tile.y / 2, 6.5F, 9, 13, 18, 25, 35, 50, 75, 110, 160});
    static constexpr int verge_row = 7;
    static constexpr int last_row = rows.size() - 1;

    static float x_of(int column) {
        if (column < first_street) {
            return beach_columns[column];
        }
        return column < first_back ? beach_head * ratio(first_back - column, street_columns)
                                   : back_columns[column - first_back];
    }

    static vec2 place_of(int column, int row) {
        const float x = x_of(column);
        const float z = road_at(x) + std::copysign(rows[std::abs(row)], static_cast<float>(row));
        return {x + (shore_at(z) - shore_at(0)) * std::clamp(x / beach_head, 0.0F, 1.0F), z};
    }

    /// `cells` are columns and rows. The texture repeats `repeats` times in a road_tile.
    static rr::Mesh piece(rr::Rect cells, float repeats) {
        MeshData mesh = shapes::surface(cells.size(), [&](vec2 at) {
            const vec2 place = place_of(cells.left + nearest(at.x * static_cast<float>(cells.width())),
                                        cells.top + nearest(at.y * static_cast<float>(cells.height())));
            return shapes::SurfacePoint{on_ground(place), to_rgba8(ground_tint(place))};
        });
        // From the heights alone, so that neighbouring pieces agree.
        for (std::size_t vertex = 0; vertex < mesh.positions.size(); ++vertex) {
            const vec2 place = on_map(mesh.positions[vertex]);
            const auto fall = [&](vec2 step) {
                return ground_height(place - step) - ground_height(place + step);
            };
            mesh.normals[vertex] = glm::normalize(vec3(fall({0.3F, 0}), 0.6F, fall({0, 0.3F})));
            mesh.uvs[vertex] = (vec2(place.x, place.y - road_at(place.x)) / road_tile + 0.5F) * repeats;
        }
        return rr::Mesh(std::move(mesh));
    }
};

void add_sand_drifts(rr::fx::Ground& ground) {
    const rr::Texture drift = texture_of(patterns::drifted_sand, {256, 256}, "drifted sand");
    for (int stretch = -7; stretch <= 7; ++stretch) {
        const float z = 6 * static_cast<float>(stretch);
        ground.decals.push_back({.texture = drift,
                                 .center = {shore_at(z) - shore_at(0) + beach_head + 1.6F, z},
                                 .extent = {8, 9},
                                 .turn = math::atan((shore_at(z + 3) - shore_at(z - 3)) / 6),
                                 .porosity = ground.porosity});
    }
}

/// Wheels have packed them, so the rain stands there.
void add_ruts(rr::fx::Ground& ground) {
    constexpr float stretch = 4;
    for (int piece = 0; piece < 8; ++piece) {
        const float x = -4.5F - stretch * static_cast<float>(piece);
        for (const float side : {-rut_offset, rut_offset}) {
            ground.decals.push_back({.center = {x, road_at(x) + side},
                                     .extent = {stretch + 0.4F, 0.95F},
                                     .turn = math::atan((road_at(x - 1) - road_at(x + 1)) / 2),
                                     .porosity = 0,
                                     .color = {156, 112, 76, 115},
                                     .feather = 0.4F});
        }
    }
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
    return with_creek(place, height);
}

float verdure(vec2 place) {
    const float ragged = land_noise(2, place, 1.6F);
    const float lay_by = smoothstep(4.2F, 2.4F, glm::distance(place, vec2(-9, 3)) + 2 * ragged);
    const float verge = smoothstep(1.8F, 2.7F, off_road(place) + 1.5F * ragged) * (1 - lay_by);
    return verge * smoothstep(10, 15, inland(place) + 6 * ragged);
}

Thing shape_ground() {
    using Grid = GroundGrid;
    Thing ground;
    const auto lay = [&](Stuff stuff, rr::Rect cells) {
        ground.parts.emplace_back(stuff, Grid::piece(cells, stuff == Stuff::road ? 1 : 2));
    };
    constexpr int half_way = Grid::first_street + Grid::street_columns / 2;
    for (const auto& [from, to] : {std::pair(Grid::first_street, half_way), {half_way, Grid::first_back}}) {
        lay(Stuff::road, {from, -Grid::verge_row, to, Grid::verge_row});
        lay(Stuff::turf, {from, -Grid::last_row, to, -Grid::verge_row});
        lay(Stuff::turf, {from, Grid::verge_row, to, Grid::last_row});
    }
    lay(Stuff::turf, {Grid::first_back, -Grid::last_row, Grid::last_column, Grid::last_row});
    lay(Stuff::sand, {0, -Grid::last_row, Grid::first_street, Grid::last_row});
    return ground;
}

rr::fx::Ground dress_ground() {
    rr::fx::Ground ground{.porosity = 0.8F};
    const rr::Texture trodden = texture_of(patterns::trodden, {256, 256}, "trodden earth");
    const rr::Texture mud = texture_of(patterns::mud, {128, 128}, "mud");
    for (const auto& [center, extent] : {std::pair<vec2, vec2>{{-9, 3.1F}, {9, 5}},
                                         {{-0.9F, 0}, {4, 5.5F}},
                                         {{-12.3F, -3.4F}, {3, 3.4F}},
                                         {{-21.6F, -3.8F}, {3, 3.4F}},
                                         {{-30.8F, -2.4F}, {3, 3.4F}}}) {
        ground.decals.push_back(
            {.texture = trodden, .center = center, .extent = extent, .porosity = ground.porosity});
    }
    ground.decals.push_back({.texture = texture_of(patterns::tyre_tracks, {256, 128}, "tyre tracks"),
                             .center = {-13.6F, 1.5F},
                             .extent = {9, 4.6F},
                             .turn = -0.4F,
                             .roughness = 0.7F,
                             .porosity = 0.4F});
    add_ruts(ground);
    add_sand_drifts(ground);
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
