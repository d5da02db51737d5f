#include "copy/peek.hpp"

#include <algorithm>
#include <bit>
#include <vector>

#include <retroraster/fail.hpp>

#include "copy/copy_rows.hpp"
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

template <typename Value>
Image<Value> plane(const Efb& efb, const Rect& area, bool depth) {
    validate_area("the area to read", area);
    const CopyJob job{.efb = efb, .source = area, .width = area.width(), .filter = {}, .raw_depth = depth};
    const CopyKernels kernels = CopyKernels::of(Isa::best);
    const TexelKernels texel_kernels = TexelKernels::of(Isa::best);
    std::vector<std::uint32_t> scratch(CopyRows::scratch_words(job));
    CopyRows rows(job, kernels, texel_kernels, scratch.data());
    Image<Value> image(area.size());
    for (int y = 0; y < image.height(); ++y) {
        const std::uint32_t* const row = rows.colors(y);
        std::transform(row, row + job.width, &image(0, y),
                       [](std::uint32_t word) { return std::bit_cast<Value>(word); });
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
    return plane<Rgba8>(efb, area, false);
}

Image<std::uint32_t> depth_plane(const Efb& efb, const Rect& area) {
    return plane<std::uint32_t>(efb, area, true);
}

}  // namespace rr::gx
