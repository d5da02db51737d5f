#pragma once

#include <string_view>

#include "gx_emu/painter.hpp"

namespace rr::bench {

inline constexpr Size console_size{640, 480};

/// A context, and a painter of one scene on it.
struct Easel {
    /// `scene` must outlive it.
    Easel(const Scene& scene, const Execution& execution, Submit submit = submit_arrays)
        : context({.efb_size = scene.size, .execution = execution}),
          painter(scene, submit),
          frames(scene.frames()) {}

    /// Clears, draws and finishes: once, or for each frame of a reel.
    void draw_frame() {
        for (int frame = 0; frame < frames; ++frame) {
            if (frames > 1) {
                painter.show_image(frame);
            }
            painter.paint(context);
            context.flush();
        }
    }

    gx::Context context;
    Painter painter;
    int frames;
};

/// What one thread draws of `scene` on the portable path.
Image<Rgba8> portable_picture(const Scene& scene, Submit submit = submit_arrays);

/// Throws Error unless the pictures are the same.
void check_same(std::string_view name, const Image<Rgba8>& picture, const Image<Rgba8>& expected);

}  // namespace rr::bench
