#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/psx/vram.hpp>

#include "gpu/queue/footprint.hpp"

namespace rr::psx {

/// A palette as a primitive names it.
struct PaletteName {
    std::uint16_t clut = 0;  ///< The CLUT attribute's 15 bits.
    std::uint16_t size = 0;  ///< 16 or 256 colours; 0 for no palette.

    /// The words that it is read from. They may wrap round the right edge of VRAM.
    [[nodiscard]] constexpr Rect area() const {
        return Rect::at({field<0, 6, int>(clut) * clut_grid, field<6, 9, int>(clut)}, {size, 1});
    }
    /// At least the cells under area().
    [[nodiscard]] constexpr Cells cells() const {
        return cells_from(field<2, 4>(clut) | (field<14, 1>(clut) << 4), size / page_grid.width + 1);
    }
    /// Measured: a palette of 256 colours also serves as the 16 at the same place.
    [[nodiscard]] constexpr bool holds(PaletteName other) const {
        return clut == other.clut && size >= other.size;
    }
};

/// The GPU's CLUT cache, and each content that it has had during a batch.
///
/// Measured: the hardware holds one palette and reads VRAM only when a primitive names another. Queued
/// primitives refer to copies, so palettes in VRAM are free to change while they wait.
class PaletteCache {
public:
    [[nodiscard]] PaletteName name() const { return name_; }
    [[nodiscard]] const Pixel* copies() const { return colors_.data(); }
    /// Where the cached palette starts among copies().
    [[nodiscard]] std::uint32_t offset() const { return current_ * copy_stride; }
    [[nodiscard]] std::span<const Pixel> colors() const { return {copies() + offset(), name_.size}; }
    [[nodiscard]] bool full() const { return used_ == capacity; }

    /// Reads a palette, unless a copy made since VRAM last changed has it. The cache must not be full().
    void load(PaletteName name, ImageView<const Pixel> vram) {
        name_ = name;
        current_ = last_copy_[name.clut];
        if (current_ - first_fresh_ >= used_ - first_fresh_ || !names_[current_].holds(name)) {
            copy(vram);
        }
    }

    /// The next primitive will read its palette whatever it names.
    void invalidate() { name_ = {}; }
    void note_vram_change() { first_fresh_ = used_; }

    /// Drops every copy but the cached one, once no primitive needs them.
    void restart() {
        if (current_ != 0) {
            std::ranges::copy(colors(), colors_.begin());
        }
        current_ = 0;
        used_ = first_fresh_ = 1;
    }

private:
    static constexpr std::uint32_t capacity = 1024;
    /// The spare cache line keeps copies out of each other's cache sets, and lets gathers read past the end.
    static constexpr std::uint32_t copy_stride = 256 + 32;

    void copy(ImageView<const Pixel> vram) {
        current_ = used_++;
        prefetch_to_write(&colors_[(current_ + 2) % capacity * copy_stride], name_.size);
        names_[current_] = name_;
        last_copy_[name_.clut] = static_cast<std::uint16_t>(current_);
        const Rect area = name_.area();
        for (int i = 0; i < name_.size; i += clut_grid) {
            std::copy_n(&vram((area.left + i) % vram_size.width, area.top), clut_grid,
                        &colors_[offset() + i]);
        }
    }

    PaletteName name_;
    std::uint32_t current_ = 0;
    std::uint32_t used_ = 1;
    std::uint32_t first_fresh_ = 1;  ///< Earlier copies may differ from VRAM.
    std::vector<Pixel> colors_ = std::vector<Pixel>(std::size_t{capacity} * copy_stride);
    std::vector<PaletteName> names_ = std::vector<PaletteName>(capacity);
    std::vector<std::uint16_t> last_copy_ = std::vector<std::uint16_t>(1 << 15);  ///< By CLUT attribute.
};

}  // namespace rr::psx
