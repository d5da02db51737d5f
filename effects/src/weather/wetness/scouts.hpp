#pragma once

// Rain and bounced light change slowly over a surface, so a few of a tile's pixels look them up for the rest.

#include <bit>
#include <cstdint>

#include "atmosphere/geometry/surface_tile.hpp"

namespace rr::fx::weather {

/// Some of a tile's pixels.
struct PickedPixels {
    atmos::Points position;
    atmos::Triples face;  ///< The geometric normal.
    std::array<std::uint16_t, atmos::batch_capacity> pixel;

    void add(const atmos::SurfaceTile& tile, std::size_t at) {
        const std::size_t index = position.count++;
        const auto copy = [&](const atmos::Triples& from, atmos::Triples& to) {
            to.x[index] = from.x[at];
            to.y[index] = from.y[at];
            to.z[index] = from.z[at];
        };
        copy(tile.position, position);
        copy(tile.geometric_normal, face);
        pixel[index] = static_cast<std::uint16_t>(at);
    }
};

/// A tile is cut into blocks of 4x4 pixels, or of 16 fragments. A block has a scout for each piece of surface
/// in it, so no scout speaks for what lies across an outline.
struct Scouts : PickedPixels {
    static constexpr std::size_t block_side = 4;

    /// Where a block's pixels are in the tile.
    struct Layout {
        std::size_t stride;

        explicit Layout(const atmos::SurfaceTile& tile)
            : stride(tile.whole ? atmos::LightTile::width : block_side) {}

        /// Of the block that holds a pixel.
        [[nodiscard]] std::size_t start_of(std::size_t at) const {
            return at & ~((block_side - 1) * (stride + 1));
        }
        [[nodiscard]] std::size_t offset_of(std::size_t bit) const {
            return bit / block_side * stride + bit % block_side;
        }
    };

    /// A bit for each pixel of its block that a scout stands for, row by row.
    std::array<std::uint16_t, atmos::batch_capacity> members;
    /// For each pixel, its scout times 4, plus its quarter of the block. Without a surface its scout is 0.
    atmos::Numbers quarters;
    /// Whether a quarter is looked at from its last pixel. It goes by turns, for antialiasing to smooth.
    bool from_end;

    /// If not, it stands for so few pixels that a closer look would gain nothing.
    [[nodiscard]] bool is_broad(std::size_t scout) const { return std::popcount(members[scout]) > 5; }
};

/// A closer look, where light or shelter changes within a block: a pixel for each quarter of some scouts'.
struct QuarterPixels : PickedPixels {
    std::array<std::uint16_t, atmos::batch_capacity> quarter;  ///< As in Scouts::quarters.

    void add_quarters(const atmos::SurfaceTile& tile, const Scouts& scouts, std::size_t scout) {
        constexpr std::array<unsigned, 4> masks{0x0033, 0x00CC, 0x3300, 0xCC00};
        const Scouts::Layout layout(tile);
        for (std::size_t i = 0; i < masks.size(); ++i) {
            if (const unsigned members = scouts.members[scout] & masks[i]; members != 0) {
                const int bit = scouts.from_end ? 31 - std::countl_zero(members) : std::countr_zero(members);
                quarter[position.count] = static_cast<std::uint16_t>(4 * scout + i);
                add(tile, layout.start_of(scouts.pixel[scout]) + layout.offset_of(bit));
            }
        }
    }
};

}  // namespace rr::fx::weather
