#pragma once

// The paper, the portholes in it, and the print.

#include <retroraster/kit/gx_renderer.hpp>

#include "frame/report.hpp"
#include "scenes/gx_lab/exhibits.hpp"
#include "scenes/gx_lab/studio/lettering.hpp"

namespace gallery::lab {

/// How the poster lies in the frame.
class Framing {
public:
    /// At a `zoom` of 1 all of it fits. `focus` is the point of it that is in the middle.
    Framing(rr::Size frame, vec2 focus, float zoom);

    [[nodiscard]] vec2 to_pixels(vec2 point) const { return origin_ + point * scale_; }
    [[nodiscard]] rr::Size frame() const { return frame_; }
    [[nodiscard]] float scale() const { return scale_; }
    /// Pixels to a dot of letters that are `size` times the font's: a whole number, until the poster is
    /// zoomed.
    [[nodiscard]] float dot(float size = 1) const;
    /// Its scissor is empty if it is out of view.
    [[nodiscard]] Porthole porthole(const Exhibit& exhibit) const;

private:
    rr::Size frame_;
    float scale_;
    float zoom_;
    vec2 origin_;
};

class Poster {
public:
    explicit Poster(rr::GxRenderer& renderer);

    /// Leaves the paper at the near plane, and the water in each porthole at the far plane.
    static void draw_paper(gx::Context& gpu, const Moment& moment, const Framing& framing, Report& report);
    /// The rims, rules and words, over the specimens.
    void draw_print(rr::GxRenderer& renderer, const Moment& moment, const Framing& framing, Report& report);

private:
    struct Caption {
        Lettering title;
        Lettering detail;
        std::vector<Lettering> labels;
    };

    void draw_rims(gx::Context& gpu, const Framing& framing) const;
    void add_words(const Framing& framing, Report& report);
    /// Lines that stand together. They fade out as the edge of the frame nears them, so none shows cut.
    void add_lines(std::initializer_list<rr::Sprite> lines, const Framing& framing, Report& report);

    Lettering title_;
    Lettering subtitle_;
    std::vector<Caption> captions_;  ///< One for each exhibit.
    rr::Scene print_;
    /// Rises from 0 at its sides to nearly 1 in the middle.
    gx::Texture ridge_ = paint_intensity(64, [](vec2 at) { return 1 - std::abs(at.x) * 64 / 63; });
};

}  // namespace gallery::lab
