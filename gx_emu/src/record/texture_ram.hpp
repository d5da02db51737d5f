#pragma once

#include <cstdint>
#include <span>
#include <unordered_map>

#include <retroraster/gx/fifo_log.hpp>
#include <retroraster/gx/texture.hpp>

namespace rr::gx {

/// How a recording lays out the console's RAM. What lies between the textures and the FIFO is left free, for
/// tools that add to a log.
namespace ram {
inline constexpr std::uint32_t xfb = 0x10000;
inline constexpr std::uint32_t discarded_copies = 0x160000;
inline constexpr std::uint32_t textures = 0x190000;
inline constexpr std::uint32_t textures_end = 0x1580000;
}  // namespace ram

/// Which textures a recording has in RAM, and where. Each new version takes new room, because Dolphin lets a
/// memory update overtake the draws before it. Once RAM is full, it is filled again from the start.
class TextureRam {
public:
    struct Place {
        std::uint32_t texels = 0;
        std::uint32_t palette = 0;
        std::uint64_t serial = 0;  ///< From 1, and never the same for other contents.
    };

    /// The bytes that a palette of this format takes.
    static constexpr std::uint32_t palette_size(TextureFormat format) { return 2 * palette_capacity(format); }

    /// Sees to it that these can all be in RAM at once. Throws Error if they cannot.
    void make_room(std::span<const Texture> textures);
    /// Where `texture` is. If this version is not in RAM yet, `frame` gets the updates that put it there.
    Place send(const Texture& texture, FifoFrame& frame);
    /// Finds room for a texture that an EFB copy is to write.
    Place adopt(const Texture& texture);

private:
    struct Resident {
        Texture texture;  ///< Keeps its identity from being used again.
        std::uint64_t version = 0;
        Place place;
    };

    [[nodiscard]] const Resident* find(const Texture& texture) const;
    Place allocate(const Texture& texture);

    std::unordered_map<const void*, Resident> residents_;
    std::uint32_t next_ = ram::textures;
    std::uint64_t serial_ = 0;
};

}  // namespace rr::gx
