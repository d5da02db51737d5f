// What the GPU draws, against laws and against pixel-by-pixel definitions.

#include <doctest/doctest.h>

#include "support/psx_canvas.hpp"
#include "support/psx_streams.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using test::make_noisy_gpu;
using test::Random;
using test::snapshot;
using test::Words;
using test::xy;

Pixel& wrapped(Image<Pixel>& vram, Point at) {
    return vram(at.x % vram_size.width, at.y % vram_size.height);
}

/// Calls `visit(Point)` in scanline order.
void for_each_pixel(const Rect& area, const auto& visit) {
    for (int y = area.top; y < area.bottom; ++y) {
        for (int x = area.left; x < area.right; ++x) {
            visit(Point{x, y});
        }
    }
}

/// Adds one level for each triangle of a mesh over `area`. Its points move by less than a quarter of a cell,
/// so no triangle turns over, and those on the border stay on it.
void draw_jittered_mesh(Gpu& gpu, Random& random, const Rect& area, int cell) {
    const Size cells{area.width() / cell, area.height() / cell};
    const auto jittered = [&](int line, int last) {
        return line * cell +
               (line == 0 || line == last ? 0 : random.between(-(cell - 1) / 4, (cell - 1) / 4));
    };
    const auto points = test::make_image<Point>({cells.width + 1, cells.height + 1}, [&](int x, int y) {
        return area.origin() + Point{jittered(x, cells.width), jittered(y, cells.height)};
    });
    for_each_pixel(Rect::at({}, cells), [&](Point at) {
        // Mirroring a cell changes its diagonal and its winding.
        const Point mirror{random.between(0, 1), random.between(0, 1)};
        Quad quad{.blend = Blend::add};
        for (int i = 0; i < 4; ++i) {
            quad.vertices[i] = {points(at.x + ((i % 2) ^ mirror.x), at.y + ((i / 2) ^ mirror.y)),
                                test::grey(8)};
        }
        gpu.draw(quad);
    });
}

TEST_CASE("a jittered mesh covers each pixel exactly once") {
    constexpr Rect area = Rect::at({13, 7}, {480, 240});
    const auto expected = test::make_image(
        vram_size, [&](int x, int y) { return area.contains(Point{x, y}) ? test::grey_level(1) : 0; });
    Random random(1);
    for (const Isa isa : available_isas()) {
        for (const int cell : {5, 16, 120}) {
            Gpu gpu({.threads = 2, .isa = isa});
            gpu.draw(DrawEnvironment{.area = Rect::at({}, vram_size), .dither = false});
            draw_jittered_mesh(gpu, random, area, cell);
            INFO("cells of ", cell, ", instruction set ", isa);
            CHECK_SAME_VRAM(snapshot(gpu), expected);
        }
    }
}

TEST_CASE("a draw that samples its own pixels equals drawing them one by one in scanline order") {
    Random random(2);
    for (const Isa isa : available_isas()) {
        Gpu whole = make_noisy_gpu({.threads = 1, .isa = isa});
        Gpu one_by_one = make_noisy_gpu();
        for (int round = 0; round < 200; ++round) {
            // Near the left edge, a page at the right edge wraps onto the pixels.
            const Rect area =
                Rect::at({random.between(0, round % 2 == 0 ? 20 : 980), random.between(0, 480)}, {24, 16});
            const Rect middle{area.left + 6, area.top + 6, area.right - 6, area.bottom - 6};
            const test::Layout layout{.canvas = middle, .textures = middle, .palettes = area};
            // A quad is two draws, and lines have no texture.
            Words primitive;
            do {
                primitive = test::random_primitive(random, layout);
            } while (!bit<26>(primitive[0]) || field<29, 3>(primitive[0]) == 2 ||
                     (primitive[0] & 0xE8000000) == 0x28000000);
            const Words settings = test::random_settings(random, layout);

            test::send_whole(whole, {settings, test::drawing_area(area), primitive});
            for_each_pixel(area, [&](Point pixel) {
                test::send_flushing(one_by_one,
                                    {settings, test::drawing_area(Rect::at(pixel, {1, 1})), primitive});
            });
            INFO("round ", round, ", instruction set ", isa);
            REQUIRE_SAME_VRAM(snapshot(whole, area), snapshot(one_by_one, area));
        }
    }
}

/// The texel of a sprite's pixel, as psx-spx defines it. `window` is GP0(E2).
Pixel texel_at(Image<Pixel>& vram, const Sprite& sprite, std::uint32_t window, Point pixel) {
    const auto through_window = [](int coordinate, std::uint32_t bits) {
        const int mask = field<0, 5, int>(bits);
        return (coordinate & 0xFF & ~(mask * 8)) | ((field<10, 5, int>(bits) & mask) * 8);
    };
    const Point step = pixel - sprite.position;
    const int u = through_window(sprite.flip_x ? (sprite.uv.u | 1) - step.x : sprite.uv.u + step.x, window);
    const int v = through_window(sprite.uv.v + (sprite.flip_y ? -step.y : step.y), window >> 5);
    const TexturePage& page = *sprite.texture;
    const int per_word = texels_per_word(page.depth);
    const Pixel word = wrapped(vram, page.origin + Point{u / per_word, v});
    if (page.depth == TextureDepth::bits15) {
        return word;
    }
    const int index = (word >> (u % per_word * 16 / per_word)) % palette_size(page.depth);
    return wrapped(vram, page.clut + Point{index, 0});
}

/// Its palette is in the last rows of VRAM.
Sprite random_sprite(Random& random) {
    const int longest = random.one_in(20) ? 300 : 40;
    return {.position = {random.between(-30, 1020), random.between(-30, 490)},
            .size = {random.between(1, longest), random.between(1, longest)},
            .texture = TexturePage{.origin = {64 * random.between(0, 15), 256 * random.between(0, 1)},
                                   .depth = static_cast<TextureDepth>(random.between(0, 2)),
                                   .clut = {16 * random.between(0, 63), random.between(500, 511)}},
            .uv = {random.bits<std::uint8_t>(), random.bits<std::uint8_t>()},
            .flip_x = random.one_in(4),
            .flip_y = random.one_in(4)};
}

TEST_CASE("sprites equal the same picture drawn texel by texel") {
    constexpr Rect area{0, 0, 1024, 500};
    Random random(3);
    for (const Isa isa : available_isas()) {
        Gpu gpu = make_noisy_gpu({.threads = 2, .isa = isa});
        gpu.write_gp0(test::drawing_area(area));
        Image<Pixel> expected = snapshot(gpu);
        for (int round = 0; round < 600; ++round) {
            const Sprite sprite = random_sprite(random);
            const std::uint32_t window = random.one_in(4) ? field<0, 20>(random.bits()) : 0;
            gpu.write_gp0(0xE2000000 | window);
            gpu.draw(sprite);
            for_each_pixel(intersection(Rect::at(sprite.position, sprite.size), area), [&](Point pixel) {
                if (const Pixel texel = texel_at(expected, sprite, window, pixel); texel != 0) {
                    expected(pixel.x, pixel.y) = texel;
                }
            });
        }
        INFO("instruction set ", isa);
        CHECK_SAME_VRAM(snapshot(gpu), expected);
    }
}

/// A GPU of noise with random mask settings, and beside it what its VRAM should be.
struct TransferModel {
    Random random{4};
    Gpu gpu = make_noisy_gpu();
    Image<Pixel> vram = snapshot(gpu);
    MaskSettings mask;

    /// Often over the edges of VRAM.
    Rect next_area() {
        mask = {random.one_in(2), random.one_in(2)};
        gpu.draw(mask);
        return Rect::at({random.between(990, 1040) % 1024, random.between(495, 520) % 512},
                        {random.between(1, 40), random.between(1, 20)});
    }
    void store(Point at, Pixel pixel) {
        if (!mask.check || (wrapped(vram, at) & mask_bit) == 0) {
            wrapped(vram, at) = static_cast<Pixel>(pixel | (mask.set ? mask_bit : 0));
        }
    }
};

TEST_CASE_FIXTURE(TransferModel, "uploads wrap round VRAM and obey the mask settings") {
    for (int round = 0; round < 30; ++round) {
        const Rect area = next_area();
        gpu.write_gp0(Words{0xA0000000, xy(area.left, area.top), xy(area.width(), area.height())});
        std::uint32_t word = 0;
        int count = 0;
        for_each_pixel(area, [&](Point at) {
            if (count++ % 2 == 0) {
                word = random.bits();
                gpu.write_gp0(word);
            }
            store(at, static_cast<Pixel>(word));
            word >>= 16;
        });
        REQUIRE_SAME_VRAM(snapshot(gpu), vram);
    }
}

TEST_CASE_FIXTURE(TransferModel,
                  "copies go row by row, each read whole, and wrap and obey the mask settings") {
    for (int round = 0; round < 30; ++round) {
        const Rect source = next_area();
        const Point destination = next_area().origin();
        gpu.draw(Copy{source, destination});
        for (int y = 0; y < source.height(); ++y) {
            const auto row = test::make_image({source.width(), 1}, [&](int x, int) {
                return wrapped(vram, source.origin() + Point{x, y});
            });
            for (int x = 0; x < source.width(); ++x) {
                store(destination + Point{x, y}, row(x, 0));
            }
        }
        REQUIRE_SAME_VRAM(snapshot(gpu), vram);
    }
}

TEST_CASE_FIXTURE(TransferModel, "fills go by columns of 16, wrap, and ignore the mask and drawing area") {
    gpu.write_gp0(test::drawing_area({5, 5, 6, 6}));
    for (int round = 0; round < 30; ++round) {
        const Rect area = next_area();
        const auto color = static_cast<std::uint8_t>(8 * round);
        gpu.write_gp0(Words{0x02000000U | color, xy(area.left, area.top), xy(area.width(), area.height())});
        for_each_pixel(
            Rect::at({area.left / 16 * 16, area.top}, {(area.width() + 15) / 16 * 16, area.height()}),
            [&](Point at) { wrapped(vram, at) = test::levels(round, 0, 0); });
        REQUIRE_SAME_VRAM(snapshot(gpu), vram);
    }
}

TEST_CASE("a palette is read again only when another was named or the cache was cleared") {
    constexpr TexturePage page{.origin = {640, 0}, .depth = TextureDepth::bits4, .clut = {0, 480}};
    Gpu gpu = test::make_canvas();
    int drawn = 0;
    // Texel 0 of the blank page shows the palette's first colour.
    const auto recolor_and_draw = [&](int level) {
        gpu.draw(Fill{Rect::at(page.clut, {16, 1}), test::grey(8 * level)});
        gpu.draw(Sprite{.position = {drawn++, 0}, .size = {1, 1}, .texture = page});
    };
    recolor_and_draw(1);
    recolor_and_draw(2);
    gpu.clear_cache();
    recolor_and_draw(3);
    gpu.write_gp1(0x01000000);
    recolor_and_draw(4);
    gpu.draw(Sprite{.size = {1, 1}, .texture = TexturePage{page.origin, page.depth, {16, 480}}});
    recolor_and_draw(5);

    constexpr std::array levels{1, 1, 3, 4, 5};
    CHECK_SAME_VRAM(snapshot(gpu, {0, 0, 5, 1}),
                    test::make_image({5, 1}, [&](int x, int) { return test::grey_level(levels[x]); }));
}

}  // namespace
}  // namespace rr::psx
