#pragma once

#include <algorithm>
#include <array>
#include <cstdint>

namespace rr::psx::gte {

/// The divider's first guesses: entry i is about 2^17 / (256 + i). The chip stores each less 0x101 in a byte,
/// which is why none is below that.
inline constexpr auto reciprocal_guesses = [] {
    std::array<std::int32_t, 257> table{};
    std::int32_t divisor = 256;
    for (std::int32_t& entry : table) {
        entry = std::max(0x101, (0x40000 / divisor++ + 1) / 2);
    }
    return table;
}();

}  // namespace rr::psx::gte
