#pragma once

// Everything that the GPU draws, and the settings that drawing depends on, as plain structs. encode() turns
// each into its GP0 words; Gpu::draw() and OrderingTable::add() call it for you.

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

#include <retroraster/core/color.hpp>
#include <retroraster/core/geometry.hpp>
#include <retroraster/psx/vram.hpp>

namespace rr::psx {

/// How a primitive's colour F joins the colour B behind it. Results clamp. Of a textured primitive, only
/// texels with the mask bit blend.
enum class Blend : std::uint8_t {
    average,      ///< B/2 + F/2
    add,          ///< B + F
    subtract,     ///< B - F
    add_quarter,  ///< B + F/4
    opaque,       ///< F
};

/// How a primitive's colours are used. A texel is multiplied by colour / 128.
enum class Shading : std::uint8_t {
    gouraud,      ///< Interpolated between the vertices.
    flat,         ///< The first vertex's colour throughout.
    raw_texture,  ///< Ignored: texels are drawn as they are, never dithered. Without a texture, as `flat`.
};

/// The colour that leaves a texel as it is.
inline constexpr Rgb8 neutral{128, 128, 128};

/// Positions are whole pixels from -1024 to 1023, to which the drawing offset is added. As on the console,
/// a triangle or line that spans more than 1023 by 511 is not drawn. Nor is one with a position out of range.
struct Vertex {
    Point position{};
    Rgb8 color = neutral;
    Uv uv{};
};

template <std::size_t Corners>
struct Polygon {
    std::array<Vertex, Corners> vertices{};
    std::optional<TexturePage> texture{};
    Shading shading = Shading::gouraud;
    Blend blend = Blend::opaque;
};

/// Either winding is drawn. Pixels on its right and bottom edges are left to its neighbours.
using Triangle = Polygon<3>;
/// The triangles 0-1-2 and 1-2-3, so the corners go in a Z: top left, top right, bottom left, bottom right.
using Quad = Polygon<4>;

/// An upright rectangle of one texel to a pixel, or of plain colour. It is never dithered.
struct Sprite {
    Point position{};
    Size size{};  ///< Up to 1023 by 511.
    Rgb8 color = neutral;
    std::optional<TexturePage> texture{};
    Uv uv{};  ///< The texel at the top left pixel.
    /// Walk the texture leftwards or upwards from `uv`. When walking leftwards the console starts at `u | 1`.
    bool flip_x = false;
    bool flip_y = false;
    Blend blend = Blend::opaque;
};

/// One pixel wide, both ends included. The vertices' `uv` is unused.
struct Line {
    std::array<Vertex, 2> vertices{};
    Blend blend = Blend::opaque;
};

/// The fast clear. It ignores the drawing area, offset and mask, and works in whole columns of 16 pixels:
/// `area` must lie in VRAM with `left` and `right` multiples of 16. For any other area use a Sprite.
struct Fill {
    Rect area{};
    Rgb8 color{};
};

/// Copies within VRAM, wrapping at its edges. It obeys the mask settings.
struct Copy {
    Rect source{};
    Point destination{};
};

/// Repeats part of a page: texture coordinates wrap within `size` texels at `origin`. Each side of `size` is
/// a power of two from 8 to 256, and `origin` is a multiple of it.
struct TextureWindow {
    Uv origin{};
    Size size{256, 256};
};

struct MaskSettings {
    bool set = false;    ///< Give every pixel drawn the mask bit.
    bool check = false;  ///< Leave pixels that have it alone.
};

/// Where and how drawing happens. At power-on the drawing area is one pixel, so send this first.
struct DrawEnvironment {
    Rect area{0, 0, 320, 240};  ///< Drawing is clipped to this part of VRAM.
    /// Added to every position; by default the top left corner of `area`.
    std::optional<Point> offset{};
    bool dither = true;  ///< Dither lines, and polygons that are shaded or modulate a texture.
    TextureWindow window{};
    MaskSettings mask{};
};

/// Bits of the draw mode, GP0(E1), that a packet relies on. Only textured polygons carry their own page and
/// blend mode; for the rest, Gpu::draw() first sends a new draw mode if the current one differs in `mask`.
struct ModeBits {
    std::uint16_t mask = 0;
    std::uint16_t value = 0;
};

/// The GP0 words of one of the above.
class Packet {
public:
    static constexpr std::size_t capacity = 12;

    constexpr Packet() = default;
    constexpr explicit Packet(ModeBits mode) : mode_(mode) {}

    /// Throws std::out_of_range past `capacity`.
    constexpr void push(std::uint32_t word) { words_.at(size_++) = word; }
    [[nodiscard]] constexpr std::span<const std::uint32_t> words() const { return {words_.data(), size_}; }
    [[nodiscard]] constexpr ModeBits mode() const { return mode_; }

private:
    std::array<std::uint32_t, capacity> words_{};
    std::uint32_t size_ = 0;
    ModeBits mode_;
};

/// Each throws Error, naming the field, for a value that the hardware cannot express.
Packet encode(const Triangle& triangle);
Packet encode(const Quad& quad);
Packet encode(const Sprite& sprite);
Packet encode(const Line& line);
Packet encode(const Fill& fill);
Packet encode(const Copy& copy);
Packet encode(const TextureWindow& window);
Packet encode(const MaskSettings& mask);
Packet encode(const DrawEnvironment& environment);

template <typename T>
concept Command = requires(const T& command) {
    { encode(command) } -> std::same_as<Packet>;
};

}  // namespace rr::psx
