#include <retroraster/classic/daylight.hpp>
#include <retroraster/kit/math.hpp>

#include <algorithm>

#include <retroraster/checks.hpp>

#include "classic/sky/open_air.hpp"
#include "common/cycles.hpp"

namespace rr::fx {
namespace {

constexpr std::array palette_colors{&SkyPalette::zenith,      &SkyPalette::sky,  &SkyPalette::haze,
                                    &SkyPalette::false_sea,   &SkyPalette::glow, &SkyPalette::cloud,
                                    &SkyPalette::cloud_shade, &SkyPalette::lit,  &SkyPalette::shade,
                                    &SkyPalette::sea,         &SkyPalette::foam};

SkyPalette palette_of(const std::array<std::uint32_t, palette_colors.size()>& colors, float darkness) {
    SkyPalette palette{.darkness = darkness};
    for (std::size_t index = 0; index < colors.size(); ++index) {
        palette.*palette_colors[index] = Rgb8::from_hex(colors[index]);
    }
    return palette;
}

SkyPalette palette_at(const DayPalettes& palettes, float hour) {
    struct Key {
        float hour;
        std::size_t palette;
    };
    static constexpr std::array<Key, 10> keys{{{0, 5},
                                               {4.75F, 5},
                                               {6.33F, 0},
                                               {8, 1},
                                               {10, 2},
                                               {15, 2},
                                               {16.75F, 3},
                                               {18.08F, 4},
                                               {19.75F, 5},
                                               {24, 5}}};
    std::size_t next = 1;
    while (next + 1 < keys.size() && keys[next].hour <= hour) {
        ++next;
    }
    const Key& from = keys[next - 1];
    const Key& to = keys[next];
    return blend(palettes[from.palette], palettes[to.palette], math::smoothstep(from.hour, to.hour, hour));
}

/// Where a body is that rises at the hour `rise` and stays up for `hours`. It goes on round beneath the sea.
glm::vec3 body_at(float hour, float rise, float hours, const DaylightDescription& description) {
    const float since = 24 * math::fract((hour - rise) / 24);
    const bool up = since < hours;
    const float along = up ? since / hours : (since - hours) / (24 - hours);
    const float sweep = description.sweep;
    const float bearing = up ? sweep * (along - 0.5F) : sweep / 2 + (360 - sweep) * along;
    const float height = description.noon_height * math::sin(along * air::full_turn / 2);
    return air::direction_at((description.noon_bearing + bearing) * air::degree,
                             (up ? height : -height) * air::degree);
}

/// A low light would leave the ground in shade, and stretch shadows without end.
glm::vec3 steepened(glm::vec3 to_body) {
    return {to_body.x, std::max(to_body.y, 0.5F), to_body.z};
}

}  // namespace

SkyPalette blend(const SkyPalette& from, const SkyPalette& to, float amount) {
    const float share = math::saturate(amount);
    SkyPalette mixed{.darkness = from.darkness + (to.darkness - from.darkness) * share};
    for (const auto color : palette_colors) {
        mixed.*color = rr::blend(from.*color, to.*color, amount);
    }
    return mixed;
}

// clang-format off
DayPalettes clear_palettes() {
    //               zenith    sky       haze      false sea glow      cloud     its shade lit       shade     sea       foam
    return {
        palette_of({0x35509E, 0x9C9AD8, 0xFFCDB0, 0x9C9CCB, 0xFFD9A0, 0xFFE6D8, 0xA08CC0, 0xFFDCC4, 0x8480B0, 0x2C4FA6, 0xFFE6E0}, 0.3F),
        palette_of({0x2A74DC, 0x5FB0F2, 0xEAF6F0, 0x78BCEC, 0xFFF4D0, 0xFFFBF0, 0xA4C2EA, 0xFFF6E4, 0x98A4CC, 0x1268CC, 0xFFFCF4}, 0),
        palette_of({0x1A68DE, 0x3D9BF0, 0xCFF3FF, 0x62B8F4, 0xFFFCE6, 0xFFFFFF, 0xA0C4F4, 0xFFFFFF, 0x9EAED4, 0x0F6FD6, 0xFFFFFF}, 0),
        palette_of({0x2264D6, 0x48A4F0, 0xF0F8F0, 0x78B8EA, 0xFFF0C0, 0xFFFAEA, 0xA8B8EA, 0xFFF0D2, 0x9C9CC4, 0x1562C0, 0xFFF6E4}, 0),
        palette_of({0x33327F, 0xC8608C, 0xFFB05C, 0xC47884, 0xFFD070, 0xFFD2A0, 0xB0609A, 0xFFBE8C, 0x80649C, 0x3A3C8C, 0xFFD2B4}, 0.35F),
        palette_of({0x050C2A, 0x0B1A45, 0x2A5088, 0x163A70, 0x9CB8E8, 0x5C7AB4, 0x28427C, 0x8CA4DC, 0x3C4C88, 0x0A2A5E, 0x8CAADC}, 1)};
}

DayPalettes rainy_palettes() {
    return {
        palette_of({0x30364A, 0x4E5468, 0x8C8690, 0x585F72, 0xA09494, 0x84828F, 0x464A60, 0xB0A8B0, 0x666A84, 0x283E54, 0xB0B0BC}, 0.55F),
        palette_of({0x3C4A56, 0x596872, 0x9CAAAC, 0x62797F, 0xB0B6B0, 0x929EA4, 0x4E5C68, 0xC0C8C8, 0x76848F, 0x2C505C, 0xC4D2D4}, 0.25F),
        palette_of({0x404E5A, 0x5E6E78, 0xA4B4B8, 0x678087, 0xB8C0C0, 0x8E9CA4, 0x566672, 0xC8D2D6, 0x7C8C98, 0x2F5560, 0xCCDADC}, 0.2F),
        palette_of({0x3C4854, 0x5C6872, 0xA4ACA8, 0x64787E, 0xB8B4A8, 0x989EA2, 0x505A68, 0xC4C6C2, 0x78828F, 0x2D4E5A, 0xC6D0D0}, 0.25F),
        palette_of({0x2E2E44, 0x544C60, 0x9C8078, 0x5E5868, 0xB08C74, 0x8C7C82, 0x484258, 0xB49C98, 0x665E7C, 0x2A364E, 0xB4A4A8}, 0.6F),
        palette_of({0x080C18, 0x121A2A, 0x2C3A4C, 0x1C2A3C, 0x44546C, 0x36445A, 0x161E30, 0x6C7C9C, 0x364260, 0x0E1E32, 0x64789A}, 1)};
}
// clang-format on

Daylight daylight_at(double hour, float rain, const DaylightDescription& description) {
    require_finite("the hour", hour);
    require_within("the rain", rain, 0, 1);
    require_within("DaylightDescription::noon_bearing", description.noon_bearing, -720, 720);
    require_within("DaylightDescription::sweep", description.sweep, 0, 360);
    require_within("DaylightDescription::noon_height", description.noon_height, 1, 90);
    require_not_negative("DaylightDescription::fog_start", description.fog_start);
    require_positive("DaylightDescription::fog_end less fog_start",
                     description.fog_end - description.fog_start);
    require_within("DaylightDescription::rain_visibility", description.rain_visibility, 0.001F, 1);

    const float clock = 24 * phase_of(hour, 24);
    Daylight day{
        .colors = blend(palette_at(description.clear, clock), palette_at(description.rainy, clock), rain),
        .to_sun = body_at(clock, 6, 12.5F, description),
        .to_moon = body_at(clock, 18.5F, 11.5F, description),
        .rain = rain};
    day.sunshine = math::smoothstep(-0.02F, 0.08F, day.to_sun.y) * math::smoothstep(0.6F, 0, rain);

    // The moon takes over while the sun is just beneath the horizon, and the light swings across overhead.
    const float moonlit = math::smoothstep(5.9F, 4.9F, clock) + math::smoothstep(18.6F, 19.6F, clock);
    day.light.direction = -glm::normalize(glm::mix(steepened(day.to_sun), steepened(day.to_moon), moonlit));
    day.light.color = to_rgb8(to_vector(day.colors.lit) - to_vector(day.colors.shade));

    const float visibility = math::lerp(1, description.rain_visibility, rain);
    day.fog = {day.colors.false_sea, description.fog_start * visibility, description.fog_end * visibility};
    return day;
}

}  // namespace rr::fx
