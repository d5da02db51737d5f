#include <retroraster/psx/vram_allocator.hpp>

#include <algorithm>
#include <tuple>

#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "support/psx_canvas.hpp"
#include "support/random.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr std::array depths{TextureDepth::bits4, TextureDepth::bits8, TextureDepth::bits15};

TextureRequest random_request(Random& random) {
    const bool repeatable = random.one_in(3);
    const auto side = [&] {
        return repeatable ? 8 << random.between(0, 5) : random.between(1, random.one_in(3) ? 256 : 60);
    };
    return {{side(), side()}, depths[random.between(0, 2)], random.between(0, 3), repeatable};
}

/// Works out the texture's words as the GPU would, from its page and coordinates alone.
void check_reachable(const VramTexture& texture, const TextureRequest& request) {
    const int per_word = texels_per_word(request.depth);
    const int end_u = texture.origin.u + request.size.width;
    const int end_v = texture.origin.v + request.size.height;
    const Rect sampled{texture.origin.u / per_word, texture.origin.v, (end_u - 1) / per_word + 1, end_v};
    CHECK(std::max(end_u, end_v) <= 256);
    CHECK(sampled.moved(texture.page.origin) == texture.area);
    CHECK(all_vram.contains(texture.area));
    CHECK(all_vram.contains(texture.palettes));
    CHECK(texture.palette_count() == (request.depth == TextureDepth::bits15 ? 0 : request.palettes));
    CHECK_NOTHROW(encode(Sprite{.texture = texture.page}));
    if (request.repeatable) {
        CHECK_NOTHROW(encode(texture.window()));
    }
}

bool collide(const VramTexture& a, const VramTexture& b) {
    return overlap(a.area, b.area) || overlap(a.area, b.palettes) || overlap(a.palettes, b.area) ||
           overlap(a.palettes, b.palettes);
}

std::optional<VramTexture> try_allocate(VramAllocator& vram, const TextureRequest& request) {
    try {
        return vram.allocate_texture(request);
    } catch (const Error& error) {
        CHECK(std::string_view(error.what()).starts_with("VRAM is full"));
        return std::nullopt;
    }
}

TEST_CASE("allocations never overlap and are within reach, through any allocating and freeing") {
    Random random(1);
    VramAllocator vram;
    const VramTexture reserved{.area = {100, 50, 420, 290}};
    vram.reserve(reserved.area);
    std::vector<VramTexture> live;
    int refusals = 0;
    for (int step = 0; step < 1500; ++step) {
        const TextureRequest request = random_request(random);
        if (!live.empty() && random.one_in(3)) {
            const auto victim = live.begin() + random.between(0, static_cast<int>(live.size()) - 1);
            vram.free(*victim);
            live.erase(victim);
        } else if (const auto texture = try_allocate(vram, request)) {
            check_reachable(*texture, request);
            CHECK(!collide(*texture, reserved));
            CHECK(!overlap(texture->area, texture->palettes));
            CHECK(std::ranges::none_of(live, [&](const auto& other) { return collide(*texture, other); }));
            live.push_back(*texture);
        } else {
            ++refusals;
        }
    }
    CHECK(refusals > 0);
    for (const VramTexture& texture : live) {
        vram.free(texture);
    }
    CHECK(vram.free_words() == vram_size.area() - reserved.area.size().area());
}

TEST_CASE("textures of one size fill VRAM to the last word") {
    for (const TextureDepth depth : depths) {
        for (const int side : {64, 256}) {
            VramAllocator vram;
            while (try_allocate(vram, {.size = {side, side}, .depth = depth, .palettes = 0})) {
            }
            CHECK(vram.free_words() == 0);
        }
    }
}

TEST_CASE("mixed textures, largest first, fill nine tenths of VRAM without a refusal") {
    Random random(2);
    std::vector<TextureRequest> requests;
    for (std::size_t words = 0; words < vram_size.area() * 9 / 10;) {
        const Size size{8 * random.between(1, 16), 8 * random.between(1, 16)};
        requests.push_back({size, depths[random.between(0, 2)]});
        words += size_in_words(size, requests.back().depth).area();
    }
    std::ranges::sort(requests, std::greater{}, [](const TextureRequest& request) {
        const Size words = size_in_words(request.size, request.depth);
        return std::tuple(words.area(), words.height, request.depth);
    });
    VramAllocator vram;
    CHECK(std::ranges::all_of(requests,
                              [&](const auto& request) { return try_allocate(vram, request).has_value(); }));
}

TEST_CASE("two frame buffers each start a page, and palettes go in the rows that they leave") {
    VramAllocator vram;
    CHECK(vram.allocate_frame_buffer({320, 240}) == Rect{0, 0, 320, 240});
    CHECK(vram.allocate_frame_buffer({320, 240}) == Rect{0, 256, 320, 496});
    CHECK(vram.allocate_palettes(TextureDepth::bits8, 2) == Rect{0, 510, 256, 512});
    CHECK(vram.allocate_palettes(TextureDepth::bits4) == Rect{0, 509, 16, 510});
}

TEST_CASE("a frame buffer starts where a fill can") {
    VramAllocator vram;
    vram.reserve({0, 0, 5, 512});
    CHECK(vram.allocate_frame_buffer({640, 480}) == Rect{16, 0, 656, 480});
}

TEST_CASE("a texture whose palette finds no room takes nothing") {
    VramAllocator vram;
    vram.reserve({0, 0, 960, 512});
    const std::size_t before = vram.free_words();
    CHECK_REFUSED(vram.allocate_texture({{8, 8}, TextureDepth::bits8}), "no place fits a block of palettes");
    CHECK(vram.free_words() == before);
}

TEST_CASE("the allocator refuses what the hardware cannot use") {
    VramAllocator vram;
    CHECK_REFUSED(vram.allocate_texture({.size = {257, 1}}), "256x256");
    CHECK_REFUSED(vram.allocate_texture({.size = {0, 8}}), "0x8");
    CHECK_REFUSED(vram.allocate_texture({.size = {24, 8}, .repeatable = true}), "power of two");
    CHECK_REFUSED(vram.allocate_texture({{8, 8}, TextureDepth::bits4, -1}), "-1 palettes");
    CHECK_REFUSED(vram.allocate_palettes(TextureDepth::bits15), "no palette");
    CHECK_REFUSED(vram.allocate_frame_buffer({1025, 1}), "1025x1");
    CHECK_REFUSED(vram.reserve({1000, 0, 1025, 1}), "within VRAM");
    CHECK(vram.free_words() == vram_size.area());
}

TEST_CASE("the allocator refuses to take or free an area twice") {
    VramAllocator vram;
    const Rect buffer = vram.allocate_frame_buffer({320, 240});
    CHECK_REFUSED(vram.reserve({319, 239, 400, 300}), "are taken");
    CHECK_REFUSED(vram.free(Rect{0, 0, 16, 16}), "did not hand it out");
    vram.free(buffer);
    CHECK_REFUSED(vram.free(buffer), "free already");
}

}  // namespace
}  // namespace rr::psx
