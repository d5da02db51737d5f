#pragma once

#include <algorithm>

#include <retroraster/fail.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// How a rectangle of words divides into palettes: in reading order, each as long as the depth needs. Rows
/// too short for that hold one palette each.
class PaletteBlock {
public:
    PaletteBlock(Size words, TextureDepth depth)
        : length_(words.empty() ? 0 : std::min(words.width, palette_size(depth))),
          per_row_(length_ == 0 ? 0 : words.width / length_),
          count_(per_row_ * words.height) {}

    [[nodiscard]] int count() const { return count_; }
    /// Entries in each.
    [[nodiscard]] int length() const { return length_; }

    /// Where a palette starts within the rectangle. Throws Error if there is no such palette.
    [[nodiscard]] Point offset(int index) const {
        if (index < 0 || index >= count_) {
            fail("there is no palette {}: the texture has {}, numbered from 0", index, count_);
        }
        return {index % per_row_ * length_, index / per_row_};
    }

private:
    int length_;
    int per_row_;
    int count_;
};

}  // namespace rr::psx
