#include "atmosphere/geometry/packed_maps.hpp"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>

namespace rr::fx::atmos {
namespace {

/// What changes nothing.
constexpr PackedMaps::Texel neutral_texel{{255, 255, 255}, 255, {128, 128}, 255, 255};

std::uint8_t narrowed_level(std::uint16_t level) {
    return static_cast<std::uint8_t>((level + 128) / 257);
}

/// Clear texels have no colour, but the filter reads them. So they take that of the next coarser level.
void pack_albedo(const LinearTexture& source, PackedMaps& packed) {
    for (std::size_t number = source.levels.size(); number-- > 0;) {
        const Mipmaps::Level& level = source.levels[number];
        const Mipmaps::Level& coarser = source.levels[std::min(number + 1, source.levels.size() - 1)];
        for (int y = 0; y < level.height + 2; ++y) {
            const int row_above = coarser.first + std::min((y + 1) / 2, coarser.height + 1) * coarser.stride;
            for (int x = 0; x < level.stride; ++x) {
                const int at = level.first + y * level.stride + x;
                const LinearTexture::Texel& wide = source.texels[at];
                auto& roots = packed.texels[at].albedo_roots;
                roots = packed.texels[row_above + std::min((x + 1) / 2, coarser.width + 1)].albedo_roots;
                for (std::size_t i = 0; i < roots.size() && wide[3] > 0; ++i) {
                    const float value =
                        std::min(static_cast<float>(wide[i]) / static_cast<float>(wide[3]), 1.0F);
                    roots[i] = static_cast<std::uint8_t>(static_cast<int>(510 * std::sqrt(value) + 1) / 2);
                }
            }
        }
    }
}

}  // namespace

const TextureMap* MapBundle::leader() const {
    const auto* const first =
        std::ranges::find_if(maps, [](const TextureMap* map) { return map != nullptr; });
    return first == maps.end() ? nullptr : *first;
}

MapBundle MapBundle::take_alike() {
    const TextureMap& first = *leader();
    MapBundle alike{.crop = crop};
    for (std::size_t slot = 0; slot < slots; ++slot) {
        if (maps[slot] != nullptr && maps[slot]->transform == first.transform &&
            TextureRecipe::of(*maps[slot]) == TextureRecipe::of(first)) {
            alike.maps[slot] = std::exchange(maps[slot], nullptr);
        }
    }
    alike.alpha_counts = alpha_counts && alike.maps[albedo] != nullptr;
    return alike;
}

std::size_t PackedMapStore::Hash::operator()(const Key& key) const {
    std::size_t hash = 0;
    for (const void* const identity : key.identities) {
        hash = hash * 31 + std::hash<const void*>{}(identity);
    }
    return hash;
}

const PackedMaps& PackedMapStore::packed(const MapBundle& bundle, std::size_t& conversions) {
    const auto& maps = bundle.maps;
    Key key{.recipe = TextureRecipe::of(*bundle.leader())};
    key.recipe.crop = bundle.crop.empty() ? key.recipe.crop : bundle.crop;
    key.recipe.alpha_counts = bundle.alpha_counts;
    for (std::size_t which = 0; which < maps.size(); ++which) {
        key.identities[which] = maps[which] != nullptr ? maps[which]->texture.identity() : nullptr;
    }
    Entry& entry = entries_[key];
    for (std::size_t which = 0; which < maps.size(); ++which) {
        if (maps[which] != nullptr && entry.versions[which] != maps[which]->texture.version()) {
            entry.lifetimes[which] = maps[which]->texture.lifetime();
            pack(*maps[which], which, key.recipe, entry.maps);
            entry.versions[which] = maps[which]->texture.version();
            ++conversions;
        }
    }
    return entry.maps;
}

void PackedMapStore::pack(const TextureMap& map, std::size_t which, const TextureRecipe& recipe,
                          PackedMaps& packed) {
    TextureRecipe own = recipe;
    own.srgb = which == MapBundle::albedo;
    own.alpha_counts = recipe.alpha_counts && which == MapBundle::albedo;
    widened_.assign(map.texture.image().crop(own.crop), own);
    packed.recipe = recipe;
    packed.bends = packed.bends || which == MapBundle::normal;
    packed.levels = widened_.levels;
    packed.texels.resize(widened_.texels.size(), neutral_texel);
    if (which == MapBundle::albedo) {
        pack_albedo(widened_, packed);
        return;
    }
    for (std::size_t at = 0; at < packed.texels.size(); ++at) {
        const LinearTexture::Texel& wide = widened_.texels[at];
        PackedMaps::Texel& texel = packed.texels[at];
        if (which == MapBundle::normal) {
            texel.normal = {narrowed_level(wide[0]), narrowed_level(wide[1])};
        } else if (which == MapBundle::finish) {
            texel.roughness = narrowed_level(wide[1]);
            texel.metallic = narrowed_level(wide[2]);
        } else {
            texel.occlusion = narrowed_level(wide[0]);
        }
    }
}

void PackedMapStore::sweep() {
    std::erase_if(entries_, [](const auto& item) {
        const auto& [key, entry] = item;
        for (std::size_t which = 0; which < key.identities.size(); ++which) {
            if (key.identities[which] != nullptr && entry.lifetimes[which].expired()) {
                return true;
            }
        }
        return false;
    });
}

std::size_t PackedMapStore::bytes() const {
    std::size_t sum = 0;
    for (const auto& [key, entry] : entries_) {
        sum += std::span(entry.maps.texels).size_bytes();
    }
    return sum;
}

}  // namespace rr::fx::atmos
