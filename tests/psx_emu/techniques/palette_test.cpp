#include <doctest/doctest.h>

#include <retroraster/psx/vram_allocator.hpp>

#include "support/psx_canvas.hpp"
#include "support/same_pictures.hpp"

namespace rr::psx {
namespace {

using namespace rr::test;

constexpr Size palette_picture{48, 32};

/// A texture that uses every index, each with a colour of its own, on a GPU of its own.
struct Paletted {
    explicit Paletted(int entries)
        : indices(make_image<std::uint8_t>(palette_picture,
                                           [&](int x, int y) { return (x + 11 * y) % entries; })),
          palette(make_image({entries, 1}, [](int index, int) { return 0x100 + 3 * index; })) {
        VramAllocator vram;
        vram.reserve(screen);
        texture = vram.upload(gpu, indices, palette);
    }

    void set_entry(int index, Pixel color) {
        gpu.upload(texture.page.clut + Point{index, 0}, Image<Pixel>({1, 1}, color));
    }

    Image<Pixel> draw_over(Rgb8 background) {
        gpu.draw(Fill{screen, background});
        gpu.draw(Sprite{.size = palette_picture, .texture = texture.page, .uv = texture.origin});
        return snapshot(gpu, Rect::at({}, palette_picture));
    }

    /// The picture in its first colours, but for `color` wherever the index is `index`.
    [[nodiscard]] Image<Pixel> picture_with(int index, Pixel color) const {
        return make_image(palette_picture, [&](int x, int y) {
            return indices(x, y) == index ? color : palette(indices(x, y), 0);
        });
    }

    Gpu gpu = make_canvas();
    Image<std::uint8_t> indices;
    Image<Pixel> palette;
    VramTexture texture;
};

TEST_CASE("palettes: changing one entry changes exactly its texels") {
    for (const int entries : {16, 256}) {
        Paletted scene(entries);
        REQUIRE(palette_size(scene.texture.page.depth) == entries);
        for (int index = 0; index < entries; ++index) {
            CAPTURE(index);
            scene.set_entry(index, grey_level(31));
            CHECK_SAME_VRAM(scene.draw_over({}), scene.picture_with(index, grey_level(31)));
            scene.set_entry(index, scene.palette(index, 0));
        }
    }
}

TEST_CASE("palettes: the colour 0 is transparent, and black with the mask bit is not") {
    constexpr Rgb8 background{0, 255, 0};
    for (const int entries : {16, 256}) {
        Paletted scene(entries);
        scene.set_entry(5, 0);
        CHECK_SAME_VRAM(scene.draw_over(background), scene.picture_with(5, to_pixel(background)));
        scene.set_entry(5, mask_bit);
        CHECK_SAME_VRAM(scene.draw_over(background), scene.picture_with(5, mask_bit));
    }
}

}  // namespace
}  // namespace rr::psx
