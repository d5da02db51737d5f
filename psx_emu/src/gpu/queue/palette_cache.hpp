#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include <retroraster/core/image.hpp>
#include <retroraster/prefetch.hpp>
#include <retroraster/psx/vram.hpp>
#include <retroraster/unset_array.hpp>

#include "gpu/queue/footprint.hpp"
#include "gpu/video_memory.hpp"

namespace rr::psx {

/// A palette as a primitive names it.
struct PaletteName {
    std::uint16_t clut = 0;  ///< The CLUT attribute's 15 bits.
    std::uint16_t size = 0;  ///< 16 or 256 colours; 0 for no palette.

    /// The words that it is read from. They may wrap round the right edge of VRAM.
    [[nodiscard]] constexpr Rect area() const {
        return Rect::at({field<0, 6, int>(clut) * clut_grid, field<6, 9, int>(clut)}, {size, 1});
    }
    /// Measured: a palette of 256 colours also serves as the 16 at the same place.
    [[nodiscard]] constexpr bool holds(PaletteName other) const {
        return clut == other.clut && size >= other.size;
    }
};

/// The GPU's CLUT cache, and the contents that it has had of late.
///
/// Measured: the hardware holds one palette and reads VRAM only when a primitive names another. Queued
/// primitives refer to copies, so palettes in VRAM are free to change while they wait.
class PaletteCache {
public:
    [[nodiscard]] PaletteName name() const { return name_; }
    [[nodiscard]] const Pixel* copies() const { return colors_.get(); }
    /// Where the cached palette starts among copies().
    [[nodiscard]] std::uint32_t offset() const { return current_ * copy_stride; }
    [[nodiscard]] std::span<const Pixel> colors() const { return {copies() + offset(), name_.size}; }
    [[nodiscard]] bool full() const { return used_ == capacity; }

    /// If so, a primitive must have its writes noted. Otherwise those in the drawing area need not be.
    [[nodiscard]] bool lie_in_drawing_area() const { return in_drawing_area_; }

    /// Goes over to a copy that VRAM still agrees with, if there is one.
    [[nodiscard]] bool switch_to(PaletteName name) {
        const std::uint32_t copy = last_copy_[name.clut];
        if (copy - first_fresh_ >= used_ - first_fresh_ || !names_[copy].holds(name)) {
            return false;
        }
        current_ = copy;
        // With no branch, since whether the palette changes is hard to predict.
        name_ = {
            name.clut,
            std::max(name.size, static_cast<std::uint16_t>(name_.size * (name_.clut == name.clut ? 1 : 0)))};
        return true;
    }

    /// Reads a palette. The cache must not be full().
    void load(PaletteName name, ImageView<const Pixel> vram) {
        name_ = name;
        current_ = used_++;
        prefetch_to_write(&colors_[(current_ + 2) % capacity * copy_stride], name.size);
        names_[current_] = name;
        last_copy_[name.clut] = static_cast<std::uint16_t>(current_);
        const Rect area = name.area();
        for (int i = 0; i < name.size; i += clut_grid) {
            std::copy_n(&vram((area.left + i) % vram_size.width, area.top), clut_grid,
                        &colors_[offset() + i]);
        }
        for_each_unwrapped(area, [&](const Rect& part) {
            fresh_sources_.add(part);
            in_drawing_area_ = in_drawing_area_ || overlap(part, drawing_area_);
        });
    }

    /// The next primitive will read its palette whatever it names.
    void invalidate() { name_ = {}; }

    /// These words of VRAM, which may wrap round its edges, are about to change.
    void note_write(const Rect& area) {
        if (any_unwrapped(area, [&](const Rect& part) { return fresh_sources_.touches(part); })) {
            distrust_copies();
        }
    }

    void set_drawing_area(const Rect& area) {
        drawing_area_ = area;
        in_drawing_area_ = false;
        note_write(area);
    }

    /// For when no primitive needs the copies. If many are used, it drops all but the cached one.
    void make_room() {
        if (used_ > capacity / 2) {
            if (current_ != 0) {
                std::ranges::copy(colors(), colors_.get());
            }
            current_ = 0;
            used_ = 1;
            distrust_copies();
        }
    }

private:
    static constexpr std::uint32_t capacity = 2048;
    /// The spare cache line keeps copies out of each other's cache sets.
    static constexpr std::uint32_t copy_stride = 256 + 32;

    void distrust_copies() {
        first_fresh_ = used_;
        fresh_sources_.clear();
        in_drawing_area_ = false;
    }

    PaletteName name_;
    std::uint32_t current_ = 0;
    std::uint32_t used_ = 1;
    std::uint32_t first_fresh_ = 1;  ///< Earlier copies may differ from VRAM.
    bool in_drawing_area_ = false;
    UnsetArray<Pixel> colors_ = make_unset_array<Pixel>(std::size_t{capacity} * copy_stride);
    std::vector<PaletteName> names_ = std::vector<PaletteName>(capacity);
    std::vector<std::uint16_t> last_copy_ = std::vector<std::uint16_t>(1 << 15);  ///< By CLUT attribute.
    Rect drawing_area_;
    Footprint fresh_sources_;  ///< Where the later copies were read from.
};

}  // namespace rr::psx
