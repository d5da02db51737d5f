#include <retroraster/psx/gpu.hpp>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/psx_canvas.hpp"
#include "support/random.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr TexturePage paletted{{640, 0}, TextureDepth::bits4, {0, 480}};

/// A GPU with noise in all of VRAM, mask bits included.
Gpu make_used_gpu() {
    Random random(1);
    Gpu gpu = make_canvas();
    gpu.upload({}, make_image(vram_size, [&](int, int) { return random.bits(); }));
    return gpu;
}

/// Ends the recording, and plays it from its bytes on a new GPU, which must end up the same.
void check_replays(Gpu& original) {
    const Recording recording = Recording::parse(original.stop_recording().serialize());
    Gpu copy({.threads = 1});
    Player(recording, copy).play_rest();
    CHECK_SAME_VRAM(snapshot(copy), snapshot(original));
    CHECK(copy.status() == original.status());
    CHECK(copy.display() == original.display());
    CHECK(copy.read() == original.read());
}

TEST_CASE("a recording started mid-stream carries VRAM, the display and every drawing setting") {
    Gpu gpu = make_used_gpu();
    gpu.set_display({.origin = {8, 16}, .size = {512, 256}, .standard = VideoStandard::pal});
    gpu.draw(DrawEnvironment{.area = {10, 20, 90, 70},
                             .offset = Point{-5, 7},
                             .window = {{32, 64}, {16, 32}},
                             .mask = {.set = true, .check = true}});
    const Sprite sprite{.size = {200, 200}, .texture = paletted, .flip_x = true, .blend = Blend::subtract};
    gpu.draw(sprite);
    gpu.draw(Fill{{0, 0, 64, 64}, grey(200)});

    gpu.start_recording();
    gpu.draw(sprite);
    gpu.draw(Fill{{0, 0, 32, 32}, grey(0)});
    gpu.draw(quad_over(screen));
    gpu.vsync();
    check_replays(gpu);
}

TEST_CASE("a recording carries a palette that is only in the cache") {
    for (const TextureDepth depth : {TextureDepth::bits4, TextureDepth::bits8}) {
        Gpu gpu = make_used_gpu();
        const TexturePage page{paletted.origin, depth, paletted.clut};
        const Image<Pixel> picture = draw_texture(gpu, page, {}, {64, 64});
        gpu.draw(Fill{Rect::at(page.clut, {256, 1}), grey(255)});

        gpu.start_recording();
        REQUIRE_SAME_VRAM(draw_texture(gpu, page, {}, {64, 64}), picture);
        check_replays(gpu);
    }
}

TEST_CASE("a recording may start at any word of a command") {
    const Words words{
        0x300000ff, 0x00000000, 0x0000ff00, 0x00040040, 0x00ff0000, 0x00300004,  // A triangle.
        0x5a0000ff, 0x00020002, 0x0000ff00, 0x00020030, 0x00ff0000, 0x00300030,  // A blended polyline,
        0x00ffffff, 0x00300002, 0x55555555,                                      // and its end.
        0xa0000000, 0x00080008, 0x00030003, 0x00020001, 0x00040003, 0x00060005,  // An upload of 3x3,
        0x00080007, 0x00000009,                                                  // and its end.
        0x62404040, 0x00000000, 0x00100010};                                     // A blended sprite.
    for (std::size_t sent = 0; sent < words.size(); ++sent) {
        CAPTURE(sent);
        Gpu gpu = make_canvas();
        gpu.write_gp0(std::span(words).first(sent));
        gpu.start_recording();
        gpu.write_gp0(std::span(words).subspan(sent));
        check_replays(gpu);
    }
}

TEST_CASE("a recording may start and end in the middle of a read") {
    Gpu gpu = make_used_gpu();
    gpu.write_gp0(Words{0xc0000000, 0x00080008, 0x00050005});
    gpu.read();
    gpu.read();
    gpu.start_recording();
    gpu.read();
    check_replays(gpu);
}

TEST_CASE("a recording carries the interlace field") {
    for (const int earlier_frames : {0, 1}) {
        CAPTURE(earlier_frames);
        Gpu gpu = make_canvas();
        gpu.set_display({.size = {640, 480}});
        gpu.write_gp0(0xe1000000);  // Skip the rows of the field on show.
        for (int frame = 0; frame < earlier_frames; ++frame) {
            gpu.vsync();
        }
        gpu.start_recording();
        gpu.draw(Sprite{.size = {8, 8}});
        gpu.vsync();
        gpu.draw(Sprite{.size = {4, 4}, .color = grey(255)});
        check_replays(gpu);
    }
}

TEST_CASE("a recording of typed calls plays back frame by frame") {
    Gpu gpu = make_used_gpu();
    std::vector<Image<Pixel>> frames{snapshot(gpu)};
    gpu.start_recording();
    for (int frame = 0; frame < 3; ++frame) {
        gpu.upload(paletted.clut, Image<Pixel>({16, 1}, grey_level(frame + 1)));
        OrderingTable table;
        table.add(0, Sprite{.position = {frame, 0}, .size = {20, 20}, .texture = paletted});
        table.add(1, Sprite{.size = {40, 40}, .blend = Blend::subtract});
        gpu.draw(table);
        gpu.vsync();
        frames.push_back(snapshot(gpu));
    }
    const Recording recording = gpu.stop_recording();
    CHECK(recording.frame_count() == 3);

    Gpu copy({.threads = 1});
    Player player(recording, copy);
    player.play_setup();
    for (const Image<Pixel>& frame : frames) {
        CHECK_SAME_VRAM(snapshot(copy), frame);
        player.play_frame();
    }
}

TEST_CASE("a recording cannot be stopped before it is started") {
    CHECK_THROWS_AS(static_cast<void>(make_canvas().stop_recording()), Error);
}

}  // namespace
}  // namespace rr::psx
