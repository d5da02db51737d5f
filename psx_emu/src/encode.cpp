// Typed primitives and settings as GP0 words, in the layouts that psx-spx gives.

#include <retroraster/psx/primitives.hpp>

#include <bit>
#include <string_view>

#include <retroraster/fail.hpp>

#include "gpu/registers.hpp"
#include "texture_bits.hpp"

namespace rr::psx {
namespace {

/// What drawing commands add to their opcodes.
namespace option {
constexpr std::uint32_t raw_texture = 0x01;
constexpr std::uint32_t blended = 0x02;
constexpr std::uint32_t textured = 0x04;
constexpr std::uint32_t four_corners = 0x08;
constexpr std::uint32_t gouraud = 0x10;
}  // namespace option

/// Fields of the draw mode, GP0(E1).
namespace mode {
constexpr std::uint32_t page_and_depth = 0x099f;
constexpr std::uint32_t blend = 0x0060;
constexpr std::uint32_t dither = 0x0200;
constexpr std::uint32_t draw_every_line = 0x0400;
constexpr std::uint32_t flip_x = 0x1000;
constexpr std::uint32_t flip_y = 0x2000;
}  // namespace mode

constexpr Rect all_vram = Rect::at({}, vram_size);
constexpr Rect position_range{-1024, -1024, 1024, 1024};
constexpr Size max_sprite_size{1023, 511};

constexpr std::uint32_t when(bool condition, std::uint32_t bits) {
    return condition ? bits : 0;
}

constexpr std::uint32_t with_options(Gp0Op opcode, std::uint32_t options) {
    return static_cast<std::uint32_t>(opcode) | options;
}

constexpr std::uint32_t pack(Point point) {
    return pack_pair(point.x, point.y);
}

constexpr std::uint32_t pack(Size size) {
    return pack(Point{size.width, size.height});
}

/// The upper half carries the palette at a primitive's first vertex, and the page at its second.
constexpr std::uint32_t pack(Uv uv, std::uint32_t upper_half) {
    return place<0, 8>(uv.u) | place<8, 8>(uv.v) | place<16, 16>(upper_half);
}

/// Unlike Rect::contains(), this refuses a rectangle that is inside out.
constexpr bool lies_in_vram(const Rect& area) {
    return area.left <= area.right && area.top <= area.bottom && all_vram.contains(area);
}

template <std::size_t Count>
bool in_range(const std::array<Vertex, Count>& vertices) {
    // One test for them all: only a coordinate out of range has bits above the eleventh once it is biased.
    constexpr auto bias = static_cast<std::uint32_t>(position_range.right);
    std::uint32_t biased = 0;
    for (const Vertex& vertex : vertices) {
        biased |= (static_cast<std::uint32_t>(vertex.position.x) + bias) |
                  (static_cast<std::uint32_t>(vertex.position.y) + bias);
    }
    return biased < 2 * bias;
}

constexpr std::uint32_t blend_bits(Blend blend) {
    return when(blend != Blend::opaque, place<5, 2>(blend));
}

constexpr std::uint32_t blend_option(Blend blend) {
    return when(blend != Blend::opaque, option::blended);
}

/// The draw mode that a primitive needs for `blend`, and for `value` in the other fields that `mask` names.
constexpr ModeBits needed_mode(Blend blend, std::uint32_t mask = 0, std::uint32_t value = 0) {
    return {static_cast<std::uint16_t>(mask | when(blend != Blend::opaque, mode::blend)),
            static_cast<std::uint16_t>(value | blend_bits(blend))};
}

ModeBits needed_mode(const Sprite& sprite) {
    if (!sprite.texture) {
        return needed_mode(sprite.blend);
    }
    return needed_mode(
        sprite.blend, mode::page_and_depth | mode::flip_x | mode::flip_y,
        page_bits(*sprite.texture) | when(sprite.flip_x, mode::flip_x) | when(sprite.flip_y, mode::flip_y));
}

/// The layout is fixed at compile time, so that every word is stored straight to its place.
template <bool Gouraud, bool Textured, std::size_t Corners>
Packet encode_layout(const Polygon<Corners>& polygon) {
    std::array<std::uint32_t, Corners> upper_halves{};
    if constexpr (Textured) {
        upper_halves = {clut_bits(*polygon.texture), page_bits(*polygon.texture) | blend_bits(polygon.blend)};
    }
    const std::uint32_t code = with_options(
        Gp0Op::polygon, when(Gouraud, option::gouraud) | when(Corners == 4, option::four_corners) |
                            when(Textured, option::textured) |
                            when(Textured && polygon.shading == Shading::raw_texture, option::raw_texture) |
                            blend_option(polygon.blend));
    Packet packet(Textured ? ModeBits{} : needed_mode(polygon.blend));
    for (std::size_t corner = 0; corner < Corners; ++corner) {
        const Vertex& vertex = polygon.vertices[corner];
        if (Gouraud || corner == 0) {
            packet.push(command_word(when(corner == 0, code), color_word(vertex.color)));
        }
        packet.push(pack(vertex.position));
        if constexpr (Textured) {
            packet.push(pack(vertex.uv, upper_halves[corner]));
        }
    }
    return packet;
}

template <std::size_t Corners>
Packet encode_polygon(const Polygon<Corners>& polygon) {
    if (!in_range(polygon.vertices)) {
        return {};
    }
    if (polygon.shading == Shading::gouraud) {
        return polygon.texture ? encode_layout<true, true>(polygon) : encode_layout<true, false>(polygon);
    }
    return polygon.texture ? encode_layout<false, true>(polygon) : encode_layout<false, false>(polygon);
}

std::uint32_t window_word(const TextureWindow& window) {
    const auto fits = [](int origin, int side) {
        return side >= 8 && side <= 256 && std::has_single_bit(static_cast<unsigned>(side)) &&
               origin % side == 0;
    };
    const auto [width, height] = window.size;
    const auto [u, v] = window.origin;
    if (!fits(u, width) || !fits(v, height)) {
        fail(
            "TextureWindow is {}x{} at ({}, {}), but each side of its size must be a power of two from 8 to "
            "256, and its origin a multiple of the size",
            width, height, u, v);
    }
    // In units of 8 texels: which bits of a coordinate are replaced, and with what.
    return command_word(Gp0Op::texture_window, place<0, 5>((256 - width) / 8) |
                                                   place<5, 5>((256 - height) / 8) | place<10, 5>(u / 8) |
                                                   place<15, 5>(v / 8));
}

constexpr std::uint32_t mask_word(const MaskSettings& mask) {
    return command_word(Gp0Op::mask_setting, place<0, 1>(mask.set) | place<1, 1>(mask.check));
}

void require_in_vram(std::string_view name, const Rect& area) {
    if (!lies_in_vram(area)) {
        fail("{} runs from ({}, {}) to ({}, {}), but must run rightwards and down within VRAM's {}x{}", name,
             area.left, area.top, area.right, area.bottom, vram_size.width, vram_size.height);
    }
}

}  // namespace

Packet encode(const Triangle& triangle) {
    return encode_polygon(triangle);
}

Packet encode(const Quad& quad) {
    return encode_polygon(quad);
}

Packet encode(const Sprite& sprite) {
    const auto [width, height] = sprite.size;
    if (width < 0 || height < 0 || width > max_sprite_size.width || height > max_sprite_size.height) {
        fail("Sprite::size is {}x{}, but must be from 0x0 to {}x{}", width, height, max_sprite_size.width,
             max_sprite_size.height);
    }
    if (!position_range.contains(sprite.position)) {
        return {};
    }
    const std::uint32_t code = with_options(
        Gp0Op::rectangle, when(sprite.texture.has_value(), option::textured) | blend_option(sprite.blend));
    Packet packet(needed_mode(sprite));
    packet.push(command_word(code, color_word(sprite.color)));
    packet.push(pack(sprite.position));
    if (sprite.texture) {
        packet.push(pack(sprite.uv, clut_bits(*sprite.texture)));
    }
    packet.push(pack(sprite.size));
    return packet;
}

Packet encode(const Line& line) {
    if (!in_range(line.vertices)) {
        return {};
    }
    const auto& [from, to] = line.vertices;
    const bool gouraud = from.color != to.color;
    const std::uint32_t code =
        with_options(Gp0Op::line, when(gouraud, option::gouraud) | blend_option(line.blend));
    Packet packet(needed_mode(line.blend));
    packet.push(command_word(code, color_word(from.color)));
    packet.push(pack(from.position));
    if (gouraud) {
        packet.push(color_word(to.color));
    }
    packet.push(pack(to.position));
    return packet;
}

Packet encode(const Fill& fill) {
    const Rect& area = fill.area;
    require_in_vram("Fill::area", area);
    if (area.left % fill_grid != 0 || area.right % fill_grid != 0) {
        fail("Fill::area runs from x = {} to {}, but both must be multiples of {}; draw a Sprite instead",
             area.left, area.right, fill_grid);
    }
    // The size fields stop one short of VRAM. The width is rounded up to whole columns, so 1023 does for
    // 1024; the last of 512 rows takes a second command.
    const int width = std::min(area.width(), vram_size.width - 1);
    const int max_height = vram_size.height - 1;
    Packet packet;
    for (int top = area.top; top < area.bottom; top += max_height) {
        packet.push(command_word(Gp0Op::fill, color_word(fill.color)));
        packet.push(pack(Point{area.left, top}));
        packet.push(pack(Size{width, std::min(area.bottom - top, max_height)}));
    }
    return packet;
}

Packet encode(const Copy& copy) {
    const Rect& source = copy.source;
    if (!all_vram.contains(source.origin()) || !Rect::at(source.origin(), vram_size).contains(source) ||
        source.right < source.left || source.bottom < source.top) {
        fail("Copy::source runs from ({}, {}) to ({}, {}), but must start in VRAM and be from 0x0 to {}x{}",
             source.left, source.top, source.right, source.bottom, vram_size.width, vram_size.height);
    }
    if (!all_vram.contains(copy.destination)) {
        fail("Copy::destination is ({}, {}), but must lie within VRAM's {}x{}", copy.destination.x,
             copy.destination.y, vram_size.width, vram_size.height);
    }
    Packet packet;
    if (!source.empty()) {  // The GPU would take a side of 0 for the whole of VRAM.
        packet.push(command_word(Gp0Op::copy));
        packet.push(pack(source.origin()));
        packet.push(pack(copy.destination));
        packet.push(pack(source.size()));
    }
    return packet;
}

Packet encode(const TextureWindow& window) {
    Packet packet;
    packet.push(window_word(window));
    return packet;
}

Packet encode(const MaskSettings& mask) {
    Packet packet;
    packet.push(mask_word(mask));
    return packet;
}

Packet encode(const DrawEnvironment& environment) {
    require_in_vram("DrawEnvironment::area", environment.area);
    const Point offset = environment.offset.value_or(environment.area.origin());
    if (!position_range.contains(offset)) {
        fail("DrawEnvironment::offset is ({}, {}), but each must be from {} to {}", offset.x, offset.y,
             position_range.left, position_range.right - 1);
    }
    // Both corners are inclusive, so the only way to draw nothing is to cross them.
    const Rect area = environment.area.empty() ? Rect{1, 1, 1, 1} : environment.area;
    const auto corner = [](int x, int y) { return place<0, 10>(x) | place<10, 10>(y); };

    Packet packet;
    packet.push(
        command_word(Gp0Op::draw_mode, mode::draw_every_line | when(environment.dither, mode::dither)));
    packet.push(window_word(environment.window));
    packet.push(command_word(Gp0Op::area_top_left, corner(area.left, area.top)));
    packet.push(command_word(Gp0Op::area_bottom_right, corner(area.right - 1, area.bottom - 1)));
    packet.push(command_word(Gp0Op::drawing_offset, place<0, 11>(offset.x) | place<11, 11>(offset.y)));
    packet.push(mask_word(environment.mask));
    return packet;
}

}  // namespace rr::psx
