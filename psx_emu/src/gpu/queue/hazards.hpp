#pragma once

#include <retroraster/psx/gpu.hpp>

#include "gpu/queue/footprint.hpp"
#include "gpu/video_memory.hpp"

namespace rr::psx {

/// What the queued primitives will read and write. Tiles are drawn in any order, so within a batch nothing
/// may be both. Areas given here start in VRAM and may wrap round its edges.
class Hazards {
public:
    /// Drawing into a separate target writes nothing that can be read. This may change only between batches,
    /// and the drawing area must be set afterwards.
    void set_draws_in_vram(bool draws) { in_vram_ = draws; }

    void set_drawing_area(const Rect& area) {
        settle();
        area_cells_ = cells_under(in_vram(area));
    }

    /// What drawing `bounds` writes of VRAM.
    [[nodiscard]] Rect in_vram(const Rect& bounds) const { return in_vram_ ? bounds : Rect{}; }

    /// The common case, decided by cells alone: the texture is far from all drawing, and the drawing area
    /// from all textures. If so, this notes a primitive within the drawing area and returns true.
    bool add_if_far_apart(const Rect& bounds, Cells texture) {
        if (((texture & (written_.cells() | area_cells_)) | (area_cells_ & read_.cells())) != 0) {
            return false;
        }
        read_.add_cells(texture);
        recent_ = {std::min(recent_.left, bounds.left), std::min(recent_.top, bounds.top),
                   std::max(recent_.right, bounds.right), std::max(recent_.bottom, bounds.bottom)};
        return true;
    }

    void add(const Rect& bounds, const Rect& texels) {
        written_.add(in_vram(bounds));
        add_unwritten(bounds);
        for_each_unwrapped(texels, [&](const Rect& part) { read_.add(part); });
    }

    /// Notes an area whose tiles have work, though its pixels stay as they are.
    void add_unwritten(const Rect& bounds) { settled_ = bounding(settled_, bounds); }

    [[nodiscard]] bool will_write(const Rect& area) const {
        return in_vram_ && any_unwrapped(area, [&](const Rect& part) {
                   return overlap(recent_, part) || written_.touches(part);
               });
    }
    [[nodiscard]] bool will_read(const Rect& area) const {
        return any_unwrapped(area, [&](const Rect& part) { return read_.touches(part); });
    }
    /// A quick test: if false, nothing in these cells will be written.
    [[nodiscard]] bool may_write(Cells cells) const {
        return (cells & (written_.cells() | area_cells_)) != 0;
    }

    /// Around everything that will be written.
    [[nodiscard]] Rect bounds() const { return bounding(settled_, recent_); }

    void clear() {
        read_.clear();
        written_.clear();
        recent_ = nothing;
        settled_ = {};
    }

private:
    /// Inside out, so that taking minima and maxima with a rectangle gives that rectangle.
    static constexpr Rect nothing{max_target_size.width, max_target_size.height, 0, 0};

    void settle() {
        add(recent_, {});
        recent_ = nothing;
    }

    Footprint read_;
    Footprint written_;
    Rect settled_;           ///< Around written_.
    Rect recent_ = nothing;  ///< Around writes that are not in written_ yet. It lies in the drawing area.
    Cells area_cells_ = 0;
    bool in_vram_ = true;
};

}  // namespace rr::psx
