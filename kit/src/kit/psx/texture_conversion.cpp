#include "kit/psx/texture_conversion.hpp"

#include <array>
#include <optional>
#include <vector>

#include <retroraster/gx/texture_format.hpp>
#include <retroraster/psx/vram_texture.hpp>

#include "kit/render/resample.hpp"

namespace rr {
namespace {

/// The alpha of a texel that blends.
constexpr std::uint8_t half_alpha = 128;
constexpr Rgba8 hole{0, 0, 0, 0};

/// Vertices name whole texels, so a texture can be half a texel out of place. Enlarging tiny ones hides that.
int psx_side(int side, int zoom, int halvings) {
    constexpr int shortest_unenlarged = 32;
    side *= zoom;
    while (side < shortest_unenlarged) {
        side *= 2;
    }
    return std::max(std::min(side, psx::page_reach) >> halvings, smallest_psx_side);
}

/// The level of alpha at or below `alpha`: none, half or all.
std::uint8_t alpha_level_under(int alpha) {
    return static_cast<std::uint8_t>(std::min(alpha / half_alpha * half_alpha, 255));
}

/// Alpha near a level becomes just that. In between, a 4x4 ordered pattern mixes the two nearest.
std::uint8_t graded_alpha(int alpha, Point texel) {
    constexpr std::array<int, 16> pattern{0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5};
    return alpha_level_under(alpha + 19 + 6 * pattern[texel.y % 4 * 4 + texel.x % 4]);
}

/// The colour with an alpha of 0, half_alpha or 255.
Rgba8 sorted_by_alpha(Rgba8 color, Point texel, const PsxRecipe& recipe) {
    const auto weighted = [&](int level) { return static_cast<std::uint8_t>((level * color.a + 127) / 255); };
    switch (recipe.alpha) {
    case AlphaUse::cutout:
        color.a = color.a < recipe.cutoff ? 0 : 255;
        break;
    case AlphaUse::graded:
        color.a = graded_alpha(color.a, texel);
        break;
    case AlphaUse::weight:
        color = {weighted(color.r), weighted(color.g), weighted(color.b)};
        break;
    case AlphaUse::grey:
        color = {color.a, color.a, color.a};
        break;
    default:
        color.a = 255;
    }
    const bool adds_nothing = recipe.alpha >= AlphaUse::weight && psx::to_pixel(color.rgb()) == 0;
    return color.a == 0 || adds_nothing ? hole : color;
}

psx::Pixel word_of(Rgba8 color, PaletteRow row, bool has_half) {
    if (color.a == 0) {
        return 0;
    }
    if (row >= PaletteRow::silhouette) {
        const std::uint8_t grey = row == PaletteRow::silhouette ? color.a : half_alpha;
        return psx::to_pixel({grey, grey, grey}) | psx::mask_bit;
    }
    const psx::Pixel pixel = psx::to_pixel(color.rgb());
    if (row != PaletteRow::usual || color.a != 255) {
        return pixel | psx::mask_bit;
    }
    // Plain black would be a hole. The mask bit mends that, unless it would make the texel blend.
    const psx::Pixel black = has_half ? psx::to_pixel({8, 8, 8}) : psx::mask_bit;
    return pixel == 0 ? black : pixel;
}

PaletteRow first_row(AlphaUse alpha) {
    return alpha == AlphaUse::veil || alpha >= AlphaUse::weight ? PaletteRow::all_blending
                                                                : PaletteRow::usual;
}

int palette_rows(AlphaUse alpha) {
    return alpha == AlphaUse::cutout || alpha == AlphaUse::graded ? 4 : 1;
}

struct Indexed {
    Image<std::uint8_t> indices;
    std::vector<Rgba8> palette;
};

/// Nothing if the image has more than `capacity` colours of 15 bits.
std::optional<Indexed> indexed_exactly(const Image<Rgba8>& image, std::size_t capacity) {
    constexpr std::int16_t unseen = -1;
    std::vector<std::int16_t> index_by_code(3 << 15, unseen);
    Indexed result{Image<std::uint8_t>(image.size()), {}};
    auto index = result.indices.pixels().begin();
    for (const Rgba8 color : image.pixels()) {
        std::int16_t& known = index_by_code[((color.a + 1) / half_alpha << 15) | psx::to_pixel(color.rgb())];
        if (known == unseen) {
            if (result.palette.size() == capacity) {
                return std::nullopt;
            }
            known = static_cast<std::int16_t>(result.palette.size());
            result.palette.push_back(color);
        }
        *index++ = static_cast<std::uint8_t>(known);
    }
    return result;
}

/// The GameCube's palettes have the same 15-bit colours, so its encoder chooses them.
Indexed quantised(const Image<Rgba8>& image, std::size_t capacity) {
    const gx::TextureFormat format = capacity > 16 ? gx::TextureFormat::c8 : gx::TextureFormat::c4;
    Image<Rgba8> reduced = gx::decode_texture(gx::encode_texture(image, {.format = format}).data());
    for (Rgba8& color : reduced.pixels()) {
        const std::uint8_t alpha = alpha_level_under(color.a + half_alpha / 2);
        color = alpha == 0 ? hole : Rgba8::from_rgb(color.rgb(), alpha);
    }
    return *indexed_exactly(reduced, capacity);
}

void make_direct(ImageView<const Rgba8> picture, const PsxRecipe& recipe, PsxImage& result) {
    result.depth = psx::TextureDepth::bits15;
    result.palettes = {};
    if (result.words.size() != picture.size()) {
        result.words = Image<psx::Pixel>(picture.size());
    }
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            result.words(x, y) =
                word_of(sorted_by_alpha(picture(x, y), {x, y}, recipe), first_row(recipe.alpha), false);
        }
    }
}

/// Returns false if the colours do not fit, and may not be quantised.
bool make_paletted(ImageView<const Rgba8> picture, const PsxRecipe& recipe, std::size_t capacity,
                   bool may_quantise, PsxImage& result) {
    Image<Rgba8> sorted(picture.size());
    for (int y = 0; y < picture.height(); ++y) {
        for (int x = 0; x < picture.width(); ++x) {
            sorted(x, y) = sorted_by_alpha(picture(x, y), {x, y}, recipe);
        }
    }
    std::optional<Indexed> indexed = indexed_exactly(sorted, capacity);
    if (!indexed) {
        if (!may_quantise) {
            return false;
        }
        indexed = quantised(sorted, capacity);
    }
    const std::vector<Rgba8>& palette = indexed->palette;
    result.has_half = std::ranges::any_of(palette, [](Rgba8 color) { return color.a == half_alpha; });
    result.depth = palette.size() <= 16 ? psx::TextureDepth::bits4 : psx::TextureDepth::bits8;
    result.words = psx::pack_indices(indexed->indices, result.depth);
    result.palettes = Image<psx::Pixel>({psx::palette_size(result.depth), palette_rows(recipe.alpha)});
    for (int row = 0; row < result.palettes.height(); ++row) {
        const PaletteRow kind = row == 0 ? first_row(recipe.alpha) : static_cast<PaletteRow>(row);
        std::ranges::transform(palette, result.palettes.view().row(row).begin(),
                               [&](Rgba8 color) { return word_of(color, kind, result.has_half); });
    }
    return true;
}

}  // namespace

void convert_for_psx(ImageView<const Rgba8> picture, const PsxRecipe& recipe, int thrift, bool changes_often,
                     PsxImage& result) {
    const int halvings = std::max(thrift - 1, 0);
    picture = picture.crop(recipe.crop);
    result.size = {psx_side(picture.width(), recipe.zoom, halvings),
                   psx_side(picture.height(), recipe.zoom, halvings)};
    result.has_half = false;
    Image<Rgba8> resized;
    if (result.size != picture.size()) {
        resized = resampled(picture, result.size, recipe.alpha >= AlphaUse::cutout);
        picture = resized;
    }
    // Once VRAM is so short, a palette of 256 would take more of it than the texels.
    constexpr std::size_t fewest_texels_for_256 = 32 * 32;
    const bool starved = halvings > 0 && result.size.area() < fewest_texels_for_256;
    const bool may_be_direct = thrift == 0 && palette_rows(recipe.alpha) == 1;
    if ((may_be_direct && changes_often) ||
        !make_paletted(picture, recipe, starved ? 16 : 256, !may_be_direct, result)) {
        make_direct(picture, recipe, result);
    }
}

}  // namespace rr
