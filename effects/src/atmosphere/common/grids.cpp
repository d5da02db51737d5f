#include "atmosphere/common/grids.hpp"

#include <array>

namespace rr::fx::atmos {
namespace {

/// The bytes at (x, y), (x + 1, y), (x, y + 1) and (x + 1, y + 1) of a plane, from the lowest up.
std::uint32_t corners_of(const std::uint8_t* plane, int width_bits, int height_bits, std::size_t x,
                         std::size_t y) {
    const std::size_t next_x = (x + 1) & ((std::size_t{1} << width_bits) - 1);
    const std::uint8_t* const row = plane + (y << width_bits);
    const std::uint8_t* const next_row =
        plane + (((y + 1) & ((std::size_t{1} << height_bits) - 1)) << width_bits);
    return std::uint32_t{row[x]} | std::uint32_t{row[next_x]} << 8 | std::uint32_t{next_row[x]} << 16 |
           std::uint32_t{next_row[next_x]} << 24;
}

}  // namespace

void ByteMap::assign(int new_width_bits, int new_height_bits, std::span<const std::uint8_t> bytes) {
    width_bits = new_width_bits;
    height_bits = new_height_bits;
    cells.resize(bytes.size());
    const std::size_t last_x = (std::size_t{1} << width_bits) - 1;
    for (std::size_t i = 0; i < cells.size(); ++i) {
        cells[i] = static_cast<std::int32_t>(
            corners_of(bytes.data(), width_bits, height_bits, i & last_x, i >> width_bits));
    }
}

void ByteVolume::assign(int new_width_bits, int new_height_bits, int new_depth_bits,
                        std::span<const std::uint8_t> bytes) {
    width_bits = new_width_bits;
    height_bits = new_height_bits;
    depth_bits = new_depth_bits;
    const std::size_t width = std::size_t{1} << width_bits;
    const std::size_t last_y = (std::size_t{1} << height_bits) - 1;
    const std::size_t rows = bytes.size() / width;
    cells.resize(rows * (width + 1));
    for (std::size_t row = 0; row < rows; ++row) {
        const std::size_t above = (row & ~last_y) | ((row + 1) & last_y);
        const std::array<const std::uint8_t*, 4> sources{&bytes[row * width], &bytes[above * width],
                                                         &bytes[(row + last_y + 1) % rows * width],
                                                         &bytes[(above + last_y + 1) % rows * width]};
        std::int32_t* const words = &cells[row * (width + 1)];
        for (std::size_t x = 0; x < width; ++x) {
            words[x] = sources[0][x] | sources[1][x] << 8 | sources[2][x] << 16 | sources[3][x] << 24;
        }
        words[width] = words[0];
    }
}

}  // namespace rr::fx::atmos
