#pragma once

#include <string_view>

#include "kit/font.hpp"

namespace rr::font {

/// Calls `visit(cell, character)` for each character, with `cell` counted in columns and lines.
template <typename Visit>
void lay_out(std::string_view text, Visit visit) {
    Point cell;
    for (const char letter : text) {
        const int byte = static_cast<unsigned char>(letter);
        const bool continues_character = (byte & 0xC0) == 0x80;
        if (letter == '\n') {
            cell = {0, cell.y + 1};
        } else if (letter != '\r' && !continues_character) {
            const bool printable = byte >= first_character && byte < missing_character;
            visit(cell, printable ? byte : missing_character);
            ++cell.x;
        }
    }
}

}  // namespace rr::font
