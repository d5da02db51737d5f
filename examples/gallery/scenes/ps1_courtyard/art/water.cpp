// The palette is sixteen loops of sixteen colours. A texel's loop says what it is (deep, bright, foam, a
// falling stream) and its place in the loop says when it shines, so turning every loop makes light travel.

#include <retroraster/kit/noise.hpp>
#include <retroraster/kit/random.hpp>

#include "scenes/ps1_courtyard/art/paintings.hpp"

namespace gallery::courtyard {
namespace {

constexpr int loop_length = 16;
constexpr int pool_loops = 11;
constexpr int stream_loops = 4;
constexpr int empty_loop = pool_loops + stream_loops;

std::uint8_t index_of(int loop, float phase) {
    return static_cast<std::uint8_t>(loop * loop_length + static_cast<int>(math::fract(phase) * loop_length));
}

psx::Pixel loop_color(int loop, float phase) {
    if (loop < pool_loops) {
        const float crest = math::pow(0.5F + 0.5F * math::cos(phase * full_turn), 2);
        const float base = ratio(loop, pool_loops - 1);
        return psx::to_pixel(to_rgb8(gradient({0x123C5C, 0x1F7090, 0x3FA7B8, 0x8CDCD8, 0xF0FFF8},
                                              0.1F + base * 0.55F + crest * (0.14F + base * 0.25F))));
    }
    const float wet = 0.3F + 0.18F * static_cast<float>(loop - pool_loops);
    if (loop == empty_loop || phase > wet) {
        return 0;
    }
    return psx::to_pixel(to_rgb8(gradient({0x3888A8, 0x68C0D0, 0xE0F8F8}, phase / wet)));
}

}  // namespace

rr::Image<std::uint8_t> paint_pool() {
    constexpr int side = 129;
    rr::Image<std::uint8_t> pool({side, side});
    for (int y = 0; y < side; ++y) {
        for (int x = 0; x < side; ++x) {
            const vec2 at = vec2(x, y) / (side / 2.0F) - 1.0F;
            const float swirl = rr::Noise{91}.fractal(at.x * 5, at.y * 5, 2);
            const rr::Noise::Cell cell = rr::Noise{92}.cell(at.x * 6 + swirl, at.y * 6 - swirl);
            const float caustic = math::smoothstep(0.25F, 0, cell.second - cell.nearest);
            const float from_splash = std::abs(glm::length(at) - splash_radius);
            const float foam = math::smoothstep(0.1F, 0, from_splash + swirl * 0.1F);
            const float brightness =
                std::clamp(0.15F + caustic * 0.4F + foam * 0.6F + swirl * 0.3F, 0.0F, 1.0F);
            pool(x, y) = index_of(nearest(brightness * (pool_loops - 1)), from_splash * 5 + swirl * 0.7F);
        }
    }
    return pool;
}

rr::Image<std::uint8_t> paint_falls() {
    rr::Image<std::uint8_t> falls({49, 41});
    for (int x = 0; x < falls.width(); ++x) {
        rr::Random stream(93, x);
        const int loop = std::min(pool_loops + stream.below(2 * stream_loops + 2), empty_loop);
        const float start = stream.unit();
        for (int y = 0; y < falls.height(); ++y) {
            // The square root stretches the drops as they gather speed.
            falls(x, y) = index_of(loop, start + 2.2F * std::sqrt(ratio(y + 2, falls.height())));
        }
    }
    return falls;
}

std::array<psx::Pixel, 256> water_palette(int step) {
    std::array<psx::Pixel, 256> palette{};
    for (int index = 0; index < std::ssize(palette); ++index) {
        palette[index] =
            loop_color(index / loop_length, ratio((index - step) & (loop_length - 1), loop_length));
    }
    return palette;
}

}  // namespace gallery::courtyard
