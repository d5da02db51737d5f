#pragma once

// The part of DrawQueue that runs for every primitive, on one thread. It is inline so that a word goes from
// its command to the batch in a register. Whatever can wait for the kernels does.

#include "gpu/queue/draw_queue.hpp"
#include "gpu/registers.hpp"

namespace rr::psx {

/// In texels.
inline constexpr int page_side = 256;

constexpr Point uv_of(std::uint32_t word) {
    return {field<0, 8, int>(word), field<8, 8, int>(word)};
}

/// The positions of a Shape that has no vertex words.
constexpr Shape::Words corners_of(const Rect& extent) {
    return {pack_pair(extent.left, extent.top), pack_pair(extent.right, extent.bottom),
            pack_pair(extent.right, extent.bottom)};
}

constexpr std::uint32_t form_bits(Form form) {
    return place<Material::form_shift, 2>(form);
}

/// Whether the texels of a sprite that is not flipped lie in VRAM as they do on screen.
constexpr bool lies_in_rows(Material material, const TexelWindow& window, const Rect& uv) {
    const int last_word = (uv.right - 1) >> (2 - static_cast<int>(material.depth()));
    return (window[0].keep & window[1].keep) == 0xFF && uv.right <= page_side && uv.bottom <= page_side &&
           material.page_origin().x + last_word < vram_size.width;
}

inline void DrawQueue::select_palette(PaletteName name) {
    if (!palettes_.switch_to(name)) {
        load_palette(name);
    }
}

inline void DrawQueue::add(Material material, const Shape::Words& position, const Shape::Words& color,
                           const Shape::Words& uv) {
    Shape& shape = runner_.next_shape();
    for (std::size_t i = 0; i < 3; ++i) {
        shape.position[i] = position[i];
        shape.color[i] = color[i];
        shape.uv[i] = uv[i];
    }
    shape.material = material;
    shape.palette = palettes_.offset();
    shape.surroundings = surroundings_;
    if (!watch_.pixel() && !palettes_.lie_in_drawing_area() &&
        hazards_.add_if_far_apart(cells_sampled_by(material))) [[likely]] {
        runner_.commit();
    } else {
        commit_with_care();
    }
}

inline void DrawQueue::add_sprite(Material material, std::uint32_t position, Size size, std::uint32_t color,
                                  std::uint32_t uv, Point uv_step) {
    // Guessed: here the offset is added within 11 bits.
    const Point sum = vertex_position(position) + offset_;
    const Point top_left = targets_.separate() ? sum : vertex_position(pack_pair(sum.x, sum.y));
    material.bits |= form_bits(Form::rectangle);
    if (material.textured() && uv_step == Point{1, 1} &&
        lies_in_rows(material, surroundings_.window, Rect::at(uv_of(uv), size))) {
        material.bits |= place<Material::sampling_shift, 2>(Sampling::in_rows);
    }
    add(material, corners_of(Rect::at(top_left, size)), {color, color, color},
        {uv, pack_pair(uv_step.x, uv_step.y), 0});
}

}  // namespace rr::psx
