#pragma once

#include <utility>

#include "gpu/queue/footprint.hpp"
#include "gpu/video_memory.hpp"

namespace rr::psx {

/// What the queued primitives will read and write. Tiles are drawn in any order, so until all is drawn
/// nothing may be both. Areas given here start in VRAM and may wrap round its edges.
class Hazards {
public:
    /// Drawing into a separate target writes nothing that can be read. This may change only between batches,
    /// and the drawing area must be set afterwards.
    void set_draws_in_vram(bool draws) { in_vram_ = draws; }

    void set_drawing_area(const Rect& area) {
        if (std::exchange(area_written_, false)) {
            written_.add(area_);
        }
        area_ = in_vram(area);
        area_cells_ = cells_under(area_);
    }

    /// What drawing `bounds` writes of VRAM.
    [[nodiscard]] Rect in_vram(const Rect& bounds) const { return in_vram_ ? bounds : Rect{}; }

    /// The common case, decided by cells alone: the texture is far from all drawing, and the drawing area
    /// from all textures. If so, this notes a primitive anywhere in the drawing area and returns true.
    bool add_if_far_apart(Cells texture) {
        if (((texture & (written_.cells() | area_cells_)) | (area_cells_ & read_.cells())) != 0) {
            return false;
        }
        read_.add_cells(texture);
        area_written_ = true;
        return true;
    }

    void add(const Rect& bounds, const Rect& texels) {
        written_.add(in_vram(bounds));
        for_each_unwrapped(texels, [&](const Rect& part) { read_.add(part); });
    }

    [[nodiscard]] bool will_write(const Rect& area) const {
        return any_unwrapped(area, [&](const Rect& part) {
            return (area_written_ && overlap(area_, part)) || written_.touches(part);
        });
    }
    [[nodiscard]] bool will_read(const Rect& area) const {
        return any_unwrapped(area, [&](const Rect& part) { return read_.touches(part); });
    }

    void clear() {
        read_.clear();
        written_.clear();
        area_written_ = false;
    }

private:
    Footprint read_;
    Footprint written_;
    Rect area_;                  ///< What the drawing area has of VRAM.
    bool area_written_ = false;  ///< Besides written_.
    Cells area_cells_ = 0;
    bool in_vram_ = true;
};

}  // namespace rr::psx
