#pragma once

// What happens to a pixel after the TEV: the alpha test, the depth test, blending and the write to the EFB.

#include <cstdint>
#include <optional>

namespace rr::gx {

/// The new value is on the left. Bits 0, 1 and 2 accept less, equal and greater.
enum class Compare : std::uint8_t {
    never,
    less,
    equal,
    less_equal,
    greater,
    not_equal,
    greater_equal,
    always
};

enum class AlphaLogic : std::uint8_t { both, either, one_only, both_or_neither };

/// Two comparisons of the pixel's alpha with constants.
struct AlphaTest {
    Compare first = Compare::always;
    std::uint8_t first_reference = 0;
    AlphaLogic logic = AlphaLogic::both;
    Compare second = Compare::always;
    std::uint8_t second_reference = 0;

    bool operator==(const AlphaTest&) const = default;
};

struct ZMode {
    bool test = true;  ///< If not, depth is not written either.
    Compare compare = Compare::less_equal;
    bool write = true;
    /// Test and write before the TEV, and so whatever the alpha test says. Where that would make no
    /// difference the test is done early anyway.
    bool early = false;

    bool operator==(const ZMode&) const = default;
};

/// Takes a pixel's depth from the last texel sampled.
struct ZTexture {
    enum class Op : std::uint8_t { off, add, replace };
    /// Alpha; alpha over red; red over green over blue.
    enum class Format : std::uint8_t { z8, z16, z24 };

    Op op = Op::off;
    Format format = Format::z24;
    std::uint32_t bias = 0;  ///< 24 bits. The sum wraps.

    bool operator==(const ZTexture&) const = default;
};

/// `other_color` is the destination's colour in the source factor, and the source's in the destination
/// factor.
enum class BlendFactor : std::uint8_t {
    zero,
    one,
    other_color,
    inverse_other_color,
    source_alpha,
    inverse_source_alpha,
    destination_alpha,
    inverse_destination_alpha,
};

/// From the lowest, the four bits are the result where source and destination are 11, 10, 01 and 00.
enum class LogicOp : std::uint8_t {
    clear,
    bit_and,
    and_reverse,
    copy,
    and_inverted,
    no_op,
    bit_xor,
    bit_or,
    nor,
    equivalent,
    invert,
    or_reverse,
    copy_inverted,
    or_inverted,
    nand,
    set,
};

enum class BlendOp : std::uint8_t {
    replace,
    blend,     ///< source * its factor + destination * its factor
    subtract,  ///< destination - source
    logic,
};

struct BlendMode {
    BlendOp op = BlendOp::replace;
    BlendFactor source = BlendFactor::source_alpha;
    BlendFactor destination = BlendFactor::inverse_source_alpha;
    LogicOp logic = LogicOp::copy;

    bool operator==(const BlendMode&) const = default;
};

struct WriteMode {
    bool color = true;
    bool alpha = true;
    bool dither = true;  ///< Only formats of fewer than 8 bits a channel dither.
    /// Written in place of the blended alpha.
    std::optional<std::uint8_t> constant_alpha{};

    bool operator==(const WriteMode&) const = default;
};

/// The EFB has 24 bits of colour to a pixel; changing the format reads the same bits another way. Without
/// alpha bits, destination alpha is 255.
enum class EfbFormat : std::uint8_t { rgb8, rgba6, rgb565 };

}  // namespace rr::gx
