#include "kit/scene/text_sprites.hpp"

#include <retroraster/fail.hpp>
#include <retroraster/kit/text.hpp>

#include "kit/text_layout.hpp"
#include "kit/vectors.hpp"

namespace rr {
namespace {

constexpr int largest_text_scale = 64;

Point glyph_place(int character) {
    const int index = character - font::first_character;
    return {index % font::sheet_columns * glyph_cell.width, index / font::sheet_columns * glyph_cell.height};
}

Texture make_font_texture() {
    const Point last = glyph_place(font::missing_character);
    Image<Rgba8> sheet({last.x + glyph_cell.width, last.y + glyph_cell.height}, {255, 255, 255, 0});
    for (int character = font::first_character; character <= font::missing_character; ++character) {
        const char letter = static_cast<char>(character);
        draw_text(sheet, glyph_place(character), {&letter, 1});
    }
    return Texture(std::move(sheet), "the built-in font");
}

/// One line, with its top left corner at `origin`.
void add_glyphs(std::string_view line, glm::vec2 origin, float scale, SceneSprite glyph,
                std::vector<SceneSprite>& sprites) {
    const glm::vec2 cell = glm::vec2(glyph_cell.width, glyph_cell.height) * scale;
    glyph.sprite.size = cell;
    font::lay_out(line, [&](Point place, int character) {
        if (character != ' ') {
            glyph.sprite.position = origin + glm::vec2(place.x, 0) * cell;
            glyph.sprite.source = Rect::at(glyph_place(character), glyph_cell);
            sprites.push_back(glyph);
        }
    });
}

}  // namespace

void add_text_sprites(std::string_view text, Point position, const TextStyle& style, std::uint32_t id,
                      std::vector<SceneSprite>& sprites) {
    if (style.scale < 1 || style.scale > largest_text_scale) {
        fail("TextStyle::scale is {}, but must be from 1 to {}", style.scale, largest_text_scale);
    }
    static const Texture font_texture = make_font_texture();
    const auto scale = static_cast<float>(style.scale);
    const auto add_lines = [&](glm::vec2 shift, Rgba8 color) {
        float top = std::floor(-style.anchor.y * scale * static_cast<float>(text_size(text).height));
        for (std::size_t start = 0; start < text.size();) {
            const std::string_view line = text.substr(start, text.find('\n', start) - start);
            const float left =
                std::floor(-style.anchor.x * scale * static_cast<float>(text_size(line).width));
            add_glyphs(line, glm::vec2(position.x, position.y) + glm::vec2(left, top) + shift, scale,
                       {{.texture = font_texture, .color = color}, id}, sprites);
            top += scale * glyph_cell.height;
            start += line.size() + 1;
        }
    };
    if (style.shadow) {
        add_lines({scale, scale}, *style.shadow);
    }
    if (style.outline) {
        for (const glm::vec2 shift :
             {glm::vec2(-1, -1), {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}}) {
            add_lines(shift * scale, *style.outline);
        }
    }
    add_lines({0, 0}, style.color);
}

}  // namespace rr
