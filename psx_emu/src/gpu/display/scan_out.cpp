#include "gpu/display/scan_out.hpp"

#include <algorithm>
#include <array>

#include <retroraster/pixel_writer.hpp>
#include <retroraster/psx/gpu.hpp>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gpu/display/scan_out.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include <retroraster/simd/dispatch.hpp>

HWY_BEFORE_NAMESPACE();
namespace rr::psx::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

void widen_15_bits(const Pixel* words, int count, Rgba8* out) {
    const hn::CappedTag<std::uint32_t, 16> d;
    const hn::Rebind<Pixel, decltype(d)> narrow;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    for (std::size_t x = 0; x < static_cast<std::size_t>(count); x += hn::Lanes(d)) {
        const auto pixel = hn::PromoteTo(d, hn::LoadU(narrow, words + x));
        const auto levels = (hn::ShiftLeft<3>(pixel) & hn::Set(d, 0xF8)) |
                            (hn::ShiftLeft<6>(pixel) & hn::Set(d, 0xF800)) |
                            (hn::ShiftLeft<9>(pixel) & hn::Set(d, 0xF80000));
        hn::StoreU(hn::BitCast(bytes, levels | (hn::ShiftRight<5>(levels) & hn::Set(d, 0x070707))), bytes,
                   &out[x].r);
    }
}

void widen_24_bits(const Pixel* words, int count, Rgba8* out) {
    alignas(16) static constexpr std::array<std::uint8_t, 16> spread{0, 1, 2, 0, 3, 4,  5,  0,
                                                                     6, 7, 8, 0, 9, 10, 11, 0};
    const hn::Full128<std::uint8_t> d;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(words);
    for (std::ptrdiff_t x = 0; x < count; x += 4) {
        hn::StoreU(hn::TableLookupBytes(hn::LoadU(d, bytes + 3 * x), hn::Load(d, spread.data())), d,
                   &out[x].r);
    }
}

}  // namespace
}  // namespace rr::psx::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rr::psx {
namespace {

/// The horizontal range has 12 bits, and the fastest dot clock takes four of them a pixel.
constexpr int max_width = 1024;
/// The kernels work in whole vectors.
constexpr int slack = 32;

}  // namespace

Rect shown_area(const Display& display) {
    const int words = display.depth == DisplayDepth::bits24 ? display.size.width * 3 / 2 : display.size.width;
    return Rect::at(display.origin, {words, display.size.height});
}

void scan_out(ImageView<const Pixel> vram, const Display& display, const PixelBuffer& target, Isa isa) {
    const PixelWriter writer(target, display.size, isa);
    const auto widen = display.depth == DisplayDepth::bits24 ? RR_KERNEL_FOR(isa, widen_24_bits)
                                                             : RR_KERNEL_FOR(isa, widen_15_bits);
    const Rect area = shown_area(display);
    std::array<Pixel, max_width * 3 / 2 + slack> unwrapped{};
    std::array<Rgba8, max_width + slack> colors{};
    for (int y = 0; y < area.height() && !area.empty(); ++y) {
        const std::span<const Pixel> row = vram.row((area.top + y) % vram_size.height);
        const Pixel* words = &row[area.left];
        if (area.right > vram_size.width) {
            for (int x = 0; x < area.width(); ++x) {
                unwrapped[x] = row[static_cast<unsigned>(area.left + x) % vram_size.width];
            }
            words = unwrapped.data();
        }
        if (display.enabled) {
            widen(words, display.size.width, colors.data());
        }
        writer.write_row(y, std::span(colors).first(display.size.width));
    }
}

void scan_out(ImageView<const Pixel> surface, const PixelBuffer& target, Isa isa) {
    const PixelWriter writer(target, surface.size(), isa);
    const auto widen = RR_KERNEL_FOR(isa, widen_15_bits);
    std::array<Rgba8, max_target_size.width> colors;
    for (int y = 0; y < surface.height(); ++y) {
        widen(surface.row(y).data(), surface.width(), colors.data());
        writer.write_row(y, std::span(colors).first(surface.width()));
    }
}

}  // namespace rr::psx
#endif
