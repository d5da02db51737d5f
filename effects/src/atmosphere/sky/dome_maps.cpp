#include "atmosphere/sky/dome_maps.hpp"

#include <algorithm>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::atmos {
namespace {

/// `shade` takes coordinates from 0 to 1, and gives a value from 0 to 1.
template <typename Shade>
void paint_dome_map(ByteMap& map, int width_bits, int height_bits, const Shade& shade) {
    const int width = 1 << width_bits;
    const int height = 1 << height_bits;
    std::vector<std::uint8_t> bytes(static_cast<std::size_t>(width) * height);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            const float value = shade(static_cast<float>(x) / static_cast<float>(width),
                                      static_cast<float>(y) / static_cast<float>(height));
            bytes[y * width + x] = static_cast<std::uint8_t>(std::clamp(value * 256, 0.0F, 255.0F));
        }
    }
    map.assign(width_bits, height_bits, bytes);
}

/// About normal, with a deviation of 1.
float bell_draw(Random& random) {
    float sum = 0;
    for (int i = 0; i < 3; ++i) {
        sum += random.between(-1, 1);
    }
    return sum;
}

/// Ice that has fallen from tufts and been drawn out by the wind, on a square that wraps.
class IceTrails {
public:
    static constexpr int bits = 10;
    static constexpr int side = 1 << bits;

    /// A mare's tail: fibres that leave one head, hook round, and fan out downwind.
    void add_tuft(std::uint32_t seed, Random& random) {
        const glm::vec2 head{random.unit(), random.unit()};
        if (Noise{seed, {3, 4}}.tiled(head.x, head.y, 2) < random.between(-0.3F, 0.25F)) {
            return;
        }
        const float heading = 0.5F + 0.9F * Noise{seed + 1, {2, 3}}.tiled(head.x, head.y, 2);
        const float size = random.between(0.5F, 1.35F);
        const float length = 230 * size * size;
        const float hook = random.between(-0.3F, 2.2F);
        const float sway = random.between(-0.5F, 0.5F);
        const float strength = random.between(0.25F, 1);
        const glm::vec2 spread{random.between(10, 34) * size, random.between(3, 10) * size};
        for (int bundle = 0; bundle < 7; ++bundle) {
            const glm::vec2 root =
                head * static_cast<float>(side) + glm::vec2{bell_draw(random), bell_draw(random)} * spread;
            const float fan = 0.1F * bell_draw(random);
            for (int fibre = 0; fibre < 9; ++fibre) {
                add_fibre({.start = root + glm::vec2{bell_draw(random), bell_draw(random)} * 2.2F,
                           .heading = heading + fan + 0.035F * bell_draw(random),
                           .hook = hook * random.between(0.8F, 1.2F),
                           .sway = sway,
                           .length = length * random.between(0.3F, 1),
                           .span = length,
                           .strength = strength * random.between(0.02F, 0.15F)});
            }
        }
    }

    [[nodiscard]] float at(int x, int y) const { return ice_[index_of(x, y)]; }

    /// A box `2 * reach + 1` wide, each way.
    void blur(int reach) {
        std::vector<float> turned(ice_.size());
        for (int pass = 0; pass < 2; ++pass) {
            for (int y = 0; y < side; ++y) {
                float sum = 0;
                for (int x = -reach; x < reach; ++x) {
                    sum += at(x, y);
                }
                for (int x = 0; x < side; ++x) {
                    sum += at(x + reach, y);
                    turned[index_of(y, x)] = sum / static_cast<float>(2 * reach + 1);
                    sum -= at(x - reach, y);
                }
            }
            ice_.swap(turned);
        }
    }

private:
    struct Fibre {
        glm::vec2 start;
        float heading;  ///< Radians, as are the turn at its head and the bend along its tail.
        float hook;
        float sway;
        float length;
        float span;  ///< The length over which it turns and bends.
        float strength;
    };

    static std::size_t index_of(int x, int y) { return (y & (side - 1)) * side + (x & (side - 1)); }

    void add_fibre(const Fibre& fibre) {
        glm::vec2 place = fibre.start + static_cast<float>(side);
        glm::vec2 step{0, 0};
        for (int taken = 0; taken < static_cast<int>(fibre.length); ++taken) {
            const auto along = static_cast<float>(taken);
            if (taken % 4 == 0) {
                const float unwound = 1 + 7 * along / fibre.span;
                const float angle =
                    fibre.heading + fibre.hook / (unwound * unwound) + fibre.sway * along / fibre.span;
                step = {math::cos(angle), math::sin(angle)};
            }
            place += step;
            const float ice = fibre.strength * std::min(along / 16, 1.0F) * (1 - along / fibre.length);
            const glm::ivec2 cell(place);
            const glm::vec2 part = place - glm::vec2(cell);
            ice_[index_of(cell.x, cell.y)] += ice * (1 - part.x) * (1 - part.y);
            ice_[index_of(cell.x + 1, cell.y)] += ice * part.x * (1 - part.y);
            ice_[index_of(cell.x, cell.y + 1)] += ice * (1 - part.x) * part.y;
            ice_[index_of(cell.x + 1, cell.y + 1)] += ice * part.x * part.y;
        }
    }

    std::vector<float> ice_ = std::vector<float>(std::size_t{side} * side);
};

void paint_streaks(std::uint32_t seed, ByteMap& streaks, ByteMap& far_streaks) {
    IceTrails trails;
    Random random(seed, 1);
    for (int tuft = 0; tuft < 330; ++tuft) {
        trails.add_tuft(seed, random);
    }
    IceTrails soft = trails;
    soft.blur(2);
    IceTrails veil = soft;
    veil.blur(14);
    const auto paint = [&](ByteMap& map, int bits, const IceTrails& fibres) {
        paint_dome_map(map, bits, bits, [&](float x, float y) {
            const glm::ivec2 at(glm::vec2(x, y) * static_cast<float>(IceTrails::side));
            const float ice =
                0.4F * fibres.at(at.x, at.y) + 0.25F * soft.at(at.x, at.y) + 0.4F * veil.at(at.x, at.y);
            return ice / (ice + 0.45F);
        });
    };
    paint(streaks, IceTrails::bits, trails);
    paint(far_streaks, IceTrails::bits - 2, soft);
}

/// Long, level sheets that lie closer together towards the horizon.
float bank_thickness(std::uint32_t seed, float x, float y) {
    const float tilted = std::sqrt(y + 0.03F) + 0.07F * Noise{seed + 2, {14, 2}}.tiled(x, y, 1);
    const float sheets = Noise{seed + 3, {17, 9}}.tiled(x, tilted, 4);
    const float patches = Noise{seed + 4, {7, 2}}.tiled(x, y, 1);
    return (0.3F + 1.1F * sheets + 0.4F * patches) * math::smoothstep(0, 0.08F, y) *
           math::smoothstep(0.97F, 0.3F, y);
}

float moon_brightness(std::uint32_t seed, float x, float y) {
    const Noise noise{seed + 5};
    // Most of the maria lie to one side, as ours do.
    const float lowness =
        noise.fractal(3.6F * x, 3.6F * y, 4) + 0.3F - 0.85F * glm::length(glm::vec2(x - 0.42F, y - 0.6F));
    const float crater = math::smoothstep(0.2F, 0, noise.cell(6 * x, 6 * y).nearest);
    return 0.84F - 0.42F * math::smoothstep(-0.03F, 0.12F, lowness) +
           0.1F * noise.fractal(14 * x, 14 * y, 2) + 0.16F * crater;
}

float milky_way_brightness(std::uint32_t seed, float x, float y) {
    const float latitude = 2 * y - 1;
    const float core = math::smoothstep(0.3F, 0, std::abs(x - 0.5F));
    const float band = math::smoothstep(0.6F + 0.35F * core, -0.1F, std::abs(latitude));
    const float clumps = 0.75F + 0.9F * Noise{seed + 6, {24, 4}}.tiled(x, y, 4);
    const float rift = std::abs(latitude + 0.35F * Noise{seed + 7, {18, 4}}.tiled(x, y, 4));
    return band * band * clumps * (0.45F + 0.55F * core) *
           (1 - (0.35F + 0.45F * core) * math::smoothstep(0.16F, 0.01F, rift));
}

std::vector<Star> scatter_stars(std::uint32_t seed) {
    Random random(seed, 2);
    std::vector<Star> stars(7000);
    for (std::size_t rank = 0; rank < stars.size(); ++rank) {
        const float angle = random.between(0, 6.2831853F);
        // The fainter are farther, so more of them lie in the galaxy's plane.
        const float latitude =
            rank > 800 && rank % 3 == 0 ? 0.12F * bell_draw(random) : random.between(-1, 1);
        const float level = std::sqrt(1 - latitude * latitude);
        const float warmth = random.unit();
        const glm::vec3 tint =
            glm::mix(glm::vec3(0.68F, 0.82F, 1.2F), glm::vec3(1.25F, 0.85F, 0.55F), warmth * warmth);
        stars[rank] = {{level * math::cos(angle), latitude, level * math::sin(angle)},
                       tint * math::pow(1 + static_cast<float>(rank) / 6, -0.72F)};
    }
    return stars;
}

}  // namespace

DomeMaps::DomeMaps(const Workers& workers, std::uint32_t seed) : stars(scatter_stars(seed)) {
    workers.scheduler.for_each(2, true, [&](int task, int) {
        if (task == 0) {
            paint_streaks(seed, streaks, far_streaks);
            return;
        }
        paint_dome_map(banks, 9, 7, [&](float x, float y) { return bank_thickness(seed, x, y); });
        paint_dome_map(moon, 6, 6, [&](float x, float y) { return moon_brightness(seed, x, y); });
        paint_dome_map(milky_way, 9, 6, [&](float x, float y) { return milky_way_brightness(seed, x, y); });
    });
}

}  // namespace rr::fx::atmos
