#include <retroraster/psx/vram_texture.hpp>

#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "support/psx_canvas.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

TEST_CASE("a texture's coordinates are relative to its page, and stop at the page's edge") {
    const VramTexture texture = VramTexture::at({688, 480}, {64, 32}, TextureDepth::bits4);
    CHECK(texture.page.origin == Point{640, 256});
    CHECK(texture.uv(0, 0) == Uv{192, 224});
    CHECK(texture.uv(5, 6) == Uv{197, 230});
    CHECK(texture.uv(64, 32) == Uv{255, 255});
}

TEST_CASE("a texture that no page reaches is refused") {
    CHECK_REFUSED(VramTexture::at({689, 0}, {64, 32}, TextureDepth::bits4), "page's reach");
    CHECK_REFUSED(VramTexture::at({0, 250}, {8, 8}, TextureDepth::bits15), "page's reach");
    CHECK_REFUSED(VramTexture::at({1020, 0}, {8, 8}, TextureDepth::bits15), "within VRAM");
}

TEST_CASE("a texture's palettes are numbered in reading order") {
    const VramTexture texture = VramTexture::at({}, {8, 8}, TextureDepth::bits4, {32, 500, 80, 502});
    CHECK(texture.palette_count() == 6);
    CHECK(texture.with_palette(0) == texture.page);
    CHECK(texture.with_palette(4).clut == Point{48, 501});
    CHECK_REFUSED(texture.with_palette(6), "no palette 6");
}

TEST_CASE("indices are packed from the lowest bits, and a row's last word is padded") {
    const auto indices = make_image<std::uint8_t>({5, 1}, [](int x, int) { return x + 1; });
    const auto packed = [&](TextureDepth depth) {
        const Image<Pixel> words = pack_indices(indices, depth);
        return std::vector(words.pixels().begin(), words.pixels().end());
    };
    CHECK(packed(TextureDepth::bits4) == std::vector<Pixel>{0x4321, 0x0005});
    CHECK(packed(TextureDepth::bits8) == std::vector<Pixel>{0x0201, 0x0403, 0x0005});
    CHECK_REFUSED(pack_indices(Image<std::uint8_t>({1, 1}, 16), TextureDepth::bits4), "index 16");
}

TEST_CASE("alpha chooses between a transparent, a blending and a solid texel, and black stays visible") {
    CHECK(to_texel({255, 0, 0, 63}) == 0);
    CHECK(to_texel({255, 0, 0, 128}) == (mask_bit | 31));
    CHECK(to_texel({255, 0, 0, 192}) == 31);
    CHECK(to_texel({7, 7, 7, 255}) == mask_bit);
}

}  // namespace
}  // namespace rr::psx
