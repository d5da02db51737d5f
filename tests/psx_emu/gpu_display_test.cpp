// Scan-out and interlacing.

#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "support/pixel_formats.hpp"
#include "support/psx_canvas.hpp"
#include "support/psx_streams.hpp"

namespace rr::psx {
namespace {

using test::Words;
using test::xy;

Image<Rgba8> expected_picture(Gpu& gpu) {
    const Display display = gpu.display();
    const ImageView<const Pixel> vram = gpu.vram();
    return test::make_image<Rgba8>(display.size, [&](int x, int y) {
        const auto word = [&](int index) {
            return vram((display.origin.x + index) % vram_size.width,
                        (display.origin.y + y) % vram_size.height);
        };
        const auto byte = [&](int index) {
            return static_cast<std::uint8_t>(word(index / 2) >> (index % 2 * 8));
        };
        return display.depth == DisplayDepth::bits15 ? Rgba8::from_rgb(to_rgb(word(x)))
                                                     : Rgba8{byte(3 * x), byte(3 * x + 1), byte(3 * x + 2)};
    });
}

void check_every_format(Gpu& gpu, const Image<Rgba8>& expected) {
    for (const PixelFormat format : test::pixel_formats) {
        const auto scan_out = [&](const PixelBuffer& target) { gpu.scan_out(target); };
        CHECK_MESSAGE(test::writes_exactly(expected, format, scan_out), "format ", format);
    }
}

TEST_CASE("15- and 24-bit pictures are shown in every format and pitch, wrapping round VRAM") {
    for (const Isa isa : available_isas()) {
        CAPTURE(isa);
        Gpu gpu = test::make_noisy_gpu({.threads = 1, .isa = isa});
        for (const DisplayDepth depth : {DisplayDepth::bits15, DisplayDepth::bits24}) {
            for (const Point origin : {Point{0, 0}, {333, 7}, {988, 506}, {970, 506}, {1023, 511}}) {
                gpu.set_display({.origin = origin, .size = {36, 6}, .depth = depth});
                check_every_format(gpu, expected_picture(gpu));
            }
        }
    }
}

TEST_CASE("the largest picture that the registers can ask for is shown") {
    Gpu gpu = test::make_noisy_gpu();
    for (const std::uint32_t word : {0x03000000, 0x0507FFFF, 0x06FFF000, 0x070FFC00, 0x08000037}) {
        gpu.write_gp1(word);
    }
    REQUIRE(gpu.display().size == Size{1024, 2046});
    CHECK_SAME_PIXELS(gpu.scan_out(), expected_picture(gpu));
}

TEST_CASE("a display range that ends before it starts shows no pixels") {
    for (const std::uint32_t backwards : {0x06000FFF, 0x070003FF}) {
        Gpu gpu({.threads = 1});
        gpu.write_gp1(backwards);
        CHECK(gpu.scan_out().pixels().empty());
    }
}

TEST_CASE("a display that is off is black") {
    Gpu gpu = test::make_noisy_gpu();
    gpu.set_display({.size = {36, 6}, .enabled = false});
    check_every_format(gpu, Image<Rgba8>({36, 6}, {0, 0, 0, 255}));
}

TEST_CASE("scan-out finishes the drawing that it shows, even where it wraps") {
    for (const Rect& drawn : {Rect{1008, 508, 1024, 512}, {0, 0, 16, 2}, {32, 1, 48, 2}}) {
        Gpu gpu({.threads = 1});
        gpu.set_display({.origin = {1008, 508}, .size = {36, 6}, .depth = DisplayDepth::bits24});
        gpu.draw(Fill{drawn, {255, 255, 255}});
        const Image<Rgba8> shown = gpu.scan_out();
        CHECK_SAME_PIXELS(shown, expected_picture(gpu));
    }
}

/// Draws `words` over black, and returns a bit for each of the first four rows that it reached.
unsigned rows_drawn(Gpu& gpu, const Words& words) {
    gpu.upload({}, Image<Pixel>({1, 4}));
    gpu.write_gp0(test::drawing_area(test::screen));
    gpu.write_gp0(words);
    unsigned rows = 0;
    for (int y = 0; y < 4; ++y) {
        rows |= gpu.vram()(0, y) != 0 ? 1U << y : 0;
    }
    return rows;
}

const Words white_sprite{0x60FFFFFF, 0, xy(4, 4)};

TEST_CASE("with 480 lines, drawing skips the field on show") {
    const Words fill{0x02FFFFFF, 0, xy(16, 4)};
    const Words triangle{0x20FFFFFF, 0, xy(9, 0), xy(0, 9)};
    const Words line{0x40FFFFFF, 0, xy(0, 3)};
    for (const Isa isa : available_isas()) {
        Gpu gpu({.threads = 1, .isa = isa});
        gpu.set_display({.size = {640, 480}});
        for (const bool shows_odd : {false, true, false}) {
            CHECK(bit<31>(gpu.status()) == shows_odd);
            CHECK(bit<13>(gpu.status()) == shows_odd);
            for (const Words& words : {white_sprite, fill, triangle, line}) {
                CHECK(rows_drawn(gpu, words) == (shows_odd ? 0b0101 : 0b1010));
            }
            gpu.vsync();
        }
    }
}

TEST_CASE("an interlaced display that starts on an odd row shows the other rows first") {
    Gpu gpu({.threads = 1});
    gpu.set_display({.origin = {0, 1}, .size = {640, 480}});
    CHECK(rows_drawn(gpu, white_sprite) == 0b0101);
}

TEST_CASE("every row is drawn with 240 lines, or if drawing to the display is allowed") {
    Gpu gpu({.threads = 1});
    gpu.write_gp1(0x08000020);
    CHECK(rows_drawn(gpu, white_sprite) == 0b1111);
    gpu.write_gp1(0x08000024);
    gpu.write_gp0(0xE1000400);
    CHECK(rows_drawn(gpu, white_sprite) == 0b1111);
}

TEST_CASE("queued drawing keeps the rows that it was sent for") {
    Gpu gpu({.threads = 1});
    gpu.set_display({.size = {640, 480}});
    CHECK(rows_drawn(gpu, {0x60FFFFFF, 0, xy(4, 2), 0xE1000400, 0x60FFFFFF, xy(0, 2), xy(4, 2)}) == 0b1110);
}

}  // namespace
}  // namespace rr::psx
