#pragma once

#include <array>
#include <bit>
#include <cstdint>

#include <retroraster/psx/vram.hpp>

#include "gpu/render/material.hpp"

namespace rr::psx {

/// A bit for each cell of the page grid, numbered across VRAM and then down.
using Cells = std::uint32_t;

/// The cells that `area` touches. It lies in VRAM.
constexpr Cells cells_under(const Rect& area) {
    if (area.empty()) {
        return 0;
    }
    const Cells columns =
        (2U << ((area.right - 1) / page_grid.width)) - (1U << (area.left / page_grid.width));
    return (area.top < page_grid.height ? columns : 0) | (area.bottom > page_grid.height ? columns << 16 : 0);
}

/// The cells that a material's texture page can reach, wrapping round the right edge.
inline Cells cells_sampled_by(Material material) {
    static constexpr auto by_texture_bits = [] {
        std::array<Cells, Material::texture_bits + 1> table{};
        for (std::uint32_t bits = 0; bits < table.size(); ++bits) {
            const std::uint32_t page = Material{bits}.page();
            const auto row =
                static_cast<std::uint16_t>((1U << (4 / texels_per_word(Material{bits}.depth()))) - 1);
            table[bits] = Cells{std::rotl(row, static_cast<int>(page))} << (page & 16);
        }
        return table;
    }();
    return by_texture_bits[material.bits & Material::texture_bits] * (material.textured() ? 1 : 0);
}

/// Part of VRAM, known to within one rectangle per cell.
class Footprint {
public:
    [[nodiscard]] Cells cells() const { return whole_ | partial_; }

    void add_cells(Cells cells) { whole_ |= cells; }

    void add(const Rect& area) {
        const Cells cells = cells_under(area);
        for (Cells rest = cells; rest != 0; rest &= rest - 1) {
            const int cell = std::countr_zero(rest);
            const Point origin{cell % 16 * page_grid.width, cell / 16 * page_grid.height};
            const Rect part = intersection(area, Rect::at(origin, page_grid));
            parts_[cell] = ((partial_ >> cell) & 1) != 0 ? bounding(parts_[cell], part) : part;
        }
        partial_ |= cells;
    }

    /// May be true of an area that only comes close.
    [[nodiscard]] bool touches(const Rect& area) const {
        const Cells cells = cells_under(area);
        for (Cells rest = cells & partial_; rest != 0; rest &= rest - 1) {
            if (overlap(parts_[std::countr_zero(rest)], area)) {
                return true;
            }
        }
        return (cells & whole_) != 0;
    }

    void clear() { whole_ = partial_ = 0; }

private:
    Cells whole_ = 0;
    Cells partial_ = 0;
    std::array<Rect, 32> parts_;  ///< Meaningful for the cells in partial_.
};

}  // namespace rr::psx
