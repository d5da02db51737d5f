#pragma once

#include <array>
#include <cstdint>

namespace rr {

/// What the PlayStation adds to 8-bit colours before they lose three bits, by row and column.
inline constexpr std::array<std::array<std::int16_t, 4>, 4> psx_dither_pattern{
    {{-4, 0, -3, 1}, {2, -2, 3, -1}, {-3, 1, -4, 0}, {3, -1, 2, -2}}};

/// What the GameCube adds before they lose two: a 2x2 Bayer matrix, row after row.
alignas(16) inline constexpr std::array<std::int32_t, 4> gx_dither_pattern{0, 2, 3, 1};

}  // namespace rr
