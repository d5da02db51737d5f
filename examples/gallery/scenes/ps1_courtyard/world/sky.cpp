// The backdrop: a dome of shaded polygons, with stars, a moon, clouds and three ranks of hills before it.

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/world/world.hpp"

namespace gallery::courtyard {
namespace {

constexpr float dome_radius = 30;
/// The backdrop is cut into this many meshes around, so that most of it is culled.
constexpr int sectors = 8;

/// A place in the sky: turns around, as heading() takes them, and degrees above the horizon.
struct Bearing {
    float turns;
    float degrees;

    [[nodiscard]] vec3 direction() const {
        const vec3 tilt = heading(degrees / 360);
        return heading(math::fract(turns)) * tilt.z + upwards * tilt.x;
    }
};

/// 1 towards the sunset, falling to 0 opposite it.
float sunward(float turns) {
    return 0.5F + 0.5F * math::cos((turns - sunset_turns) * full_turn);
}

vec3 sky_color(Bearing at) {
    const float rise = std::sqrt(std::max(at.degrees, 0.0F) / 90);
    const vec3 west = gradient(
        {0xFFF0B0, 0xFFD078, 0xFFA850, 0xF87848, 0xC04C68, 0x5C3874, 0x2C2C64, 0x1E2254, 0x181A48, 0x14163C},
        rise * 1.04F - 0.04F);
    const vec3 east = gradient(
        {0x54446C, 0x604878, 0x7C507C, 0x684880, 0x403C7C, 0x282C68, 0x1C2054, 0x161A48, 0x14163C, 0x14163C},
        rise);
    const float share = sunward(at.turns);
    return glm::mix(east, west, share * share);
}

struct SkyPoint {
    Bearing bearing;
    vec3 color;
    vec2 texel{};
};

/// Adds the quads between the points that `point` gives. Seen from inside, columns must run to the right,
/// which is towards fewer turns, and rows downwards.
void add_sheet(Mesh& mesh, rr::Size cells, const Finish& finish,
               const std::function<SkyPoint(int, int)>& point) {
    rr::Image<std::pair<std::uint16_t, vec2>> made({cells.width + 1, cells.height + 1});
    for (int y = 0; y <= cells.height; ++y) {
        for (int x = 0; x <= cells.width; ++x) {
            const SkyPoint at = point(x, y);
            made(x, y) = {mesh.add_vertex(at.bearing.direction() * dome_radius, at.color), at.texel};
            if (x > 0 && y > 0) {
                const std::array cell{made(x - 1, y - 1), made(x, y - 1), made(x - 1, y), made(x, y)};
                mesh.add_face({cell[0].first, cell[1].first, cell[2].first, cell[3].first},
                              {cell[0].second, cell[1].second, cell[2].second, cell[3].second}, finish);
            }
        }
    }
}

float sector_turns(int sector, int column, int columns) {
    return ratio((sector + 1) * columns - column, sectors * columns);
}

void add_dome(Mesh& mesh, int sector) {
    constexpr std::array<float, 15> rows{90, 70, 56, 44, 35, 28, 22, 16, 11, 6, 2, -4, -16, -45, -90};
    add_sheet(mesh, {3, rows.size() - 1}, {.layer = Layer::sky}, [&](int x, int y) {
        const Bearing at{sector_turns(sector, x, 3), rows[y]};
        return SkyPoint{at, at.degrees < -10 ? fog_color : sky_color(at)};
    });
}

void add_stars(Mesh& mesh, int sector) {
    rr::Random random(111, sector);
    for (int star = 0; star < 70; ++star) {
        const float turns = (static_cast<float>(sector) + random.unit()) / sectors;
        const Bearing at{turns, math::asin(random.between(0.2F, 1)) * 360 / full_turn};
        const float darkness = math::smoothstep(0.5F, 0.15F, sky_color(at).x);
        const float brightness = (0.15F + 0.75F * math::pow(random.unit(), 3)) * darkness;
        const vec3 color = gradient({0xC0D0FF, 0xFFF0D8}, random.unit()) * brightness;
        if (brightness > 0.08F) {
            mesh.dots.push_back({mesh.add_vertex(at.direction() * dome_radius, color), Layer::stars});
        }
    }
}

struct Range {
    Layer layer;
    float base;    ///< Degrees above the horizon, on average.
    float relief;  ///< Degrees of peaks.
    int features;  ///< Around the horizon.
    float haze;    ///< How much of the sky's colour it takes.
};

void add_hills(Mesh& mesh, int sector, const Range& range) {
    constexpr int columns = 12;
    add_sheet(mesh, {columns, 2}, {.layer = range.layer}, [&](int x, int y) {
        const float turns = sector_turns(sector, x, columns);
        const float bumps = rr::Noise{112, {range.features, 0}}.fractal(
            math::fract(turns) * static_cast<float>(range.features), 0.5F, 4);
        const float crest = range.base + range.relief * (0.6F - 3 * std::abs(bumps));
        const vec3 air = sky_color({turns, 14});
        const std::array colors{glm::mix(fog_color * 0.8F, air, range.haze),
                                glm::mix(fog_color, air, range.haze + 0.12F), fog_color};
        const std::array degrees{crest, range.base - range.relief - 2, -17.0F};
        return SkyPoint{{turns, degrees[y]}, colors[y]};
    });
}

/// A cloud is drawn twice: its body darkens the sky, and a little lower its underside catches the light.
Mesh make_cloud(const Textures& textures, Bearing middle, vec2 size, int bank) {
    Mesh mesh;
    const vec2 last = whole(textures.cloud)[3];
    constexpr rr::Size cells{4, 1};
    for (const psx::Blend blend : {psx::Blend::add, psx::Blend::subtract}) {
        const bool underside = blend == psx::Blend::add;
        add_sheet(mesh, cells, {.texture = &textures.cloud, .blend = blend, .layer = Layer::clouds},
                  [&](int x, int y) {
                      const float across = ratio(x, cells.width);
                      const Bearing at{
                          middle.turns + (0.5F - across) * size.x / 360,
                          middle.degrees + (0.5F - static_cast<float>(y)) * size.y - (underside ? 0.55F : 0)};
                      const vec3 glow = gradient({0x302844, 0x583450, 0xA05040, 0xD08840},
                                                 sunward(at.turns) * (1.25F - at.degrees / 60));
                      const vec3 shade = sky_color(at) * vec3(0.42F, 0.4F, 0.25F) + glow * 0.28F;
                      return SkyPoint{at,
                                      underside ? glow * 0.75F : shade,
                                      {across * last.x, static_cast<float>(bank + y) * last.y / 2}};
                  });
    }
    return mesh;
}

Mesh make_moon(const Textures& textures) {
    constexpr Bearing middle{0.47F, 25.5F};
    const vec3 center = middle.direction() * dome_radius;
    const vec3 right = glm::normalize(glm::cross(center, upwards));
    const vec3 up = glm::normalize(glm::cross(right, center));
    Mesh mesh;
    constexpr float radius = 1.35F;
    mesh.add_face({mesh.add_vertex(center + (up - right) * radius, untinted),
                   mesh.add_vertex(center + (up + right) * radius, untinted),
                   mesh.add_vertex(center - (up + right) * radius, untinted),
                   mesh.add_vertex(center - (up - right) * radius, untinted)},
                  whole(textures.moon), {.texture = &textures.moon, .layer = Layer::moon});
    mesh.add_glow(center, {right * (4 * radius), up * (4 * radius)}, hex(0x302840),
                  {.blend = psx::Blend::add, .layer = Layer::moon});
    return mesh;
}

}  // namespace

std::vector<Mesh> build_sky(const Textures& textures) {
    constexpr std::array<Range, 3> ranges{{{Layer::mountains, 2.4F, 4.2F, 13, 0.5F},
                                           {Layer::hills, 0.2F, 2.6F, 17, 0.26F},
                                           {Layer::foothills, -2.4F, 2.0F, 11, 0.08F}}};
    std::vector<Mesh> meshes;
    for (int sector = 0; sector < sectors; ++sector) {
        add_dome(meshes.emplace_back(), sector);
        add_stars(meshes.back(), sector);
        Mesh& hills = meshes.emplace_back();
        for (const Range& range : ranges) {
            add_hills(hills, sector, range);
        }
    }
    rr::Random random(113);
    constexpr int clouds = 14;
    for (int cloud = 0; cloud < clouds; ++cloud) {
        const float degrees = 9 + static_cast<float>(cloud * 3 % 4) * 3.5F + random.between(0, 3);
        meshes.push_back(make_cloud(textures, {ratio(cloud, clouds), degrees},
                                    {random.between(42, 62), 4 + degrees / 6}, cloud % 2));
    }
    meshes.push_back(make_moon(textures));
    for (Mesh& mesh : meshes) {
        mesh.update_bounds();
    }
    return meshes;
}

}  // namespace gallery::courtyard
