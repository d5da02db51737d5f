#pragma once

// Text in the built-in bitmap font. It has printable ASCII; any other character of a UTF-8 string is one
// hollow box, and '\n' starts a new line.

#include <string_view>

#include <retroraster/core/color.hpp>
#include <retroraster/core/image.hpp>

namespace rr {

/// The cell of one character, spacing included.
inline constexpr Size glyph_cell{6, 10};

/// The pixels that `text` spans: its longest line by its number of lines.
Size text_size(std::string_view text);

/// Sets the pixels of `text` to `color`, with the first cell's top left corner at `origin`. Whatever falls
/// outside `target` is left out.
void draw_text(ImageView<Rgba8> target, Point origin, std::string_view text, Rgba8 color = {255, 255, 255});

}  // namespace rr
