#include <retroraster/psx/tim.hpp>

#include <algorithm>
#include <array>
#include <string_view>

#include <retroraster/fail.hpp>
#include <retroraster/psx/gpu.hpp>

#include "palette_block.hpp"

namespace rr::psx {
namespace {

/// A colour for every index that a byte can hold.
using ColorTable = std::array<Rgba8, 256>;

constexpr Rgba8 transparent{0, 0, 0, 0};

/// What a file of this depth becomes as a texture.
TextureDepth texture_depth(TimDepth depth) {
    return static_cast<TextureDepth>(std::min(depth, TimDepth::bits15));
}

PaletteBlock palette_block(const Tim& tim) {
    return {tim.clut.words.size(), texture_depth(tim.depth)};
}

Rgba8 texel_color(Pixel texel) {
    return texel == 0 ? transparent : Rgba8::from_rgb(to_rgb(texel));
}

/// Field number `index` of a row that is read as fields of `Bits` bits, lowest first.
template <int Bits>
std::uint8_t packed_field(std::span<const Pixel> row, int index) {
    constexpr int per_word = 16 / Bits;
    return field<0, Bits, std::uint8_t>(row[index / per_word] >> (index % per_word * Bits));
}

ColorTable color_table(const Tim& tim, int palette_index) {
    ColorTable table;
    table.fill(transparent);
    if (tim.palette_count() > 0 || palette_index != 0) {
        std::ranges::transform(tim.palette(palette_index), table.begin(), texel_color);
        return table;
    }
    const int last = palette_size(texture_depth(tim.depth)) - 1;
    for (int index = 0; index <= last; ++index) {
        const auto grey = static_cast<std::uint8_t>(index * 255 / last);
        table[index] = {grey, grey, grey};
    }
    return table;
}

void check_fits(const TimBlock& block, std::string_view name) {
    const Size size = block.words.size();
    const Rect origins{0, 0, vram_size.width - size.width + 1, vram_size.height - size.height + 1};
    if (!size.empty() && !origins.contains(block.origin)) {
        fail("the TIM's {} are {}x{} words at ({}, {}), outside VRAM's {}x{}; upload through a VramAllocator",
             name, size.width, size.height, block.origin.x, block.origin.y, vram_size.width,
             vram_size.height);
    }
}

}  // namespace

Size Tim::size() const {
    const auto [words, height] = image.words.size();
    return {depth == TimDepth::bits24 ? words * 2 / 3 : words * texels_per_word(texture_depth(depth)),
            height};
}

int Tim::palette_count() const {
    return palette_block(*this).count();
}

std::span<const Pixel> Tim::palette(int index) const {
    const PaletteBlock block = palette_block(*this);
    const Point offset = block.offset(index);
    return clut.words.view().row(offset.y).subspan(offset.x, block.length());
}

Image<Rgba8> Tim::to_rgba(int palette_index) const {
    const ColorTable table = color_table(*this, palette_index);
    const auto color_at = [&](std::span<const Pixel> row, int x) -> Rgba8 {
        switch (depth) {
        case TimDepth::bits4:
            return table[packed_field<4>(row, x)];
        case TimDepth::bits8:
            return table[packed_field<8>(row, x)];
        case TimDepth::bits15:
            return texel_color(row[x]);
        default:
            return {packed_field<8>(row, 3 * x), packed_field<8>(row, 3 * x + 1),
                    packed_field<8>(row, 3 * x + 2)};
        }
    };
    Image<Rgba8> colors(size());
    for (int y = 0; y < colors.height(); ++y) {
        for (int x = 0; x < colors.width(); ++x) {
            colors(x, y) = color_at(image.words.view().row(y), x);
        }
    }
    return colors;
}

void Tim::upload(Gpu& gpu) const {
    check_fits(image, "pixels");
    check_fits(clut, "palettes");
    for (const TimBlock* block : {&image, &clut}) {
        if (!block->words.size().empty()) {
            gpu.upload(block->origin, block->words);
        }
    }
}

VramTexture Tim::texture() const {
    if (depth == TimDepth::bits24) {
        fail("the GPU cannot texture with a 24-bit TIM; upload it through a VramAllocator to get 15 bits");
    }
    const Rect palettes = palette_count() > 0 ? Rect::at(clut.origin, clut.words.size()) : Rect{};
    return VramTexture::at(image.origin, size(), texture_depth(depth), palettes);
}

VramTexture Tim::upload(Gpu& gpu, VramAllocator& allocator, UploadOptions options) const {
    if (depth == TimDepth::bits24) {
        return allocator.upload(gpu, to_rgba(), options);
    }
    Image<Pixel> palettes(Size{palette_block(*this).length(), palette_count()});
    for (int index = 0; index < palettes.height(); ++index) {
        std::ranges::copy(palette(index), palettes.view().row(index).begin());
    }
    const TextureRequest request{.size = size(),
                                 .depth = texture_depth(depth),
                                 .palettes = palettes.height(),
                                 .repeatable = options.repeatable};
    return allocator.upload(gpu, request, image.words, palettes);
}

}  // namespace rr::psx
