#pragma once

#include <bit>

#include "copy/copier.hpp"
#include "gx_emu/texture_inputs.hpp"

namespace rr::test {

/// An EFB that shows an image, and a Copier. Depth is the image's blue over green over alpha.
struct CopyRig {
    explicit CopyRig(const Image<Rgba8>& image, const Execution& execution = {.threads = 1})
        : efb(image.size()), scheduler(execution), copier(execution.isa, scheduler) {
        for (int y = 0; y < image.height(); ++y) {
            for (int x = 0; x < image.width(); ++x) {
                const Rgba8 color = image(x, y);
                gx::Efb::Square& square = efb.square_at({x, y});
                square.colors[gx::Efb::index_in_square({x, y})] = std::bit_cast<std::uint32_t>(color);
                square.depths[gx::Efb::index_in_square({x, y})] = color.b << 16 | color.g << 8 | color.a;
            }
        }
    }

    gx::Texture texture(const gx::TextureCopy& copy) {
        gx::Texture result;
        copier.to_texture(efb, copy, result);
        return result;
    }

    Image<Rgba8> image(const gx::TextureCopy& copy) { return gx::decode_texture(texture(copy).data()); }

    gx::EncodedTexture memory(const gx::TextureCopy& copy) {
        const gx::TextureLayout layout = gx::copied_layout(copy, efb.size());
        gx::EncodedTexture result{layout, Bytes(layout.byte_count())};
        copier.to_memory(efb, copy, {result.bytes, gx::tile_row_bytes(layout.format, layout.size.width)});
        return result;
    }

    Bytes xfb(const gx::DisplayCopy& copy, gx::XfbRowStep step = {}) {
        const Size size = copy.source ? copy.source->size() : efb.size();
        const std::size_t stride = static_cast<std::size_t>(size.width + 1) / 2 * 4;
        Bytes bytes(stride * step.rows(size.height));
        copier.to_xfb(efb, copy, step, {bytes, stride});
        return bytes;
    }

    gx::Efb efb;
    raster::Scheduler scheduler;
    gx::Copier copier;
};

/// Any filter at all.
inline gx::CopyFilter random_filter(Random& random) {
    gx::CopyFilter filter{.clamp_top = random.one_in(2),
                          .clamp_bottom = random.one_in(2),
                          .gamma = static_cast<gx::Gamma>(random.between(0, 2))};
    const int heaviest = random.one_in(2) ? 63 : 18;
    for (std::uint8_t& weight : filter.weights) {
        weight = static_cast<std::uint8_t>(random.between(0, heaviest));
    }
    return filter;
}

/// It may lie partly or wholly outside the EFB.
inline Rect random_source(Random& random, Size efb) {
    return Rect::at(
        {random.between(-efb.width / 2, efb.width + 4), random.between(-efb.height / 2, efb.height + 4)},
        {random.between(1, efb.width + 8), random.between(1, efb.height + 8)});
}

}  // namespace rr::test
