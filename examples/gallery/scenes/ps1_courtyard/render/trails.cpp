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
constexpr psx::Sprite wipe{.size = buffer_size, .color = black};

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

/// Adds `texels` of `page`, or plain colour, over `target`. A frame outside VRAM may be larger than a quad
/// can be.
void add_over(rr::PsxRenderer& renderer, const Rect& target, rr::Rgb8 color,
              const std::optional<psx::TexturePage>& page = {}, const Rect& texels = {}) {
    psx::Quad quad = stretch(texels, {}, target, color, psx::Blend::add);
    quad.texture = page;
    if (renderer.frame_area()) {
        renderer.gpu().draw(quad);
        return;
    }
    for (const std::size_t first : {0, 1}) {
        psx::FineTriangle half{.texture = page, .shading = quad.shading, .blend = quad.blend};
        std::ranges::transform(
            std::span(quad.vertices).subspan(first, 3), half.vertices.begin(), [](const psx::Vertex& corner) {
                using Place = decltype(psx::FineVertex::x);
                using Texel = decltype(psx::FineVertex::u);
                return psx::FineVertex{Place::from_int(corner.position.x), Place::from_int(corner.position.y),
                                       corner.color, Texel::from_int(corner.uv.u),
                                       Texel::from_int(corner.uv.v)};
            });
        renderer.gpu().draw(half);
    }
}

/// Raw draws then go to the frame, undithered.
void aim_at_frame(rr::PsxRenderer& renderer) {
    renderer.gpu().draw(psx::DrawEnvironment{
        .area = renderer.frame_area().value_or(Rect::at({}, renderer.size())), .dither = false});
}

}  // namespace

Trails::Trails(psx::VramAllocator& vram)
    : buffers_{vram.allocate_texture({.size = buffer_size}), vram.allocate_texture({.size = buffer_size})},
      samples_(glow_size) {}

// Adding black changes no colour, but clears the mask bits.
void Trails::exclude(rr::PsxRenderer& renderer, const Rect& area) {
    aim_at_frame(renderer);
    add_over(renderer, area, black);
}

void Trails::advance() {
    if (std::exchange(drawn_, false)) {
        std::swap(buffers_[0], buffers_[1]);
        ++age_;
    }
}

void Trails::forget() {
    age_ = 0;
    drawn_ = false;
}

void Trails::draw(rr::PsxRenderer& renderer) {
    psx::Gpu& gpu = renderer.gpu();
    const psx::VramTexture& old = buffers_[1];
    take_frame(renderer);
    // The mask protects the glow. All else turns black, which as a texel is transparent.
    gpu.draw(psx::MaskSettings{.check = true});
    gpu.draw(wipe);
    // What was behind the glow came with it; this takes most of that away. What is left must keep the mask
    // bit, or it would not blend.
    gpu.draw(psx::MaskSettings{.set = true});
    gpu.draw(psx::Sprite{.size = buffer_size, .color = threshold, .blend = psx::Blend::subtract});
    gpu.draw(psx::MaskSettings{});
    if (age_ > 0) {
        gpu.draw(psx::Sprite{.size = glow_size,
                             .color = fading,
                             .texture = old.page,
                             .uv = old.uv(0, age_ % frames_per_rise == 0 ? 1 : 0),
                             .blend = psx::Blend::add});
    }
    drawn_ = true;

    if (!renderer.frame_area()) {
        gpu.set_target(renderer.size());
    }
    aim_at_frame(renderer);
    if (age_ > 0) {
        add_over(renderer, Rect::at({}, renderer.size()), afterglow, old.page,
                 Rect::at({old.origin.u, old.origin.v}, glow_size));
    }
}

void Trails::take_frame(rr::PsxRenderer& renderer) {
    psx::Gpu& gpu = renderer.gpu();
    const std::optional<Rect> frame = renderer.frame_area();
    if (!frame) {  // Then it is no texture, and the processor has to shrink it.
        const rr::ImageView<const psx::Pixel> pixels = gpu.target();
        for (int y = 0; y < glow_size.height; ++y) {
            for (int x = 0; x < glow_size.width; ++x) {
                samples_(x, y) =
                    pixels(x * pixels.width() / glow_size.width, y * pixels.height() / glow_size.height);
            }
        }
        gpu.set_target({});
    }
    gpu.draw(psx::DrawEnvironment{.area = buffers_[0].area, .dither = false});
    gpu.draw(wipe);
    if (frame) {
        shrink(gpu, *frame);
    } else {
        gpu.upload(buffers_[0].area.origin(), samples_);
    }
}

}  // namespace gallery::courtyard
