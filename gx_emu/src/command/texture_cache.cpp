#include "command/texture_cache.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <string_view>
#include <utility>

#include "batch/texels.hpp"

namespace rr::gx {
namespace {

/// Without the registers that make no difference to it.
TextureSource essentials(const TextureSource& source) {
    TextureSource result{.layout = source.layout, .preloaded = source.preloaded};
    if (source.preloaded) {
        result.even_bank = source.even_bank;
        result.odd_bank = source.odd_bank;
    } else {
        result.address = source.address;
    }
    if (palette_capacity(source.layout.format) > 0) {
        result.palette_format = source.palette_format;
    }
    return result;
}

std::size_t hash_of(std::span<const std::byte> bytes) {
    return std::hash<std::string_view>{}({reinterpret_cast<const char*>(bytes.data()), bytes.size()});
}

bool same_bytes(std::span<const std::byte> a, std::span<const std::byte> b) {
    return a.size() == b.size() && (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0);
}

/// Roughly what a Texture holds: its bytes, its palette in both forms, and its decoded texels.
std::size_t footprint(const TextureLayout& layout) {
    constexpr std::size_t overhead = 1024;
    const std::size_t texels = layout.size.area() * (layout.levels > 1 ? 2 : 1);
    return overhead + layout.byte_count() + palette_capacity(layout.format) * 6 +
           texels * Texels::color_entry_bytes;
}

}  // namespace

std::size_t TextureCache::KeyHash::operator()(const Key& key) const {
    const TextureSource& source = key.source;
    const std::array<std::uint32_t, 7> numbers{source.address,
                                               source.even_bank,
                                               source.odd_bank,
                                               static_cast<std::uint32_t>(source.layout.size.width),
                                               static_cast<std::uint32_t>(source.layout.size.height),
                                               static_cast<std::uint32_t>(source.layout.format),
                                               static_cast<std::uint32_t>(key.palette_hash)};
    return hash_of(std::as_bytes(std::span(numbers)));
}

Texture TextureCache::get(const TextureSource& source) {
    const TextureLayout& layout = source.layout;
    if (!is_valid(layout.format)) {
        return {};
    }
    const PaletteData palette{memory_.tmem().read(source.palette, 2 * palette_capacity(layout.format)),
                              source.palette_format};
    const Key key{essentials(source), hash_of(palette.bytes)};
    auto found = entries_.find(key);
    if (found == entries_.end()) {
        make_room(footprint(layout));
        found = entries_.try_emplace(key).first;
    }

    Entry& entry = found->second;
    const auto [bank, offset] = source.preloaded ? Location{memory_.tmem(), 0} : memory_.ram(source.address);
    const bool same_palette =
        entry.texture &&
        (palette.bytes.empty() || same_bytes(entry.texture.data().palette.bytes, palette.bytes));
    if (!same_palette ||
        bank.changed_since(entry.checked_at, offset, source.preloaded ? tmem_size : layout.byte_count())) {
        const std::span<const std::byte> bytes = texel_bytes(source);
        if (!same_palette || !same_bytes(entry.texture.data().bytes, bytes)) {
            entry.texture.update({layout, bytes, palette});
        }
    }
    entry.checked_at = bank.now();
    entry.used_at = ++uses_;
    return entry.texture;
}

std::span<const std::byte> TextureCache::texel_bytes(const TextureSource& source) {
    const std::size_t size = source.layout.byte_count();
    const auto [bank, offset] = memory_.ram(source.address);
    if (!source.preloaded) {
        if (const auto bytes = bank.read(offset, size); bytes.size() == size) {
            return bytes;
        }
    }
    gathered_.resize(size);
    if (source.preloaded) {
        gather_from_tmem(source);
    } else {
        bank.read(offset, gathered_);
    }
    return gathered_;
}

// Levels take turns in the two banks. An RGBA8 tile has its first line in its level's bank, and its second in
// the other (documented: it is how the SDK preloads them).
void TextureCache::gather_from_tmem(const TextureSource& source) {
    const TextureLayout& layout = source.layout;
    std::array<std::size_t, 2> next{source.even_bank, source.odd_bank};
    std::span<std::byte> rest = gathered_;
    const auto take = [&](int bank, std::size_t size) {
        memory_.tmem().read(next[bank], rest.first(size));
        next[bank] += size;
        rest = rest.subspan(size);
    };
    for (int level = 0; level < layout.levels; ++level) {
        const std::size_t size = encoded_size(layout.format, layout.level_size(level));
        if (layout.format != TextureFormat::rgba8) {
            take(level % 2, size);
            continue;
        }
        for (std::size_t line = 0; line < size / Preload::line_bytes; ++line) {
            take(static_cast<int>((level + line) % 2), Preload::line_bytes);
        }
    }
}

// Dropping half at once keeps the cost of finding the oldest small.
void TextureCache::make_room(std::size_t bytes) {
    while (held_bytes_ + bytes > capacity) {
        std::vector<std::uint64_t> times;
        times.reserve(entries_.size());
        for (const auto& [key, entry] : entries_) {
            times.push_back(entry.used_at);
        }
        const auto median = times.begin() + std::ssize(times) / 2;
        std::ranges::nth_element(times, median);
        std::erase_if(entries_, [&](const auto& pair) {
            const bool old = pair.second.used_at <= *median;
            held_bytes_ -= old ? footprint(pair.first.source.layout) : 0;
            return old;
        });
    }
    held_bytes_ += bytes;
}

}  // namespace rr::gx
