#include "atmosphere/fog/turbulence.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include <glm/common.hpp>
#include <glm/ext/vector_float3.hpp>
#include <glm/ext/vector_int3.hpp>
#include <glm/geometric.hpp>

#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

namespace rr::fx::atmos {
namespace {

constexpr int eddy_wave_count = 96;
constexpr int eddy_side = Turbulence::side;

/// A sine wave that moves the air across its own direction, and so has no divergence.
struct EddyWave {
    glm::ivec3 cycles{0, 0, 0};  ///< To a tile.
    glm::vec3 velocity{0, 0, 0};
    float phase = 0;  ///< In turns.
};

glm::vec3 eddy_direction(Random& random) {
    for (;;) {
        const glm::vec3 point{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)};
        const float length = glm::length(point);
        if (length > 0.1F && length < 1) {
            return point / length;
        }
    }
}

/// The waves are spread evenly over two and a half octaves, and weaken by Kolmogorov's law.
EddyWave eddy_wave(Random& random, int index) {
    const float frequency = 1.6F * math::exp2(2.5F * static_cast<float>(index) / eddy_wave_count);
    const glm::vec3 cycles = glm::round(eddy_direction(random) * frequency);
    const glm::vec3 across = glm::cross(cycles, eddy_direction(random));
    const float speed = math::pow(frequency, -1.0F / 3);
    return {glm::ivec3(cycles), across * (speed / std::max(glm::length(across), 1e-6F)), random.unit()};
}

void add_eddy_wave(const EddyWave& wave, int axis, std::vector<float>& speeds) {
    // Every row of the tile is one of these, by the phase at its start.
    std::array<float, eddy_side> cycle{};
    std::array<std::array<float, eddy_side>, eddy_side> rows{};
    for (int i = 0; i < eddy_side; ++i) {
        const float turns = static_cast<float>(i) / eddy_side + wave.phase;
        cycle[i] = wave.velocity[axis] * math::sin(2 * std::numbers::pi_v<float> * turns);
    }
    for (int i = 0; i < eddy_side * eddy_side; ++i) {
        rows[i / eddy_side][i % eddy_side] = cycle[(i / eddy_side + i * wave.cycles.x) & (eddy_side - 1)];
    }
    for (int row = 0; row < eddy_side * eddy_side; ++row) {
        const auto& source = rows[(row * wave.cycles.y + row / eddy_side * wave.cycles.z) & (eddy_side - 1)];
        for (int x = 0; x < eddy_side; ++x) {
            speeds[row * eddy_side + x] += source[x];
        }
    }
}

}  // namespace

Turbulence::Turbulence(std::uint32_t seed) {
    Random random(seed, 0x7EDD);
    std::array<EddyWave, eddy_wave_count> waves{};
    float variance = 0;
    for (int i = 0; i < eddy_wave_count; ++i) {
        waves[i] = eddy_wave(random, i);
        variance += glm::dot(waves[i].velocity, waves[i].velocity) / 6;
    }
    const float gain = spread / std::sqrt(variance);
    std::vector<float> speeds(std::size_t{side} * side * side);
    std::vector<std::uint8_t> bytes(speeds.size());
    for (int axis = 0; axis < 3; ++axis) {
        std::ranges::fill(speeds, 0.0F);
        for (const EddyWave& wave : waves) {
            add_eddy_wave(wave, axis, speeds);
        }
        std::ranges::transform(speeds, bytes.begin(), [&](float speed) {
            return static_cast<std::uint8_t>(std::clamp(speed * gain + middle + 0.5F, 0.0F, 255.0F));
        });
        components[axis].assign(side_bits, side_bits, side_bits, bytes);
    }
}

}  // namespace rr::fx::atmos
