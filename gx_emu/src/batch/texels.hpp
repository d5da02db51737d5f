#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/unset_array.hpp>

namespace rr::gx {

/// A decoded texture, laid out so that one load of 16 bytes is the whole footprint of a bilinear sample.
///
/// Entry (x, y) has the red of texel (x, y), the red of the texel below it, and then the same for green, blue
/// and alpha; or in a gray texture for intensity and alpha. Below the last row comes the first, and each row
/// ends with its first entry again. All levels share one pitch.
class Texels {
public:
    static constexpr int color_entry_bytes = 8;
    static constexpr int gray_entry_bytes = 4;

    /// The entries are left unset. Each side is from 1 to 4096, and `levels` from 1 to 13.
    Texels(Size size, int levels, bool gray)
        : size_(size),
          levels_(levels),
          gray_(gray),
          // The sampler loads more than a gray footprint.
          bytes_(make_unset_array<std::uint8_t>(byte_count() + color_entry_bytes)) {}

    [[nodiscard]] bool gray() const { return gray_; }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] int levels() const { return levels_; }
    /// Halving rounds up, as the sampler does.
    [[nodiscard]] Size level_size(int level) const {
        return {((size_.width - 1) >> level) + 1, ((size_.height - 1) >> level) + 1};
    }

    [[nodiscard]] int row_entries() const { return size_.width + 1; }
    /// In bytes.
    [[nodiscard]] int pitch() const { return row_entries() * entry_bytes(); }
    [[nodiscard]] int entry_bytes() const { return gray_ ? gray_entry_bytes : color_entry_bytes; }
    [[nodiscard]] std::size_t byte_count() const {
        return static_cast<std::size_t>(first_row(levels_ - 1) + level_size(levels_ - 1).height) * pitch();
    }
    /// Levels start at rows that the sampler can work out from this with one shift.
    [[nodiscard]] int row_span() const {
        return 2 * static_cast<int>(std::bit_ceil(static_cast<unsigned>(size_.height)));
    }
    [[nodiscard]] int first_row(int level) const { return row_span() - (row_span() >> level) + level; }

    [[nodiscard]] const std::uint8_t* data() const { return bytes_.get(); }
    [[nodiscard]] std::uint8_t* row(int level, int y) {
        return &bytes_[static_cast<std::size_t>(first_row(level) + y) * pitch()];
    }

    /// The texel at the top of `entry`. One byte on is the texel below it.
    [[nodiscard]] Rgba8 color_at(const std::uint8_t* entry) const {
        return gray_ ? Rgba8{entry[0], entry[0], entry[0], entry[2]}
                     : Rgba8{entry[0], entry[2], entry[4], entry[6]};
    }

private:
    Size size_;
    int levels_;
    bool gray_;
    UnsetArray<std::uint8_t> bytes_;
};

}  // namespace rr::gx
