#pragma once

// Squares of numbers that repeat: as they are worked out, and as pixels read them.

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

#include "atmosphere/common/batch.hpp"

namespace rr::fx::weather::ocean {

/// Floats with a border, so that filters need no tests at the edges.
class Field {
public:
    explicit Field(int side) : stride_(side + 3 * margin), values_(stride_ * (side + 2 * rim)) {}

    [[nodiscard]] float* row(int y) { return &values_[(y + rim) * stride_ + margin]; }
    [[nodiscard]] const float* row(int y) const { return &values_[(y + rim) * stride_ + margin]; }

    /// Repeats the first `side` rows and columns into the two that lie round them.
    void wrap(int side);

private:
    static constexpr int rim = 2;
    static constexpr int margin = atmos::widest_vector;

    std::size_t stride_;
    std::vector<float> values_;
};

/// From 0 to 255. Signed quantities are 0 at `level_byte`.
using Channels = std::array<Field, 4>;
inline constexpr float level_byte = 128;

inline Channels channels_of_side(int side) {
    return {Field(side), Field(side), Field(side), Field(side)};
}

/// One, two or four channels of bytes, with mipmaps down to 8x8. A cell has a word for each channel, with the
/// bytes of its four corners. So one load is a bilinear footprint.
struct WaveMap {
    WaveMap(int bits, std::size_t channels)
        : side_bits(bits), channel_bits(std::countr_zero(channels)), words(channels << (2 * bits + 1)) {}

    [[nodiscard]] int side() const { return 1 << side_bits; }
    [[nodiscard]] int last_level() const { return side_bits - 3; }

    int side_bits;
    int channel_bits;
    std::vector<std::int32_t> words;  ///< Level n starts at `size - (size >> n)`.
};

/// Four floats that are interpolated together.
struct alignas(16) Quartet {
    std::array<float, 4> values;
};

}  // namespace rr::fx::weather::ocean
