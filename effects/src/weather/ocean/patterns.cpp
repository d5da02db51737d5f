#include "weather/ocean/patterns.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/noise.hpp>

namespace rr::fx::weather::ocean {
namespace {

/// `paint` gets a place from 0 to 1.
void paint_field(Field& field, int side, const auto& paint) {
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            field.row(y)[x] = paint(glm::vec2(x, y) / static_cast<float>(side));
        }
    }
}

float tiling_noise(std::uint32_t seed, glm::vec2 place, int features, int octaves) {
    const glm::vec2 at = place * static_cast<float>(features) + 0.37F;
    return Noise{seed, {features, features}}.fractal(at.x, at.y, octaves);
}

Noise::Cell wavy_cell(std::uint32_t seed, glm::vec2 place, int cells) {
    const glm::vec2 bend(tiling_noise(seed + 1, place, cells, 1), tiling_noise(seed + 2, place, cells, 1));
    const glm::vec2 at = place * static_cast<float>(cells) + 0.55F * bend;
    return Noise{seed, {cells, cells}}.cell(at.x, at.y);
}

/// How far a place is into one of the holes, which are rounded and of many sizes.
float foam_hole(std::uint32_t seed, glm::vec2 place, int cells) {
    const Noise::Cell cell = wavy_cell(seed, place, cells);
    const float size = 0.45F + 0.55F * static_cast<float>(cell.id & 255) / 255;
    return std::sqrt(cell.second - cell.nearest) * (1 - 0.6F * cell.nearest) * size;
}

/// Replaces each value by its rank, so that a threshold covers just its share.
void spread_evenly(Field& field, int side) {
    std::vector<float> sorted;
    for (int y = 0; y < side; ++y) {
        sorted.insert(sorted.end(), field.row(y), field.row(y) + side);
    }
    std::ranges::sort(sorted);
    for (int y = 0; y < side; ++y) {
        for (float& value : std::span(field.row(y), side)) {
            value = 255 * static_cast<float>(std::ranges::lower_bound(sorted, value) - sorted.begin()) /
                    static_cast<float>(sorted.size());
        }
    }
}

}  // namespace

Patterns::Patterns(std::uint32_t seed, const WaveKernels& kernels) {
    Channels channels = channels_of_side(lace.side());
    for (std::uint32_t channel = 0; channel < channels.size(); ++channel) {
        paint_field(channels[channel], noise.side(), [&](glm::vec2 place) {
            return level_byte + 190 * tiling_noise(4 * seed + channel, place, 8, channel < 2 ? 2 : 1);
        });
    }
    kernels.pack(channels, noise);

    // Foam thins from the middles of its bubbles' rafts, and lasts along their borders.
    paint_field(channels[0], lace.side(), [](glm::vec2 place) {
        return std::max(foam_hole(40, place, 8), 0.75F * foam_hole(46, place, 19)) +
               0.3F * tiling_noise(44, place, 4, 2) + 0.16F * tiling_noise(45, place, 47, 1);
    });
    spread_evenly(channels[0], lace.side());
    kernels.pack(channels, lace);

    paint_field(channels[0], caustics.side(), [](glm::vec2 place) {
        const Noise::Cell cell = wavy_cell(50, place, 9);
        return 255 * math::exp(-5.5F * (cell.second - cell.nearest));
    });
    kernels.pack(channels, caustics);
}

}  // namespace rr::fx::weather::ocean
