// The allocator's calls that also fill what they allocate.

#include <retroraster/psx/vram_allocator.hpp>

#include <algorithm>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gpu.hpp>

namespace rr::psx {
namespace {

void check_indices(ImageView<const std::uint8_t> indices, int entries) {
    for (int y = 0; y < indices.height(); ++y) {
        for (int x = 0; x < indices.width(); ++x) {
            if (indices(x, y) >= entries) {
                fail("texel ({}, {}) has index {}, but the palette has only {} entries", x, y, indices(x, y),
                     entries);
            }
        }
    }
}

void check_data(const TextureRequest& request, Size words, Size palettes) {
    const Size needed = size_in_words(request.size, request.depth);
    if (words != needed) {
        fail("a texture of {}x{} texels needs {}x{} words at this depth, but {}x{} were given",
             request.size.width, request.size.height, needed.width, needed.height, words.width, words.height);
    }
    const int entries = palette_size(request.depth);
    if (entries != 0 && (palettes.height != request.palettes || palettes.width > entries)) {
        fail("the texture needs {} palettes of up to {} entries, but {} of {} were given", request.palettes,
             entries, palettes.height, palettes.width);
    }
}

/// `rows` with zeros to their right, which also wipe out what the area held before.
Image<Pixel> padded(ImageView<const Pixel> rows, Size size) {
    Image<Pixel> result(size);
    for (int y = 0; y < rows.height(); ++y) {
        std::ranges::copy(rows.row(y), result.view().row(y).begin());
    }
    return result;
}

}  // namespace

VramTexture VramAllocator::upload(Gpu& gpu, ImageView<const std::uint8_t> indices,
                                  std::span<const Pixel> palette, UploadOptions options) {
    const ImageView<const Pixel> one_row(palette.data(), {static_cast<int>(palette.size()), 1});
    return upload(gpu, indices, one_row, options);
}

VramTexture VramAllocator::upload(Gpu& gpu, ImageView<const std::uint8_t> indices,
                                  ImageView<const Pixel> palettes, UploadOptions options) {
    check_indices(indices, palettes.width());
    const bool few_colors = palettes.width() <= palette_size(TextureDepth::bits4);
    const TextureRequest request{.size = indices.size(),
                                 .depth = few_colors ? TextureDepth::bits4 : TextureDepth::bits8,
                                 .palettes = palettes.height(),
                                 .repeatable = options.repeatable};
    return upload(gpu, request, pack_indices(indices, request.depth), palettes);
}

VramTexture VramAllocator::upload(Gpu& gpu, ImageView<const Pixel> texels, UploadOptions options) {
    return upload(gpu, TextureRequest{.size = texels.size(), .repeatable = options.repeatable}, texels, {});
}

VramTexture VramAllocator::upload(Gpu& gpu, ImageView<const Rgba8> colors, UploadOptions options) {
    Image<Pixel> texels(colors.size());
    for (int y = 0; y < colors.height(); ++y) {
        std::ranges::transform(colors.row(y), texels.view().row(y).begin(), to_texel);
    }
    return upload(gpu, texels, options);
}

VramTexture VramAllocator::upload(Gpu& gpu, const TextureRequest& request, ImageView<const Pixel> words,
                                  ImageView<const Pixel> palettes) {
    check_data(request, words.size(), palettes.size());
    const VramTexture texture = allocate_texture(request);
    try {
        gpu.upload(texture.area.origin(), words);
        if (!texture.palettes.empty()) {
            gpu.upload(texture.palettes.origin(), padded(palettes, texture.palettes.size()));
        }
    } catch (const Error&) {
        free(texture);
        throw;
    }
    return texture;
}

}  // namespace rr::psx
