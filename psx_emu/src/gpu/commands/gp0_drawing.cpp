// The commands that draw: polygons, lines, rectangles and the fill.

#include "gpu/commands/gp0.hpp"

namespace rr::psx {
namespace {

constexpr std::uint32_t color_bits = 0x00FFFFFF;
constexpr std::uint32_t neutral_color = 0x00808080;

}  // namespace

/// The material of an undithered primitive of one colour. Naming a palette loads it, even if nothing is
/// drawn.
inline Material Gp0::material_for(DrawCommand command, std::uint32_t first_uv) {
    const DrawMode mode = registers_.mode;
    Material material = common_material_;
    material.blend = command.semi_transparent() ? mode.blend() : Blend::opaque;
    if (command.textured()) {
        material.texels = texels_at(mode.depth());
        material.page = mode.page();
        material.color = command.raw_texture() ? ColorSource::raw : ColorSource::flat;
        queue_.select_palette(
            {field<16, 15, std::uint16_t>(first_uv), static_cast<std::uint16_t>(palette_size(mode.depth()))});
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
    std::array<Corner, 3> corners{corner(0), corner(1), corner(2)};

    const std::uint32_t replaced = command.textured() ? DrawMode::polygon_bits : 0;
    registers_.mode.raw = (registers_.mode.raw & ~replaced) | ((corners[1].uv >> 16) & replaced);
    Material material = material_for(command, corners[0].uv);
    if (command.shaded() && !(command.textured() && command.raw_texture())) {
        material.color = ColorSource::gouraud;
    }
    material.dither = registers_.mode.dither();
    material.has_edges = true;

    queue_.add_triangle(material, corners);
    if (command.quad()) {
        corners = {corners[1], corners[2], corner(3)};
        queue_.add_triangle(material, corners);
    }
}

void Gp0::draw_line(const std::uint32_t* words) {
    const DrawCommand command{words[0] & ~DrawCommand::texture_bits};
    const std::uint32_t end_color = command.shaded() ? words[2] : words[0];
    const std::uint32_t end_position = words[command.shaded() ? 3 : 2];

    Material material = material_for(command, 0);
    material.color = command.shaded() ? ColorSource::gouraud : ColorSource::flat;
    material.dither = registers_.mode.dither();
    material.has_edges = true;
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
    // Here the offset is added within 11 bits.
    const Point sum = vertex_position(words[1]) + offset_;
    const DrawMode mode = registers_.mode;
    const Corner top_left{vertex_position(pack_pair(sum.x, sum.y)), words[0],
                          words[1 + to_uv] | (mode.flip_x() ? 1U : 0U)};

    Material material = material_for(command, top_left.uv);
    if ((words[0] & color_bits) == neutral_color) {
        material.color = ColorSource::raw;
    }
    queue_.add_sprite(material, top_left, size, {mode.flip_x() ? -1 : 1, mode.flip_y() ? -1 : 1});
}

void Gp0::fill(const std::uint32_t* words) {
    constexpr int step = 16;
    const Point origin{field<0, 10, int>(words[1]) & -step, field<16, 9, int>(words[1])};
    const Size size{(field<0, 10, int>(words[2]) + step - 1) & -step, field<16, 9, int>(words[2])};
    queue_.add_fill(Rect::at(origin, size), words[0]);
}

}  // namespace rr::psx
