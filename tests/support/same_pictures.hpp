#pragma once

// CHECK_SAME_PIXELS for what the consoles hold.

#include <algorithm>
#include <cstdint>

#include <retroraster/psx/vram.hpp>
#include <retroraster/testing/doctest.hpp>

/// For two images of psx::Pixel, in all 16 bits.
#define CHECK_SAME_VRAM(actual, expected) \
    CHECK_SAME_PIXELS(rr::test::vram_picture(actual), rr::test::vram_picture(expected))
#define REQUIRE_SAME_VRAM(actual, expected) \
    REQUIRE_SAME_PIXELS(rr::test::vram_picture(actual), rr::test::vram_picture(expected))

/// For two GxPictures, in colour, alpha and depth.
#define CHECK_SAME_EFB(actual, expected) RR_SAME_EFB(CHECK_SAME_PIXELS, actual, expected)
#define REQUIRE_SAME_EFB(actual, expected) RR_SAME_EFB(REQUIRE_SAME_PIXELS, actual, expected)

#define RR_SAME_EFB(same_pixels, actual, expected)                      \
    do {                                                                \
        const auto& actual_efb = (actual);                              \
        const auto& expected_efb = (expected);                          \
        same_pixels(actual_efb.colors, expected_efb.colors);            \
        if (actual_efb.depths != expected_efb.depths) {                 \
            INFO("in the depths, whose bytes are red, green and blue"); \
            same_pixels(rr::test::depth_picture(actual_efb.depths),     \
                        rr::test::depth_picture(expected_efb.depths));  \
        }                                                               \
    } while (false)

namespace rr::test {

/// Lets `share` of a picture's pixels be more than `levels` off in red, green or blue.
inline PixelTolerance color_tolerance(int levels, double share, Size size) {
    return {.levels = levels,
            .pixels = static_cast<std::int64_t>(share * static_cast<double>(size.area())),
            .ignore_alpha = true};
}

/// A set mask bit takes one from alpha.
inline Image<Rgba8> vram_picture(ImageView<const psx::Pixel> vram) {
    Image<Rgba8> picture(vram.size());
    for (int y = 0; y < vram.height(); ++y) {
        std::ranges::transform(vram.row(y), picture.view().row(y).begin(), [](psx::Pixel pixel) {
            return Rgba8::from_rgb(psx::to_rgb(pixel), (pixel & psx::mask_bit) != 0 ? 254 : 255);
        });
    }
    return picture;
}

/// A depth has 24 bits. Any above them are taken from alpha.
inline Image<Rgba8> depth_picture(const Image<std::uint32_t>& depths) {
    Image<Rgba8> picture(depths.size());
    std::ranges::transform(depths.pixels(), picture.pixels().begin(), [](std::uint32_t depth) {
        return Rgba8::from_hex(depth, static_cast<std::uint8_t>(~depth >> 24));
    });
    return picture;
}

}  // namespace rr::test
