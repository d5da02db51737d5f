#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/raster/edges.hpp>

namespace rr::gx {

/// Sets part of the EFB, without dither. What is not given is left alone.
struct EfbFill {
    Rect area;
    std::optional<Rgb8> color;
    std::optional<std::uint8_t> alpha;
    std::optional<std::uint32_t> depth;
};

/// The embedded frame buffer, stored as squares of 32x32 pixels in reading order.
///
/// Within a square, pixels go by quads of 2x2, also in reading order, so two rows are 64 pixels in a row:
/// (0,0) (1,0) (0,1) (1,1) (2,0) and so on. Pixels of a square beyond the EFB's edge mean nothing.
class Efb {
public:
    static constexpr int square_side = raster::strip_width;

    /// The least and greatest depth in each band of a square's rows.
    struct DepthRanges {
        static constexpr int bands = 4;
        static constexpr int band_height = square_side / bands;

        std::array<std::int32_t, bands> least;
        std::array<std::int32_t, bands> most;
        bool known;  ///< Whoever changes a depth clears this.
    };

    struct alignas(64) Square {
        /// Rgba8 as little-endian words. Narrower formats are held widened, and missing alpha is 255.
        std::array<std::uint32_t, std::size_t{square_side} * square_side> colors;
        std::array<std::int32_t, std::size_t{square_side} * square_side> depths;  ///< 24 bits.
        DepthRanges ranges;
        /// Were squares a power of two apart, a row of pixels would fall into a few sets of the caches.
        std::array<std::byte, 320 - sizeof(DepthRanges)> skew;
    };

    /// Black, and at the far plane.
    explicit Efb(Size size);

    [[nodiscard]] Size size() const { return size_; }

    [[nodiscard]] std::span<Square> squares() { return squares_; }

    /// The square that holds `pixel`.
    [[nodiscard]] const Square& square_at(Point pixel) const { return squares_[square_index(pixel)]; }
    [[nodiscard]] Square& square_at(Point pixel) { return squares_[square_index(pixel)]; }

    /// Where `pixel` is in its square's arrays.
    static constexpr int index_in_square(Point pixel) {
        const int x = pixel.x & (square_side - 1);
        const int y = pixel.y & (square_side - 1);
        return (y & ~1) * square_side + (x & ~1) * 2 + (y & 1) * 2 + (x & 1);
    }

private:
    [[nodiscard]] std::size_t square_index(Point pixel) const {
        return static_cast<std::size_t>(pixel.y) / square_side * columns_ +
               static_cast<std::size_t>(pixel.x) / square_side;
    }

    Size size_;
    std::size_t columns_;
    std::vector<Square> squares_;
};

}  // namespace rr::gx
