#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include "gx_emu/texture_inputs.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

using gx::Texture;
using gx::TextureFormat;

TEST_CASE("a default texture is none until it is updated") {
    Texture texture;
    CHECK(!texture);
    CHECK(texture.size() == Size{});
    CHECK(texture.version() == 0);
    CHECK(texture.data().bytes.empty());
    CHECK(texture.texels() == nullptr);
    texture.update(Image<Rgba8>({3, 2}));
    CHECK(texture.layout() == gx::TextureLayout{{3, 2}});
    CHECK(texture.version() == 1);
}

TEST_CASE("a texture gives back the bytes and palette that it was made from") {
    Random random(8);
    const auto source = random_texture(random, {{20, 9}, TextureFormat::c8, 3});
    Texture texture(source.data());
    texture.update(texture.data());
    CHECK(texture.layout() == source.layout);
    CHECK(std::ranges::equal(texture.data().bytes, source.bytes));
    CHECK(std::ranges::equal(texture.data().palette.bytes, source.palette));
    CHECK(texture.data().palette.format == source.palette_format);
}

TEST_CASE("textures can be 4096 texels long") {
    Random random(9);
    for (const Size size : {Size{4096, 3}, Size{3, 4096}}) {
        const auto image = noise_image(random, size);
        const Texture texture(image, {.mipmaps = true});
        CHECK(holds(*texture.texels(), 0, image));
        CHECK(holds(*texture.texels(), 12, gx::decode_texture(texture.data(), 12)));
    }
}

TEST_CASE("an update shows through every handle, but not in texels that a draw holds") {
    Random random(10);
    const auto before = noise_image(random, {9, 5});
    const auto after = noise_image(random, {9, 5});
    Texture texture(before);
    const Texture other = texture;
    const auto queued = texture.texels();
    texture.update(after);
    CHECK(holds(*queued, 0, before));
    CHECK(holds(*other.texels(), 0, after));
    CHECK(other.version() == 2);
}

TEST_CASE("an update from an image keeps the texture's formats and mipmaps") {
    Random random(11);
    const gx::TextureEncoding encoding{TextureFormat::c4, gx::PaletteFormat::ia8, true, false};
    Texture texture(Image<Rgba8>({4, 4}), encoding);
    const auto image = noise_image(random, {16, 8});
    texture.update(image);
    CHECK(holds(*texture.texels(), 1, gx::decode_texture(gx::encode_texture(image, encoding).data(), 1)));
}

TEST_CASE("a new palette recolours a texture") {
    Random random(12);
    auto source = random_texture(random, {{13, 13}, TextureFormat::c4});
    Texture texture(source.data());
    source.palette = random_bytes(random, 20);
    source.palette_format = gx::PaletteFormat::rgb565;
    texture.update_palette(source.data().palette);
    CHECK(holds(*texture.texels(), 0, gx::decode_texture(source.data())));
    CHECK(texture.version() == 2);
}

TEST_CASE("a refused update leaves the texture as it was") {
    const Image<Rgba8> image({4, 4}, {1, 2, 3, 4});
    const Bytes bytes(32);
    Texture texture(image);
    CHECK_REFUSED(texture.update({{{8, 8}}, bytes}), "bytes");
    CHECK_REFUSED(texture.update_palette({bytes}), "no palette");
    CHECK_REFUSED(Texture().update_palette({bytes}), "no palette");
    CHECK(texture.version() == 1);
    CHECK_SAME_PIXELS(gx::decode_texture(texture.data()), image);
}

TEST_CASE("repeated texture updates allocate nothing, even while draws hold older texels") {
    Random random(13);
    const auto image = noise_image(random, {24, 24});
    for (const TextureFormat format : texture_formats) {
        const auto source = random_texture(random, {{16, 16}, format});
        Texture texture;
        const auto frame = [&] {
            texture.update(image, {.format = format, .mipmaps = true});
            const auto first_draw = texture.texels();
            texture.update(source.data());
            const auto second_draw = texture.texels();
            texture.update(source.data());
        };
        CHECK(allocations_in(frame) > 0);
        CHECK(allocations_in(frame) == 0);
    }
}

}  // namespace
}  // namespace rr::test
