#include <retroraster/psx/vram_allocator.hpp>

#include <doctest/doctest.h>

#include "support/errors.hpp"
#include "support/psx_canvas.hpp"
#include "support/random.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

struct Scene {
    Scene() { vram.reserve(screen); }

    Image<Pixel> draw(const VramTexture& texture) {
        return draw_texture(gpu, texture.page, texture.origin, texture.size);
    }

    Gpu gpu = make_canvas();
    VramAllocator vram;
    Random random{1};
};

Image<Pixel> noise(Random& random, Size size) {
    return make_image(size, [&](int, int) { return random.bits(); });
}

Image<std::uint8_t> index_noise(Random& random, Size size, int entries) {
    return make_image<std::uint8_t>(size, [&](int, int) { return random.between(0, entries - 1); });
}

Image<Pixel> looked_up(const Image<std::uint8_t>& indices, std::span<const Pixel> palette) {
    return make_image(indices.size(), [&](int x, int y) { return palette[indices(x, y)]; });
}

TEST_CASE_FIXTURE(Scene, "uploaded textures of every depth and odd sizes all draw as they were given") {
    std::vector<std::pair<VramTexture, Image<Pixel>>> textures;
    for (int i = 0; i < 30; ++i) {
        const auto any_size = [&] { return Size{random.between(1, 120), random.between(1, 90)}; };
        const Image<Pixel> texels = noise(random, any_size());
        textures.emplace_back(vram.upload(gpu, texels), texels);

        const int entries = random.between(1, random.one_in(2) ? 16 : 256);
        const Image<Pixel> palette = noise(random, {entries, 1});
        const Image<std::uint8_t> indices = index_noise(random, any_size(), entries);
        textures.emplace_back(vram.upload(gpu, indices, palette.pixels()),
                              looked_up(indices, palette.pixels()));
        CHECK(palette_size(textures.back().first.page.depth) == (entries <= 16 ? 16 : 256));
    }
    for (const auto& [texture, expected] : textures) {
        CHECK_SAME_VRAM(draw(texture), expected);
    }
}

TEST_CASE_FIXTURE(Scene, "an uploaded texture draws with each of its palettes") {
    const Image<Pixel> palettes = noise(random, {20, 3});
    const Image<std::uint8_t> indices = index_noise(random, {16, 16}, 20);
    const VramTexture texture = vram.upload(gpu, indices, palettes);
    for (int i = 0; i < palettes.height(); ++i) {
        CHECK_SAME_VRAM(draw_texture(gpu, texture.with_palette(i), texture.origin, texture.size),
                        looked_up(indices, palettes.view().row(i)));
    }
}

TEST_CASE_FIXTURE(Scene, "a repeatable texture tiles through its window") {
    vram.upload(gpu, noise(random, {3, 5}));
    const Image<Pixel> tile = noise(random, {16, 8});
    const VramTexture texture = vram.upload(gpu, tile, {.repeatable = true});
    gpu.draw(texture.window());
    CHECK_SAME_VRAM(draw_texture(gpu, texture.page, {}, {100, 50}),
                    make_image({100, 50}, [&](int x, int y) { return tile(x % 16, y % 8); }));
}

TEST_CASE_FIXTURE(Scene, "uploaded colours become 15-bit texels") {
    const VramTexture texture = vram.upload(gpu, Image<Rgba8>({3, 2}, {8, 16, 255}));
    CHECK_SAME_VRAM(draw(texture), Image<Pixel>({3, 2}, levels(1, 2, 31)));
}

TEST_CASE_FIXTURE(Scene, "a refused upload takes no VRAM") {
    const std::size_t before = vram.free_words();
    const Image<std::uint8_t> indices({4, 4}, 3);
    CHECK_REFUSED(vram.upload(gpu, indices, std::vector<Pixel>(3)), "only 3 entries");
    CHECK_REFUSED(vram.upload(gpu, indices, std::vector<Pixel>(257)), "up to 256 entries");
    CHECK_REFUSED(vram.upload(gpu, Image<Pixel>({300, 4})), "300x4");
    CHECK_REFUSED(vram.upload(gpu, TextureRequest{.size = {8, 8}}, Image<Pixel>({8, 7}), {}), "8x7");
    gpu.write_gp0(0x20000000);
    CHECK_THROWS_AS(vram.upload(gpu, indices, std::vector<Pixel>(4)), Error);
    CHECK(vram.free_words() == before);
}

}  // namespace
}  // namespace rr::psx
