#pragma once

// Moving rectangles of VRAM: from the CPU, to it, and within VRAM. All wrap round its edges.

#include <cstdint>
#include <span>

#include <retroraster/core/image.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// How far an upload or download has got. Pixels go in reading order, two to a word.
class Transfer {
public:
    Transfer() = default;
    explicit Transfer(const Rect& area) : area_(area), row_(area.top) {}

    [[nodiscard]] bool active() const { return row_ < area_.bottom; }
    [[nodiscard]] const Rect& area() const { return area_; }
    [[nodiscard]] int words_done() const { return ((row_ - area_.top) * area_.width() + column_) / 2; }

    /// Whether `pixel` is a word of VRAM that is still to come.
    [[nodiscard]] bool has_yet_to_reach(Point pixel) const;

    /// Stores as many of `words` as the transfer still takes, and returns how many that was.
    std::size_t write(ImageView<Pixel> vram, std::span<const std::uint32_t> words, MaskSettings mask);
    /// The next word. Guessed: after an odd last pixel, its upper half is 0.
    std::uint32_t read(ImageView<const Pixel> vram);

private:
    [[nodiscard]] Point position() const {
        return {(area_.left + column_) % vram_size.width, row_ % vram_size.height};
    }
    void advance(int pixels);

    Rect area_;
    int row_ = 0;
    int column_ = 0;
};

/// Copies row by row from the top. Each row is read whole before it is written: measured on overlapping
/// copies up to 32 pixels wide, and guessed for wider ones.
void copy_within(ImageView<Pixel> vram, const Rect& source, Point destination, MaskSettings mask);

}  // namespace rr::psx
