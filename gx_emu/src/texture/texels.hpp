#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/geometry.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::gx {

/// A decoded texture, laid out so that one load of 16 bytes is the whole footprint of a bilinear sample.
///
/// Entry (x, y) has 8 bytes: the red of texel (x, y), the red of the texel below it, and then the same for
/// green, blue and alpha. Below the last row comes the first, and each row ends with its first entry again.
/// All levels share one pitch.
class Texels {
public:
    static constexpr int entry_bytes = 8;

    /// The entries are left unset. Each side is from 1 to 4096, and `levels` from 1 to 13.
    Texels(Size size, int levels)
        : size_(size),
          levels_(levels),
          bytes_(make_unset_array<std::uint8_t>(
              static_cast<std::size_t>(first_row(levels - 1) + level_size(levels - 1).height) * pitch())) {}

    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int levels() const { return levels_; }
    /// Halving rounds up, as the sampler does.
    [[nodiscard]] Size level_size(int level) const {
        return {((size_.width - 1) >> level) + 1, ((size_.height - 1) >> level) + 1};
    }

    /// In bytes.
    [[nodiscard]] int pitch() const { return (size_.width + 1) * entry_bytes; }
    /// Levels start at rows that the sampler can work out from this with one shift.
    [[nodiscard]] int row_span() const {
        return 2 * static_cast<int>(std::bit_ceil(static_cast<unsigned>(size_.height)));
    }
    [[nodiscard]] int first_row(int level) const { return row_span() - (row_span() >> level) + level; }

    [[nodiscard]] const std::uint8_t* data() const { return bytes_.get(); }
    [[nodiscard]] std::uint8_t* row(int level, int y) {
        return &bytes_[static_cast<std::size_t>(first_row(level) + y) * pitch()];
    }

private:
    Size size_;
    int levels_;
    UnsetArray<std::uint8_t> bytes_;
};

}  // namespace rr::gx
