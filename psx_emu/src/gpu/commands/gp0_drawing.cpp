// The commands that draw: polygons, lines, rectangles and the fill.

#include "gpu/commands/framing.hpp"
#include "gpu/commands/gp0.hpp"
#include "gpu/queue/queueing.hpp"
#include "texture_bits.hpp"

namespace rr::psx {
namespace {

constexpr std::uint32_t color_bits = 0x00FFFFFF;
constexpr std::uint32_t neutral_color = 0x00808080;

constexpr MaterialRecipe recipe_for(DrawCommand command, ColorSource color) {
    const bool textured = command.textured();
    return {(textured ? Material::texture_bits : 0) |
                (command.semi_transparent() ? Material::blend_mode_bits : 0) |
                (color != ColorSource::raw ? Material::dither_bit : 0),
            (textured ? Material::textured_bit : 0) |
                (command.semi_transparent() ? Material::blends_bit : 0) |
                place<Material::color_shift, 2>(color)};
}

constexpr ColorSource polygon_color(DrawCommand command) {
    if (command.textured() && command.raw_texture()) {
        return ColorSource::raw;
    }
    if (command.shaded()) {
        return ColorSource::gouraud;
    }
    return command.textured() ? ColorSource::flat : ColorSource::raw;
}

/// Each vertex has a colour if shaded, a position, and coordinates if textured. The first always has a
/// colour.
struct PolygonLayout {
    MaterialRecipe recipe;
    std::uint32_t sets_in_mode;  ///< The bits of GP0(E1) that it replaces.
    std::uint8_t to_uv;          ///< From a position, in words.
    std::uint8_t stride;
    std::uint8_t color_stride;
};

/// Looking it up saves branches that mispredict.
const PolygonLayout& layout_of(DrawCommand command) {
    static constexpr auto layouts = [] {
        std::array<PolygonLayout, 32> table{};
        for (std::uint32_t options = 0; options < table.size(); ++options) {
            const DrawCommand kind{options << 24};
            const std::uint8_t to_uv = kind.textured() ? 1 : 0;
            const auto stride = static_cast<std::uint8_t>(1 + to_uv + (kind.shaded() ? 1 : 0));
            table[options] = {recipe_for(kind, polygon_color(kind)),
                              kind.textured() ? DrawMode::polygon_bits : 0, to_uv, stride,
                              kind.shaded() ? stride : std::uint8_t{0}};
        }
        return table;
    }();
    return layouts[field<24, 5>(command.raw)];
}

}  // namespace

/// Guessed: naming a palette loads it, even if nothing is drawn.
inline Material Gp0::material_for(const MaterialRecipe& recipe, DrawMode mode, std::uint32_t first_uv) {
    const Material material{(mode.raw & recipe.from_mode) | recipe.own |
                            (registers_.mask_setting << Material::mask_setting_shift)};
    if (material.has_palette()) {
        queue_.select_palette({field<16, 15, std::uint16_t>(first_uv), material.palette_size()});
    }
    return material;
}

inline void Gp0::draw_polygon(const std::uint32_t* words) {
    const DrawCommand command{words[0]};
    const PolygonLayout& layout = layout_of(command);
    const std::uint32_t* position = words + 1;
    const std::uint32_t* uv = position + layout.to_uv;

    registers_.mode.raw ^= (registers_.mode.raw ^ (uv[layout.stride] >> 16)) & layout.sets_in_mode;
    Material material = material_for(layout.recipe, registers_.mode, uv[0]);
    material.bits |= form_bits(Form::triangle) | Material::has_edges_bit;

    const auto three = [](const std::uint32_t* first, std::size_t stride) {
        return Shape::Words{first[0], first[stride], first[2 * stride]};
    };
    queue_.add(material, three(position, layout.stride), three(words, layout.color_stride),
               three(uv, layout.stride));
    if (command.quad()) {
        queue_.add(material, three(position + layout.stride, layout.stride),
                   three(words + layout.color_stride, layout.color_stride),
                   three(uv + layout.stride, layout.stride));
    }
}

std::size_t Gp0::draw_polygons(std::span<const std::uint32_t> commands) {
    return for_each_of_family(commands, [this](const std::uint32_t* words) { draw_polygon(words); });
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
    queue_.add_fine_triangle(material_for(layout_of(command).recipe, mode, clut << 16), triangle);
}

void Gp0::draw_line(const std::uint32_t* words) {
    const DrawCommand command{words[0] & ~DrawCommand::texture_bits};
    const std::uint32_t end_color = command.shaded() ? words[2] : words[0];
    const std::uint32_t end_position = words[command.shaded() ? 3 : 2];

    Material material = material_for(
        recipe_for(command, command.shaded() ? ColorSource::gouraud : ColorSource::flat), registers_.mode, 0);
    material.bits |= form_bits(Form::line) | Material::has_edges_bit;
    queue_.add(material, {words[1], end_position, end_position}, {words[0], end_color, end_color}, {});

    if (command.polyline()) {
        // The next segment is a line of the same kind whose first vertex has already come.
        pending_[0] = (command.raw & ~color_bits) | (end_color & color_bits);
        pending_[1] = end_position;
        pending_size_ = 2;
        polyline_may_end_ = true;
    }
}

inline void Gp0::draw_rectangle(const std::uint32_t* words) {
    const DrawCommand command{words[0]};
    const std::size_t to_uv = command.textured() ? 1 : 0;
    Size size{command.fixed_size(), command.fixed_size()};
    if (size.width == 0) {
        size = {field<0, 10, int>(words[2 + to_uv]), field<16, 9, int>(words[2 + to_uv])};
    }
    // Measured: a flip in x starts from an odd texel.
    const DrawMode mode = registers_.mode;
    const std::uint32_t uv = words[1 + to_uv] | (mode.flip_x() ? 1U : 0U);

    const bool modulates =
        command.textured() && !command.raw_texture() && (words[0] & color_bits) != neutral_color;
    Material material =
        material_for(recipe_for(command, modulates ? ColorSource::flat : ColorSource::raw), mode, uv);
    material.bits &= ~Material::dither_bit;
    queue_.add_sprite(material, words[1], size, words[0], uv,
                      {mode.flip_x() ? -1 : 1, mode.flip_y() ? -1 : 1});
}

std::size_t Gp0::draw_rectangles(std::span<const std::uint32_t> commands) {
    return for_each_of_family(commands, [this](const std::uint32_t* words) { draw_rectangle(words); });
}

void Gp0::fill(const std::uint32_t* words) {
    constexpr int step = 16;
    const Point origin{field<0, 10, int>(words[1]) & -step, field<16, 9, int>(words[1])};
    const Size size{(field<0, 10, int>(words[2]) + step - 1) & -step, field<16, 9, int>(words[2])};
    queue_.add_fill(Rect::at(origin, size), words[0]);
}

}  // namespace rr::psx
