#include "texture/validate.hpp"

#include <string_view>

#include <retroraster/fail.hpp>

namespace rr::gx {
namespace {

void check_size(std::string_view name, Size size) {
    if (size.empty() || size.width > max_texture_side || size.height > max_texture_side) {
        fail("the texture's {} is {}x{}; make each side from 1 to {}", name, size.width, size.height,
             max_texture_side);
    }
}

void check_format(std::string_view name, TextureFormat format) {
    if (!is_valid(format)) {
        fail("the texture's {} is {}, which is not a TextureFormat", name, static_cast<int>(format));
    }
}

void check_format(std::string_view name, PaletteFormat format) {
    if (format > PaletteFormat::rgb5a3) {
        fail("the texture's {} is {}, which is not a PaletteFormat", name, static_cast<int>(format));
    }
}

}  // namespace

void validate(const PaletteData& palette) {
    check_format("palette.format", palette.format);
    if (palette.bytes.empty() || palette.bytes.size() % 2 != 0) {
        fail("the texture's palette.bytes has a size of {}; give it at least one entry, of 2 bytes each",
             palette.bytes.size());
    }
}

void validate(const TextureData& data) {
    const TextureLayout& layout = data.layout;
    check_size("layout.size", layout.size);
    check_format("layout.format", layout.format);
    if (layout.levels < 1 || layout.levels > full_level_count(layout.size)) {
        fail("the texture's layout.levels is {}; at {}x{}, make it from 1 to {}", layout.levels,
             layout.size.width, layout.size.height, full_level_count(layout.size));
    }
    if (data.bytes.size() < layout.byte_count()) {
        fail("the texture's bytes has a size of {}, but its layout takes {}; give whole tiles of every level",
             data.bytes.size(), layout.byte_count());
    }
    if (palette_capacity(layout.format) > 0) {
        validate(data.palette);
    }
}

void validate(ImageView<const Rgba8> image, const TextureEncoding& encoding) {
    check_size("image", image.size());
    if (image.data() == nullptr) {
        fail("the texture's image has null pixels; point them at the top row");
    }
    check_format("encoding.format", encoding.format);
    check_format("encoding.palette_format", encoding.palette_format);
}

}  // namespace rr::gx
