#pragma once

// The TEV's stages, lowered to simple steps. Each step runs over a whole queue of pixels, and takes and gives
// planes: one 16-bit value per pixel.

#include <algorithm>
#include <array>
#include <cstdint>
#include <vector>

#include <retroraster/gx/tev.hpp>

#include "batch/geometry_state.hpp"

namespace rr::gx {

/// The values that are the same for every pixel of a draw.
struct Uniforms {
    // Where each kind starts among the values. The first three have four channels to a register or konst.
    static constexpr int registers = 0;
    static constexpr int register_low_bytes = 16;
    static constexpr int konsts = 32;
    static constexpr int eighths = 48;  ///< From eight down to none, as in Konst.
    static constexpr int all_ones = 57;
    static constexpr int count = 58;

    std::array<std::int16_t, count> values;
    std::array<IndirectMatrix, max_indirect_matrices> indirect_matrices;

    static Uniforms of(const TevConstants& constants);
};

/// A uniform's number, or `first_plane` plus a plane's.
enum class Operand : std::uint16_t {
    zero = Uniforms::eighths + static_cast<int>(Konst::zero),
    first_plane = Uniforms::count,  ///< This one takes the results that nothing reads.
};

/// More than 16 stages can keep in use at once.
inline constexpr int max_planes = 256;

/// The coordinate that an `offset` step leaves, after those that texgens make.
inline constexpr int offset_coordinate = max_texgens;
/// A coordinate that is always zero.
inline constexpr int no_coordinate = max_texgens + 1;

/// The first half of a combiner: a, b * c, or lerp(a, b, c).
enum class Mix : std::uint8_t { plain, product, lerp };
/// The second: nothing, adding d and clamping, or all that the hardware can do.
enum class Finish : std::uint8_t { bare, add, general };

struct Step {
    enum class Kind : std::uint8_t {
        unpack,  ///< The four channels of rasterized colour `source`.
        sample,  ///< The four channels of texture unit `source` at `coordinate`.
        offset,  ///< `coordinate` moved by the indirect texel in the inputs, as `lookup` says.
        bump,    ///< The bump alpha in the input; normalised if `source` is 1.
        low_byte,
        combine,
        greater,  ///< A mask: a > b, or else a == b and the mask c.
        equal,    ///< A mask: a == b and the mask c.
        add_if,   ///< d, plus c where the mask a is set, clamped.
    };

    Kind kind = Kind::combine;
    std::uint8_t source = 0;
    std::uint8_t coordinate = no_coordinate;
    /// For `sample`, the texgen whose change across the screen picks the level. For `offset`, the coordinate
    /// to add as well.
    std::uint8_t other_coordinate = no_coordinate;
    std::array<std::uint8_t, 2> shrink{};
    IndirectLookup lookup{};

    Mix mix = Mix::plain;
    Finish finish = Finish::bare;
    bool subtract = false;
    TevBias bias = TevBias::zero;
    TevScale scale = TevScale::one;
    bool clamp = true;

    std::array<Operand, 4> in{Operand::zero, Operand::zero, Operand::zero, Operand::zero};
    std::array<Operand, 4> out{Operand::first_plane, Operand::first_plane, Operand::first_plane,
                               Operand::first_plane};

    /// Whether any of the first three outputs is read.
    [[nodiscard]] bool gives_color() const {
        return std::max({out[0], out[1], out[2]}) != Operand::first_plane;
    }

    bool operator==(const Step&) const = default;
};

/// What a program has to work out. They combine with `|`.
namespace wanted {
inline constexpr unsigned color = 1;
inline constexpr unsigned alpha = 2;
inline constexpr unsigned last_texel = 4;  ///< For a Z texture.
inline constexpr unsigned combinations = 8;
}  // namespace wanted

struct Program {
    std::vector<Step> steps;
    std::vector<Operand> uniforms;  ///< Those that it reads.
    /// Red, green, blue and alpha, from 0 to 255. What is not wanted is zero.
    std::array<Operand, 4> result{};
    std::array<Operand, 4> last_texel{};

    Varyings varyings;
    std::uint8_t colored_channels = 0;  ///< A bit for each of those of which more than alpha is read.
    std::uint8_t alpha_channels = 0;    ///< And for each whose alpha is.
    /// For each texgen, a bit for each texture unit whose level it picks.
    std::array<std::uint8_t, max_texgens> units_by_coordinate{};
    std::uint8_t units = 0;  ///< A bit for each that is sampled.
};

/// The part of the state that programs depend on.
struct ProgramSource {
    const Tev& tev;
    int channel_count;
    int texgen_count;
};

Program compile(const ProgramSource& source, unsigned wanted);

}  // namespace rr::gx
