#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include <retroraster/core/pixel_history.hpp>

#include "gpu/render/tile_renderer.hpp"

namespace rr::psx {

/// The pixel that is watched, and what has happened to it.
class PixelWatch {
public:
    void watch(std::optional<Point> pixel) {
        pixel_ = pixel;
        events_.clear();
    }
    void set_draw_id(std::uint32_t id) { draw_id_ = id; }

    [[nodiscard]] const std::optional<Point>& pixel() const { return pixel_; }
    [[nodiscard]] bool is_in(const Rect& area) const { return pixel_ && area.contains(*pixel_); }
    [[nodiscard]] const std::vector<PixelEvent>& events() const { return events_; }

    void note(const Verdict& verdict, Pixel before, Pixel after) {
        events_.push_back({draw_id_, verdict.fate, Rgba8::from_rgb(to_rgb(before)),
                           Rgba8::from_rgb(to_rgb(after)), verdict.depth});
    }

private:
    std::optional<Point> pixel_;
    std::uint32_t draw_id_ = 0;
    std::vector<PixelEvent> events_;
};

}  // namespace rr::psx
