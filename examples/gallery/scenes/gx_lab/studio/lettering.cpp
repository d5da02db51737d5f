#include "scenes/gx_lab/studio/lettering.hpp"

#include <retroraster/kit/text.hpp>

#include "scenes/gx_lab/studio/stage.hpp"

namespace gallery::lab {
namespace {

constexpr int columns = 16;
constexpr rr::Size cell{rr::glyph_cell.width + 2, rr::glyph_cell.height + 2};
constexpr rr::Size sheet_dots{columns * cell.width, 6 * cell.height};
/// Filtering then softens only the edge of a dot, at any size.
constexpr int texels_per_dot = 4;
constexpr int space_width = 2;

}  // namespace

Lettering::Lettering() {
    rr::Image<rr::Rgba8> dots(sheet_dots, {0, 0, 0, 0});
    for (int index = 0; index < std::ssize(glyphs_); ++index) {
        const rr::Point corner{index % columns * cell.width + 1, index / columns * cell.height + 1};
        const auto letter = static_cast<char>(' ' + index);
        rr::draw_text(dots, corner, {&letter, 1});
        int left = rr::glyph_cell.width;
        int right = 0;
        for (int y = 0; y < rr::glyph_cell.height; ++y) {
            for (int x = 0; x < rr::glyph_cell.width; ++x) {
                if (dots(corner.x + x, corner.y + y).a != 0) {
                    left = std::min(left, x);
                    right = std::max(right, x + 1);
                }
            }
        }
        glyphs_[index] =
            left < right ? Glyph{{corner.x + left, corner.y}, right - left} : Glyph{corner, space_width};
    }
    rr::Image<rr::Rgba8> texels({sheet_dots.width * texels_per_dot, sheet_dots.height * texels_per_dot});
    for (int y = 0; y < texels.height(); ++y) {
        for (int x = 0; x < texels.width(); ++x) {
            texels(x, y) = dots(x / texels_per_dot, y / texels_per_dot);
        }
    }
    sheet_ = gx::Texture(texels, {.format = gx::TextureFormat::i4});
}

void Lettering::bind(gx::Context& gpu) const {
    gpu.set_texgens({{}});
    gpu.set_texture(0, sheet_);
    gpu.set_tev({stencil});
}

void Lettering::write(gx::Context& gpu, vec2 top, std::string_view text, const TextStyle& style) const {
    int width = -style.tracking;
    for (const char letter : text) {
        width += glyphs_.at(letter - ' ').width + style.tracking;
    }
    vec2 pen = glm::floor(top - vec2(static_cast<float>(width) * style.size / 2, 0) + 0.5F);
    gpu.begin(gx::Primitive::quads);
    for (const char letter : text) {
        const Glyph& glyph = glyphs_.at(letter - ' ');
        for (const vec2 corner : {vec2(0, 0), vec2(1, 0), vec2(1, 1), vec2(0, 1)}) {
            const vec2 offset = corner * vec2(glyph.width, rr::glyph_cell.height);
            const vec2 texel =
                (vec2(glyph.corner.x, glyph.corner.y) + offset) / vec2(sheet_dots.width, sheet_dots.height);
            gpu.position(to_gx(vec3(pen + offset * style.size, 0)))
                .color(to_rgba8(style.color))
                .texcoord({texel.x, texel.y});
        }
        pen.x += static_cast<float>(glyph.width + style.tracking) * style.size;
    }
    gpu.end();
}

}  // namespace gallery::lab
