#pragma once

#include <algorithm>
#include <array>
#include <initializer_list>

#include <retroraster/gx/texture.hpp>

#include "batch/texels.hpp"
#include "support/bytes.hpp"
#include "support/random.hpp"

namespace rr::test {

inline constexpr std::array texture_formats{
    gx::TextureFormat::i4,     gx::TextureFormat::i8,     gx::TextureFormat::ia4,   gx::TextureFormat::ia8,
    gx::TextureFormat::rgb565, gx::TextureFormat::rgb5a3, gx::TextureFormat::rgba8, gx::TextureFormat::c4,
    gx::TextureFormat::c8,     gx::TextureFormat::c14x2,  gx::TextureFormat::cmpr};

/// `first`, and then zeros up to `size`.
inline Bytes bytes_from(std::initializer_list<int> first, std::size_t size) {
    Bytes bytes(size);
    std::ranges::transform(first, bytes.begin(), [](int value) { return static_cast<std::byte>(value); });
    return bytes;
}

inline Bytes random_bytes(Random& random, std::size_t count) {
    Bytes bytes(count);
    std::ranges::generate(bytes, [&] { return random.bits<std::byte>(); });
    return bytes;
}

/// Most of these end inside a tile.
inline Size random_size(Random& random, int longest_side = 45) {
    return {random.between(1, longest_side), random.between(1, longest_side)};
}

inline gx::EncodedTexture random_texture(Random& random, const gx::TextureLayout& layout) {
    return {layout, random_bytes(random, layout.byte_count()),
            random_bytes(random, 2 * static_cast<std::size_t>(gx::palette_capacity(layout.format))),
            static_cast<gx::PaletteFormat>(random.between(0, 2))};
}

/// `color_at(x, y)` gives four ints.
Image<Rgba8> painted(Size size, const auto& color_at) {
    Image<Rgba8> image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const std::array<int, 4> channels = color_at(x, y);
            const auto byte = [&](int c) { return static_cast<std::uint8_t>(channels[c]); };
            image(x, y) = {byte(0), byte(1), byte(2), byte(3)};
        }
    }
    return image;
}

inline std::array<int, 4> channels_of(Rgba8 color) {
    return {color.r, color.g, color.b, color.a};
}

inline Image<Rgba8> noise_image(Random& random, Size size) {
    return painted(size, [&](int, int) { return channels_of(std::bit_cast<Rgba8>(random.bits())); });
}

/// Whether a level holds `image` as the sampler expects: each texel paired with the one below, wrapping round
/// at the right and the bottom. The image's edge repeats if the level is larger.
inline bool holds(const gx::Texels& texels, int level, const Image<Rgba8>& image) {
    const Size size = texels.level_size(level);
    for (int y = 0; y < size.height; ++y) {
        const std::uint8_t* row =
            texels.data() + std::ptrdiff_t{texels.first_row(level) + y} * texels.pitch();
        for (int x = 0; x <= size.width; ++x) {
            for (const int below : {0, 1}) {
                const std::uint8_t* entry = row + x * texels.entry_bytes() + below;
                if (texels.color_at(entry) !=
                    image(std::min(x % size.width, image.width() - 1),
                          std::min((y + below) % size.height, image.height() - 1))) {
                    return false;
                }
            }
        }
    }
    return true;
}

}  // namespace rr::test
