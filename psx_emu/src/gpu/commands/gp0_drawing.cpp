// The commands that draw: polygons, lines, rectangles and the fill.

#include "gpu/commands/gp0.hpp"
#include "gpu/queue/queueing.hpp"
#include "texture_bits.hpp"

namespace rr::psx {
namespace {

constexpr std::uint32_t color_bits = 0x00FFFFFF;
constexpr std::uint32_t neutral_color = 0x00808080;

constexpr ColorSource polygon_color(DrawCommand command) {
    using enum ColorSource;
    // By the raw-texture, textured and shaded bits, lowest first. Looking it up saves branches that
    // mispredict.
    constexpr std::array sources{raw, raw, flat, raw, gouraud, gouraud, gouraud, raw};
    return sources[place<0, 1>(command.raw_texture()) | place<1, 1>(command.textured()) |
                   place<2, 1>(command.shaded())];
}

}  // namespace

/// Guessed: naming a palette loads it, even if nothing is drawn.
inline Material Gp0::material_for(DrawCommand command, DrawMode mode, ColorSource color,
                                  std::uint32_t first_uv) {
    const Material material{
        (mode.raw & Material::mode_bits) | (registers_.mask_setting << Material::mask_setting_shift) |
            (command.semi_transparent() ? Material::blends_bit : 0) |
            (command.textured() ? Material::textured_bit : 0) | place<Material::color_shift, 2>(color),
        registers_.texture_window};
    if (command.textured() && material.depth() != TextureDepth::bits15) {
        queue_.select_palette({field<16, 15, std::uint16_t>(first_uv),
                               static_cast<std::uint16_t>(palette_size(material.depth()))});
    }
    return material;
}

void Gp0::draw_polygon(const std::uint32_t* words) {
    // Each vertex has a colour if shaded, a position, and coordinates if textured. The first always has a
    // colour.
    const DrawCommand command{words[0]};
    const std::size_t to_uv = command.textured() ? 1 : 0;
    const std::size_t stride = 1 + to_uv + (command.shaded() ? 1 : 0);
    const std::size_t color_stride = command.shaded() ? stride : 0;
    const auto corner = [&](std::size_t i) {
        return Corner{vertex_position(words[1 + i * stride]) + offset_, words[i * color_stride],
                      words[1 + i * stride + to_uv]};
    };

    const std::uint32_t replaced = command.textured() ? DrawMode::polygon_bits : 0;
    registers_.mode.raw = (registers_.mode.raw & ~replaced) | ((corner(1).uv >> 16) & replaced);
    const Material material = material_for(command, registers_.mode, polygon_color(command), corner(0).uv);

    for (std::size_t first = 0; first < (command.quad() ? 2 : 1); ++first) {
        queue_.add_triangle(material, {corner(first), corner(first + 1), corner(first + 2)});
    }
}

void Gp0::draw(const FineTriangle& triangle) {
    // The option bits and attributes that the same Triangle would have.
    const std::optional<TexturePage>& texture = triangle.texture;
    const DrawCommand command{place<24, 1>(triangle.shading == Shading::raw_texture) |
                              place<25, 1>(triangle.blend != Blend::opaque) |
                              place<26, 1>(texture.has_value()) |
                              place<28, 1>(triangle.shading == Shading::gouraud)};
    const DrawMode mode{(registers_.mode.raw & Material::dither_bit) | place<5, 2>(triangle.blend) |
                        (texture ? page_bits(*texture) : 0)};
    const std::uint32_t clut = texture ? clut_bits(*texture) : 0;
    queue_.add_fine_triangle(material_for(command, mode, polygon_color(command), clut << 16), triangle,
                             offset_);
}

void Gp0::draw_line(const std::uint32_t* words) {
    const DrawCommand command{words[0] & ~DrawCommand::texture_bits};
    const std::uint32_t end_color = command.shaded() ? words[2] : words[0];
    const std::uint32_t end_position = words[command.shaded() ? 3 : 2];

    const Material material = material_for(command, registers_.mode,
                                           command.shaded() ? ColorSource::gouraud : ColorSource::flat, 0);
    queue_.add_line(material, {vertex_position(words[1]) + offset_, words[0]},
                    {vertex_position(end_position) + offset_, end_color});

    if (command.polyline()) {
        // The next segment is a line of the same kind whose first vertex has already come.
        pending_[0] = (command.raw & ~color_bits) | (end_color & color_bits);
        pending_[1] = end_position;
        pending_size_ = 2;
        polyline_may_end_ = true;
    }
}

void Gp0::draw_rectangle(const std::uint32_t* words) {
    const DrawCommand command{words[0]};
    const std::size_t to_uv = command.textured() ? 1 : 0;
    Size size{command.fixed_size(), command.fixed_size()};
    if (size.width == 0) {
        size = {field<0, 10, int>(words[2 + to_uv]), field<16, 9, int>(words[2 + to_uv])};
    }
    // Guessed: here the offset is added within 11 bits. Measured: a flip in x starts from an odd texel.
    const Point sum = vertex_position(words[1]) + offset_;
    const DrawMode mode = registers_.mode;
    const Corner top_left{queue_.targets().separate() ? sum : vertex_position(pack_pair(sum.x, sum.y)),
                          words[0], words[1 + to_uv] | (mode.flip_x() ? 1U : 0U)};

    const bool modulates =
        command.textured() && !command.raw_texture() && (words[0] & color_bits) != neutral_color;
    Material material =
        material_for(command, mode, modulates ? ColorSource::flat : ColorSource::raw, top_left.uv);
    material.bits &= ~Material::dither_bit;
    queue_.add_sprite(material, top_left, size, {mode.flip_x() ? -1 : 1, mode.flip_y() ? -1 : 1});
}

void Gp0::fill(const std::uint32_t* words) {
    constexpr int step = 16;
    const Point origin{field<0, 10, int>(words[1]) & -step, field<16, 9, int>(words[1])};
    const Size size{(field<0, 10, int>(words[2]) + step - 1) & -step, field<16, 9, int>(words[2])};
    queue_.add_fill(Rect::at(origin, size), words[0]);
}

}  // namespace rr::psx
