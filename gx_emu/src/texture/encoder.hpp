#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/gx/texture_format.hpp>

#include "batch/texels.hpp"
#include "texture/quantizer.hpp"
#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// Makes the console's bytes. It keeps its working memory for the next call.
class TextureEncoder {
public:
    explicit TextureEncoder(Isa isa = Isa::best) : kernels_(TexelKernels::of(isa)), quantizer_(kernels_) {}

    /// The image and encoding are valid.
    void encode(ImageView<const Rgba8> image, const TextureEncoding& encoding, EncodedTexture& result);
    /// Gets back the bytes of what an EFB copy made. `result` has its layout.
    void encode(const Texels& texels, EncodedTexture& result);

private:
    void halve(ImageView<const Rgba8> image, bool alpha_is_opacity, ImageView<Rgba8> half);
    void make_levels(ImageView<const Rgba8> image, const TextureLayout& layout, bool alpha_is_opacity);
    void choose_palette(bool alpha_is_opacity, EncodedTexture& result);
    void pack_row(std::span<const Rgba8> colors, TextureFormat format);
    template <typename FillRow>
    void tile_level(TextureFormat format, Size size, std::byte* bytes, const FillRow& fill_row);

    TexelKernels kernels_;
    Quantizer quantizer_;
    std::vector<ImageView<const Rgba8>> levels_;
    std::vector<Rgba8> mipmaps_;              ///< The texels of every level but the first.
    std::vector<std::uint32_t> recent_rows_;  ///< Of the level that is being halved.
    std::vector<std::uint32_t> colors_;       ///< One row.
    std::vector<std::uint32_t> codes_;
};

}  // namespace rr::gx
