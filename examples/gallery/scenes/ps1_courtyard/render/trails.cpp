#include "scenes/ps1_courtyard/render/trails.hpp"

#include <utility>

namespace gallery::courtyard {
namespace {

namespace psx = rr::psx;
using rr::Point;
using rr::Rect;

constexpr rr::Size glow_size{160, 120};
/// A stretched quad reads one texel past its last row and column.
constexpr rr::Size buffer_size{glow_size.width + 1, glow_size.height + 1};

constexpr int frames_per_rise = 4;

// Texels are multiplied by these over 128. Blue fades first, so trails cool to red as embers do.
constexpr rr::Rgb8 intake = psx::neutral;
constexpr rr::Rgb8 fading{126, 120, 116};
constexpr rr::Rgb8 afterglow{68, 48, 44};
constexpr rr::Rgb8 threshold{128, 96, 104};
constexpr rr::Rgb8 black{0, 0, 0};

/// Draws the texels in `source`, which lie within `page`, over the pixels in `target`.
psx::Quad stretch(const Rect& source, const psx::TexturePage& page, const Rect& target, rr::Rgb8 color,
                  psx::Blend blend) {
    const auto corner = [color](int x, int y, int u, int v) {
        return psx::Vertex{{x, y}, color, {static_cast<std::uint8_t>(u), static_cast<std::uint8_t>(v)}};
    };
    return {.vertices = {corner(target.left, target.top, source.left, source.top),
                         corner(target.right, target.top, source.right, source.top),
                         corner(target.left, target.bottom, source.left, source.bottom),
                         corner(target.right, target.bottom, source.right, source.bottom)},
            .texture = page,
            .shading = psx::Shading::flat,
            .blend = blend};
}

/// Shrinks `frame` into the drawing area, in blocks that each fit a texture page.
void shrink(psx::Gpu& gpu, const Rect& frame) {
    constexpr int block = 128;
    const auto scaled = [&](Point at) {
        return Point{(at.x - frame.left) * glow_size.width / frame.width(),
                     (at.y - frame.top) * glow_size.height / frame.height()};
    };
    for (int y = frame.top; y < frame.bottom; y += block) {
        for (int x = frame.left; x < frame.right; x += block) {
            const Rect part = intersection(Rect::at({x, y}, {block, block}), frame);
            const Point page{x - x % psx::page_grid.width, y - y % psx::page_grid.height};
            Rect source = part.moved(Point{} - page);
            source.bottom = std::min(source.bottom, psx::page_reach - 1);
            const Point first = scaled(part.origin());
            const Point last = scaled({part.right, part.bottom});
            gpu.draw(stretch(source, {.origin = page}, {first.x, first.y, last.x, last.y}, intake,
                             psx::Blend::opaque));
        }
    }
}

}  // namespace

Trails::Trails(psx::VramAllocator& vram)
    : buffers_{vram.allocate_texture({.size = buffer_size}), vram.allocate_texture({.size = buffer_size})} {}

void Trails::draw(psx::Gpu& gpu, const Rect& frame) {
    std::swap(buffers_[0], buffers_[1]);
    const auto& [fresh, old] = buffers_;
    const psx::Sprite wipe{.size = buffer_size, .color = black};

    gpu.draw(psx::DrawEnvironment{.area = fresh.area, .dither = false});
    gpu.draw(wipe);
    shrink(gpu, frame);
    // The mask protects the glow. All else turns black, which as a texel is transparent.
    gpu.draw(psx::MaskSettings{.check = true});
    gpu.draw(wipe);
    // What was behind the glow came with it; this takes most of that away. What is left must keep the mask
    // bit, or it would not blend.
    gpu.draw(psx::MaskSettings{.set = true});
    gpu.draw(psx::Sprite{.size = buffer_size, .color = threshold, .blend = psx::Blend::subtract});
    gpu.draw(psx::MaskSettings{});

    if (age_++ > 0) {
        gpu.draw(psx::Sprite{.size = glow_size,
                             .color = fading,
                             .texture = old.page,
                             .uv = old.uv(0, age_ % frames_per_rise == 0 ? 1 : 0),
                             .blend = psx::Blend::add});
        gpu.draw(psx::DrawEnvironment{.area = frame, .dither = false});
        gpu.draw(stretch(Rect::at({old.origin.u, old.origin.v}, glow_size), old.page,
                         Rect::at({}, frame.size()), afterglow, psx::Blend::add));
    }
}

}  // namespace gallery::courtyard
