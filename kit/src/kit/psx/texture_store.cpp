#include "kit/psx/texture_store.hpp"

#include <algorithm>
#include <bit>
#include <queue>
#include <tuple>
#include <utility>

#include <retroraster/fail.hpp>

#include "kit/render/surface_rules.hpp"

namespace rr {
namespace {

PsxRecipe psx_recipe(const Surface& surface) {
    const Material& material = *surface.material;
    PsxRecipe recipe{.crop = crop_of(surface), .zoom = surface.zoom, .margin = !surface.crop.empty()};
    switch (material.blending) {
    case Blending::opaque:
        recipe.alpha = surface.blending == Blending::opaque ? AlphaUse::ignored : AlphaUse::veil;
        break;
    case Blending::cutout:
        recipe.alpha = AlphaUse::cutout;
        recipe.cutoff = static_cast<std::uint8_t>(
            std::min(material.cutoff * 255 / std::max<int>(material.color.a, 1), 255));
        break;
    case Blending::alpha:
        recipe.alpha = AlphaUse::graded;
        break;
    case Blending::shadow:
        recipe.alpha = AlphaUse::grey;
        break;
    default:
        recipe.alpha = AlphaUse::weight;
    }
    return recipe;
}

std::size_t words_in(const PsxImage& image) {
    return image.words.size().area() + image.palettes.size().area();
}

std::size_t words_in(const psx::VramTexture& texture) {
    return texture.area.size().area() + texture.palettes.size().area();
}

}  // namespace

std::size_t TextureStore::sweep() {
    cache_.sweep([this](Slot& slot) { evict(slot); });
    substitutes_.sweep([](const PsxTexture&) {});
    if (resident_words_ < packed_words_ / 2) {
        // There may now be room for what was shrunk. Trying after every small loss would convert them all
        // each time.
        packed_words_ = 0;
        cache_.for_each([](Slot& slot) { slot.thrift = 0; });
    }
    return resident_bytes();
}

void TextureStore::evict_all() {
    cache_.for_each([this](Slot& slot) { evict(slot); });
}

void TextureStore::substitute(const Texture& texture, const psx::VramTexture& native) {
    if (native.size.empty() || native.origin.u + native.size.width > psx::page_reach ||
        native.origin.v + native.size.height > psx::page_reach) {
        fail("the substitute for texture \"{}\" is empty or leaves its page; take it from vram()",
             texture.name());
    }
    // Refuses a page that is off its grid now, and not in the middle of a frame.
    static_cast<void>(psx::encode(psx::Triangle{.texture = native.page}));
    substitutes_.entry(texture, {}).converted = {native, native.page, std::nullopt, std::nullopt, true};
}

std::span<const PsxTexture* const> TextureStore::prepare(std::span<const Surface> surfaces,
                                                         FrameStats& stats) {
    ++pass_;
    needs_.clear();
    by_surface_.clear();
    for (const Surface& surface : surfaces) {
        by_surface_.push_back(is_textured(surface) ? find(surface) : nullptr);
    }
    for (const Need& need : needs_) {
        convert(need);
    }
    if (!place_all()) {
        repack();
    }
    for (const Need& need : needs_) {
        if (!need.entry->converted.uploaded) {
            upload(need.entry->converted);
            ++stats.texture_uploads;
        }
    }
    stats.texture_bytes = resident_bytes();
    return by_surface_;
}

const PsxTexture* TextureStore::find(const Surface& surface) {
    const Texture& texture = surface.material->map.texture;
    if (const auto* const entry = substitutes_.find(texture, {})) {
        return &entry->converted;
    }
    const PsxRecipe recipe = psx_recipe(surface);
    Cache::Entry& entry = cache_.entry(texture, recipe);
    if (std::exchange(entry.converted.last_pass, pass_) != pass_) {
        needs_.push_back({&texture, recipe, &entry, by_surface_.size()});
    }
    return &entry.converted.placed;
}

void TextureStore::convert(const Need& need) {
    Slot& slot = need.entry->converted;
    const Texture& texture = *need.texture;
    if (need.entry->version == texture.version() && slot.converted_thrift == slot.thrift) {
        return;
    }
    const Size size = need.recipe.crop.size();
    if (fit_ == Fit::refuse && std::max(size.width, size.height) > psx::page_reach) {
        fail("texture \"{0}\" is {1}x{2}, but a PS1 page holds {3}x{3}; set .fit = Fit::downscale",
             texture.name(), size.width, size.height, psx::page_reach);
    }
    const auto layout = [&] {
        return std::tuple(slot.image.size, slot.image.depth, slot.image.palettes.size());
    };
    const auto old_layout = layout();
    convert_for_psx(texture.image(), need.recipe, slot.thrift, texture.version() > 1, slot.image);
    if (layout() != old_layout) {
        evict(slot);
    }
    need.entry->version = texture.version();
    slot.converted_thrift = slot.thrift;
    slot.uploaded = false;
}

bool TextureStore::place_all() {
    return std::ranges::all_of(needs_, [this](const Need& need) { return place(need); });
}

bool TextureStore::place(const Need& need) {
    Slot& slot = need.entry->converted;
    if (slot.resident) {
        return true;
    }
    const PsxImage& image = slot.image;
    const int margin = need.recipe.margin ? 1 : 0;  // In words.
    const int margin_texels = margin * psx::texels_per_word(image.depth);
    const Size size{image.size.width + 2 * margin_texels, image.size.height + 2 * margin};
    try {
        slot.taken = vram_.allocate_texture(
            {size, image.depth, image.palettes.height(), std::has_single_bit(size.area())});
    } catch (const Error&) {
        return false;
    }
    slot.placed.vram = {slot.taken.page, slot.taken.uv(margin_texels, margin), image.size,
                        Rect::at(slot.taken.area.origin() + Point{margin, margin}, image.words.size()),
                        slot.taken.palettes};
    slot.resident = true;
    slot.uploaded = false;
    resident_words_ += words_in(slot.taken);
    return true;
}

void TextureStore::evict(Slot& slot) {
    if (std::exchange(slot.resident, false)) {
        vram_.free(slot.taken);
        resident_words_ -= words_in(slot.taken);
    }
}

void TextureStore::repack() {
    evict_all();
    // Each failure to pack what would fit by area leaves more slack for the next try.
    for (std::size_t budget = vram_.free_words();; budget = budget * 7 / 8) {
        shrink_to(budget);
        std::ranges::sort(needs_, std::greater{}, [](const Need& need) {
            return std::pair(need.entry->converted.image.words.size().area(), need.first_surface);
        });
        if (place_all()) {
            packed_words_ = resident_words_;
            return;
        }
        evict_all();
    }
}

/// Quantises and halves the largest textures until all of them take at most `budget` words.
void TextureStore::shrink_to(std::size_t budget) {
    std::size_t total = 0;
    std::priority_queue<std::pair<std::size_t, std::size_t>> largest;  // Words, and the place in needs_.
    for (std::size_t index = 0; index < needs_.size(); ++index) {
        largest.emplace(words_in(needs_[index].entry->converted.image), index);
        total += words_in(needs_[index].entry->converted.image);
    }
    while (total > budget) {
        if (largest.empty()) {
            fail("the {} textures in view do not fit in the {} kB of VRAM that are free; {}", needs_.size(),
                 vram_.free_words() * sizeof(psx::Pixel) / 1024,
                 fit_ == Fit::refuse ? "set .fit = Fit::downscale" : "use fewer, or a smaller frame");
        }
        const auto [words, index] = largest.top();
        largest.pop();
        Slot& slot = needs_[index].entry->converted;
        const bool may_halve = fit_ == Fit::downscale &&
                               std::max(slot.image.size.width, slot.image.size.height) > smallest_psx_side;
        if (slot.thrift == 0 || may_halve) {
            ++slot.thrift;
            convert(needs_[index]);
            total = total - words + words_in(slot.image);
            largest.emplace(words_in(slot.image), index);
        }
    }
}

void TextureStore::upload(Slot& slot) {
    PsxTexture& placed = slot.placed;
    const int rows = slot.image.palettes.height();
    const auto page_with = [&](PaletteRow row) { return placed.vram.with_palette(static_cast<int>(row)); };
    gpu_.upload(placed.vram.area.origin(), slot.image.words);
    gpu_.upload(placed.vram.palettes.origin(), slot.image.palettes);
    placed.all_blending = rows > 1 ? page_with(PaletteRow::all_blending) : placed.vram.page;
    placed.silhouette = rows > 1 ? std::optional(page_with(PaletteRow::silhouette)) : std::nullopt;
    placed.half_silhouette = rows > 1 ? std::optional(page_with(PaletteRow::half_silhouette)) : std::nullopt;
    placed.has_half = slot.image.has_half;
    slot.uploaded = true;
}

}  // namespace rr
