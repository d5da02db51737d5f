#include <doctest/doctest.h>

#include <retroraster/testing/doctest.hpp>

#include <limits>

#include "copy/peek.hpp"
#include "gx_emu/copy_rig.hpp"
#include "support/allocations.hpp"
#include "support/errors.hpp"

namespace rr::test {
namespace {

using gx::CopyFormat;

gx::TextureCopy random_copy(Random& random, Size efb) {
    return {random_source(random, efb),
            gx::make_copy_format(random.between(0, 12), random.one_in(3), random.one_in(3)), random.one_in(3),
            random.one_in(2) ? random_filter(random) : gx::CopyFilter{}};
}

TEST_CASE("each copy format keeps the top bits of its channels") {
    CopyRig rig(Image<Rgba8>({1, 1}, {0x1F, 0x4F, 0x8F, 0xDF}));
    const auto gray = [](std::uint8_t intensity, std::uint8_t alpha) {
        return Rgba8{intensity, intensity, intensity, alpha};
    };
    using enum CopyFormat;
    const std::vector<std::pair<CopyFormat, Rgba8>> cases{
        {r4, gray(0x11, 0x11)},
        {ra4, gray(0x11, 0xDD)},
        {ra8, gray(0x1F, 0xDF)},
        {rgb565, {0x18, 0x4D, 0x8C}},
        {rgb5a3, {0x11, 0x44, 0x88, 0xDB}},
        {rgba8, {0x1F, 0x4F, 0x8F, 0xDF}},
        {a8, gray(0xDF, 0xDF)},
        {r8, gray(0x1F, 0x1F)},
        {g8, gray(0x4F, 0x4F)},
        {b8, gray(0x8F, 0x8F)},
        {rg8, gray(0x1F, 0x4F)},
        {gb8, gray(0x4F, 0x8F)},
        {z4, gray(0x88, 0x88)},
        {z8, gray(0x8F, 0x8F)},
        {z24x8, {0x8F, 0x4F, 0xDF}},
        {z8_middle, gray(0x4F, 0x4F)},
        {z8_low, gray(0xDF, 0xDF)},
        {z16, gray(0x8F, 0x4F)},
        {z16_low, gray(0x4F, 0xDF)},
        {i4, gray(0x44, 0x44)},
        {i8, gray(0x4E, 0x4E)},
        {ia4, gray(0x44, 0xDD)},
        {ia8, gray(0x4E, 0xDF)},
    };
    for (const auto& expected : cases) {
        CAPTURE(static_cast<int>(expected.first));
        CHECK(rig.image({.format = expected.first})(0, 0) == expected.second);
    }
}

TEST_CASE("a copy's source can lie anywhere, and the EFB's edge repeats") {
    Random random(30);
    const auto picture = noise_image(random, {71, 37});
    CopyRig rig(picture);
    using Limits = std::numeric_limits<int>;
    std::vector sources{Rect::at({Limits::min(), Limits::max() - 9}, {9, 9}),
                        Rect::at({Limits::max() - 9, Limits::min()}, {9, 9}),
                        Rect::at({-2000, 5}, {4096, 3})};
    std::generate_n(std::back_inserter(sources), 60, [&] { return random_source(random, picture.size()); });
    for (const Rect& source : sources) {
        const auto expected = painted(source.size(), [&](int x, int y) {
            return channels_of(
                picture(std::clamp(source.left + x, 0, 70), std::clamp(source.top + y, 0, 36)));
        });
        REQUIRE(holds(*rig.texture({source}).texels(), 0, expected));
        REQUIRE_SAME_PIXELS(gx::color_plane(rig.efb, source), expected);
    }
}

TEST_CASE("a copy gives the same texels in a texture, in its bytes and in memory") {
    Random random(31);
    CopyRig rig(noise_image(random, {66, 70}));
    gx::Texture texture;
    for (int trial = 1; trial <= 200; ++trial) {
        const gx::TextureCopy copy = random_copy(random, rig.efb.size());
        rig.copier.to_texture(rig.efb, copy, texture);
        const auto expected = gx::decode_texture(rig.memory(copy).data());
        REQUIRE(holds(*texture.texels(), 0, expected));
        REQUIRE_SAME_PIXELS(gx::decode_texture(texture.data()), expected);
        REQUIRE(texture.version() == trial);
    }
}

TEST_CASE("copies give the same bytes on every instruction set and thread count") {
    Random random(32);
    const auto picture = noise_image(random, {260, 250});
    CopyRig reference(picture, {.threads = 1, .isa = Isa::portable});
    for (const Isa isa : available_isas()) {
        CopyRig rig(picture, {.threads = 3, .isa = isa});
        for (int trial = 0; trial < 26; ++trial) {
            gx::TextureCopy copy = random_copy(random, picture.size());
            copy.source = trial % 2 == 0 ? copy.source : std::nullopt;
            const gx::EncodedTexture expected = reference.memory(copy);
            REQUIRE(rig.memory(copy) == expected);
            REQUIRE(holds(*rig.texture(copy).texels(), 0, gx::decode_texture(expected.data())));
            const gx::XfbRowStep step{random.between(128, 300)};
            REQUIRE(rig.xfb({copy.source, copy.filter}, step) ==
                    reference.xfb({copy.source, copy.filter}, step));
        }
    }
}

TEST_CASE("a copy to memory keeps to its stride and to the bytes that it is given") {
    Random random(33);
    CopyRig rig(noise_image(random, {16, 12}));
    const Bytes packed = rig.memory({.format = CopyFormat::r8}).bytes;
    Bytes expected(400);
    std::copy_n(packed.begin(), 64, expected.begin());
    std::copy_n(packed.begin() + 64, 32, expected.begin() + 96);
    Bytes memory(400);
    rig.copier.to_memory(rig.efb, {.format = CopyFormat::r8}, {std::span(memory).first(96 + 50), 96});
    CHECK(memory == expected);

    rig.copier.to_memory(rig.efb, {.format = CopyFormat::r8}, {memory, 0});
    CHECK(std::ranges::equal(std::span(memory).first(64), std::span(packed).last(64)));
}

TEST_CASE("a display copy is the filtered picture, opaque, in the caller's format") {
    Random random(34);
    CopyRig rig(noise_image(random, {50, 40}));
    for (const gx::CopyFilter& filter : {gx::CopyFilter{}, random_filter(random)}) {
        const Rect source{5, 3, 48, 40};
        const auto filtered = rig.image({.source = source, .filter = filter});
        Image<Rgba8> shown(source.size());
        rig.copier.to_buffer(rig.efb, {source, filter},
                             {shown.pixels().data(), shown.size(), 0, PixelFormat::bgra8});
        CHECK_SAME_PIXELS(shown, painted(source.size(), [&](int x, int y) {
                              const auto [r, g, b, a] = channels_of(filtered(x, y));
                              return std::array{b, g, r, 255};
                          }));
    }
}

TEST_CASE("an XFB has luma for each pixel, and blended chroma for each two") {
    // Red is 82, 90, 240 and black is 16, 128, 128.
    CopyRig rig(painted({4, 1}, [](int x, int) { return std::array{x < 2 ? 255 : 0, 0, 0, 255}; }));
    CHECK(rig.xfb({}) == bytes_from({82, 90, 82, 240, 16, 119, 16, 156}, 8));
}

TEST_CASE("an XFB's y scale puts blended rows between the EFB's") {
    CopyRig rig(painted({2, 2}, [](int, int y) { return std::array{255 * y, 255 * y, 255 * y, 255}; }));
    CHECK(rig.xfb({}, {128}) == bytes_from({16, 128, 16, 128, 125, 128, 125, 128, 235, 128, 235, 128}, 12));
    CHECK(gx::XfbRowStep{}.rows(4096) == 4096);
    CHECK(gx::XfbRowStep{0}.rows(480) == 1024);
}

TEST_CASE("peeks read the EFB's colour and depth") {
    Random random(35);
    const auto picture = noise_image(random, {40, 35});
    const CopyRig rig(picture);
    const Rgba8 color = picture(33, 34);
    CHECK(gx::peek_color(rig.efb, {33, 34}) == color);
    CHECK(gx::peek_depth(rig.efb, {33, 34}) == (color.b << 16 | color.g << 8 | color.a));
    CHECK(gx::depth_plane(rig.efb, {30, 30, 40, 35})(3, 4) == gx::peek_depth(rig.efb, {33, 34}));
    CHECK_REFUSED(gx::peek_color(rig.efb, {40, 0}), "(40, 0)");
    CHECK_REFUSED(gx::peek_depth(rig.efb, {0, -1}), "(0, -1)");
}

TEST_CASE("repeated copies allocate nothing, and leave alone the texels that a draw holds") {
    Random random(36);
    auto picture = noise_image(random, {200, 200});
    CopyRig rig(picture, {.threads = 2});
    gx::Texture texture;
    const auto frame = [&] {
        rig.copier.to_texture(rig.efb, {}, texture);
        const auto queued = texture.texels();
        rig.copier.to_texture(rig.efb, {.format = CopyFormat::z8}, texture);
        rig.copier.to_texture(rig.efb, {.half_scale = true}, texture);
        static_cast<void>(texture.data());
        return holds(*queued, 0, picture);
    };
    CHECK(frame());
    CHECK(allocations_in(frame) == 0);
    CHECK(allocations_in([&] { rig.copier.to_buffer(rig.efb, {}, PixelBuffer::of(picture)); }) == 0);
}

TEST_CASE("a copy out of range is refused by the name of its field") {
    CopyRig rig(Image<Rgba8>({8, 8}));
    using Limits = std::numeric_limits<int>;
    CHECK_REFUSED(rig.texture({Rect{4, 4, 4, 8}}), "source is 0x4");
    CHECK_REFUSED(rig.texture({Rect{Limits::min(), 0, Limits::max(), 1}}), "source is 4294967295x1");
    CHECK_REFUSED(rig.texture({.format = CopyFormat{13}}), "format");
    CHECK_REFUSED(rig.texture({.filter = {.weights = {0, 0, 0, 64}}}), "filter.weights[3]");
    CHECK_REFUSED(rig.texture({.filter = {.gamma = gx::Gamma{3}}}), "filter.gamma");
    CHECK_REFUSED(rig.texture({.clear = gx::Clear{.depth = 1 << 24}}), "clear.depth");
    Image<Rgba8> small({8, 7});
    CHECK_REFUSED(rig.copier.to_buffer(rig.efb, {}, PixelBuffer::of(small)), "size");
}

}  // namespace
}  // namespace rr::test
