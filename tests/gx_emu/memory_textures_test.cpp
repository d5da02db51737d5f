// Textures that the command stream finds in RAM and TMEM.

#include <doctest/doctest.h>

#include "command/texture_cache.hpp"
#include "gx_emu/texture_inputs.hpp"
#include "support/gx_commands.hpp"

namespace rr::test {
namespace {

using gx::TextureFormat;

constexpr std::uint32_t texels_at = 0x4000;
constexpr Rect patch{0, 0, 4, 4};

struct TextureRig : CommandRig {
    TextureRig() {
        processor.write_ram(texels_at, solid_tile(red));
        run(GxCommands().show_texture(texels_at, patch.size(), TextureFormat::rgb565));
    }

    /// The colour that a rectangle comes out in.
    Rgba8 drawn() {
        run(GxCommands().rect(patch));
        return context.peek_color({1, 1});
    }
    [[nodiscard]] gx::Texture bound() const { return context.state().texture_units[0].texture; }
};

TEST_CASE_FIXTURE(TextureRig, "a change to a texture's RAM shows in later draws only") {
    run(GxCommands().rect({8, 0, 12, 4}));
    processor.write_ram(texels_at, solid_tile(green));
    CHECK(drawn() == green);
    CHECK(context.peek_color({9, 1}) == red);
}

TEST_CASE_FIXTURE(TextureRig, "a texture in RAM is decoded again only when its bytes change") {
    drawn();
    const gx::Texture first = bound();
    processor.write_ram(texels_at, solid_tile(red));
    processor.write_ram(texels_at + 32, solid_tile(blue));
    run(GxCommands().bp(0x94, (texels_at + 32) >> 5));
    CHECK(drawn() == blue);
    run(GxCommands().bp(0x66, 0).bp(0x94, texels_at >> 5));
    CHECK(drawn() == red);
    CHECK(bound() == first);
    CHECK(first.version() == 1);
}

TEST_CASE_FIXTURE(TextureRig, "a texture takes the palette that was last loaded, and is kept for each") {
    const auto drawn_with = [&](Rgba8 color) {
        processor.write_ram(0x8000, solid_tile(color));
        run(GxCommands().bp(0x64, 0x8000 >> 5).bp(0x65, 3 | 1 << 10));
        processor.write_ram(0x8000, solid_tile(white));
        return drawn();
    };
    run(GxCommands().show_texture(texels_at, {8, 8}, TextureFormat::c4).bp(0x98, 3 | 1 << 10));
    CHECK(drawn_with(green) == green);
    const gx::Texture first = bound();
    CHECK(drawn_with(blue) == blue);
    CHECK(drawn_with(green) == green);
    CHECK(bound() == first);
    CHECK(first.version() == 1);
}

TEST_CASE_FIXTURE(TextureRig, "a copy over a bound texture is sampled by the very next draw") {
    GxCommands commands;
    commands.rect({8, 0, 12, 4}).show(gx::ColorInput::one).rect({16, 0, 20, 4}).show(gx::ColorInput::texture);
    run(commands.copy({16, 0, 20, 4}, texels_at, 32, 4 << 4 | 3).rect(patch));
    CHECK(context.peek_color({9, 1}) == red);
    CHECK(context.peek_color({1, 1}) == white);
}

TEST_CASE_FIXTURE(TextureRig, "a texture unit follows its registers or a typed call, whichever came last") {
    context.set_texture(0, gx::Texture(Image<Rgba8>(patch.size(), blue)));
    CHECK(drawn() == blue);
    run(GxCommands().bp(0x80, 1 << 4));
    CHECK(drawn() == blue);
    run(GxCommands().bp(0x94, texels_at >> 5));
    CHECK(drawn() == red);

    processor.write_ram(texels_at, solid_tile(green));
    processor.bind_textures();
    draw_rect(context, patch, white, 0);
    CHECK(context.peek_color({1, 1}) == green);
}

TEST_CASE_FIXTURE(TextureRig, "a texture of no known format, or past the end of RAM, is black") {
    REQUIRE(drawn() == red);
    SUBCASE("format") {
        run(GxCommands().show_texture(texels_at, patch.size(), TextureFormat{7}));
    }
    SUBCASE("address") {
        run(GxCommands().show_texture(gx::MemorySizes{}.mem1 - 32, {64, 64}, TextureFormat::rgb565));
    }
    CHECK(drawn() == black);
}

TEST_CASE_FIXTURE(TextureRig, "levels preloaded as the SDK does it come back from the two banks of TMEM") {
    Random random(1);
    for (const TextureFormat format : {TextureFormat::i8, TextureFormat::rgba8, TextureFormat::cmpr}) {
        const gx::EncodedTexture texture = random_texture(random, {{32, 16}, format, 4});
        const bool split = format == TextureFormat::rgba8;
        const std::array<std::uint32_t, 2> banks{0x100, 0x4000};
        std::array next = banks;
        GxCommands commands;
        for (int level = 0; level < texture.layout.levels; ++level) {
            const auto tiles = static_cast<std::uint32_t>(
                encoded_size(format, texture.layout.level_size(level)) / (split ? 64 : 32));
            commands.bp(0x60,
                        static_cast<std::uint32_t>(texels_at + texture.layout.level_offset(level)) >> 5);
            commands.bp(0x61, next[level % 2])
                .bp(0x62, next[1 - level % 2])
                .bp(0x63, tiles | (split ? 3 : 2) << 15);
            next[level % 2] += tiles;
            next[1 - level % 2] += split ? tiles : 0;
        }
        processor.write_ram(texels_at, texture.bytes);
        commands.show_texture(0, texture.layout.size, format).bp(0x80, 1 << 5).bp(0x84, 48 << 8);
        run(commands.bp(0x8C, 1 << 21 | banks[0]).bp(0x90, banks[1]).rect(patch));
        CHECK(bound().layout() == texture.layout);
        CHECK(std::ranges::equal(bound().data().bytes, texture.bytes));
    }
}

TEST_CASE("the texture cache drops what was used longest ago") {
    gx::Memory memory({});
    gx::TextureCache cache(memory);
    const auto get = [&](std::uint32_t at) {
        return cache.get({.layout = {{1024, 1024}, TextureFormat::i4}, .address = at});
    };
    const gx::Texture forgotten = get(0);
    const gx::Texture in_use = get(32);
    constexpr std::size_t decoded_size = 8 << 20;
    for (std::uint32_t other = 0; other < gx::TextureCache::capacity / decoded_size; ++other) {
        get(64 + 32 * other);
        REQUIRE(get(32) == in_use);
    }
    CHECK(get(0) != forgotten);
}

}  // namespace
}  // namespace rr::test
