#include "gx_emu/likeness.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "harness/pictures.hpp"

namespace rr::bench {
namespace {

// Errors are in levels of 255, in a pixel's worst channel.
//
// Arithmetic. GX cuts a coordinate to 1/128 of a texel, which is worth up to 1.5 levels on each axis at the
// scenes' sharpest edges. Filtering truncates, 1; the lit colour is rounded twice, 2; and so is each stage's
// result, 1. That makes 7, and the doubling stage's gain of 1.6 makes it 12.
constexpr int arithmetic_limit = 12;
// Those errors seldom meet, and roundings cancel. What stays is half a level for each truncation. The most
// are in a stack of sprites, where each lasts until 1 / alpha, about 4, more have covered it: 2 levels, and
// 1 for the rest.
constexpr double mean_limit = 3;
// A frame with alpha has 6 bits a channel, whose step of 4 levels is lost on each of two writes.
constexpr int six_bit_limit = 8;
constexpr double six_bit_mean = 2;
// Decisions. A pixel may show another surface altogether if it lies within 1/256 of a pixel of an edge, or
// within a level of the alpha test's threshold. That is about 0.1% of pixels in the worst scene.
constexpr double stray_limit_percent = 0.25;

int distance(Rgba8 a, Rgba8 b) {
    return std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)});
}

/// Where clipping makes corners, the two snap them to different grids, and colour them differently. Only the
/// means of blocks can then agree.
void check_blocks(std::string_view name, const Image<Rgba8>& ours, const Image<Rgba8>& theirs) {
    constexpr int side = 32;
    if (const double mean = block_difference(ours, theirs, side); mean > mean_limit) {
        throw Error(
            fmt::format("{}: the picture is not llvmpipe's, so its time means nothing: blocks of {} pixels "
                        "across are {:.2f} levels off (the limit is {})",
                        name, side, mean, mean_limit));
    }
}

}  // namespace

void check_likeness(std::string_view name, const Scene& scene, const Image<Rgba8>& ours,
                    const PeerPictures& theirs) {
    if (!scene.on_grid) {
        check_blocks(name, ours, theirs.at_centres);
        return;
    }
    const int limit = arithmetic_limit + (scene.keeps_alpha ? six_bit_limit : 0);
    const double allowed_mean = mean_limit + (scene.keeps_alpha ? six_bit_mean : 0);
    double sum = 0;
    double strays = 0;
    for (std::size_t pixel = 0; pixel < scene.size.area(); ++pixel) {
        const Rgba8 color = ours.pixels()[pixel];
        const int error = std::min(distance(color, theirs.at_centres.pixels()[pixel]),
                                   distance(color, theirs.at_coverage_points.pixels()[pixel]));
        sum += error;
        strays += error > limit ? 1 : 0;
    }
    const auto pixels = static_cast<double>(scene.size.area());
    const double mean = sum / pixels;
    const double stray_percent = 100 * strays / pixels;
    if (mean > allowed_mean || stray_percent > stray_limit_percent) {
        throw Error(
            fmt::format("{}: the picture is not llvmpipe's, so its time means nothing: {:.2f}% of pixels are "
                        "more than {} "
                        "levels off (the limit is {}%), and the mean is {:.2f} (the limit is {})",
                        name, stray_percent, limit, stray_limit_percent, mean, allowed_mean));
    }
}

}  // namespace rr::bench
