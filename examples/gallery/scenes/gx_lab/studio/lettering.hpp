#pragma once

#include <string_view>

#include <retroraster/kit/gx_renderer.hpp>

#include "scenes/gx_lab/studio/paint.hpp"

namespace gallery::lab {

/// A line of the kit's font as a texture, with each letter as wide as its ink. Unlike the kit's own text, it
/// can be drawn at any size, and fits under a porthole.
class Lettering {
public:
    /// `tracking` is the dots between letters.
    Lettering(rr::GxRenderer& renderer, std::string_view text, int tracking = 1);

    /// Centred below `top`, on whole pixels, with `dot` pixels to one of the font's.
    [[nodiscard]] rr::Sprite sprite(vec2 top, float dot, vec3 color) const;

private:
    rr::Texture texture_;
};

}  // namespace gallery::lab
