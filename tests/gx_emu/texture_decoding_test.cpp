#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/texture_inputs.hpp"
#include "support/errors.hpp"
#include "texture/decoder.hpp"

namespace rr::test {
namespace {

using gx::PaletteFormat;
using gx::TextureFormat;
using Colors = std::vector<Rgba8>;

/// The first texels of a tile that starts with these bytes.
Colors decoded(TextureFormat format, std::initializer_list<int> bytes, int count,
               gx::PaletteData palette = {}) {
    const auto image = gx::decode_texture({{{count, 1}, format}, bytes_from(bytes, 64), palette});
    return {image.pixels().begin(), image.pixels().end()};
}

TEST_CASE("GX texture sizes are whole tiles, level after level") {
    CHECK(gx::encoded_size(TextureFormat::i4, {9, 9}) == 4 * 32);
    CHECK(gx::encoded_size(TextureFormat::c8, {9, 9}) == 6 * 32);
    CHECK(gx::encoded_size(TextureFormat::rgb565, {9, 9}) == 9 * 32);
    CHECK(gx::encoded_size(TextureFormat::rgba8, {1, 1}) == 64);
    CHECK(gx::encoded_size(TextureFormat::cmpr, {4096, 4096}) == 8 << 20);
    CHECK(gx::full_level_count({16, 5}) == 5);
    CHECK(gx::TextureLayout{{16, 16}, TextureFormat::i8, 5}.byte_count() == 256 + 64 + 3 * 32);
}

TEST_CASE("GX texels are big-endian, and widen by repeating their bits") {
    CHECK(decoded(TextureFormat::i4, {0x1E}, 2) ==
          Colors{{0x11, 0x11, 0x11, 0x11}, {0xEE, 0xEE, 0xEE, 0xEE}});
    CHECK(decoded(TextureFormat::i8, {7}, 1) == Colors{{7, 7, 7, 7}});
    CHECK(decoded(TextureFormat::ia4, {0x1E}, 1) == Colors{{0xEE, 0xEE, 0xEE, 0x11}});
    CHECK(decoded(TextureFormat::ia8, {1, 2}, 1) == Colors{{2, 2, 2, 1}});
    CHECK(decoded(TextureFormat::rgb565, {0x84, 0x1F}, 1) == Colors{{0x84, 0x82, 0xFF, 0xFF}});
    CHECK(decoded(TextureFormat::rgb5a3, {0xC0, 0x3F, 0x51, 0x23}, 2) ==
          Colors{{0x84, 0x08, 0xFF, 0xFF}, {0x11, 0x22, 0x33, 0xB6}});
}

TEST_CASE("an RGBA8 tile holds alpha and red, and then green and blue") {
    Bytes tile = bytes_from({1, 2}, 64);
    tile[32] = std::byte{3};
    tile[33] = std::byte{4};
    CHECK(gx::decode_texture({{{1, 1}}, tile})(0, 0) == Rgba8{2, 3, 4, 1});
}

TEST_CASE("GX tiles and their texels are in reading order") {
    Bytes bytes(128);
    std::ranges::generate(bytes, [next = 0]() mutable { return static_cast<std::byte>(next++); });
    const auto image = gx::decode_texture({{{11, 6}, TextureFormat::i8}, bytes});
    CHECK(image(7, 0).r == 7);
    CHECK(image(0, 1).r == 8);
    CHECK(image(8, 0).r == 32);
    CHECK(image(10, 5).r == 3 * 32 + 8 + 2);
}

TEST_CASE("palette indices pick entries, and are transparent black past the end") {
    const Bytes entries = bytes_from({0x80, 0x10, 0xF8, 0x00}, 4);
    CHECK(decoded(TextureFormat::c4, {0x10, 0x20}, 3, {entries, PaletteFormat::ia8}) ==
          Colors{{0, 0, 0, 0xF8}, {0x10, 0x10, 0x10, 0x80}, {0, 0, 0, 0}});
    CHECK(decoded(TextureFormat::c8, {1}, 1, {entries, PaletteFormat::rgb565}) == Colors{{255, 0, 0}});
    CHECK(decoded(TextureFormat::c14x2, {0xC0, 1}, 1, {entries, PaletteFormat::rgb5a3}) ==
          Colors{{0xF7, 0, 0}});
}

TEST_CASE("CMPR blends by eighths, and its transparent texel keeps the mean colour") {
    CHECK(decoded(TextureFormat::cmpr, {0xF8, 0, 0, 0x1F, 0b00'01'10'11}, 4) ==
          Colors{{255, 0, 0}, {0, 0, 255}, {159, 0, 95}, {95, 0, 159}});
    CHECK(decoded(TextureFormat::cmpr, {0, 0x1F, 0xF8, 0, 0b00'01'10'11}, 4) ==
          Colors{{0, 0, 255}, {255, 0, 0}, {127, 0, 127}, {127, 0, 127, 0}});
    CHECK(decoded(TextureFormat::cmpr, {0xF8, 0, 0xF8, 0, 0xFF}, 1) == Colors{{255, 0, 0, 0}});
}

TEST_CASE("every instruction set decodes every level of every format to the same texels") {
    Random random(1);
    for (int trial = 0; trial < 110; ++trial) {
        const Size size = random_size(random);
        const auto texture = random_texture(
            random, {size, texture_formats[trial % texture_formats.size()], gx::full_level_count(size)});
        for (const Isa isa : available_isas()) {
            gx::Texels texels(size, texture.layout.levels, gx::is_gray(gx::color_format(texture.data())));
            gx::TextureDecoder(isa).decode(texture.data(), texels);
            for (int level = 0; level < texels.levels(); ++level) {
                REQUIRE(holds(texels, level, gx::decode_texture(texture.data(), level)));
            }
        }
    }
}

TEST_CASE("a mipmap level decodes as the image that starts at its offset") {
    Random random(2);
    for (const TextureFormat format : texture_formats) {
        const auto texture = random_texture(random, {{32, 16}, format, 3});
        gx::TextureData last = texture.data();
        last.layout = {{8, 4}, format};
        last.bytes = last.bytes.last(last.layout.byte_count());
        CHECK_SAME_PIXELS(gx::decode_texture(texture.data(), 2), gx::decode_texture(last));
    }
}

TEST_CASE("malformed texture data is refused by the name of its field") {
    const Bytes bytes(64);
    CHECK_REFUSED(gx::Texture({{{0, 4}}, bytes}), "layout.size");
    CHECK_REFUSED(gx::Texture({{{4097, 4}}, bytes}), "layout.size");
    CHECK_REFUSED(gx::Texture({{{4, 4}, TextureFormat{7}}, bytes}), "layout.format");
    CHECK_REFUSED(gx::Texture({{{4, 4}, TextureFormat::i4, 4}, bytes}), "layout.levels");
    CHECK_REFUSED(gx::Texture({{{5, 4}}, bytes}), "bytes has a size of 64, but its layout takes 128");
    CHECK_REFUSED(gx::Texture({{{4, 4}, TextureFormat::c4}, bytes}), "palette.bytes");
    CHECK_REFUSED(gx::Texture({{{4, 4}, TextureFormat::c4}, bytes, {bytes, PaletteFormat{3}}}),
                  "palette.format");
    CHECK_REFUSED(gx::decode_texture({{{4, 4}}, bytes}, 1), "level");
}

}  // namespace
}  // namespace rr::test
