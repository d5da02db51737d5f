#include <retroraster/kit/text.hpp>

#include <algorithm>
#include <cstdint>

#include "kit/text_layout.hpp"

namespace rr {
namespace {

bool has_ink(int character, Point pixel) {
    const int index = character - font::first_character;
    const int x = index % font::sheet_columns * font::sheet_cell.width + pixel.x;
    const int y = index / font::sheet_columns * font::sheet_cell.height + pixel.y;
    return font::sheet[y * font::sheet_columns * font::sheet_cell.width + x] == '#';
}

}  // namespace

Size text_size(std::string_view text) {
    Size cells;
    font::lay_out(text, [&](Point cell, int /*character*/) {
        cells = {std::max(cells.width, cell.x + 1), cell.y + 1};
    });
    return {cells.width * glyph_cell.width, cells.height * glyph_cell.height};
}

void draw_text(ImageView<Rgba8> target, Point origin, std::string_view text, Rgba8 color) {
    font::lay_out(text, [&](Point cell, int character) {
        const std::int64_t left = origin.x + std::int64_t{cell.x} * glyph_cell.width;
        const std::int64_t top = origin.y + std::int64_t{cell.y} * glyph_cell.height;
        if (left >= target.width() || top >= target.height()) {
            return;
        }
        const Point corner{static_cast<int>(left), static_cast<int>(top)};
        const Rect visible = intersection(Rect::at(corner, font::sheet_cell), target.bounds());
        for (int y = visible.top; y < visible.bottom; ++y) {
            for (int x = visible.left; x < visible.right; ++x) {
                if (has_ink(character, Point{x, y} - corner)) {
                    target(x, y) = color;
                }
            }
        }
    });
}

}  // namespace rr
