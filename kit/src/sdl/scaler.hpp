#pragma once

// Scales a picture to a window with even, crisp pixels. Nearest-neighbour scaling by a fraction makes some
// pixels wider than others, and bilinear scaling blurs. So it is enlarged by the next whole factor with the
// first, and shrunk the last bit with the second.

#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>
#include <retroraster/core/isa.hpp>
#include <retroraster/core/pixel_buffer.hpp>

namespace rr::sdl {

/// The whole factor by which `side` pixels are enlarged on their way to `wanted`.
constexpr int whole_factor(int side, int wanted) {
    return (wanted + side - 1) / side;
}

/// Does both steps at once on the processor, for windows that have no graphics card.
class Scaler {
public:
    explicit Scaler(Isa isa = Isa::best) : isa_(isa) {}

    /// Fills `target`, which must state its pitch and have 4 bytes to a pixel. Neither may be empty.
    void scale(ImageView<const Rgba8> picture, const PixelBuffer& target);

    /// Where the pixels along one side of the target come from.
    struct Taps {
        int side = 0;    ///< The picture's.
        int wanted = 0;  ///< The target's. The arrays go on past it to a whole vector.
        std::vector<std::int32_t> first;
        std::vector<std::uint32_t> weight;  ///< Of the pixel after `first`, out of 256, in both halves.

        void fit(int new_side, int new_wanted);
    };

private:
    using Row = std::vector<std::uint32_t>;

    Isa isa_;
    Taps columns_;
    Taps rows_;
    Row converted_;
    std::array<Row, 2> stretched_;  ///< The latest even and odd rows of the picture, at the target's width.
    Row blended_;
};

}  // namespace rr::sdl
