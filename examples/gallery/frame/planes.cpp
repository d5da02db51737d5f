#include "frame/planes.hpp"

#include "frame/vectors.hpp"

namespace gallery {
namespace {

void paint_plane(rr::ImageView<rr::Rgba8> out, const auto& color_at) {
    for (int y = 0; y < out.height(); ++y) {
        for (int x = 0; x < out.width(); ++x) {
            out(x, y) = to_rgba8(color_at(rr::Point{x, y}));
        }
    }
}

}  // namespace

void paint_alpha(rr::gx::Context& context, rr::ImageView<rr::Rgba8> out) {
    paint_plane(out,
                [&](rr::Point pixel) { return vec3(std::sqrt(ratio(context.peek_color(pixel).a, 255))); });
}

void paint_depth(rr::gx::Context& context, float near_depth, float far_depth, rr::ImageView<rr::Rgba8> out) {
    constexpr float mid_grey_metres = 12;
    constexpr int farthest = rr::gx::max_depth;
    paint_plane(out, [&](rr::Point pixel) {
        const float nearness = ratio(farthest - static_cast<int>(context.peek_depth(pixel)), farthest);
        const float metres = near_depth * far_depth / math::lerp(near_depth, far_depth, nearness);
        return vec3(mid_grey_metres / (mid_grey_metres + metres));
    });
}

void paint_overdraw(rr::gx::Context& context, rr::ImageView<rr::Rgba8> out) {
    paint_plane(out, [&](rr::Point pixel) {
        const int layers = context.peek_color(pixel).r / rr::gx::Inspection::overdraw_step;
        // A colour for each layer up to 9, and the other seven over the 22 that are left.
        return gradient(
            {0x000000, 0x18287A, 0x1C62B8, 0x1AA0A8, 0x38B850, 0x9CD038, 0xF0E030, 0xF8A828, 0xF07020,
             0xE02820, 0xE03858, 0xE85090, 0xF070C0, 0xF498D8, 0xF8BCE8, 0xFCDEF4, 0xFFFFFF},
            ratio(std::min(layers, 9), 16) + ratio(std::max(layers - 9, 0) * 7, 22 * 16));
    });
}

}  // namespace gallery
