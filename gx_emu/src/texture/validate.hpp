#pragma once

#include <retroraster/gx/texture_format.hpp>

namespace rr::gx {

/// These throw an Error that names the field unless it is in range.
void validate(const PaletteData& palette);
void validate(const TextureData& data);
void validate(ImageView<const Rgba8> image, const TextureEncoding& encoding);

}  // namespace rr::gx
