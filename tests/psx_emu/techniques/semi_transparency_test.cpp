#include <algorithm>
#include <array>

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr std::array modes{Blend::average, Blend::add, Blend::subtract, Blend::add_quarter};
/// Every level of the background across, and every level of the foreground down.
constexpr Rect swatches{0, 0, 32, 32};

int blended(Blend mode, int back, int front) {
    switch (mode) {
    case Blend::average:
        return (back + front) / 2;
    case Blend::add:
        return std::min(back + front, 31);
    case Blend::subtract:
        return std::max(back - front, 0);
    default:
        return std::min(back + front / 4, 31);
    }
}

/// The channels differ, so that a carry from one into the next would show.
constexpr std::array<int, 3> channels(int level) {
    return {level, 31 - level, (level * 7 + 3) % 32};
}

constexpr Pixel color_of(int level) {
    const auto [r, g, b] = channels(level);
    return levels(r, g, b);
}

Pixel blended_pixel(Blend mode, int back, int front) {
    const auto channel = [&](int i) { return blended(mode, channels(back)[i], channels(front)[i]); };
    return levels(channel(0), channel(1), channel(2));
}

Gpu make_background() {
    Gpu gpu = make_canvas();
    gpu.upload({}, make_image(swatches.size(), [](int x, int) { return color_of(x); }));
    return gpu;
}

TEST_CASE("semi-transparency: each mode gives the exact 5-bit result for every pair of levels") {
    for (const Blend mode : modes) {
        CAPTURE(static_cast<int>(mode));
        Gpu gpu = make_background();
        for (int y = 0; y < swatches.bottom; ++y) {
            const auto [r, g, b] = channels(y);
            const Rgb8 color = Rgb8::from_hex((r << 19) | (g << 11) | (b << 3));
            Quad row = quad_over({0, y, swatches.right, y + 1}, color);
            row.blend = mode;
            gpu.draw(row);
        }
        CHECK_SAME_VRAM(snapshot(gpu, swatches),
                        make_image(swatches.size(), [&](int x, int y) { return blended_pixel(mode, x, y); }));
    }
}

TEST_CASE("semi-transparency: texels blend only with the mask bit set") {
    const auto blends = [](int x, int y) { return (x + y) % 3 != 0; };
    for (const Blend mode : modes) {
        CAPTURE(static_cast<int>(mode));
        Gpu gpu = make_background();
        gpu.upload(spare_page.origin, make_image(swatches.size(), [&](int u, int v) {
                       return color_of(v) | (blends(u, v) ? mask_bit : 0);
                   }));
        gpu.draw(Sprite{.size = swatches.size(), .texture = spare_page, .blend = mode});
        CHECK_SAME_VRAM(snapshot(gpu, swatches), make_image(swatches.size(), [&](int x, int y) {
                            return blends(x, y) ? blended_pixel(mode, x, y) | mask_bit : color_of(y);
                        }));
    }
}

TEST_CASE("semi-transparency: the mask bit protects pixels") {
    constexpr Rect shielded{4, 4, 12, 20};
    Gpu gpu = make_canvas({.dither = false, .mask = {.set = true}});
    gpu.draw(quad_over(shielded, grey(80)));
    gpu.draw(MaskSettings{.check = true});
    const Sprite glow{.size = swatches.size(), .color = grey(24), .blend = Blend::add};
    gpu.draw(glow);
    CHECK_SAME_VRAM(snapshot(gpu, swatches), make_image(swatches.size(), [&](int x, int y) {
                        return shielded.contains(Point{x, y}) ? grey_level(10) | mask_bit : grey_level(3);
                    }));

    gpu.draw(MaskSettings{});
    gpu.draw(glow);
    CHECK(gpu.vram()(shielded.left, shielded.top) == grey_level(13));
}

}  // namespace
}  // namespace rr::psx
