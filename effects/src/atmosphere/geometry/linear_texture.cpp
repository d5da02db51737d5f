#include "atmosphere/geometry/linear_texture.hpp"

#include <retroraster/kit/math.hpp>

namespace rr::fx::atmos {
namespace {

using Texel = LinearTexture::Texel;

raster::Tiling tiling_of(Wrap wrap) {
    if (wrap == Wrap::repeat) {
        return raster::Tiling::repeat;
    }
    return wrap == Wrap::clamp ? raster::Tiling::clamp : raster::Tiling::mirror;
}

Texel widened_texel(Rgba8 color, const TextureRecipe& recipe) {
    const int alpha = recipe.alpha_counts ? color.a * 257 : 65535;
    const auto channel = [&](std::uint8_t level) {
        const float value = recipe.srgb ? linear_of(level) : static_cast<float>(level) / 255;
        return static_cast<std::uint16_t>(static_cast<int>(2 * value * static_cast<float>(alpha) + 1) / 2);
    };
    return {channel(color.r), channel(color.g), channel(color.b), static_cast<std::uint16_t>(alpha)};
}

/// The texels within its border.
ImageView<Texel> inside_of(LinearTexture& texture, const LinearTexture::Level& level) {
    return {&texture.texels[level.first + level.stride + 1], {level.width, level.height}, level.stride};
}

void fill_border(ImageView<Texel> level, std::array<raster::Tiling, 2> tiling) {
    for (int y = 0; y < level.height(); ++y) {
        for (const int x : {-1, level.width()}) {
            level(x, y) = level(raster::border_texel(x, level.width(), tiling[0]), y);
        }
    }
    for (const int y : {-1, level.height()}) {
        std::copy_n(&level(-1, raster::border_texel(y, level.height(), tiling[1])), level.width() + 2,
                    &level(-1, y));
    }
}

/// Each new texel is the mean of the four nearest its middle.
void shrink_texels(ImageView<const Texel> finer, ImageView<Texel> coarser) {
    const auto first_under = [](int index, int from, int to) {
        return ((2 * index + 1) * from + to) / (2 * to) - 1;
    };
    for (int y = 0; y < coarser.height(); ++y) {
        const int row = first_under(y, finer.height(), coarser.height());
        for (int x = 0; x < coarser.width(); ++x) {
            const Texel* const above = &finer(first_under(x, finer.width(), coarser.width()), row);
            const Texel* const below = above + finer.stride();
            for (std::size_t i = 0; i < 4; ++i) {
                coarser(x, y)[i] = static_cast<std::uint16_t>(
                    (above[0][i] + above[1][i] + below[0][i] + below[1][i] + 2) / 4);
            }
        }
    }
}

}  // namespace

float linear_of(std::uint8_t level) {
    static const std::array<float, 256> table = [] {
        std::array<float, 256> values{};
        for (std::size_t i = 0; i < values.size(); ++i) {
            const float encoded = static_cast<float>(i) / 255;
            values[i] = encoded <= 0.04045F ? encoded / 12.92F : math::pow((encoded + 0.055F) / 1.055F, 2.4F);
        }
        values.back() = 1;
        return values;
    }();
    return table[level];
}

glm::vec3 linear_of(Rgb8 color) {
    return {linear_of(color.r), linear_of(color.g), linear_of(color.b)};
}

TextureRecipe TextureRecipe::of(const TextureMap& map) {
    return {map.texture.image().bounds(), {tiling_of(map.wrap_u), tiling_of(map.wrap_v)}, map.smooth};
}

void LinearTexture::assign(ImageView<const Rgba8> image, const TextureRecipe& new_recipe) {
    recipe = new_recipe;
    levels.clear();
    std::int32_t count = 0;
    for (Size size = image.size();; size = raster::halved(size)) {
        levels.push_back({size.width, size.height, count, size.width + 2});
        count += (size.width + 2) * (size.height + 2);
        if (!recipe.smooth || size.area() == 1) {
            break;
        }
    }
    texels.resize(count);
    for (int y = 0; y < image.height(); ++y) {
        std::ranges::transform(image.row(y), inside_of(*this, levels[0]).row(y).begin(),
                               [this](Rgba8 color) { return widened_texel(color, recipe); });
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        if (level > 0) {
            shrink_texels(inside_of(*this, levels[level - 1]), inside_of(*this, levels[level]));
        }
        fill_border(inside_of(*this, levels[level]), recipe.tiling);
    }
}

}  // namespace rr::fx::atmos
