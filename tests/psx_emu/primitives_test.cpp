#include <retroraster/psx/primitives.hpp>

#include <limits>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/errors.hpp"

namespace rr::psx::encoding {
namespace {

using namespace rr::test;

constexpr TexturePage page{.origin = {192, 256}, .depth = TextureDepth::bits8, .clut = {32, 481}};
constexpr Vertex a{{1, 2}, {0x11, 0x12, 0x13}, {0x14, 0x15}};
constexpr Vertex b{{-3, 4}, {0x21, 0x22, 0x23}, {0x24, 0x25}};
constexpr Vertex c{{1023, -1024}, {0x31, 0x32, 0x33}, {0x34, 0x35}};
constexpr Vertex d{{7, 8}, {0x41, 0x42, 0x43}, {0x44, 0x45}};
constexpr int most = std::numeric_limits<int>::max();
constexpr int least = std::numeric_limits<int>::min();

Words words_of(const Command auto& command) {
    const Packet packet = encode(command);
    return {packet.words().begin(), packet.words().end()};
}

/// The mask, then the value.
Words mode_of(const Command auto& command) {
    const ModeBits mode = encode(command).mode();
    return {mode.mask, mode.value};
}

TEST_CASE("a polygon's words follow its shading, texture and blend") {
    CHECK(words_of(Triangle{.vertices = {a, b, c}, .shading = Shading::flat}) ==
          Words{0x20131211, 0x00020001, 0x0004fffd, 0xfc0003ff});
    CHECK(words_of(Triangle{.vertices = {a, b, c}, .blend = Blend::add}) ==
          Words{0x32131211, 0x00020001, 0x00232221, 0x0004fffd, 0x00333231, 0xfc0003ff});
    CHECK(words_of(Triangle{.vertices = {a, b, c}, .texture = page, .shading = Shading::raw_texture}) ==
          Words{0x25131211, 0x00020001, 0x78421514, 0x0004fffd, 0x00932524, 0xfc0003ff, 0x00003534});
    CHECK(words_of(Quad{.vertices = {a, b, c, d}, .texture = page, .blend = Blend::subtract}) ==
          Words{0x3e131211, 0x00020001, 0x78421514, 0x00232221, 0x0004fffd, 0x00d32524, 0x00333231,
                0xfc0003ff, 0x00003534, 0x00434241, 0x00080007, 0x00004544});
}

TEST_CASE("without a texture, raw shading is flat") {
    CHECK(words_of(Quad{.vertices = {a, b, c, d}, .shading = Shading::raw_texture}) ==
          words_of(Quad{.vertices = {a, b, c, d}, .shading = Shading::flat}));
}

TEST_CASE("sprites and lines have the hardware's layout") {
    CHECK(words_of(Sprite{.position = {-1, 5}, .size = {1023, 511}, .color = a.color}) ==
          Words{0x60131211, 0x0005ffff, 0x01ff03ff});
    CHECK(words_of(Sprite{.size = {3, 4}, .texture = page, .uv = {9, 10}, .blend = Blend::add}) ==
          Words{0x66808080, 0, 0x78420a09, 0x00040003});
    CHECK(words_of(Line{.vertices = {a, b}}) == Words{0x50131211, 0x00020001, 0x00232221, 0x0004fffd});
    CHECK(words_of(Line{.vertices = {a, {b.position, a.color}}, .blend = Blend::add}) ==
          Words{0x42131211, 0x00020001, 0x0004fffd});
}

TEST_CASE("a packet states just the draw mode bits that it relies on") {
    CHECK(mode_of(Triangle{}) == Words{0, 0});
    CHECK(mode_of(Triangle{.texture = page, .blend = Blend::add}) == Words{0, 0});
    CHECK(mode_of(Quad{.blend = Blend::subtract}) == Words{0x60, 0x40});
    CHECK(mode_of(Line{.blend = Blend::add_quarter}) == Words{0x60, 0x60});
    CHECK(mode_of(Sprite{.flip_x = true, .blend = Blend::average}) == Words{0x60, 0});
    CHECK(mode_of(Sprite{.texture = page, .flip_x = true}) == Words{0x399f, 0x1093});
    CHECK(mode_of(Sprite{.texture = page, .flip_y = true, .blend = Blend::add}) == Words{0x39ff, 0x20b3});
}

TEST_CASE("a primitive with a position out of range is dropped, not wrapped") {
    for (const int outside : {1024, -1025, 2048, 65536, most, least}) {
        for (const Point position : {Point{outside, 0}, Point{0, outside}}) {
            CAPTURE(outside);
            CHECK(words_of(Triangle{.vertices = {a, {position}, b}}).empty());
            CHECK(words_of(Quad{.vertices = {a, b, d, {position}}, .texture = page}).empty());
            CHECK(words_of(Line{.vertices = {Vertex{position}, a}}).empty());
            CHECK(words_of(Sprite{.position = position, .size = {8, 8}}).empty());
        }
    }
}

TEST_CASE("a draw environment sets all six registers, and draws on every line") {
    CHECK(words_of(DrawEnvironment{.area = {320, 256, 640, 496}}) ==
          Words{0xe1000600, 0xe2000000, 0xe3040140, 0xe407be7f, 0xe5080140, 0xe6000000});
    CHECK(words_of(DrawEnvironment{.area = {0, 0, 1024, 512},
                                   .offset = Point{-1, -1024},
                                   .dither = false,
                                   .window = {{64, 8}, {32, 8}},
                                   .mask = {.check = true}}) ==
          Words{0xe1000400, 0xe200a3fc, 0xe3000000, 0xe407ffff, 0xe52007ff, 0xe6000002});
}

TEST_CASE("fills and copies have the hardware's layout") {
    CHECK(words_of(Fill{{16, 3, 48, 10}, a.color}) == Words{0x02131211, 0x00030010, 0x00070020});
    CHECK(words_of(Copy{{1, 2, 4, 6}, {7, 8}}) == Words{0x80000000, 0x00020001, 0x00080007, 0x00040003});
}

TEST_CASE("a value that the hardware cannot express is refused by name") {
    CHECK_REFUSED(encode(Quad{.texture = TexturePage{.origin = {32, 0}}}), "TexturePage::origin");
    CHECK_REFUSED(encode(Quad{.texture = TexturePage{.origin = {0, 512}}}), "TexturePage::origin");
    CHECK_REFUSED(encode(Sprite{.texture = TexturePage{.origin = {-64, 0}}}), "TexturePage::origin");
    CHECK_REFUSED(encode(Sprite{.texture = TexturePage{{}, TextureDepth::bits4, {8, 0}}}),
                  "TexturePage::clut");
    CHECK_REFUSED(encode(Sprite{.size = {1024, 1}}), "Sprite::size");
    CHECK_REFUSED(encode(Sprite{.size = {1, -1}}), "Sprite::size");
    CHECK_REFUSED(encode(Fill{.area = {0, 0, 100, 10}}), "multiples of 16");
    CHECK_REFUSED(encode(Fill{.area = {0, 0, 16, 513}}), "Fill::area");
    CHECK_REFUSED(encode(Fill{.area = {32, 0, 16, 1}}), "Fill::area");
    CHECK_REFUSED(encode(Copy{.source = {0, 0, 1025, 1}}), "Copy::source");
    CHECK_REFUSED(encode(Copy{.source = {most, 0, least, 1}}), "Copy::source");
    CHECK_REFUSED(encode(Copy{{0, 0, 1, 1}, {0, 512}}), "Copy::destination");
    CHECK_REFUSED(encode(TextureWindow{.size = {24, 8}}), "TextureWindow");
    CHECK_REFUSED(encode(TextureWindow{.size = {0, 0}}), "TextureWindow");
    CHECK_REFUSED(encode(TextureWindow{{8, 0}, {16, 16}}), "TextureWindow");
    CHECK_REFUSED(encode(DrawEnvironment{.area = {-1, 0, 10, 10}}), "DrawEnvironment::area");
    CHECK_REFUSED(encode(DrawEnvironment{.offset = Point{1024, 0}}), "DrawEnvironment::offset");
}

}  // namespace
}  // namespace rr::psx::encoding
