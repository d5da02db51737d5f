#pragma once

// What a PixelBuffer should hold, byte by byte.

#include <array>
#include <bit>
#include <cstdint>
#include <cstdlib>
#include <vector>

#include <retroraster/core/pixel_buffer.hpp>

namespace rr::test {

inline constexpr std::array pixel_formats{PixelFormat::rgba8,  PixelFormat::bgra8,   PixelFormat::argb8,
                                          PixelFormat::abgr8,  PixelFormat::rgb8,    PixelFormat::bgr8,
                                          PixelFormat::rgb565, PixelFormat::xrgb1555};

/// The first bytes_per_pixel() of these are the pixel.
constexpr std::array<std::uint8_t, 4> bytes_of(Rgba8 c, PixelFormat format) {
    const auto native = [](int word) {
        const auto bytes = std::bit_cast<std::array<std::uint8_t, 2>>(static_cast<std::uint16_t>(word));
        return std::array<std::uint8_t, 4>{bytes[0], bytes[1]};
    };
    switch (format) {
    case PixelFormat::rgba8:
    case PixelFormat::rgb8:
        return {c.r, c.g, c.b, 255};
    case PixelFormat::bgra8:
    case PixelFormat::bgr8:
        return {c.b, c.g, c.r, 255};
    case PixelFormat::argb8:
        return {255, c.r, c.g, c.b};
    case PixelFormat::abgr8:
        return {255, c.b, c.g, c.r};
    case PixelFormat::rgb565:
        return native((c.r >> 3 << 11) | (c.g >> 2 << 5) | (c.b >> 3));
    default:
        return native(0x8000 | (c.r >> 3 << 10) | (c.g >> 3 << 5) | (c.b >> 3));
    }
}

/// Calls `write(PixelBuffer)` on buffers at an odd address whose rows are packed, padded and bottom-up.
/// Returns whether each then held `picture`, with no other byte touched.
bool writes_exactly(const Image<Rgba8>& picture, PixelFormat format, const auto& write) {
    constexpr std::ptrdiff_t margin = 33;
    const std::ptrdiff_t pixel_size = bytes_per_pixel(format);
    const std::ptrdiff_t packed = picture.width() * pixel_size;
    for (const std::ptrdiff_t pitch : {std::ptrdiff_t{0}, packed + 7, -packed, -packed - 13}) {
        const std::ptrdiff_t step = pitch == 0 ? packed : pitch;
        const std::ptrdiff_t top = margin + (step < 0 ? -step * (picture.height() - 1) : 0);
        std::vector<std::uint8_t> actual(2 * margin + std::abs(step) * picture.height(), 0x5A);
        std::vector<std::uint8_t> expected = actual;
        for (int y = 0; y < picture.height(); ++y) {
            for (int x = 0; x < picture.width(); ++x) {
                std::copy_n(bytes_of(picture(x, y), format).begin(), pixel_size,
                            &expected[top + y * step + x * pixel_size]);
            }
        }
        write(PixelBuffer{&actual[top], picture.size(), pitch, format});
        if (actual != expected) {
            return false;
        }
    }
    return true;
}

}  // namespace rr::test
