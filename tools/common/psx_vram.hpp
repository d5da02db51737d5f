#pragma once

// Resetting and dumping a PlayStation's VRAM, for the command, the benchmark and the tests.

#include <cstddef>
#include <cstdint>
#include <vector>

#include <retroraster/psx/gpu.hpp>

namespace rr::cli {

/// Puts `gpu` back as it was at power-on. Unlike a new one, it keeps its threads and warm buffers.
inline void power_cycle(psx::Gpu& gpu) {
    constexpr std::uint32_t reset = 0x00000000;
    static const Image<psx::Pixel> zeros(psx::vram_size);
    gpu.write_gp1(reset);
    gpu.upload({}, zeros);
    gpu.flush();
}

/// Row by row, as little-endian 16-bit words.
inline std::vector<std::byte> raw_bytes(ImageView<const psx::Pixel> vram) {
    std::vector<std::byte> bytes(vram.size().area() * sizeof(psx::Pixel));
    auto next = bytes.begin();
    for (int y = 0; y < vram.height(); ++y) {
        for (const psx::Pixel pixel : vram.row(y)) {
            *next++ = static_cast<std::byte>(pixel & 0xff);
            *next++ = static_cast<std::byte>(pixel >> 8);
        }
    }
    return bytes;
}

}  // namespace rr::cli
