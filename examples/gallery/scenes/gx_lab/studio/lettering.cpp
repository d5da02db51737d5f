#include "scenes/gx_lab/studio/lettering.hpp"

#include <utility>
#include <vector>

#include <retroraster/kit/text.hpp>

namespace gallery::lab {
namespace {

/// Filtering then softens only the edge of a dot.
constexpr int texels_per_dot = 3;
constexpr int space_width = 2;
constexpr rr::Rgba8 no_ink{255, 255, 255, 0};

/// The columns of `dots` from the first of a cell that has ink to the last.
std::vector<int> inked_columns(const rr::Image<rr::Rgba8>& dots, int cell) {
    int left = dots.width();
    int right = 0;
    for (int y = 0; y < dots.height(); ++y) {
        for (int x = cell * rr::glyph_cell.width; x < (cell + 1) * rr::glyph_cell.width; ++x) {
            if (dots(x, y) != no_ink) {
                left = std::min(left, x);
                right = std::max(right, x + 1);
            }
        }
    }
    std::vector<int> columns;
    for (int x = left; x < right; ++x) {
        columns.push_back(x);
    }
    return columns;
}

}  // namespace

Lettering::Lettering(rr::GxRenderer& renderer, std::string_view text, int tracking) {
    rr::Image<rr::Rgba8> dots(rr::text_size(text), no_ink);
    rr::draw_text(dots, {}, text);
    const int blank = dots.width() - 1;
    std::vector<int> columns{blank};
    for (int cell = 0; cell < std::ssize(text); ++cell) {
        const std::vector<int> letter = inked_columns(dots, cell);
        columns.insert(columns.end(), letter.begin(), letter.end());
        columns.insert(columns.end(), tracking + (letter.empty() ? space_width : 0), blank);
    }
    rr::Image<rr::Rgba8> texels(
        {static_cast<int>(columns.size()) * texels_per_dot, dots.height() * texels_per_dot});
    for (int y = 0; y < texels.height(); ++y) {
        for (int x = 0; x < texels.width(); ++x) {
            texels(x, y) = dots(columns[x / texels_per_dot], y / texels_per_dot);
        }
    }
    texture_ = rr::Texture(std::move(texels), std::string(text));
    // The kit's own conversion has mipmaps, which would blur it.
    renderer.substitute(texture_, gx::Texture(texture_.image(), {.format = gx::TextureFormat::ia4}));
}

rr::Sprite Lettering::sprite(vec2 top, float dot, vec3 color) const {
    const vec2 size = vec2(texture_.size().width / texels_per_dot, rr::glyph_cell.height) * dot;
    return {.texture = texture_,
            .position = glm::floor(top - vec2(size.x / 2, 0) + 0.5F),
            .size = size,
            .color = to_rgba8(color),
            .smooth = true};
}

}  // namespace gallery::lab
