// Perlin's gradient noise and Worley's cellular noise, on a lattice of hashed points.

#include <retroraster/kit/noise.hpp>

#include <cmath>

#include <retroraster/fail.hpp>
#include <retroraster/kit/math.hpp>
#include <retroraster/kit/random.hpp>

namespace rr {
namespace {

constexpr int max_octaves = 16;
/// Past this a float has no fraction left, so a lattice that long is as good as endless.
constexpr int longest_period = 1 << 24;

/// A coordinate as a lattice line and the distance past it.
struct Split {
    explicit Split(float coordinate) {
        const float sane = std::isfinite(coordinate) ? coordinate : 0;
        const float whole = std::floor(sane);
        line = static_cast<int>(std::abs(whole) < longest_period ? whole : 0);
        rest = sane - whole;
    }
    int line;
    float rest;
};

int wrap(int line, int period) {
    if (period <= 0) {
        return line;
    }
    const int rest = line % period;
    return rest < 0 ? rest + period : rest;
}

Random lattice_point(const Noise& noise, int x, int y) {
    return {noise.seed, wrap(x, noise.period.width), wrap(y, noise.period.height)};
}

/// Eases from 0 to 1 with no jump in slope or curvature.
float fade(float t) {
    return t * t * t * (t * (t * 6 - 15) + 10);
}

int doubled(int period) {
    return period > 0 && period < longest_period ? period * 2 : 0;
}

}  // namespace

float Noise::smooth(float x, float y) const {
    const Split across(x);
    const Split down(y);
    const auto ramp = [&](int right, int below) {
        Random corner = lattice_point(*this, across.line + right, down.line + below);
        const float slope_x = corner.between(-1, 1);
        const float slope_y = corner.between(-1, 1);
        return slope_x * (across.rest - static_cast<float>(right)) +
               slope_y * (down.rest - static_cast<float>(below));
    };
    const float blend = fade(across.rest);
    return math::lerp(math::lerp(ramp(0, 0), ramp(1, 0), blend), math::lerp(ramp(0, 1), ramp(1, 1), blend),
                      fade(down.rest));
}

float Noise::fractal(float x, float y, int octaves) const {
    if (octaves < 1 || octaves > max_octaves) {
        fail("noise cannot have {} octaves; use 1 to {}", octaves, max_octaves);
    }
    Noise layer = *this;
    float frequency = 1;
    float total = 0;
    float weights = 0;
    for (int octave = 0; octave < octaves; ++octave) {
        total += layer.smooth(x * frequency, y * frequency) / frequency;
        weights += 1 / frequency;
        frequency *= 2;
        layer = {layer.seed + 1, {doubled(layer.period.width), doubled(layer.period.height)}};
    }
    return total / weights;
}

float Noise::tiled(float u, float v, int octaves) const {
    return fractal(u * static_cast<float>(period.width), v * static_cast<float>(period.height), octaves);
}

Noise::Cell Noise::cell(float x, float y) const {
    // Sites keep off their squares' edges, so that the nearest is among the nine squares around.
    constexpr float margin = 0.15F;
    constexpr float far_away = 4;
    const Split across(x);
    const Split down(y);
    Cell found{far_away, far_away};
    for (int row = -1; row <= 1; ++row) {
        for (int column = -1; column <= 1; ++column) {
            Random site = lattice_point(*this, across.line + column, down.line + row);
            const float dx = static_cast<float>(column) + site.between(margin, 1 - margin) - across.rest;
            const float dy = static_cast<float>(row) + site.between(margin, 1 - margin) - down.rest;
            const float distance = std::sqrt(dx * dx + dy * dy);
            if (distance < found.nearest) {
                found = {distance, found.nearest, site.next()};
            } else if (distance < found.second) {
                found.second = distance;
            }
        }
    }
    return found;
}

}  // namespace rr
