#pragma once

#include <cstdint>
#include <memory>
#include <unordered_map>

#include <retroraster/kit/texture.hpp>

namespace rr {

/// A console's converted forms of textures. `Recipe` says how one was converted, and has == and hash().
template <typename Recipe, typename Converted>
class TextureCache {
public:
    struct Entry {
        std::weak_ptr<const void> lifetime;  ///< While this is held, no other texture has the same identity.
        std::uint64_t version = 0;           ///< Of the texture when it was converted; 0 if it never was.
        Converted converted{};
    };

    /// It is made if there is none, and never moves.
    Entry& entry(const Texture& texture, const Recipe& recipe) {
        const auto [place, added] = entries_.try_emplace({texture.identity(), recipe});
        if (added) {
            place->second.lifetime = texture.lifetime();
        }
        return place->second;
    }

    [[nodiscard]] Entry* find(const Texture& texture, const Recipe& recipe) {
        const auto place = entries_.find({texture.identity(), recipe});
        return place == entries_.end() ? nullptr : &place->second;
    }

    /// Drops the entries of textures that are gone, and first calls `release(converted)` for each.
    void sweep(const auto& release) {
        for (auto place = entries_.begin(); place != entries_.end();) {
            if (place->second.lifetime.expired()) {
                release(place->second.converted);
                place = entries_.erase(place);
            } else {
                ++place;
            }
        }
    }

    /// Calls `visit(converted)` for each, in no particular order.
    void for_each(const auto& visit) {
        for (auto& [key, kept] : entries_) {
            visit(kept.converted);
        }
    }

private:
    struct Key {
        const void* identity;
        Recipe recipe;

        bool operator==(const Key&) const = default;
    };
    struct Hash {
        std::size_t operator()(const Key& key) const {
            return std::hash<const void*>{}(key.identity) + key.recipe.hash();
        }
    };

    std::unordered_map<Key, Entry, Hash> entries_;
};

/// Tells the tiles of one texture apart.
inline std::size_t hash_of(const Rect& crop) {
    return static_cast<std::size_t>(crop.left) * 131 + static_cast<std::size_t>(crop.top) * 8191;
}

}  // namespace rr
