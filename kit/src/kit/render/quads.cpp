#include "kit/render/quads.hpp"

#include <array>

namespace rr {

std::span<const std::uint16_t> QuadWriter::quad_indices() {
    static constexpr auto indices = [] {
        constexpr std::array<std::size_t, 6> corners{0, 2, 1, 1, 2, 3};
        std::array<std::uint16_t, corners.size() * max_quads> table{};
        for (std::size_t at = 0; at < table.size(); ++at) {
            table[at] = static_cast<std::uint16_t>(at / corners.size() * 4 + corners[at % corners.size()]);
        }
        return table;
    }();
    return indices;
}

}  // namespace rr
