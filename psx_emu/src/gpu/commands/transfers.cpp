#include "gpu/commands/transfers.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

namespace rr::psx {
namespace {

static_assert(std::endian::native == std::endian::little,
              "a word's first pixel is taken to be its first in memory");

/// Rows are often so short that calling memcpy would cost more than the copy.
inline void copy_row(Pixel* destination, const std::byte* source, std::size_t bytes) {
    constexpr std::size_t piece = 16;
    if (bytes < piece || bytes > 2 * piece) {
        std::memcpy(destination, source, bytes);
        return;
    }
    std::memcpy(destination, source, piece);
    std::memcpy(destination + (bytes - piece) / sizeof(Pixel), source + bytes - piece, piece);
}

/// Stores `count` pixels from `source`, which need not be Pixel objects, under the mask settings.
inline void store_masked(Pixel* destination, const std::byte* source, int count, MaskSettings mask) {
    if (!mask.set && !mask.check) {
        copy_row(destination, source, count * sizeof(Pixel));
        return;
    }
    const Pixel set = mask.set ? mask_bit : 0;
    const Pixel check = mask.check ? mask_bit : 0;
    for (int i = 0; i < count; ++i) {
        Pixel pixel = 0;
        std::memcpy(&pixel, source + i * sizeof(Pixel), sizeof(Pixel));
        destination[i] = (destination[i] & check) != 0 ? destination[i] : static_cast<Pixel>(pixel | set);
    }
}

}  // namespace

void Transfer::advance(int pixels) {
    column_ += pixels;
    if (column_ == area_.width()) {
        column_ = 0;
        ++row_;
    }
}

bool Transfer::has_yet_to_reach(Point pixel) const {
    if (!Rect::at({}, vram_size).contains(pixel)) {
        return false;
    }
    const int column = (pixel.x - area_.left + vram_size.width) % vram_size.width;
    const int row = area_.top + (pixel.y - area_.top + vram_size.height) % vram_size.height;
    return column < area_.width() && row < area_.bottom && std::pair{row, column} >= std::pair{row_, column_};
}

std::size_t Transfer::write(ImageView<Pixel> vram, std::span<const std::uint32_t> words, MaskSettings mask) {
    std::span<const std::byte> rest = std::as_bytes(words);
    while (active() && !rest.empty()) {
        const Point at = position();
        const int room = std::min(area_.width() - column_, vram_size.width - at.x);
        const auto count = static_cast<int>(std::min<std::size_t>(room, rest.size() / sizeof(Pixel)));
        store_masked(&vram(at.x, at.y), rest.data(), count, mask);
        rest = rest.subspan(count * sizeof(Pixel));
        advance(count);
    }
    return words.size() - rest.size() / sizeof(std::uint32_t);
}

std::uint32_t Transfer::read(ImageView<const Pixel> vram) {
    std::uint32_t word = 0;
    for (int shift = 0; shift < 32 && active(); shift += 16) {
        const Point at = position();
        word |= std::uint32_t{vram(at.x, at.y)} << shift;
        advance(1);
    }
    return word;
}

void copy_within(ImageView<Pixel> vram, const Rect& source, Point destination, MaskSettings mask) {
    const int width = source.width();
    const int source_before_edge = std::min(width, vram_size.width - source.left);
    const int destination_before_edge = std::min(width, vram_size.width - destination.x);
    const bool wraps = !vram.bounds().contains(bounding(source, Rect::at(destination, source.size())));
    if (!wraps && source.top != destination.y) {
        for (int y = 0; y < source.height(); ++y) {
            store_masked(&vram(destination.x, destination.y + y),
                         reinterpret_cast<const std::byte*>(&vram(source.left, source.top + y)), width, mask);
        }
        return;
    }
    std::array<Pixel, vram_size.width> row;
    const auto* const bytes = reinterpret_cast<const std::byte*>(row.data());
    for (int y = 0; y < source.height(); ++y) {
        const Pixel* const from = &vram(0, (source.top + y) % vram_size.height);
        std::copy_n(from, width - source_before_edge,
                    std::copy_n(from + source.left, source_before_edge, row.data()));
        Pixel* const to = &vram(0, (destination.y + y) % vram_size.height);
        store_masked(to + destination.x, bytes, destination_before_edge, mask);
        if (destination_before_edge < width) {
            store_masked(to, bytes + destination_before_edge * sizeof(Pixel), width - destination_before_edge,
                         mask);
        }
    }
}

}  // namespace rr::psx
