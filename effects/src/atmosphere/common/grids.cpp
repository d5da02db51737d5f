#include "atmosphere/common/grids.hpp"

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
    cells.resize(bytes.size());
    const std::size_t last_x = (std::size_t{1} << width_bits) - 1;
    const std::size_t area = std::size_t{1} << (width_bits + height_bits);
    for (std::size_t start = 0; start < cells.size(); start += area) {
        const std::uint8_t* const plane = bytes.data() + start;
        const std::uint8_t* const next_plane = bytes.data() + (start + area) % bytes.size();
        for (std::size_t i = 0; i < area; ++i) {
            const std::uint64_t front =
                corners_of(plane, width_bits, height_bits, i & last_x, i >> width_bits);
            const std::uint64_t back =
                corners_of(next_plane, width_bits, height_bits, i & last_x, i >> width_bits);
            cells[start + i] = static_cast<std::int64_t>(front | back << 32);
        }
    }
}

}  // namespace rr::fx::atmos
