#pragma once

// Tables of numbers, laid out so that a kernel interpolates them with few loads. grids-inl.hpp reads them.

#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/geometry.hpp>

namespace rr::fx::atmos {

/// Bytes that repeat in x and y. Each word holds the four corners of a cell.
struct ByteMap {
    int width_bits = 0;  ///< The sides are powers of two.
    int height_bits = 0;
    std::vector<std::int32_t> cells;

    /// `bytes` has x changing fastest. At the same size it allocates nothing.
    void assign(int new_width_bits, int new_height_bits, std::span<const std::uint8_t> bytes);
};

/// Bytes that repeat in x, y and z. Each word holds a cell's four corners at one x, and each row
/// ends with its first word again, so one load of two words gives all eight.
struct ByteVolume {
    int width_bits = 0;
    int height_bits = 0;
    int depth_bits = 0;
    std::vector<std::int32_t> cells;

    /// `bytes` has x changing fastest and z slowest. At the same size it allocates nothing.
    void assign(int new_width_bits, int new_height_bits, int new_depth_bits,
                std::span<const std::uint8_t> bytes);
};

/// Floats whose edges go on for ever. Each side is at least 2.
struct FloatMap {
    Size size;
    std::vector<float> values;  ///< Row after row.
};

}  // namespace rr::fx::atmos
