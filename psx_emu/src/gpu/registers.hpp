#pragma once

// The GPU's drawing registers and command words, field by field.

#include <algorithm>
#include <array>
#include <cstdint>

#include <retroraster/core/bits.hpp>
#include <retroraster/psx/primitives.hpp>

namespace rr::psx {

/// The top three bits of a GP0 command.
enum class Family : std::uint8_t { misc, polygon, line, rectangle, copy, upload, download, setting };

/// The top byte of a GP0 command. Polygons, lines and rectangles add option bits to theirs.
enum class Gp0Op : std::uint8_t {
    clear_cache = 0x01,
    fill = 0x02,
    interrupt = 0x1F,
    polygon = 0x20,
    line = 0x40,
    rectangle = 0x60,
    textured_rectangle = 0x64,
    copy = 0x80,
    upload = 0xA0,
    download = 0xC0,
    draw_mode = 0xE1,
    texture_window = 0xE2,
    area_top_left = 0xE3,
    area_bottom_right = 0xE4,
    drawing_offset = 0xE5,
    mask_setting = 0xE6,
};

/// The low six bits of the top byte of a GP1 command.
enum class Gp1Op : std::uint8_t {
    reset = 0x00,
    reset_buffer = 0x01,
    acknowledge_interrupt = 0x02,
    display_off = 0x03,
    dma_direction = 0x04,
    display_start = 0x05,
    horizontal_range = 0x06,
    vertical_range = 0x07,
    display_mode = 0x08,
    read_register = 0x10,  ///< And its mirrors up to 0x1F.
};

constexpr Family family_of(std::uint32_t word) {
    return field<29, 3, Family>(word);
}

constexpr bool is_primitive(std::uint32_t word) {
    return family_of(word) >= Family::polygon && family_of(word) <= Family::rectangle;
}

constexpr Gp0Op opcode_of(std::uint32_t word) {
    return field<24, 8, Gp0Op>(word);
}

/// `opcode` is a Gp0Op or a Gp1Op.
constexpr std::uint32_t command_word(auto opcode, std::uint32_t argument = 0) {
    return place<24, 8>(opcode) | argument;
}

/// The first word of a polygon, line or rectangle.
struct DrawCommand {
    /// Lines ignore these.
    static constexpr std::uint32_t texture_bits = 0x05000000;

    std::uint32_t raw = 0;

    [[nodiscard]] constexpr bool raw_texture() const { return bit<24>(raw); }
    [[nodiscard]] constexpr bool semi_transparent() const { return bit<25>(raw); }
    [[nodiscard]] constexpr bool textured() const { return bit<26>(raw); }
    [[nodiscard]] constexpr bool quad() const { return bit<27>(raw); }
    [[nodiscard]] constexpr bool polyline() const { return bit<27>(raw); }
    [[nodiscard]] constexpr bool shaded() const { return bit<28>(raw); }
    /// The side of a square rectangle, or 0 if a size word follows.
    [[nodiscard]] constexpr int fixed_size() const { return std::array{0, 1, 8, 16}[field<27, 2>(raw)]; }
};

/// GP0(E1).
struct DrawMode {
    /// The bits that a textured polygon replaces with its own.
    static constexpr std::uint32_t polygon_bits = 0x09FF;

    std::uint32_t raw = 0;

    [[nodiscard]] constexpr bool draws_to_display() const { return bit<10>(raw); }
    [[nodiscard]] constexpr bool flip_x() const { return bit<12>(raw); }
    [[nodiscard]] constexpr bool flip_y() const { return bit<13>(raw); }
};

/// GP0(E1) to GP0(E6), without their command bytes.
struct DrawRegisters {
    DrawMode mode;
    std::uint32_t texture_window = 0;
    std::uint32_t area_top_left = 0;
    std::uint32_t area_bottom_right = 0;
    std::uint32_t drawing_offset = 0;
    std::uint32_t mask_setting = 0;

    /// The registers have ten bits for y, but with 1 MB only 512 rows exist. Clipping there is our own
    /// choice; psx-spx has the rows beyond mirror the first 512.
    [[nodiscard]] constexpr Rect area() const {
        return intersection(
            {field<0, 10, int>(area_top_left), field<10, 10, int>(area_top_left),
             field<0, 10, int>(area_bottom_right) + 1, field<10, 10, int>(area_bottom_right) + 1},
            Rect::at({}, vram_size));
    }
    [[nodiscard]] constexpr Point offset() const {
        return {signed_field<0, 11>(drawing_offset), signed_field<11, 11>(drawing_offset)};
    }
    [[nodiscard]] constexpr MaskSettings mask() const { return {bit<0>(mask_setting), bit<1>(mask_setting)}; }

    /// The commands that set them all to these values.
    [[nodiscard]] constexpr std::array<std::uint32_t, 6> words() const {
        return {command_word(Gp0Op::draw_mode, mode.raw),
                command_word(Gp0Op::texture_window, texture_window),
                command_word(Gp0Op::area_top_left, area_top_left),
                command_word(Gp0Op::area_bottom_right, area_bottom_right),
                command_word(Gp0Op::drawing_offset, drawing_offset),
                command_word(Gp0Op::mask_setting, mask_setting)};
    }
};

constexpr Point vertex_position(std::uint32_t word) {
    return {signed_field<0, 11>(word), signed_field<16, 11>(word)};
}

/// The area of an upload, download or copy. Documented: a size of 0 means all of VRAM.
constexpr Rect transfer_area(std::uint32_t position, std::uint32_t size) {
    return Rect::at({field<0, 10, int>(position), field<16, 9, int>(position)},
                    {field<0, 10, int>(size - 1) + 1, field<0, 9, int>((size >> 16) - 1) + 1});
}

/// Two coordinates as the GPU takes them: x in the low half of a word and y in the high half.
constexpr std::uint32_t pack_pair(int x, int y) {
    return place<0, 16>(x) | place<16, 16>(y);
}

constexpr std::uint32_t color_word(Rgb8 color) {
    return place<0, 8>(color.r) | place<8, 8>(color.g) | place<16, 8>(color.b);
}

/// The words that start an upload or download.
constexpr std::array<std::uint32_t, 3> transfer_header(Gp0Op opcode, const Rect& area) {
    return {command_word(opcode), pack_pair(area.left, area.top), pack_pair(area.width(), area.height())};
}

}  // namespace rr::psx
