#include "weather/wetness/water_maps.hpp"

#include <numbers>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "kit/vectors.hpp"

namespace rr::fx::weather {
namespace {

using Painting = DetailMap::Painting;

constexpr float wave_cycle = 2 * std::numbers::pi_v<float>;

/// Means of drops would be a flat, flickering blur. So each level is painted afresh: once a cell would be
/// under four texels wide it takes in its neighbours, and has one drop, flatter, for them all. `paint` gets a
/// texel's place in cells, a texel's width, and the number of cells.
template <typename Paint>
DetailMap bead_map(int finest_side, const Paint& paint) {
    constexpr std::array strengths{1.0F, 1.0F, 0.75F, 0.5F};
    DetailMap map;
    for (const float strength : strengths) {
        const int side = finest_side >> map.levels;
        const int cells = std::min(finest_side / 8, side / 4);
        const float texel = static_cast<float>(cells) / static_cast<float>(side);
        Painting painting({side, side});
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                const glm::vec4 bead = paint((glm::vec2(x, y) + 0.5F) * texel, texel, cells);
                painting(x, y) = {0.5F + glm::vec2(bead) * (strength / 2), bead.z * strength, bead.w};
            }
        }
        map.add_level(painting);
    }
    return map;
}

/// The tilt and height of water whose middle is `offset` away.
glm::vec3 dome_at(glm::vec2 offset, float radius, float texel) {
    const float distance = glm::length(offset);
    const float cover = std::clamp((radius - distance) / texel + 0.5F, 0.0F, 1.0F);
    const float out = std::min(distance / radius, 1.0F);
    return glm::vec3(offset / std::max(radius, distance), 1 - 0.4F * out * out) * cover;
}

glm::vec4 drop_texel(glm::vec2 place, float texel, int /*cells*/) {
    Random random(11, static_cast<int>(place.x), static_cast<int>(place.y));
    const float size = random.unit();
    const float radius = std::max(0.13F + 0.2F * size * size, 0.9F * texel);
    const float room = std::max(0.5F - radius - texel / 2, 0.0F);
    const glm::vec2 middle{random.between(-room, room), random.between(-room, room)};
    return {dome_at(glm::fract(place) - 0.5F - middle, radius, texel), random.unit()};
}

glm::vec4 streak_texel(glm::vec2 place, float texel, int cells) {
    const float column = std::floor(place.x) + 0.37F;
    const Noise noise{.seed = 12, .period = {0, cells / 2}};
    const float radius = std::max(0.16F + 0.07F * noise.smooth(column + 50, 2 * place.y), 0.8F * texel);
    const float wander = std::clamp(1.7F * noise.fractal(column * 3, place.y / 2, 2), -1.0F, 1.0F);
    const float middle = wander * std::max(0.5F - radius - texel / 2, 0.0F);
    glm::vec3 runnel = dome_at({math::fract(place.x) - 0.5F - middle, 0}, radius, texel);
    runnel.y = 0.7F * runnel.z * noise.smooth(column + 90, 2 * place.y);
    return {runnel, Random(13, static_cast<int>(place.x)).unit()};
}

/// Splashes fall until little is dry, and each notes how much was wet before it. Most are small.
atmos::ByteMap spot_map() {
    constexpr int bits = 8;
    constexpr int side = 1 << bits;
    constexpr std::uint8_t dry = 255;
    std::vector<std::uint8_t> ranks(std::size_t{side} * side, dry);
    Random random(14);
    for (int covered = 0; covered < side * side * 97 / 100;) {
        const glm::vec2 middle = glm::vec2{random.unit(), random.unit()} * float{side};
        const float size = random.unit();
        const float radius = 1.2F + 1.8F * size * size;
        const auto before = static_cast<std::uint8_t>(covered / side);
        for (int i = 0; i < 64; ++i) {
            const glm::ivec2 at = glm::ivec2(middle) + glm::ivec2(i % 8, i / 8) - 3;
            std::uint8_t& rank = ranks[(at.y & (side - 1)) * side + (at.x & (side - 1))];
            if (rank == dry && glm::distance(glm::vec2(at), middle) < radius) {
                rank = before;
                ++covered;
            }
        }
    }
    atmos::ByteMap map;
    map.assign(bits, bits, ranks);
    return map;
}

/// Adds the slopes of every ring at that phase of their cycle to two channels.
void add_rings(Painting& painting, float phase, int channel) {
    constexpr float wavelength = 4.5F;  // Texels.
    const int side = painting.width();
    Random random(15);
    for (int ring = 0; ring < 26; ++ring) {
        const glm::vec2 middle = glm::vec2{random.unit(), random.unit()} * static_cast<float>(side);
        const float age = math::fract(phase + random.unit());
        const float front = 1.5F + age * random.between(9, 15);
        const int reach = static_cast<int>(front) + 1;
        for (int y = -reach; y <= reach; ++y) {
            for (int x = -reach; x <= reach; ++x) {
                const glm::ivec2 at = glm::ivec2(middle) + glm::ivec2(x, y);
                const glm::vec2 way = glm::vec2(at) - middle;
                const float behind = (front - glm::length(way)) / wavelength;
                if (behind > 0 && behind < 2) {
                    const glm::vec2 tilt = way / std::max(glm::length(way), 1.0F) *
                                           (math::sin(wave_cycle * behind) * (1 - behind / 2) * (1 - age));
                    glm::vec4& texel = painting(at.x & (side - 1), at.y & (side - 1));
                    texel[channel] += tilt.x / 2;
                    texel[channel + 1] += tilt.y / 2;
                }
            }
        }
    }
}

DetailMap ripple_page(int page, int pages) {
    Painting painting({128, 128}, glm::vec4(0.5F));
    for (int next = 0; next < 2; ++next) {
        add_rings(painting, static_cast<float>(page + next) / static_cast<float>(pages), 2 * next);
    }
    return DetailMap::filtered(std::move(painting), 4);
}

DetailMap wave_map() {
    constexpr int side = 128;
    std::array<float, side> sines{};
    for (int i = 0; i < side; ++i) {
        sines[i] = math::sin(wave_cycle * static_cast<float>(i) / side);
    }
    Painting painting({side, side}, glm::vec4(0.5F));
    Random random(16);
    for (int wave = 0; wave < 28; ++wave) {
        const int along = 4 + random.below(14);
        const int across = random.below(along + 1) - along / 2;
        const int phase = random.below(side);
        const glm::vec4 tilt(glm::normalize(glm::vec2(along, across)) * 0.05F, 0, 0);
        for (int y = 0; y < side; ++y) {
            for (int x = 0; x < side; ++x) {
                painting(x, y) += tilt * sines[(along * x + across * y + phase) & (side - 1)];
            }
        }
    }
    return DetailMap::filtered(std::move(painting), 5);
}

atmos::ByteMap mottle_map() {
    constexpr int bits = 7;
    const Noise noise{.seed = 17, .period = {8, 8}};
    std::vector<std::uint8_t> bytes(1 << (2 * bits));
    for (int i = 0; i < std::ssize(bytes); ++i) {
        const glm::vec2 place = glm::vec2(i % (1 << bits), i >> bits) / 16.0F;
        bytes[i] = to_level(0.5F + noise.fractal(place.x, place.y, 4));
    }
    atmos::ByteMap map;
    map.assign(bits, bits, bytes);
    return map;
}

}  // namespace

WaterMaps::WaterMaps()
    : drops(bead_map(128, drop_texel)),
      streaks(bead_map(256, streak_texel)),
      spots(spot_map()),
      waves(wave_map()),
      mottle(mottle_map()) {
    const auto pages = static_cast<int>(ripples.size());
    for (int page = 0; page < pages; ++page) {
        ripples[page] = ripple_page(page, pages);
    }
}

}  // namespace rr::fx::weather
