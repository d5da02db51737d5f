#pragma once

#include <cstdint>
#include <vector>

#include <retroraster/gx/texture_format.hpp>

#include "batch/texels.hpp"
#include "texture/texel_kernels.hpp"

namespace rr::gx {

/// Decodes valid TextureData. It keeps its working memory for the next call.
class TextureDecoder {
public:
    explicit TextureDecoder(Isa isa = Isa::best) : kernels_(TexelKernels::of(isa)) {}

    /// `texels` has the data's size and levels, and is gray only if the data is.
    void decode(const TextureData& data, Texels& texels);
    /// `image` has the level's size.
    void decode(const TextureData& data, int level, ImageView<Rgba8> image);

private:
    void prepare(const TextureData& data);
    void decode_row(TextureFormat format, const std::byte* level, int width, int y, std::uint32_t* row) const;
    template <typename Visit>
    void for_each_row(const TextureData& data, int level, const Visit& visit);

    TexelKernels kernels_;
    std::vector<std::uint32_t> palette_;  ///< Colours, for every index that the format has.
    std::vector<std::uint32_t> recent_rows_;
    std::vector<std::uint32_t> first_row_;
};

}  // namespace rr::gx
