#pragma once

// A GPU and a GTE that are ready to draw, and ways to look at the result.

#include <cstdint>

#include <retroraster/psx/gpu.hpp>
#include <retroraster/psx/gte.hpp>

namespace rr::test {

inline constexpr Rect all_vram = Rect::at({}, psx::vram_size);
inline constexpr Rect screen{0, 0, 320, 240};
inline constexpr Point screen_center{160, 120};
/// A 15-bit page that lies clear of the screen.
inline constexpr psx::TexturePage spare_page{.origin = {640, 256}};

/// By default without dither, so that colours can be predicted.
inline psx::Gpu make_canvas(const psx::DrawEnvironment& environment = {.dither = false}) {
    psx::Gpu gpu({.threads = 1});
    gpu.draw(environment);
    return gpu;
}

/// At the origin, looking along z at the middle of the screen.
inline psx::Gte make_camera(int projection_distance) {
    psx::Gte gte;
    gte.set_transform({});
    gte.set_screen_offset(screen_center);
    gte.set_projection_distance(projection_distance);
    return gte;
}

inline Image<psx::Pixel> snapshot(psx::Gpu& gpu, const Rect& area = Rect::at({}, psx::vram_size)) {
    return Image<psx::Pixel>(gpu.vram().crop(area));
}

/// An image of `pixel_at(x, y)`.
template <typename Pixel = psx::Pixel>
Image<Pixel> make_image(Size size, auto pixel_at) {
    Image<Pixel> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            image(x, y) = static_cast<Pixel>(pixel_at(x, y));
        }
    }
    return image;
}

/// From three 5-bit levels.
constexpr psx::Pixel levels(int red, int green, int blue) {
    return static_cast<psx::Pixel>(red | (green << 5) | (blue << 10));
}

constexpr psx::Pixel grey_level(int level) {
    return levels(level, level, level);
}

constexpr int red_level(psx::Pixel pixel) {
    return field<0, 5, int>(pixel);
}

constexpr Rgb8 grey(int value) {
    const auto channel = static_cast<std::uint8_t>(value);
    return {channel, channel, channel};
}

/// A quad over exactly `area`. Given a texture, it shows `texels` from the page's top left corner.
constexpr psx::Quad quad_over(const Rect& area, Rgb8 color = psx::neutral, psx::Uv texels = {}) {
    return {.vertices = {{{{area.left, area.top}, color, {0, 0}},
                          {{area.right, area.top}, color, {texels.u, 0}},
                          {{area.left, area.bottom}, color, {0, texels.v}},
                          {{area.right, area.bottom}, color, texels}}}};
}

/// What a texture looks like as a sprite on black, at the top left of the screen.
inline Image<psx::Pixel> draw_texture(psx::Gpu& gpu, const psx::TexturePage& page, psx::Uv origin,
                                      Size size) {
    gpu.draw(psx::Sprite{.size = size, .color = {}});
    gpu.draw(psx::Sprite{.size = size, .texture = page, .uv = origin});
    return snapshot(gpu, Rect::at({}, size));
}

}  // namespace rr::test
