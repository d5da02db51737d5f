#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

#include <retroraster/psx/display.hpp>

#include "gpu/registers.hpp"
#include "gpu/render/batch.hpp"

namespace rr::psx {

/// GP1(03) to GP1(08), without their command bytes, as a reset leaves them.
struct DisplayRegisters {
    std::uint32_t off = 1;
    std::uint32_t dma_direction = 0;
    std::uint32_t start = 0;
    std::uint32_t horizontal_range = 0xC00200;  ///< First and last video clock, 12 bits each.
    std::uint32_t vertical_range = 0x040010;    ///< First and last scanline, 10 bits each.
    std::uint32_t mode = 0;
    bool odd_field = false;

    [[nodiscard]] constexpr bool interlaced() const { return bit<5>(mode); }
    /// Whether the two fields show alternate rows of VRAM.
    [[nodiscard]] constexpr bool double_height() const { return interlaced() && bit<2>(mode); }

    [[nodiscard]] constexpr int clocks_per_pixel() const {
        return bit<6>(mode) ? 7 : std::array{10, 8, 5, 4}[field<0, 2>(mode)];
    }

    [[nodiscard]] constexpr Display display() const {
        const int clocks = field<12, 12, int>(horizontal_range) - field<0, 12, int>(horizontal_range);
        const int lines = field<10, 10, int>(vertical_range) - field<0, 10, int>(vertical_range);
        return {.origin = {field<0, 10, int>(start), field<10, 9, int>(start)},
                .size = {std::max((clocks / clocks_per_pixel() + 2) & ~3, 0),
                         std::max(double_height() ? 2 * lines : lines, 0)},
                .depth = field<4, 1, DisplayDepth>(mode),
                .standard = field<3, 1, VideoStandard>(mode),
                .enabled = off == 0};
    }

    /// The rows of VRAM that the present field shows, if it shows only every other one. Which field comes
    /// first is a guess.
    [[nodiscard]] constexpr SkippedRows displayed_rows() const {
        if (!double_height()) {
            return SkippedRows::none;
        }
        return bit<10>(start) != odd_field ? SkippedRows::odd : SkippedRows::even;
    }
};

}  // namespace rr::psx
