#include "texture/mipmaps.hpp"

#include <cstdint>

namespace rr::gx {
namespace {

struct ColorSum {
    unsigned r = 0;
    unsigned g = 0;
    unsigned b = 0;
    unsigned weight = 0;
    unsigned alpha = 0;
    unsigned count = 0;
};

ColorSum sum_of(ImageView<const Rgba8> texels, bool weigh_by_alpha) {
    ColorSum sum;
    for (int y = 0; y < texels.height(); ++y) {
        for (const Rgba8 texel : texels.row(y)) {
            const unsigned weight = weigh_by_alpha ? texel.a : 1;
            sum = {sum.r + texel.r * weight, sum.g + texel.g * weight, sum.b + texel.b * weight,
                   sum.weight + weight,      sum.alpha + texel.a,      sum.count + 1};
        }
    }
    return sum;
}

std::uint8_t mean(unsigned sum, unsigned count) {
    return static_cast<std::uint8_t>((sum + count / 2) / count);
}

Rgba8 halved_texel(ImageView<const Rgba8> image, Point corner, bool alpha_is_opacity) {
    const auto own = image.crop(Rect::at(corner, {2, 2}));
    ColorSum sum = sum_of(own, alpha_is_opacity);
    const std::uint8_t alpha = mean(sum.alpha, sum.count);
    if (sum.weight == 0) {
        // What the eight texels around this one are made of.
        sum = sum_of(image.crop(Rect::at(corner - Point{2, 2}, {6, 6})), true);
    }
    if (sum.weight == 0) {
        sum = sum_of(own, false);
    }
    return {mean(sum.r, sum.weight), mean(sum.g, sum.weight), mean(sum.b, sum.weight), alpha};
}

}  // namespace

void halve_image(ImageView<const Rgba8> image, bool alpha_is_opacity, ImageView<Rgba8> half) {
    for (int y = 0; y < half.height(); ++y) {
        for (int x = 0; x < half.width(); ++x) {
            half(x, y) = halved_texel(image, {2 * x, 2 * y}, alpha_is_opacity);
        }
    }
}

}  // namespace rr::gx
