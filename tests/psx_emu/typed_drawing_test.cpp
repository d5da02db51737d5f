#include <retroraster/psx/gpu.hpp>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/psx_canvas.hpp"
#include "support/random.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

/// Noise everywhere, so that any page, palette or background has something to show.
Gpu make_gpu_of_noise() {
    Random random(1);
    Gpu gpu({.threads = 1});
    gpu.upload({}, make_image(vram_size, [&](int, int) { return random.bits(); }));
    return gpu;
}

TEST_CASE("typed draws leave the same VRAM as GP0 words written by hand") {
    constexpr TexturePage page{{640, 256}, TextureDepth::bits4, {32, 481}};
    constexpr Vertex a{{0, 0}, {255, 0, 0}, {0, 0}};
    constexpr Vertex b{{64, 4}, {0, 255, 0}, {32, 0}};
    constexpr Vertex c{{-4, 48}, {0, 0, 255}, {0, 32}};
    Gpu typed = make_gpu_of_noise();
    Gpu by_hand = make_gpu_of_noise();
    const auto check_same = [&](const Command auto& command, const Words& words) {
        const Image<Pixel> before = snapshot(typed);
        typed.draw(command);
        by_hand.write_gp0(words);
        CAPTURE(words.back());
        CHECK(snapshot(typed) != before);
        CHECK_SAME_VRAM(snapshot(typed), snapshot(by_hand));
    };
    typed.draw(DrawEnvironment{.area = {16, 8, 116, 108}});
    by_hand.write_gp0(Words{0xe1000600, 0xe3002010, 0xe401ac73, 0xe5004010});

    check_same(Triangle{.vertices = {a, b, c}, .blend = Blend::subtract},
               {0xe1000640, 0x320000ff, 0, 0x00ff00, 0x00040040, 0xff0000, 0x0030fffc});
    check_same(
        Triangle{.vertices = {a, b, c}, .texture = page, .shading = Shading::flat, .blend = Blend::add},
        {0x260000ff, 0, 0x78420000, 0x00040040, 0x003a0020, 0x0030fffc, 0x2000});
    // The textured triangle changed the draw mode, so this line must set it back.
    check_same(Line{.vertices = {a, b}, .blend = Blend::subtract},
               {0xe1000640, 0x520000ff, 0, 0x00ff00, 0x00040040});
    check_same(Sprite{.size = {40, 30}, .texture = page, .uv = {99, 50}, .flip_x = true, .flip_y = true},
               {0xe100361a, 0x64808080, 0, 0x78423263, 0x001e0028});
    check_same(Sprite{.size = {41, 30}, .texture = spare_page, .blend = Blend::add_quarter},
               {0xe100077a, 0x66808080, 0, 0, 0x001e0029});
    // Dither has outlived all those changes of mode.
    check_same(Triangle{.vertices = {a, b, c}}, {0x300000ff, 0, 0x00ff00, 0x00040040, 0xff0000, 0x0030fffc});
    check_same(Copy{{1000, 500, 1040, 520}, {200, 100}}, {0x80000000, 0x01f403e8, 0x006400c8, 0x00140028});
}

TEST_CASE("an ordering table draws what the same commands draw one by one") {
    Random random(2);
    Gpu direct = make_gpu_of_noise();
    Gpu sorted = make_gpu_of_noise();
    OrderingTable table;
    int depth = table.bucket_count();
    const auto add = [&](const Command auto& command) {
        direct.draw(command);
        table.add(--depth, command);
    };
    add(DrawEnvironment{});
    for (int i = 0; i < 200; ++i) {
        const auto area = [&] { return Rect::at({random.between(0, 99), random.between(0, 99)}, {30, 20}); };
        const auto blend = [&] { return static_cast<Blend>(random.between(0, 4)); };
        const auto texture = [&] {
            return random.one_in(2) ? std::optional<TexturePage>()
                                    : TexturePage{{64 * random.between(6, 12), 0}};
        };
        add(Quad{quad_over(area(), neutral, {30, 20}).vertices, texture(), Shading::gouraud, blend()});
        add(Sprite{.position = area().origin(), .size = {9, 9}, .texture = texture(), .blend = blend()});
    }
    sorted.draw(table);
    CHECK_SAME_VRAM(snapshot(sorted), snapshot(direct));
}

TEST_CASE("a fill reaches all of VRAM, though its size fields do not") {
    Gpu gpu = make_gpu_of_noise();
    gpu.draw(Fill{all_vram, grey(80)});
    CHECK_SAME_VRAM(snapshot(gpu), Image<Pixel>(vram_size, grey_level(10)));
}

TEST_CASE("an empty fill, copy, sprite or drawing area changes nothing") {
    Gpu gpu = make_gpu_of_noise();
    const Image<Pixel> before = snapshot(gpu);
    gpu.draw(DrawEnvironment{});
    gpu.draw(Fill{.area = {16, 0, 16, 10}});
    gpu.draw(Copy{{5, 5, 5, 10}, {100, 100}});
    gpu.draw(Sprite{.size = {0, 10}});
    gpu.draw(DrawEnvironment{.area = {}});
    gpu.draw(Sprite{.size = {10, 10}});
    gpu.draw(quad_over(screen));
    CHECK_SAME_VRAM(snapshot(gpu), before);
}

TEST_CASE("typed draws reach every line of an interlaced display") {
    constexpr Rect area{0, 0, 640, 480};
    Gpu gpu({.threads = 1});
    gpu.set_display({.size = area.size()});
    gpu.draw(DrawEnvironment{.area = area});
    gpu.draw(Sprite{.size = area.size()});
    CHECK_SAME_VRAM(snapshot(gpu, area), Image<Pixel>(area.size(), grey_level(16)));
}

TEST_CASE("the GPU reports the display that it was given") {
    Gpu gpu({.threads = 1});
    for (const Display& display :
         {Display{}, Display{{320, 256}, {368, 288}, DisplayDepth::bits24, VideoStandard::pal},
          Display{.size = {640, 480}}, Display{.size = {512, 512}},
          Display{.size = {4, 1}, .enabled = false}}) {
        gpu.set_display(display);
        CHECK(gpu.display() == display);
    }
}

}  // namespace
}  // namespace rr::psx
