#include <retroraster/psx/tim.hpp>

#include <doctest/doctest.h>

#include "support/bytes.hpp"
#include "support/errors.hpp"
#include "support/psx_canvas.hpp"
#include "support/random.hpp"
#include "support/same_pictures.hpp"
#include "support/scratch_folder.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr std::array all_depths{TimDepth::bits4, TimDepth::bits8, TimDepth::bits15, TimDepth::bits24};
constexpr Rgba8 transparent{0, 0, 0, 0};

Tim parse_words(const Words& words) {
    return Tim::parse(file_bytes("", words));
}

std::vector<Rgba8> colors_of(const Tim& tim, int palette = 0) {
    const Image<Rgba8> image = tim.to_rgba(palette);
    return {image.pixels().begin(), image.pixels().end()};
}

/// Noise, placed where one page reaches it. Paletted depths get several palettes.
Tim random_tim(Random& random, TimDepth depth) {
    const auto block = [&](Point origin, Size size) {
        return TimBlock{origin, make_image(size, [&](int, int) { return random.bits(); })};
    };
    Tim tim{depth, block({random.between(640, 660), random.between(0, 200)},
                         {random.between(2, 20), random.between(1, 20)})};
    if (depth <= TimDepth::bits8) {
        tim.clut = block({16, 480}, {depth == TimDepth::bits4 ? 32 : 512, random.between(1, 3)});
    }
    return tim;
}

Image<Pixel> as_drawn(const Image<Rgba8>& colors) {
    return make_image(colors.size(), [&](int x, int y) { return to_pixel(colors(x, y).rgb()); });
}

void check_draws_as_converted(Gpu& gpu, const Tim& tim, const VramTexture& texture) {
    REQUIRE(texture.palette_count() == tim.palette_count());
    for (int i = 0; i < std::max(tim.palette_count(), 1); ++i) {
        const TexturePage page = i == 0 ? texture.page : texture.with_palette(i);
        const Image<Pixel> drawn = draw_texture(gpu, page, texture.origin, texture.size);
        CHECK_SAME_VRAM(make_image(drawn.size(), [&](int x, int y) { return drawn(x, y) & ~mask_bit; }),
                        as_drawn(tim.to_rgba(i)));
    }
}

TEST_CASE("a TIM written by hand has the expected places, size and colours") {
    const Words words{0x10,       8,  20,         0x01e00010, 0x00020002, 0x001f0000,
                      0x80007c00, 16, 0x00050280, 0x00010001, 0x00000f10};
    const Tim tim = parse_words(words);
    CHECK(tim.clut.origin == Point{16, 480});
    CHECK(tim.image.origin == Point{640, 5});
    CHECK(tim.size() == Size{4, 1});
    CHECK(tim.palette_count() == 2);
    CHECK(colors_of(tim, 0) == std::vector<Rgba8>{transparent, {255, 0, 0}, transparent, transparent});
    CHECK(colors_of(tim, 1) == std::vector<Rgba8>{{0, 0, 255}, {0, 0, 0}, transparent, {0, 0, 255}});
    CHECK(tim.serialize() == file_bytes("", words));
    CHECK_REFUSED(tim.to_rgba(2), "no palette 2");
}

TEST_CASE("a 24-bit TIM's rows are bytes of red, green and blue, padded to a word") {
    const Tim tim = parse_words({0x10, 3, 20, 0, 0x00020002, 0xff030201, 0xff000000});
    CHECK(tim.size() == Size{1, 2});
    CHECK(colors_of(tim) == std::vector<Rgba8>{{1, 2, 3}, {0, 0, 0}});
}

TEST_CASE("a paletted TIM without a palette shows its indices as grey") {
    CHECK(colors_of(parse_words({0x10, 0, 16, 0, 0x00010001, 0xf210})) ==
          std::vector<Rgba8>{{0, 0, 0}, {17, 17, 17}, {34, 34, 34}, {255, 255, 255}});
}

TEST_CASE("a TIM's palette block may be padded, or have its length miscounted") {
    const Tim exact = parse_words({0x10, 8, 16, 0, 0x00010002, 7, 16, 0, 0x00010001, 1});
    CHECK(parse_words({0x10, 8, 20, 0, 0x00010002, 7, 0, 16, 0, 0x00010001, 1}) == exact);
    CHECK(parse_words({0x10, 8, 18, 0, 0x00010002, 7, 16, 0, 0x00010001, 1}) == exact);
    CHECK(parse_words({0x10, 8, 4, 0, 0x00010002, 7, 0, 0, 0x00010001, 1}) == exact);
}

TEST_CASE("TIMs of every depth survive serializing and parsing") {
    Random random(1);
    for (int i = 0; i < 100; ++i) {
        const Tim tim = random_tim(random, all_depths[i % 4]);
        CHECK(Tim::parse(tim.serialize()) == tim);
    }
}

TEST_CASE("a TIM cut at any length before its last pixel is called truncated") {
    Random random(2);
    Tim tim = random_tim(random, TimDepth::bits4);
    tim.image.words = Image<Pixel>({4, 3});
    const Bytes bytes = tim.serialize();
    for (std::size_t length = 1; length < bytes.size(); ++length) {
        CHECK_REFUSED(Tim::parse({bytes.data(), length}), "truncated");
    }
}

TEST_CASE("a TIM that promises more than it holds is refused") {
    CHECK_REFUSED(parse_words({0x10, 2, 0xffffffff, 0, 0xffffffff, 0}), "needs 8589672450 more bytes");
    CHECK_REFUSED(parse_words({0x10, 8, 16, 0, 0xffffffff, 0}), "palette block");
    CHECK_REFUSED(parse_words({0x10, 8, 0xfffffffc, 0, 0x00010002, 0}), "palette block");
}

TEST_CASE("a foreign file is refused as a TIM") {
    CHECK_REFUSED(Tim::parse({}), "empty");
    CHECK_REFUSED(Tim::parse(file_bytes("\x89PNG\r\n")), "not a TIM");
    CHECK_REFUSED(parse_words({0x0110, 2}), "not a TIM");
    CHECK_REFUSED(parse_words({0x10, 4}), "mixed depths");
    CHECK_REFUSED(parse_words({0x10, 7}), "pixel mode 7");
}

TEST_CASE("a TIM is saved and loaded under any name, and errors start with the path") {
    const ScratchFolder folder;
    const auto path = folder / u8"球 1.TIM";
    Random random(3);
    Tim tim = random_tim(random, TimDepth::bits8);
    tim.save(path);
    CHECK(Tim::load(path) == tim);

    std::filesystem::resize_file(path, 30);
    CHECK_REFUSED(Tim::load(path), "球 1.TIM: it is truncated");
    tim.image.origin.x = -1;
    CHECK_REFUSED(tim.save(path), "Tim::image");
}

TEST_CASE("a TIM uploaded to its own place draws as it converts, with each palette") {
    Random random(4);
    Gpu gpu = make_canvas();
    for (int i = 0; i < 12; ++i) {
        const Tim tim = random_tim(random, all_depths[i % 3]);
        tim.upload(gpu);
        check_draws_as_converted(gpu, tim, tim.texture());
    }
}

TEST_CASE("a TIM uploaded through the allocator draws as it converts, with each palette") {
    Random random(5);
    Gpu gpu = make_canvas();
    VramAllocator vram;
    vram.reserve(screen);
    for (int i = 0; i < 16; ++i) {
        const Tim tim = random_tim(random, all_depths[i % 4]);
        check_draws_as_converted(gpu, tim, tim.upload(gpu, vram));
    }
}

TEST_CASE("a TIM that does not fit its own place writes nothing") {
    Random random(6);
    Tim tim = random_tim(random, TimDepth::bits4);
    tim.clut.origin = {1008, 0};
    Gpu gpu = make_canvas();
    CHECK_REFUSED(tim.upload(gpu), "palettes");
    CHECK_SAME_VRAM(snapshot(gpu), Image<Pixel>(vram_size));
    CHECK_REFUSED(random_tim(random, TimDepth::bits24).texture(), "24-bit");
}

}  // namespace
}  // namespace rr::psx
