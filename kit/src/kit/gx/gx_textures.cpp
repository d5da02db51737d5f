#include "kit/gx/gx_textures.hpp"

#include <bit>

#include "kit/render/resample.hpp"
#include "kit/render/surface_rules.hpp"

namespace rr {
namespace {

/// Only a side that is a power of two can repeat or have mipmaps.
int gx_side(int side, Wrap wrap, bool mipmapped) {
    const int fitted = std::min(side, largest_gx_texture);
    return wrap == Wrap::clamp && !mipmapped ? fitted
                                             : static_cast<int>(std::bit_ceil(static_cast<unsigned>(fitted)));
}

gx::Wrap gx_wrap(Wrap wrap, int side) {
    if (wrap == Wrap::clamp || !std::has_single_bit(static_cast<unsigned>(side))) {
        return gx::Wrap::clamp;
    }
    return wrap == Wrap::repeat ? gx::Wrap::repeat : gx::Wrap::mirror;
}

/// Filtering mixes in the colours of holes, which are often black. This gives them their neighbours'.
void bleed_into_holes(Image<Rgba8>& image) {
    for (int y = 0; y < image.height(); ++y) {
        for (int x = 0; x < image.width(); ++x) {
            if (image(x, y).a != 0) {
                continue;
            }
            const ImageView<Rgba8> around = image.view().crop({x - 1, y - 1, x + 2, y + 2});
            Rgba8 most_opaque = image(x, y);
            for (int row = 0; row < around.height(); ++row) {
                for (const Rgba8 texel : around.row(row)) {
                    most_opaque = texel.a > most_opaque.a ? texel : most_opaque;
                }
            }
            image(x, y) = Rgba8::from_rgb(most_opaque.rgb(), 0);
        }
    }
}

bool has_holes(ImageView<const Rgba8> image) {
    for (int y = 0; y < image.height(); ++y) {
        if (std::ranges::any_of(image.row(y), [](Rgba8 texel) { return texel.a == 0; })) {
            return true;
        }
    }
    return false;
}

}  // namespace

std::size_t GxTextures::sweep() {
    const auto nothing = [](const gx::Texture&) {};
    converted_.sweep(nothing);
    substitutes_.sweep(nothing);
    std::size_t bytes = 0;
    converted_.for_each(
        [&](const gx::Texture& texture) { bytes += texture ? texture.layout().byte_count() : 0; });
    return bytes;
}

void GxTextures::substitute(const Texture& texture, const gx::Texture& native) {
    substitutes_.entry(texture, {}).converted = native;
}

gx::TextureUnit GxTextures::unit_for(const Surface& surface, FrameStats& stats) {
    const TextureMap& map = surface.material->map;
    const auto* entry = substitutes_.find(map.texture, {});
    if (entry == nullptr || !entry->converted) {
        const Rect crop = crop_of(surface);
        // A sprite keeps its size, and with it its texels.
        const bool mipmapped = map.smooth && surface.crop.empty();
        const Recipe recipe{
            crop,
            {gx_side(crop.width(), map.wrap_u, mipmapped), gx_side(crop.height(), map.wrap_v, mipmapped)},
            map.smooth,
            uses_own_alpha(surface)};
        auto& own = converted_.entry(map.texture, recipe);
        if (own.version != map.texture.version()) {
            ImageView<const Rgba8> image = map.texture.image().crop(crop);
            Image<Rgba8> changed;
            if (recipe.size != image.size()) {
                changed = resampled(image, recipe.size, recipe.alpha_counts);
                image = changed;
            }
            if (recipe.smooth && recipe.alpha_counts && has_holes(image)) {
                changed = Image<Rgba8>(image);
                bleed_into_holes(changed);
                image = changed;
            }
            stats.texture_bytes -= own.converted ? own.converted.layout().byte_count() : 0;
            own.converted.update(image, {.mipmaps = recipe.smooth && std::has_single_bit(recipe.size.area()),
                                         .alpha_is_opacity = recipe.alpha_counts});
            own.version = map.texture.version();
            stats.texture_bytes += own.converted.layout().byte_count();
            ++stats.texture_uploads;
        }
        entry = &own;
    }
    const Size size = entry->converted.size();
    const gx::Filter filter = map.smooth ? gx::Filter::linear : gx::Filter::nearest;
    return {entry->converted,
            {gx_wrap(map.wrap_u, size.width), gx_wrap(map.wrap_v, size.height), filter, filter}};
}

}  // namespace rr
