#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include <cmath>

#include "gx_emu/texture_inputs.hpp"
#include "support/errors.hpp"
#include "texture/encoder.hpp"

namespace rr::test {
namespace {

using gx::PaletteFormat;
using gx::TextureFormat;

Image<Rgba8> encoded(const Image<Rgba8>& image, const gx::TextureEncoding& encoding, int level = 0) {
    return gx::decode_texture(gx::encode_texture(image, encoding).data(), level);
}

struct Difference {
    int largest = 0;
    double rms = 0;
};

/// Over red, green and blue.
Difference difference(const Image<Rgba8>& a, const Image<Rgba8>& b) {
    Difference result;
    for (std::size_t i = 0; i < a.pixels().size(); ++i) {
        for (int c = 0; c < 3; ++c) {
            const int error = channels_of(a.pixels()[i])[c] - channels_of(b.pixels()[i])[c];
            result.largest = std::max(result.largest, std::abs(error));
            result.rms += error * error;
        }
    }
    result.rms = std::sqrt(result.rms / 3 / static_cast<double>(a.pixels().size()));
    return result;
}

Image<Rgba8> gray_ramp() {
    return painted({256, 4}, [](int x, int) { return std::array{x, x, x, 255}; });
}

/// Red disc on transparent black.
Image<Rgba8> cut_out() {
    return painted({32, 32}, [](int x, int y) {
        const int inside = (x - 15) * (x - 15) + (y - 16) * (y - 16) < 90 ? 255 : 0;
        return std::array{inside, 0, 0, inside};
    });
}

TEST_CASE("an image that a format can hold is encoded without loss") {
    Random random(3);
    for (int trial = 0; trial < 100; ++trial) {
        const TextureFormat format = texture_formats[trial % (texture_formats.size() - 1)];
        auto texture = random_texture(random, {random_size(random), format});
        if (format == TextureFormat::rgb5a3 || texture.palette_format == PaletteFormat::rgb5a3) {
            // Alpha 7 with 4 bits a channel is the one thing that the encoder never writes.
            Bytes& codes = format == TextureFormat::rgb5a3 ? texture.bytes : texture.palette;
            for (std::size_t i = 0; i < codes.size(); i += 2) {
                codes[i] &= std::byte{0xEF};
            }
        }
        const auto image = gx::decode_texture(texture.data());
        CAPTURE(trial);
        REQUIRE_SAME_PIXELS(
            encoded(image, {format, texture.palette_format, random.one_in(2), random.one_in(2)}), image);
    }
}

TEST_CASE("encoding rounds to the nearest level, and greys keep their intensity") {
    CHECK(difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::i8})).largest == 0);
    CHECK(difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::ia4})).largest == 8);
    CHECK(difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::rgb565})).largest == 4);
    CHECK(difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::rgb5a3})).largest == 4);
    CHECK(encoded(Image<Rgba8>({1, 1}, {0, 255, 0, 9}), {TextureFormat::ia8})(0, 0) ==
          Rgba8{149, 149, 149, 9});
}

TEST_CASE("a chosen palette is within 10% of an even grid over evenly spread colours") {
    const auto grid = [](int cell) {
        return painted({128, 128}, [&](int x, int y) {
            return std::array{2 * x / cell * cell + cell / 2, 2 * y / cell * cell + cell / 2, 0, 255};
        });
    };
    const auto plane = grid(1);
    const auto error = [&](const Image<Rgba8>& image, TextureFormat format) {
        return difference(plane, encoded(image, {format, PaletteFormat::rgb565})).rms;
    };
    CHECK(error(plane, TextureFormat::c4) < 1.1 * error(grid(64), TextureFormat::rgb565));
    CHECK(error(plane, TextureFormat::c8) < 1.1 * error(grid(16), TextureFormat::rgb565));
}

TEST_CASE("C14X2 holds more colours than it has entries to within two steps") {
    Random random(4);
    const auto noise = noise_image(random, {200, 200});
    const auto texture = gx::encode_texture(noise, {TextureFormat::c14x2, PaletteFormat::rgb565});
    CHECK(texture.palette.size() == 2 << 14);
    CHECK(difference(noise, gx::decode_texture(texture.data())).largest <= 16);
}

TEST_CASE("palettes and CMPR keep exactly the same texels transparent") {
    Random random(5);
    auto image = noise_image(random, {37, 22});
    for (Rgba8& texel : image.pixels()) {
        texel.a = random.one_in(20) ? 0 : 255;
    }
    for (const TextureFormat format : {TextureFormat::c4, TextureFormat::c8, TextureFormat::cmpr}) {
        const auto result = encoded(image, {format});
        CHECK(std::ranges::equal(image.pixels(), result.pixels(), {}, &Rgba8::a, &Rgba8::a));
    }
}

TEST_CASE("CMPR uses its blends to get closer than RGB565 can") {
    const auto flat_blocks =
        painted({1024, 4}, [](int x, int) { return std::array{x / 4, x / 4, x / 4, 255}; });
    CHECK(difference(flat_blocks, encoded(flat_blocks, {TextureFormat::cmpr})).largest <= 2);
    CHECK(difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::cmpr})).rms <
          0.6 * difference(gray_ramp(), encoded(gray_ramp(), {TextureFormat::rgb565})).rms);
}

TEST_CASE("CMPR finds the blocks of an image that came from CMPR again") {
    Random random(6);
    auto texture = random_texture(random, {{64, 64}, TextureFormat::cmpr});
    for (std::size_t block = 0; block < texture.bytes.size(); block += 8) {
        texture.bytes[block + 4] = std::byte{0b00'01'10'11};  // Both ends are used.
    }
    const auto image = gx::decode_texture(texture.data());
    CHECK_SAME_PIXELS(encoded(image, {TextureFormat::cmpr}), image);
}

TEST_CASE("mipmaps are means, down to one texel") {
    const auto checks =
        painted({16, 4}, [](int x, int y) { return std::array{(x + y) % 2 * 200, 9, 0, 255}; });
    const auto texture = gx::encode_texture(checks, {.mipmaps = true});
    REQUIRE(texture.layout.levels == 5);
    for (int level = 1; level < 5; ++level) {
        CHECK_SAME_PIXELS(gx::decode_texture(texture.data(), level),
                          Image<Rgba8>(texture.layout.level_size(level), {100, 9, 0}));
    }
    CHECK(encoded(checks, {.format = TextureFormat::c4, .mipmaps = true}, 1)(0, 0).r == 99);
}

TEST_CASE("mipmaps of a cut-out have no dark fringe, even one texel beyond it") {
    for (int level = 1; level < 6; ++level) {
        const auto image = encoded(cut_out(), {.mipmaps = true}, level);
        for (int i = 0; i < image.width() * image.height(); ++i) {
            const Point texel{i % image.width(), i / image.width()};
            const Image<Rgba8> around(image.view().crop(Rect::at(texel - Point{1, 1}, {3, 3})));
            if (image(texel.x, texel.y).a > 0) {
                REQUIRE(std::ranges::min(around.pixels(), {}, &Rgba8::r).r == 255);
            }
        }
    }
}

TEST_CASE("alpha that is not opacity does not weigh the colours of mipmaps") {
    const Rgba8 mean = encoded(cut_out(), {.mipmaps = true, .alpha_is_opacity = false}, 5)(0, 0);
    CHECK(mean.r == mean.a);
    CHECK(encoded(cut_out(), {.format = TextureFormat::rgb565, .mipmaps = true}, 5)(0, 0).r < 128);
}

TEST_CASE("every instruction set encodes the same bytes, whatever was encoded before") {
    Random random(7);
    for (const Isa isa : available_isas()) {
        gx::TextureEncoder encoder(isa);
        gx::EncodedTexture result;
        for (const TextureFormat format : texture_formats) {
            const auto image = noise_image(random, random_size(random));
            const gx::TextureEncoding encoding{format, static_cast<PaletteFormat>(random.between(0, 2)),
                                               true};
            encoder.encode(image, encoding, result);
            CHECK(result == gx::encode_texture(image, encoding));
        }
    }
}

TEST_CASE("an image or encoding out of range is refused by name") {
    CHECK_REFUSED(gx::encode_texture({}), "image is 0x0");
    CHECK_REFUSED(gx::encode_texture(Image<Rgba8>({1, 4097})), "image is 1x4097");
    CHECK_REFUSED(gx::encode_texture({nullptr, {4, 4}}), "null");
    CHECK_REFUSED(gx::encode_texture(cut_out(), {TextureFormat{11}}), "encoding.format");
    CHECK_REFUSED(gx::encode_texture(cut_out(), {TextureFormat::c4, PaletteFormat{3}}),
                  "encoding.palette_format");
}

}  // namespace
}  // namespace rr::test
