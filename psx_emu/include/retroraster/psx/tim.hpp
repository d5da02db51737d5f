#pragma once

#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <span>
#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/vram_allocator.hpp>

namespace rr::psx {

/// Bits per pixel. The GPU can display 24 bits, but not texture with them.
enum class TimDepth : std::uint8_t { bits4, bits8, bits15, bits24 };

/// Words, and where in VRAM they are meant to go.
struct TimBlock {
    Point origin{};
    Image<Pixel> words{};

    bool operator==(const TimBlock&) const = default;
};

/// A .TIM file, the console's own picture format: pixels and palettes exactly as VRAM holds them.
struct Tim {
    TimDepth depth = TimDepth::bits15;
    TimBlock image{};  ///< To make one from palette indices, use pack_indices().
    /// The palettes, in reading order. Empty for direct colour, and where another file supplies them.
    TimBlock clut{};

    /// Throws Error if the bytes are foreign or cut short. Converters often miscount the pixels' length
    /// field, so it is ignored in favour of their width and height, and so is anything after them.
    static Tim parse(std::span<const std::byte> bytes);
    /// The same from a file; the message begins with its path.
    static Tim load(const std::filesystem::path& path);

    /// The bytes of a file. Throws Error unless each block's origin and size are from 0 to 65535.
    [[nodiscard]] std::vector<std::byte> serialize() const;
    /// Writes them in one step. Throws Error with the path and the cause.
    void save(const std::filesystem::path& path) const;

    /// In pixels.
    [[nodiscard]] Size size() const;
    [[nodiscard]] int palette_count() const;
    /// Up to 16 or 256 entries. Throws Error unless `index` is below palette_count().
    [[nodiscard]] std::span<const Pixel> palette(int index = 0) const;

    /// The picture as an opaque primitive would draw it: alpha is 0 where the texel is 0, else 255. Indices
    /// past the end of a short palette are transparent; with no palette at all, they show as shades of grey.
    [[nodiscard]] Image<Rgba8> to_rgba(int palette_index = 0) const;

    /// Writes both blocks to their own places in VRAM. Throws Error, having written nothing, if one does not
    /// fit.
    void upload(Gpu& gpu) const;
    /// What a primitive needs after that. Throws Error at 24 bits, or if one page does not reach every pixel.
    [[nodiscard]] VramTexture texture() const;
    /// Writes the picture and all its palettes wherever `allocator` finds room, or throws Error. 24 bits are
    /// reduced to 15.
    VramTexture upload(Gpu& gpu, VramAllocator& allocator, UploadOptions options = {}) const;

    bool operator==(const Tim&) const = default;
};

}  // namespace rr::psx
