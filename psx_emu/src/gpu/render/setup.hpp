#pragma once

// A primitive is set up anew for each tile that it touches, one to a lane. That repeats some work, but the
// results never leave the first-level cache of the core that draws them, and hidden ones are never reached.

#include <array>
#include <cstdint>
#include <span>

#include <retroraster/core/isa.hpp>

#include "gpu/render/batch.hpp"

namespace rr::psx {

/// Primitives that are ready for one tile, by slot. Positions count from the tile's corner. Pairs are as in
/// Surroundings, and what is `doubled` is in both halves of its word.
struct alignas(64) Primitives {
    static constexpr int capacity = 64;
    /// A tile seldom has enough primitives to fill wider vectors.
    static constexpr int most_lanes = 8;
    static constexpr int kind_count = 64;
    template <typename T>
    using Column = std::array<T, capacity>;
    using Ints = Column<std::int32_t>;

    /// A colour channel or texture coordinate at pixel (x, y) is `per_x * x + per_y * y + offset`, with 16
    /// fraction bits, in 32-bit arithmetic that wraps. The hardware has 12, so the lowest four stay zero.
    struct Plane {
        static constexpr int fraction_bits = 16;
        static constexpr int hardware_fraction_bits = 12;

        Ints per_x;
        Ints per_y;
        Ints offset;
    };

    [[nodiscard]] Material material(std::size_t slot) const {
        return {static_cast<std::uint32_t>(materials[slot])};
    }
    /// In the batch.
    [[nodiscard]] int number(std::size_t slot) const { return doubled_number[slot] & 0xFFFF; }

    Ints materials;
    Ints doubled_number;

    Ints kinds;  ///< Below kind_count. Primitives of one style are of one kind, and few styles share one.
    Ints top;    ///< An even row, from which `height` rows hold all its pixels.
    Ints height;

    std::array<Plane, 3> color;         ///< If it is gouraud.
    std::array<Ints, 3> doubled_color;  ///< If it is not.
    Ints doubled_pixel;                 ///< The same colour in 15 bits.

    // If it is textured. A place in VRAM counts in texels of the primitive's depth.
    std::array<Plane, 2> uv;
    Ints window_keep;  ///< A pair.
    Ints page_corner;  ///< A pair, to which what the window forces has been added.
    Ints first_texel;  ///< If it samples in rows: how far into VRAM the texel of pixel (0, 0) would be.
    Ints palette;

    /// Only for the latest vector of primitives, by lane: from `top` on, a word to a row and a bit to a
    /// pixel.
    std::array<std::array<std::int32_t, tile_side>, most_lanes> rows;
};

using Plane = Primitives::Plane;

/// Shapes, and what is needed to place them.
struct ShapeSource {
    const Shape* shapes;
    const FineCorners* fine_corners;
    int wrap;  ///< What positions wrap by, or 0.
};

struct SetupKernels {
    /// Sets up up to a vector of primitives for the tile at `origin`. However many there are, it reads a
    /// whole vector of numbers, and fills as many slots from `first`.
    void (*set_up)(const ShapeSource& source, std::span<const std::uint16_t> numbers, Point origin,
                   Primitives& primitives, int first);
    /// Tells the bins where the shapes of one chunk are, from `begin` up to `end`.
    Survey (*place)(Batch& batch, int begin, int end, int wrap);
    /// Where a shape would draw, were there no drawing area.
    Rect (*extent_of)(const Shape& shape, int wrap);
};

namespace setup {
SetupKernels kernels_for(Isa isa);
}

}  // namespace rr::psx
