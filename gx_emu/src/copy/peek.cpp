#include "copy/peek.hpp"

#include <algorithm>

#include <retroraster/fail.hpp>

#include "copy/validate.hpp"
#include "texture/rows.hpp"

namespace rr::gx {
namespace {

Rgba8 color_at(const Efb& efb, Point pixel) {
    return to_color(efb.square_at(pixel).colors[Efb::index_in_square(pixel)]);
}

std::uint32_t depth_at(const Efb& efb, Point pixel) {
    return efb.square_at(pixel).depths[Efb::index_in_square(pixel)];
}

Point checked(const Efb& efb, Point pixel) {
    if (!Rect::at({}, efb.size()).contains(pixel)) {
        fail("the pixel to peek at is ({}, {}); keep it within the EFB's {}x{}", pixel.x, pixel.y,
             efb.size().width, efb.size().height);
    }
    return pixel;
}

template <auto ValueAt>
auto plane(const Efb& efb, const Rect& area) {
    validate_area("the area to read", area);
    Image<decltype(ValueAt(efb, {}))> image(area.size());
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            image(x, y) = ValueAt(efb, {std::clamp(area.left + x, 0, efb.size().width - 1),
                                        std::clamp(area.top + y, 0, efb.size().height - 1)});
        }
    }
    return image;
}

}  // namespace

Rgba8 peek_color(const Efb& efb, Point pixel) {
    return color_at(efb, checked(efb, pixel));
}

std::uint32_t peek_depth(const Efb& efb, Point pixel) {
    return depth_at(efb, checked(efb, pixel));
}

Image<Rgba8> color_plane(const Efb& efb, const Rect& area) {
    return plane<color_at>(efb, area);
}

Image<std::uint32_t> depth_plane(const Efb& efb, const Rect& area) {
    return plane<depth_at>(efb, area);
}

}  // namespace rr::gx
