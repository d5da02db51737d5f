#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <unordered_map>
#include <vector>

#include <retroraster/gx/texture.hpp>

#include "command/memory.hpp"
#include "registers/transfers.hpp"

namespace rr::gx {

/// Makes Textures of what is in RAM or TMEM. One is decoded again only when its bytes have changed, and is
/// kept once for each palette that it is used with.
class TextureCache {
public:
    /// Beyond this many bytes, the textures that were used longest ago are dropped.
    static constexpr std::size_t capacity = std::size_t{256} << 20;

    explicit TextureCache(Memory& memory) : memory_(memory) {}

    /// A handle to none if the format is unknown.
    Texture get(const TextureSource& source);

private:
    struct Key {
        TextureSource source;
        std::size_t palette_hash = 0;

        bool operator==(const Key&) const = default;
    };
    struct KeyHash {
        std::size_t operator()(const Key& key) const;
    };
    struct Entry {
        Texture texture;
        Bank::Time checked_at = 0;
        std::uint64_t used_at = 0;
    };

    [[nodiscard]] std::span<const std::byte> texel_bytes(const TextureSource& source);
    void gather_from_tmem(const TextureSource& source);
    void make_room(std::size_t bytes);

    Memory& memory_;
    std::unordered_map<Key, Entry, KeyHash> entries_;
    std::size_t held_bytes_ = 0;
    std::uint64_t uses_ = 0;
    std::vector<std::byte> gathered_;  ///< A texture that does not lie in one piece.
};

}  // namespace rr::gx
