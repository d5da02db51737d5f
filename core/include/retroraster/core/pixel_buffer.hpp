#pragma once

#include <cstddef>
#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// Layouts of a caller's pixels. The 8-bit ones name their bytes in memory order; the 16-bit ones name the
/// fields of a native 16-bit word from its top bit down. Alpha and x are written as all ones.
enum class PixelFormat : std::uint8_t { rgba8, bgra8, argb8, abgr8, rgb8, bgr8, rgb565, xrgb1555 };

constexpr int bytes_per_pixel(PixelFormat format) {
    switch (format) {
    case PixelFormat::rgb8:
    case PixelFormat::bgr8:
        return 3;
    case PixelFormat::rgb565:
    case PixelFormat::xrgb1555:
        return 2;
    default:
        return 4;
    }
}

/// The caller's memory that a finished picture is written to: a locked SDL texture, say. It needs no
/// particular alignment, and bytes between rows are left alone.
struct PixelBuffer {
    void* pixels = nullptr;  ///< The first byte of the top row.
    Size size;
    std::ptrdiff_t pitch = 0;  ///< Bytes from one row to the next: negative if bottom-up, 0 if packed.
    PixelFormat format = PixelFormat::rgba8;

    static PixelBuffer of(ImageView<Rgba8> image) {
        return {image.data(), image.size(), image.stride() * std::ptrdiff_t{sizeof(Rgba8)},
                PixelFormat::rgba8};
    }
};

}  // namespace rr
