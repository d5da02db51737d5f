#pragma once

// The names of each enumeration's values, in order from 0. A dash is a number that has none.

#include <cstdint>
#include <string_view>

#include <retroraster/gx/copy.hpp>
#include <retroraster/gx/state.hpp>
#include <retroraster/gx/vertex_arrays.hpp>

namespace rr::gx {

template <typename Enum>
inline constexpr std::string_view words{};

template <>
inline constexpr std::string_view words<Projection::Type> = "perspective orthographic";
template <>
inline constexpr std::string_view words<LightSource> = "constant vertex";
template <>
inline constexpr std::string_view words<Diffuse> = "none signed_cosine clamped_cosine";
template <>
inline constexpr std::string_view words<Attenuation> = "none specular spot";
template <>
inline constexpr std::string_view words<TexGenType> = "matrix2x4 matrix3x4 emboss color0 color1";
template <>
inline constexpr std::string_view words<TexGenSource> =
    "position normal - tangent binormal texcoord0 texcoord1 texcoord2 texcoord3 texcoord4 texcoord5 "
    "texcoord6 texcoord7";
template <>
inline constexpr std::string_view words<Cull> = "none back front all";
template <>
inline constexpr std::string_view words<Spread> = "none sixteenth eighth quarter half whole";
template <>
inline constexpr std::string_view words<Wrap> = "clamp repeat mirror";
template <>
inline constexpr std::string_view words<Filter> = "nearest linear";
template <>
inline constexpr std::string_view words<MipFilter> = "none nearest linear";
template <>
inline constexpr std::string_view words<LodMeasure> = "edge diagonal";
template <>
inline constexpr std::string_view words<Anisotropy> = "one two four";
template <>
inline constexpr std::string_view words<TextureFormat> =
    "i4 i8 ia4 ia8 rgb565 rgb5a3 rgba8 - c4 c8 c14x2 - - - cmpr";
template <>
inline constexpr std::string_view words<IndirectFormat> = "bits8 bits5 bits4 bits3";
template <>
inline constexpr std::string_view words<IndirectMatrixKind> = "off constant scale_s scale_t";
template <>
inline constexpr std::string_view words<IndirectWrap> = "off at256 at128 at64 at32 at16 zero";
template <>
inline constexpr std::string_view words<BumpAlpha> = "off s t u";
template <>
inline constexpr std::string_view words<TevRegister> = "previous reg0 reg1 reg2";
template <>
inline constexpr std::string_view words<ColorInput> =
    "previous previous_alpha reg0 reg0_alpha reg1 reg1_alpha reg2 reg2_alpha texture texture_alpha raster "
    "raster_alpha one half konst zero";
template <>
inline constexpr std::string_view words<AlphaInput> = "previous reg0 reg1 reg2 texture raster konst zero";
template <>
inline constexpr std::string_view words<TevOp> =
    "add subtract - - - - - - r8_greater r8_equal gr16_greater gr16_equal bgr24_greater bgr24_equal "
    "each_greater each_equal";
template <>
inline constexpr std::string_view words<TevBias> = "zero add_half subtract_half";
template <>
inline constexpr std::string_view words<TevScale> = "one two four half";
template <>
inline constexpr std::string_view words<Konst> =
    "one seven_eighths three_quarters five_eighths half three_eighths quarter eighth zero - - - k0 k1 k2 k3 "
    "k0_red k1_red k2_red k3_red k0_green k1_green k2_green k3_green k0_blue k1_blue k2_blue k3_blue "
    "k0_alpha k1_alpha k2_alpha k3_alpha";
template <>
inline constexpr std::string_view words<RasterInput> =
    "channel0 channel1 - - - bump_alpha normalized_bump_alpha zero";
template <>
inline constexpr std::string_view words<ColorChannel> = "red green blue alpha";
template <>
inline constexpr std::string_view words<FogCurve> = "off - linear - exp exp2 reverse_exp reverse_exp2";
template <>
inline constexpr std::string_view words<Compare> =
    "never less equal less_equal greater not_equal greater_equal always";
template <>
inline constexpr std::string_view words<AlphaLogic> = "both either one_only both_or_neither";
template <>
inline constexpr std::string_view words<ZTexture::Op> = "off add replace";
template <>
inline constexpr std::string_view words<ZTexture::Format> = "z8 z16 z24";
template <>
inline constexpr std::string_view words<BlendFactor> =
    "zero one other_color inverse_other_color source_alpha inverse_source_alpha destination_alpha "
    "inverse_destination_alpha";
template <>
inline constexpr std::string_view words<LogicOp> =
    "clear bit_and and_reverse copy and_inverted no_op bit_xor bit_or nor equivalent invert or_reverse "
    "copy_inverted or_inverted nand set";
template <>
inline constexpr std::string_view words<BlendOp> = "replace blend subtract logic";
template <>
inline constexpr std::string_view words<EfbFormat> = "rgb8 rgba6 rgb565";
template <>
inline constexpr std::string_view words<Primitive> =
    "quads triangles triangle_strip triangle_fan lines line_strip points";
template <>
inline constexpr std::string_view words<FixedArray::Type> = "u8 s8 u16 s16";
template <>
inline constexpr std::string_view words<CopyFormat> =
    "r4 - ra4 ra8 rgb565 rgb5a3 rgba8 a8 r8 g8 b8 rg8 gb8 - - - z4 z8 - - - - z24x8 - - z8_middle z8_low z16 "
    "z16_low - - - i4 i8 ia4 ia8 - - yuva8";
template <>
inline constexpr std::string_view words<Gamma> = "none gamma_1_7 gamma_2_2";

template <typename T>
concept Worded = !words<T>.empty();

/// Word `number` of `list`; empty if it is a dash or past the end.
constexpr std::string_view word_at(std::string_view list, int number) {
    for (; number > 0; --number) {
        const std::size_t space = list.find(' ');
        list = space == std::string_view::npos ? std::string_view{} : list.substr(space + 1);
    }
    const std::string_view word = list.substr(0, list.find(' '));
    return word == "-" ? std::string_view{} : word;
}

/// A bit for each number that has a name.
template <Worded Enum>
inline constexpr std::uint64_t named_numbers = [] {
    std::uint64_t bits = 0;
    for (int number = 0; number < 64; ++number) {
        bits |= std::uint64_t{word_at(words<Enum>, number).empty() ? 0U : 1U} << number;
    }
    return bits;
}();

}  // namespace rr::gx
