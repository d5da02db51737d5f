#include "scenes/ps1_courtyard/world/sky.hpp"

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace gallery::courtyard {
namespace {

constexpr float dome_radius = 30;
/// The backdrop is cut into this many meshes around, so that most of it is culled.
constexpr int sectors = 8;
constexpr float moon_radius = 1.35F;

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
    vec2 uv{};
};

/// The quads between the points that `point` gives. Seen from inside, columns must run to the right, which is
/// towards fewer turns, and rows downwards.
rr::Mesh make_sheet(rr::Size cells, const std::function<SkyPoint(int, int)>& point) {
    Quads sheet;
    for (int y = 0; y <= cells.height; ++y) {
        for (int x = 0; x <= cells.width; ++x) {
            const SkyPoint at = point(x, y);
            sheet.add_vertex(at.bearing.direction() * dome_radius, at.color, at.uv);
        }
    }
    sheet.join_grid(cells);
    return sheet.mesh();
}

float sector_turns(int sector, int column, int columns) {
    return ratio((sector + 1) * columns - column, sectors * columns);
}

rr::Mesh make_dome(int sector) {
    constexpr std::array<float, 15> rows{90, 70, 56, 44, 35, 28, 22, 16, 11, 6, 2, -4, -16, -45, -90};
    return make_sheet({3, rows.size() - 1}, [&](int x, int y) {
        const Bearing at{sector_turns(sector, x, 3), rows[y]};
        return SkyPoint{at, at.degrees < -10 ? fog_color : sky_color(at)};
    });
}

void add_stars(std::vector<rr::Billboard>& stars, int sector) {
    rr::Random random(111, sector);
    for (int star = 0; star < 70; ++star) {
        const float turns = (static_cast<float>(sector) + random.unit()) / sectors;
        const Bearing at{turns, math::asin(random.between(0.2F, 1)) * 360 / full_turn};
        const float darkness = math::smoothstep(0.5F, 0.15F, sky_color(at).x);
        const float brightness = (0.15F + 0.75F * math::pow(random.unit(), 3)) * darkness;
        const vec3 color = gradient({0xC0D0FF, 0xFFF0D8}, random.unit()) * brightness;
        if (brightness > 0.08F) {
            stars.push_back({.position = at.direction() * dome_radius, .color = to_rgba8(color)});
        }
    }
}

struct Range {
    std::string_view name;
    float base;    ///< Degrees above the horizon, on average.
    float relief;  ///< Degrees of peaks.
    int features;  ///< Around the horizon.
    float haze;    ///< How much of the sky's colour it takes.
};

rr::Mesh make_hills(int sector, const Range& range) {
    constexpr int columns = 12;
    return make_sheet({columns, 2}, [&](int x, int y) {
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

struct Cloud {
    Bearing middle;
    vec2 degrees;
    int bank;  ///< Which of the texture's two it shows.
};

/// A cloud is drawn twice: its body darkens the sky, and a little lower its underside catches the light.
rr::Mesh make_cloud(const rr::Texture& texture, const Cloud& cloud, bool underside) {
    const vec2 last = whole(texture)[3];
    constexpr rr::Size cells{4, 1};
    return make_sheet(cells, [&](int x, int y) {
        const float across = ratio(x, cells.width);
        const Bearing at{cloud.middle.turns + (0.5F - across) * cloud.degrees.x / 360,
                         cloud.middle.degrees + (0.5F - static_cast<float>(y)) * cloud.degrees.y -
                             (underside ? 0.55F : 0)};
        const vec3 glow =
            gradient({0x302844, 0x583450, 0xA05040, 0xD08840}, sunward(at.turns) * (1.25F - at.degrees / 60));
        const vec3 shade = sky_color(at) * vec3(0.42F, 0.4F, 0.25F) + glow * 0.28F;
        return SkyPoint{at, underside ? glow * 0.75F : shade,
                        uv_of(&texture, {across * last.x, static_cast<float>(cloud.bank + y) * last.y / 2})};
    });
}

/// A disc of `radius` that faces +z, where the moon is.
rr::Transform at_moon(float radius) {
    const vec3 way = Bearing{0.47F, 25.5F}.direction();
    return {way * dome_radius, rr::facing(-way), vec3(radius)};
}

}  // namespace

Sky::Sky(const Textures& textures) : moon_(textures.moon) {
    for (int sector = 0; sector < sectors; ++sector) {
        dome_.push_back(make_dome(sector));
        add_stars(stars_, sector);
    }
    stars_in_view_.reserve(stars_.size());

    for (const Blending blend : {Blending::subtract, Blending::add}) {
        rr::Random random(113);
        constexpr int clouds = 14;
        for (int index = 0; index < clouds; ++index) {
            const float degrees = 9 + static_cast<float>(index * 3 % 4) * 3.5F + random.between(0, 3);
            const Cloud cloud{
                {ratio(index, clouds), degrees}, {random.between(42, 62), 4 + degrees / 6}, index % 2};
            scenery_.push_back({{&textures.cloud, blend, Layer::sky},
                                make_cloud(textures.cloud, cloud, blend == Blending::add)});
        }
    }
    for (const Range& range :
         {Range{"mountains", 2.4F, 4.2F, 13, 0.5F}, Range{"hills", 0.2F, 2.6F, 17, 0.26F},
          Range{"foothills", -2.4F, 2.0F, 11, 0.08F}}) {
        for (int sector = 0; sector < sectors; ++sector) {
            scenery_.push_back({{.layer = Layer::sky, .name = range.name}, make_hills(sector, range)});
        }
    }
}

void Sky::add_to(Composer& composer) {
    for (const rr::Mesh& sector : dome_) {
        composer.add(sector, {.layer = Layer::sky, .name = "sky"});
    }
    stars_in_view_.clear();
    std::ranges::copy_if(stars_, std::back_inserter(stars_in_view_),
                         [&](const rr::Billboard& star) { return composer.sees(star.position, 0); });
    composer.add_specks(stars_in_view_, {.layer = Layer::sky, .name = "star"});

    composer.add(glow_, {.blend = Blending::add, .layer = Layer::sky, .name = "moon's halo"},
                 at_moon(4 * moon_radius), hex(0x302840));
    const vec3 place = at_moon(1).position;
    const std::array moon{rr::Billboard{.position = place,
                                        .size = vec2(2 * moon_radius),
                                        .color = to_rgba8(untinted),
                                        .axis = -glm::normalize(place),
                                        .facing = rr::Billboard::Facing::along_axis}};
    composer.add(moon, {.texture = &moon_, .layer = Layer::sky});

    for (const auto& [finish, mesh] : scenery_) {
        if (composer.view().sees(mesh.bounds())) {
            composer.add(mesh, finish);
        }
    }
}

}  // namespace gallery::courtyard
