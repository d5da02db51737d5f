#pragma once

#include <array>
#include <string_view>

#include <retroraster/gx/context.hpp>

#include "scenes/gx_lab/studio/paint.hpp"

namespace gallery::lab {

struct TextStyle {
    vec3 color;
    float size = 1;    ///< Pixels to a dot of the font.
    int tracking = 1;  ///< Dots between letters.
};

/// The kit's font as a texture, with each letter as wide as its ink.
class Lettering {
public:
    Lettering();

    /// Sets the texture and TEV that write() needs.
    void bind(gx::Context& gpu) const;
    /// Draws a line of printable ASCII that is centred below `top`, in pixels.
    void write(gx::Context& gpu, vec2 top, std::string_view text, const TextStyle& style) const;

private:
    struct Glyph {
        rr::Point corner;  ///< Of its ink in the sheet, in dots.
        int width = 0;
    };

    std::array<Glyph, 96> glyphs_;
    gx::Texture sheet_;
};

}  // namespace gallery::lab
