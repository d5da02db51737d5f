#pragma once

// The texture environment: up to 16 stages that each combine four inputs into a register. The last stage's
// result is the pixel.

#include <array>
#include <cstdint>
#include <optional>

#include <retroraster/core/color.hpp>
#include <retroraster/gx/indirect.hpp>

namespace rr::gx {

inline constexpr int max_tev_stages = 16;
inline constexpr int max_texture_units = 8;

enum class TevRegister : std::uint8_t { previous, reg0, reg1, reg2 };

enum class ColorInput : std::uint8_t {
    previous,
    previous_alpha,
    reg0,
    reg0_alpha,
    reg1,
    reg1_alpha,
    reg2,
    reg2_alpha,
    texture,
    texture_alpha,
    raster,
    raster_alpha,
    one,
    half,
    konst,
    zero,
};

enum class AlphaInput : std::uint8_t { previous, reg0, reg1, reg2, texture, raster, konst, zero };

/// `add` and `subtract` give (d ± lerp(a, b, c) + bias) * scale. The comparisons give d + (a op b ? c : 0),
/// and ignore bias and scale. They take a and b as numbers of 8, 16 or 24 bits, red lowest, from the colour
/// combiner's inputs, even in the alpha combiner; the `each` ones compare every channel by itself.
enum class TevOp : std::uint8_t {
    add,
    subtract,
    r8_greater = 8,
    r8_equal,
    gr16_greater,
    gr16_equal,
    bgr24_greater,
    bgr24_equal,
    each_greater,
    each_equal,
};

enum class TevBias : std::uint8_t { zero, add_half, subtract_half };
enum class TevScale : std::uint8_t { one, two, four, half };

/// a, b and c take the low 8 bits of their inputs; d takes all 11, signed.
template <typename Input>
struct Combiner {
    Input a = Input::zero;
    Input b = Input::zero;
    Input c = Input::zero;
    Input d = Input::zero;
    TevOp op = TevOp::add;
    TevBias bias = TevBias::zero;
    TevScale scale = TevScale::one;
    bool clamp = true;  ///< To 0..255, or else to -1024..1023.
    TevRegister output = TevRegister::previous;

    bool operator==(const Combiner&) const = default;
};

using ColorCombiner = Combiner<ColorInput>;
using AlphaCombiner = Combiner<AlphaInput>;

/// What a stage's `konst` input is: eighths, a whole konst colour (not for alpha), or one of its channels.
enum class Konst : std::uint8_t {
    one,
    seven_eighths,
    three_quarters,
    five_eighths,
    half,
    three_eighths,
    quarter,
    eighth,
    zero,
    k0 = 12,
    k1,
    k2,
    k3,
    k0_red,
    k1_red,
    k2_red,
    k3_red,
    k0_green,
    k1_green,
    k2_green,
    k3_green,
    k0_blue,
    k1_blue,
    k2_blue,
    k3_blue,
    k0_alpha,
    k1_alpha,
    k2_alpha,
    k3_alpha,
};

/// What a stage's `raster` input is. The normalised bump alpha reaches 255, not 248.
enum class RasterInput : std::uint8_t { channel0, channel1, bump_alpha = 5, normalized_bump_alpha, zero };

enum class ColorChannel : std::uint8_t { red, green, blue, alpha };
/// Where red, green, blue and alpha each come from.
using SwapTable = std::array<ColorChannel, 4>;

struct TevStage {
    ColorCombiner color{.d = ColorInput::raster};
    AlphaCombiner alpha{.d = AlphaInput::raster};
    /// The texture unit to sample. Without one, the `texture` input is what an earlier stage sampled.
    std::optional<std::uint8_t> texture{};
    std::uint8_t texcoord = 0;
    RasterInput raster = RasterInput::channel0;
    Konst color_konst = Konst::one;
    Konst alpha_konst = Konst::one;
    std::uint8_t texture_swap = 0;  ///< Swap tables.
    std::uint8_t raster_swap = 0;
    IndirectLookup indirect{};

    /// The usual first stages: the texture alone, times the lit colour, or over it by the texture's alpha.
    static TevStage replace(std::uint8_t texture = 0, std::uint8_t texcoord = 0);
    static TevStage modulate(std::uint8_t texture = 0, std::uint8_t texcoord = 0);
    static TevStage decal(std::uint8_t texture = 0, std::uint8_t texcoord = 0);

    bool operator==(const TevStage&) const = default;
};

/// The shape of the computation. Changing it costs more than changing TevConstants.
struct Tev {
    int stage_count = 1;
    std::array<TevStage, max_tev_stages> stages{};
    int indirect_count = 0;
    std::array<IndirectStage, max_indirect_stages> indirect_stages{};
    /// At first: no change, and red, green or blue as grey.
    std::array<SwapTable, 4> swap_tables{{
        {ColorChannel::red, ColorChannel::green, ColorChannel::blue, ColorChannel::alpha},
        {ColorChannel::red, ColorChannel::red, ColorChannel::red, ColorChannel::alpha},
        {ColorChannel::green, ColorChannel::green, ColorChannel::green, ColorChannel::alpha},
        {ColorChannel::blue, ColorChannel::blue, ColorChannel::blue, ColorChannel::alpha},
    }};

    bool operator==(const Tev&) const = default;
};

/// A register's red, green, blue and alpha, each from -1024 to 1023.
using TevColor = std::array<std::int16_t, 4>;

/// The values that it works with.
struct TevConstants {
    std::array<TevColor, 4> registers{};  ///< What each holds before the first stage, by TevRegister.
    std::array<Rgba8, 4> konsts{};
    std::array<IndirectMatrix, max_indirect_matrices> indirect_matrices{};

    bool operator==(const TevConstants&) const = default;
};

}  // namespace rr::gx
