#include <retroraster/pixel_writer.hpp>

#include <array>
#include <cstdlib>
#include <cstring>

#include <retroraster/fail.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "pixel_writer.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

/// Up to 256 bits: the last part of a row goes through a buffer, and rows can be short.
using Words = hn::CappedTag<std::uint32_t, 8>;
constexpr std::size_t lanes = hn::MaxLanes(Words{});

/// For each byte of a pixel in `format`, the byte of Rgba8 that it comes from.
constexpr std::array<std::uint8_t, 4> channel_order(PixelFormat format) {
    switch (format) {
    case PixelFormat::bgra8:
    case PixelFormat::bgr8:
        return {2, 1, 0, 3};
    case PixelFormat::argb8:
        return {3, 0, 1, 2};
    case PixelFormat::abgr8:
        return {3, 2, 1, 0};
    default:
        return {0, 1, 2, 3};
    }
}

/// The byte shuffle that packs four pixels into the start of 16 bytes.
constexpr std::array<std::uint8_t, 16> packing(PixelFormat format) {
    const int size = bytes_per_pixel(format);
    std::array<std::uint8_t, 16> sources{};
    for (int byte = 0; byte < 4 * size; ++byte) {
        sources[byte] = static_cast<std::uint8_t>(byte / size * 4 + channel_order(format)[byte % size]);
    }
    return sources;
}

/// Red, green and blue in a 16-bit word, blue lowest, in the low half of each lane.
template <int GreenBits>
HWY_INLINE hn::Vec<Words> narrowed(hn::Vec<Words> rgba) {
    const Words d;
    const auto red = hn::ShiftLeft<2 + GreenBits>(rgba & hn::Set(d, 0xF8));
    const auto green = hn::ShiftRight<11 - GreenBits>(rgba) & hn::Set(d, ((1 << GreenBits) - 1) << 5);
    const auto blue = hn::ShiftRight<19>(rgba) & hn::Set(d, 0x1F);
    return red | green | blue | hn::Set(d, GreenBits == 5 ? 0x8000 : 0);
}

template <PixelFormat Format>
HWY_INLINE void convert_vector(const Rgba8* pixels, std::uint8_t* out) {
    constexpr std::size_t size = bytes_per_pixel(Format);
    alignas(16) static constexpr std::array<std::uint8_t, 16> shuffle = packing(Format);
    const Words d;
    const hn::Repartition<std::uint8_t, Words> bytes;
    auto words = hn::BitCast(d, hn::LoadU(bytes, &pixels->r)) | hn::Set(d, 0xFF000000);
    if constexpr (size == 2) {
        constexpr int green_bits = Format == PixelFormat::rgb565 ? 6 : 5;
        words = narrowed<green_bits>(words);
    }
    std::array<std::uint8_t, 4 * lanes> packed;
    hn::StoreU(hn::TableLookupBytes(hn::BitCast(bytes, words), hn::LoadDup128(bytes, shuffle.data())), bytes,
               size == 4 ? out : packed.data());
    if constexpr (size < 4) {
        for (std::size_t block = 0; block < lanes / 4; ++block) {
            std::memcpy(out + block * 4 * size, &packed[block * 16], 4 * size);
        }
    }
}

template <PixelFormat Format>
void convert_as(std::span<const Rgba8> pixels, std::uint8_t* row) {
    constexpr std::size_t size = bytes_per_pixel(Format);
    std::size_t x = 0;
    for (; x + lanes <= pixels.size(); x += lanes) {
        convert_vector<Format>(&pixels[x], row + x * size);
    }
    if (x < pixels.size()) {
        std::array<Rgba8, lanes> rest{};
        std::array<std::uint8_t, lanes * size> converted;
        std::ranges::copy(pixels.subspan(x), rest.begin());
        convert_vector<Format>(rest.data(), converted.data());
        std::memcpy(row + x * size, converted.data(), (pixels.size() - x) * size);
    }
}

void convert_row(std::span<const Rgba8> pixels, PixelFormat format, std::uint8_t* row) {
    using enum PixelFormat;
    static constexpr std::array converters{convert_as<rgba8>,  convert_as<bgra8>,   convert_as<argb8>,
                                           convert_as<abgr8>,  convert_as<rgb8>,    convert_as<bgr8>,
                                           convert_as<rgb565>, convert_as<xrgb1555>};
    converters[static_cast<std::size_t>(format)](pixels, row);
}

}  // namespace
}  // namespace rr::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr {

PixelWriter::PixelWriter(const PixelBuffer& target, Size size, Isa isa)
    : top_row_(static_cast<std::uint8_t*>(target.pixels)),
      pitch_(target.pitch),
      format_(target.format),
      convert_(RR_KERNEL_FOR(isa, convert_row)) {
    if (format_ > PixelFormat::xrgb1555) {
        fail("the buffer's format is {}, which is not a PixelFormat", static_cast<int>(format_));
    }
    if (target.size.width < size.width || target.size.height < size.height) {
        fail("the buffer's size is {}x{}, but the picture is {}x{}; give it a larger one", target.size.width,
             target.size.height, size.width, size.height);
    }
    if (top_row_ == nullptr && !size.empty()) {
        fail("the buffer's pixels are null; point them at the top row");
    }
    const std::ptrdiff_t row_bytes = std::ptrdiff_t{target.size.width} * bytes_per_pixel(format_);
    if (pitch_ == 0) {
        pitch_ = row_bytes;
    } else if (std::abs(pitch_) < row_bytes) {
        fail("the buffer's pitch is {}, but its rows take {} bytes; pitch counts bytes, not pixels", pitch_,
             row_bytes);
    }
}

}  // namespace rr
#endif
